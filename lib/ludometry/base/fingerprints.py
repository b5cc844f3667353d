"""Overwrite protection: telling an unedited file that Ludometry wrote from a user's own.

A fingerprint of the content decides. Reports, exports and schemas carry theirs on a line of their
own. Results and tuned copies have no room for one, so theirs are kept in a record beside them. With
no fingerprint, a result or an export is replaced only by the same text, and any other file goes by
how it begins.
"""

import os
import re
from hashlib import sha256
from pathlib import Path

from .errors import InputError, bad_input
from .words import a

SEAL = "Ludometry fingerprint"
#: A comment in ink, in HTML or in a schema, with the fingerprint or still without it.
_SEAL_LINE = re.compile(rf'(?m)^(//|<!--|  "\$comment":) "?{SEAL}( \w{{16}})?( -->|")?\n'.encode())
_RECORD = ".ludometry-written"

#: How each kind of file begins.
_BEGINS = {
    "report": r'(?s)<!DOCTYPE html>\n<html lang="en"><head>\n.*: Ludometry report</title>\n<style>',
    "schema": r'(?s){\n  "\$schema": "https://json-schema.org/.*"Where this schema is."',
    "baseline": r'(?s)\W*{.*"baseline_of": *"(story|deck)"',
    "export": "# title: .*\n// Exported from a Ludometry story spec",
}


def utf8(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode("utf-8", "backslashreplace")


def _fingerprint(text: str | bytes) -> str:
    # Git may have changed the line ends, which is nobody's work.
    return sha256(_SEAL_LINE.sub(b"", utf8(text).replace(b"\r\n", b"\n"))).hexdigest()[:16]


def sealed(text: str) -> str:
    """The text, with its fingerprint put after the last `SEAL` in it."""
    before, _, after = text.rpartition(SEAL)
    return f"{before}{SEAL} {_fingerprint(text)}{after}"


def _intact(text: str) -> bool:
    return SEAL in text and f"{SEAL} {_fingerprint(text)}" in text


def sealed_kind(text: str) -> str | None:
    """Which of a report, a schema and an export this is, if it is one and is as it was made."""
    return next(
        (k for k, begins in _BEGINS.items() if re.match(begins, text) and _intact(text)), None
    )


def _content(path: Path) -> bytes:
    """What would be lost with a file, which is nothing for a pipe or a device."""
    try:
        return path.read_bytes() if os.path.isfile(path) else b""  # noqa: PTH113 (never raises)
    except OSError as error:
        raise bad_input(path, f"this file exists, and cannot be read: {error.strerror}") from None


def existing_text(path: Path) -> str:
    return _content(path).decode("utf-8", "replace").replace("\r\n", "\n")


def _theirs(path: Path, kind: str) -> InputError:
    cause = f"this file exists, and is not {a(kind)} as Ludometry wrote it"
    fix = "Your own files are never written over. Choose another place, or move this file away."
    return bad_input(path, cause, fix)


def refuse_other(path: Path, kind: str, new: str = "") -> None:
    """Raise `InputError` if `path` holds anything but an unchanged file of a kind in `_BEGINS`."""
    old = existing_text(path)
    if not old or _fingerprint(old) == _fingerprint(new):
        return
    # An export is there to be written on, so it never goes by its looks alone.
    needs_seal = kind == "export" or SEAL in old
    if not re.match(_BEGINS[kind], old) or (needs_seal and not _intact(old)):
        raise _theirs(path, kind)


def recorded(path: Path) -> list[str]:
    """The fingerprints that the record beside a file holds for it."""
    lines = existing_text(path.parent / _RECORD).splitlines()
    return [line[:16] for line in lines if line[17:] == path.name]


def refuse_unrecorded(path: Path, new: str | bytes = "") -> None:
    """Raise `InputError` if `path` holds anything but `new`, or an unchanged result or copy."""
    old = _content(path)
    if old and _fingerprint(old) not in (_fingerprint(new), *recorded(path)):
        raise _theirs(path, "result")


def record(path: Path, text: str | bytes) -> None:
    """Record a file's fingerprint. Lines are only added, since commands may run side by side."""
    if path.is_file() and (fingerprint := _fingerprint(text)) not in recorded(path):
        with (path.parent / _RECORD).open("ab") as file:
            file.write(utf8(f"{fingerprint} {path.name}\n"))
