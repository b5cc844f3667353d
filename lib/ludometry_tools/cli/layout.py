"""Tables, bars and paragraphs as lines of text."""

import shutil
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence

from ludometry.base.words import clipped

from .console import safe

#: How many rows of a long list are shown. The JSON has them all.
MOST = 30


def _width(text: str) -> int:
    spacing = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in spacing)


def number(value: float | None, unit: str = "") -> str:
    """A figure, with thousands marked from 10,000; `-` where there is none."""
    if value is None:
        return "-"
    return (f"{value:,}" if abs(value) >= 10_000 else str(value)) + unit


def bar(value: float, full: float, length: int = 20) -> str:
    return "█" * max(round(length * value / full), 1) if value > 0 else ""


def heading(title: str, subtitle: str = "") -> list[str]:
    title = safe(clipped(title, 100))
    return [title, "─" * _width(title), *paragraph(subtitle), ""]


def paragraph(text: str, indent: str = "", first: str | None = None) -> list[str]:
    """Text wrapped to the terminal, keeping its own line breaks."""
    columns = max(40, min(shutil.get_terminal_size((100, 0)).columns, 100))
    lines: list[str] = []
    for part in text.splitlines():
        part = safe(" ".join(part.split()))
        # Chinese takes two columns for each character.
        room = max(20, columns * len(part) // max(_width(part), 1) - 1)
        start = indent if lines or first is None else first
        lines += textwrap.wrap(
            part, room, initial_indent=start, subsequent_indent=indent, break_on_hyphens=False
        )
    return lines


def table(align: str, rows: Iterable[Sequence[object]]) -> list[str]:
    """Rows in columns, with a `<` or `>` in `align` for each. An empty column is left out."""
    cells = [[safe(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        padded = []
        for cell, side, width in zip(row, align, widths, strict=True):
            space = " " * (width - _width(cell))
            padded += [cell + space if side == "<" else space + cell] if width else []
        lines.append(("  " + "  ".join(padded)).rstrip())
    return lines


def rest(total: int, shown: int = MOST) -> list[str]:
    """The line that owns up to a list cut short."""
    return [f"  and {total - shown:,} more; --json lists them all"] if total > shown else []
