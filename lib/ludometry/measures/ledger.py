"""The ledger: an expedition's reward rhythm and frustration, on the one axis of actions."""

from dataclasses import dataclass, field

from ..kernel.expedition import Expedition
from ..kernel.frustration import Frustration, frustration
from ..kernel.rhythm import Rhythm, rhythm
from ..spec.logs import Log, encounters_of


@dataclass(frozen=True)
class Ledger:
    """An expedition's actions in three stretches, which add up to all of them."""

    rhythm: Rhythm = field(repr=False)
    frustration: Frustration = field(repr=False)
    #: Actions up to the last reward that comes within the budget.
    paid: int
    #: Actions from there until the budget runs out, or to the end if it holds.
    grace: int
    #: Actions after the budget has run out.
    overdrawn: int
    #: Rewards that come only after the budget has run out, and the gold in them.
    stranded: int
    stranded_gold: int


def ledger(
    log: Log,
    budget: int | None = None,
    *,
    cost: int | None = None,
    relief: int | None = None,
    gold: int = 0,
) -> Ledger:
    """Cut an expedition or a log at the action where its frustration budget runs out.

    The arguments are those of `frustration` and `rhythm`. If the budget holds, nothing is
    overdrawn or stranded, and the grace is the dead actions. This measure is the book's own.

    >>> log = [(True, 4), (False, 5), (False, 5), (True, 6)]
    >>> book = lm.ledger(log, budget=2, cost=1)
    >>> book.paid, book.grace, book.overdrawn, book.stranded
    (4, 10, 6, 1)
    """
    log = log if isinstance(log, Expedition) else encounters_of(log, gold)
    beat, strain = rhythm(log), frustration(log, budget, cost=cost, relief=relief)
    cut = len(beat.rows) if strain.out_encounter is None else strain.out_encounter + 1
    within, late = beat.rows[:cut], [row for row in beat.rows[cut:] if row.rewarded]
    paid, reached = sum(row.gap for row in within), within[-1].cum_actions
    return Ledger(
        rhythm=beat,
        frustration=strain,
        paid=paid,
        grace=reached - paid,
        overdrawn=beat.actions - reached,
        stranded=len(late),
        stranded_gold=sum(row.gold for row in late),
    )
