"""Tables of results, and the self-check that closes a section."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from ..base.checks import Check, enforce
from ..output.html import tables
from ..output.html.tables import DASH
from .display import emit


def _cell(value: Any, form: str = "") -> str:
    if isinstance(value, (set, frozenset)):
        value = sorted(value)
    if isinstance(value, (tuple, list, np.ndarray)):
        return ", ".join(_cell(item, form) for item in value) or DASH
    if pd.isna(value):
        return DASH
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    if form and not isinstance(value, str):
        return form.format(value) if "{" in form else format(value, form)
    if isinstance(value, Real) and not isinstance(value, Integral):
        # The last digits of a float differ between machines.
        return np.format_float_positional(float(value), 6, fractional=False, trim="-")
    return str(value)


def _tabulated(rows: Iterable[Any], columns: Sequence[str] | None) -> tuple[list[str], list[Any]]:
    """The names of the columns, and each row as a list, from any shape that `table` takes."""
    data: list[Any]
    if isinstance(rows, pd.DataFrame):
        names, data = list(rows.columns), list(rows.itertuples(index=False))
    else:
        data = list(rows.items() if isinstance(rows, Mapping) else rows)
        names = list(getattr(data[0], "_fields", ())) if data else []
        if data and isinstance(data[0], Mapping):
            names = list(dict.fromkeys(key for row in data for key in row))
            if columns and set(columns) <= set(names):
                names = list(columns)
            data = [[row.get(name) for name in names] for row in data]
    names = [str(name) for name in (names if columns is None else columns)]
    data = [list(row) for row in data]
    for number, row in enumerate(data, 1):
        if len(row) != len(names):
            raise ValueError(f"row {number} has {len(row)} values for {len(names)} columns")
    return names, data


def _written(
    names: list[str], rows: list[list[str]], classes: Mapping[int, str], note: str
) -> tuple[str, str]:
    """A table as HTML and as plain text."""
    plain = pd.DataFrame(rows, columns=names).to_string(index=False) if rows else "No rows."
    html = tables.table(names, rows, classes, note if note or rows else plain)
    return html.source, f"{plain}\n{note}" if note else plain


def table(
    rows: Iterable[Any],
    columns: Sequence[str] | None = None,
    *,
    formats: Mapping[str, str] | None = None,
    mark: Collection[int] = (),
    caption: str = "",
) -> None:
    """Display every row and column of a table, text to the left and numbers to the right.

    `rows` holds sequences, named by `columns`; named tuples, mappings and a DataFrame name
    their own. None shows as a dash, a boolean as yes or no, a float to six significant digits.
    `formats` gives a column a format spec (`","`) or a template (`"{}‰"`), and `mark` lists the
    positions of rows to highlight.

    >>> nb.table([("Strike", 6, True), ("Guard", None, False)], ["Card", "Damage", "Attack"])
      Card Damage Attack
    Strike      6    yes
     Guard      –     no
    """
    emit(*laid_out(rows, columns, formats or {}, mark, caption))


def laid_out(
    rows: Iterable[Any],
    columns: Sequence[str] | None,
    formats: Mapping[str, str],
    mark: Collection[int] = (),
    caption: str = "",
) -> tuple[str, str]:
    """What `table` displays, as HTML and as plain text."""
    names, data = _tabulated(rows, columns)
    if unknown := [name for name in formats if name not in names]:
        raise ValueError(f"formats names {unknown}, but the columns are {names}")
    cells = [
        [_cell(value, formats.get(name, "")) for name, value in zip(names, row, strict=True)]
        for row in data
    ]
    marked = {range(len(cells))[index]: "lm-marked" for index in mark}
    return _written(names, cells, marked, caption)


def self_check(checks: Iterable[Check]) -> None:
    """Display checks with their evidence and count the soft warnings. If a hard check failed,
    raise `CheckFailed` after showing the table.

    >>> nb.self_check([lm.hard("shares add up", True, "6 + 4"), lm.soft("even", False, "6 > 4")])
     Result         Check Tier Evidence
       pass shares add up hard    6 + 4
    warning          even soft    6 > 4
    Hard checks: 1 of 1 passed. Soft warnings: 1.
    """
    checks = tuple(checks)
    if not checks:
        raise ValueError("a self-check needs at least one check")
    results = ["pass" if c.passed else "warning" if c.tier == "soft" else "FAIL" for c in checks]
    hard = [check.passed for check in checks if check.tier == "hard"]
    warnings = results.count("warning")
    written = _written(
        ["Result", "Check", "Tier", "Evidence"],
        [[r, c.claim, c.tier, c.evidence or DASH] for r, c in zip(results, checks, strict=True)],
        {index: f"lm-check lm-{result.lower()}" for index, result in enumerate(results)},
        f"Hard checks: {sum(hard)} of {len(hard)} passed. Soft warnings: {warnings}.",
    )
    emit(*written)
    enforce(checks)
