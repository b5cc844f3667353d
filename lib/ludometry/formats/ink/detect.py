"""Telling ink from our own specs, without importing the rest of this package."""

import re
from pathlib import Path


def is_ink(path: str | Path) -> bool:
    """Whether a file is ink, source or compiled, rather than one of our specs."""
    if Path(path).name.lower().endswith((".ink", ".ink.json")):
        return True
    try:
        with Path(path).open("rb") as file:
            # Dropping the zero bytes reads ASCII out of UTF-16 and UTF-32 as well.
            head = file.read(4096).replace(b"\0", b"")
    except (OSError, ValueError):
        return False
    return re.search(rb'(?<!\\)"inkVersion"\s*:', head) is not None
