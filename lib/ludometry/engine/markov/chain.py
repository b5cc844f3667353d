"""A state graph as a Markov chain: from each state, every available option is equally likely.

Probability enters at the start and flows through the stages in order. Only inside a loop is
there anything to solve.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..search.graph import Floats, Graph, Subgraph
from ..search.sets import Numbers
from .loops import Loop


class AbsorbingChain:
    """`visits[state]` is the expected number of visits in one walk, up to entering a trap."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._even = bool((graph.weights == 1).all())
        size = len(graph.locations)
        #: How many options each state has.
        self.options = np.zeros(size)
        for _, (sources, moves, _), _ in graph.subgraphs:
            np.add.at(self.options, sources, 1.0 if self._even else graph.weights[moves])
        self.visits = np.zeros(size)
        #: The probability of taking any one available option, summed over a state's visits.
        self._each = np.zeros(size)
        #: The states of one trap share a label; all others have -1.
        self.traps = np.full(size, -1, np.int32)
        #: By the first state of its section.
        self.loops: dict[int, Loop] = {}
        self.visits[0] = 1
        for subgraph in graph.subgraphs:
            states, (sources, moves, targets), loops = subgraph
            # Steps from inside this stage add nothing yet, for its states pass nothing on so far.
            np.add.at(self.visits, targets, self.flow(sources, moves))
            if loops:
                loop = self.loops[states.start] = self.loop(subgraph)
                self.traps[states] = np.where(loop.traps < 0, -1, loop.traps + states.start)
                self.visits[states] = loop.visits(self.visits[states].copy())
            moving = (self.options[states] > 0) & (self.traps[states] < 0)
            np.divide(self.visits[states], self.options[states], self._each[states], where=moving)

    def flow(self, sources: Numbers, moves: Numbers) -> Floats:
        """The expected number of times that each of some steps is taken."""
        each = self._each.take(sources)
        return each if self._even else each * self.graph.weights[moves]

    def odds(self, sources: Numbers, moves: Numbers) -> Floats:
        """The chance of each of some steps, from its state."""
        return (1 if self._even else self.graph.weights[moves]) / self.options[sources]

    def loop(self, subgraph: Subgraph, cut: NDArray[np.bool_] | None = None) -> Loop:
        """The steps within a section, less those `cut`, which then count as leaving it."""
        states, (sources, moves, targets), _ = subgraph
        inside = sources >= states.start if cut is None else (sources >= states.start) & ~cut
        sources, moves, options = sources[inside], moves[inside], self.options[states]
        # Counting steps tells a state with no way out from one whose way out is too small to add.
        steps = np.bincount(sources - states.start, minlength=len(options))
        weights = None if self._even else self.graph.weights[moves]
        staying = steps if self._even else np.bincount(sources - states.start, weights, len(steps))
        leaving = options - staying
        if not self._even:
            every = self._degrees[states]
            leaving = np.where(steps == every, 0, np.maximum(leaving, 1e-300))
        leaks = np.divide(leaving, options, np.ones(len(options)), where=options > 0)
        ends = sources - states.start, targets[inside] - states.start
        return Loop(*ends, self.odds(sources, moves), leaks)

    @cached_property
    def _degrees(self) -> NDArray[np.intp]:
        return np.bincount(self.graph.steps.sources, minlength=len(self.options))

    @cached_property
    def step_flow(self) -> Floats:
        """The expected number of times that each step of the graph is taken."""
        return self.flow(*self.graph.steps[:2])

    def per_location(self, size: int, values: Floats | None = None) -> Floats:
        """Totals by spot, of a value for each state (by default 1)."""
        return _totals(self.graph.locations, values, size)

    def per_move(self, values: Floats | None = None) -> Floats:
        """Totals by move, of a value for each step (by default 1)."""
        return _totals(self.graph.steps.moves, values, len(self.graph.weights))

    @cached_property
    def move_flow(self) -> Floats:
        steps, size = [s.steps for s in self.graph.subgraphs], len(self.graph.weights)
        flows = (_totals(moves, self.flow(sources, moves), size) for sources, moves, _ in steps)
        return sum(flows, np.zeros(size))

    def expected(self, payoff: Floats) -> Floats:
        """For each state, the expected `payoff` (a row per state) of the state where it stops."""
        value = payoff.copy()
        for states, (sources, moves, targets), _ in reversed(self.graph.subgraphs):
            if states.start in self.loops:
                value[states] = self.loops[states.start].expected(value[states])
            earlier = sources < states.start
            before, after = sources[earlier], targets[earlier]
            odds = self.odds(before, moves[earlier])
            for column in value.T:
                np.add.at(column, before, column[after] * odds)
        return value


def _totals(places: Numbers, values: Floats | None, size: int) -> Floats:
    # Places come in long stretches, which are quicker to add up first than to scatter singly.
    if not len(places):
        return np.zeros(size)
    heads = np.append(0, np.flatnonzero(places[1:] != places[:-1]) + 1)
    sums = np.diff(heads, append=len(places)) if values is None else np.add.reduceat(values, heads)
    return np.bincount(places[heads], sums, size).astype(float, copy=False)
