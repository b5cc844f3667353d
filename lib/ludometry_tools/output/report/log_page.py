"""The report on a log of play."""

from pathlib import PurePath

from ludometry.base.words import clipped, known, listed, some
from ludometry.checks.deck import DEAD_LIMIT
from ludometry.draw.deck import ledger_chart
from ludometry.draw.plots import column_chart, histogram
from ludometry.output.html.markup import Content

from ...findings.log import log_findings
from ...findings.model import Finding, summary
from ...logs.logged import Logged
from .cards import findings_section
from .deck_sections import FIGURES, MOST_CHARTED
from .layout import Section, document, figure, folded, table, terms


def log_page(seen: Logged, name: str) -> tuple[str, tuple[Finding, ...], str]:
    """Its summary, its findings and its HTML."""
    findings, log, name = log_findings(seen), seen.log, PurePath(name).name
    clear = "In at least 19 runs of 20 the rewards last, and in as many the budget holds."
    sections = [
        findings_section(findings, lambda f: None, lambda place: name, clear),
        *([_over_runs(seen)] if len(log) > 1 else []),
        _each_run(seen),
        _method(seen),
    ]
    size = f"{some(len(log), 'run')}, {some(sum(seen.reached), 'encounter')}"
    said = summary(findings)
    about = f"Ludometry report on a log · {size}"
    return said, findings, document(name, about, f"{said.capitalize()}.", sections)


def _over_runs(seen: Logged) -> Section:
    rows = (
        (FIGURES[name], *map(str, (each.low, each.median, each.high)))
        for name, each in seen.figures.items()
    )
    note = "A run that never loses, or never breaks, counts as the number of its encounters."
    names = ["Figure", "5th percentile", "Median", "95th percentile"]
    content: list[Content] = [table(names, rows, note=note)]
    if len(seen.reached) <= MOST_CHARTED:
        caption = "Each rate counts only the runs that reached that encounter;"
        caption += f" {seen.reached[-1]:,} reached the last."
        rates = dict(enumerate(seen.win_rates))
        chart = column_chart("Win rates", rates, x="Encounter", y="Win rate (‰)", caption=caption)
        content.append(figure(chart))
    if len((dead := seen.figures["dead_actions"]).counts) > 1:
        content.append(figure(histogram("Dead actions", dead.values, x="Dead actions", y="Runs")))
    return Section("runs", "Over runs", content)


def _each_run(seen: Logged) -> Section:
    rows = [
        (
            *(clipped(value) for value in key),
            *map(known, (len(beat.rows), beat.rewards, beat.actions, beat.dead_actions)),
            *(known(beat.break_point), known(beat.spread), beat.shape),
        )
        for key, beat in ((key, book.rhythm) for key, book in seen.ledgers.items())
    ]
    names = ["Encounters", "Rewards", "Actions", "Dead actions", "Break point", "Spread", "Shape"]
    listing = table([*seen.log.by, *names], rows)
    content: list[Content] = [folded(some(len(rows), "run"), listing) if rows[15:] else listing]
    ranked = sorted(seen.ledgers, key=lambda key: seen.ledgers[key].rhythm.dead_share)
    shown = {ranked[(len(ranked) - 1) // 2]: "The median run", ranked[-1]: "The driest run"}
    for key, title in shown.items():
        if (book := seen.ledgers[key]).rhythm.actions and len(book.rhythm.rows) <= MOST_CHARTED:
            title = f"{title}: {clipped(seen.called(key))}" if ranked[1:] else "The run"
            content.append(figure(ledger_chart(book, title=title, unit="defeats")))
    return Section("rhythm", "Run by run", content)


def _method(seen: Logged) -> Section:
    by = f"with the same {listed(seen.log.by)}" if seen.log.by else "of the file"
    method = {
        "A run": f"The rows {by}, in the order of the file. Encounters are numbered from 0.",
        "A reward": "An encounter that paid gold. If the log records no gold, it is a win.",
        **({"Left out": " ".join(seen.log.notes)} if seen.log.notes else {}),
        "The limits": f"A defeat adds 1 to frustration and a win clears it; the budget is"
        f" {seen.budget}. Dead actions may be {DEAD_LIMIT}‰ of all actions. Both limits are"
        " conventions, not facts about people.",
        "What a log shows": "What these players did, and not how it felt. A run that was only put"
        " down looks the same here as one that was given up.",
    }
    return Section("method", "How this was counted", [terms(method.items())])
