"""A scanner for the conditions, effects and starting values in ink, which tuning may edit."""

import re
from collections.abc import Iterator

from .sources import COMMENT

_START = re.compile(r"\s*(?:VAR|CONST)\s+(.*\S)")
_EFFECT = re.compile(r"[\s*+-]*~\s*(?:temp\s+)?(\w+\s*(?:[-+]?=(?!=).*\S|\+\+|--))")
_CHOICE = re.compile(r"\s*[*+][\s*+]*(?:\(\w+\)\s*)?")
_GATE = re.compile(r"\{\s*([^{}|:]*[^{}|:\s]|[^{}:]*\|\|[^{}:]*)\s*\}\s*")
_SEQUENCE = re.compile(r"\{\s*(?:stopping|cycle|shuffle|once)\b")
_TEST = re.compile(rf"(?!{_SEQUENCE.pattern})\{{\s*(?![-&~!])((?:[^{{}}:|]|\|\|)*[^{{}}:|\s])\s*:")
_BRANCH = re.compile(r"[\s{]*-(?!>)\s*(?!else\b)([^{}:]*[^{}:\s])\s*:")


def logic_in(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and role of each piece of logic in a file."""
    code = COMMENT.sub(lambda c: re.sub(r"[^\n]", " ", c[0]), text)
    at = 0
    # For each open brace, whether its branches begin with conditions.
    braces: list[bool] = []
    for line in code.split("\n"):
        found = [(_START.match(line), "start"), (_EFFECT.match(line), "effect")]
        found += [(test, "condition") for test in _TEST.finditer(line)]
        if line.lstrip().startswith("{") or braces and braces[-1]:
            found.append((_BRANCH.match(line), "condition"))
        gate = _CHOICE.match(line)
        while gate and (gate := _GATE.match(line, gate.end())):
            found.append((gate, "condition"))
        yield from ((at + each.start(1), at + each.end(1), role) for each, role in found if each)
        for brace in re.finditer("[{}]", line):
            opened = not _SEQUENCE.match(line, brace.start())
            braces = [*braces, opened] if brace[0] == "{" else braces[:-1]
        at += len(line) + 1
