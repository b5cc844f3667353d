"""Reading the files of a script, within limits of size, and refusing what cannot be read."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NoReturn

from ludometry.base.errors import Place, bad_input
from ludometry.spec.decoding import read_text

BYTES, LINES, FILES = 50_000_000, 500_000, 10_000
#: The characters of one statement, and the depth of blocks or of an expression.
STATEMENT, NESTING = 1_000_000, 100


def refuse(place: Place, cause: str, fix: str = "") -> NoReturn:
    """Raise `InputError` for a place in a script."""
    raise bad_input(place.file, cause, fix, place=f"line {place.line}" if place.line else "")


def too_deep(place: Place) -> NoReturn:
    refuse(place, f"this is nested more deeply than the limit of {NESTING}", "Move a part out.")


def read_all(source: Path, files: Iterable[Path]) -> Iterator[tuple[str, str]]:
    """The name and text of each file. Together they must be within the limits."""
    listed = list(files)
    lines = 0
    whole = Place(str(source))
    if len(listed) > FILES:
        refuse(whole, f"it has more than the limit of {FILES:,} files")
    if sum(os.path.getsize(f) for f in listed if os.path.isfile(f)) > BYTES:  # noqa: PTH113, PTH202
        refuse(whole, f"it is larger than the limit of {BYTES // 10**6} MB")
    texts = [(str(file), read_text(file, BYTES)) for file in listed]
    for name, text in texts:
        if (lines := lines + text.count("\n")) > LINES:
            refuse(Place(name), f"the script has more than the limit of {LINES:,} lines")
    return iter(texts)
