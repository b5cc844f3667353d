"""A coarse grid over the canvas, for asking how much a label would cover."""

from collections.abc import Sequence
from itertools import pairwise

from .canvas import Box

Cells = set[tuple[int, int]]
_CELL = 4


def cells(box: Box) -> Cells:
    """The cells that a box touches."""
    across = range(int(box.left // _CELL), int(box.right // _CELL) + 1)
    down = range(int(box.top // _CELL), int(box.bottom // _CELL) + 1)
    return {(column, row) for column in across for row in down}


def along(points: Sequence[tuple[float, float]]) -> Cells:
    """The cells that a line through these points passes."""
    found = set()
    for (ax, ay), (bx, by) in pairwise(points):
        steps = int(max(abs(bx - ax), abs(by - ay)) // 2) + 1
        for n in range(steps):
            x, y = ax + (bx - ax) * n / steps, ay + (by - ay) * n / steps
            found.add((int(x // _CELL), int(y // _CELL)))
    return found
