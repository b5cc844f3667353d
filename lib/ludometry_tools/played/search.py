"""Explicit-state search of any story whose runs can be copied and keyed.

The story's own runtime computes each successor. Two runs with the same key have the same future,
so only one of them is played on.
"""

from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ludometry.base.graphs import grouped
from ludometry.base.progress import progress
from ludometry.base.work import Budget, spend
from ludometry.engine.analysis.control_flow import Contradicted, Label, Unclear
from ludometry.engine.analysis.symmetry import Symmetries
from ludometry.engine.limits import STATES, Limits, TooLarge
from ludometry.engine.markov.state_graph import Location, StateGraph, Transition
from ludometry.engine.result import SearchResult
from ludometry.engine.search.graph import Graph, Subgraph
from ludometry.engine.search.sweep import Steps
from ludometry.kernel.playable import Playable

from .dice import chance_outcomes
from .frontier import Frontier, heading_for
from .locations import NOWHERE, menu_location, option_labels, stop_location
from .lowered.search import search_lowered
from .result import PlayedResult
from .space import NotSearchable, Space, space_of

#: A search may take this many steps for each state of its budget.
_STEPS_PER_STATE = 4
#: About what a state's key and its steps take, beside what its run says that it holds.
_BYTES_PER_STATE = 2000
#: What the search itself adds to the work of playing a step.
_STEP_WORK = 50
#: Up to so many states, and so many more for each menu, a story is quicker played than lowered.
_FEW, _FEW_EACH, _FEW_IN_A_HUB = 100, 10, 5000
_UNKNOWN = Location("open", "")
_TOO_MANY = "its dice can fall in too many ways in one step"
_STALLED = "at one point it runs on with no choice and no end"


def search_played(game: Playable, limits: Limits, goal: Label | None = None) -> SearchResult:
    """Search a story by playing it. With a `goal`, head for that, and perhaps stop once there."""
    space = None
    try:
        space = space_of(game)
        found = search(space, limits, *(heading_for(space.outline, goal) if goal else ()))
    except Unclear as error:
        # A story that cannot be searched may still have things that its text rules out.
        sound = not isinstance(error, Contradicted)
        ahead = space.ahead(None) if space and sound else lambda label: True
        return SearchResult(
            game, str(error), game, ahead=ahead, searchable=not isinstance(error, NotSearchable)
        )
    try:
        if not found.reason:
            _ = found.part.chain  # solved now, since a loop may be too tangled for it
    except TooLarge as error:
        found = replace(found, reason=str(error))
    return replace(found, analyses=space.analyses)


def search(
    space: Space,
    limits: Limits,
    enough: Callable[[set[Label], int], bool] | None = None,
    distances: Mapping[str, int] = {},
) -> PlayedResult:
    """Search a space, with symmetry reduction unless that would hide a fault.

    It stops early once `enough` is true of the labels met and the number of states.
    """
    budget = limits.played_budget()
    symmetries = space.analyses.symmetries if space.analyses else Symmetries()
    found = _Search(space, symmetries, limits, budget, distances).run(enough)
    if found.part.has_symmetric_fault():
        return _Search(space, Symmetries(), limits, budget, distances).run(enough)
    return found


class _Search:
    """One search under way: the states that it has numbered, and the steps between them."""

    def __init__(
        self,
        space: Space,
        symmetries: Symmetries,
        limits: Limits,
        budget: Budget,
        distances: Mapping[str, int],
    ) -> None:
        self.space, self.outline, self.symmetries = space, space.outline, symmetries
        self.limits, self.budget = limits, budget
        self.most_states = STATES if limits.states is None else limits.states
        self.frontier = Frontier(distances)
        self.met = set[Label]()
        #: Why some step could not be followed to all its outcomes, if any.
        self.reason = ""
        self.numbers: dict[Hashable, int] = {}
        #: The runs of the states that are waiting, and of those with a step that was given up.
        self.runs: dict[int, Any] = {}
        self.unfinished: list[Any] = []
        self.locations: dict[Location, int] = {NOWHERE: 0, _UNKNOWN: 1}
        self.transitions: dict[tuple[Transition, float], int] = {}
        #: State 0 is before the story, whose very opening may throw dice.
        self.location_of = [NOWHERE]
        #: The source, the transition and the target of each step, one after another.
        self.steps = array("i")
        self.bytes = 0

    def run(self, enough: Callable[[set[Label], int], bool] | None) -> PlayedResult:
        begun = self._step(0, 1.0, None, 1, self.space.begin)
        lowerable = bool(self.space.analyses)
        with progress("states") as advance:
            while self.frontier.waiting and not (passed := self._passed()):
                if enough and enough(self.met, len(self.location_of)):
                    passed = "the search stopped when it had found what it was after"
                    break
                if lowerable and self._crowded():
                    # It is tried once, with half of the work that is left.
                    if found := search_lowered(self.space, self.limits, self.budget.share(0.5)):
                        return found
                    lowerable = False
                state, chance = self.frontier.take()
                run = self.runs.pop(state)
                self.bytes -= getattr(run, "size", 0)
                for group in self._distinct(run.options):
                    index, count = group[0], len(group)
                    share = chance * count / len(run.options)
                    play = partial(_taking, run, index)
                    if not self._step(state, share, run.options[index], count, play):
                        self.unfinished.append(run)
                advance(1)
        reason = passed if self.frontier.waiting else self.reason or None
        left = [*self.runs.values(), *self.unfinished]
        ahead = self.space.ahead(left if begun else None) if reason else lambda label: False
        steps = {step for run in left for step in run.options}
        offered = {label for step in steps for label in option_labels(self.outline, step)}
        doubts = self.space.doubts()

        def may_come(label: Label) -> bool:
            return any(
                alike in offered or ahead(alike) or any(doubt.ahead(alike) for doubt in doubts)
                for alike in self.symmetries.alike(label)
            )

        game = self.space.game
        return PlayedResult(
            game, reason, game, part=self._state_graph(), ahead=may_come, doubts=doubts
        )

    def _crowded(self) -> bool:
        """Whether arrays would now be quicker. They gain nothing from a hub's symmetry."""
        few = _FEW_IN_A_HUB if self.symmetries.groups else _FEW + _FEW_EACH * len(self.locations)
        return len(self.location_of) > few

    def _passed(self) -> str:
        """The limit that has been passed, in words; empty if none has."""
        limits = self.limits
        if max(len(self.location_of), len(self.steps) // 3 // _STEPS_PER_STATE) > self.most_states:
            return f"the search passed the state budget of {self.most_states:,}"
        if self.bytes > limits.megabytes * 1_000_000:
            return f"the search passed the memory limit of {limits.megabytes:,} MB"
        passed = self.budget.passed()
        return passed and f"the search {passed}"

    def _distinct(self, options: Sequence[str]) -> Iterable[list[int]]:
        """The indices of the options, in groups that are symmetric."""
        # One option that is offered twice, as by two threads, may go on in two ways.
        firsts = self.symmetries.first if self.outline.options.keys() >= set(options) else {}
        return grouped((firsts.get(step) or n, n) for n, step in enumerate(options)).values()

    def _step(
        self, source: int, chance: float, step: str | None, count: int, play: Callable[[], Any]
    ) -> bool:
        """Add a step for each outcome of one option. True if none of them was left out."""
        own, whole = option_labels(self.outline, step), True
        here = self.locations[self.location_of[source]]
        for run, odds, faces in chance_outcomes(
            self.space.oracle, play, lambda: not self._passed()
        ):
            labels = own
            spend(_STEP_WORK)
            if run is None or getattr(run, "stalled", False):
                self.reason = self.reason or self._passed() or _TOO_MANY
                if run is not None:
                    self.reason = _STALLED if run.stalled is True else run.stalled
                target, whole = self._state(_UNKNOWN, _UNKNOWN), False
            else:
                target, labels = self._arrive(run), own | self.space.met(run)
                if node := self.location_of[target].node:
                    labels.add(("node", node))
            self.met |= labels
            self.frontier.add_chance(target, chance * odds)
            move = Transition(step, frozenset(labels), here, faces), count * odds
            self.steps.extend(
                (source, self.transitions.setdefault(move, len(self.transitions)), target)
            )
        return whole

    def _arrive(self, run: Any) -> int:
        """The number of the state that a run is in. A new one joins the frontier."""
        if not (options := run.options):
            location = stop_location(run)
            self.met.add((location.kind, location.about))
            return self._state(location, location)
        key = run.key
        full = tuple(options), key
        if (known := self.numbers.get(full)) is not None:
            return known
        location = menu_location(self.outline, options[-1])
        state = self._state(full, location)
        self.runs[state] = run
        self.bytes += _BYTES_PER_STATE + getattr(run, "size", 0)
        self.frontier.add(state, location.node, options, key if isinstance(key, tuple) else ())
        return state

    def _state(self, key: Hashable, location: Location) -> int:
        if key not in self.numbers:
            self.numbers[key] = len(self.location_of)
            self.locations.setdefault(location, len(self.locations))
            self.location_of.append(location)
        return self.numbers[key]

    def _state_graph(self) -> StateGraph:
        places = np.array([self.locations[each] for each in self.location_of], np.int32)
        places[list(self.frontier.waiting)] = self.locations[_UNKNOWN]
        steps = Steps(*np.array(self.steps, np.int32).reshape(-1, 3).T.copy())
        weights = np.array([weight for _, weight in self.transitions], float)
        graph = Graph(places, (Subgraph(slice(0, len(places)), steps, True),), weights)
        transitions = [transition for transition, _ in self.transitions]
        return StateGraph(
            graph, list(self.locations), transitions, self.space.route, self.symmetries
        )


def _taking(run: Any, index: int) -> Any:
    later = run.copy()
    later.take(index)
    return later
