"""The abstract domain of ink's values, with the transfer functions of its operators."""

import math
from collections.abc import Hashable, Iterable, Sequence

from ludometry.engine.analysis.control_flow import Unclear
from ludometry.engine.analysis.interpretation import (
    COMPARISONS,
    EITHER,
    FAIL,
    WHOLE,
    AnyOfKind,
    Interval,
    span,
)

from ..lists import InkList, Lists
from ..program import Container

VOID, FLOAT = AnyOfKind("void"), AnyOfKind("float")
_COUNT = Interval(0, math.inf)
_DIGITS = frozenset({*"0123456789.-", "true", "false"})
_TESTS = (*COMPARISONS, "and", "or", "not", "?", "!?")
#: All that an operator that has probably failed might give after all.
_WRONG = (FAIL, WHOLE)


def kind_of(atom: Hashable) -> str:
    if isinstance(atom, AnyOfKind):
        return atom.kind
    return (
        "whole" if span(atom) else {str: "text", InkList: "list", Container: "divert"}[type(atom)]
    )


def items_of(atom: Hashable) -> frozenset[str]:
    """The full names of the items that a list may hold."""
    if isinstance(atom, InkList):
        return frozenset(f"{item.origin}.{item.name}" for item in atom.items)
    return atom.parts if isinstance(atom, AnyOfKind) and atom.kind == "list" else frozenset()


def pieces_of(atoms: Iterable[Hashable]) -> frozenset[str]:
    """All the pieces of text of which some values may be made, once printed."""
    found = set[str]()
    for atom in atoms:
        if isinstance(atom, str):
            found.add(atom)
        elif kind_of(atom) == "list":
            found |= {",", *(name.partition(".")[2] for name in items_of(atom))}
        elif isinstance(atom, AnyOfKind) and atom.kind == "text":
            found |= atom.parts
        elif kind_of(atom) in ("whole", "float", "unset"):
            found |= _DIGITS
    return frozenset(found)


class Operators:
    """The transfer function: the abstract values that an operator may give, from its operands'."""

    def __init__(self, lists: Lists) -> None:
        self._lists = lists
        self._every = AnyOfKind("list", frozenset(name for name in lists.named if "." in name))

    def __call__(self, name: str, atoms: Sequence[Hashable]) -> Iterable[Hashable]:
        kinds = set(map(kind_of, atoms))
        if name == "junk":
            raise Unclear("its compiled form takes more values than it has made")
        if name in ("fail", "offered", "has", "draw"):
            return {"fail": [FAIL], "has": EITHER}.get(name, [_COUNT])
        if name == "join":
            return [AnyOfKind("text", pieces_of(atoms))]
        if name == "truth":
            return [*EITHER, FAIL] if kinds & {"void", "divert"} else EITHER
        if name == "listInt":
            origin, number = atoms
            sound = origin in self._lists.whole and span(number)
            items = frozenset(n for n in self._every.parts if n.startswith(f"{origin}."))
            return [AnyOfKind("list", items)] if sound else [FAIL, self._every]
        if "list" in kinds:
            return self._on_lists(name, atoms, kinds)
        if kinds == {"divert"} and name in ("==", "!="):
            return [int((atoms[0] is atoms[1]) == (name == "=="))]
        if kinds <= {"whole", "float"}:
            return _on_numbers(name, atoms, "float" in kinds)
        if not kinds <= {"whole", "float", "text"}:
            return _WRONG
        if name in ("==", "!=") and all(isinstance(atom, str) for atom in atoms):
            return [int((atoms[0] == atoms[1]) == (name == "=="))]
        if name == "+":
            return [AnyOfKind("text", pieces_of(atoms))]
        return EITHER if name in ("==", "!=", "?", "!?") else _WRONG

    def _on_lists(
        self, name: str, atoms: Sequence[Hashable], kinds: set[str]
    ) -> Iterable[Hashable]:
        first, last = items_of(atoms[0]), items_of(atoms[-1])
        stepped = kind_of(atoms[0]) == "list" and kinds <= {"list", "whole"}
        if name in ("and", "or") and "void" not in kinds:
            return EITHER
        if name in ("range", "pick") and stepped:
            return [AnyOfKind("list", first)]
        if kinds != {"list"}:
            return [self._every] if name in ("+", "-") and stepped else [*_WRONG, self._every]
        lacks = isinstance(atoms[-1], InkList) and not last <= first
        if name in ("?", "==", "!?", "!=") and lacks:
            return [int(name[0] == "!")]
        if name in _TESTS:
            return EITHER
        if name in ("LIST_ALL", "LIST_INVERT"):
            # An empty list remembers its origins, which are not followed here.
            return [self._every]
        if name in ("LIST_COUNT", "LIST_VALUE"):
            return [Interval(0, len(first)) if name == "LIST_COUNT" else WHOLE]
        kept = {"+": first | last, "L^": first & last}
        known = name in ("-", "LIST_MIN", "LIST_MAX", *kept)
        return [AnyOfKind("list", kept.get(name, first))] if known else _WRONG


def _on_numbers(name: str, atoms: Sequence[Hashable], floats: bool) -> Iterable[Hashable]:
    a, b = span(atoms[0]) or WHOLE, span(atoms[-1]) or WHOLE
    if name in _TESTS[:-2]:
        return EITHER
    if name in ("/", "%") and not floats:
        size = max(-b.low, b.high) - 1 if name == "%" else max(-a.low, a.high)
        signed = a.low < 0 or b.low < 0
        result = Interval(min(-size, 0) if signed else 0, max(size, 0))
        return [result, FAIL] if b.low <= 0 <= b.high else [result]
    if name in ("+", "-", "*", "/", "%", "negate", "min", "max"):
        return [FLOAT]
    if name in ("POW", "FLOOR", "CEILING", "INT", "FLOAT"):
        return [FLOAT, WHOLE]
    return _WRONG
