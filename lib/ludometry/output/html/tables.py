"""A table of cells that are already text, which gives way to a narrow page and hides nothing."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

from . import widths
from .markup import Html, el, join, lines

DASH = "–"
_NUMBER = r"[-+−±<>≤≥≈~]? ?\d[\d,]*(\.\d+)?(e[-+]?\d+)? ?[‰%×]?"
_NUMERIC = re.compile(rf"{_NUMBER}((–| – | to | of | in | → |/| / | ± ){_NUMBER})?")
#: A column with text longer than this wraps; shorter ones stay on one line.
_SHORT = 18
# As in outputs.css, for a roomy table and a tight one: the size of its type, the padding of a
# cell and the least width of a long one, the last two in digits.
_ROOMY, _TIGHT = (0.9, 2.4, 20), (0.8, 1.2, 15)
#: The digits that fit in one place of a row that has become a block.
_PLACE = 10.5


def _kind(cells: Iterable[str | Html]) -> str:
    filled = [cell for cell in cells if cell not in (DASH, "")]
    if filled and all(isinstance(cell, str) and _NUMERIC.fullmatch(cell) for cell in filled):
        return "lm-number"
    long = any(isinstance(cell, Html) or len(cell) > _SHORT for cell in filled)
    return "lm-long" if long else "lm-short"


def _needs(
    names: Sequence[str], kinds: Sequence[str], columns: Sequence[Sequence[str]], tight: bool
) -> int:
    """The width of page, in digits, below which the table would not fit."""
    size, padding, long = _TIGHT if tight else _ROOMY
    total = 0.0
    for name, kind, cells in zip(names, kinds, columns, strict=True):
        wraps = kind == "lm-long" or (tight and kind == "lm-short")
        body = (widths.word if wraps else widths.line)(cells)
        total += padding + max(widths.word([name], bold=True), body, long * (kind == "lm-long"))
    # The reader's font is not the one that was measured.
    return max(20, math.ceil(total * size * 1.03))


def _spans(kind: str, cells: Sequence[str], first: bool) -> list[str]:
    """For each cell of a column, the class that gives it room when its row is a block."""

    def span(width: float) -> str:
        if width <= _PLACE:
            return ""
        return "lm-across" if first or width > 2 * _PLACE else "lm-double"

    # Short cells all get the same room, so that a value keeps its place from block to block.
    if kind != "lm-long" or first:
        return [span(widths.line(cells, bold=first))] * len(cells)
    return [span(widths.line([cell])) for cell in cells]


def table(
    names: Sequence[str],
    rows: Sequence[Sequence[str | Html]],
    classes: Mapping[int, str] | None = None,
    note: str = "",
) -> Html:
    """Text to the left and numbers to the right. `classes` styles rows, by position.

    Where the table would not fit it is tightened, and then each row becomes a labelled block.
    """
    columns = [[row[index] for row in rows] for index in range(len(names))]
    kinds = [_kind(column) for column in columns]
    texts = [[widths.plain(cell) for cell in column] for column in columns]
    spans = [_spans(kind, texts[index], index == 0) for index, kind in enumerate(kinds)]

    def line(row: int) -> Html:
        cells = (
            el(f"td.{kind}.{span[row]}", cell, **{"data-name": name})
            for name, kind, span, cell in zip(names, kinds, spans, rows[row], strict=True)
        )
        return el(f"tr.{(classes or {}).get(row, '')}", cells)

    head = el("tr", (el(f"th.{kind}", name) for kind, name in zip(kinds, names, strict=True)))
    body = lines(map(line, range(len(rows))))
    whole = el("table.lm-table", "\n", el("thead", head), el("tbody", body))
    roomy, tight = (_needs(names, kinds, texts, tight) for tight in (False, True))
    scroll = el("div.lm-scroll", whole, tabindex="0")
    below = join("\n", el("p.lm-note", note)) if note else None
    return join(el("div.lm-fit", scroll, style=f"--lm-roomy:{roomy};--lm-tight:{tight}"), below)
