"""What two versions of any game differ in: their findings, and the fields of their specs."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...base.shares import interval
from ...base.words import clipped, some
from ...findings.model import Finding
from ...spec.base import File
from ..html.markup import Content, el
from ..html.tables import DASH
from .cards import in_full, index
from .layout import folded, prose, table


def differs(count: int, total: int, other: int, other_total: int) -> bool:
    """Whether two sampled shares are further apart than chance would put them."""
    (low, high), (other_low, other_high) = interval(count, total), interval(other, other_total)
    return high < other_low or other_high < low


class Turnover(NamedTuple):
    """The findings of one version alone. For the `unsure`, that may not be the edit's doing."""

    gone: list[Finding]
    new: list[Finding]
    unsure_gone: list[Finding]
    unsure_new: list[Finding]
    remaining: int

    @property
    def summary(self) -> str:
        gone = some(len(self.gone), "finding") if self.gone else "no finding"
        return f"{gone} gone and {len(self.new) or 'none'} new"


def turnover(
    before: Sequence[Finding],
    after: Sequence[Finding],
    surely_gone: Callable[[Finding], bool],
    surely_new: Callable[[Finding], bool],
) -> Turnover:
    was, now = ({(f.topic, f.subject, f.severity): f for f in each} for each in (before, after))
    gone = {f: surely_gone(f) for key, f in was.items() if key not in now}
    new = {f: surely_new(f) for key, f in now.items() if key not in was}
    return Turnover(
        [f for f, sure in gone.items() if sure],
        [f for f, sure in new.items() if sure],
        [f for f, sure in gone.items() if not sure],
        [f for f, sure in new.items() if not sure],
        len(was.keys() & now.keys()),
    )


def turnover_lists(change: Turnover, findings: Sequence[Finding]) -> Iterator[Content]:
    anchors = in_full(findings)
    yield prose(f"{change.summary.capitalize()}; {change.remaining or 'none'} in both versions.")
    for heading, part in {"New": change.new, "Gone": change.gone}.items():
        if part:
            yield el("h3", heading)
            yield el(f"div.{heading.lower()}", index(part, anchors))
    if change.unsure_gone or change.unsure_new:
        yield el("h3", "Not counted either way")
        yield prose(
            "Only one version shows these, but chance or a limit on the search could be why."
        )
        rows = [(clipped(f.title, 200), "before") for f in change.unsure_gone]
        rows += [(clipped(f.title, 200), "now") for f in change.unsure_new]
        yield table(["Finding", "Seen only"], rows)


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
