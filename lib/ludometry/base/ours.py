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
_CHART = '<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label=.*'
#: Each command's result by the name that it is saved under: some keys of its JSON, and then the
#: first line of its CSV and of its SVG, if it has those.
_RESULTS = {
    "cards": ("good_play always_taken", "card,play,change,wins,low,high"),
    "check": ("failures routes",),
    "choices": ("menus closings",),
    "coverage": ("odds_bounds sample_n", "kind,id,status,walks,first_walk,odds,walks_needed"),
    "length": ("by_ending seen_permille",),
    "log_rhythm": ("by distribution", ".*enemyHp,won,turn,actions,cumActions,gold,gap"),
    "reach": ("odds shut",),
    "replay": ("last outcome",),
    "skill": ("best_is ramp", "encounter,enemy_hp,play,win_probability,low,high,exact"),
    "tune": ("proposals nearest",),
    "mech08_rhythm": ("gaps deadActions", "encounter,seed,.*,cumActions,gold,gap", _CHART),
    "nm_03_1_ending_entropy": ("bfs_states sample_n", "ending,.*,bfs_state_count", _CHART),
    "nm_09_3_perturb": ("sweep soft_warnings", "tau,warned,passed,too_loose", _CHART),
    "nm_09_3_threshold": ("declaration_base warn_count", "state,residual,warn"),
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


def _text(content: bytes) -> str:
    return content.decode("utf-8", "replace").replace("\r\n", "\n")


def _theirs(path: Path, kind: str) -> InputError:
    cause = f"this file exists, and is not {a(kind)} as Ludometry wrote it"
    fix = "Your own files are never written over. Choose another place, or move this file away."
    return bad_input(path, cause, fix)


def refuse_other(path: Path, kind: str, new: str = "") -> None:
    """Raise `InputError` if `path` holds anything but an unchanged file of a kind in `_BEGINS`."""
    old = _text(_content(path))
    if not old or _fingerprint(old) == _fingerprint(new):
        return
    # An export is there to be written on, so it never goes by its looks alone.
    needs_seal = kind == "export" or SEAL in old
    if not re.match(_BEGINS[kind], old) or (needs_seal and not _intact(old)):
        raise _theirs(path, kind)


def _openings(name: str) -> dict[str, str]:
    """How each file of a result begins, by its suffix."""
    keys, *others = _RESULTS[name]
    json = "(?s){" + "".join(f'(?=.*\n  "{key}": )' for key in keys.split())
    return dict(
        zip((".json", ".csv", ".svg"), (json, *(f"{line}\n" for line in others)), strict=False)
    )


def _recorded(path: Path) -> list[str]:
    lines = _text(_content(path.parent / _RECORD)).splitlines()
    return [line[:16] for line in lines if line[17:] == path.name]


def refuse_unrecorded(path: Path, new: str | bytes = "") -> None:
    """Raise `InputError` if `path` holds anything but `new`, or an unchanged result or copy."""
    old = _content(path)
    if old and _fingerprint(old) not in (_fingerprint(new), *_recorded(path)):
        raise _theirs(path, "result")


def refuse_results(folder: Path, name: str) -> None:
    """Raise `InputError` early if a command's result would replace a user's file in `folder`."""
    for suffix, opening in _openings(name).items():
        path = folder / f"{name}{suffix}"
        # One that has lost its record may still turn out to be the very text that is to be saved.
        if _recorded(path) or not re.match(opening, _text(_content(path))):
            refuse_unrecorded(path)


def record(path: Path, text: str | bytes) -> None:
    """Record a file's fingerprint. Lines are only added, since commands may run side by side."""
    if path.is_file() and (fingerprint := _fingerprint(text)) not in _recorded(path):
        with (path.parent / _RECORD).open("ab") as file:
            file.write(utf8(f"{fingerprint} {path.name}\n"))
