"""The difficulty ramp: the enemies' health in each encounter, from an expedition's arguments."""

from collections.abc import Iterable
from operator import index
from typing import Any, cast

from ..base.errors import InputError, bad_input
from . import limits
from .deck import Deck
from .deck2 import Deck2, Run
from .expedition import ExpeditionPlan
from .load import load_expedition


def line_ups(deck: Deck) -> list[list[tuple[str, Any, int]]]:
    """The id, the fields and the health of each enemy: in each encounter of a run, or the one."""
    if deck.enemy is not None:
        return [[("enemy", deck.enemy, deck.params.enemyHp or cast(Any, deck.enemy).hp)]]
    kinds, run = cast(Deck2, deck).enemies, run_of(deck)
    rows = [stop.enemies for stop in run.encounters] if run else [tuple(kinds)]
    return [[(id, kinds[id], kinds[id].hp or 0) for id in row] for row in rows]


def run_of(deck: Deck) -> Run | None:
    return getattr(deck, "run", None)


def plan_ramp(
    deck: Deck, encounters: int | None, step: int | None, ramp: Iterable[int] | None
) -> tuple[int | None, tuple[int, ...]]:
    """The step, if there is one, and the enemies' health in each encounter, all together."""
    rows, run = [[hp for *_, hp in row] for row in line_ups(deck)], run_of(deck)
    most = len(rows) if run else limits.ENCOUNTERS
    if ramp is not None:
        if encounters is not None or step is not None:
            raise refusal("ramp", "it replaces encounters and step", "Give one or the other.")
        healths = tuple(whole("ramp", health) for health in ramp)
        within("ramp", len(healths), most, "encounters")
    else:
        if encounters is None or step is None:
            usual = ExpeditionPlan(encounters=most, difficultyStep=0) if run else load_expedition()
            encounters = usual.encounters if encounters is None else encounters
            step = usual.difficultyStep if step is None else step
        step, count = whole("step", step), within("encounters", encounters, most)
        healths = tuple(sum(rows[k % len(rows)]) + k * step for k in range(count))
    for number, total in enumerate(healths):
        if (health := total - sum(others := rows[number % len(rows)][1:])) < 1:
            who = "first enemy" if others else "enemy"
            cause = f"the {who} of encounter {number} would have {health} health"
            raise refusal("ramp" if step is None else "step", cause, "Each needs 1 or more.")
        if deck.format > 1 and health >= 2**62:
            raise refusal("ramp", f"the health of encounter {number} is too large to play")
    return step, healths


def refusal(place: str, cause: str, fix: str = "") -> InputError:
    """The error for an argument that cannot be used."""
    return bad_input("expedition", cause, fix, place)


def whole(place: str, value: int) -> int:
    """`value` as a plain integer, or an error that names `place`."""
    try:
        return index(value)
    except TypeError:
        raise refusal(place, f"{value!r} is not a whole number") from None


def within(place: str, value: int, most: int, unit: str = "") -> int:
    """`value` if it is from 1 to `most`, or an error that names `place`."""
    if not 1 <= (value := whole(place, value)) <= most:
        amount = f"{most:,} {unit}".rstrip()
        raise refusal(place, f"must be from 1 to {amount}, not {value:,}")
    return value
