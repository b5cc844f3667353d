"""Greedy placement of the labels inside a plot, each where it covers the least."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from ..charts import Plot, Point, Series
from ..colours import INK, blend
from ..scales import Axis
from ..text import numeral
from . import axes
from .axes import Key
from .canvas import LINE, SMALL, Box, Canvas, Cells, along, box_of, cells


def course(series: Series, x: Axis, y: Axis) -> list[Point]:
    """The corners of a line, in pixels."""
    points = [(x(datum.at), y(datum.value)) for datum in series.data]
    if series.style != "step":
        return points
    return points[:1] + [p for a, b in pairwise(points) for p in ((b[0], a[1]), b)]


def line_ends(canvas: Canvas, lines: Sequence[Series], y: Axis, frame: Box) -> None:
    """Name each line in the right margin, pushed apart where they end close together."""
    order = sorted(lines, key=lambda series: y(series.data[-1].value))
    heights = [y(series.data[-1].value) for series in order]
    for n in range(1, len(heights)):
        heights[n] = max(heights[n], heights[n - 1] + LINE - 1)
    floor = frame.bottom - 3
    for series, height in reversed(list(zip(order, heights, strict=True))):
        floor = min(floor, height)
        fill = blend(series.colour, INK, 0.25)  # A pale line's own colour is too faint for text.
        canvas.text(series.name, frame.right + 6, floor, size=SMALL, fill=fill)
        floor -= LINE - 1


def rules_and_points(canvas: Canvas, chart: Plot, x: Axis, y: Axis, frame: Box) -> list[Key]:
    """Draw horizontal rules and ringed points. Labels with no room are returned as legend keys."""
    if not (chart.rules or chart.points):
        return []
    inked, keys = _inked(chart, x, y, frame), []
    room = frame._replace(top=frame.top - 9)

    def place(text: str, spots: Iterable[tuple[float, float, str]]) -> bool:
        boxes = {spot: box_of(text, *spot, SMALL) for spot in spots}
        free = [spot for spot, box in boxes.items() if room.holds(box) and canvas.free(box)]
        if free:
            # The letters do not fill the top and the bottom of a label's box.
            best = min(free, key=lambda spot: len(inked & cells(boxes[spot].grown(0, -3))))
            canvas.text(text, *best, size=SMALL, halo=True)
        return bool(free)

    for label, at, value in chart.points:
        px, py = x(at), y(value)
        canvas.shape("circle", cx=px, cy=py, r=6.5, fill="none", stroke=INK, stroke_width=1.4)
        sides = [(px + 8, "start"), (px - 8, "end"), (px, "middle")]
        spots = [(sx, py + dy, anchor) for dy in (-16, 16) for sx, anchor in sides]
        if not place(label, [*spots, (px + 11, py, "start"), (px - 11, py, "end")]):
            keys.append(Key(f"{label} ({numeral(at)}, {numeral(value)})", "ring"))
    for guide in chart.rules:
        py, span = y(guide.start), frame.right - frame.left
        axes.rule(canvas, (frame.left, py), (frame.right, py))
        sides = [(frame.right - 3, "end"), (frame.left + 5, "start")]
        sides += [(frame.left + span * n / 6, "middle") for n in (5, 4, 3, 2, 1)]
        if not place(guide.label, [(sx, py + dy, at) for dy in (-10, 10) for sx, at in sides]):
            keys.append(Key(f"{guide.label} ({numeral(guide.start)})", "dashed", weight=1.2))
    return keys


def _inked(chart: Plot, x: Axis, y: Axis, frame: Box) -> Cells:
    """The cells that data or rules pass through."""
    inked: Cells = set()
    for position, series in enumerate(chart.series):
        if series.style == "columns":
            for datum in series.data:
                left, right = map(x, chart.column(position, datum))
                top, bottom = sorted((y(datum.base), y(datum.base + datum.value)))
                inked |= cells(Box(left, top, right, bottom))
            continue
        points = course(series, x, y)
        for px, py in points:
            inked |= cells(Box(px - 3, py - 3, px + 3, py + 3))
        if series.style != "points":
            inked |= along(points)
    for guide in chart.x_guides:
        if guide.stop is None:
            inked |= along([(x(guide.start), frame.top), (x(guide.start), frame.bottom)])
    for guide in chart.rules:
        inked |= along([(frame.left, y(guide.start)), (frame.right, y(guide.start))])
    return inked
