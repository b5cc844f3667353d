"""Yarn's operators and built-in functions. Its numbers are 32-bit floats."""

import math
import operator
import struct
from collections.abc import Callable
from typing import Any

from ..script.values import Failure

#: Up to here, every whole number is held exactly.
LARGEST = 2**24
_NOT_FINITE = {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}


def single(value: float) -> float:
    """A number rounded to a 32-bit float."""
    try:
        return float(struct.unpack("f", struct.pack("f", value))[0])
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def number(value: float) -> float:
    """A number as Yarn holds it: an integer if it is whole, or else with no spurious digits."""
    if type(value) is int and -LARGEST <= value <= LARGEST:
        return value
    value = single(value)
    if not math.isfinite(value):
        return value
    if value.is_integer():
        return int(value)
    return next(short for n in range(1, 18) if single(short := float(f"{value:.{n}g}")) == value)


def printed(value: Any) -> str:
    text = str(value)
    return _NOT_FINITE.get(text, text) if type(value) is float else text


def _arithmetic(work: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def apply(a: Any, b: Any) -> Any:
        if type(a) is type(b) is int:
            return number(work(a, b))
        return work(a, b) if type(a) is type(b) is str else number(work(single(a), single(b)))

    return apply


def _divided(a: float, b: float) -> float:
    return a / b if b else a * math.inf


def _remainder(a: float, b: float) -> int:
    if not round(b):
        raise Failure("a remainder is taken by zero")
    return int(math.fmod(round(a), round(b)))


def _truth(value: Any) -> bool:
    return bool(("false", "true").index(value.strip().lower()) if type(value) is str else value)


OPERATORS: dict[str, Callable[..., Any]] = {
    "+": _arithmetic(operator.add),
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": _arithmetic(_divided),
    "%": _remainder,
    "negate": operator.neg,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
    "xor": lambda a, b: bool(a) != bool(b),
    "not": operator.not_,
}
#: Each function's result and parameters, as `n`umber, `s`tring, `b`ool or anything, and its work.
FUNCTIONS: dict[str, tuple[str, Callable[..., Any] | None]] = {
    "string": ("s?", printed),
    "number": ("n?", lambda value: number(float(value))),
    "bool": ("b?", _truth),
    "format_invariant": ("sn", printed),
    "min": ("nnn", min),
    "max": ("nnn", max),
    "round": ("nn", round),
    "round_places": ("nnn", lambda value, n: number(round(single(value), min(round(n), 15)))),
    "floor": ("nn", math.floor),
    "ceil": ("nn", math.ceil),
    "inc": ("nn", lambda value: number(math.floor(value) + 1)),
    "dec": ("nn", lambda value: number(math.ceil(value) - 1)),
    "decimal": ("nn", lambda value: number(single(value) - int(value))),
    "int": ("nn", int),
    "random": ("n", None),
    "random_range": ("nnn", None),
    "random_range_float": ("nnn", None),
    "format": ("ss?", None),
    "dice": ("nn", None),
    "visited": ("bs", None),
    "visited_count": ("ns", None),
    "has_any_content": ("bs", None),
}
