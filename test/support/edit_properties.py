"""edit_properties.py SCRATCH EDITS FILE... -- FLAG...: what is recalled changes no report.

Edits each file so many times at random. After each edit, a run with the notes of the last one must
print what a run without them does.
"""

import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

# Each tells the analysis something about the unit as a whole.
ADDITIONS = [
    "void *shared{n}() {{ void *p; return cudaMallocManaged(&p, 8) ? nullptr : p; }}",
    "cudaError_t opened{n}(cudaStream_t *s) {{ return cudaStreamCreate(s); }}",
    "bool aligned{n}(float *p) {{ return (size_t)p % 16 == 0; }}",
    "int unused{n};",
]


def pick(chance, lines, pattern):
    return chance.choice([at for at, line in enumerate(lines) if re.search(pattern, line)] or [0])


def move_lines(chance, lines):
    lines.insert(pick(chance, lines, r"^[^\\]*;$"), "// A comment.\n")


def drop_statement(chance, lines):
    del lines[pick(chance, lines, r"^ +[\w<]+.*\);$")]


def repeat_statement(chance, lines):
    at = pick(chance, lines, r"^ +[\w<]+\(.*\);$")
    lines.insert(at, lines[at])


def change_number(chance, lines):
    at = pick(chance, lines, r"^[^/]*\b\d+\b")
    lines[at] = re.sub(r"\b\d+\b", chance.choice(["0", "3", "64", "2048"]), lines[at], count=1)


def add_function(chance, lines):
    lines.append(chance.choice(ADDITIONS).format(n=len(lines)))


def add_caller(chance, lines):
    if callees := re.findall(r"^(?:void|int) (\w+)\(\)", "\n".join(lines), re.M):
        lines.append(f"void again{len(lines)}() {{ for (;;) {chance.choice(callees)}(); }}")


EDITS = [move_lines, drop_statement, repeat_statement, change_number, add_function, add_caller]


def analyse(file, cache, flags):
    command = ["cuda-tidy", f"--cache-dir={cache}", "--no-whole-program", "--stats"]
    done = subprocess.run(
        [*command, "--format=json", file, *flags], capture_output=True, text=True, check=False
    )
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    return done.stdout, int(re.search(r"(\d+) recalled", done.stderr)[1])


def main():
    scratch, count, end = Path(sys.argv[1]), int(sys.argv[2]), sys.argv.index("--")
    chance = random.Random(os.environ.get("CUDA_TIDY_SEED", "1"))
    cache, recalled = scratch / "cache", 0
    for original in map(Path, sys.argv[3:end]):
        file, lines = scratch / original.name, original.read_text().splitlines()
        flags = [*sys.argv[end:], f"-I{original.parent}"]
        for turn in range(count + 1):
            edit = chance.choice(EDITS)
            if turn:
                edit(chance, lines)
            file.write_text("\n".join(lines) + "\n")
            report, spared = analyse(file, cache, flags)
            recalled += spared
            if not spared:
                continue
            shutil.rmtree(cache / "notes")
            shutil.rmtree(cache / "results")
            if analyse(file, cache, flags) != (report, 0):
                sys.exit(f"after {edit.__name__}, {file} has another report without its notes")
    print(f"{recalled} were recalled")


if __name__ == "__main__":
    main()
