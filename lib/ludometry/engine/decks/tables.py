"""Cards as lookup arrays, and the plain policies of `kernel.policies` on many hands at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...kernel.cards import BLANK, BattleRules
from .streams import Array, rolls

#: The effects that change the piles or the energy, and no fighter.
OF_THE_PILES = ("draw", "energy", "add")


class CardTables:
    """A deck's arrays, by kind of card. Each ends with an entry for no card."""

    def __init__(self, rules: BattleRules) -> None:
        self.ids = {id: kind for kind, id in enumerate(rules.cards)}
        self.cards = list(rules.cards.values())
        cards, never = [*self.cards, BLANK], np.iinfo(np.int64).max
        self.cost = np.array([never if card.cost is None else card.cost for card in cards])
        self.exhaust = np.array([card.exhaust for card in cards])
        self.favoured = np.array([*(id in rules.favoured for id in self.ids), False])
        #: The cards after which the look-ahead plans afresh.
        self.replan_after = self.favoured | [
            any(e.verb in OF_THE_PILES for e in c.effects) for c in cards
        ]
        self.attacking = _ranks([card.damage for card in cards])
        self.defending = _ranks([(card.block, card.damage) for card in cards])

    def chosen(self, policy: str, hand: Array, able: Array, threat: Any, streams: Array) -> Array:
        """A mark on the card that a policy plays from each hand (column), if it plays one.

        `able` marks the cards that can be paid for, and `threat` the battles in which the coming
        attack is more than the block.
        """
        if policy == "random":
            count = able.sum(axis=0, dtype=np.uint16)
            return nth(able, rolls(streams, count + 1, count > 0))
        if policy != "first-affordable":
            merit = self.attacking.take(hand)
            if policy == "block-when-threatened":
                merit += (self.defending - self.attacking).take(hand) * threat
            merit *= able
            able = able & (merit == merit.max(axis=0))
        return nth(able, 0)


def nth(marks: Array, wanted: Any) -> Array:
    """Of the marks in each column, only that with the number `wanted`, counted from 0."""
    chosen, passed = np.empty_like(marks), np.zeros(marks.shape[1], np.int16)
    for row, marked in zip(chosen, marks, strict=True):
        row[:] = marked & (passed == wanted)
        passed += marked
    return chosen


def _ranks(merits: Sequence[Any]) -> Array:
    order = sorted(set(merits))
    return np.array([order.index(merit) for merit in merits], np.int16)
