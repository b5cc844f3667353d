"""Vectorised expeditions of format 2, in blocks that can be played in parallel."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ludometry.base.progress import progress
from ludometry.engine.decks.lockstep import Outcomes
from ludometry.engine.decks.streams import Array, shuffled
from ludometry.kernel.cards import BattleRules
from ludometry.kernel.expedition import LEAP
from ludometry.kernel.stream import MODULUS
from ludometry.spec.deck2 import Run

from .batch import Batch
from .board import Board
from .lookahead import WIDTH
from .parallel import parallel_map
from .piles import GONE, Pile, Piles

#: The battles that are played in step. The look-ahead has dozens of lines for each.
_BLOCK, _BLOCK_AHEAD, _BLOCK_CARDS = 8192, 4096, 2**19
#: The most numbers in one level of a block's look-ahead, if draws bring every kind to hand.
_LINES = 100_000_000


class Ban(NamedTuple):
    """As a deck's last entry, it bars every copy of a card from play, however come by."""

    card: str


def play_expeditions(
    rules: BattleRules,
    policy: str,
    ramp: Sequence[int],
    seeds: Array,
    decks: Sequence[Sequence[str | Ban]] = (),
) -> Outcomes:
    """Play an expedition for each row of `seeds`, or given `decks`, all of them with each deck."""
    kind_of = list(rules.cards).index
    decks = decks or [rules.deck]
    piles = Pile.of([[kind_of(c) for c in deck if isinstance(c, str)] for deck in decks])
    barred = np.array([kind_of(c.card) if isinstance(c, Ban) else GONE for *_, c in decks])
    size = min(
        _ahead(rules) if policy == "look-ahead" else _BLOCK, _BLOCK_CARDS // len(piles.cards)
    )
    if not rules.run:  # Then all the battles of an expedition are played at once.
        size = max(size // len(ramp), 1)
    count = len(seeds) * len(decks)
    firsts = [rules.enemies(*each)[0].hp for each in enumerate(ramp)]
    blocks = np.split(np.arange(count), range(size, count, size))
    jobs = [
        (rules, policy, firsts, seeds[b % len(seeds)], piles, barred, b // len(seeds))
        for b in blocks
    ]
    parts = []
    with progress("expeditions", count) as done:
        for found in parallel_map(_block, jobs):
            parts.append(found)
            done(len(found[0]))
    return Outcomes(*map(np.concatenate, zip(*parts, strict=True)))


def _ahead(rules: BattleRules) -> int:
    kinds, foes = len(rules.cards), max(map(len, rules.fights))
    line = (4 + len(rules.statuses)) * (1 + foes) + 2 * kinds
    return max(min(_BLOCK_AHEAD, _LINES // (WIDTH * kinds * foes * line)), 1)


def _block(
    rules: BattleRules,
    policy: str,
    firsts: list[int],
    seeds: Array,
    piles: Pile,
    barred: Array,
    which: Array,
) -> Sequence[Array]:
    """The expeditions of some of the `piles`. `firsts` has the health of each first enemy."""
    if not (run := rules.run):
        board = Board.opening(rules, 0, rules.hp, np.tile(firsts, len(seeds)))
        which = which.repeat(len(firsts))
        batch = Batch(board, Piles(piles.take(which), seeds.ravel()), policy, barred[which])
        return [array.reshape(seeds.shape) for array in batch.fought()]
    out, live, decks = Outcomes.blank(*seeds.shape), np.arange(len(seeds)), piles.take(which)
    hp = np.full(len(seeds), rules.hp)
    for number, (stop, health) in enumerate(zip(run.encounters, firsts, strict=False)):
        own = seeds[live, number]
        board = Board.opening(rules, number, hp, np.full_like(hp, health))
        found = Batch(board, Piles(decks.take(live), own), policy, barred[which[live]]).fought()
        if stop.reward and number + 1 < len(run.encounters) and run.rewards and run.take != "none":
            found.taken[:] = np.where(found.won, _rewards(rules, run, own), GONE)
        for whole, part in zip(out, found, strict=True):
            whole[live, number] = part
        decks.put(out.taken[:, number])
        hp = np.where(found.won, np.minimum(found.health + np.int64(stop.rest), rules.hp), rules.hp)
        if run.afterDefeat == "end":
            live, hp = live[found.won], hp[found.won]
        if not len(live):
            break
    return out


def _rewards(rules: BattleRules, run: Run, seeds: Array) -> Array:
    """The kind of card that is taken after each of the battles with these seeds."""
    pool = np.array([[run.rewards.index(card)] for card in run.rewards]).repeat(len(seeds), axis=1)
    offer = shuffled(pool, len(pool), seeds.astype(np.int64) * LEAP % MODULUS)[: run.offer]
    chosen = offer.min(axis=0) if run.take == "first-listed" else offer[0]
    if run.take == "most-damage":
        damage = np.array([rules.cards[card].damage for card in run.rewards])
        chosen = offer[damage[offer].argmax(axis=0), np.arange(len(seeds))]
    return np.asarray(np.take([list(rules.cards).index(card) for card in run.rewards], chosen))
