"""A step to look for: a move, taken in a state that passes a test."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..kernel.declarations import MARK, after
from ..kernel.evaluate import evaluate
from ..kernel.rules import Move, Variable, after_effects
from ..spec.expressions import Apply, Expression, names
from .forget import Names, trace_back
from .packing import Column
from .vector import Reader, apply, holds

_MOST_COMBINATIONS = 100_000


class Goal:
    """Taking `move` where it is available and `test` is true."""

    def __init__(self, move: Move, test: Expression, variables: Mapping[str, Variable]) -> None:
        self.move = move
        self.test = Apply("and", (move.condition, test))
        read = names(test)
        self.later = later = frozenset(
            name.removesuffix(MARK) for name in read if name.endswith(MARK)
        )
        needed, self.effects = trace_back(move, later)
        #: The variables that decide it, as they are before the move.
        self.reads: Names = needed | (read - set(map(after, later)))
        self.variables = {name: variables[name] for name in self.reads}
        for name in later.union(effect.target for effect in self.effects):
            self.variables[name] = self.variables[after(name)] = variables[name]

    def met(self, read: Reader) -> Column:
        """In which of some states the goal is met."""
        changed = apply(self.effects, read, self.variables)

        def either(name: str) -> Column:
            return changed[name.removesuffix(MARK)] if name.endswith(MARK) else read(name)

        return holds(self.test, either, self.variables)

    def met_in(self, values: Mapping[str, int]) -> bool:
        """Whether the goal is met in one state."""
        changed = after_effects(self.effects, values, self.variables)
        return bool(evaluate(self.test, {**values, **{after(n): changed[n] for n in self.later}}))

    def anyhow(self) -> "Goal":
        """The goal of reaching the move at all, whatever its gate and the test would say."""
        return Goal(replace(self.move, condition=1, reads=frozenset()), 1, {})

    def conceivable(self) -> bool:
        """False if no values at all meet the goal, as when an option has the very gate it needs."""
        ranges = {name: self.variables[name] for name in self.reads}
        sizes = [v.high - v.low + 1 for v in ranges.values()]
        if math.prod(sizes) > _MOST_COMBINATIONS:
            return True
        rest, values = np.arange(math.prod(sizes)), {}
        for (name, variable), size in zip(ranges.items(), sizes, strict=True):
            values[name], rest = rest % size + variable.low, rest // size
        return bool(np.any(self.met(values.__getitem__)))
