"""`ludometry coverage`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path

import ludometry as lm
from ludometry.base.files import artifact, write_all
from ludometry.base.words import clipped, per_thousand
from ludometry.measures.odds import was_searched

from .. import flags
from ..findings import said, troubles
from ..games import open_story
from ..layout import MOST, heading, number, paragraph, rest, table
from ..result import Result

USAGE = "[STORY]"
ABOUT = """\
What a sample missed, and what nothing can reach.

  ludometry coverage mine.yaml --walks 100
  ludometry coverage mine.ink --strategy cover
"""
_COLUMNS = ("kind", "id", "status", "walks", "first_walk", "odds", "walks_needed")
_TITLES = {
    "never": "Can never be reached",
    "missed": "Reachable, but missed",
    "unseen": "Not reached by any walk, and undecided",
}


def configure(parser: ArgumentParser) -> None:
    flags.any_story(parser)


def run(args: Namespace) -> Result:
    from ludometry.output.endings import coverage_json

    from ...findings.facts import StoryFacts
    from ...findings.story import coverage_checks

    opened = open_story(args)
    sample = lm.sample(opened.game, **opened.sampling)
    facts = StoryFacts(opened.game, sample, opened.limits, name=str(opened.path))
    covered = facts.coverage
    places = {
        i.id: line
        for i in covered.items
        if i.kind != "ending" and (line := facts.line(i.kind, i.id))
    }
    data = coverage_json(covered, sample, facts.exact) | {"source_lines": places or None}

    def save(folder: Path) -> tuple[Path, ...]:
        rows = [[getattr(item, column) for column in _COLUMNS] for item in covered.items]
        return write_all(artifact(folder / "coverage", data, (_COLUMNS, rows)), opened.inputs)

    checks, notes = said(facts)
    lines = [
        *heading(*opened.heading("coverage", sample)),
        *_totals(covered, was_searched(facts.exact)),
        *_gaps(covered, sample, places),
        *_ranges(sample),
        *troubles(facts, opened.words),
    ]
    return Result(data, lines, (*coverage_checks(facts), *checks), notes, save=save)


def _totals(covered: lm.Coverage, searched: bool) -> list[str]:
    statuses = ["seen", "missed", "never"] if searched else ["seen"]
    if covered.reason or covered.of(status="unseen"):
        statuses.append("unseen")
    heads = ["undecided" if searched and s == "unseen" else s for s in statuses]
    rows: list[list[object]] = [["", "in all", *heads]]
    for kind in ("node", "option", "ending"):
        found: list[str] = [item.status for item in covered.items if item.kind == kind]
        rows.append([f"{kind}s", len(found), *map(found.count, statuses)])
    why = (
        paragraph(f"The search was not whole: {covered.reason}.", "  ")
        if covered.reason and searched
        else []
    )
    return [*table("<>" + ">" * len(statuses), rows), *why]


def _gaps(covered: lm.Coverage, sample: lm.Sample, places: Mapping[str, str]) -> Iterator[str]:
    outline = sample.outline

    def words(item: lm.Item) -> str:
        if item.kind == "option":
            return clipped(outline.options[item.id].text, 44)
        name = outline.endings.get(item.id, "") if item.kind == "ending" else ""
        return "" if name == item.id else clipped(name, 44)

    for status, title in _TITLES.items():
        items = [item for item in covered.items if item.status == status]
        if not items:
            continue
        items.sort(key=lambda item: (item.kind != "ending", item.kind, item.odds or 0))
        yield from ("", title)
        if status == "missed" and not covered.reason:
            header = ("", "", "odds", "random walks to see it (95%)")
            rows = [
                (
                    i.kind,
                    clipped(i.id),
                    "-" if i.odds is None else per_thousand(i.odds or 1e-300),
                    number(i.walks_needed),
                )
                for i in items
            ]
            yield from table("<<>>", [header, *rows[:MOST]])
        else:
            rows = [
                (i.kind, clipped(i.id), places.get(i.id, "") * (i.kind != "ending"), words(i))
                for i in items
            ]
            yield from table("<<<<", rows[:MOST])
        yield from rest(len(items))


def _ranges(sample: lm.Sample) -> Iterator[str]:
    if ranges := lm.ranges(sample):
        rows = [(clipped(name), *map(number, bounds)) for name, bounds in ranges.items()]
        yield from ("", "Variables", *table("<>>", [("", "lowest", "highest"), *rows[:MOST]]))
        yield from rest(len(rows))
