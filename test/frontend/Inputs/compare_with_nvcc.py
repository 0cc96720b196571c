"""Holds `cuda-tidy --doctor` against `nvcc --dryrun` on seeded random commands."""

import json
import random
import shlex
import subprocess
from pathlib import Path

CHOICES = [
    "-DA=1,B=2",
    "-D C",
    "-D=E=3",
    r"'--define-macro=F=f(1\,2)'",
    """'-DG="x,y"'""",
    "-UA,B",
    "-Ia,b",
    "-I=c",
    "--include-path 'd e'",
    "-isystem=f,g",
    "-isystem h",
    "-Xcompiler '-DH=1,-Ii -DI'",
    "-Xcompiler=-fPIC,-Wall",
    "-optf outer.rsp",
    "-dc",
    "-ewp",
    "-G",
    "--extended-lambda",
    "-expt-relaxed-constexpr",
    "--default-stream per-thread",
    "-default-stream=legacy",
    "-Werror all-warnings",
    "-Xptxas -v",
    "-Xcudafe --display_error_number",
    "-t4",
    "-O 2",
]
IMPLIED = (
    "__CUDACC_RDC__",
    "__CUDACC_EWP__",
    "__CUDACC_DEBUG__",
    "__CUDACC_EXTENDED_LAMBDA__",
    "__CUDACC_RELAXED_CONSTEXPR__",
)


def meaning(line):
    """The macros that a command ends up with, and its directories below this one."""
    macros, directories = {}, {"-I": [], "-isystem": []}
    words = iter(shlex.split(line))
    for word in words:
        option = next((o for o in ("-D", "-U", *directories) if word.startswith(o)), None)
        value = option and (word[len(option) :] or next(words))
        if option == "-U":
            macros.pop(value, None)
        elif option == "-D" and (value in IMPLIED or not value.startswith("__")):
            macros[value.partition("=")[0]] = value
        elif option in directories and Path(value).absolute().parent == Path.cwd():
            directories[option].append(Path(value).name)
    return macros, directories


def line_with(marker, command):
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert marker in run.stdout, (command, run.stdout)
    # With -t, nvcc lists the steps for the device and for the host in either order.
    for_host = (line for line in run.stdout.splitlines() if "-D__CUDA_ARCH__=" not in line)
    return next(line for line in for_host if marker in line)


Path("a.cu").touch()
Path("outer.rsp").write_text('-DJ=\\"s\\" -I"j k"\n--options-file inner.rsp\n')
Path("inner.rsp").write_text('-DK="p,L" -Il\\ m')
for seed in range(40):
    flags = random.Random(seed).sample(CHOICES, 6)
    if "-dc" in flags and "-ewp" in flags:
        flags.remove("-ewp")
    command = ["nvcc", *shlex.split(" ".join(flags)), "a.cu"]
    entry = {"directory": ".", "file": "a.cu", "arguments": command}
    Path("compile_commands.json").write_text(json.dumps([entry]))
    theirs = meaning(line_with(" -E ", [*command, "--dryrun"]).removeprefix("#$"))
    ours = meaning(line_with("command:", ["cuda-tidy", "--doctor", "a.cu"]))
    assert ours == theirs, (command, ours, theirs)
print(seed + 1, "commands agree")
