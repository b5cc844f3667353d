"""A parser of conditions and effects into syntax trees. A spec's text is never run as code."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

MAX_LENGTH = 2000
MAX_NESTING = 40
MAX_INTEGER = 10**15

CONSTANTS = {"true": 1, "false": 0}
KEYWORDS = frozenset({"and", "or", "not", *CONSTANTS})
COMPARISONS = ("==", "!=", "<=", ">=", "<", ">")
ASSIGNMENTS = ("=", "+=", "-=")
_TOKEN = re.compile(r"[-+=!<>]=|[-+*()<>=]|[^-+*()<>=!\s]+|\S")


@dataclass(frozen=True)
class Apply:
    """An operator and its operands. `a - b` is a sum whose second operand is negated."""

    operator: Literal["or", "and", "not", "+", "*", "negate"]
    operands: tuple["Expression", ...]


@dataclass(frozen=True)
class Compare:
    """A comparison, or a chain of them such as `0 < coins <= 3`."""

    operators: tuple[str, ...]
    operands: tuple["Expression", ...]


#: An integer stands for itself and a string for the variable of that name.
Expression: TypeAlias = int | str | Apply | Compare


@dataclass(frozen=True)
class ParsedEffect:
    """An assignment: `target = value`, `target += value` or `target -= value`."""

    target: str
    operator: str
    value: Expression


class ExpressionError(ValueError):
    """A syntax error in a condition or an effect."""


def is_name(text: str) -> bool:
    """Whether a variable may be called this."""
    return text.isidentifier() and text not in KEYWORDS


def names(expression: Expression) -> frozenset[str]:
    """The variables that an expression reads."""
    if isinstance(expression, int):
        return frozenset()
    if isinstance(expression, str):
        return frozenset({expression})
    return frozenset().union(*map(names, expression.operands))


@lru_cache(maxsize=4096)
def parse_condition(text: str) -> Expression:
    """Parse a condition, or raise `ExpressionError`."""
    return _Parser(text).whole()


@lru_cache(maxsize=4096)
def parse_effect(text: str) -> ParsedEffect:
    """Parse an effect, or raise `ExpressionError`."""
    parser = _Parser(text)
    target = parser.peek()
    if not is_name(target):
        raise parser.expected("a variable")
    parser.accept(target)
    if not (operator := parser.accept(*ASSIGNMENTS)):
        raise parser.expected("=, += or -=")
    return ParsedEffect(target, operator, parser.whole())


class _Parser:
    """A recursive-descent parser, with one method for each of Python's levels of precedence."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise ExpressionError(f"it is longer than the limit of {MAX_LENGTH} characters")
        self.tokens = [(match.group(), match.start()) for match in _TOKEN.finditer(text)]
        self.tokens.append(("", len(text)))
        self.at = 0
        self.depth = 0

    def peek(self) -> str:
        return self.tokens[self.at][0]

    def accept(self, *wanted: str) -> str:
        token = self.peek()
        if token not in wanted:
            return ""
        self.at += 1
        return token

    def expected(self, what: str) -> ExpressionError:
        token, offset = self.tokens[self.at]
        found = repr(token) if token else "the end"
        return ExpressionError(f"expected {what} at character {offset + 1}, found {found}")

    def nested(self, rule: Callable[[], Expression]) -> Expression:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise ExpressionError(f"it is nested deeper than the limit of {MAX_NESTING}")
        inner = rule()
        self.depth -= 1
        return inner

    def series(
        self, operator: Literal["or", "and", "*"], rule: Callable[[], Expression]
    ) -> Expression:
        operands = [rule()]
        while self.accept(operator):
            operands.append(rule())
        return Apply(operator, tuple(operands)) if len(operands) > 1 else operands[0]

    def whole(self) -> Expression:
        expression = self.disjunction()
        if self.peek():
            raise self.expected("an operator or the end")
        return expression

    def disjunction(self) -> Expression:
        return self.series("or", lambda: self.series("and", self.negation))

    def negation(self) -> Expression:
        if self.accept("not"):
            return Apply("not", (self.nested(self.negation),))
        return self.comparison()

    def comparison(self) -> Expression:
        operators, operands = [], [self.sum()]
        while operator := self.accept(*COMPARISONS):
            operators.append(operator)
            operands.append(self.sum())
        return Compare(tuple(operators), tuple(operands)) if operators else operands[0]

    def sum(self) -> Expression:
        terms = [self.series("*", self.factor)]
        while sign := self.accept("+", "-"):
            term = self.series("*", self.factor)
            terms.append(term if sign == "+" else Apply("negate", (term,)))
        return Apply("+", tuple(terms)) if len(terms) > 1 else terms[0]

    def factor(self) -> Expression:
        if sign := self.accept("+", "-"):
            operand = self.nested(self.factor)
            return operand if sign == "+" else Apply("negate", (operand,))
        if self.accept("("):
            inner = self.nested(self.disjunction)
            if not self.accept(")"):
                raise self.expected("a closing bracket")
            return inner
        return self.atom()

    def atom(self) -> Expression:
        token = self.peek()
        if token.isascii() and token.isdigit():
            if int(token) > MAX_INTEGER:
                raise self.expected(f"a number no larger than {MAX_INTEGER}")
            return int(self.accept(token))
        if token not in CONSTANTS and not is_name(token):
            raise self.expected("a variable, a whole number or a bracket")
        return CONSTANTS.get(self.accept(token), token)
