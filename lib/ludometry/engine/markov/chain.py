"""The absorbing Markov chain of a state graph, in which all available options are equally likely.

Probability enters at the start and flows through the strongly connected components in topological
order. Only inside a loop is there a linear system to solve.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..search.graph import Floats, Graph, Subgraph
from ..search.sets import Numbers
from .loops import Component


class AbsorbingChain:
    """The solved chain. `visits[state]` is the expected number in one walk, up to any trap."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._even = bool((graph.weights == 1).all())
        size = len(graph.locations)
        #: How many options each state has.
        self.options = np.zeros(size)
        #: By the first state of a subgraph that loops: how many options leave it, from each state.
        self._exits = {}
        for states, (sources, moves, _), loops in reversed(graph.subgraphs):
            if loops:  # Only the steps into later subgraphs have been counted so far.
                self._exits[states.start] = self.options[states].copy()
            np.add.at(self.options, sources, 1.0 if self._even else graph.weights[moves])
        self.visits = np.zeros(size)
        #: The probability of taking any one available option, summed over a state's visits.
        self.each = np.zeros(size)
        #: The states of one trap share a label; all others have -1.
        self.traps = np.full(size, -1, np.int32)
        #: By the first state of its subgraph.
        self.loops: dict[int, Component] = {}
        self.visits[0] = 1
        for subgraph in graph.subgraphs:
            states, (sources, moves, targets), loops = subgraph
            # Steps from inside this subgraph add nothing yet: its states pass nothing on so far.
            np.add.at(self.visits, targets, self.flow(sources, moves))
            if loops:
                loop = self.loops[states.start] = self.loop(subgraph)
                self.traps[states] = np.where(loop.traps < 0, -1, loop.traps + states.start)
                self.visits[states] = loop.visits(self.visits[states].copy())
            moving = (self.options[states] > 0) & (self.traps[states] < 0)
            np.divide(self.visits[states], self.options[states], self.each[states], where=moving)

    def flow(self, sources: Numbers, moves: Numbers) -> Floats:
        """The expected number of times that each of some steps is taken."""
        each = self.each.take(sources)
        return each if self._even else each * self.graph.weights[moves]

    def odds(self, sources: Numbers, moves: Numbers) -> Floats:
        """The chance of each of some steps, from its state."""
        return self.graph.weights[moves] / self.options[sources]

    def loop(self, subgraph: Subgraph, cut: NDArray[np.bool_] | np.bool_ = np.False_) -> Component:
        """The steps within a subgraph, less those `cut`, which then count as leaving it."""
        states, (sources, moves, targets), _ = subgraph
        tails, heads = sources - states.start, targets - states.start
        odds, options = self.odds(sources, moves), self.options[states]
        lost, kept = (tails >= 0) & cut, (tails >= 0) & ~cut
        leaks = np.divide(
            self._exits[states.start], options, np.ones(len(options)), where=options > 0
        )
        np.add.at(leaks, tails[lost], odds[lost])
        return Component(tails[kept], heads[kept], odds[kept], leaks)

    @cached_property
    def step_flow(self) -> Floats:
        """The expected number of times that each step of the graph is taken."""
        return self.flow(*self.graph.steps[:2])

    def per_move(self, values: Floats) -> Floats:
        """Totals by move, of a value for each step."""
        return np.bincount(self.graph.steps.moves, values, len(self.graph.weights)).astype(float)

    @cached_property
    def move_flow(self) -> Floats:
        """The expected number of times that each move is made."""
        flow = np.zeros(len(self.graph.weights))
        for _, (sources, moves, _), _ in self.graph.subgraphs:
            np.add.at(flow, moves, self.flow(sources, moves))
        return flow

    def expected(self, payoff: Floats) -> Floats:
        """For each state, the expected `payoff` (a row per state) of the state where it stops."""
        value = payoff.copy("F")  # since it is worked on a column at a time
        for states, (sources, moves, targets), _ in reversed(self.graph.subgraphs):
            if states.start in self.loops:
                value[states] = self.loops[states.start].expected(value[states])
            earlier = sources < states.start
            before, after = sources[earlier], targets[earlier]
            odds = self.odds(before, moves[earlier])
            for column in value.T:
                np.add.at(column, before, column[after] * odds)
        return value
