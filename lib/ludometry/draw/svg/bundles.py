"""Edge bundling: the options between two nodes of a map, drawn side by side along one curve."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..charts import Link, Map, Point

WIDEST = 11
_GAP, _MOST = 1.1, 26


class BundledEdge(NamedTuple):
    """One option's line within a bundle."""

    link: Link
    width: float
    points: list[Point]


class Bundle(NamedTuple):
    """The edges that run one way along a curve, and the arrowhead that they share."""

    edges: list[BundledEdge]
    head: list[Point]


def unit(chart: Map) -> int:
    """The flow that is drawn widest: once per walk, unless a loop is taken more often."""
    return max([1, *(math.ceil(round(link.flow or 0, 3)) for link in chart.links)])


def bundled(chart: Map, shift: float) -> Iterator[Bundle]:
    full = unit(chart)
    between: dict[tuple[int, int], list[Link]] = {}
    for link in chart.links:
        between.setdefault((link.source, link.target), []).append(link)
    for upper, lower, curve in chart.routes:
        course = _flattened([(x + shift, y) for x, y in curve])
        pairs = dict.fromkeys([(upper, lower), (lower, upper)])
        for pair in filter(between.__contains__, pairs):
            links = between[pair]
            widths = [_width(link, full) for link in links]
            # A great many options are squeezed, so that the bundle stays clear of its neighbours.
            squeeze = min(1, _MOST / (sum(widths) + _GAP * len(widths)))
            across = (sum(widths) + _GAP * (len(widths) - 1)) * squeeze
            both_ways = upper != lower and pair[::-1] in between
            centre = across / 2 + 2.5 if both_ways else 0
            line = _beside(course if pair == (upper, lower) else course[::-1], centre)
            shaft, head = _arrow(line, across)
            edges, offset = [], -across / 2
            for link, width in zip(links, widths, strict=True):
                edges.append(BundledEdge(link, width, _beside(shaft, offset + width * squeeze / 2)))
                offset += (width + _GAP) * squeeze
            yield Bundle(edges, head)


def middles(edge: BundledEdge) -> Iterator[Point]:
    """Points on an edge, well away from its ends, to pin a label to."""
    pieces = [(a, b, _distance(a, b)) for a, b in pairwise(edge.points)]
    for share in (0.5, 0.3, 0.7):
        left = share * math.fsum(length for _, _, length in pieces)
        for a, b, length in pieces:
            if left <= length:
                yield _towards(a, b, left / (length or 1))
                break
            left -= length


def _width(link: Link, full: float) -> float:
    width = 1.3 if link.flow is None else WIDEST * link.flow / full
    return max(width, 1.6 if link.dead else 2.2 if link.broken or link.on_path else 0.8)


def _distance(a: Point, b: Point) -> float:
    # Only arithmetic and a square root, which every system rounds alike.
    return math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]))


def _towards(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _flattened(curve: Sequence[Point]) -> list[Point]:
    """A Bézier spline as short straight pieces."""
    points = [curve[0]]
    for first in range(0, len(curve) - 1, 3):
        a, b, c, d = curve[first : first + 4]
        bend = _distance(a, b) + _distance(b, c) + _distance(c, d) - _distance(a, d)
        pieces = 1 if bend < 0.02 else 4 if bend < 1 else 10
        for n in range(1, pieces + 1):
            level = [a, b, c, d]
            while len(level) > 1:
                level = [_towards(p, q, n / pieces) for p, q in pairwise(level)]
            if _distance(points[-1], level[0]) > 0.5:
                points.append(level[0])
    return points if len(points) > 1 else [*points, (points[0][0], points[0][1] + 1)]


def _beside(points: Sequence[Point], offset: float) -> list[Point]:
    """The same line, moved sideways."""
    moved = []
    for n, (x, y) in enumerate(points):
        before, after = points[max(n - 1, 0)], points[min(n + 1, len(points) - 1)]
        scale = offset / (_distance(before, after) or 1)
        moved.append((x - (after[1] - before[1]) * scale, y + (after[0] - before[0]) * scale))
    return moved


def _arrow(points: list[Point], across: float) -> tuple[list[Point], list[Point]]:
    """A line cut short for its arrowhead, and the corners of that head."""
    tip, length = points[-1], min(6 + across * 0.35, 11)
    shaft = points[:-1]
    while len(shaft) > 1 and _distance(shaft[-1], tip) < length + 1:
        shaft.pop()
    base = _towards(tip, shaft[-1], min(0.9, length / (_distance(shaft[-1], tip) or 1)))
    corners = [_beside([base, tip], side * (across / 2 + 2.6))[0] for side in (1, -1)]
    return [*shaft, _towards(base, tip, 0.05)], [tip, *corners]
