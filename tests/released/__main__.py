"""Record the promises of the importable library: python -m tests.released NAME"""

import argparse
import sys

from . import command, figures, library, record

parser = argparse.ArgumentParser(prog="python -m tests.released", description=__doc__)
parser.add_argument("name", choices=figures.SAVED, help="the release, as figures.py calls it")
name = parser.parse_args().name
target = record.FOLDER / f"{name}.yaml"
if target.exists():
    sys.exit(f"{target} exists. Delete it first, and be sure that Python imports that release.")
with record.among_the_files():
    found = {"figures": {case: figures.measure(case) for case in figures.SAVED[name]}}
    if name == figures.LATEST:
        found |= library.describe(documented_only=True) | command.describe(brief=True)
record.write(target, found)
print(f"Recorded {library.CHECKOUT} in {target}.")
