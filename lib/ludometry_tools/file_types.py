"""Recognising a game's file that is not a spec, such as Twine, so that an error can name it."""

import re
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from ludometry.spec.values import Refused

SPEC = re.compile(r"\A\s*\{|^(params|cards|dialogue)\s*:", re.MULTILINE)
_READ = "Ludometry reads its own specs, ink, Yarn Spinner and Ren'Py."
_SOURCE = "Give its source, or the folder that has that."
_TWINE = r"<tw-storydata|\btiddler=|^:: *(Story(Title|Data)|Start\b)"
_CHOICESCRIPT = r"^[ \t]*\*(choice|fake_choice|scene_list|goto_scene|create )"
#: Each kind with its suffixes, what gives it away under any other name, and what to do.
_KINDS = (
    ("a Twine story", ".twee .tw .tw2 .tws", _TWINE, ""),
    ("a ChoiceScript story", "", _CHOICESCRIPT, ""),
    ("a compiled Ren'Py script (.rpyc)", ".rpyc .rpymc", r"\ARENPY RPC2", _SOURCE),
    ("a Ren'Py archive", ".rpa", r"\ARPA-\d", _SOURCE),
    ("a compiled Yarn program", ".yarnc", "", _SOURCE),
    ("an Inform story", ".ni .inf .z5 .z8 .ulx .gblorb .zblorb", "", ""),
    ("a Naninovel script", ".nani", "", ""),
    ("a KiriKiri or TyranoScript scenario", ".ks", "", ""),
    ("a Godot dialogue", ".dialogue .dtl", "", ""),
    ("a Yarn story", ".yarn .yarnproject", r"\A\W*title:.*\n(.+\n){0,9}---", "lm.load_yarn"),
    ("a Ren'Py story", ".rpy", "", "lm.load_renpy"),
)
_HEAD = 1_000_000


def refuse_foreign(path: Path) -> None:
    """Raise `Refused` for a known kind of file, or a folder of them, that looks like no spec."""
    refusal = None
    with suppress(OSError, ValueError):
        folder = path.is_dir()
        inside = chain(*(islice(path.glob(pattern), 300) for pattern in ("*", "*/*")))
        for file in inside if folder else [path]:
            if file.is_file() and (refusal := _refusal(file, "holds" if folder else "is")):
                break
    if refusal:
        raise refusal


def _refusal(file: Path, verb: str) -> Refused | None:
    with file.open("rb") as opened:
        head = opened.read(_HEAD).decode("utf-8-sig", "replace").replace("\r", "")
    for name, suffixes, sign, fix in _KINDS:
        named = file.suffix.lower() in suffixes.split()
        if not (named or sign and re.search(sign, head, re.MULTILINE)):
            continue
        if fix.startswith("lm.") and (named or not SPEC.search(head)):
            rename = "" if named else f"Its name must end in {suffixes.split()[0]}. "
            fix = f"{rename}In Python, open it with {fix}."
            return Refused(f"this {verb} {name}, not a spec", fix)
        if named or "<tw-storydata" in head or not SPEC.search(head):
            return Refused(f"this {verb} {name}, which is not read", fix or _READ)
    return None
