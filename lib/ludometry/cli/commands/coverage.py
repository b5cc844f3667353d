"""`ludometry coverage`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path

import ludometry as lm

from ...base.words import clipped, per_thousand
from .. import flags, stops
from ..games import open_story
from ..layout import MOST, heading, number, rest, table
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
    "unseen": "Not reached by any walk",
}


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "STORY", "a story spec or an ink story")
    flags.seed(parser)
    for add in (flags.output, flags.sampling, flags.search, flags.ink):
        add(parser)


def run(args: Namespace) -> Result:
    from ...findings.story_checks import coverage_checks, odds_checks, sample_checks
    from ...output.endings import coverage_json

    opened = open_story(args)
    sample, explored = opened.sample(), lm.explore(opened.story, opened.limits)
    covered, exact = lm.coverage(explored, sample), lm.odds(explored)
    places = {} if isinstance(opened.story, lm.Story) else opened.story.lines
    data = coverage_json(covered, sample, exact) | {"source_lines": places or None}

    def save(folder: Path) -> list[Path]:
        rows = [[getattr(item, column) for column in _COLUMNS] for item in covered.items]
        return [
            lm.write_json(folder / "coverage.json", data, inputs=opened.inputs),
            lm.write_csv(folder / "coverage.csv", _COLUMNS, rows, inputs=opened.inputs),
        ]

    checks = [*sample_checks(sample, None), *odds_checks(exact), *coverage_checks(covered)]
    lines = [
        *heading(f"{opened.title}: coverage", stops.method(sample)),
        *_totals(covered),
        *_gaps(covered, sample, places),
        *_ranges(sample),
        *stops.troubles(opened, sample, exact),
    ]
    return Result(
        data, lines, (*checks, *opened.ink_checks(sample)), opened.notes(sample), save=save
    )


def _totals(covered: lm.Coverage) -> list[str]:
    statuses = ("seen", "unseen") if covered.reason else ("seen", "missed", "never")
    rows: list[list[object]] = [["", "in all", *statuses]]
    for kind in ("node", "option", "ending"):
        found: list[str] = [item.status for item in covered.items if item.kind == kind]
        rows.append([f"{kind}s", len(found), *map(found.count, statuses)])
    return table("<>" + ">" * len(statuses), rows)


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
        if status == "missed":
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
            rows = [(i.kind, clipped(i.id), places.get(i.id, ""), words(i)) for i in items]
            yield from table("<<<<", rows[:MOST])
        yield from rest(len(items))


def _ranges(sample: lm.Sample) -> Iterator[str]:
    if ranges := lm.ranges(sample):
        rows = [(clipped(name), *map(number, bounds)) for name, bounds in ranges.items()]
        yield from ("", "Variables", *table("<>>", [("", "lowest", "highest"), *rows[:MOST]]))
        yield from rest(len(rows))
