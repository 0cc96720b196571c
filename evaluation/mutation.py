"""The mutation study: does a kernel get a new warning once it loses a barrier or a guard?"""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from analysis import Site, analyse, share
from inputs import Unscored
from mutants import KINDS, Mutant, mutants_of

CHECKS = "-*,cuda-kernel-out-of-bounds,cuda-shared-memory-race,cuda-global-memory-race"
# Gives back every byte, whatever the file's real encoding is.
ENCODING = "latin-1"


def _sites(tool: Path, tree: Path, file: str, flags: Sequence[str]) -> set[Site]:
    findings = analyse(tool, tree, [f"--checks={CHECKS}", file], flags).whole()
    return {site for finding in findings for site in finding.sites}


def _verdicts(
    tool: Path, tree: Path, file: str, flags: Sequence[str], seed: int
) -> Iterator[tuple[Mutant, int, str]]:
    text = (tree / file).read_bytes().decode(ENCODING)
    # A draw for each file keeps its mutants the same whichever other files are studied.
    mutants = mutants_of(text, random.Random(f"{seed} {file}"))
    original = None
    for mutant in mutants:
        try:
            if original is None:
                original = _sites(tool, tree, file, flags)
            (tree / file).write_bytes(mutant.apply(text).encode(ENCODING))
            verdict = "found" if _sites(tool, tree, file, flags) - original else "silent"
        except Unscored as reason:
            print(reason)
            verdict = "unscored"
        (tree / file).write_bytes(text.encode(ENCODING))
        yield mutant, mutant.line(text), verdict


def score(tool: Path, tree: Path, flags: Sequence[str], only: re.Pattern[str], seed: int) -> bool:
    """Prints a verdict for each mutant, then the totals. True if every one could be scored."""
    paths = (path for path in tree.rglob("*") if path.suffix in (".cu", ".cuh"))
    # A write through a link could leave the copy.
    files = [str(p.relative_to(tree)) for p in paths if p.is_file() and not p.is_symlink()]
    kinds: dict[str, Counter[str]] = {kind: Counter() for kind in (*KINDS, "all")}
    for file in sorted(filter(only.search, files)):
        for mutant, line, verdict in _verdicts(tool, tree, file, flags, seed):
            print(f"{verdict:8} {file}:{line} {mutant.kind}", flush=True)
            kinds[mutant.kind][verdict] += 1
            kinds["all"][verdict] += 1
    if not kinds["all"]:
        raise Unscored("no kernel with a barrier or a guard")
    for kind, verdicts in kinds.items():
        found = share(verdicts["found"], verdicts.total())
        print(f"{kind}: found {found}, {verdicts['unscored']} unscored")
    return not kinds["all"]["unscored"]
