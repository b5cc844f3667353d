"""The sections of the report on a log of play."""

from collections.abc import Iterator, Sequence

from ludometry.base.words import clipped, listed
from ludometry.checks.deck import DEAD_LIMIT
from ludometry.draw.deck import ledger_chart
from ludometry.draw.plots import column_chart, histogram

from ...findings.model import Finding
from ...logs.logged import Logged
from ..views.rhythm import percentiles_table, runs_table
from .deck import MOST_CHARTED
from .findings import findings_section
from .html import Part, Section, method_section


def log_sections(seen: Logged, findings: Sequence[Finding], name: str) -> list[Section]:
    clear = "In at least 19 runs of 20 the rewards last, and in as many the budget holds."
    by = f"with the same {listed(seen.log.by)}" if seen.log.by else "of the file"
    method = {
        "A run": f"The rows {by}, in the order of the file. Encounters are numbered from 0.",
        "A reward": "An encounter that paid gold. If the log records no gold, it is a win.",
        "Left out": " ".join(seen.log.notes),
        "The limits": f"A defeat adds 1 to frustration and a win clears it; the budget is"
        f" {seen.budget}. Dead actions may be {DEAD_LIMIT}‰ of all actions. Both limits are"
        " conventions, not facts about people.",
        "What a log shows": "What these players did, and not how it felt. A paused run and an"
        " abandoned one look the same here.",
    }
    return [
        findings_section(findings, lambda finding: None, lambda place: name, clear),
        Section("runs", "Over runs", _over_runs(seen) if len(seen.log) > 1 else ()),
        Section("rhythm", "Run by run", _each_run(seen)),
        method_section(method),
    ]


def _over_runs(seen: Logged) -> Iterator[Part]:
    note = "A run with no defeat, or no break point, is counted at its full length."
    yield percentiles_table(seen.figures, note)
    if len(seen.reached) <= MOST_CHARTED:
        caption = (
            "Each rate counts only the runs that reached that encounter;"
            f" {seen.reached[-1]:,} reached the last."
        )
        rates = dict(enumerate(seen.win_rates))
        yield column_chart("Win rates", rates, x="Encounter", y="Win rate (‰)", caption=caption)
    if len((dead := seen.figures["dead_actions"]).counts) > 1:
        yield histogram("Dead actions", dead.values, x="Dead actions", y="Runs")


def _each_run(seen: Logged) -> Iterator[Part]:
    yield runs_table(seen)
    ranked = sorted(seen.ledgers, key=lambda key: seen.ledgers[key].rhythm.dead_share)
    shown = {ranked[(len(ranked) - 1) // 2]: "The median run", ranked[-1]: "The driest run"}
    for key, title in shown.items():
        if (book := seen.ledgers[key]).rhythm.actions and len(book.rhythm.rows) <= MOST_CHARTED:
            title = f"{title}: {clipped(seen.called(key))}" if ranked[1:] else "The run"
            yield ledger_chart(book, title=title, unit="defeats")
