"""Axes, legends, and the labels of rules and shaded ranges, in SVG."""

from collections.abc import Iterable, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from ..charts import Guide, Point, Range, Series
from ..colours import GREY, GRID, INK, SOFT, WHITE
from ..scales import Axis
from ..text import measure, numeral, shorten, wrap
from .canvas import LINE, SIZE, SMALL, Box, Canvas

DASH = "5 4"


class Key(NamedTuple):
    """An entry in a legend. `shape` is a series' style, `diamond`, `whisker`, `ring` or `none`."""

    label: str
    shape: str
    colour: str = INK
    edge: str | None = None
    weight: float = 2


def keys_of(series: Iterable[Series]) -> list[Key]:
    return [Key(one.name, one.style, one.colour, one.edge) for one in series if one.name]


def legend(canvas: Canvas, keys: Sequence[Key], top: float = 0) -> float:
    """Draw the keys in as many rows as they need, and return the height that they took."""
    x, y = 0.0, top + 9
    for key in keys:
        indent = {"none": 0, "line": 25, "dashed": 25, "step": 25}.get(key.shape, 18)
        label = shorten(key.label, canvas.width - indent, SMALL)
        width = indent + measure(label, SMALL)
        if x and x + width > canvas.width:
            x, y = 0, y + 19
        if key.shape == "columns":
            canvas.rect(Box(x, y - 6, x + 12, y + 6), key.colour, stroke=key.edge, rx=2)
        elif key.shape == "diamond":
            canvas.diamond(x + 6, y)
        elif key.shape == "whisker":
            canvas.whisker(x + 1, x + 13, y)
        elif key.shape == "points":
            canvas.shape("circle", cx=x + 6, cy=y, r=4, fill=key.colour)
        elif key.shape == "ring":
            canvas.shape("circle", cx=x + 6, cy=y, r=5, fill=WHITE, stroke=key.colour)
        elif key.shape != "none":
            dash = DASH if key.shape == "dashed" else None
            ends = (x, y), (x + 19, y)
            canvas.line(*ends, stroke=key.colour, stroke_width=key.weight, stroke_dasharray=dash)
        canvas.text(label, x + indent, y, size=SMALL, fill=SOFT if key.shape == "none" else INK)
        x += width + 16
    return y + 17 - top if keys else 0


def guide_labels(canvas: Canvas, guides: Sequence[Guide], x: Axis) -> tuple[float, list[float]]:
    """Label guides at the top, on as many lines as keep them apart.

    Returns the height taken, and the height at which each guide starts.
    """
    starts = []
    for guide in guides:
        label = shorten(guide.label, canvas.width - 10, SMALL)
        stop = guide.start if guide.stop is None else guide.stop
        half = measure(label, SMALL) / 2 + 4
        middle = min(max((x(guide.start) + x(stop)) / 2, half), canvas.width - half)
        boxes = (Box(middle - half, n * LINE + 1, middle + half, n * LINE + 15) for n in count())
        y = next(box for box in boxes if not any(map(box.meets, canvas.taken))).top + 7
        fill = INK if guide.stop is None else SOFT
        canvas.text(label, middle, y, "middle", size=SMALL, fill=fill, halo=True)
        starts.append(y + 9)
    return max(starts, default=-3) + 3, starts


def shade(canvas: Canvas, guides: Iterable[Guide], x: Axis, heights: Range) -> None:
    for guide in guides:
        if guide.stop is not None:
            box = Box(x(guide.start), heights[0], x(guide.stop), heights[1])
            canvas.rect(box, GREY, fill_opacity="0.14")


def rule(canvas: Canvas, start: Point, stop: Point) -> None:
    canvas.line(start, stop, stroke=INK, stroke_width=1.2, stroke_dasharray=DASH)


def x_rules(
    canvas: Canvas, guides: Sequence[Guide], x: Axis, starts: Sequence[float], bottom: float
) -> None:
    for guide, top in zip(guides, starts, strict=True):
        if guide.stop is None:
            rule(canvas, (x(guide.start), top), (x(guide.start), bottom))


def x_ticks(canvas: Canvas, x: Axis, values: Sequence[float], y: float) -> float:
    """Number the axis at height `y`, skipping ticks evenly until they fit. Returns the bottom."""
    texts = [numeral(value, 9) for value in values]
    spots = [(canvas.inside(t, x(v), SMALL), t) for v, t in zip(values, texts, strict=True)]

    def clear(a: tuple[float, str], b: tuple[float, str]) -> bool:
        return b[0] - a[0] >= (measure(a[1], SMALL) + measure(b[1], SMALL)) / 2 + 6

    stride = next(n for n in count(1) if all(clear(a, b) for a, b in pairwise(spots[::n])))
    for value in values:
        canvas.line((x(value), y), (x(value), y + 4), stroke=GREY)
    for middle, text in spots[::stride]:
        canvas.text(text, middle, y + 14, "middle", size=SMALL, fill=SOFT)
    return y + 23


def x_title(canvas: Canvas, title: str, x: Axis, top: float) -> float:
    lines = wrap(title, canvas.width, SIZE)
    for n, line in enumerate(lines):
        middle = canvas.inside(line, sum(x.pixels) / 2)
        canvas.text(line, middle, top + 11 + n * LINE, "middle", fill=SOFT)
    return top + len(lines) * LINE + 3


def y_title(canvas: Canvas, title: str, top: float) -> float:
    """The name of the y axis, upright and above it, where it is read without turning the head."""
    lines = wrap(title, canvas.width, SIZE)
    canvas.lines(lines, 0, top + len(lines) * LINE / 2, fill=SOFT)
    return top + len(lines) * LINE + (3 if lines else 0)


def y_axis(canvas: Canvas, y: Axis, values: Sequence[float], sides: Range) -> None:
    gap = min((y(a) - y(b) for a, b in pairwise(values)), default=LINE)
    for value in values[:: int(LINE // max(gap, 0.1)) + 1]:
        canvas.line((sides[0], y(value)), (sides[1], y(value)), stroke=GRID if value else GREY)
        canvas.text(numeral(value, 9), sides[0] - 7, y(value), "end", size=SMALL, fill=SOFT)
