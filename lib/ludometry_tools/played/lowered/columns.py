"""The value of a term in many states at once, as far as its graph models it exactly.

A whole number or a truth is a `Column`, and a string is a `Const`. An `Op` called `unknown` is a
symbol, which we can tell from other things and cannot compute with. Any other `Op` is a structure
of such values.
"""

import operator
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ludometry.engine.analysis.control_flow import Const, Op, Term
from ludometry.engine.analysis.interpretation import (
    UNSET,
    WHOLE,
    AnyOfKind,
    Interval,
    ValueAnalysis,
    hull,
)
from ludometry.engine.search.packing import Column
from ludometry.kernel.rules import COMPARE

#: The product of two such numbers still fits in a word.
LARGEST = 2**31 - 1
#: The most characters in a string that is put together.
_LONGEST = 200
_OPERATORS: Mapping[str, Callable[..., Column]] = {
    **COMPARE,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "negate": operator.neg,
    "min": np.minimum,
    "max": np.maximum,
    "not": np.logical_not,
    "and": np.logical_and,
    "or": np.logical_or,
}


class Inexact(Exception):
    """The signal that the graph allows more than the story does, or not the same."""


class Mixed(Exception):
    """The signal that some states differ where they must not. Its argument marks those alike."""


@dataclass(frozen=True, eq=False)
class Routine:
    """Code that terms do not model, and that its format can `run` on columns, by their names.

    That gives its value, under the empty name, and what it has written. Its term has it as the
    first operand of an `all`. The points that follow are one `set` for each of its `writes`.
    """

    reads: Collection[str]
    writes: Collection[str]
    run: Callable[[Mapping[str, Any]], dict[str, Any]]


def routine_of(term: Term) -> Routine | None:
    match term:
        case Op(_, (Op("all", (Const(Routine() as routine), *_)), *_)):
            return routine
    return None


def in_range(value: Column, largest: float = LARGEST) -> Column:
    """A number that a word could not hold, ink would wrap round or Yarn round off is refused."""
    size = abs(value).max() if isinstance(value, np.ndarray) else abs(value)
    if size > min(LARGEST, largest):
        raise Inexact
    return value


def is_number(value: Any) -> bool:
    return not isinstance(value, tuple)


def uniform(value: Any) -> Any:
    """The one value that all the states have. Raises `Mixed` if there are several."""
    if isinstance(value, Op):
        return Op(value.name, tuple(map(uniform, value.args)))
    if not isinstance(value, np.ndarray):
        return value
    if not (alike := value == value[0]).all():
        raise Mixed(alike)
    return int(value[0])


class Evaluator:
    """The evaluator of one graph's terms. It raises `Inexact` or `Mixed` where it cannot answer."""

    def __init__(self, analysis: ValueAnalysis) -> None:
        self.analysis, self.flow_graph = analysis, analysis.flow_graph

    def value(self, term: Term, held: Mapping[str, Any]) -> Any:
        """What a term comes to. A variable that is not `held` is as it was at the start."""
        if isinstance(term, str):
            if term in held:
                return held[term]
            first, *others = self.flow_graph.starts.get(term, [UNSET])
            vague = others or isinstance(first, AnyOfKind) and first is not UNSET
            return Op("unknown", (Const(term),)) if vague else self._exact(first)
        if not isinstance(term, Op):
            return self._exact(term) if is_number(term) else term
        if routine := routine_of(term):
            return self.results(routine, held)[""]
        if term.name == "either":
            if isinstance(term.args[0], int) or not is_number(
                index := self.value(term.args[0], held)
            ):
                raise Inexact
            return self.value(term.args[1 + uniform(index)], held)
        name, args = term.name, [self.value(arg, held) for arg in term.args]
        if name == "all":
            return Op(name, tuple(args))
        match name, args:
            case "+", [Const(str(first)), Const(str(second))] if len(first + second) < _LONGEST:
                return Const(first + second)
            case "declared", [Op(kind)] if kind != "unknown":
                return 0
        if name in ("and", "or"):
            args = list(map(self.truth, args))
        if all(map(is_number, args)):
            if name in _OPERATORS:
                if np.result_type(result := _OPERATORS[name](*args)) == np.bool_:
                    return result * 1
                return in_range(result, self.flow_graph.largest)
            # The formats differ over signs, and only ink's quotient is a whole number.
            whole = name == "%" or name == "/" and hull(self.analysis.of(Op(name, (1, 1))))
            if whole and np.min(args[0]) >= 0 < np.min(args[1]):
                return divmod(args[0], args[1])[name == "%"]
        return self._only_result(name, args)

    def results(self, routine: Routine, held: Mapping[str, Any]) -> dict[str, Any]:
        return routine.run({name: self.value(name, held) for name in routine.reads})

    def truth(self, value: Any) -> Column:
        return value != 0 if is_number(value) else self._only_result("truth", [value])

    def _exact(self, atom: Any) -> Any:
        return in_range(atom, self.flow_graph.largest) if type(atom) is int else Const(atom)

    def _only_result(self, name: str, args: list[Any]) -> Any:
        """Any other operator, by the format's abstract domain. That is exact if it is sure."""
        if any(isinstance(arg, Op) for arg in args):
            raise Inexact
        vague = (Const(WHOLE) if is_number(arg) else arg for arg in args)
        result, *others = self.analysis.of(Op(name, tuple(vague)))
        if others or isinstance(result, AnyOfKind | Interval):
            raise Inexact
        return self._exact(result)
