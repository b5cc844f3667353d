"""The four things in a battle that are left to chance, each settled by the stream."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from .stream import Stream


class Luck:
    """A battle's source of chance. Best play puts one in its place that tries every outcome."""

    def __init__(self, seed: int) -> None:
        self.stream = Stream(seed)

    def shuffled(self, cards: Sequence[str]) -> list[str]:
        pile = list(cards)
        for i in range(len(pile) - 1, 0, -1):
            j = self.stream.next() % (i + 1)
            pile[i], pile[j] = pile[j], pile[i]
        return pile

    def top(self, pile: list[str]) -> str:
        return pile.pop()

    def slip(self, card: str, pile: list[str]) -> None:
        """Put a card anywhere in a pile."""
        pile.insert(self.stream.next() % (len(pile) + 1), card)

    def weighted(self, weights: Sequence[int]) -> int:
        return bisect_right(list(accumulate(weights)), self.stream.next() % sum(weights))
