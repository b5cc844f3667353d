"""The abstract domain of a script's values beyond whole numbers, with its transfer functions."""

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from ludometry.engine.analysis.interpretation import (
    COMPARISONS,
    EITHER,
    FAIL,
    WHOLE,
    AnyOfKind,
    Interval,
    span,
)

from .values import Unknown

NUMBER, TEXT, BAG = AnyOfKind("number"), AnyOfKind("text"), AnyOfKind("bag")
#: Nothing fails for want of an unknown value: the result is unknown too. With `ANY`, it may.
UNKNOWN, ANY = AnyOfKind("unknown"), AnyOfKind("any")
_GIVES: dict[str, Iterable[Hashable]] = {
    "any": [ANY],
    "opaque": [ANY, FAIL],
    "fail": [0, FAIL],
    "maybe": EITHER,
    "number": [NUMBER],
    "text": [TEXT],
    "bag": [BAG],
    "unknown": [UNKNOWN],
}


def atom_of(value: Any) -> Hashable:
    """The abstract value that stands for a concrete one."""
    if type(value) in (int, bool):
        return int(value)
    if value is None or type(value) is str:
        return value
    return NUMBER if type(value) is float else UNKNOWN if isinstance(value, Unknown) else ANY


def _kind(atom: Hashable) -> Hashable:
    return NUMBER if span(atom) else TEXT if type(atom) is str else atom


def _truths(atom: Hashable) -> Iterable[int]:
    if bounds := span(atom):
        if bounds == (0, 0):
            return [0]
        return [0, 1] if bounds.low <= 0 <= bounds.high else [1]
    return (0, 1) if isinstance(atom, AnyOfKind) else [int(bool(atom))]


def apply(name: str, atoms: Sequence[Hashable]) -> Iterable[Hashable]:
    """What an operator may give. Whatever is made from an unknown value may be unknown."""
    vague = UNKNOWN in atoms or ANY in atoms or name == "maybe"
    return [*_results(name, atoms), *([UNKNOWN] if vague and name != "truth" else [])]


def _results(name: str, atoms: Sequence[Hashable]) -> Iterable[Hashable]:
    if name == "number" and ANY in atoms:
        # A random fraction is among `ANY`, and to look at it is to throw dice.
        return [NUMBER, FAIL]
    if name in _GIVES:
        return _GIVES[name]
    if name in ("truth", "not"):
        return [side ^ (name == "not") for side in _truths(atoms[0])]
    if name in ("and", "or"):
        both = min if name == "and" else max
        return [both(a, b) for a in _truths(atoms[0]) for b in _truths(atoms[1])]
    kinds = set(map(_kind, atoms))
    known, last = kinds - {UNKNOWN}, span(atoms[-1])
    if name in ("==", "!="):
        if (
            kinds & {ANY, UNKNOWN}
            or len(kinds) == 1
            and any(isinstance(a, AnyOfKind) for a in atoms)
        ):
            return EITHER
        return [int((atoms[0] == atoms[1]) == (name == "=="))]
    if name in COMPARISONS:
        return EITHER if UNKNOWN in kinds or kinds in ({NUMBER}, {TEXT}) else [*EITHER, FAIL]
    if name == "%" and span(atoms[0]) and last and 0 < last.low <= last.high < math.inf:
        return [Interval(1 - last.high, last.high - 1)]
    if name in ("in", "len", "grown"):  # the collection comes last
        fine = _kind(atoms[-1]) in (BAG, UNKNOWN) and ANY not in kinds
        fine |= name != "grown" and known <= {TEXT}
        gives = {"in": EITHER, "len": [Interval(0, math.inf)], "grown": [BAG]}[name]
        return gives if fine else [*gives, FAIL]
    if name == "roll":
        return [WHOLE, ANY, FAIL]
    if UNKNOWN in kinds:
        return [UNKNOWN]
    if kinds == {TEXT} and name == "+":
        return [TEXT]
    if kinds == {NUMBER}:
        divides = name in ("/", "%") and not (last and 0 not in _truths(last))
        return [NUMBER, FAIL] if divides else [NUMBER]
    return [ANY, FAIL]
