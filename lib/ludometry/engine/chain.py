"""A state graph as a Markov chain: from each state, every available option is equally likely.

Probability enters at the start and flows through the stages in order. Only inside a loop is
there anything to solve.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .graph import Floats, Graph, Section
from .loops import Loop
from .sets import Numbers


class Chain:
    """`visits[state]` is the expected number of visits in one walk, up to entering a trap."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        size = len(graph.nodes)
        self.options = np.zeros(size, np.int32)
        for section in graph.sections:
            np.add.at(self.options, section.steps.sources, np.int32(1))
        self.visits = np.zeros(size)
        #: The probability of taking any one available option, summed over a state's visits.
        self._each = np.zeros(size)
        #: The states of one trap share a label; all others have -1.
        self.traps = np.full(size, -1, np.int32)
        self._loops: list[tuple[Section, Loop, Floats]] = []
        self.visits[0] = 1
        for section in graph.sections:
            states, (sources, _, targets), loops = section
            # Steps from inside this stage add nothing yet, for its states pass nothing on so far.
            np.add.at(self.visits, targets, self._each.take(sources))
            if loops:
                loop, inflow = self._loop(section), self.visits[states].copy()
                self._loops.append((section, loop, inflow))
                self.traps[states] = np.where(loop.traps < 0, -1, loop.traps + states.start)
                self.visits[states] = loop.visits(inflow)
            moving = (self.options[states] > 0) & (self.traps[states] < 0)
            np.divide(self.visits[states], self.options[states], self._each[states], where=moving)

    def _loop(self, section: Section, cut: NDArray[np.bool_] | None = None) -> Loop:
        """The steps within a section, less those `cut`, which then count as leaving it."""
        states, (sources, _, targets), _ = section
        inside = sources >= states.start if cut is None else (sources >= states.start) & ~cut
        return Loop(
            sources[inside] - states.start, targets[inside] - states.start, self.options[states]
        )

    @cached_property
    def step_flow(self) -> Floats:
        """The expected number of times that each step of the graph is taken."""
        return self._each[self.graph.steps.sources]

    def per_node(self, values: Floats | None = None) -> Floats:
        """Totals by node, of a value for each state (by default 1)."""
        return _totals(self.graph.nodes, values, len(self.graph.rules.nodes))

    def per_move(self, values: Floats | None = None) -> Floats:
        """Totals by move, of a value for each step (by default 1)."""
        return _totals(self.graph.steps.moves, values, len(self.graph.rules.moves))

    def ending_in(self, ending: str) -> NDArray[np.bool_]:
        """Which nodes have this ending."""
        return np.array([here == ending for here in self.graph.rules.endings])

    @cached_property
    def node_visits(self) -> Floats:
        return self.per_node(self.visits)

    @cached_property
    def move_flow(self) -> Floats:
        steps, size = [s.steps for s in self.graph.sections], len(self.graph.rules.moves)
        flows = (_totals(moves, self._each.take(sources), size) for sources, moves, _ in steps)
        return sum(flows, np.zeros(size))

    @cached_property
    def _loop_at(self) -> dict[int, tuple[Section, Loop, Floats]]:
        nodes = self.graph.nodes
        return {
            n: entry for entry in self._loops for n in np.unique(nodes[entry[0].states]).tolist()
        }

    def node_chance(self, node: int) -> float:
        """The probability of reaching a node at least once: the visits, if walks stopped there."""
        if node not in self._loop_at:
            return float(self.node_visits[node])
        section, _, inflow = self._loop_at[node]
        nodes = self.graph.nodes
        cut = nodes[section.steps.sources] == node
        return float(self._loop(section, cut).visits(inflow)[nodes[section.states] == node].sum())

    def move_chance(self, number: int) -> float:
        """The probability of taking a move at least once: its flow, if it led out of the story."""
        move = self.graph.rules.moves[number]
        entry = self._loop_at.get(move.source)
        if entry is None or entry is not self._loop_at.get(move.target):
            return float(self.move_flow[number])
        section, _, inflow = entry
        cut = section.steps.moves == number
        sources = section.steps.sources[cut]
        visits = self._loop(section, cut).visits(inflow)
        return float((visits[sources - section.states.start] / self.options[sources]).sum())

    def prospects(self, payoff: Floats) -> Floats:
        """For each state, the expected `payoff` (a row per state) of the state where it stops."""
        loops = {section.states.start: loop for section, loop, _ in self._loops}
        value = payoff.copy()
        for states, (sources, _, targets), _ in reversed(self.graph.sections):
            if states.start in loops:
                value[states] = loops[states.start].prospects(value[states])
            earlier = sources < states.start
            before, after = sources[earlier], targets[earlier]
            for column in value.T:
                np.add.at(column, before, column[after] / self.options[before])
        return value


def _totals(places: Numbers, values: Floats | None, size: int) -> Floats:
    # Places come in long stretches, which are quicker to add up first than to scatter singly.
    if not len(places):
        return np.zeros(size)
    heads = np.append(0, np.flatnonzero(places[1:] != places[:-1]) + 1)
    sums = np.diff(heads, append=len(places)) if values is None else np.add.reduceat(values, heads)
    return np.bincount(places[heads], sums, size).astype(float, copy=False)
