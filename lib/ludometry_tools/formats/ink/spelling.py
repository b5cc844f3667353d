"""Escaping of names and text, so that an ink compiler takes them for nothing else."""

import re
import unicodedata

# The letters that both inklecate and inkjs allow in a name.
_LETTER = re.compile(
    "[0-9A-Za-z_\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0391-\u03a1\u03a3-\u03ce\u0400-\u0481"
    "\u0531-\u0556\u0561-\u0587\u05d0-\u05ea\u0621-\u064a\u4e00-\u9fff\uac00-\ud7a3]"
)
_STATEMENTS = "VAR CONST LIST INCLUDE EXTERNAL TODO"
_RESERVED = f"""{_STATEMENTS} END DONE true false not and or mod has hasnt return else temp function
    ref stopping cycle shuffle once CHOICE_COUNT TURNS TURNS_SINCE READ_COUNT RANDOM SEED_RANDOM
    MIN MAX POW FLOOR CEILING INT FLOAT LIST_VALUE LIST_RANDOM LIST_COUNT LIST_MIN LIST_MAX
    LIST_ALL LIST_RANGE LIST_INVERT _"""
_SYNTAX = re.compile(r"[\\{}|#~\[\]]|<(?=[->])|-(?=>)|(?<=/)[/*]")
_OPENING = re.compile(rf"[-*+=(]|{_STATEMENTS.replace(' ', '|')}")
_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufeff]")


class NameAllocator:
    """An allocator of ink names, all different, since knots and variables share one namespace."""

    def __init__(self) -> None:
        self._taken = set(_RESERVED.split())

    def new(self, wanted: str) -> str:
        """The nearest free name to the one wanted."""
        stem = "".join(map(_letter, unicodedata.normalize("NFC", wanted)))
        if not stem or stem[0].isdigit():
            stem = f"_{stem}"
        name, number = stem, 1
        while name in self._taken:
            number += 1
            name = f"{stem}_{number}"
        self._taken.add(name)
        return name


def _letter(character: str) -> str:
    if _LETTER.match(character):
        return character
    return f"u{ord(character):04x}" if character.isalnum() else "_"


def phrase(text: str) -> str:
    """Text for a choice or a tag, on one line."""
    text = _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))
    return _SYNTAX.sub(lambda found: "\\" + found[0], text)


def paragraphs(text: str) -> list[str]:
    """Text as lines of a knot."""
    lines = filter(None, map(phrase, text.splitlines()))
    return ["\\" + line if _OPENING.match(line) else line for line in lines]
