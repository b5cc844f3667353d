"""Axis arithmetic: round tick values, and linear or logarithmic scales."""

import math
from dataclasses import dataclass

from .charts import Range


def _exponent(value: float) -> int:
    # Read from the digits, because log10 may round differently from one system to another.
    return int(f"{value:e}".partition("e")[2])


def round_step(least: float, whole: bool = False) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    if least <= 0 or (whole and least <= 1):
        return 1
    steps = (float(f"{digit}e{_exponent(least)}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= least * (1 - 1e-9))


def nonempty_range(limits: Range, log: bool = False) -> Range:
    """Limits with some distance between them, even for a single value."""
    low, high = limits
    if low < high:
        return limits
    pad = max(1, abs(low) / 10)
    return (low / 2, high * 2) if log else (low - pad if low else 0, high + pad)


def ticks(limits: Range, most: float, whole: bool = False, log: bool = False) -> list[float]:
    """Round values from the last at or below the limits to the first at or above them."""
    low, high = nonempty_range(limits, log)
    if log:
        powers = range(_exponent(low), _exponent(high) + 2)
        digits = (1, 2, 5) if high / low < 10 ** (most / 3) else (1,)
        values = [float(f"{digit}e{power}") for power in powers for digit in digits]
        first, last = max(v for v in values if v <= low), min(v for v in values if v >= high)
        return [value for value in values if first <= value <= last]
    step = round_step((high - low) / max(most, 1), whole)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [float(f"{n * step:.15g}") for n in range(first, max(last, first + 1) + 1)]


def ticks_within(limits: Range, most: float, whole: bool = False, log: bool = False) -> list[float]:
    """The round values that lie inside the limits, at least two, or else the limits."""
    low, high = nonempty_range(limits, log)
    for count in (most, 2 * most, 4 * most):
        inside = [value for value in ticks(limits, count, whole, log) if low <= value <= high]
        if len(inside) > 1:
            return inside
    return [low, high]


@dataclass(frozen=True)
class Axis:
    """A linear or logarithmic scale, from the values in `limits` to `pixels`."""

    limits: Range
    pixels: Range
    log: bool = False

    def __call__(self, value: float) -> float:
        low, high = nonempty_range(self.limits, self.log)
        if self.log:
            share = round(math.log(value / low) / math.log(high / low), 9)
        else:
            share = (value - low) / (high - low)
        return self.pixels[0] + share * (self.pixels[1] - self.pixels[0])
