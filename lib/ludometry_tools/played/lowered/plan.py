"""A story's turns as a successor function of packed states, for the sweep that searches a spec.

A node is a menu. A state there has the numbers that are still to be read, a bit for each choice
that says whether it is on offer, and the number of a `context`, which holds all else.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ludometry.base.work import Budget, spend
from ludometry.engine.analysis.analyses import Analyses
from ludometry.engine.analysis.depth_first import Component
from ludometry.engine.limits import TooLarge
from ludometry.engine.search.packing import BitField, Column, States, allot, state_type, words
from ludometry.kernel.rules import Variable

from .columns import LARGEST, Inexact, is_number
from .turns import PAST, Cohort, Turns

_CONTEXT = "(context)"
#: The node at which every turn arrives that stops the story.
_END = -1
#: The most classes of turn. Each has to be played.
_MOST_TURNS = 10_000
#: The work of packing one field: so much, and one unit for so many states.
_FIELD, _STATES = 20, 150


class Turn(NamedTuple):
    """A class of turns, as a move to a `target` node. Its `weight` is the chance of its `faces`."""

    number: int
    target: int
    weight: float
    step: str | None
    faces: tuple[int, ...]
    #: The steps of the next menu, and whether each was on offer after the first such turn.
    menu: dict[str, bool]


class Overflow(Exception):
    """The signal that a number has outgrown its field."""


class TurnPlan:
    """The plan of a sweep. A number with no known bound may go as far from 0 as `room`."""

    start = 0

    def __init__(self, analyses: Analyses, room: int, budget: Budget) -> None:
        self.turns, self.slice, self.budget = Turns(analyses), analyses.slice, budget
        points, offers = self.slice.points, self.slice.offers
        live = self.slice.live(*self.slice.kept)
        if analyses.flow_graph.ticking & live:
            raise Inexact
        self._bounds = {name: analyses.bounds(name) for name in live} | {_CONTEXT: (0, math.inf)}
        self._steps = {n: point.label[1] for n, point in enumerate(points) if point.label}
        self._turns: dict[Hashable, Turn] = {}
        self.moves = self._turns.values()
        #: For each menu, its contexts: the choices that are waiting, and the other values.
        self._contexts = defaultdict[int, dict[Any, int]](dict)
        self._fields: dict[int, dict[str, BitField]] = {}
        self.components, written = list[Component](), set[str]()
        for nodes, loops in self.slice.depth_first.components:
            written.update(points[n].target for n in nodes)
            for menu in offers.keys() & nodes:
                stored = sorted(self.slice.live(*offers[menu]) & written)
                self._fields[menu] = self._layout([_CONTEXT, *stored], len(offers[menu]), room)
            self.components.append(
                Component(tuple(n for n in nodes if n in offers or not n), loops)
            )
        self.components.append(Component((_END,), False))
        self.width = 1 + max(
            (f.word for each in self._fields.values() for f in each.values()), default=0
        )

    def _layout(self, names: list[str], choices: int, room: int) -> dict[str, BitField]:
        variables = {str(index): Variable(0, 1, 0) for index in range(choices)}
        for name in names:
            least, most = self._bounds[name]
            low = int(least if least >= -LARGEST else min(most, 0) - room)
            high = int(most if most <= LARGEST else max(least, 0) + room)
            variables[name] = Variable(low, high, low)
        return allot(variables, dict.fromkeys(variables, (0, 0)))

    def successors(self, node: int, states: States) -> Iterator[tuple[Turn, Column, States]]:
        """For each class of turn: the states from which it is taken, and those that it leads to."""
        for step, first in self._taken(node, states):
            for at in self.turns.played(first):
                if self.budget.passed() or len(self.moves) > _MOST_TURNS:
                    raise TooLarge
                menu = {self._steps[n]: np.ravel(gate)[0] for n, gate in at.gates.items()}
                if len(menu) < len(at.gates):  # One choice, brought by two threads.
                    raise Inexact
                new = Turn(
                    len(self.moves), at.point if menu else _END, at.odds, step, at.faces, menu
                )
                turn = self._turns.setdefault(at.trace, new)
                after = np.zeros(len(at.rows), state_type(self.width))
                if menu:
                    self._pack(at, after)
                else:
                    words(after)[:, 0] = turn.number
                yield turn, at.rows, after

    def _taken(self, node: int, states: States) -> Iterator[tuple[str | None, Cohort]]:
        """Each step, with the states that have just taken it."""
        everyone = np.arange(len(states))
        if node == self.start:
            yield None, Cohort(0, everyone, {PAST: ()}, ())
        columns = {name: field.read(states) for name, field in self._fields.get(node, {}).items()}
        numbers = {name: columns[name] for name in columns.keys() & self._bounds.keys()}
        for (choices, others), context in list(self._contexts[node].items()):
            held, within = numbers | dict(others), columns[_CONTEXT] == context
            spend(_FIELD)
            for index, choice in enumerate(choices if within.any() else ()):
                taking = Cohort(
                    self.slice.ways[choice][1], everyone, held, (choices, choice, held[PAST], node)
                )
                if (offered := within & (columns[str(index)] == 1)).any():
                    yield self._steps[choice], taking.only(offered)

    def _pack(self, at: Cohort, states: States) -> None:
        fields, known = self._fields[at.point], self._contexts[at.point]
        gates = {str(index): gate * 1 for index, gate in enumerate(at.gates.values())}
        given = at.held | gates | {_CONTEXT: 0}
        held = {name: self.turns.value(name, given) for name in (*fields, PAST)}
        others = tuple(pair for pair in held.items() if not is_number(pair[1]))
        held[_CONTEXT] = known.setdefault((tuple(at.gates), others), len(known))
        spend(len(fields) * (_FIELD + len(states) // _STATES))
        for name, field in fields.items():
            if is_number(held[name]):
                value = np.asarray(held[name])
                (low, high, _), (least, most) = field.variable, self._bounds.get(name, (0, 1))
                if least < low and value.min() < low or high < most and high < value.max():
                    raise Overflow
                words(states)[:, field.word] |= field.encode(value.clip(low, high))
