"""Axis arithmetic: round tick values, their labels, and scales from values to pixels."""

import math
from dataclasses import dataclass
from itertools import count, pairwise

from .charts import Axis, Plot, Range
from .text import numeral, widest, wrap

#: The height that a line of a label needs, in pixels.
_LINE = 17
#: The lines of text at each tick of an axis.
Labels = dict[float, list[str]]


def _exponent(value: float) -> int:
    # Read from the digits, because log10 may round differently from one system to another.
    return int(f"{value:e}".partition("e")[2])


def round_step(least: float, whole: bool) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    if least <= 0 or (whole and least <= 1):
        return 1
    steps = (float(f"{digit}e{_exponent(least)}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= least * (1 - 1e-9))


def ends(axis: Axis) -> Range:
    """The limits, with some distance between them even for a single value."""
    low, high = axis.limits
    if low != high:
        return low, high
    pad = max(1, abs(low) / 10)
    return (low / 2, high * 2) if axis.log else (low - pad if low else 0, high + pad)


def _ticks(axis: Axis, most: float) -> list[float]:
    """Round values from the last at or below the limits to the first at or above them."""
    low, high = ends(axis)
    if axis.log:
        powers = range(_exponent(low), _exponent(high) + 2)
        digits = (1, 2, 5) if high / low < 10 ** (most / 3) else (1,)
        values = [float(f"{digit}e{power}") for power in powers for digit in digits]
        first, last = max(v for v in values if v <= low), min(v for v in values if v >= high)
        return [value for value in values if first <= value <= last]
    step = round_step((high - low) / most, axis.whole)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [float(f"{n * step:.15g}") for n in range(first, max(last, first + 1) + 1)]


def _ticks_within(axis: Axis, most: float) -> list[float]:
    """The round values that lie inside the limits, at least two, or else the limits."""
    low, high = ends(axis)
    for number in (most, 2 * most, 4 * most):
        inside = [value for value in _ticks(axis, number) if low <= value <= high]
        if len(inside) > 1:
            return inside
    return [low, high]


@dataclass(frozen=True)
class Scale:
    """A function from the values of an axis to `pixels`."""

    axis: Axis
    pixels: Range

    def __call__(self, value: float) -> float:
        low, high = ends(self.axis)
        if self.axis.log:
            share = round(math.log(value / low) / math.log(high / low), 9)
        elif self.axis.split:  # 0 is a third of the way along.
            share = (1 + (2 * value / high if value > 0 else -value / low)) / 3
        else:
            share = (value - low) / (high - low)
        return self.pixels[0] + share * (self.pixels[1] - self.pixels[0])


def x_labels(x: Scale, size: float, most_lines: int = 3) -> Labels:
    """The labels of an x axis: all of them if there is room, else every second or third or so."""
    axis, room = x.axis, x.pixels[1] - x.pixels[0]
    if axis.names:
        pitch, word = x(1) - x(0), widest(" ".join(axis.names).split(), size)
        stride = int((min(word, 72) + 6) // pitch) + 1
        room = min(stride * pitch - 6, room)
        named = range(0, len(axis.names), stride)
        return {at: wrap(axis.names[at], room, size, most_lines) for at in named}
    values = axis.ticks or _ticks_within(axis, max(3, room / 55))
    texts = {value: [numeral(value, 9)] for value in values}

    def apart(a: float, b: float) -> bool:
        return x(b) - x(a) >= widest(texts[a] + texts[b], size) + 5

    stride = next(n for n in count(1) if all(apart(*pair) for pair in pairwise(values[::n])))
    return {value: texts[value] for value in values[::stride]}


def y_scale(chart: Plot, width: float, size: float, top: float = 0) -> tuple[Scale, Labels]:
    """The y axis of a plot that is so wide, from this height down, and its labels."""
    axis = chart.y
    if axis.names:
        rows = [wrap(name, width * 0.36, size, 3) for name in axis.names]
        height = max(chart.height, len(rows) * (_LINE * max(map(len, rows)) + 3))
        return Scale(axis, (top + height, top)), dict(enumerate(rows))
    height = min(chart.height, 70 + 0.4 * width)
    values = axis.ticks or _ticks(axis, max(3, height / 42))
    axis = axis._replace(limits=(min(values[0], axis.limits[0]), max(values[-1], axis.limits[1])))
    shown = values[:: int(_LINE * len(values) // height) + 1]
    return Scale(axis, (top + height, top)), {value: [numeral(value, 9)] for value in shown}


def margin(labels: Labels, size: float) -> float:
    """The room that the labels of a y axis need."""
    return widest([line for lines in labels.values() for line in lines], size) + 9
