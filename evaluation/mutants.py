"""Makes faulty variants of the kernels in a source text. No mutant moves a line."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

KINDS = ("barrier removed", "guard removed", "guard off by one")
BARRIERS_PER_KERNEL = 2
NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|^[ \t]*\#(?:\\\n|[^\n])*""",
    re.DOTALL | re.MULTILINE,
)


@dataclass(frozen=True)
class Mutant:
    kind: str
    start: int
    end: int
    replacement: str

    def line(self, text: str) -> int:
        return text.count("\n", 0, self.start) + 1

    def apply(self, text: str) -> str:
        breaks = "\n" * text.count("\n", self.start, self.end)
        return text[: self.start] + self.replacement + breaks + text[self.end :]


def _closing(code: str, opening: int) -> int | None:
    """Where the bracket at `opening` is closed. The arms of an #if can leave it open."""
    closer = {"(": ")", "{": "}"}[code[opening]]
    depth = 0
    for at in range(opening, len(code)):
        depth += (code[at] == code[opening]) - (code[at] == closer)
        if depth == 0:
            return at
    return None


def _kernels(code: str) -> Iterator[tuple[int, str]]:
    """The offset and the text of each kernel's body."""
    for head in re.finditer(r"\b__global__\b[^;{]*\{", code):
        if end := _closing(code, head.end() - 1):
            yield head.end(), code[head.end() : end]


def _barriers(offset: int, body: str) -> list[Mutant]:
    calls = [r"\b__syncthreads\(\s*\)"]
    for block in re.findall(r"(\w+)\s*=\s*[\w:]*this_thread_block\(", body):
        calls += [rf"\b{block}\.sync\(\s*\)", rf"\b(?:\w+::)?sync\(\s*{block}\s*\)"]
    return [
        Mutant("barrier removed", offset + call.start(), offset + call.end(), "")
        for call in re.finditer(rf"(?:{'|'.join(calls)})(?=\s*;)", body)
    ]


def _block_indices(body: str) -> set[str]:
    """The variables that are computed from blockIdx."""
    names = {"blockIdx"}
    for name, value in re.findall(r"(\w+)\s*=(?!=)([^;,]*)", body):
        if "[" not in value and names.intersection(re.findall(r"\w+", value)):
            names.add(name)
    return names - {"blockIdx"}


def _guards(offset: int, body: str) -> list[Mutant]:
    """The mutants of the first upper bound that an `if` puts on such a variable."""
    indices = _block_indices(body)
    for keyword in re.finditer(r"\bif\s*\(", body):
        if not (end := _closing(body, keyword.end() - 1)):
            continue
        leaves = re.match(r"[\s{]*return\b", body[end + 1 :])
        bound, looser, removed = (">=", ">", "false") if leaves else ("<", "<=", "true")
        comparison = re.compile(
            rf"(?:[(]|&&|\|\|)\s*(?P<test>(?P<index>\w+)\s*(?P<bound>{bound})(?![<=]|\s*0\b)"
            r"(?:[^()&|?]|\([^()]*\))+)(?=[)]|&&|\|\|)"
        )
        for test in comparison.finditer(body, keyword.end() - 1, end + 1):
            if test["index"] in indices:
                return [
                    Mutant(kind, offset + test.start(part), offset + test.end(part), replacement)
                    for kind, part, replacement in (
                        ("guard removed", "test", removed),
                        ("guard off by one", "bound", looser),
                    )
                ]
    return []


def mutants_of(text: str, draw: random.Random) -> list[Mutant]:
    code = NOT_CODE.sub(lambda match: " " * len(match[0]), text)
    mutants: list[Mutant] = []
    for offset, body in _kernels(code):
        barriers = _barriers(offset, body)
        mutants += draw.sample(barriers, min(len(barriers), BARRIERS_PER_KERNEL))
        mutants += _guards(offset, body)
    return sorted(mutants, key=lambda mutant: mutant.start)
