"""The view of a story's length: of its script, of a playthrough, and of what is seldom seen."""

from collections.abc import Callable
from dataclasses import astuple

from ludometry.base.errors import Place
from ludometry.base.words import share, some

from ...measures.length import Reading
from .blocks import Cited, Table, View, bar

_MOST_COSTLY = 10


def length_view(found: Reading, short: Callable[[Place], str]) -> View:
    """`short` gives a place as it is to be shown."""
    unit, walks, names = found.unit, found.sample.walks, found.sample.outline.endings
    yield (
        f"{'The script has' if found.whole else 'The walks met'} {found.script:,} {unit}. Minutes"
        f" are at {found.pace:g} {unit} each."
    )
    spans = [(names.get(ending, ending), span) for ending, span in found.by_ending.items()]
    if len(spans) != 1:
        spans.insert(0, ("(any)", found.playthrough))
    stopped = sum(walk.ending is None for walk in walks)
    yield Table(
        ["Ending", "Walks", unit.capitalize(), "Least", "Most", "Minutes"],
        [(name, *astuple(span)) if span else (name, 0, *[None] * 4) for name, span in spans],
        f"{some(stopped, 'walk')} reached no ending." if stopped else "",
    )
    yield Table(
        ["Playthroughs", "Share of the text seen", ""],
        [(count, f"{seen}‰", bar(seen, 1000)) for count, seen in enumerate(found.seen, 1)],
    )
    rows = [
        (
            Cited(short(each.place) if each.place and each.place.line else "", each.node),
            each.size,
            share(each.walks, len(walks)),
            each.text,
        )
        for each in found.costly
        if each.walks < len(walks)
    ]
    yield Table(
        ["Where", unit.capitalize(), "Seen by", "Begins"],
        rows[:_MOST_COSTLY],
        summary="The longest passages that the fewest walks see",
    )
