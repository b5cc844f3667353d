"""The ordered piles of many battles as arrays, with the Fisher-Yates shuffles of `kernel.luck`."""

from collections.abc import Sequence

import numpy as np

from ludometry.engine.decks.lockstep import Array, following
from ludometry.spec.limits import CARDS

#: In a hand, a card that has been played. Tables by kind of card end with an entry for it.
GONE = -1


class Pile:
    """One pile of many battles: a column for each, which holds as many cards as its `size`."""

    def __init__(self, cards: Array, size: Array) -> None:
        self.cards, self.size = cards, size

    @classmethod
    def of(cls, decks: Sequence[Sequence[int]]) -> "Pile":
        cards = np.full((max(map(len, decks)), len(decks)), GONE, np.int16)
        for column, deck in enumerate(decks):
            cards[: len(deck), column] = deck
        return cls(cards, np.array(list(map(len, decks))))

    def emptied(self) -> "Pile":
        return Pile(np.full_like(self.cards, GONE), np.zeros_like(self.size))

    def take(self, columns: Array) -> "Pile":
        return Pile(self.cards.take(columns, axis=1), self.size[columns])

    def make_room(self, rows: int) -> None:
        if (short := rows - len(self.cards)) > 0:
            self.cards = np.pad(self.cards, ((0, short + 3), (0, 0)), constant_values=GONE)

    def put(self, kinds: Array | int, at: Array) -> None:
        size = self.size[at]
        self.make_room(int(size.max(initial=0)) + 1)
        self.cards.ravel()[size * len(self.size) + at] = kinds
        self.size[at] = size + 1

    def counts(self, kinds: int, at: Array) -> Array:
        """How many of each kind (rows) some battles have."""
        cards = self.cards.take(at, axis=1).astype(np.intp)
        held = (np.arange(len(cards))[:, None] < self.size[at]) & (cards != GONE)
        cells = (cards * len(at) + np.arange(len(at)))[held]
        return np.bincount(cells, minlength=kinds * len(at)).reshape(kinds, len(at))


def numbers(stream: Array, at: Array) -> Array:
    stream[at] = states = following(stream[at])
    return states


def shuffle(pile: Pile, stream: Array) -> None:
    """Shuffle a pile in place, each column by its own stream."""
    width, columns, flat = len(pile.size), np.arange(len(pile.size)), pile.cards.ravel()
    for i in range(int(pile.size.max(initial=0)) - 1, 0, -1):
        on = pile.size > i
        np.copyto(stream, following(stream), where=on)
        j = np.where(on, stream.astype(np.uint32) % np.uint32(i + 1), i) * np.intp(width) + columns
        picked = flat[j]
        flat[j] = pile.cards[i]
        pile.cards[i] = picked


class Piles:
    """The draw pile, hand, discards and random stream of many battles."""

    def __init__(self, decks: Pile, seeds: Array) -> None:
        self.stream, self.draw = seeds.astype(np.int64), decks.take(np.arange(len(seeds)))
        self.hand, self.discard = decks.emptied(), decks.emptied()
        shuffle(self.draw, self.stream)

    def keep(self, columns: Array) -> None:
        self.stream = self.stream[columns]
        self.draw, self.hand, self.discard = (
            pile.take(columns) for pile in (self.draw, self.hand, self.discard)
        )

    def deal(self, counts: Array, at: Array) -> None:
        counts = np.minimum(counts, self.draw.size[at] + self.discard.size[at])
        for dealt in range(int(counts.max(initial=0))):
            if not (more := counts > dealt).all():
                at, counts = at[more], counts[more]
            if len(empty := at[self.draw.size[at] == 0]):
                self._reshuffle(empty)
            self.draw.size[at] = size = self.draw.size[at] - 1
            self.hand.put(self.draw.cards.ravel()[size * len(self.stream) + at], at)

    def _reshuffle(self, at: Array) -> None:
        pile, stream = self.discard.take(at), self.stream[at]
        shuffle(pile, stream)
        self.draw.make_room(len(pile.cards))
        self.draw.cards[: len(pile.cards), at] = pile.cards
        self.draw.size[at], self.discard.size[at], self.stream[at] = pile.size, 0, stream

    def add(self, kind: int, pile: str, counts: Array, at: Array) -> None:
        held = (self.hand.cards.take(at, axis=1) != GONE).sum(axis=0)
        counts = np.minimum(counts, CARDS - held - self.draw.size[at] - self.discard.size[at])
        for added in range(int(counts.max(initial=0))):
            at, counts = at[counts > added], counts[counts > added]
            getattr(self, pile).put(kind, at)
            if pile == "draw":
                place = numbers(self.stream, at) % self.draw.size[at]
                cards, rows = self.draw.cards[:, at], np.arange(len(self.draw.cards))[:, None]
                later = np.where(rows == place, kind, np.roll(cards, 1, axis=0))
                self.draw.cards[:, at] = np.where(rows < place, cards, later)

    def discard_hand(self) -> None:
        for row in self.hand.cards[: self.hand.size.max()]:
            at = np.flatnonzero(row != GONE)
            self.discard.put(row[at], at)
        self.hand.cards[:], self.hand.size[:] = GONE, 0
