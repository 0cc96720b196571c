"""Runs cuda-tidy and reads its JSON report."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from inputs import Unscored


class Site(NamedTuple):
    file: str
    line: int
    check: str


@dataclass(frozen=True)
class Finding:
    check: str
    impact: str
    sites: frozenset[Site]  # Its own, and those that are folded into it.
    shown: frozenset[tuple[str, int]]  # The file and line of the warning and of each note.


@dataclass(frozen=True)
class Report:
    findings: list[Finding]
    failures: list[str]

    def whole(self) -> list[Finding]:
        """The findings, for a caller that draws conclusions from their absence."""
        if self.failures:
            raise Unscored("; ".join(self.failures))
        return self.findings


def _finding(entry: dict[str, Any]) -> Finding:
    sites = (entry, *entry.get("folded", ()))
    places = [part["location"] for part in (entry, *entry["notes"]) if "location" in part]
    return Finding(
        entry["check"],
        entry["impact"],
        frozenset(Site(s["location"]["file"], s["location"]["line"], s["check"]) for s in sites),
        frozenset((place["file"], place["line"]) for place in places),
    )


def analyse(tool: Path, tree: Path, arguments: Sequence[str], flags: Sequence[str] = ()) -> Report:
    command = [str(tool), "--format=json", "--root=.", *arguments]
    if flags:
        command += ["--", *flags]
    run = subprocess.run(command, cwd=tree, capture_output=True, encoding="utf-8", errors="replace")
    if not run.stdout or run.returncode not in (0, 1, 2):
        raise Unscored(f"cuda-tidy ended with status {run.returncode}: {run.stderr.strip()}")
    report = json.loads(run.stdout)
    return Report(
        [_finding(entry) for entry in report["findings"]],
        [f"{failure['file']}: {failure['reason']}" for failure in report["failed"]],
    )


def share(part: int, whole: int) -> str:
    return f"{part} of {whole}" + (f" ({part / whole:.0%})" if whole else "")
