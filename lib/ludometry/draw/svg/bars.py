"""The SVG renderer of horizontal bars."""

from itertools import accumulate

from ..charts import Bars, Datum
from ..colours import GREY, GRID, SOFT, WHITE
from ..scales import Axis, ticks_within
from ..text import measure, numeral, shorten, widest, wrap
from . import axes
from .axes import Key
from .canvas import LINE, SIZE, SMALL, Box, Canvas, add, attach_marks


def draw(outer: Canvas, chart: Bars) -> float:
    keys = axes.keys_of(chart.series)
    keys += (Key(chart.marker, "diamond"), Key(chart.interval, "whisker"))
    above = axes.legend(outer, [key for key in keys if key.label])
    canvas = outer.part(top=above)

    names, peers = _names(chart, canvas.width), chart.peers or (chart,)
    lines = [line for peer in peers for name in _names(peer, canvas.width) for line in name]
    left = widest(lines, SIZE) + 10
    lanes = 1 if chart.stacked else len(chart.series)
    thick = 22 if lanes == 1 and len(names) <= 12 else 16
    room = (canvas.width - left) * 0.55
    ends = _end_labels(chart, room)
    right = min(_right(chart, _end_labels(peer, room), left, canvas.width) for peer in peers)
    x = Axis(chart.limits, (left, right))

    top, starts = axes.guide_labels(canvas, chart.rules, x)
    heights = [
        max(len(n) * LINE - 4, lanes * (thick + 1)) + (7 if lanes == 1 else 12) for n in names
    ]
    tops = list(accumulate(heights, initial=top))
    bottom = tops[-1] + 2

    def middle(row: float, lane: int) -> float:
        return sum(tops[int(row) : int(row) + 2]) / 2 + (lane - (lanes - 1) / 2) * (thick + 1)

    values = ticks_within(chart.limits, (x.pixels[1] - left) / 60, chart.whole)
    for value in values:
        canvas.line((x(value), top), (x(value), bottom), stroke=GRID)
    for row, name in enumerate(names):
        canvas.lines(name, left - 9, sum(tops[row : row + 2]) / 2, "end")
    for lane, series in enumerate(chart.series):
        for datum in series.data:
            y = middle(datum.at, 0 if chart.stacked else lane)
            box = Box(x(datum.base), y - thick / 2, x(datum.base + datum.value), y + thick / 2)
            edge = datum.edge or (WHITE if chart.stacked else None)
            attach_marks(canvas.rect(box, datum.fill, stroke=edge), chart.mark(series, datum))
            text = numeral(datum.value) + chart.unit
            if chart.stacked and measure(text, SMALL) + 6 <= abs(box.right - box.left):
                centre = (box.left + box.right) / 2
                canvas.label(text, centre, y, datum.fill, SMALL)
            if datum.interval:
                canvas.whisker(x(datum.interval[0]), x(datum.interval[1]), y)
            if datum.marker is not None:
                canvas.diamond(x(datum.marker), y)
    canvas.line((x(0), top), (x(0), bottom), stroke=GREY)
    axes.x_rules(canvas, chart.rules, x, starts, bottom)
    for (at, lane), (reach, text, note) in ends.items():
        label = canvas.text(text, x(reach) + 7, middle(at, lane), size=SMALL, halo=True)
        if note:
            add(label, "tspan", dx=6 if text else None, fill=SOFT).text = note
    below = axes.x_ticks(canvas, x, values, bottom)
    return above + axes.x_title(canvas, chart.x, x, below)


def _names(chart: Bars, width: float) -> list[list[str]]:
    return [wrap(label, width * 0.36, SIZE, 3) for label in chart.labels]


_Ends = dict[tuple[float, int], tuple[float, str, str]]


def _end_labels(chart: Bars, room: float) -> _Ends:
    """For each (row, lane): how far its bar reaches, and the value and note written after it."""
    groups: dict[tuple[float, int], list[Datum]] = {}
    for lane, series in enumerate(chart.series):
        for datum in series.data:
            groups.setdefault((datum.at, 0 if chart.stacked else lane), []).append(datum)
    ends = {}
    totals = [sum(datum.value for datum in group) for group in groups.values()]
    # Floored shares all stack to about the same total, which is not worth writing.
    level = chart.stacked and len(totals) > 1 and min(totals) >= 0.99 * max(totals) > 0
    for (place, group), total in zip(groups.items(), totals, strict=True):
        text = "" if level else shorten(numeral(total) + chart.unit, room, SMALL)
        spare = room - measure(text, SMALL) - 6
        note = shorten(group[0].note, spare, SMALL) if spare > 24 else ""
        ends[place] = (max(value for datum in group for value in datum.reach), text, note)
    return ends


def _right(chart: Bars, ends: _Ends, left: float, width: float) -> float:
    """Where the scale must stop for every label to fit after its bar."""
    share, right = Axis(chart.limits, (0, 1)), width - 8
    for reach, text, note in ends.values():
        needs = 8 + measure(text + note, SMALL) + (6 if note else 0)
        if share(reach) > 0:
            right = min(right, left + (width - left - needs) / share(reach))
    return right
