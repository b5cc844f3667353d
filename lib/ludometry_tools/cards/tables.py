"""Lookup arrays by kind of card: cost, exhaustion, and rank for the plain policies."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ludometry.engine.decks.lockstep import Array
from ludometry.kernel.cards import BLANK, BattleRules

_NEVER = np.iinfo(np.int64).max


def numbered(rules: BattleRules) -> dict[str, int]:
    return {id: kind for kind, id in enumerate(rules.cards)}


class CardTables:
    """A deck's lookup arrays. Each ends with an entry for no card, which cannot be played."""

    def __init__(self, rules: BattleRules) -> None:
        self.ids, self.cards = numbered(rules), list(rules.cards.values())
        cards = [*self.cards, BLANK]
        self.cost = np.array([_NEVER if card.cost is None else card.cost for card in cards])
        self.exhaust = np.array([card.exhaust for card in cards])
        self.favoured = np.array([*(id in rules.favoured for id in self.ids), False])
        self.attacking = _ranks([card.damage for card in cards])
        self.defending = _ranks([(card.block, card.damage) for card in cards])


def _ranks(merits: Sequence[Any]) -> Array:
    rank = {merit: number for number, merit in enumerate(sorted(set(merits)), 1)}
    return np.array([rank[merit] for merit in merits], np.int16)
