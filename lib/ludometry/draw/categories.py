"""Charts of named things: bars, the heat grid, and small plots in a row."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from . import inputs
from .alt import described
from .charts import Bars, Chart, Datum, Heat, Row, Scaled, Series
from .colours import BLUE, INK, Colours
from .inputs import Data, number
from .text import clean


def bar_chart(
    title: str,
    data: Data,
    *,
    x: str = "",
    unit: str = "",
    stacked: bool = False,
    colours: Colours = None,
    intervals: Mapping[Any, Any] | None = None,
    interval: str = "",
    markers: Mapping[Any, Any] | None = None,
    marker: str = "exact",
    rules: Data | None = None,
    notes: Mapping[Any, Any] | None = None,
    caption: str = "",
    alt: str = "",
) -> Chart:
    """Horizontal bars from `{label: value}` or `{series: {label: value}}`, each with its value.

    A value of `None` has no bar. `intervals` (low, high), `markers` and `notes` are keyed like the
    data; `interval` and `marker` name the first two in the legend. `rules` are labelled reference
    lines. `colours` is one colour or a mapping from label or series. The caption should state the
    finding; alt text is worked out from the data unless it is given.

    >>> lm.bar_chart("Endings", {"Home": 750, "Away": 250}, unit="‰").alt
    'Endings. Bar chart: Home 750‰, Away 250‰.'
    """
    rows = inputs.table(data)
    keys = inputs.keys_of(rows)

    def annotated(name: Any, datum: Datum) -> Datum:
        key = keys[int(datum.at)]
        span, spot, note = (inputs.extra(given, name, key) for given in (intervals, markers, notes))
        return datum._replace(
            interval=None if span is None else inputs.extent(map(number, span)),
            marker=None if inputs.missing(spot) else number(spot),
            note="" if note is None else clean(note),
        )

    plain = inputs.bar_series(rows, {key: n for n, key in enumerate(keys)}, colours, stacked)
    series = tuple(
        one._replace(data=tuple(annotated(name, datum) for datum in one.data))
        for name, one in zip(rows, plain, strict=True)
    )
    guides = inputs.guides(rules)
    chart = Bars(
        series=series,
        labels=tuple(map(clean, keys)),
        limits=inputs.reach(series, guides),
        x=clean(x),
        unit=_unit(unit),
        stacked=stacked,
        rules=guides,
        interval=clean(interval) if any(d.interval for s in series for d in s.data) else "",
        marker=clean(marker) if any(d.marker is not None for s in series for d in s.data) else "",
    )
    return described(chart, title, caption, alt)


def heat_grid(
    title: str,
    data: Data,
    *,
    x: str = "",
    y: str = "",
    unit: str = "",
    outline: Iterable[tuple[Any, Any]] = (),
    caption: str = "",
    alt: str = "",
) -> Chart:
    """A grid of numbers from `{row: {column: value}}`, shaded blue above 0 and red below it.

    `x` names the columns and `y` the rows. The (row, column) cells in `outline` are boxed. A
    value of `None` leaves its cell empty, and a grid too wide for the page continues below.

    >>> lm.heat_grid("Wins", {"bold": {"easy": 9, "hard": 2}}).marks[1]
    Mark(series='bold', label='hard', value=2)
    """
    rows, boxed = inputs.table(data), set(outline)
    keys = inputs.keys_of(rows)
    series = []
    for name, row in rows.items():
        cells = (
            Datum(at, number(row[key]), BLUE, INK if (name, key) in boxed else None)
            for at, key in enumerate(keys)
            if not inputs.missing(row.get(key))
        )
        series.append(Series(clean(name), BLUE, tuple(cells)))
    chart = Heat(
        series=tuple(series),
        labels=tuple(map(clean, keys)),
        limits=inputs.reach(series),
        x=clean(x),
        y=clean(y),
        unit=_unit(unit),
    )
    return described(chart, title, caption, alt)


def side_by_side(
    title: str,
    charts: Iterable[Chart],
    *,
    columns: int = 3,
    share: bool = True,
    caption: str = "",
    alt: str = "",
) -> Chart:
    """Small charts in rows of up to `columns`, or fewer where the page is narrow.

    With `share`, charts of one kind get one scale of values, so that lengths can be compared
    between them. Turn it off when they measure different things.

    >>> pair = [lm.bar_chart(name, {"Home": n}) for name, n in [("Before", 9), ("After", 5)]]
    >>> [mark.value for mark in lm.side_by_side("One edit", pair).marks]
    [9, 5]
    """
    if columns < 1:
        raise ValueError(f"columns must be 1 or more, not {columns}")
    parts = on_one_scale(tuple(charts)) if share else tuple(charts)
    return described(Row(charts=parts, columns=columns), title, caption, alt)


def _unit(unit: str) -> str:
    return f" {clean(unit)}" if unit.startswith(" ") else clean(unit)


def on_one_scale(charts: tuple[Chart, ...]) -> tuple[Chart, ...]:
    """Charts whose axes are widened until those of one kind are the same."""
    return tuple(_shared(chart, charts) for chart in charts)


def _shared(chart: Chart, charts: tuple[Chart, ...]) -> Chart:
    alike: list[Any] = [other for other in charts if type(other) is type(chart)]
    for field in ("limits", "x_limits"):
        if hasattr(chart, field) and not (field == "x_limits" and _named(alike)):
            shared: Any = {field: inputs.extent(v for c in alike for v in getattr(c, field))}
            chart = replace(chart, **shared)
    return replace(chart, peers=tuple(alike)) if isinstance(chart, Bars) else chart


def _named(charts: list[Chart]) -> bool:
    """Whether the charts' x axes hold categories, or different quantities."""
    axes = {(c.x, getattr(c, "log_x", False)) for c in charts if isinstance(c, Scaled)}
    return len(axes) > 1 or any(isinstance(c, Scaled) and c.labels for c in charts)
