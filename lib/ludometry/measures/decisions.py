"""Which choices decide the ending."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..kernel.entropy import floored
from ..spec.story import Story
from ..spec.values import FrozenDict
from .states import Explored, explore, solved


@dataclass(frozen=True)
class Decision:
    """How much the choice at a node settles the ending, in milli-bits.

    `after` holds, for each option that can be taken, the odds of each ending once it has been.
    """

    node: str
    milli_bits: int
    after: Mapping[str, Mapping[str, float]]


def decisions(story: Story | Explored) -> tuple[Decision, ...]:
    """Split the entropy of the endings among the nodes, largest part first. A measure of our own.

    Every state has its own odds for the endings, and so its own entropy. A node's part is the
    drop in that entropy across its choice, averaged over random walks. The parts add up, but for
    rounding, to the entropy at the start, in which not finishing counts as one more ending.
    Raises `ValueError` if the story is past its limits.

    >>> toss = lm.load_story({
    ...     "start": "toss", "endings": [{"id": "heads"}, {"id": "tails"}],
    ...     "dialogue": [{"id": "toss", "options": [{"to": "h"}, {"to": "t"}]},
    ...                  {"id": "h", "ending": "heads"}, {"id": "t", "ending": "tails"}]})
    >>> lm.decisions(toss)[0].milli_bits
    1000
    """
    spec, chain = solved(explore(story))
    rules, (sources, _, targets) = chain.graph.rules, chain.graph.steps
    ids = [ending.id for ending in spec.endings]
    at_node = np.array([[here == ending for ending in ids] for here in rules.endings], float)
    prospects = chain.prospects(at_node[chain.graph.nodes])
    doubt = np.zeros(len(prospects))
    for chance in (*prospects.T, 1 - prospects.sum(axis=1)):
        doubt -= chance * np.log2(np.where(chance > 1e-14, chance, 1))
    settled = chain.per_move(chain.step_flow * (doubt[sources] - doubt[targets]))
    leads = np.array([chain.per_move(chain.step_flow * chance[targets]) for chance in prospects.T])
    found = []
    for node, moves in zip(rules.nodes, rules.exits, strict=True):
        after = {
            move.step: FrozenDict(
                dict(zip(ids, (leads[:, move.number] / flow).tolist(), strict=True))
            )
            for move in moves
            if (flow := chain.move_flow[move.number])
        }
        if len(after) > 1:
            bits = sum(settled[move.number] for move in moves)
            found.append(Decision(node, max(0, floored(bits)), FrozenDict(after)))
    return tuple(sorted(found, key=lambda decision: -decision.milli_bits))
