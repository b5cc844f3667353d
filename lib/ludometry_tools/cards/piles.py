"""The ordered piles of many battles as arrays."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from ludometry.engine.decks.streams import Array, rolls, shuffled
from ludometry.spec.limits import CARDS

#: In a hand, a card that has been played. Tables by kind of card end with an entry for it.
GONE = -1


class Pile:
    """One pile of many battles: a column for each, which holds as many cards as its `size`."""

    def __init__(self, cards: Array, size: Array) -> None:
        self.cards, self.size = cards, size

    @classmethod
    def of(cls, decks: Sequence[Sequence[int]]) -> "Pile":
        cards = np.array(list(zip_longest(*decks, fillvalue=GONE)), np.int16)
        return cls(cards, np.array(list(map(len, decks))))

    def take(self, columns: Array) -> "Pile":
        return Pile(self.cards.take(columns, axis=1), self.size[columns])

    def make_room(self, rows: int) -> None:
        if (short := rows - len(self.cards)) > 0:
            self.cards = np.pad(self.cards, ((0, short + 3), (0, 0)), constant_values=GONE)

    def _top(self) -> Array:
        """Where the next card of each column would go, counting through all the cards."""
        return np.asarray(self.size * len(self.size) + np.arange(len(self.size)))

    def put(self, kinds: Array) -> None:
        """Add a card to each column, unless it is `GONE`."""
        self.make_room(self.size.max() + 1)
        self.cards.ravel()[self._top()] = kinds
        self.size += kinds != GONE

    def pop(self, on: Array) -> Array:
        """Take the last card from the columns that are `on`. The others give `GONE`."""
        self.size -= on
        return np.where(on, self.cards.take(self._top(), mode="clip"), GONE)

    def counts(self, kinds: int) -> Array:
        """How many of each kind (rows) each column has."""
        held = np.arange(len(self.cards))[:, None] < self.size
        return np.array(
            [(held & (self.cards == kind)).sum(axis=0) for kind in range(kinds)], np.int32
        )


class Piles:
    """The draw pile, hand, discards and random stream of many battles."""

    def __init__(self, decks: Pile, seeds: Array) -> None:
        self.streams = seeds.astype(np.int64)
        self.draw = Pile(shuffled(decks.cards, decks.size, self.streams), decks.size.copy())
        self.hand, self.discard = (Pile(decks.cards[:0], 0 * decks.size) for _ in range(2))

    def keep(self, columns: Array) -> None:
        self.streams = self.streams[columns]
        self.draw, self.hand, self.discard = (
            pile.take(columns) for pile in (self.draw, self.hand, self.discard)
        )

    def deal(self, counts: Array) -> None:
        counts = np.minimum(counts, self.draw.size + self.discard.size)
        for dealt in range(counts.max()):
            on = counts > dealt
            if len(empty := np.flatnonzero(on & (self.draw.size == 0))):
                self._reshuffle(empty)
            self.hand.put(self.draw.pop(on))

    def _reshuffle(self, at: Array) -> None:
        pile, streams = self.discard.take(at), self.streams[at]
        self.draw.make_room(len(pile.cards))
        self.draw.cards[: len(pile.cards), at] = shuffled(pile.cards, pile.size, streams)
        self.draw.size[at], self.discard.size[at], self.streams[at] = pile.size, 0, streams

    def add(self, kind: int, pile: str, counts: Array) -> None:
        held = (self.hand.cards != GONE).sum(axis=0)
        counts = np.minimum(counts, CARDS - held - self.draw.size - self.discard.size)
        for added in range(counts.max()):
            on = counts > added
            getattr(self, pile).put(np.where(on, kind, GONE))
            if pile == "draw":
                place = rolls(self.streams, np.maximum(self.draw.size, 1), on)
                cards, rows = self.draw.cards, np.arange(len(self.draw.cards))[:, None]
                later = np.where(rows == place, kind, np.roll(cards, 1, axis=0))
                np.copyto(cards, later, where=on & (rows >= place))

    def discard_hand(self) -> None:
        for row in self.hand.cards[: self.hand.size.max()]:
            self.discard.put(row)
        self.hand.cards[:], self.hand.size[:] = GONE, 0
