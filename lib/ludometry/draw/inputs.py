"""Plain mappings, as callers write them, turned into the parts of a chart."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from .charts import Datum, Guide, Range, Series
from .colours import SOFT, WHITE, Colours, blend, chosen, of_series
from .text import clean

#: {key: value} or {series: {key: value}}; (key, value) pairs may stand for a mapping.
Data: TypeAlias = Mapping[Any, Any] | Iterable[tuple[Any, Any]]
Table: TypeAlias = dict[Any, dict[Any, Any]]


def number(value: Any) -> float:
    """A plain number. Fractions keep nine figures, so that a last bit never changes a file."""
    if isinstance(value, str) or not hasattr(value, "__float__") or not math.isfinite(value):
        raise ValueError(f"a chart needs finite numbers, not {value!r}")
    rounded = value if value == int(value) else float(f"{float(value):.9g}")
    return int(rounded) if rounded == int(rounded) else rounded


def missing(value: Any) -> bool:
    return value is None or value != value


def pairs(data: Any) -> list[tuple[Any, Any]]:
    return [] if data is None else list(data.items() if hasattr(data, "items") else data)


def nested(data: Data) -> list[tuple[Any, Any]]:
    """(series, its data) for each series. Flat data are one series with no name."""
    items = pairs(data)
    deep = any(isinstance(value, Iterable) and not isinstance(value, str) for _, value in items)
    return items if deep else [("", items)]


def table(data: Data) -> Table:
    return {name: dict(pairs(values)) for name, values in nested(data)}


def extra(given: Mapping[Any, Any] | None, series: Any, key: Any) -> Any:
    """An entry of a mapping that is keyed by label, or by series and then label."""
    inner = None if given is None else given.get(series)
    if inner is not None and hasattr(inner, "items"):
        return inner.get(key)
    found = None if given is None else given.get(key)
    return None if hasattr(found, "items") else found


def keys_of(rows: Table) -> list[Any]:
    return list(dict.fromkeys(key for row in rows.values() for key in row))


def guides(rules: Data | None, spans: Data | None = None) -> tuple[Guide, ...]:
    shaded = (Guide(clean(name), *sorted(map(number, span))) for name, span in pairs(spans))
    lines = (Guide(clean(name), number(at)) for name, at in pairs(rules) if not missing(at))
    return (*shaded, *lines)


def places(marked: Iterable[Guide]) -> list[float]:
    return [at for guide in marked for at in (guide.start, guide.stop) if at is not None]


def extent(values: Iterable[float]) -> Range:
    found = list(values) or [0]
    return min(found), max(found)


def bar_series(
    rows: Table, at: Mapping[Any, float], colours: Colours, stacked: bool
) -> tuple[Series, ...]:
    """Series of bars or columns, coloured by label if the labels have colours, else by series."""
    named = colours if isinstance(colours, Mapping) else {}
    if len(rows) == 1:
        by_label = any(key in named for key in at) or not any(name in named for name in rows)
    else:
        by_label = any(key in named for key in at) and not any(name in named for name in rows)
    ends: dict[tuple[Any, bool], float] = {}
    series = []
    for position, (name, row) in enumerate(rows.items()):
        own = SOFT if by_label and len(rows) > 1 else of_series(colours, name, position)
        tone = position if by_label else 0
        data = []
        for key, value in row.items():
            if not missing(value):
                value = number(value)
                base = ends.get((key, value < 0), 0) if stacked else 0
                ends[key, value < 0] = base + value
                colour = (by_label and chosen(colours, key)) or own
                data.append(Datum(at[key], value, *_toned(colour, tone, len(rows)), base))
        fill, edge = _toned(own, tone, len(rows))
        series.append(Series(clean(name), fill, tuple(data), edge=edge))
    return tuple(series)


def _toned(colour: str, tone: int, tones: int) -> tuple[str, str | None]:
    """Fill and outline: solid for the first series, and paler for each one after it."""
    return (blend(colour, WHITE, tone / max(2, tones - 1)), colour) if tone else (colour, None)


def reach(series: Iterable[Series], rules: Iterable[Guide] = ()) -> Range:
    return extent([0, *(v for s in series for d in s.data for v in d.reach), *places(rules)])
