"""Precision: the labelled findings of each round, and which of them cuda-tidy still gives."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from analysis import Finding, Site, analyse, share
from inputs import Row, Unscored, checked_out, find_clone, read_table

COLUMNS = ("round", "repo", "commit", "path", "file", "line", "check", "impact", "label", "why")
LABELS = ("worth-fixing", "noise", "false")
GROUPS = {"faults and hazards": ("fault", "hazard"), "hygiene": ("hygiene",)}


def _read(table: Path) -> list[Row]:
    rows = read_table(table, COLUMNS)
    impacts = [impact for group in GROUPS.values() for impact in group]
    for row in rows:
        for column, allowed in (("label", LABELS), ("impact", impacts)):
            if row[column] not in allowed:
                raise Unscored(f"{table}: the {column} '{row[column]}' is none of {allowed}")
    return rows


def _grouped(rows: Iterable[Row], *columns: str) -> dict[tuple[str, ...], list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[column] for column in columns)].append(row)
    return groups


def _site(row: Row) -> Site:
    return Site(row["file"], int(row["line"]), row["check"])


def _tally(rows: list[Row], impacts: tuple[str, ...]) -> str:
    counts = Counter(row["label"] for row in rows if row["impact"] in impacts)
    total = counts.total()
    return (
        ", ".join(f"{counts[label]} {label}" for label in LABELS)
        + f"; true {share(total - counts['false'], total)}"
        + f"; worth fixing {share(counts['worth-fixing'], total)}"
    )


def _rerun(tool: Path, clones: Path, rows: list[Row]) -> tuple[list[Row], list[Finding], list[str]]:
    """The rows still given, with today's impact; the findings with no row; and the failures."""
    given: list[Row] = []
    unlabelled: list[Finding] = []
    failures: list[str] = []
    for (repo, commit), of_commit in _grouped(rows, "repo", "commit").items():
        paths = sorted({path for row in of_commit for path in re.split("[, ]+", row["path"])})
        try:
            with checked_out(find_clone(clones, repo), commit) as tree:
                report = analyse(tool, tree, paths)
        except Unscored as reason:
            failures.append(f"{repo}: {reason}")
            continue
        failures += [f"{repo}: {failure}" for failure in report.failures]
        impacts = {site: finding.impact for finding in report.findings for site in finding.sites}
        given += [{**r, "impact": impacts[_site(r)]} for r in of_commit if _site(r) in impacts]
        labelled = {_site(row) for row in of_commit}
        unlabelled += [finding for finding in report.findings if not finding.sites & labelled]
    return given, unlabelled, failures


def _rounds(table: Path, only: re.Pattern[str]) -> dict[tuple[str, ...], list[Row]]:
    rows = [row for row in _read(table) if only.search(f"{row['round']} {row['repo']}")]
    if not rows:
        raise Unscored(f"{table}: no label to score")
    return _grouped(rows, "round")


def _print_labelled(name: str, rows: list[Row]) -> None:
    print(f"round {name}")
    for group, impacts in GROUPS.items():
        print(f"  {group}, labelled: {_tally(rows, impacts)}", flush=True)


def tally(table: Path, only: re.Pattern[str]) -> None:
    for (name,), rows in _rounds(table, only).items():
        _print_labelled(name, rows)


def score(tool: Path, clones: Path, table: Path, only: re.Pattern[str]) -> bool:
    """Prints each round as labelled and as it is today. True if every file could be analysed."""
    complete = True
    for (name,), rows in _rounds(table, only).items():
        _print_labelled(name, rows)
        given, unlabelled, failures = _rerun(tool, clones, rows)
        for group, impacts in GROUPS.items():
            count = sum(finding.impact in impacts for finding in unlabelled)
            print(f"  {group}, still given: {_tally(given, impacts)}; {count} with no label")
        for failure in failures:
            print(f"  unscored: {failure}")
        complete &= not failures
    return complete
