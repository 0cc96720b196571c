"""Reads the tables, and the commits that they name."""

import csv
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

Row = dict[str, str]
SOURCE = re.compile(r"\.(c|cc|cpp|cu|cuh|def|h|hcu|hh|hpp|hxx|inc|inl|tpp|txx)$")


class Unscored(Exception):
    """Something is missing or failed, so a figure would be incomplete."""


def read_table(path: Path, columns: Sequence[str]) -> list[Row]:
    header, *lines = list(
        csv.reader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    ) or [[]]
    if missing := [column for column in columns if column not in header]:
        raise Unscored(f"{path}: no column {', '.join(missing)}")
    for number, fields in enumerate(lines, 2):
        if fields and len(fields) != len(header):
            raise Unscored(f"{path}:{number}: {len(fields)} fields for {len(header)} columns")
    return [dict(zip(header, fields, strict=True)) for fields in lines if fields]


def find_clone(clones: Path, repo: str) -> Path:
    """The git directory of OWNER/NAME."""
    flat = repo.replace("/", "+")
    for name in (repo, f"{repo}.git", flat, f"{flat}.git", f"{flat}/repo"):
        for folder in (clones / name / ".git", clones / name):
            if (folder / "HEAD").is_file():
                return folder.resolve()
    raise Unscored(f"no clone of {repo} in {clones}")


@contextmanager
def checked_out(clone: Path, commit: str, sources_in: Sequence[str] = ()) -> Iterator[Path]:
    """A temporary copy of a commit, or of its C++ files in some paths. The clone is only read."""
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        tree.mkdir()
        env = {**os.environ, "GIT_INDEX_FILE": f"{scratch}/index", "GIT_LFS_SKIP_SMUDGE": "1"}
        git = ["git", f"--git-dir={clone}", f"--work-tree={tree}"]
        if subprocess.run([*git, "read-tree", commit], cwd=tree, env=env).returncode:
            raise Unscored(f"no commit {commit} in {clone}")
        listed = subprocess.check_output(
            [*git, "ls-files", "-z", "--", *sources_in], cwd=tree, env=env
        )
        wanted = b"".join(
            name + b"\0"
            for name in listed.split(b"\0")[:-1]
            if not sources_in or SOURCE.search(os.fsdecode(name))
        )
        # A mirror may lack its largest files. Git names each, and writes the rest.
        subprocess.run([*git, "checkout-index", "-z", "--stdin"], cwd=tree, env=env, input=wanted)
        yield tree
