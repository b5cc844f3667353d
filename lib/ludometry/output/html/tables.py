"""A responsive HTML table, which adapts to a narrow page and hides no cell."""

import re
from collections.abc import Mapping, Sequence

from .columns import DASH, ROOMY, TIGHT, UPRIGHT, Column, needs
from .markup import Html, el, join, lines

__all__ = ["DASH", "table"]

#: In digits: the page of a small phone and of a large one, and the widest column worth pinning.
_SMALL_PHONE, _LARGE_PHONE, _PINNED = 38, 48, 18
_FLAG = re.compile(r"(?<![\w-])(--[a-z][a-z-]{0,18})")


def _flags_whole(cell: str | Html) -> Html:
    """A browser would otherwise end a line with a flag's two hyphens."""
    if isinstance(cell, Html) or not _FLAG.search(cell):
        return join(cell)
    parts = enumerate(_FLAG.split(cell))
    # One span round it all, since a card would give each part a row of its own.
    return el("span", (el("span.lm-whole", part) if n % 2 else part for n, part in parts))


def _stacks_below(columns: Sequence[Column], checks: bool) -> int | None:
    """The width below which rows become cards. None for a table that is read down its columns."""
    tight = needs(columns, TIGHT)
    if checks or any(column.prose for column in columns):
        return max(tight, _LARGE_PHONE)
    wordy = sum(column.kind == "lm-long" for column in columns) > 1
    return tight if wordy and tight > _SMALL_PHONE else None


def table(
    names: Sequence[str],
    rows: Sequence[Sequence[str | Html]],
    classes: Mapping[int, str] | None = None,
    note: str = "",
) -> Html:
    """Text to the left and numbers to the right. `classes` styles rows, by position.

    Where the table would not fit it is tightened. After that, rows of prose become labelled cards.
    Any other table stands its headings upright and at last scrolls, or on paper becomes cards.
    """
    classes = classes or {}
    columns = [Column(name, [row[index] for row in rows]) for index, name in enumerate(names)]
    cards = _stacks_below(columns, any("lm-check" in name for name in classes.values()))
    styles = [
        f"{column.kind}.{'lm-prose' if column.prose else ''}.{column.span(first=n == 0)}"
        for n, column in enumerate(columns)
    ]

    def heading(column: Column) -> Html:
        turns = column.turns and not cards
        return el(f"th.{column.kind}", el("span.lm-turns", column.name) if turns else column.name)

    def line(row: int) -> Html:
        cells = (
            el(f"td.{style}", _flags_whole(cell), **{"data-name": name})
            for name, style, cell in zip(names, styles, rows[row], strict=True)
        )
        return el(f"tr.{classes.get(row, '')}", cells)

    head, body = el("tr", map(heading, columns)), lines(map(line, range(len(rows))))
    whole = el("table.lm-table", "\n", el("thead", head), el("tbody", body))
    tight = cards or needs(columns, TIGHT)
    least = cards or min(tight, needs(columns, UPRIGHT))
    sizes = f"--lm-roomy:{needs(columns, ROOMY)};--lm-tight:{tight};--lm-floor:{least}"
    last_resort = ""
    if cards:
        last_resort = "lm-stacks"
    elif columns and columns[0].width(UPRIGHT) <= _PINNED:
        last_resort = "lm-pins"
    scroll = el(f"div.lm-scroll.{last_resort}", whole, tabindex="0")
    below = join("\n", el("p.lm-note", note)) if note else None
    return join(el("div.lm-fit", el("div.lm-squeeze", scroll), style=sizes), below)
