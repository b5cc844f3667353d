"""Many expeditions of one design, each from a seed of its own."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from ..base.progress import progress
from ..kernel.expedition import Expedition
from ..kernel.stream import MODULUS, Stream, advance
from ..spec.deck import Deck
from ..spec.logs import Encounter
from ..spec.ramp import plan_ramp, refusal, within
from .lockstep import Array, battles

MAX_RUNS = 1_000_000
MAX_BATTLES = 20_000_000

#: Numbers skipped between the starts of two expeditions. Starting each at the next number would
#: give it all but one of its neighbour's seeds, and the sample would be far smaller than it looked.
STRIDE = 2000


@dataclass(frozen=True, eq=False)
class Expeditions:
    """Read-only arrays with a row for each expedition and a column for each encounter.

    `many[i]` is row i as an ordinary `Expedition`.
    """

    deck: Deck = field(repr=False)
    step: int | None
    ramp: tuple[int, ...]
    seeds: Array = field(repr=False)
    won: Array = field(repr=False)
    turn: Array = field(repr=False)
    actions: Array = field(repr=False)

    def __len__(self) -> int:
        return len(self.seeds)

    def __getitem__(self, run: int) -> Expedition:
        seeds, won, turn, actions = (
            a[run].tolist() for a in (self.seeds, self.won, self.turn, self.actions)
        )
        gold = [self.deck.params.rewardGold * w for w in won]
        played = tuple(map(Encounter, won, actions, gold, seeds, self.ramp, turn))
        return Expedition(self.deck, seeds[0], self.step, self.ramp, played)


def expeditions(
    deck: Deck,
    runs: int = 10_000,
    *,
    encounters: int | None = None,
    step: int | None = None,
    ramp: Iterable[int] | None = None,
    seed: int | None = None,
) -> Expeditions:
    """Play `runs` expeditions at once. The other arguments are those of `expedition`.

    The first starts from the seed itself. Each later one starts 2000 numbers further along the
    stream (or 1000 more than the number of encounters, if that is greater), so no two battles
    share a seed, and a smaller sample is the beginning of a larger one. The limits are a million
    runs and twenty million battles.

    >>> deck = lm.load_deck()
    >>> many = lm.expeditions(deck, 50, encounters=3)
    >>> many.won.shape, many[0] == lm.expedition(deck, encounters=3)
    ((50, 3), True)
    """
    step, healths = plan_ramp(deck, encounters, step, ramp)
    runs = within("runs", runs, MAX_RUNS)
    if runs * len(healths) > MAX_BATTLES:
        cause = f"{runs:,} expeditions of {len(healths):,} encounters are too many"
        raise refusal("runs", cause, f"The limit is {MAX_BATTLES:,} battles.")
    first = Stream(deck.seed if seed is None else seed).state
    starts = _chain(first, runs, max(STRIDE, len(healths) + STRIDE // 2))
    seeds = np.empty((runs, len(healths)), np.int32)
    for number in range(len(healths)):
        seeds[:, number] = starts * advance(1, number) % MODULUS
    enemies = np.array(healths, np.min_scalar_type(max(healths)))
    with progress("battles", seeds.size) as done:
        outcomes = battles(deck, seeds.ravel(), np.tile(enemies, runs), done)
    arrays = [a.reshape(seeds.shape) for a in (seeds, *outcomes)]
    for array in arrays:
        array.flags.writeable = False
    return Expeditions(deck, step, healths, *arrays)


def win_rate(deck: Deck, battles: int = 10_000, *, enemy_hp: int | None = None) -> int:
    """The share of battles won against one enemy, in permille (floor), from 0 to 1000.

    The first battle has the deck's seed and each later one the seed before it advanced once.

    >>> lm.win_rate(lm.load_deck(), 100, enemy_hp=1000)
    0
    """
    return _wins(deck, within("battles", battles, MAX_BATTLES), enemy_hp) * 1000 // battles


def _wins(deck: Deck, count: int, enemy_hp: int | None) -> int:
    _, (health,) = plan_ramp(
        deck, None, None, [deck.params.enemyHp if enemy_hp is None else enemy_hp]
    )
    enemies = np.full(count, health, np.min_scalar_type(health))
    with progress("battles", count) as done:
        return int(battles(deck, _chain(deck.seed, count, 1), enemies, done).won.sum())


def _chain(seed: int, count: int, stride: int) -> Array:
    """`count` states of the stream, `stride` numbers apart, doubling the list as it goes."""
    states = np.array([seed], np.int64)
    while len(states) < count:
        states = np.concatenate([states, states * advance(1, stride * len(states)) % MODULUS])
    return states[:count]
