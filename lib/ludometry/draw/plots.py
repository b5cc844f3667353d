"""Charts on an x and a y axis: lines, columns, histograms and the reward timeline."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise
from numbers import Real
from typing import Any, get_args

from ..base.words import some
from . import inputs
from .alt import described
from .charts import Chart, Datum, EncounterBar, Guide, Plot, Series, Style, Timeline
from .colours import Colours, of_series
from .inputs import Data, number
from .scales import round_step
from .text import clean

_MOST_BINS = 2000


def line_chart(
    title: str,
    data: Data,
    *,
    x: str = "",
    y: str = "",
    style: Style | Mapping[Any, Style] = "line",
    colours: Colours = None,
    log_x: bool = False,
    log_y: bool = False,
    y_range: tuple[float | None, float | None] = (0, None),
    x_ticks: Iterable[float] = (),
    bands: Data | None = None,
    rules: Data | None = None,
    x_rules: Data | None = None,
    spans: Data | None = None,
    points: Data | None = None,
    caption: str = "",
    alt: str = "",
) -> Chart:
    """Lines from `{x: y}` or `{series: {x: y}}`; a list of (x, y) pairs may stand for a mapping.

    `style` is `line`, `dashed`, `step` or `points`, for all series or by name. `bands` is
    `{series: {x: (low, high)}}`. `rules` (horizontal), `x_rules` (vertical), `spans` (shaded
    ranges of x) and `points` (x, y) are each keyed by their label. The y axis takes in `y_range`
    and all the data. A y of `None` is left out, and a log axis refuses values of 0 or less.

    >>> lm.line_chart("Growth", {1: 2, 2: 4}, x="Choices", y="Paths").alt
    'Growth. Plot of Paths against Choices: 2 at 1, 4 at 2.'
    """
    series = []
    for position, (name, values) in enumerate(inputs.nested(data)):
        kind = style if isinstance(style, str) else style.get(name, "line")
        if kind == "columns" or kind not in get_args(Style):
            raise ValueError(f"{kind!r} is not a style: use line, dashed, step or points")
        colour = of_series(colours, name, position)
        known = [(at, value) for at, value in inputs.pairs(values) if not inputs.missing(value)]
        line = sorted((Datum(number(a), number(v), colour) for a, v in known), key=lambda d: d.at)
        series.append(Series(clean(name), colour, tuple(line), kind, band=_band(bands, name)))
    across, up = inputs.guides(x_rules, spans), inputs.guides(rules)
    spots = tuple((clean(name), number(a), number(b)) for name, (a, b) in inputs.pairs(points))
    ticks = tuple(sorted(map(number, x_ticks)))
    xs = [d.at for s in series for d in s.data] + [b[0] for s in series for b in s.band]
    xs += [*inputs.places(across), *ticks, *(spot[1] for spot in spots)]
    ys = [d.value for s in series for d in s.data]
    ys += [value for s in series for b in s.band for value in b[1:]]
    ys += [*inputs.places(up), *(spot[2] for spot in spots)]
    ys += [number(end) for end in y_range if end is not None and (end or not log_y)]
    for axis, log, values in (("x", log_x, xs), ("y", log_y, ys)):
        if log and min(values, default=1) <= 0:
            raise ValueError(f"log_{axis} needs values above 0, not {min(values)}")
    chart = Plot(
        series=tuple(series),
        limits=inputs.extent(ys or [1]),
        x_limits=inputs.extent(xs or [1]),
        x=clean(x),
        y=clean(y),
        rules=up,
        x_guides=across,
        x_ticks=ticks,
        log_x=log_x,
        log_y=log_y,
        points=spots,
    )
    return described(chart, title, caption, alt)


def _band(bands: Data | None, name: Any) -> tuple[tuple[float, float, float], ...]:
    given = dict(inputs.pairs(bands))
    rows = given.get(name, given if name == "" else None)
    return tuple(sorted((number(x), number(a), number(b)) for x, (a, b) in inputs.pairs(rows)))


def column_chart(
    title: str,
    data: Data,
    *,
    x: str = "",
    y: str = "",
    stacked: bool = False,
    colours: Colours = None,
    rules: Data | None = None,
    x_rules: Data | None = None,
    spans: Data | None = None,
    caption: str = "",
    alt: str = "",
) -> Chart:
    """Upright bars from `{key: value}` or `{series: {key: value}}`, grouped or stacked.

    Keys that are all numbers make a number axis. Otherwise they are categories, and `x_rules`
    and `spans` count them from 0. Values and categories are written where there is room.

    >>> lm.column_chart("Gaps", {1: 3, 2: 5}).marks[1]
    Mark(series='', label=2, value=5)
    """
    rows = inputs.table(data)
    keys = inputs.keys_of(rows)
    named = any(isinstance(key, bool) or not isinstance(key, Real) for key in keys)
    at = {key: n if named else number(key) for n, key in enumerate(keys)}
    xs = sorted(set(at.values()))
    pitch = min((b - a for a, b in pairwise(xs)), default=1)
    low, high = inputs.extent(xs)
    series = inputs.bar_series(rows, at, colours, stacked)
    across, up = inputs.guides(x_rules, spans), inputs.guides(rules)
    chart = Plot(
        series=series,
        labels=tuple(map(clean, keys)) if named else (),
        limits=inputs.reach(series, up),
        x_limits=inputs.extent([low - 0.6 * pitch, high + 0.6 * pitch, *inputs.places(across)]),
        x=clean(x),
        y=clean(y),
        stacked=stacked,
        rules=up,
        x_guides=across,
        x_ticks=tuple(xs) if named or len(xs) <= 20 else (),
        slot=(-0.38 * pitch, 0.38 * pitch),
    )
    return described(chart, title, caption, alt)


def histogram(
    title: str,
    values: Iterable[float] | Mapping[Any, Iterable[float]],
    *,
    x: str = "",
    y: str = "Count",
    bin_width: float | None = None,
    colours: Colours = None,
    x_rules: Data | None = None,
    spans: Data | None = None,
    caption: str = "",
    alt: str = "",
) -> Chart:
    """How many of `values`, or of each `{series: values}`, fall in each bin.

    A bin starts at a multiple of `bin_width` and leaves out its upper end. By default the width
    is a round number that gives at most about 40 bins. `None` is not counted.

    >>> [(m.label, m.value) for m in lm.histogram("Turns", [3, 4, 9, 5], bin_width=5).marks]
    [(0, 2), (5, 2)]
    """
    groups = values.items() if isinstance(values, Mapping) else [("", values)]
    found = {name: [number(v) for v in group if not inputs.missing(v)] for name, group in groups}
    every = [value for group in found.values() for value in group]
    low, high = inputs.extent(every)
    whole = all(value == int(value) for value in every)
    width = round_step((high - low) / 40, whole) if bin_width is None else number(bin_width)
    if width <= 0 or (high - low) / width > _MOST_BINS:
        raise ValueError(f"bin_width must be above 0 and give at most {_MOST_BINS} bins")
    counts = {}
    for name, group in found.items():
        bins = Counter(number(value / width) // 1 for value in group)
        counts[name] = {number(n * width): bins[n] for n in sorted(bins)}
    chart = column_chart(title, counts, x=x, y=y, colours=colours, x_rules=x_rules, spans=spans)
    assert isinstance(chart, Plot)
    # A bin that holds one whole number stands over it; a wider one stands between its ends.
    start = -0.5 if whole and width == 1 else 0
    first, last = inputs.extent(at for group in counts.values() for at in group)
    ends = [first + start, last + start + width, *inputs.places(chart.x_guides)]
    slot = (start + 0.04 * width, start + 0.96 * width)
    chart = replace(chart, slot=slot, x_ticks=(), x_limits=inputs.extent(ends))
    return described(chart, title, caption, alt)


def timeline(
    title: str,
    encounters: Iterable[tuple[float, bool, float]],
    *,
    x: str = "Cumulative actions (cards played)",
    y: str = "Gold",
    loss: str = "defeat",
    x_rules: Data | None = None,
    line: Data | None = None,
    line_label: str = "",
    line_style: Style = "step",
    caption: str = "",
    alt: str = "",
) -> Chart:
    """Encounters laid end to end, from one (actions, won, amount) for each.

    A win is a gold bar above the axis and a loss a red bar below it, as wide as its actions and
    as tall as its amount: the reward, or the cost. The actions after the last win are marked as
    dead. `line`, `{action: value}` or several by name, is drawn underneath on the same axis.

    >>> lm.timeline("Run", [(4, True, 10), (6, False, 0)]).alt
    'Run. Timeline: 1 won of 2 encounters; 6 dead actions.'
    """
    laid: list[EncounterBar] = []
    total = paid = 0.0
    for actions, won, amount in encounters:
        if number(actions) < 0:
            raise ValueError(f"an encounter cannot take {actions} actions")
        start, total = number(total), number(total + actions)
        laid.append(EncounterBar(start, total, bool(won), abs(number(amount))))
        paid = total if won else paid
    guides = inputs.guides(x_rules)
    ends = [0, total, *inputs.places(guides)]
    panel = None if line is None else line_chart("", line, x=x, y=line_label, style=line_style)
    assert isinstance(panel, Plot | None)
    ends += panel.x_limits if panel else ()
    dead = Guide(some(number(round(total - paid, 2)), "dead action"), paid, total)
    chart = Timeline(
        encounters=tuple(laid),
        x=clean(x),
        y=clean(y),
        loss=clean(loss),
        x_limits=inputs.extent(ends),
        x_guides=guides,
        dead=dead if total > paid else None,
        line=panel,
    )
    return described(chart, title, caption, alt)
