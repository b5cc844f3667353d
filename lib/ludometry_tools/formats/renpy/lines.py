"""A lexer that splits a Ren'Py file into logical lines, nested by their indentation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ludometry.base.errors import Place

from ..script.sources import NESTING, STATEMENT, refuse, too_deep

STRING = "|".join(
    rf"{q * 3}(?:[^\\{q}]++|\\.|{q}(?!{q * 2}))*+{q * 3}|{q}(?:[^\\{q}]++|\\.)*+{q}" for q in "\"'`"
)
_TOKEN = re.compile(rf"{STRING}|#[^\n]*|\\\n|[][(){{}}\n\t\"'`]", re.DOTALL)
_PAIRS = {"(": ")", "[": "]", "{": "}"}


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(slots=True)
class Line:
    """A logical line without its comments, and the lines that are indented under it."""

    place: Place
    indent: int
    text: str
    block: list["Line"] = field(default_factory=list)


def _logical(file: str, text: str) -> Iterator[Line]:
    text += "\n"
    number = first = 1
    start = 0
    pieces: list[str] = []
    brackets: list[tuple[str, int]] = []
    runaway = 0
    for token in _TOKEN.finditer(text):
        mark = token[0]
        if mark == "\n" and not brackets:
            line = "".join([*pieces, text[start : token.start()]]).rstrip()
            if len(line) > STATEMENT:
                cause = f"it is longer than the limit of {STATEMENT:,} characters"
                refuse(Place(file, first), cause)
            if words := line.lstrip(" "):
                yield Line(Place(file, first), len(line) - len(words), words)
            first = number + 1
            start = token.end()
            pieces = []
        elif mark[0] == "#":
            pieces.append(text[start : token.start()])
            start = token.end()
        elif mark in _PAIRS:
            brackets.append((mark, number))
            if len(brackets) > NESTING:
                too_deep(Place(file, number))
        elif mark in ")]}":
            del brackets[-1:]
        elif mark == "\t" and not runaway:
            refuse(Place(file, number), *_TAB)
        elif mark in "\t\"'`":
            refuse(Place(file, runaway or number), *_UNCLOSED)
        elif "\n" in mark[1:-1] and mark[1] != mark[0] and text[token.end()].isalnum():
            # It ends where the next line's words begin, so it has most likely lost its own end.
            runaway = runaway or number
        number += mark.count("\n")
    if runaway and brackets:
        refuse(Place(file, runaway), *_UNCLOSED)
    for mark, line_number in brackets[:1]:
        refuse(Place(file, line_number), f"this {mark} is never closed", f"Add its {_PAIRS[mark]}.")


_UNCLOSED = "a quotation is never closed", "Look for a missing quotation mark."
_TAB = "there is a tab here, which Ren'Py does not allow", "Indent with spaces."


def blocks(file: str, text: str) -> list[Line]:
    top: list[Line] = []
    opened = [top]
    for line in _logical(file, text):
        last = opened[-1][-1] if top else None
        if last and line.indent > last.indent:
            opened.append(last.block)
        while opened[1:] and opened[-1] and line.indent < opened[-1][-1].indent:
            opened.pop()
        if opened[-1] and line.indent != opened[-1][-1].indent:
            refuse(line.place, "its indentation matches no line above it")
        if len(opened) > NESTING:
            too_deep(line.place)
        opened[-1].append(line)
    return top


def descend(lines: list[Line]) -> Iterator[Line]:
    """Some lines and all that are under them, in the order of the file."""
    for line in lines:
        yield line
        yield from descend(line.block)
