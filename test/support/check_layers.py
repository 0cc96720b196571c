"""check_layers.py ROOT: fails if a folder includes one that is not below it.

Also fails if the engine speaks of CUDA.
"""

import re
import sys
from pathlib import Path

# From the top down. Folders in one row do not include each other.
LAYERS = [
    ["tools"],
    ["lib/driver", "lib/editor"],
    ["lib/report"],
    ["lib/frontend"],
    ["checks"],
    ["lib/program"],
    ["lib/flow"],
    ["lib/flow/checkers"],
    ["lib/flow/effects"],
    ["lib/flow/engine"],
    ["lib/kernel"],
    ["lib/memo"],
    ["lib/facts"],
    ["lib/models"],
    ["lib/symbolic"],
]
DEPTHS = {folder: depth for depth, row in enumerate(LAYERS) for folder in row}
# Headers for the programs that are analysed.
NOT_OUR_CODE = "lib/frontend/support"

# The engine may name the syntax of a launch, and nothing else of CUDA's.
ENGINE = "lib/flow/engine"
OF_CUDA = re.compile(
    r"cuda(?!_?tidy|KernelCallExpr)|(?<!CUDA)kernel|(?<!_o)stream|device|managed|launch", re.I
)

root = Path(sys.argv[1]).resolve()


def folder_of(file):
    names = (each.as_posix() for each in file.relative_to(root).parents)
    return next((name for name in names if name in DEPTHS), None)


def faults_of(file):
    name, own = file.relative_to(root), folder_of(file)
    if own is None:
        yield f"{name}: its folder has no place among the layers"
        return
    if own == ENGINE and (word := OF_CUDA.search(file.read_text())):
        yield f"{name}: the engine knows no CUDA, but this says '{word[0]}'"
    for header in re.findall(r'^\s*#\s*include\s*["<](.+)[">]', file.read_text(), re.M):
        places = (base / header for base in (file.parent, root / "lib", root))
        found = next((each.resolve() for each in places if each.is_file()), None)
        other = found and folder_of(found)
        if other and other != own and DEPTHS[other] <= DEPTHS[own]:
            yield f"{name}: includes {header}, but {other} is not below {own}"


faults = [
    fault
    for top in ("tools", "lib", "checks")
    for file in sorted((root / top).rglob("*"))
    if file.suffix in (".h", ".cpp") and not file.is_relative_to(root / NOT_OUR_CODE)
    for fault in faults_of(file)
]
sys.exit("\n".join(faults) or 0)
