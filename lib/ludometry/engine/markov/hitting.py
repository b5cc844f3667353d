"""The chance that a walk takes at least one of some moves, for many such questions at once.

Outside a loop that is their flow. Inside one, the flow counts a walk each time that it comes by.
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
    """None where a loop is too tangled. The moves of one question arrive in one section."""
    found: list[float | None] = [float(chain.move_flow[list(moves)].sum()) for moves in questions]
    for subgraph in (subgraph for subgraph in chain.graph.subgraphs if subgraph.loops):
        sources, moves, _ = subgraph.steps
        inner = set(np.flatnonzero(np.bincount(moves[sources >= subgraph.states.start])).tolist())
        asked = [n for n, some in enumerate(questions) if not inner.isdisjoint(some)]
        steps = {n: _among(moves, questions[n], len(chain.graph.weights)) for n in asked}
        tabled = _from_returns(chain, subgraph, steps) if len(asked) >= _MANY else {}
        for number in asked:
            found[number] = None
            with suppress(TooLarge):
                known = tabled.get(number)
                found[number] = _first(chain, subgraph, steps[number]) if known is None else known
    return [chance and min(1.0, chance) for chance in found]


def _among(moves: NDArray[np.int32], wanted: Sequence[int], size: int) -> NDArray[np.intp]:
    table = np.zeros(size, bool)
    table[list(wanted)] = True
    return np.flatnonzero(table[moves])


def _first(chain: AbsorbingChain, subgraph: Subgraph, steps: NDArray[np.intp]) -> float:
    """The flow along some steps, if they led out of the story."""
    states, (sources, moves, targets), _ = subgraph
    cut, outside = np.zeros(len(sources), bool), sources < states.start
    cut[steps] = True
    entering, size = np.flatnonzero(outside & ~cut), states.stop - states.start
    flow = chain.flow(sources[entering], moves[entering])
    inflow = np.bincount(targets[entering] - states.start, flow, size).astype(float)
    inflow[0] += not states.start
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
    """A step's flow is that of walks that take it first, and of those that come from another."""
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
