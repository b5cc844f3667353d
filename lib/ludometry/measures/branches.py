"""A story's branches: how unevenly their options are taken, and which decide the ending."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from ..kernel.entropy import floored
from ..spec.story import Story
from ..spec.values import FrozenDict
from .states import Explored, explore, solved


def skew(counts: Iterable[float]) -> int:
    """Unevenness in permille: 0 for an even split, 1000 when one option takes everything.

    It is the traffic that would have to change options to even them out, as a share of the most
    that could ever have to. A measure of our own; 0 for under two options or no traffic.

    >>> lm.skew([50, 50]), lm.skew([75, 25]), lm.skew([9, 0, 0])
    (0, 500, 1000)
    """
    taken = list(counts)
    total, options = sum(taken), len(taken)
    if options < 2 or not total:
        return 0
    excess = sum(max(0, options * count - total) for count in taken)
    return floored(excess / ((options - 1) * total))


@dataclass(frozen=True)
class Way:
    """An option at a branch: the shares of visits on which it is `offered` and `taken`."""

    step: str
    condition: str | None
    offered: float
    taken: float


@dataclass(frozen=True)
class Branch:
    """A node with several options: its expected `visits` per walk and its `skew` in permille."""

    node: str
    visits: float
    skew: int
    ways: tuple[Way, ...]


def branches(story: Story | Explored) -> tuple[Branch, ...]:
    """The exact skew of each reachable branch under random choice, most skewed first.

    A random walk has no favourites, so all of this skew comes from conditions. Raises
    `ValueError` if the story is past its limits.

    >>> {branch.node: branch.skew for branch in lm.branches(lm.load_story())}["grave"]
    0
    """
    spec, chain = solved(explore(story))
    offers = chain.per_move(chain.step_flow * chain.options[chain.graph.steps.sources])
    found = []
    for number, node in enumerate(spec.dialogue):
        moves = chain.graph.rules.exits[number]
        numbers, visits = [move.number for move in moves], float(chain.node_visits[number])
        if len(moves) > 1 and chain.move_flow[numbers].any():
            shares = np.minimum([offers[numbers] / visits, chain.move_flow[numbers] / visits], 1)
            ways = tuple(
                Way(move.step, option.condition, offered, taken)
                for move, option, offered, taken in zip(
                    moves, node.options, *shares.tolist(), strict=True
                )
            )
            found.append(Branch(node.id, visits, skew(way.taken for way in ways), ways))
    return tuple(sorted(found, key=lambda branch: -branch.skew))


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
    at_node = np.column_stack([chain.ending_in(ending) for ending in ids]).astype(float)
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
