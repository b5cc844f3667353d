"""Which way of playing suits a deck, found on seeds that are kept for the purpose."""

from collections.abc import Sequence

import numpy as np

from ...kernel.cards import Rules
from ...kernel.policies import POLICIES
from ...spec.deck2 import Run
from ..lockstep import Array, stream_states
from .runs import play_trips

Cards = tuple[str, ...]
AHEAD = "look-ahead"
RIVALS = AHEAD, *POLICIES
#: The battles of a first look, and of a closer one where that leaves doubt.
_GLANCE, _CLOSER = 200, 1200
#: Whatever wins on these seeds is measured on others, so that its luck here is not reported.
_SEED, _STRIDE = 1_234_567_891, 2000


def strongest(
    rules: Rules, run: Run | None, ramp: Sequence[int], decks: Sequence[Cards]
) -> dict[Cards, str]:
    """For each deck, the look-ahead or whichever plain policy wins more."""
    chosen: dict[Cards, str] = {}
    for battles in _GLANCE, _CLOSER:
        wins = np.array([_wins(rules, run, ramp, policy, decks, battles) for policy in RIVALS])
        best = wins.sum(axis=2).argmax(axis=0)
        chosen |= {deck: RIVALS[number] for deck, number in zip(decks, best, strict=True)}
        leads = wins[best, np.arange(len(decks))] - wins
        doubtful = (leads.any(axis=2) & ~_sure(leads)).any(axis=0)
        if not (decks := [deck for deck, doubt in zip(decks, doubtful, strict=True) if doubt]):
            break
    return chosen


def misjudged(rules: Rules, run: Run | None, ramp: Sequence[int], cards: Sequence[str]) -> Cards:
    """Those of the cards with which the look-ahead surely wins more if it always plays them."""
    holding = {
        card: rules.deck if card in rules.deck else (*rules.deck, card)
        for card in cards
        if any(effect.verb not in ("damage", "block") for effect in rules.cards[card].effects)
    }
    favoured = []
    usual = _wins(rules, run, ramp, AHEAD, list(holding.values()), _GLANCE) if holding else ()
    for (card, deck), old in zip(holding.items(), usual, strict=True):
        keen = rules._replace(favoured=(card,))
        new = _wins(keen, run, ramp, AHEAD, [deck], _GLANCE)
        if new.sum() > old.sum() and not _sure(new - old):
            new, old = (_wins(each, run, ramp, AHEAD, [deck], _CLOSER) for each in (keen, rules))
        if _sure(new - old):
            favoured.append(card)
    return tuple(favoured)


def _wins(
    rules: Rules,
    run: Run | None,
    ramp: Sequence[int],
    policy: str,
    decks: Sequence[Cards],
    battles: int,
) -> Array:
    """The wins of each expedition, in a row for each deck."""
    count = max(battles // len(ramp), 8)
    seeds = stream_states(_SEED, count * len(ramp), _STRIDE).reshape(count, -1)
    won = play_trips(rules, run, policy, ramp, seeds, decks).won
    return np.asarray(won.sum(axis=1).reshape(len(decks), count))


def _sure(leads: Array) -> Array:
    """Whether the mean of the last axis is over two standard errors above 0."""
    return np.asarray(leads.mean(axis=-1) > 2 * leads.std(axis=-1) / leads.shape[-1] ** 0.5)
