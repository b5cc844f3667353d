"""Arithmetic on sampled counts: permille, Wilson score intervals and sample sizes."""

import math

_Z = 1.959963984540054  # The normal quantile for 95%.


def permille(part: int, whole: int) -> int:
    """`1000 * part // whole`, or 0 where the whole is 0.

    >>> lm.permille(2, 3)
    666
    """
    return 1000 * part // whole if whole else 0


def interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a probability that came up `count` times in `total` tries.

    >>> [round(bound, 3) for bound in lm.interval(0, 100)]
    [0.0, 0.037]
    """
    centre = count + _Z**2 / 2
    reach = _Z * math.sqrt(count * (total - count) / max(total, 1) + _Z**2 / 4)
    low, high = (centre - reach) / (total + _Z**2), (centre + reach) / (total + _Z**2)
    return low if count else 0.0, high if count < total else 1.0


def walks_needed(odds: float, confidence: float = 0.95) -> int | None:
    """How many walks it takes to see something at least once, with the given confidence.

    None if the odds are 0.

    >>> lm.walks_needed(1 / 100)
    299
    """
    if odds < 1e-300:
        return None
    return math.ceil(math.log1p(-confidence) / math.log1p(-odds)) if odds < 1 else 1


def differs(count: int, total: int, other: int, other_total: int) -> bool:
    """Whether two sampled shares are further apart than chance would put them."""
    (low, high), (other_low, other_high) = interval(count, total), interval(other, other_total)
    return high < other_low or other_high < low


def near(count: int, total: int, limit: float) -> bool:
    """Whether another sample might well put a share on the other side of a limit."""
    return abs(count / total - limit) < 4 * math.sqrt(limit * (1 - limit) / total)


def need_permille(what: str, value: float) -> None:
    """Raise `ValueError` for a number that is no permille, such as 0.25 for a quarter."""
    if value not in range(1001):
        raise ValueError(f"{what} takes 0 to 1000 permille, not {value}: a quarter is 250")
