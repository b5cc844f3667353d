"""What two versions of any game differ in: their findings, and the fields of their specs."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from ...base.words import clipped, some
from ...spec.base import File
from ..html.markup import Content, el
from ..html.tables import DASH
from .layout import folded, prose, table


def edits(before: File, after: File) -> Iterator[Content]:
    """A table of the fields that differ between two specs."""
    rows = list(_differences("", before.model_dump(), after.model_dump()))
    listing = table(["Where", "Before", "Now"], rows) or prose("The two specs say the same.")
    yield el("h3", "The edit itself")
    yield folded(some(len(rows), "difference"), listing) if len(rows) > 15 else listing


def _by_id(value: Any) -> Any:
    if isinstance(value, list | tuple) and all(isinstance(v, Mapping) and "id" in v for v in value):
        return {item["id"]: item for item in value}
    return value


def _differences(place: str, before: Any, after: Any) -> Iterator[tuple[str, str, str]]:
    old, new = _by_id(before), _by_id(after)
    if not (isinstance(old, Mapping) and isinstance(new, Mapping)):
        if before != after:
            yield place, _shown(before), _shown(after)
        return
    for key in dict.fromkeys([*old, *new]):
        # A step is node.option, so the lists that hold those need no naming.
        inner = place if key in ("dialogue", "options") and old is before else f"{place}.{key}"
        yield from _differences(inner.removeprefix("."), old.get(key), new.get(key))
    if old is not before and [k for k in old if k in new] != [k for k in new if k in old]:
        yield f"{place or 'dialogue'} (order)", _shown(list(old)), _shown(list(new))


def _shown(value: Any) -> str:
    if value is None or value == ():
        return DASH
    if isinstance(value, Mapping) and "id" in value:
        return clipped(str(value.get("text") or value.get("name") or value["id"]), 160)
    if isinstance(value, list | tuple):
        return clipped("; ".join(map(_shown, value)), 160)
    plain = json.dumps(dict(value), default=str) if isinstance(value, Mapping) else str(value)
    return clipped(plain, 160)
