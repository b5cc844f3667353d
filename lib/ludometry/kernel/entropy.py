"""Entropy: how evenly some counts fall."""

import math
from collections.abc import Iterable


def entropy(counts: Iterable[float]) -> int:
    """Shannon entropy in milli-bits, rounded down, of counts or of probabilities.

    It is 0 when everything falls in one class, and 1000 more each time the number of equally
    common classes doubles. With nothing counted it is 0.

    >>> lm.entropy([25, 25, 25, 25]), lm.entropy([97, 1, 1, 1])
    (2000, 241)
    """
    weights = [count for count in counts if count]
    if any(weight < 0 for weight in weights):
        raise ValueError(f"counts cannot be negative: {weights}")
    total = math.fsum(weights)
    return floored(-math.fsum(w / total * math.log2(w / total) for w in weights))


def floored(value: float) -> int:
    """Whole thousandths. Rounding error must not turn exactly 1 into 999."""
    return math.floor(1000 * value + 1e-9)


def upper_bound(endings: int) -> int:
    """The entropy, in milli-bits, of so many endings if all were equally common.

    >>> lm.upper_bound(1), lm.upper_bound(4)
    (0, 2000)
    """
    return floored(math.log2(max(endings, 1)))
