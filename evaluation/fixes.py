"""Recall: which of the faults that public commits fixed does cuda-tidy find?"""

import re
from collections import Counter, defaultdict
from pathlib import Path

from analysis import Finding, analyse, share
from inputs import Row, Unscored, checked_out, find_clone, read_table

COLUMNS = ("repo", "fix_commit", "file", "first_line", "last_line", "check", "paths", "flags")
# These fire in so much code that they would hit another check's lines by chance.
COMMON_CHECKS = ("cuda-deprecated-api", "cuda-unchecked-malloc")


def _findings_in_file(tool: Path, clone: Path, commit: str, fix: Row) -> list[Finding]:
    entry = fix["file"] if fix.get("entry", "-") == "-" else fix["entry"]
    flags = [] if fix["flags"] == "-" else fix["flags"].split()
    with checked_out(clone, commit, [entry, *fix["paths"].split(",")]) as tree:
        findings = analyse(tool, tree, [entry], flags).whole()
    return [each for each in findings if any(file == fix["file"] for file, _ in each.shown)]


def _verdict(tool: Path, clone: Path, fix: Row, any_check: bool) -> str:
    lines = range(int(fix["first_line"]), int(fix["last_line"]) + 1)
    faulty = {(fix["file"], line) for line in lines}
    before = _findings_in_file(tool, clone, f"{fix['fix_commit']}^", fix)
    checks = {
        finding.check
        for finding in before
        if finding.shown & faulty
        and (finding.check == fix["check"] or (any_check and finding.check not in COMMON_CHECKS))
    }
    if not checks:
        return "missed"
    # A fix moves and rewrites lines, so a finding is gone when its check has fewer in the file.
    after = _findings_in_file(tool, clone, fix["fix_commit"], fix)
    gone = Counter(each.check for each in before) - Counter(each.check for each in after)
    return "found" if checks & gone.keys() else "remains"


def score(tool: Path, clones: Path, table: Path, only: re.Pattern[str], any_check: bool) -> bool:
    """Prints a verdict for each fix, then the totals. True if every fix could be scored."""
    samples: dict[str, Counter[str]] = defaultdict(Counter)
    for fix in read_table(table, COLUMNS):
        sample = fix.get("drawn", "searched")
        name = f"{fix['repo']} {fix['fix_commit'][:8]} {fix['file']} {fix['check']} {sample}"
        if not only.search(name):
            continue
        try:
            verdict = _verdict(tool, find_clone(clones, fix["repo"]), fix, any_check)
        except Unscored as reason:
            verdict, name = "unscored", f"{name}: {reason}"
        samples[sample][verdict] += 1
        print(f"{verdict:8} {name}", flush=True)
    if not samples:
        raise Unscored(f"{table}: no fix to score")
    for sample, verdicts in samples.items():
        found = share(verdicts["found"], verdicts.total())
        print(f"{sample}: found {found}, {verdicts['unscored']} unscored")
    return not any(verdicts["unscored"] for verdicts in samples.values())
