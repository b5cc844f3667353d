"""A state graph with its names: what each spot and move stands for, and the way to each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernel.playable import REPEAT, Path
from ...kernel.rules import Rules, evaluate
from ..analysis.control_flow import Label
from ..analysis.symmetry import Symmetries
from ..search.graph import Floats, Graph, Paths
from .chain import AbsorbingChain
from .hitting import chances


class Spot(NamedTuple):
    """Where a state is: at a `menu`, at an `ending`, `error` or `dead_end`, or `open`, unsearched.

    `about` is the first step of the menu, the ending's id or the error's message.
    """

    kind: str
    node: str
    about: str = ""
    #: What tells an error from another with the same message.
    within: str = ""


class Transition(NamedTuple):
    """A move: its step (none for the one that begins the story), and what it meets."""

    step: str | None
    #: Its option, the nodes that it enters and the declarations that it breaks.
    labels: frozenset[Label]
    #: The number of the spot that it leaves.
    spot: int
    #: The faces of those of its throws that matter.
    faces: tuple[int, ...] = ()


@dataclass(eq=False)
class StateGraph:
    graph: Graph
    spots: Sequence[Spot]
    turns: Sequence[Transition]
    #: Plays some turns from the start, and gives the route that a replay needs.
    played: Callable[[Sequence[Transition]], Path]
    twins: Symmetries = field(default_factory=Symmetries)
    #: What is met before any move.
    opening: frozenset[Label] = frozenset()

    @cached_property
    def chain(self) -> AbsorbingChain:
        return AbsorbingChain(self.graph)

    @cached_property
    def paths(self) -> Paths:
        return Paths(self.graph)

    @cached_property
    def visits(self) -> Floats:
        """The expected visits to each spot."""
        return self.chain.per_spot(len(self.spots), self.chain.visits)

    @cached_property
    def sizes(self) -> list[int]:
        """How many states there are at each spot."""
        return list(np.bincount(self.graph.spots, minlength=len(self.spots)).tolist())

    def where(self, wanted: Callable[[Spot], bool]) -> NDArray[np.bool_]:
        """Which states are at such a spot."""
        return np.asarray(np.array([wanted(spot) for spot in self.spots])[self.graph.spots])

    @cached_property
    def moves(self) -> Mapping[Label, list[int]]:
        """The moves that can be made and that meet each label."""
        found, made = defaultdict(list), np.zeros(len(self.turns), bool)
        for section in self.graph.sections:
            made[section.steps.moves] = True
        for number in np.flatnonzero(made).tolist():
            for label in self.turns[number].labels:
                found[label].append(number)
        return dict(found)

    @cached_property
    def endings(self) -> dict[str, float]:
        """The odds of each ending that was reached."""
        found: defaultdict[str, float] = defaultdict(float)
        for spot, size, visits in zip(self.spots, self.sizes, self.visits.tolist(), strict=True):
            if size and spot.kind == "ending":
                found[spot.about] = min(1.0, found[spot.about] + visits)
        return dict(found)

    @cached_property
    def reached(self) -> frozenset[Label]:
        ends = (s for s, n in zip(self.spots, self.sizes, strict=True) if n and s.kind == "ending")
        met = (*self.opening, *self.moves, *(("ending", spot.about) for spot in ends))
        return frozenset(twin for label in met for twin in self.twins.alike(label))

    def total(self, label: Label, by_move: Floats) -> float:
        """A label's share of a figure that is given for each move. Twins share alike."""
        alike = self.twins.alike(label)
        moves = [move for twin in alike for move in self.moves.get(twin, ())]
        return float(by_move[moves].sum()) / len(alike)

    def chances(self, labels: Iterable[Label]) -> dict[Label, float | None]:
        """The odds of meeting each at least once; None where a loop is too tangled to tell."""
        alike = {label: self.twins.alike(label) for label in labels}
        asked = list({twin: None for twins in alike.values() for twin in twins})
        found = dict(
            zip(asked, chances(self.chain, [self.moves.get(a, ()) for a in asked]), strict=True)
        )
        found |= {label: self.endings.get(label[1], 0.0) for label in asked if label[0] == "ending"}
        found |= dict.fromkeys(self.opening, 1.0)
        each = {label: [found[twin] for twin in twins] for label, twins in alike.items()}
        return {
            label: None if None in odds else sum(filter(None, odds), 0.0) / len(odds)
            for label, odds in each.items()
        }

    def stuck_in_a_twin(self, shut: Iterable[str] = ()) -> bool:
        """Whether a fault lies inside one twin. It is then in each, under a name of its own.

        `shut` has the options for want of which a playthrough fails.
        """
        if not self.twins.groups:
            return False
        chain, spots = self.chain, self.graph.spots
        stuck = (self.spots[spot] for spot in np.unique(spots[chain.options == 0]).tolist())
        labels = [("node", spot.node) for spot in stuck if spot.kind != "open"]
        labels += [("option", step) for step in shut]
        trapped = np.unique(spots[chain.traps >= 0]).tolist()
        labels += [("option", self.spots[spot].about) for spot in trapped]
        return any(map(self.twins.inside, labels))

    def way_into(self, states: NDArray[np.bool_]) -> Path:
        """A shortest route to any of the states marked."""
        moves = self.paths.to(self.paths.nearest(states.nonzero()[0]))
        return self.played([self.turns[move] for move in moves])

    def turns_to(self, label: Label) -> list[Transition]:
        """A shortest way that ends by meeting a label which was reached."""
        if label in self.opening:
            return []
        if label[0] == "ending":
            states = self.where(lambda spot: spot.kind == "ending" and spot.about == label[1])
            return [self.turns[m] for m in self.paths.to(self.paths.nearest(states.nonzero()[0]))]
        # The search took twins in order, so the way to the nearest of them is renamed.
        meeting = {m: twin for twin in self.twins.alike(label) for m in self.moves.get(twin, ())}
        sources, moves, _ = self.graph.steps
        steps = np.flatnonzero(np.isin(moves, list(meeting)))
        last = steps[self.paths.depth[sources[steps]].argmin()]
        names = self.twins.swap(meeting[moves[last]], label)
        way = (self.turns[move] for move in (*self.paths.to(sources[last]), moves[last]))
        return [turn._replace(step=turn.step and _renamed(turn.step, names)) for turn in way]

    def way_to(self, label: Label) -> Path:
        return self.played(self.turns_to(label))


def _renamed(step: str, names: Mapping[str, str]) -> str:
    option, mark, count = step.rpartition(REPEAT)
    return names.get(step) or (names[option] + mark + count if option in names else step)


def state_graph_of(graph: Graph, rules: Rules, twins: Symmetries) -> StateGraph:
    """For a spec, a spot is a node and a move is an option."""
    spots = [
        Spot("menu", node, moves[0].step if moves else "")
        if ending is None
        else Spot("ending", node, ending)
        for node, ending, moves in zip(rules.nodes, rules.endings, rules.exits, strict=True)
    ]
    turns = [
        Transition(
            m.step, frozenset({("option", m.step), ("node", rules.nodes[m.target])}), m.source
        )
        for m in rules.moves
    ]
    start = frozenset({("node", rules.nodes[rules.start])})
    return StateGraph(graph, spots, turns, partial(_played, rules), twins, start)


def _played(rules: Rules, turns: Sequence[Transition]) -> Path:
    node, values, path = rules.start, rules.opening(), tuple(turn.step or "" for turn in turns)
    for step in path:
        move = next((move for move in rules.exits[node] if move.step == step), None)
        if move is None or not evaluate(move.condition, values):
            raise RuntimeError(f"a path that the search found does not replay, at {step}")
        node = move.target
        for target, value, _ in move.effects:
            values[target] = rules.variables[target].clamp(evaluate(value, values))
    return path
