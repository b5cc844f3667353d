"""The frustration budget: how much punishment piles up between wins."""

from dataclasses import dataclass, field

from ..base.errors import InputError, Problem, bad_input
from ..spec.deck import Deck
from ..spec.logs import Log, encounters_of
from .expedition import Expedition


@dataclass(frozen=True)
class Frustration:
    """Frustration through one expedition, in the unit of `cost` (health, for a deck)."""

    cost: int
    budget: int
    #: What a win takes off; `None` if it clears everything.
    relief: int | None
    #: The level after each encounter.
    levels: tuple[int, ...] = field(repr=False)
    defeats: int
    #: The cost of all defeats together.
    punishment: int
    peak: int
    #: The first encounter after which the level has reached the budget; `None` if none does.
    out_encounter: int | None
    #: The actions played by the end of that encounter.
    out_action: int | None


def terms(
    deck: Deck | None, cost: int | None, budget: int | None, relief: int | None
) -> tuple[int, int]:
    """The cost and the budget, checked. A deck supplies those that are not given."""
    if deck is not None:
        cost = deck.params.punishHp if cost is None else cost
        # A quarter of the player's health is a policy, and one that scales with the game.
        budget = max(1, deck.params.playerHp // 4) if budget is None else budget
    if cost is None or budget is None:
        cause = "a log does not say what a defeat costs or how much is too much"
        raise bad_input("frustration", cause, "Give both cost and budget.")
    given = [("cost", cost, 0), ("budget", budget, 1), ("relief", relief or 0, 0)]
    if problems := [
        Problem(name, f"must be a whole number, {least} or more, not {value!r}")
        for name, value, least in given
        if not hasattr(value, "__index__") or value < least
    ]:
        raise InputError("frustration", problems)
    return cost, budget


def frustration(
    log: Log, budget: int | None = None, *, cost: int | None = None, relief: int | None = None
) -> Frustration:
    """Follow frustration through an expedition or a log, and find where the budget runs out.

    The level starts at 0. A defeat adds `cost`; a win clears it, or takes off only `relief` if
    that is given. The budget runs out when the level first reaches `budget`, which with a cost
    of 0 is never. For an expedition `cost` defaults to `punishHp` and `budget` to a quarter of
    `playerHp`; a log needs both. This measure is the book's own.

    >>> log = [(False, 5), (True, 4), (False, 5), (False, 6)]
    >>> strain = lm.frustration(log, budget=6, cost=3)
    >>> strain.levels, strain.out_action
    ((3, 0, 3, 6), 20)
    """
    encounters, levels, level = encounters_of(log), [], 0
    cost, budget = terms(log.deck if isinstance(log, Expedition) else None, cost, budget, relief)
    for encounter in encounters:
        if encounter.won:
            level = 0 if relief is None else max(0, level - relief)
        else:
            level += cost
        levels.append(level)
    defeats = sum(not encounter.won for encounter in encounters)
    out = next((number for number, level in enumerate(levels) if level >= budget), None)
    action = None if out is None else sum(e.actions for e in encounters[: out + 1])
    return Frustration(
        cost, budget, relief, tuple(levels), defeats, defeats * cost, max(levels), out, action
    )
