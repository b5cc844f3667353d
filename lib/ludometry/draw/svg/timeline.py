"""The SVG renderer of the reward timeline."""

from itertools import pairwise

from ..charts import Guide, Mark, Timeline
from ..colours import GOLD, GREY, INK, RED, SOFT, WHITE
from ..scales import Axis, ticks_within
from ..text import measure, numeral
from . import axes, plot
from .axes import Key
from .canvas import SIZE, SMALL, Box, Canvas, attach_marks

_WIN, _LOSS, _PANEL = 76, 40, 110


def draw(outer: Canvas, chart: Timeline) -> float:
    canvas = outer.part()
    left = plot.margin(chart.line, _PANEL) if chart.line else 4
    x = Axis(chart.x_limits, (left, canvas.width - 6))
    # The dead actions are named in the empty space above them, or else with the rules.
    dead, guides = chart.dead, chart.x_guides
    middle = _room_for(dead, guides, x) if dead else None
    if dead and middle is None:
        guides = (dead, *guides)
    top, starts = axes.guide_labels(canvas, guides, x)
    axis = top + 18 + _WIN
    bottom = axis + (_LOSS + 20 if chart.top(False) else 32)
    if dead:
        axes.shade(canvas, [dead], x, (top, bottom))
    if dead and middle is not None:
        start, stop, y = x(dead.start) + 3, x(dead.stop or 0) - 3, axis - 22
        canvas.line((start, y + 7), (start, y), (stop, y), (stop, y + 7), stroke=SOFT)
        canvas.text(dead.label, middle, y - 14, "middle", bold=True)
    numbered = _bars(canvas, chart, x, axis)
    canvas.line((left, axis), (x.pixels[1], axis), stroke=INK)

    keys = [Key(_named("win", chart.y, chart, True), "columns", GOLD)]
    keys += [Key(_named(chart.loss, "", chart, False), "columns", RED)]
    if chart.line:
        keys += axes.keys_of(chart.line.series)
        start = axes.y_title(canvas, chart.line.y, bottom + 6) + 9
        bottom = start + _PANEL
        plot.panel(canvas, chart.line, x, Box(left, start, x.pixels[1], bottom))
    else:
        canvas.line((left, bottom), (x.pixels[1], bottom), stroke=GREY)
    if numbered:
        keys.append(Key("in each bar: its actions", "none"))
    axes.x_rules(canvas, guides, x, starts, bottom)
    values = ticks_within(chart.x_limits, canvas.width / 55, whole=True)
    above = axes.legend(outer, keys)
    canvas.move(0, above)
    below = axes.x_ticks(canvas, x, values, bottom)
    return above + axes.x_title(canvas, chart.x, x, below)


def _room_for(dead: Guide, rules: tuple[Guide, ...], x: Axis) -> float | None:
    """The middle of the widest dead stretch that no rule crosses, if the label fits there."""
    start, stop = x(dead.start), x(dead.stop or 0)
    cuts = sorted([start, stop, *(x(rule.start) for rule in rules if start < x(rule.start) < stop)])
    low, high = max(pairwise(cuts), key=lambda part: part[1] - part[0])
    return (low + high) / 2 if high - low > measure(dead.label, SIZE, True) + 8 else None


def _named(name: str, unit: str, chart: Timeline, won: bool) -> str:
    """The legend gives the amounts, since thin bars have no room for them."""
    amounts = sorted({e.amount for e in chart.encounters if e.won == won})
    if not any(amounts):
        return name
    span = " to ".join(dict.fromkeys(map(numeral, (amounts[0], amounts[-1]))))
    return f"{name} ({unit}): {span}" if unit else f"{name}: {span}"


def _bars(canvas: Canvas, chart: Timeline, x: Axis, axis: float) -> bool:
    """Draw the encounters. Returns whether any bar had room for its number of actions."""
    tops, numbered = {won: chart.top(won) for won in (True, False)}, False
    for start, stop, won, amount in chart.encounters:
        full = _WIN if won else _LOSS
        height = max(2, full * amount / tops[won]) if tops[won] else 24
        sign, fill = (-1, GOLD) if won else (1, RED)
        width, middle = x(stop) - x(start), (x(start) + x(stop)) / 2
        box = Box(x(start), axis, x(start) + max(width, 0.2), axis + sign * height)
        bar = canvas.rect(box, fill, stroke=WHITE if width > 4 else None)
        attach_marks(bar, Mark("win" if won else "loss", stop, amount))
        actions, paid = numeral(stop - start), ("+" if won else "−") + numeral(amount)
        if height >= 18 and measure(actions, SMALL) + 2 <= width:
            canvas.label(actions, middle, axis + sign * 11, fill, SMALL)
            numbered = True
        if amount and measure(paid, SMALL) + 2 <= width:
            y = axis + sign * (height + 9)
            canvas.text(paid, middle, y, "middle", size=SMALL, fill=SOFT if won else RED)
    return numbered
