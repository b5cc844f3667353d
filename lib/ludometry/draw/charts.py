"""Charts as frozen values: what is plotted, with nothing about how."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from .colours import BLUE, RED, WHITE, blend

Range: TypeAlias = tuple[float, float]
Point: TypeAlias = tuple[float, float]
Style: TypeAlias = Literal["line", "dashed", "step", "points", "columns"]


class Mark(NamedTuple):
    """One plotted number. `label` is its category, or its position on a number axis."""

    series: str
    label: str | float
    value: float


class Datum(NamedTuple):
    """A value at a position: an x, or the index of a category."""

    at: float
    value: float
    fill: str
    edge: str | None = None
    #: Where the bar starts, which is 0 unless it is stacked on another.
    base: float = 0
    interval: Range | None = None
    marker: float | None = None
    note: str = ""

    @property
    def reach(self) -> tuple[float, ...]:
        """Every value that the axis must have room for."""
        marker = () if self.marker is None else (self.marker,)
        return (self.base, self.base + self.value, *(self.interval or ()), *marker)


class Series(NamedTuple):
    """A named sequence of data, with its colour and style."""

    name: str
    colour: str
    data: tuple[Datum, ...]
    style: Style = "columns"
    edge: str | None = None
    #: (x, low, high)
    band: tuple[tuple[float, float, float], ...] = ()


class Guide(NamedTuple):
    """A labelled rule at `start`, or a shaded range from `start` to `stop`."""

    label: str
    start: float
    stop: float | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class Chart:
    """The base of every chart. As the last value of a notebook cell, a chart shows itself."""

    title: str = ""
    caption: str = ""
    alt: str = ""
    #: Given by the package, so that the values need not import their writer.
    _writer: ClassVar[Callable[["Chart"], str]]

    @property
    def marks(self) -> tuple[Mark, ...]:
        """The plotted numbers, in drawing order."""
        raise NotImplementedError

    def html(self) -> str:
        """A self-contained `<figure>`: the SVG, a narrower one for phones, and the caption."""
        return type(self)._writer(self)

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        return f"<chart {self.title!r}>"


@dataclass(frozen=True, repr=False, kw_only=True)
class Scaled(Chart):
    """A chart of series on an axis of values, which runs at least over `limits`."""

    series: tuple[Series, ...]
    limits: Range
    #: The categories; empty on a number axis.
    labels: tuple[str, ...] = ()
    x: str = ""
    y: str = ""
    unit: str = ""
    stacked: bool = False
    rules: tuple[Guide, ...] = ()

    def label(self, datum: Datum) -> str | float:
        return self.labels[int(datum.at)] if self.labels else datum.at

    def mark(self, series: Series, datum: Datum) -> Mark:
        return Mark(series.name, self.label(datum), datum.value)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(self.mark(series, datum) for series in self.series for datum in series.data)

    @property
    def whole(self) -> bool:
        """Whether every value is a whole number, as the ticks should then be."""
        return all(d.value == int(d.value) for s in self.series for d in s.data)


@dataclass(frozen=True, repr=False, kw_only=True)
class Bars(Scaled):
    """A chart of horizontal bars."""

    #: The legend's names for the diamonds and for the whiskers.
    marker: str = ""
    interval: str = ""
    #: The charts beside this one that it shares a scale with, and so its margins too.
    peers: tuple["Bars", ...] = ()


@dataclass(frozen=True, repr=False, kw_only=True)
class Plot(Scaled):
    """A chart of lines or columns on two axes."""

    x_limits: Range
    x_guides: tuple[Guide, ...] = ()
    x_ticks: tuple[float, ...] = ()
    log_x: bool = False
    log_y: bool = False
    #: (label, x, y)
    points: tuple[tuple[str, float, float], ...] = ()
    #: How far a group of columns reaches to either side of its x.
    slot: Range = (0, 0)

    @property
    def whole_x(self) -> bool:
        """Whether every x is a whole number."""
        return all(d.at == int(d.at) for s in self.series for d in s.data)

    def column(self, series: int, datum: Datum) -> Range:
        """The x at which a column starts and stops."""
        count, place = (1, 0) if self.stacked else (len(self.series), series)
        width = (self.slot[1] - self.slot[0]) / count
        start = datum.at + self.slot[0] + place * width
        return start, start + width


@dataclass(frozen=True, repr=False, kw_only=True)
class Heat(Scaled):
    """A heat map, with a row for each series and a column for each label."""

    def shade(self, value: float) -> str:
        top = max(map(abs, self.limits)) or 1
        return blend(WHITE, RED if value < 0 else BLUE, 0.05 + 0.95 * abs(value) / top)


class EncounterBar(NamedTuple):
    """One encounter on a timeline: its span of actions, and its reward or cost."""

    start: float
    stop: float
    won: bool
    amount: float


@dataclass(frozen=True, repr=False, kw_only=True)
class Timeline(Chart):
    """A chart of encounters laid end to end, with an optional line plot under it."""

    encounters: tuple[EncounterBar, ...]
    x: str
    y: str
    loss: str
    x_limits: Range
    x_guides: tuple[Guide, ...] = ()
    #: The actions after the last win, if there are any.
    dead: Guide | None = None
    line: Plot | None = None

    @property
    def marks(self) -> tuple[Mark, ...]:
        bars = (Mark("win" if e.won else "loss", e.stop, e.amount) for e in self.encounters)
        return (*bars, *(self.line.marks if self.line else ()))

    def top(self, won: bool) -> float:
        """The largest reward, or the largest cost."""
        return max((e.amount for e in self.encounters if e.won == won), default=0)


@dataclass(frozen=True, repr=False, kw_only=True)
class Row(Chart):
    """Small multiples: several charts side by side."""

    charts: tuple[Chart, ...]
    columns: int

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(mark for chart in self.charts for mark in chart.marks)


#: The size of a map node's name, and the height of each of its lines, in pixels.
NAME_SIZE, NAME_LINE = 12.5, 16


class MapNode(NamedTuple):
    """A node of a map. `name` is its id, and `lines` are that id as it is written there."""

    name: str
    lines: tuple[str, ...]
    size: Point
    #: The colour of its ending, if it is one.
    fill: str | None = None
    start: bool = False
    #: Outside the part of the story that is drawn, and shown only as somewhere to go.
    stub: bool = False
    #: No link from the start leads here, or no flow does.
    unreached: bool = False
    on_path: bool = False
    #: A playthrough can stop here with no ending.
    stuck: bool = False
    centre: Point = (0, 0)


class Link(NamedTuple):
    """An edge of a map: an option, from one node to another by index."""

    name: str
    source: int
    target: int
    flow: float | None = None
    dead: bool = False
    broken: tuple[str, ...] = ()
    on_path: bool = False


class Spline(NamedTuple):
    """The curve between two nodes: a start, then three points for each cubic Bézier segment."""

    upper: int
    lower: int
    curve: tuple[Point, ...]


@dataclass(frozen=True, repr=False, kw_only=True)
class Map(Chart):
    """A node-link diagram that has been laid out."""

    places: tuple[MapNode, ...]
    links: tuple[Link, ...]
    routes: tuple[Spline, ...]
    size: Point
    #: (name, colour) of each ending that is drawn.
    endings: tuple[tuple[str, str], ...] = ()
    #: Says what was left out, if the graph was too large to draw whole.
    note: str = ""

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(Mark("flow", k.name, k.flow) for k in self.links if k.flow is not None)
