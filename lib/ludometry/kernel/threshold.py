"""The warning threshold, and what happens as it moves: arithmetic on residuals."""

from collections.abc import Iterable
from dataclasses import dataclass


def default_threshold(base: int) -> int:
    """A quarter of the declaration base, rounded down. It is a policy, not a finding.

    >>> lm.default_threshold(11)
    2
    """
    return base // 4


def warns(residual: int, threshold: int) -> bool:
    """Whether a residual is above the threshold.

    >>> lm.warns(3, 2), lm.warns(2, 2)
    (True, False)
    """
    return residual > threshold


@dataclass(frozen=True)
class Setting:
    """How many versions of a story warn and pass at one threshold.

    It is `blind` if the baseline has something broken and passes all the same.
    """

    threshold: int
    warned: int
    passed: int
    blind: bool


def sweep(
    residuals: Iterable[int], baseline: int, thresholds: Iterable[int]
) -> tuple[Setting, ...]:
    """Judge the same residuals at each of several thresholds.

    >>> [(s.warned, s.blind) for s in lm.sweep([3, 1, 0], baseline=3, thresholds=[0, 1, 3])]
    [(2, False), (1, False), (0, True)]
    """
    judged, settings = list(residuals), []
    for threshold in thresholds:
        warned = sum(warns(residual, threshold) for residual in judged)
        blind = baseline > 0 and not warns(baseline, threshold)
        settings.append(Setting(threshold, warned, len(judged) - warned, blind))
    return tuple(settings)
