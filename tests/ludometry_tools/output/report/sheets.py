"""Run a worksheet in this process, on any game, and keep what it says."""

import re
from dataclasses import dataclass, field
from functools import cache

import pytest

from ludometry import notebook as nb
from tests.book import pages
from tests.ludometry_tools.output.report import games

STORY, DECK = (pages.BOOK / name for name in ("19-your-story.md", "20-your-deck.md"))

#: The headings of section 19 whose cells are about the ferry, whatever the story at the top.
_INK = {"If you write in ink", "Catch the rare error", "Find the richest fiddler"}
_SETTING = re.compile(r"(?m)^([A-Z_]+) = .*")
_HEADING = re.compile(r"(?m)^#{2,3} (.*)")


@dataclass
class Sheet:
    """The sentences and captions of a run, its tables by their column heads, and its charts."""

    sentences: list = field(default_factory=list)
    tables: dict = field(default_factory=dict)
    charts: dict = field(default_factory=dict)

    @property
    def text(self):
        return "\n".join(self.sentences)

    def rows(self, *columns):
        """The rows of the table whose heads begin so; none if there is no such table."""
        return next((v for k, v in self.tables.items() if k[: len(columns)] == columns), [])

    def findings(self):
        return {row[1]: row for row in self.rows("Severity", "Finding")}


@cache
def _cells(page):
    return pages.with_sentences(pages.read(page)).cells


def settings(page):
    """The names of a page's settings, once for each time that one is defined."""
    code = (cell.source for cell in _cells(page) if cell.cell_type == "code")
    return [name for source in code for name in _SETTING.findall(source)]


def with_settings(source, values):
    def line(match):
        return f"{match[1]} = {values[match[1]]!r}" if match[1] in values else match[0]

    return _SETTING.sub(line, source)


def run(page, data, folder, *, ink=False, draw=False, **values):
    """Run a page on a game, with some settings changed. A claim that lapses raises."""
    values[settings(page)[0]] = str(games.saved(data, folder / "我的.json"))
    assert values.keys() <= set(settings(page))
    sheet, table, show = Sheet(), nb.table, nb.show

    def keep_table(rows, columns, **options):
        table(rows, columns, **options)
        sheet.tables[tuple(columns)] = [tuple(row) for row in rows]
        sheet.sentences.append(options.get("caption", ""))

    def keep_chart(chart):
        if draw:
            show(chart)
        sheet.charts[chart.title] = chart
        sheet.sentences.append(chart.caption)

    def keep_checks(checks):
        self_check(checks)
        sheet.tables["Check",] = [(check.claim, check.passed) for check in checks]

    self_check = nb.self_check
    stand_ins = {"say": sheet.sentences.append, "table": keep_table, "show": keep_chart}
    stand_ins |= {"self_check": keep_checks, "OUT": folder / "out", "setup": lambda: None}
    names, heading = {"errors": []}, ""  # the self-check replays the ferry's errors
    with pytest.MonkeyPatch.context() as patch:
        for name, value in stand_ins.items():
            patch.setattr(nb, name, value)
        for cell in _cells(page):
            if cell.cell_type == "markdown":
                heading = [heading, *_HEADING.findall(cell.source)][-1]
            elif ink or heading not in _INK:
                exec(with_settings(cell.source, values), names)
    return sheet
