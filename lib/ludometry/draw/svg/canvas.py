"""SVG drawing primitives, with bounding boxes and a coarse grid for keeping labels apart."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from ..charts import Mark, Point
from ..colours import INK, SOFT, WHITE, on
from ..text import measure, numeral, wrap

SIZE, SMALL, LINE = 13, 12, 17
#: The attribute that names the fill under a label, so that a dark page can recolour the two.
OVER = "data-over"
#: Squares of a coarse grid over the canvas, for asking how much a label would cover.
Cells = set[tuple[int, int]]
_CELL = 4


class Box(NamedTuple):
    """An axis-aligned rectangle, in pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


def pixels(value: float) -> str:
    """A coordinate to a tenth of a pixel, so that every system writes the same bytes."""
    return f"{round(value + 1e-6, 1) + 0.0:.1f}".removesuffix(".0")


def joined(points: Iterable[Point]) -> str:
    return " ".join(f"{pixels(x)},{pixels(y)}" for x, y in points)


def add(parent: Element, tag: str, **attributes: str | float | None) -> Element:
    """A child element. `stroke_width` stands for `stroke-width`, and `None` is left out."""
    given = {
        name.replace("_", "-"): value if isinstance(value, str) else pixels(value)
        for name, value in attributes.items()
        if value is not None
    }
    return SubElement(parent, tag, given)


def attach_marks(element: Element, *marks: Mark) -> None:
    """Write on an element the numbers that it stands for, and a tooltip if there is just one."""
    series, label, value = marks[0]
    if series:
        element.set("data-series", series)
    if isinstance(label, str):
        element.set("data-label", label)
    else:
        element.set("data-x", " ".join(str(mark.label) for mark in marks))
    element.set("data-value", " ".join(str(mark.value) for mark in marks))
    if len(marks) == 1:
        where = ", ".join(filter(None, [series, str(label)]))
        add(element, "title").text = f"{where}: {numeral(value, 6)}"


class Canvas:
    """An SVG group of shapes with text above them, which keeps the box of each label."""

    def __init__(self, parent: Element, width: float) -> None:
        self.width = width
        self.group = add(parent, "g")
        self.shapes, self.words = add(self.group, "g"), add(self.group, "g")
        self.taken: list[Box] = []
        #: Where there are shapes that a label should not cover.
        self.inked: Cells = set()

    def part(self, width: float | None = None, top: float | None = None) -> "Canvas":
        """A canvas within this one. It can be moved again once its height is known."""
        part = Canvas(self.group, width or self.width)
        if top is not None:
            part.move(0, top)
        return part

    def move(self, x: float, y: float) -> None:
        self.group.set("transform", f"translate({pixels(x)} {pixels(y)})")

    def shape(self, tag: str, **attributes: str | float | None) -> Element:
        return add(self.shapes, tag, **attributes)

    def rect(self, box: Box, fill: str, **attributes: str | float | None) -> Element:
        x, y, width, height = box.left, box.top, box.right - box.left, box.bottom - box.top
        return self.shape("rect", x=x, y=y, width=width, height=height, fill=fill, **attributes)

    def line(self, *points: Point, stroke: str, **more: str | float | None) -> Element:
        return self.shape("polyline", points=joined(points), fill="none", stroke=stroke, **more)

    def diamond(self, x: float, y: float) -> None:
        corners = [(x - 5, y), (x, y - 5), (x + 5, y), (x, y + 5)]
        self.shape("polygon", points=joined(corners), fill=INK, stroke=WHITE)

    def whisker(self, low: float, high: float, y: float) -> None:
        course = [(low, y - 4), (low, y + 4), (low, y), (high, y), (high, y - 4), (high, y + 4)]
        self.line(*course, stroke=WHITE, stroke_width=3, stroke_opacity="0.6")
        self.line(*course, stroke=INK, stroke_width=1.3)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        anchor: str = "start",
        *,
        size: float = SIZE,
        fill: str = INK,
        bold: bool = False,
        halo: bool = False,
    ) -> Element:
        """A line of text whose middle is at height `y`."""
        self.taken.append(box_of(text, x, y, anchor, size))
        element = add(
            self.words,
            "text",
            x=x,
            y=y + 0.35 * size,
            text_anchor=None if anchor == "start" else anchor,
            font_size=None if size == SIZE else size,
            font_weight="bold" if bold else None,
            fill=None if fill == INK else fill,
        )
        if halo:
            element.attrib |= {"stroke": WHITE, "stroke-width": "3", "paint-order": "stroke"}
        element.text = text
        return element

    def label(self, text: str, x: float, y: float, over: str, size: float = SIZE) -> None:
        """Centred text that stands on a shape filled with `over`."""
        self.text(text, x, y, "middle", size=size, fill=on(over)).set(OVER, over)

    def lines(
        self, lines: list[str], x: float, y: float, anchor: str = "start", fill: str = INK
    ) -> None:
        """Lines of text, centred as a block on height `y`."""
        for n, line in enumerate(lines):
            self.text(line, x, y + (n - (len(lines) - 1) / 2) * LINE, anchor, fill=fill)

    def paragraph(self, text: str, top: float, most: int = 2, fill: str = SOFT) -> float:
        """Wrap text to at most so many lines from this height down, and return where it stops."""
        for line in wrap(text, self.width, SIZE, most):
            self.text(line, 0, top + LINE / 2, fill=fill)
            top += LINE
        return top

    def free(self, box: Box) -> bool:
        """Whether a label here would stay between the sides and clear of all the others."""
        return box.left >= 0 and box.right <= self.width and not any(map(box.meets, self.taken))

    def covered(self, box: Box) -> int:
        """How many inked cells a label here would hide."""
        return len(self.inked & cells(box))

    def inside(self, x: float, half: float) -> float:
        """The nearest place to `x` that is at least `half` from both sides."""
        return min(max(x, half), self.width - half)


def box_of(text: str, x: float, y: float, anchor: str, size: float) -> Box:
    width = measure(text, size)
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
    return Box(left, y - 0.65 * size, left + width, y + 0.65 * size)


def cells(box: Box) -> Cells:
    """The cells that a box touches."""
    across = range(int(box.left // _CELL), int(box.right // _CELL) + 1)
    down = range(int(box.top // _CELL), int(box.bottom // _CELL) + 1)
    return set(product(across, down))


def along(points: Sequence[Point]) -> Cells:
    """The cells that a line through these points passes."""
    found = set()
    for (ax, ay), (bx, by) in pairwise(points):
        steps = int(max(abs(bx - ax), abs(by - ay)) // 2) + 1
        for n in range(steps):
            x, y = ax + (bx - ax) * n / steps, ay + (by - ay) * n / steps
            found.add((int(x // _CELL), int(y // _CELL)))
    return found
