"""A small LSP client, which does to a language server what an editor does."""

import json
import subprocess
from pathlib import Path

CAPABILITIES = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {}},
    }
}


class Editor:
    """Has one ASCII file open."""

    def __init__(self, command, path, text=None):
        self.server = subprocess.Popen(
            [*command, "--log=error", "--background-index=false"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.uri = Path(path).resolve().as_uri()
        self.text = Path(path).read_text() if text is None else text
        self.version = 1
        self.last_id = 0
        self.request("initialize", capabilities=CAPABILITIES)
        self.send("initialized")
        document = {"uri": self.uri, "languageId": "cuda", "version": 1, "text": self.text}
        self.send("textDocument/didOpen", textDocument=document)
        self.diagnostics = self.await_diagnostics()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.request("shutdown")
        self.send("exit")
        self.server.communicate()

    def send(self, method, header=None, **params):
        message = {"jsonrpc": "2.0", "method": method, "params": params, **(header or {})}
        body = json.dumps(message).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        header = self.server.stdout.readline()
        if not header:
            raise SystemExit(f"the server ended with status {self.server.wait()}")
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(int(header.split(b":")[1])))

    def request(self, method, **params):
        self.last_id += 1
        self.send(method, {"id": self.last_id}, **params)
        while True:
            message = self.receive()
            if message.get("id") == self.last_id and "method" not in message:
                return message["result"]

    def await_diagnostics(self):
        while True:
            params = self.receive().get("params", {})
            if params.get("uri") == self.uri and params.get("version") == self.version:
                return params["diagnostics"]

    def change(self, text):
        self.text = text
        self.version += 1
        self.send(
            "textDocument/didChange",
            textDocument={"uri": self.uri, "version": self.version},
            contentChanges=[{"text": text}],
            wantDiagnostics=True,
        )
        self.diagnostics = self.await_diagnostics()

    def offset(self, position):
        lines = self.text.splitlines(keepends=True)
        return sum(map(len, lines[: position["line"]])) + position["character"]

    def apply_quick_fix(self, diagnostic):
        actions = self.request(
            "textDocument/codeAction",
            textDocument={"uri": self.uri},
            range=diagnostic["range"],
            context={"diagnostics": [diagnostic], "only": ["quickfix"]},
        )
        edits = [
            (
                self.offset(edit["range"]["start"]),
                self.offset(edit["range"]["end"]),
                edit["newText"],
            )
            for edit in actions[0]["edit"]["changes"][self.uri]
        ]
        text = self.text
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new + text[end:]
        self.change(text)
