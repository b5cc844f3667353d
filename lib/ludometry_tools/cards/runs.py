"""Vectorised expeditions of format 2, in blocks that can be played in parallel."""

from collections.abc import Sequence

import numpy as np

from ludometry.base.progress import progress
from ludometry.engine.decks.expeditions import ExpeditionArrays
from ludometry.engine.decks.lockstep import Array
from ludometry.kernel.cards import BattleRules
from ludometry.kernel.expedition import LEAP
from ludometry.kernel.stream import MODULUS
from ludometry.spec.deck2 import Run

from .batch import fight_batch
from .lookahead import WIDTH
from .parallel import parallel_map
from .piles import Pile, shuffle
from .tables import numbered

#: The battles that are played in step. The look-ahead has dozens of lines for each.
_BLOCK, _BLOCK_AHEAD, _BLOCK_CARDS = 8192, 768, 2**19
#: The most numbers in the lines that a block's look-ahead may have to hold at once.
_LINES = 30_000_000


def play_expeditions(
    rules: BattleRules,
    run: Run | None,
    policy: str,
    ramp: Sequence[int],
    seeds: Array,
    decks: Sequence[Sequence[str]] = (),
) -> ExpeditionArrays:
    """Play an expedition for each row of `seeds`, or given `decks`, all of them with each deck."""
    ids = numbered(rules)
    piles = Pile.of([[ids[card] for card in deck] for deck in decks or [rules.deck]])
    size = min(
        _ahead(rules) if policy == "look-ahead" else _BLOCK, _BLOCK_CARDS // len(piles.cards)
    )
    if not run:  # Then all the battles of an expedition are played at once.
        size = max(size // len(ramp), 1)
    count = len(seeds) * len(piles.size)
    blocks = [np.arange(start, min(start + size, count)) for start in range(0, count, size)]
    same = rules, run, policy, ramp
    jobs = [(*same, seeds[block % len(seeds)], piles, block // len(seeds)) for block in blocks]
    out = ExpeditionArrays.blank(count, len(ramp))
    with progress("expeditions", count) as done:
        for block, found in zip(blocks, parallel_map(_block, jobs), strict=True):
            for whole, part in zip(out, found, strict=True):
                whole[block] = part
            done(len(block))
    return out


def _ahead(rules: BattleRules) -> int:
    kinds, foes = len(rules.cards), max(map(len, rules.fights))
    line = (4 + len(rules.statuses)) * (1 + foes) + 2 * kinds
    return max(min(_BLOCK_AHEAD, _LINES // (WIDTH * kinds * foes * line)), 1)


def _block(
    rules: BattleRules,
    run: Run | None,
    policy: str,
    ramp: Sequence[int],
    seeds: Array,
    piles: Pile,
    which: Array,
) -> Sequence[Array]:
    decks = piles.take(which)
    firsts = [rules.enemies(*each)[0].hp for each in enumerate(ramp)]
    if run is None:
        decks, hp = decks.take(np.arange(seeds.size) // len(ramp)), np.full(seeds.size, rules.hp)
        first = np.tile(firsts, len(seeds))
        found = fight_batch(rules, rules.fights[0], policy, seeds.ravel(), decks, hp, first)
        return [array.reshape(seeds.shape) for array in found]
    out = ExpeditionArrays.blank(*seeds.shape)
    live, hp = np.arange(len(seeds)), np.full(len(seeds), rules.hp)
    for number, (stop, health) in enumerate(zip(run.encounters, firsts, strict=False)):
        own, first = seeds[live, number], np.full(len(live), health)
        found = fight_batch(rules, rules.fights[number], policy, own, decks.take(live), hp, first)
        for whole, part in zip(out, found, strict=True):
            whole[live, number] = part
        if stop.reward and number + 1 < len(run.encounters) and run.rewards and run.take != "none":
            winners = live[found.won]
            out.taken[winners, number] = cards = _rewards(rules, run, own[found.won])
            decks.put(cards, winners)
        hp = np.where(found.won, np.minimum(found.health + np.int64(stop.rest), rules.hp), rules.hp)
        if run.afterDefeat == "end":
            live, hp = live[found.won], hp[found.won]
        if not len(live):
            break
    return out


def _rewards(rules: BattleRules, run: Run, seeds: Array) -> Array:
    ids, columns = numbered(rules), np.arange(len(seeds))
    pool = Pile.of([[run.rewards.index(card) for card in run.rewards]]).take(0 * columns)
    shuffle(pool, seeds.astype(np.int64) * LEAP % MODULUS)
    offer = pool.cards[: run.offer]
    if run.take == "most-damage":
        damage = np.array([rules.cards[card].damage for card in run.rewards])
        offer = offer[None, damage[offer].argmax(axis=0), columns]
    chosen = offer.min(axis=0) if run.take == "first-listed" else offer[0]
    return np.asarray(np.array([ids[card] for card in run.rewards])[chosen])
