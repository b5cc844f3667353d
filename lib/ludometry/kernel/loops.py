"""A game loop: a starting state, and a function that says what one action can do.

`Loop.play` follows one way that it can go. `forward` follows every way at once, and so defines the
waits and the rates. The engine gives the same answers without going an action at a time.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from ..base.errors import bad_input
from ..base.words import clipped
from .stream import MODULUS, Stream, advance

Paid: TypeAlias = Mapping[str, float]
#: A chance, the next state, and what is paid.
Outcome: TypeAlias = tuple[float, Any, Paid]
#: The name of a payment, or a test of a state.
Until: TypeAlias = str | Callable[[Any], bool]

#: How far rounding may leave a chance below 0, or a sum of chances from 1.
ROUNDING = 1e-12
#: A chance this small is read as 0. In floats `1 - 0.7 - 0.2 - 0.1` leaves 3e-17, and in the long
#: run even that would happen.
RESIDUE = 1e-14
#: How far along the stream each seed starts from the last: about the golden section of its period,
#: which keeps the starts well apart. A seed cannot be the stream's state itself, because every
#: number from the state 2 is twice the one from 1.
_APART = 1_327_217_887
_SHAPE = (
    'Return a list of (chance, next state, payments), as in [(0.1, 0, {"gem": 1}), (0.9, 1, {})].'
    " A state is a number, a string, a tuple or a frozen dataclass, and never a list or a dict."
)


class Step(NamedTuple):
    """One action of a run, as an encounter, with the state after it and all that it paid."""

    won: bool
    actions: int
    gold: int
    state: Any
    paid: Paid


@dataclass(frozen=True)
class Loop:
    """A Markov chain with payments. `loop` makes one."""

    start: Any
    action: Callable[[Any], Iterable[Outcome]]

    def outcomes(self, state: Any) -> list[Outcome]:
        """The ways that one action can go from a state, checked, less those of chance 0."""
        try:
            hash(state)
            ways = list(self.action(state))
            total = 0.0
            for chance, after, paid in ways:
                total += chance
                hash(after)
                if not all(map(math.isfinite, paid.values())):
                    raise ValueError(f"the payment {paid} is not finite")
        except Exception as error:
            cause = f"the action fails with {error!r}"
            raise bad_input("loop", cause, _SHAPE, place(state)) from error
        if not abs(total - 1) <= ROUNDING or min(way[0] for way in ways) < -ROUNDING:
            cause = f"the chances are {[way[0] for way in ways]}, which add up to {total:.13g}"
            fix = "Each must be from 0 to 1, and their sum 1. To stop, return [(1, state, {})]."
            raise bad_input("loop", cause, fix, place(state))
        return [way for way in ways if way[0] > RESIDUE]

    def play(self, actions: int, seed: int) -> Iterator[tuple[Any, Paid]]:
        """The state after each action of one run, and what it paid."""
        state, stream = self.start, Stream(advance(_APART, _APART * int(seed)))
        for _ in range(actions):
            roll = stream.next() / MODULUS
            for way in self.outcomes(state):
                roll -= way[0]
                if roll < 0:
                    break
            _, state, paid = way
            yield state, paid

    def run(self, actions: int, reward: str = "", *, seed: int = 1) -> tuple[Step, ...]:
        """One sampled run, as a log in which an action that pays `reward` is a win."""
        steps = []
        for state, paid in self.play(actions, seed):
            gold = max(0, math.ceil(paid.get(reward, 0)))
            steps.append(Step(gold > 0, 1, gold, state, paid))
        return tuple(steps)


def loop(start: Any, action: Callable[[Any], Iterable[Outcome]]) -> Loop:
    """A game loop, such as a drop table or an economy, for `wait` and `rates` to measure.

    A state is any hashable value. `action(state)` lists each way that one action can go, as
    (chance, next state, payments), where the payments are amounts by name, negative if spent.
    It must depend on the state alone, and roll no dice of its own. A mistake in it raises
    `InputError`, which shows the state. A chance of 1e-14 or less is taken for rounding, and is 0.

    The result's `outcomes(state)` is that list, checked. Its `run(actions, reward, seed=1)` plays
    the loop once, and gives a row for each action, with the `state` after it and what it `paid`.
    The rows are a log for `rhythm` and `frustration`: an action that pays the name `reward` is a
    win, whose gold is the amount rounded up.

    >>> def dig(misses):  # one time in four, and always by the third try
    ...     chance = 1 if misses == 2 else 0.25
    ...     return [(chance, 0, {"gem": 1}), (1 - chance, misses + 1, {})]
    >>> mine = lm.loop(0, dig)
    >>> max(lm.rhythm(mine.run(100, "gem")).gaps)
    3
    """
    made = Loop(start, action)
    made.outcomes(start)
    return made


def ends(until: Until, state: Any, paid: Paid) -> bool:
    """Whether a wait is over on coming to a state with these payments."""
    if isinstance(until, str):
        return paid.get(until, 0) > 0
    try:
        return until(state)
    except Exception as error:
        fix = "Wait for the name of a payment, or for a test such as `lambda state: state == 12`."
        raise bad_input("wait", f"the test fails with {error!r}", fix, place(state)) from error


def forward(loop: Loop, until: Until) -> Iterator[tuple[float, Paid]]:
    """The forward equation: each action's chance that a wait needs it, and its average payments.

    The mean wait is the sum of those chances, and the chance of never ending is their limit.
    With nothing to wait for, the rates are the average of the payments over ever more actions.
    """
    now: dict[Any, float] = {} if ends(until, loop.start, {}) else {loop.start: 1}
    while True:
        later: dict[Any, float] = defaultdict(int)
        average: dict[str, float] = defaultdict(int)
        for state, share in now.items():
            for chance, after, paid in loop.outcomes(state):
                for name, amount in paid.items():
                    average[name] += share * chance * amount
                if not ends(until, after, paid):
                    later[after] += share * chance
        yield sum(now.values()), average
        now = later


def place(state: Any) -> str:
    return f"in the state {clipped(repr(state), 200)}"
