"""A lazily sampled uniform random number, drawn only as finely as the script looks at it.

`random() < 0.3` is then one throw with two faces, and so has exact odds.
"""

import math
from typing import Any, NoReturn

from .machine import Machine
from .values import Mutable, NotUnderstood, Opaque

_MOST_CELLS = 2000


class LazyUniform(Opaque, Mutable):
    """A random number `scale * u + shift`, where u is uniform over the interval `cell`.

    Each comparison or rounding throws dice and narrows the cell, which scaled copies share.
    """

    def __init__(self, scale: float = 1, shift: float = 0, cell: list[float] | None = None) -> None:
        self.scale = scale
        self.shift = shift
        self.cell = cell or [0.0, 1.0]

    def not_understood(self, *_: object) -> NoReturn:
        raise NotUnderstood(
            "a random fraction is used for more than scaling, comparing and rounding"
        )

    def _among(self, m: Machine, cuts: list[float]) -> int:
        """Throw for how many of some rising values lie below it, and narrow the cell to match."""
        low, high = self.cell
        inner = sorted(min(max((cut - self.shift) / self.scale, low), high) for cut in cuts)
        edges = [low, *inner, high]
        widths = [(b - a) / (high - low) for a, b in zip(edges, edges[1:], strict=False)]
        widths = [width if width > 1e-12 else 0.0 for width in widths]
        able = [index for index, width in enumerate(widths) if width]
        index = m.pick(widths) if able[1:] else able[0]
        self.cell[:] = edges[index : index + 2]
        return index if self.scale > 0 else len(cuts) - index

    def whole(self, m: Machine, how: str) -> int:
        """The number rounded by `floor`, `ceil`, `round` or `int`."""
        half = 0.5 if how == "round" else 0.0
        low, high = sorted(self.scale * u + self.shift + half for u in self.cell)
        if not high - low < _MOST_CELLS:
            self.not_understood()
        first = math.floor(low)
        floor = first + self._among(m, [n - half for n in range(first + 1, math.ceil(high))])
        return floor + 1 if how == "ceil" or how == "int" and floor < 0 else floor


def with_uniform(m: Machine, name: str, a: Any, b: Any) -> Any:
    """The result of a binary operator with a `LazyUniform` on one side."""
    first = isinstance(a, LazyUniform)
    uniform, other = (a, b) if first else (b, a)
    if type(other) not in (int, float, bool) or not math.isfinite(other):
        uniform.not_understood()
    if name in ("==", "!="):
        return name == "!="
    if name in ("<", "<=", ">", ">="):
        return bool(uniform._among(m, [other])) == ((name[0] == ">") == first)
    sign = -1 if name == "-" else 1
    if name in ("+", "-"):
        scale, shift = (1, sign * other) if first else (sign, other)
    elif name == "*" or name == "/" and first and other:
        scale, shift = other if name == "*" else 1 / other, 0
    else:
        uniform.not_understood()
    if not 1e-30 < abs(uniform.scale * scale) < 1e30:
        return uniform.not_understood() if scale else 0.0
    return LazyUniform(uniform.scale * scale, uniform.shift * scale + shift, uniform.cell)
