"""The reward measures of each run in a log, and their distributions over all runs."""

from collections.abc import Mapping
from dataclasses import dataclass

from ludometry.base.shares import permille
from ludometry.measures.ledger import Ledger, ledger
from ludometry.measures.seeds import Distribution
from ludometry_tools.logs.sheets import Runs

#: A log does not say what a defeat costs, so frustration counts them, up to this many in a row.
DEFEATS = 3


@dataclass(frozen=True)
class Logged:
    """A measured log. `figures` has a value for each run, under the names of `OverSeeds`."""

    log: Runs
    budget: int
    ledgers: Mapping[tuple[str, ...], Ledger]
    figures: Mapping[str, Distribution]
    #: For each encounter, how many runs came to it, and the share of those that won it.
    reached: tuple[int, ...]
    win_rates: tuple[int, ...]

    def called(self, key: tuple[str, ...]) -> str:
        return ", ".join(f"{name} {value}" for name, value in zip(self.log.by, key, strict=True))


def logged(log: Runs, budget: int | None = None) -> Logged:
    budget = DEFEATS if budget is None else budget
    ledgers = {key: ledger(run, budget, cost=1) for key, run in log.items()}
    rows = [_figures(book) for book in ledgers.values()]
    figures = {name: Distribution(tuple(row[name] for row in rows)) for name in rows[0]}
    reached = [0] * max(map(len, log.values()))
    won = reached.copy()
    for run in log.values():
        for number, encounter in enumerate(run):
            reached[number] += 1
            won[number] += encounter.won
    return Logged(log, budget, ledgers, figures, tuple(reached), tuple(map(permille, won, reached)))


def _figures(book: Ledger) -> dict[str, int]:
    beat, rows = book.rhythm, book.rhythm.rows
    return {
        "wins": sum(row.won for row in rows),
        "first_defeat": next((row.encounter for row in rows if not row.won), len(rows)),
        "break_point": len(rows) if beat.break_point is None else beat.break_point,
        "dead_actions": beat.dead_actions,
        "dead_share": beat.dead_share,
        "spread": beat.spread or 0,
        "overdrawn": book.overdrawn,
    }
