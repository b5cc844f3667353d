"""Greedy placement of a map's labels for dead and broken options, each with a leader line."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..charts import Link, Point
from ..colours import INK, RED, WHITE, blend
from ..text import measure, shorten, wrap
from .bundles import Bundle, BundledEdge, middles
from .canvas import LINE, SIZE, SMALL, Box, Canvas, along, cells

_MOST, _MOST_LINES, _LINE, _WIDTH = 60, 12, 15, 190
#: What it costs to cross a cell of a node or label, where a cell of a line costs 1.
_SOLID = 40
_Spot = tuple[Point, Point, Box]


def draw(canvas: Canvas, bundled: Sequence[Bundle], height: float) -> float:
    """Label the marked options, and return the map's height with any labels listed under it."""
    # Options in one bundle share a label, or their leaders would tangle.
    groups: list[list[BundledEdge]] = []
    for bundle in bundled:
        broken = [edge for edge in bundle.edges if edge.link.broken]
        dead = [edge for edge in bundle.edges if edge.link.dead and not edge.link.broken]
        groups += filter(None, [broken, dead])
    cost: Counter[tuple[int, int]] = Counter()
    if groups:
        cost.update(cell for bundle in bundled for s in bundle.edges for cell in along(s.points))
        cost.update({cell: _SOLID for box in canvas.taken for cell in cells(box)})
    room = Box(0, -6, canvas.width, height + 6)
    left = [group for group in groups[:_MOST] if not _beside(canvas, group, room, cost)]
    y = room.bottom + 6
    for link in (edge.link for group in left + groups[_MOST:] for edge in group):
        lines = wrap(f"{link.name}: {'; '.join(_reasons(link))}", canvas.width, SIZE, 4)
        canvas.lines(lines, 0, y + len(lines) * LINE / 2, fill=RED if link.broken else INK)
        y += len(lines) * LINE
    return y


def _reasons(link: Link) -> tuple[str, ...]:
    return ("never available", *link.broken) if link.dead else link.broken


def _spots(edge: BundledEdge, width: float, height: float) -> Iterator[_Spot]:
    """A point on the edge, the end of a leader from it, and the label's box there."""
    for x, y in middles(edge):
        for down in (18, -18, 34, -34, 52, -52, 76, -76):
            top, bottom = sorted((y + down, y + down + (height if down > 0 else -height)))
            for left in (x - width * share for share in (0.5, 0.1, 0.9)):
                yield (x, y), (x, y + down), Box(left, top, left + width, bottom)
        for across in (14, 28, 44, 64, 88, 116, 150, 190):
            for down in (0, -12, 12, -24, 24, -40, 40, -64, 64):
                top, bottom = y + down - height / 2, y + down + height / 2
                for side in (1, -1):
                    near = x + side * across
                    left, right = sorted((near, near + side * width))
                    yield (x, y), (near, y + down), Box(left, top, right, bottom)


def _beside(
    canvas: Canvas, group: list[BundledEdge], room: Box, cost: Counter[tuple[int, int]]
) -> bool:
    """Draw one label beside its edges, or return False if there is no room."""
    lines: list[tuple[str, bool]] = []
    for link, _, _ in group:
        lines.append((shorten(link.name, _WIDTH, SMALL, bold=True), True))
        lines += [(line, False) for why in _reasons(link) for line in wrap(why, _WIDTH, SMALL, 3)]
    edge = group[len(group) // 2]
    width = max(measure(text, SMALL, bold) for text, bold in lines) + 10
    heights = [y for _, y in middles(edge)]
    near = [box for box in canvas.taken if min(heights) - 400 < box.top < max(heights) + 400]
    spots = [
        spot
        for spot in _spots(edge, width, len(lines) * _LINE + 6)
        if room.holds(spot[2]) and not any(map(spot[2].grown(4, 4).meets, near))
    ]
    if not spots or len(lines) > _MOST_LINES:
        return False

    def price(spot: _Spot) -> float:
        (ax, ay), (bx, by), box = spot
        hidden = sum(cost.get(cell, 0) for cell in cells(box))
        crossed = sum(cost.get(cell, 0) for cell in along([(ax, ay), (bx, by)]))
        return round(25 * hidden + 3 * crossed + abs(bx - ax) + abs(by - ay) * 1.2, 3)

    (x, y), end, box = min(spots, key=price)
    colour = RED if edge.link.broken else INK
    canvas.line((x, y), end, stroke=colour, stroke_width=0.9)
    canvas.shape("circle", cx=x, cy=y, r=4, fill=colour, stroke=WHITE, stroke_width=1.2)
    canvas.rect(box, blend(colour, WHITE, 0.94), rx=3, stroke=colour, stroke_width=0.9)
    for n, (text, bold) in enumerate(lines):
        at = box.top + 3 + (n + 0.5) * _LINE
        canvas.text(text, box.left + 5, at, size=SMALL, fill=colour if bold else INK, bold=bold)
    canvas.taken.append(box)
    cost.update(dict.fromkeys(cells(box) | along([(x, y), end]), _SOLID))
    return True
