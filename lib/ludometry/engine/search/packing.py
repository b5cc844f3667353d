"""Bit packing: states as rows of bits, with conditions and effects evaluated on whole arrays.

Each variable has a field in a 64-bit word, which holds zero while it has its starting value. As in
register allocation, variables whose live ranges do not overlap share a field. An array of states is
`int64` when one word is enough, and otherwise has one opaque item of several words for each state.
"""

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...kernel.rules import COMPARE, Assignment, Variable
from ...spec.expressions import Apply, Compare, Expression

States: TypeAlias = NDArray[Any]
#: A variable or an expression in many states: an array, or one number if it is the same in all.
Column: TypeAlias = Any
#: Gives the column of a variable, by name.
Reader = Callable[[str], Column]

_WORD_BITS = 63  # The sign bit stays clear.


class BitField(NamedTuple):
    """The bits of a packed state that hold one variable."""

    word: int
    shift: int
    mask: int
    variable: Variable

    def read(self, states: States) -> Column:
        low, _, start = self.variable
        values = words(states)[:, self.word] & self.mask
        if self.shift:
            values >>= self.shift
        if start != low:
            values ^= start - low
        if low:
            values += low
        return values

    def encode(self, values: Column) -> Column:
        low, _, start = self.variable
        bits = values - low if low else values
        return (bits ^ start - low if start != low else bits) << self.shift


def words(states: States) -> NDArray[np.int64]:
    """A view of the states with one row each and a column for each word."""
    return states.view(np.int64).reshape(-1, states.itemsize // 8)


def state_type(width: int) -> np.dtype[Any]:
    """The type of an array of states that are `width` words wide."""
    return np.dtype(np.int64 if width == 1 else f"V{8 * width}")


def allot(
    variables: Mapping[str, Variable], spans: Mapping[str, tuple[int, int]]
) -> dict[str, BitField]:
    """Give each variable a field, sharing bits where the live ranges (`spans`) do not overlap."""
    slots: list[list[str]] = []
    for name in sorted(spans, key=lambda name: (spans[name], name)):
        for slot in slots:
            free = spans[slot[-1]][1] < spans[name][0]
            if free and variables[slot[0]].bits >= variables[name].bits:
                slot.append(name)
                break
        else:
            slots.append([name])
    fields: dict[str, BitField] = {}
    word = shift = 0
    # The longest-lived go in the lowest bits, so states get smaller as the story forgets.
    for slot in sorted(slots, key=lambda slot: -spans[slot[-1]][1]):
        bits = variables[slot[0]].bits
        if shift + bits > _WORD_BITS:
            word, shift = word + 1, 0
        mask = (1 << bits) - 1 << shift
        fields |= {name: BitField(word, shift, mask, variables[name]) for name in slot}
        shift += bits
    return fields


def holds(condition: Expression, read: Reader, variables: Mapping[str, Variable]) -> Column:
    """Where a condition is true."""
    return _truth(condition, read, _overflows(condition, variables))


def apply(effects: Iterable[Assignment], read: Reader, variables: Mapping[str, Variable]) -> Reader:
    """The variables after some effects, each clamped at once."""
    changed: dict[str, Column] = {}

    def after(name: str) -> Column:
        return changed[name] if name in changed else read(name)

    for target, expression, _ in effects:
        low, high, _ = variables[target]
        value = _number(expression, after, _overflows(expression, variables))
        if isinstance(value, np.ndarray):
            changed[target] = np.minimum(np.maximum(value, low), high).astype(np.int64, copy=False)
        else:
            changed[target] = variables[target].clamp(value)
    return after


def _overflows(expression: Expression, variables: Mapping[str, Variable]) -> bool:
    return _magnitude(expression, variables) >= 2**63


def _magnitude(expression: Expression, variables: Mapping[str, Variable]) -> int:
    """A bound on the size of the expression and of every part of it."""
    if isinstance(expression, int):
        return max(1, abs(expression))
    if isinstance(expression, str):
        return max(1, -variables[expression].low, variables[expression].high)
    sizes = [_magnitude(operand, variables) for operand in expression.operands]
    if isinstance(expression, Apply) and expression.operator in ("+", "*"):
        return sum(sizes) if expression.operator == "+" else math.prod(sizes)
    return max(sizes)


def _truth(expression: Expression, read: Reader, huge: bool) -> Column:
    if isinstance(expression, Compare):
        numbers = [_number(operand, read, huge) for operand in expression.operands]
        links = zip(expression.operators, numbers, numbers[1:], strict=False)
        return reduce(operator.and_, (COMPARE[name](a, b) for name, a, b in links))
    if isinstance(expression, Apply) and expression.operator in ("and", "or", "not"):
        truths = [_truth(operand, read, huge) for operand in expression.operands]
        if expression.operator == "not":
            return truths[0] ^ True
        return reduce(operator.and_ if expression.operator == "and" else operator.or_, truths)
    return _number(expression, read, huge) != 0


def _number(expression: Expression, read: Reader, huge: bool) -> Column:
    if isinstance(expression, int):
        return expression
    if isinstance(expression, Apply) and expression.operator in ("+", "*", "negate"):
        numbers = [_number(operand, read, huge) for operand in expression.operands]
        if expression.operator == "negate":
            return -numbers[0]
        return reduce(operator.add if expression.operator == "+" else operator.mul, numbers)
    value = read(expression) if isinstance(expression, str) else _truth(expression, read, huge) * 1
    # A product of large counters can pass 64 bits, and is then worked in Python's integers.
    return value.astype(object) if huge and isinstance(value, np.ndarray) else value
