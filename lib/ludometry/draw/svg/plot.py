"""The SVG renderer of lines and columns."""

from collections.abc import Sequence
from itertools import pairwise

from ..charts import Mark, Plot, Series
from ..colours import GREY, WHITE, blend
from ..scales import Axis, ticks, ticks_within
from ..text import measure, numeral, widest, wrap
from . import axes, labels
from .axes import DASH
from .canvas import LINE, SIZE, SMALL, Box, Canvas, attach_marks, box_of, joined

_MOST_DOTS = 30


def draw(outer: Canvas, chart: Plot) -> float:
    canvas = outer.part()
    height = 250 if canvas.width > 450 else 190 if canvas.width > 250 else 150
    named = _named_at_ends(chart, canvas.width)
    left = margin(chart, height)
    right = canvas.width - (widest([s.name for s in chart.series], SMALL) + 10 if named else 2)
    inset = 0 if chart.slot[1] else 10
    x = Axis(chart.x_limits, (left + inset, right - inset), chart.log_x)

    top, starts = axes.guide_labels(canvas, chart.x_guides, x)
    top = top + 14 if chart.slot[1] else max(top, 9)  # Columns have their values above them.
    frame = Box(left, top, right, top + height)
    axes.shade(canvas, chart.x_guides, x, (frame.top, frame.bottom))
    y = panel(canvas, chart, x, frame)
    axes.x_rules(canvas, chart.x_guides, x, starts, frame.bottom)
    keys = [] if named else axes.keys_of(chart.series)
    if named:
        labels.line_ends(canvas, chart.series, y, frame)
    if chart.slot[1]:
        _column_values(canvas, chart, x, y)
    keys += labels.rules_and_points(canvas, chart, x, y, frame)

    if chart.labels:
        bottom = _categories(canvas, chart.labels, x, frame.bottom)
    else:
        values = ticks_within(
            chart.x_limits, max(3, (right - left) / 55), chart.whole_x, chart.log_x
        )
        bottom = axes.x_ticks(canvas, x, chart.x_ticks or values, frame.bottom)
    above = axes.y_title(outer, chart.y, axes.legend(outer, keys))
    canvas.move(0, above)
    return above + axes.x_title(canvas, chart.x, x, bottom)


def _y_ticks(chart: Plot, height: float) -> list[float]:
    return ticks(chart.limits, max(3, height / 42), chart.whole, chart.log_y)


def margin(chart: Plot, height: float) -> float:
    """The room that the numbers of the y axis need."""
    return widest([numeral(v, 9) for v in _y_ticks(chart, height)], SMALL) + 8


def panel(canvas: Canvas, chart: Plot, x: Axis, frame: Box) -> Axis:
    """Draw the y axis and the data inside the frame, and return the y scale."""
    values = _y_ticks(chart, frame.bottom - frame.top)
    y = Axis((values[0], values[-1]), (frame.bottom, frame.top), chart.log_y)
    axes.y_axis(canvas, y, values, (frame.left, frame.right))
    canvas.line((frame.left, frame.bottom), (frame.right, frame.bottom), stroke=GREY)
    for series in chart.series:
        if series.band:
            upper = [(x(at), y(high)) for at, _, high in series.band]
            lower = [(x(at), y(low)) for at, low, _ in reversed(series.band)]
            outline = joined(upper + lower)
            canvas.shape("polygon", points=outline, fill=series.colour, fill_opacity="0.16")
    for position, series in enumerate(chart.series):
        if series.style != "columns":
            _line(canvas, series, x, y)
            continue
        for datum in series.data:
            start, stop = map(x, chart.column(position, datum))
            box = Box(start, y(datum.base + datum.value), max(stop, start + 0.5), y(datum.base))
            column = canvas.rect(box, datum.fill, stroke=datum.edge)
            attach_marks(column, chart.mark(series, datum))
    return y


def _line(canvas: Canvas, series: Series, x: Axis, y: Axis) -> None:
    marks = [Mark(series.name, datum.at, datum.value) for datum in series.data]
    dotted = series.style == "points" or len(marks) == 1
    dotted |= series.style == "line" and len(marks) <= _MOST_DOTS
    if series.style != "points" and len(marks) > 1:
        dash = DASH if series.style == "dashed" else None
        course = labels.course(series, x, y)
        line = canvas.line(*course, stroke=series.colour, stroke_width=2.2, stroke_dasharray=dash)
        if not dotted:
            attach_marks(line, *marks)
    radius = 2.5 if len(marks) > 100 else 4.5 if series.style == "points" else 3.6
    rim = WHITE if len(marks) <= 100 else blend(series.colour, WHITE, 0.5)
    for datum, mark in zip(series.data, marks, strict=True) if dotted else ():
        at = {"cx": x(datum.at), "cy": y(datum.value)}
        attach_marks(canvas.shape("circle", **at, r=radius, fill=series.colour, stroke=rim), mark)


def _named_at_ends(chart: Plot, width: float) -> bool:
    """Whether lines can be named where they end, which is easier to read than a legend."""
    lines = [s for s in chart.series if s.name and s.data and s.style not in ("columns", "points")]
    if not 1 < len(lines) == len(chart.series) <= 8 or width < 450:
        return False
    level = all(series.data[-1].at == chart.x_limits[1] for series in lines)
    return level and widest([series.name for series in lines], SMALL) < 0.22 * width


def _column_values(canvas: Canvas, chart: Plot, x: Axis, y: Axis) -> None:
    """Write the value over every column, or over none if any would not fit."""
    spots = []
    for position, series in enumerate(chart.series):
        for datum in series.data:
            start, stop = map(x, chart.column(position, datum))
            height = y(max(datum.value, 0)) - 8
            # A value that a rule would strike through stands on top of the rule.
            for rule in sorted((y(guide.start) for guide in chart.rules), reverse=True):
                height = rule - 8 if abs(rule - height) < 6 else height
            spot = numeral(datum.value), (start + stop) / 2, height
            box = box_of(*spot, "middle", SMALL)
            fits = box.right - box.left <= (stop - start) * (1.2 if len(chart.series) == 1 else 1)
            if chart.stacked or not (fits and canvas.free(box)):
                return
            spots.append(spot)
    boxes = sorted(box_of(*spot, "middle", SMALL) for spot in spots)
    if len(spots) <= 16 and not any(a.meets(b) for a, b in pairwise(boxes)):
        for spot in spots:
            canvas.text(*spot, "middle", size=SMALL, halo=True)


def _categories(canvas: Canvas, names: Sequence[str], x: Axis, top: float) -> float:
    """Name the columns: all of them if there is room, else every second or third or so."""
    pitch = x(1) - x(0)
    word = widest([word for name in names for word in name.split()], SIZE)
    stride = int((min(word, 72) + 6) // pitch) + 1
    most = 0
    for at in range(0, len(names), stride):
        room = min(stride * pitch - 6, canvas.width)
        lines = wrap(names[at], room, SIZE, 3)
        middle = canvas.inside(max(lines, key=lambda t: measure(t, SIZE), default=""), x(at))
        spots = [(line, middle, top + 15 + n * LINE) for n, line in enumerate(lines)]
        if not any(box.meets(box_of(*spot, "middle")) for spot in spots for box in canvas.taken):
            canvas.line((x(at), top), (x(at), top + 4), stroke=GREY)
            for spot in spots:
                canvas.text(*spot, "middle")
            most = max(most, len(lines))
    return top + 7 + most * LINE
