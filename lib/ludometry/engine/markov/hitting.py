"""Hitting probabilities: the chance that a walk makes at least one of some moves.

Outside a loop that is their flow. Inside one, the flow counts a walk each time that it comes by, so
the loop is solved again with those moves absorbing, or its fundamental matrix corrects the count.
"""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from ..limits import TooLarge
from ..search.graph import Floats, Subgraph
from .chain import AbsorbingChain

#: With this many questions about a loop, one table of returns is cheaper than a solution each.
_MANY = 8
_LARGEST_LOOP, _LARGEST_TABLE, _MOST_STEPS = 20_000, 20_000_000, 200
#: Past so many returns, the table has lost the digits that tell one from the next.
_MOST_RETURNS = 1e4


def chances(chain: AbsorbingChain, questions: Sequence[Sequence[int]]) -> list[float | None]:
    """One for each list of moves, which arrive in one subgraph; None if a loop is too tangled."""
    found: list[float | None] = [float(chain.move_flow[list(moves)].sum()) for moves in questions]
    for subgraph in (subgraph for subgraph in chain.graph.subgraphs if subgraph.loops):
        sources, moves, _ = subgraph.steps
        inner = set(np.flatnonzero(np.bincount(moves[sources >= subgraph.states.start])).tolist())
        asked = [n for n, some in enumerate(questions) if not inner.isdisjoint(some)]
        steps = {n: np.flatnonzero(np.isin(moves, questions[n])) for n in asked}
        tabled = _from_returns(chain, subgraph, steps) if len(asked) >= _MANY else {}
        for number in asked:
            found[number] = tabled.get(number)
            if found[number] is None:
                with suppress(TooLarge):
                    found[number] = _first(chain, subgraph, steps[number])
    return [chance and min(1.0, chance) for chance in found]


def _first(chain: AbsorbingChain, subgraph: Subgraph, steps: NDArray[np.intp]) -> float:
    """The flow along some steps, if they led out of the story."""
    states, (sources, moves, targets), _ = subgraph
    cut, outside = np.zeros(len(sources), bool), sources < states.start
    cut[steps] = True
    entering, size = np.flatnonzero(outside & ~cut), states.stop - states.start
    flow = chain.flow(sources[entering], moves[entering])
    inflow = np.bincount(targets[entering] - states.start, flow, size).astype(float)
    if states.start == 0:  # the story starts in this loop
        inflow[0] += 1
    loop, within, direct = chain.loops[states.start], steps[~outside[steps]], steps[outside[steps]]
    if loop.levels is None:
        visits = chain.loop(subgraph, cut).visits(inflow)
    else:
        visits = loop.acyclic_visits(inflow, cut[~outside])
    inside = visits[sources[within] - states.start] @ chain.odds(sources[within], moves[within])
    return float(inside + chain.flow(sources[direct], moves[direct]).sum())


def _from_returns(
    chain: AbsorbingChain, subgraph: Subgraph, asked: dict[int, NDArray[np.intp]]
) -> dict[int, float]:
    """By the fundamental matrix: a step's flow is its first takings, and those after another's."""
    states, (sources, moves, targets), _ = subgraph
    loop = chain.loops[states.start]
    asked = {number: steps for number, steps in asked.items() if len(steps) <= _MOST_STEPS}
    if not asked or loop.size > _LARGEST_LOOP or (loop.traps >= 0).any():
        return {}
    tails = np.unique(np.maximum(sources[np.concatenate(list(asked.values()))] - states.start, 0))
    if len(tails) * loop.size > _LARGEST_TABLE:
        return {}
    try:
        returns = loop.returns(tails)
    except TooLarge:
        return {}
    found = {}
    for number, steps in asked.items():
        froms = sources[steps] - states.start
        columns = tails.searchsorted(np.maximum(froms, 0))
        odds = chain.odds(sources[steps], moves[steps]) * (froms >= 0)
        again: Floats = returns[np.ix_(targets[steps] - states.start, columns)] * odds
        if again.sum(axis=1).max() < _MOST_RETURNS:
            flow = chain.flow(sources[steps], moves[steps])
            found[number] = float(np.linalg.solve(again.T + np.eye(len(steps)), flow).sum())
    return found
