"""The value of an expression in one state."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from ..spec.expressions import Compare, Expression

COMPARE: Mapping[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def evaluate(expression: Expression, values: Mapping[str, int]) -> int:
    """Comparisons and `and`, `or`, `not` give true or false, which count as 1 and 0."""
    if isinstance(expression, str):
        return values[expression]
    if isinstance(expression, int):
        return expression
    operands = iter(expression.operands)
    value = evaluate(next(operands), values)
    if isinstance(expression, Compare):
        for name in expression.operators:
            if not COMPARE[name](value, value := evaluate(next(operands), values)):
                return False
        return True
    name = expression.operator
    if name in ("not", "negate"):
        return not value if name == "not" else -value
    for operand in operands:
        if name == "+":
            value += evaluate(operand, values)
        elif name == "*":
            value *= evaluate(operand, values)
        elif bool(value) == (name == "and"):
            value = evaluate(operand, values)
    return bool(value) if name in ("and", "or") else value
