"""The enemies of an expedition, from arguments that may be left out or wrong."""

from collections.abc import Iterable
from operator import index

from ..base.errors import InputError, Problem
from . import limits
from .deck import Deck
from .load import load_expedition


def plan_ramp(
    deck: Deck, encounters: int | None, step: int | None, ramp: Iterable[int] | None
) -> tuple[int | None, tuple[int, ...]]:
    """The step, if there is one, and the health of each enemy."""
    if ramp is not None:
        if encounters is not None or step is not None:
            raise refusal("ramp", "it replaces encounters and step", "Give one or the other.")
        healths = tuple(whole("ramp", health) for health in ramp)
        within("ramp", len(healths), limits.ENCOUNTERS, "encounters")
    else:
        if encounters is None or step is None:
            usual = load_expedition()
            encounters = usual.encounters if encounters is None else encounters
            step = usual.difficultyStep if step is None else step
        step, count = whole("step", step), within("encounters", encounters, limits.ENCOUNTERS)
        healths = tuple(deck.params.enemyHp + k * step for k in range(count))
    for number, health in enumerate(healths):
        if health < 1:
            cause = f"the enemy of encounter {number} would have {health} health"
            raise refusal("ramp" if step is None else "step", cause, "Each needs 1 or more.")
    return step, healths


def refusal(place: str, cause: str, fix: str = "") -> InputError:
    """The error for an argument that cannot be used."""
    return InputError("expedition", [Problem(place, cause, fix)])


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
