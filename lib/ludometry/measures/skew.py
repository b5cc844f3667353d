"""How unevenly the options of a branch are taken."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..kernel.entropy import floored
from ..spec.story import Story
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
    for number, (node, moves) in enumerate(
        zip(spec.dialogue, chain.graph.rules.exits, strict=True)
    ):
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
