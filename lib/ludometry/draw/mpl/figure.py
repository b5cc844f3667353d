"""A chart as a matplotlib figure."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..charts import Bars, Chart, Guide, Heat, Plot, Row, Scaled, Series, Timeline
from ..colours import GOLD, GREY, GRID, INK, RED, WHITE
from ..text import shorten, widest, wrap
from . import panels
from .panels import POINTS, SIZE, TEXT, wrapped

_DPI, _PLOT = 96, 230
_Keys = list[tuple[str, Artist]]


def preview(chart: Chart, width: int = 680) -> Figure:
    """The chart's data drawn by matplotlib, `width` pixels across, as a figure to restyle or save.

    The figure is not registered with pyplot, and its label is the chart's alt text. Rules and
    points are named in a legend. A story map has no preview, and raises `TypeError`.

    >>> figure = lm.preview(lm.bar_chart("Endings", {"Home": 3}, x="Walks"))
    >>> figure.axes[0].get_xlabel()
    'Walks'
    """
    if width < 240:
        raise ValueError(f"a chart needs a width of 240 pixels or more, not {width}")
    figure = Figure(dpi=_DPI, layout="constrained", facecolor=WHITE)
    figure.set_size_inches(width / _DPI, _draw(figure, chart, width) / _DPI)
    figure.set_label(chart.alt)
    return figure


def _draw(figure: FigureBase, chart: Chart, width: float) -> float:
    """Draw on a figure or a part of one, and return the height that it should have."""
    if not isinstance(chart, Scaled | Timeline | Row):
        raise TypeError(f"{chart!r} has no matplotlib preview: draw it with svg()")
    title = wrap(chart.title, width - 20, 18, 3, bold=True)
    if title:
        style = TEXT | {"fontsize": 11, "weight": "bold"}
        figure.suptitle("\n".join(title), x=6 / width, ha="left", **style)
    height = 20 * len(title) + 16.0
    if isinstance(chart, Row) and chart.charts:
        return height + _row(figure, chart, width)
    if isinstance(chart, Row) or not chart.marks:
        axes = figure.add_subplot()
        axes.set_axis_off()
        axes.text(0.5, 0.5, "No data", ha="center", va="center", **TEXT)
        return height + 50
    if isinstance(chart, Timeline):
        keys, body = _timeline(figure, chart, width)
    else:
        keys, body = _scaled(figure.add_subplot(), chart, width)
    return height + body + 70 + _legend(figure, keys, width)


def _row(figure: FigureBase, row: Row, width: float) -> float:
    columns = max(1, min(row.columns, len(row.charts), int(width // 220)))
    grid = figure.add_gridspec(-(-len(row.charts) // columns), columns)
    heights = [0.0] * grid.nrows
    for n, chart in enumerate(row.charts):
        height = _draw(figure.add_subfigure(grid[n]), chart, width / columns)
        heights[n // columns] = max(heights[n // columns], height)
    grid.set_height_ratios(heights)
    return sum(heights)


def _scaled(axes: Axes, chart: Scaled, width: float) -> tuple[_Keys, float]:
    keys = [] if isinstance(chart, Heat) else _series_keys(chart.series)
    if isinstance(chart, Bars):
        lines = max(len(wrap(label, width * 0.33, SIZE)) for label in chart.labels)
        lanes = 1 if chart.stacked else len(chart.series)
        height = max(50, len(chart.labels) * (8 + max(17 * lines, 19 * lanes)))
        panels.bars(axes, chart, width)
        keys += _guides(axes, chart.rules, ())
        if chart.marker:
            keys.append((chart.marker, Line2D([], [], color=INK, marker="D", linestyle="")))
        if chart.interval:
            keys.append((chart.interval, Line2D([], [], color=INK, marker="|", linewidth=1)))
    elif isinstance(chart, Heat):
        height = max(90, 38 * len(chart.series))
        panels.heat(axes, chart, width)
    else:
        assert isinstance(chart, Plot)
        height = _PLOT
        panels.plot(axes, chart, width)
        keys += _guides(axes, chart.x_guides, chart.rules)
        for (label, x, y), shape in zip(chart.points, cycle("os^Dv")):
            (ring,) = axes.plot(x, y, shape, color=INK, markersize=9, fillstyle="none")
            keys.append((label, ring))
    _style_axes(axes, wrapped(chart.x, width * 0.55), wrapped(chart.y, height))
    if not isinstance(chart, Heat):
        axes.grid(True, axis="x" if isinstance(chart, Bars) else "y", color=GRID)
    return keys, height


def _timeline(figure: FigureBase, chart: Timeline, width: float) -> tuple[_Keys, float]:
    stack = list(figure.subplots(2 if chart.line else 1, squeeze=False, sharex=True)[:, 0])
    keys: _Keys = [("win", Patch(color=GOLD)), (chart.loss, Patch(color=RED))]
    if chart.line:
        panels.plot(stack[1], chart.line, width)
        _style_axes(stack[1], "", wrapped(chart.line.y, 125))
        keys += _series_keys(chart.line.series)
        _guides(stack[1], chart.x_guides, ())
    panels.timeline(stack[0], chart, width)
    _style_axes(stack[0], "", wrapped(chart.y, 125))
    stack[-1].set_xlabel(wrapped(chart.x, width * 0.7), **TEXT)
    keys += _guides(stack[0], [*filter(None, [chart.dead]), *chart.x_guides], ())
    return keys, 140 * len(stack)


def _style_axes(axes: Axes, x: str, y: str) -> None:
    axes.set_xlabel(x, **TEXT)
    axes.set_ylabel(y, **TEXT)
    axes.set(axisbelow=True, facecolor=WHITE)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(GREY)
    axes.tick_params(color=GREY, labelsize=POINTS, labelcolor=INK)


def _series_keys(series: Iterable[Series]) -> _Keys:
    def key(one: Series) -> Artist:
        if one.style == "columns":
            return Patch(facecolor=one.colour, edgecolor=one.edge)
        dashes: Any = {"points": "", "dashed": "--"}.get(one.style, "-")
        return Line2D([], [], color=one.colour, linestyle=dashes, marker="" if dashes else "o")

    return [(one.name, key(one)) for one in series if one.name]


def _guides(axes: Axes, across: Iterable[Guide], up: Iterable[Guide]) -> _Keys:
    keys: _Keys = []
    dashes = cycle(["--", ":", "-.", (0, (8, 2)), (0, (3, 1, 1, 1, 1, 1))])
    for guides, rule in ((across, axes.axvline), (up, axes.axhline)):
        for label, start, stop in guides:
            if stop is None:
                keys.append((label, rule(start, color=INK, linewidth=1, linestyle=next(dashes))))
            else:
                keys.append((label, axes.axvspan(start, stop, fc=GREY, alpha=0.14, zorder=0)))
    return keys


def _legend(figure: FigureBase, keys: _Keys, width: float) -> float:
    if not keys:
        return 0
    labels = [shorten(label, width - 70, SIZE) for label, _ in keys]
    columns = max(1, min(len(keys), int((width - 10) // (widest(labels, SIZE) + 50))))
    # Placeholders first: matplotlib hides a label that starts with an underscore.
    legend = figure.legend(
        [artist for _, artist in keys],
        ["-"] * len(keys),
        loc="outside lower left",
        ncols=columns,
        frameon=False,
        fontsize=POINTS,
        columnspacing=1.2,
    )
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=label, **TEXT)
    return 20 * -(-len(keys) // columns) + 10
