"""A map as a frozen value: what is on it and where."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ..charts import Chart, Mark

Point: TypeAlias = tuple[float, float]
#: The size of a node's name, and the height of each of its lines, in pixels.
NAME_SIZE, NAME_LINE = 12.5, 16


class Place(NamedTuple):
    """A node. `name` is its id, and `lines` are that id as it is written on the map."""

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
    """An option, from one place to another by index."""

    name: str
    source: int
    target: int
    flow: float | None = None
    dead: bool = False
    broken: tuple[str, ...] = ()
    on_path: bool = False


class Route(NamedTuple):
    """The way between two places: a start, then three points for each cubic Bézier segment."""

    upper: int
    lower: int
    curve: tuple[Point, ...]


@dataclass(frozen=True, repr=False, kw_only=True)
class Map(Chart):
    places: tuple[Place, ...]
    links: tuple[Link, ...]
    routes: tuple[Route, ...]
    size: Point
    #: (name, colour) of each ending that is drawn.
    endings: tuple[tuple[str, str], ...] = ()
    #: Says what was left out, if the graph was too large to draw whole.
    note: str = ""

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(Mark("flow", k.name, k.flow) for k in self.links if k.flow is not None)
