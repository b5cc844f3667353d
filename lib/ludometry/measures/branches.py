"""A story's branches: how unevenly their options are taken, and which decide the ending."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..engine.abilities import gate_of
from ..engine.markov.menus import menus, odds_by_state, odds_once_chosen
from ..engine.search.graph import Floats
from ..kernel.entropy import floored
from ..spec.values import FrozenDict
from .states import Searchable, searched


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
    """A menu of several options: its expected `visits` per walk and its `skew` in permille.

    A spec has one menu to a `node`. A knot of ink may have many, which their `ways` tell apart.
    """

    node: str
    visits: float
    skew: int
    ways: tuple[Way, ...]


def branches(story: Searchable) -> tuple[Branch, ...]:
    """The exact skew of each reachable branch under random choice, most skewed first.

    A random walk has no favourites, so all of this skew comes from conditions. Raises
    `ValueError` if the story is past its limits.

    >>> {branch.node: branch.skew for branch in lm.branches(lm.load_story())}["grave"]
    0
    """
    explored = searched(story)
    state_graph, gate = explored.whole(), partial(gate_of, explored.game)
    chain = state_graph.chain
    offers = chain.per_move(chain.step_flow * chain.options[chain.graph.steps.sources])
    found = []
    for menu in menus(state_graph, explored.game.outline):
        taken = [menu.total(step, chain.move_flow) for step in menu.moves]
        if len(taken) > 1 and any(taken):
            offered = [min(1.0, menu.total(step, offers) / menu.visits) for step in menu.moves]
            shares = [min(1.0, flow / menu.visits) for flow in taken]
            ways = tuple(map(Way, menu.moves, map(gate, menu.moves), offered, shares))
            found.append(Branch(menu.node, menu.visits, skew(shares), ways))
    return tuple(sorted(found, key=lambda branch: -branch.skew))


@dataclass(frozen=True)
class Decision:
    """How much the choice at a node settles the ending, in milli-bits.

    `after` holds, for each option that can be taken, the odds of each ending once it has been.
    """

    node: str
    milli_bits: int
    after: Mapping[str, Mapping[str, float]]


def decisions(story: Searchable) -> tuple[Decision, ...]:
    """Split the entropy of the endings among the nodes, largest part first. A measure of our own.

    Every state has its own odds for the endings, and so its own entropy. A node's part is the
    drop in that entropy across its choice, averaged over random walks. The parts add up, but for
    rounding, to the entropy at the start, in which not finishing counts as one more ending.
    Where a story throws dice, what they settle is no node's part.
    Raises `ValueError` if the story is past its limits.

    >>> toss = lm.load_story({
    ...     "start": "toss", "endings": [{"id": "heads"}, {"id": "tails"}],
    ...     "dialogue": [{"id": "toss", "options": [{"to": "h"}, {"to": "t"}]},
    ...                  {"id": "h", "ending": "heads"}, {"id": "t", "ending": "tails"}]})
    >>> lm.decisions(toss)[0].milli_bits
    1000
    """
    explored = searched(story)
    state_graph, outline = explored.whole(), explored.game.outline
    chain, sources = state_graph.chain, state_graph.graph.steps.sources
    ids = explored.all_endings()
    by_state = odds_by_state(state_graph, ids)
    chosen, at = odds_once_chosen(state_graph, by_state)
    settled = chain.per_move(
        chain.step_flow * (_entropies(by_state)[sources] - _entropies(chosen)[at])
    )
    leads = [chain.per_move(chain.step_flow * chance[at]) for chance in chosen.T]
    found = []
    for menu in menus(state_graph, outline):
        after = {
            step: FrozenDict(
                {id: menu.total(step, lead) / flow for id, lead in zip(ids, leads, strict=True)}
            )
            for step in menu.moves
            if (flow := menu.total(step, chain.move_flow))
        }
        if len(after) > 1:
            bits = sum(menu.total(step, settled) for step in menu.moves)
            found.append(Decision(menu.node, max(0, floored(bits)), FrozenDict(after)))
    return tuple(sorted(found, key=lambda decision: -decision.milli_bits))


def _entropies(by_state: Floats) -> Floats:
    """In bits, for each row of odds. Not finishing counts as one more ending."""
    bits = np.zeros(len(by_state))
    for chance in (*by_state.T, 1 - by_state.sum(axis=1)):
        bits -= chance * np.log2(np.where(chance > 1e-14, chance, 1))
    return bits
