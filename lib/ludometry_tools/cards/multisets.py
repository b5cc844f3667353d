"""Unordered piles as multisets packed into integers, and the hypergeometric odds of each draw."""

from collections.abc import Callable
from functools import cache
from math import comb

_BITS = 12
_MASK = (1 << _BITS) - 1

#: A chance, the cards drawn, and the draw pile and the discards that are left.
Deal = tuple[float, int, int, int]


def one(kind: int) -> int:
    return 1 << _BITS * kind


def counts(pile: int) -> list[tuple[int, int]]:
    """Each kind in a pile, with its copies."""
    kinds = range(pile.bit_length() // _BITS + 1)
    return [(kind, copies) for kind in kinds if (copies := pile >> _BITS * kind & _MASK)]


def size(pile: int) -> int:
    # As the digits of a decimal number add up to it modulo 9.
    return pile % _MASK


def dealer(spend: Callable[[int], None]) -> Callable[[int, int, int], list[Deal]]:
    """Every way to draw so many cards. `spend` is told of each batch of ways that is listed."""

    @cache
    def subsets(pile: int, count: int) -> list[tuple[int, int]]:
        found, left = [(0, 1, count)], size(pile)
        for kind, copies in counts(pile):
            left -= copies
            found = [
                (part + taken * one(kind), ways * comb(copies, taken), wanted - taken)
                for part, ways, wanted in found
                for taken in range(max(0, wanted - left), min(copies, wanted) + 1)
            ]
            spend(len(found) // 16)
        return [(part, ways) for part, ways, _ in found]

    def deals(draw: int, discard: int, count: int) -> list[Deal]:
        first = 0
        if count > size(draw):
            # All of the draw pile is taken, and the rest comes from the reshuffled discards.
            count = min(count - size(draw), size(discard))
            first, draw, discard = draw, discard, 0
        total = comb(size(draw), count)
        return [(n / total, first + part, draw - part, discard) for part, n in subsets(draw, count)]

    return deals
