"""Each kind of chart on matplotlib axes, with its artists tagged so that values read back."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ..charts import Bars, Heat, Mark, Plot, Timeline
from ..colours import GOLD, INK, RED, WHITE, on
from ..inputs import number
from ..scales import nonempty_range, ticks, ticks_within
from ..text import measure, numeral, widest, wrap

POINTS = 9
#: The size in pixels at which `text.measure` matches 9 pt of matplotlib's wider font.
SIZE = 14.5
TEXT: dict[str, Any] = {"fontsize": POINTS, "color": INK, "parse_math": False}
_TAG = "_mark "


def wrapped(text: str, width: float, most: int = 2) -> str:
    return "\n".join(wrap(text, width, SIZE, most))


def _numbers(axis: Any, values: Sequence[float], room: float) -> None:
    texts = [numeral(value, 9) for value in values]
    stride = int((widest(texts, SIZE) + 10) * (len(values) - 1) // room) + 1
    axis.set_ticks(values[::stride], texts[::stride], **TEXT)
    axis.set_ticks([], minor=True)


def _names(axes: Axes, names: Sequence[str], room: float) -> None:
    pitch = room / (len(names) + 0.2)
    stride = int(min(widest(list(names), SIZE) + 6, 60) // pitch) + 1
    width = min(stride * pitch - 6, room / 2)
    if stride == 2:  # On two lines in turn, every name has room.
        axes.set_xticks(range(len(names)), [wrapped(name, width, 1) for name in names], **TEXT)
        for tick in axes.xaxis.get_major_ticks()[1::2]:
            tick.set_pad(POINTS + 7)
        return
    texts = [wrapped(name, width) for name in names[::stride]]
    axes.set_xticks(range(0, len(names), stride), texts, **TEXT)


def bars(axes: Axes, chart: Bars, width: float) -> None:
    lanes = 1 if chart.stacked else len(chart.series)
    for lane, series in enumerate(chart.series):
        for datum in series.data:
            y = datum.at + (0 if chart.stacked else (lane - (lanes - 1) / 2) * 0.8 / lanes)
            corner = (datum.base, y - 0.38 / lanes)
            bar = Rectangle(corner, datum.value, 0.76 / lanes, fc=datum.fill, ec=datum.edge)
            tag(axes.add_artist(bar), "width", series.name, [chart.label(datum)])
            if datum.interval:
                axes.plot(datum.interval, [y, y], color=INK, marker="|", linewidth=1)
            if datum.marker is not None:
                axes.plot(datum.marker, y, "D", color=INK, markersize=5, markeredgecolor=WHITE)
            if not chart.stacked:
                text, at = numeral(datum.value) + chart.unit, (max(datum.reach), y)
                axes.annotate(text, at, (5, 0), textcoords="offset points", va="center", **TEXT)
    names = [wrapped(label, width * 0.33) for label in chart.labels]
    axes.set_yticks(range(len(names)), names, **TEXT)
    axes.set_ylim(len(names) - 0.4, -0.6)
    low, high = nonempty_range(chart.limits)
    axes.set_xlim(low, high + 0.02 * (high - low))
    room = width - widest([line for name in names for line in name.split("\n")], SIZE) - 70
    _numbers(axes.xaxis, ticks_within(chart.limits, room / 60, chart.whole), max(room, 20))


def plot(axes: Axes, chart: Plot, width: float) -> None:
    for position, series in enumerate(chart.series):
        if series.band:
            xs, lows, highs = zip(*series.band, strict=True)
            axes.fill_between(xs, lows, highs, color=series.colour, alpha=0.16, linewidth=0)
        if series.style == "columns":
            for datum in series.data:
                start, stop = chart.column(position, datum)
                size = (stop - start, datum.value)
                column = Rectangle((start, datum.base), *size, fc=datum.fill, ec=datum.edge)
                tag(axes.add_artist(column), "height", series.name, [chart.label(datum)])
            continue
        places = [datum.at for datum in series.data]
        (line,) = axes.plot(
            places,
            [datum.value for datum in series.data],
            color=series.colour,
            linestyle={"points": "", "dashed": "--"}.get(series.style, "-"),
            drawstyle="steps-post" if series.style == "step" else "default",
            marker="o" if series.style == "points" or len(places) <= 30 else "",
            markersize=4,
            clip_on=False,
        )
        tag(line, "ydata", series.name, places)
    axes.set_xscale("log" if chart.log_x else "linear")
    axes.set_yscale("log" if chart.log_y else "linear")
    values = ticks(chart.limits, 4, chart.whole, chart.log_y)
    _numbers(axes.yaxis, values, 1e9 if len(values) <= 8 else 400)
    axes.set_ylim(values[0], values[-1])
    room = max(width - widest([numeral(value, 9) for value in values], SIZE) - 70, 20)
    if chart.labels:
        _names(axes, chart.labels, room)
    else:
        across = ticks_within(chart.x_limits, max(3, room / 60), chart.whole_x, chart.log_x)
        _numbers(axes.xaxis, chart.x_ticks or across, room)
    axes.set_xlim(*nonempty_range(chart.x_limits, chart.log_x))


def heat(axes: Axes, chart: Heat, width: float) -> None:
    top = max(map(abs, chart.limits)) or 1
    shades = LinearSegmentedColormap.from_list("", [chart.shade(v) for v in (-top, 0, top)])
    names = [wrapped(series.name, width * 0.33) for series in chart.series]
    room = width - widest([line for name in names for line in name.split("\n")], SIZE) - 50
    for row, series in enumerate(chart.series):
        squares = [Rectangle((datum.at - 0.48, row - 0.46), 0.96, 0.92) for datum in series.data]
        edges = [datum.edge or "none" for datum in series.data]
        cells = PatchCollection(squares, cmap=shades, edgecolors=edges, linewidths=2)
        cells.set(array=[datum.value for datum in series.data], clim=(-top, top))
        axes.add_collection(cells, autolim=False)
        tag(cells, "array", series.name, [chart.label(datum) for datum in series.data])
        for datum in series.data:
            text = numeral(datum.value) + chart.unit
            if measure(text, SIZE) < room / len(chart.labels):
                fill = chart.shade(datum.value)
                # The id names the fill under the label, so that a dark page can recolour the two.
                gid = f"over-{fill[1:]}-{row}-{datum.at}"
                style: dict[str, Any] = TEXT | {"color": on(fill), "gid": gid}
                axes.text(datum.at, row, text, ha="center", va="center", **style)
    axes.set_yticks(range(len(names)), names, **TEXT)
    _names(axes, chart.labels, max(room, 20))
    axes.set(xlim=(-0.5, len(chart.labels) - 0.5), ylim=(len(names) - 0.5, -0.5))
    axes.spines[:].set_visible(False)


def timeline(axes: Axes, chart: Timeline, width: float) -> None:
    top = chart.top(True) or chart.top(False) or 1
    edge = WHITE if len(chart.encounters) < 100 else None
    for start, stop, won, amount in chart.encounters:
        sign, fill = (1, GOLD) if won else (-1, RED)
        bar = axes.add_artist(Rectangle((start, 0), stop - start, sign * amount, fc=fill, ec=edge))
        tag(bar, "height" if won else "depth", "win" if won else "loss", [stop])
        if not chart.top(won):  # With no amounts to show, a bar still has to be seen.
            axes.add_artist(Rectangle((start, 0), stop - start, sign * top / 4, fc=fill, ec=edge))
    axes.axhline(0, color=INK, linewidth=0.8)
    _numbers(axes.yaxis, sorted({0, chart.top(True)}), 1e9)
    axes.set_ylim(-1.15 * (chart.top(False) or top / 4), 1.1 * top)
    _numbers(axes.xaxis, ticks_within(chart.x_limits, width / 75, True), max(width - 110, 20))
    axes.set_xlim(*nonempty_range(chart.x_limits))


def tag(
    artist: Artist,
    holder: Literal["width", "height", "depth", "ydata", "array"],
    series: str,
    labels: Sequence[str | float],
) -> None:
    """Note which property of an artist holds its values. The values themselves are not copied."""
    artist.set_label(_TAG + json.dumps([holder, series, list(labels)]))


def plotted(figure: Figure) -> tuple[Mark, ...]:
    """The marks of a preview, read from the lengths and coordinates that matplotlib will draw.

    They equal the marks read from the chart's SVG. A figure made elsewhere gives `()`.

    >>> lm.plotted(lm.preview(lm.bar_chart("Endings", {"Home": 3})))
    (Mark(series='', label='Home', value=3),)
    """
    children = (child for axes in figure.axes for child in axes.get_children())
    return tuple(mark for child in children for mark in _marks(child))


def _marks(artist: Any) -> Iterator[Mark]:
    note = artist.get_label()
    if isinstance(note, str) and note.startswith(_TAG):
        holder, series, labels = json.loads(note.removeprefix(_TAG))
        found = -artist.get_height() if holder == "depth" else getattr(artist, f"get_{holder}")()
        values = found if holder in ("ydata", "array") else [found]
        for label, value in zip(labels, values, strict=True):
            yield Mark(series, label, number(value))
