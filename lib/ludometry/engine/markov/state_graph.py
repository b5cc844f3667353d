"""The labelled state graph: what a search of any format finds, and the exact measures ask about.

A `Graph` has only numbers. This says what each location and move stands for, and gives the odds of
a label and a shortest way to it, with any symmetry reduction undone.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.graphs import grouped
from ...kernel.playable import REPEAT, Path, Playable
from ...kernel.rules import Rules
from ...kernel.walks import run_along
from ..analysis.control_flow import Label
from ..analysis.symmetry import Symmetries
from ..search.graph import Floats, Graph, Paths
from .chain import AbsorbingChain
from .hitting import chances


class Location(NamedTuple):
    """Where a state is: at a `menu`, at an `ending`, `error` or `dead_end`, or `open`, unsearched.

    `about` is the first step of the menu, the ending's id or the error's message.
    """

    kind: str
    node: str
    about: str = ""
    #: What tells an error from another with the same message.
    within: str = ""
    #: The options for want of which a playthrough fails here.
    shut: tuple[str, ...] = ()

    def is_ending(self, ending: str) -> bool:
        return self.kind == "ending" and self.about == ending


class Transition(NamedTuple):
    """A move: its step (none for the one that begins the story), and what it meets."""

    step: str | None
    #: Its option, the nodes that it enters and the declarations that it breaks.
    labels: frozenset[Label]
    #: The number of the location that it leaves.
    location: int
    #: The faces of those of its throws that matter.
    faces: tuple[int, ...] = ()


@dataclass(eq=False)
class StateGraph:
    """A `Graph`, with the `Location` and the `Transition` that each of its numbers stands for."""

    graph: Graph
    locations: Sequence[Location]
    transitions: Sequence[Transition]
    #: Plays some transitions from the start, and gives the route that a replay needs.
    played: Callable[[Sequence[Transition]], Path]
    symmetries: Symmetries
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
        """The expected visits to each location."""
        return np.bincount(self.graph.locations, self.chain.visits, len(self.locations)).astype(
            float
        )

    @cached_property
    def sizes(self) -> list[int]:
        """How many states there are at each location."""
        return list(np.bincount(self.graph.locations, minlength=len(self.locations)).tolist())

    def where(self, wanted: Callable[[Location], bool]) -> NDArray[np.bool_]:
        """Which states are at such a location."""
        return np.array([wanted(location) for location in self.locations])[self.graph.locations]

    @cached_property
    def moves(self) -> Mapping[Label, list[int]]:
        """The moves that can be made and that meet each label."""
        made = np.zeros(len(self.transitions), bool)
        for subgraph in self.graph.subgraphs:
            made[subgraph.steps.moves] = True
        numbers = np.flatnonzero(made).tolist()
        return dict(grouped((label, n) for n in numbers for label in self.transitions[n].labels))

    @cached_property
    def endings(self) -> dict[str, float]:
        """The odds of each ending that was reached."""
        found: dict[str, float] = {}
        for at, size, visits in zip(self.locations, self.sizes, self.visits.tolist(), strict=True):
            if size and at.kind == "ending":
                found[at.about] = min(1.0, found.get(at.about, 0.0) + visits)
        return found

    @cached_property
    def reached(self) -> frozenset[Label]:
        """Every label that some walk meets."""
        occupied = compress(self.locations, self.sizes)
        ends = [("ending", at.about) for at in occupied if at.kind == "ending"]
        met = (*self.opening, *self.moves, *ends)
        return frozenset(other for label in met for other in self.symmetries.alike(label))

    def total(self, label: Label, by_move: Floats) -> float:
        """A label's share of a figure that is given for each move. Symmetric ones share alike."""
        alike = self.symmetries.alike(label)
        moves = [move for other in alike for move in self.moves.get(other, ())]
        return float(by_move[moves].sum()) / len(alike)

    def chances(self, labels: Iterable[Label]) -> dict[Label, float | None]:
        """The odds of meeting each at least once; None where a loop is too tangled to tell."""
        alike = {label: self.symmetries.alike(label) for label in labels}
        asked = {other: self.moves.get(other, ()) for group in alike.values() for other in group}
        found = dict(zip(asked, chances(self.chain, list(asked.values())), strict=True))
        found |= {label: self.endings.get(label[1], 0.0) for label in asked if label[0] == "ending"}
        found |= dict.fromkeys(self.opening, 1.0)
        each = {label: [found[other] for other in group] for label, group in alike.items()}
        return {
            label: None if None in odds else sum(filter(None, odds), 0.0) / len(odds)
            for label, odds in each.items()
        }

    def locations_of(self, states: NDArray[np.bool_]) -> list[Location]:
        """The distinct locations of the states marked."""
        return [self.locations[n] for n in np.unique(self.graph.locations[states]).tolist()]

    def has_symmetric_fault(self) -> bool:
        """Whether a fault lies inside a symmetric topic, and so in each of its counterparts."""
        if not self.symmetries.groups:
            return False
        stuck = self.locations_of(self.chain.options == 0)
        labels = [("node", at.node) for at in stuck if at.kind != "open"]
        labels += [("option", step) for at in stuck for step in at.shut]
        labels += [("option", at.about) for at in self.locations_of(self.chain.traps >= 0)]
        return any(map(self.symmetries.inside, labels))

    def way_into(self, states: NDArray[np.bool_]) -> Path:
        """A shortest route to any of the states marked."""
        return self.played(self._into(states))

    def _into(self, states: NDArray[np.bool_]) -> list[Transition]:
        return [self.transitions[m] for m in self.paths.to(self.paths.nearest(states.nonzero()[0]))]

    def transitions_to(self, label: Label) -> list[Transition]:
        """A shortest way that ends by meeting a label which was reached."""
        if label in self.opening:
            return []
        if label[0] == "ending":
            return self._into(self.where(lambda at: at.is_ending(label[1])))
        # The search took symmetric topics in order, so the way to the nearest of them is renamed.
        alike = self.symmetries.alike(label)
        meeting = {move: other for other in alike for move in self.moves.get(other, ())}
        sources, moves, _ = self.graph.steps
        steps = np.flatnonzero(np.isin(moves, list(meeting)))
        last = steps[self.paths.depth[sources[steps]].argmin()]
        names = self.symmetries.swap(meeting[moves[last]], label)
        way = (self.transitions[move] for move in (*self.paths.to(sources[last]), moves[last]))
        return [each._replace(step=each.step and _renamed(each.step, names)) for each in way]

    def way_to(self, label: Label) -> Path:
        return self.played(self.transitions_to(label))


def _renamed(step: str, names: Mapping[str, str]) -> str:
    option, mark, count = step.rpartition(REPEAT)
    return names.get(step) or (names[option] + mark + count if option in names else step)


def state_graph_of(
    graph: Graph, game: Playable, rules: Rules, symmetries: Symmetries
) -> StateGraph:
    """Label the graph of a spec, in which a location is a node and a move is an option."""
    locations = [
        Location("menu", node, moves[0].step if moves else "")
        if ending is None
        else Location("ending", node, ending)
        for node, ending, moves in zip(rules.nodes, rules.endings, rules.exits, strict=True)
    ]
    transitions = [
        Transition(
            m.step, frozenset({("option", m.step), ("node", rules.nodes[m.target])}), m.source
        )
        for m in rules.moves
    ]

    def played(way: Sequence[Transition]) -> Path:
        path = tuple(transition.step or "" for transition in way)
        run_along(game, 0, path)
        return path

    start = frozenset({("node", rules.nodes[rules.start])})
    return StateGraph(graph, locations, transitions, played, symmetries, start)
