"""check_pages.py PAGES SCRATCH [COMPILER FLAG...]: holds the checks' pages against cuda-tidy.

Every check has a page. Its Bad example gets a warning of that check, with the words that the
page quotes, and its Good example gets no warning of that check or of a default one.
"""

import re
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

WARNING = re.compile(r"^(.*?):\d+:\d+: warning: (.*) \[(cuda-[a-z-]+)\]$", re.MULTILINE)


def block(page: str, heading: str, language: str) -> str:
    """The first code block of a language under a heading, or nothing."""
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return section.partition(f"```{language}\n")[2].partition("```")[0]


def run(*arguments: str) -> str:
    done = subprocess.run(["cuda-tidy", *arguments], capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"cuda-tidy {shlex.join(arguments)} failed:\n{done.stderr}")
    return done.stdout


def main() -> int:
    folder, scratch, flags = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]
    pages = {f"cuda-{path.stem}": path.read_text() for path in sorted(folder.glob("*.md"))}
    checks = set(re.findall(r"\bcuda-[a-z-]+", run("--list-checks"))) - {"cuda-tidy"}
    problems = [f"{name}: a check or a page, not both" for name in checks ^ pages.keys()]

    batches: dict[str, list[str]] = defaultdict(list)
    for name, page in pages.items():
        if not page.startswith(f"# {name}\n") or "\n## Limits\n" not in page:
            problems.append(f"{name}: the page lacks its title or its limits")
        for heading in ("Bad", "Good"):
            code = block(page, heading, "cuda")
            if not code:
                problems.append(f"{name}: no {heading} example")
            example = scratch / f"{name}.{heading}.cu"
            example.write_text(code)
            options = re.match(r"// cuda-tidy (.*)", code)
            batches[options[1] if options else ""].append(str(example))

    found: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for given, files in batches.items():
        output = run("--strict-parse", *shlex.split(given), *files, "--", *flags)
        for file, message, check in WARNING.findall(output):
            found[Path(file).stem].append((check, message))

    for name, page in pages.items():
        messages = [message for check, message in found[f"{name}.Bad"] if check == name]
        quoted = " ".join(block(page, "Bad", "text").split())
        if not messages:
            problems.append(f"{name}: the Bad example gets no such warning")
        elif quoted and not any(message in quoted for message in messages):
            problems.append(f"{name}: the page does not quote: {messages[0]}")
        problems += [f"{name}: the Good example gets {each}" for each in found[f"{name}.Good"]]

    print("\n".join(problems) or f"{len(pages)} pages hold")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
