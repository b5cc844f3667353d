"""Conditions and effects, evaluated in many states at once."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from functools import reduce

import numpy as np

from ..kernel.evaluate import COMPARE
from ..kernel.rules import Assignment, Variable
from ..spec.expressions import Apply, Compare, Expression
from .packing import Column

#: Gives the column of a variable, by name.
Reader = Callable[[str], Column]


class Columns(dict[str, Column]):
    """Variables by name, each read when it is first asked for."""

    def __init__(self, read: Reader) -> None:
        self.read = read

    def __missing__(self, name: str) -> Column:
        column = self[name] = self.read(name)
        return column


def holds(condition: Expression, read: Reader, variables: Mapping[str, Variable]) -> Column:
    """Where a condition is true."""
    return _truth(condition, read, _overflows(condition, variables))


def apply(
    effects: Iterable[Assignment], read: Reader, variables: Mapping[str, Variable]
) -> Columns:
    """The variables after some effects, each clamped at once."""
    after = Columns(read)
    for target, expression, _ in effects:
        low, high, _ = variables[target]
        value = _number(expression, after.__getitem__, _overflows(expression, variables))
        if isinstance(value, np.ndarray):
            after[target] = np.minimum(np.maximum(value, low), high).astype(np.int64, copy=False)
        else:
            after[target] = variables[target].clamp(value)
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
