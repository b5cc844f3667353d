"""What can still be said once a search has given up: proofs, paths and bounds on the odds."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Protocol

from ..kernel.playable import Path
from ..kernel.rules import Move, Rules
from .limits import Limits, TooLarge
from .narrow import Narrowed, sketch_of
from .plan import Plan
from .pour import pour
from .search import Found
from .seek import Answer, Goal
from .sketch.points import Label, Unclear
from .sketch.reading import Reading
from .witness import witnesses

#: There is a search for each thing that a sample missed, so each gets little.
_STATES_EACH = 100_000


class Partial(Protocol):
    def settle(self, labels: Iterable[Label]) -> Mapping[Label, bool]:
        """Whether each can be reached, leaving out those that stay undecided."""

    def way_to(self, label: Label) -> Path:
        """A route to something that was settled as reachable."""

    def bounds(self, endings: Iterable[str]) -> tuple[dict[str, tuple[float, float]], float]:
        """The least and most odds of each ending, these among them; and what is unaccounted for."""


class Unsearched:
    """A story that could not be searched at all. Its text may still rule things out."""

    def __init__(self, ahead: Callable[[Label], bool]) -> None:
        self.ahead = ahead

    def settle(self, labels: Iterable[Label]) -> Mapping[Label, bool]:
        return {label: False for label in labels if not self.ahead(label)}

    def way_to(self, label: Label) -> Path:
        raise KeyError(label)

    def bounds(self, endings: Iterable[str]) -> tuple[dict[str, tuple[float, float]], float]:
        return {}, 1.0


class PartOfScript:
    """What was found can be reached. What was not, and lies ahead of nothing left over, cannot."""

    def __init__(self, found: Found) -> None:
        self.found, self.way_to = found, found.atlas.way_to

    def settle(self, labels: Iterable[Label]) -> Mapping[Label, bool]:
        reached, ahead = self.found.atlas.reached, self.found.ahead
        return {each: each in reached for each in labels if each in reached or not ahead(each)}

    def bounds(self, endings: Iterable[str]) -> tuple[dict[str, tuple[float, float]], float]:
        atlas, ahead = self.found.atlas, self.found.ahead
        try:
            rest = float(atlas.chain.visits[atlas.where(lambda spot: spot.kind == "open")].sum())
        except TooLarge:
            return {}, 1.0
        least = dict.fromkeys(endings, 0.0) | atlas.endings
        return {e: _between(p, rest * ahead(("ending", e))) for e, p in least.items()}, rest


class PartOfSpec:
    def __init__(self, rules: Rules, narrowed: Narrowed, limits: Limits) -> None:
        self.rules, self.narrowed, self.limits = rules, narrowed, limits
        self._ways: dict[Label, Path | None] = {("node", rules.nodes[rules.start]): ()}

    @cached_property
    def _possible(self) -> set[Label]:
        sketch = sketch_of(self.rules)
        try:
            return Reading(sketch).labels()
        except Unclear:
            return {point.label for point in sketch.points if point.label}

    def _meets(self, move: Move) -> list[Label]:
        node, ending = self.rules.nodes[move.target], self.rules.endings[move.target]
        return [("option", move.step), ("node", node), *[("ending", ending)] * (ending is not None)]

    @cached_property
    def _moves(self) -> dict[Label, list[Move]]:
        found: dict[Label, list[Move]] = {}
        for move in (m for m in self.rules.moves if ("option", m.step) in self._possible):
            for label in self._meets(move):
                found.setdefault(label, []).append(move)
        return found

    def seek(self, label: Label, limits: Limits) -> Answer:
        """A search that watches only the variables which stand in the way of this one thing."""
        goals = [Goal(move, 1, self.rules.variables) for move in self._moves.get(label, ())]
        (answer,) = witnesses(self.rules, [goals], limits)
        steps = tuple(move.step for move in answer.path or ())
        for length, move in enumerate(answer.path or (), 1):
            for met in self._meets(move):
                self._ways.setdefault(met, steps[:length])
        if not (answer.path or answer.cut_short):
            self._ways.setdefault(label, None)
        return answer

    def settle(self, labels: Iterable[Label]) -> Mapping[Label, bool]:
        asked, budget = sorted(labels), self.limits.budget(1 / 3)
        limits = replace(self.limits, states=self.limits.at_most(_STATES_EACH))
        for label in asked:
            if label not in self._possible:
                self._ways[label] = None
            elif label not in self._ways and not budget.passed():
                self.seek(label, limits)
        return {label: self._ways[label] is not None for label in asked if label in self._ways}

    def way_to(self, label: Label) -> Path:
        return self._ways[label] or ()

    def bounds(self, endings: Iterable[str]) -> tuple[dict[str, tuple[float, float]], float]:
        rules, found = self.narrowed.rules, {}
        stopped, spilt = pour(Plan(rules, {}), self.narrowed.weights, self.limits)
        sources: dict[int, list[int]] = {}
        for move in (m for m in rules.moves if ("option", m.step) in self._possible):
            sources.setdefault(move.target, []).append(move.source)
        for ending in endings:
            nodes = [node for node, here in enumerate(rules.endings) if here == ending]
            least, before = sum(stopped.get(node, 0.0) for node in nodes), set(nodes)
            for node in nodes:
                nodes += (fresh := set(sources.get(node, ())) - before)
                before |= fresh
            found[ending] = _between(least, sum(spilt.get(node, 0.0) for node in before))
        return found, min(1.0, sum(spilt.values()))


def _between(least: float, more: float) -> tuple[float, float]:
    return min(1.0, least), min(1.0, least + more)
