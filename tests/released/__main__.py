"""Record what the importable library offers: python -m tests.released NAME"""

import argparse
import sys
from pathlib import Path

import ludometry

from . import snapshot

parser = argparse.ArgumentParser(prog="python -m tests.released", description=__doc__)
parser.add_argument("name", help="the release, as a version or a commit")
target = snapshot.FOLDER / f"{parser.parse_args().name}.yaml"
if target.exists():
    sys.exit(f"{target} exists, and a snapshot is never replaced.")
taken = snapshot.take()
if "errors" in taken:
    sys.exit(f"Nothing was recorded, since these failed: {taken['errors']}")
target.write_text(snapshot.written(taken), "utf-8", newline="\n")
print(f"Recorded {Path(ludometry.__file__).parent} in {target}.")
