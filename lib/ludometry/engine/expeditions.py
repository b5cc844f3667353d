"""Many expeditions of one design, each from a seed of its own, played and measured at once."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from ..base.kinds import need
from ..kernel.expedition import Expedition
from ..kernel.stream import MODULUS, Stream, advance
from ..spec.deck import Deck
from ..spec.logs import Encounter
from ..spec.ramp import plan_ramp, refusal, within
from .lockstep import Array, fight_all, stream_states

MAX_RUNS = 1_000_000
MAX_BATTLES = 20_000_000

#: Numbers skipped between the starts of two expeditions. Starting each at the next number would
#: give it all but one of its neighbour's seeds, and the sample would be far smaller than it looked.
STRIDE = 2000
_BLOCK_BATTLES = 2**20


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
    need("deck", deck)
    step, healths = plan_ramp(deck, encounters, step, ramp)
    runs = within("runs", runs, MAX_RUNS)
    if runs * len(healths) > MAX_BATTLES:
        cause = f"{runs:,} expeditions of {len(healths):,} encounters are too many"
        raise refusal("runs", cause, f"The limit is {MAX_BATTLES:,} battles.")
    first = Stream(deck.seed if seed is None else seed).state
    starts = stream_states(first, runs, max(STRIDE, len(healths) + STRIDE // 2))
    seeds = np.empty((runs, len(healths)), np.int32)
    for number in range(len(healths)):
        seeds[:, number] = starts * advance(1, number) % MODULUS
    enemies = np.array(healths, np.min_scalar_type(max(healths)))
    outcomes = fight_all(deck, seeds.ravel(), np.tile(enemies, runs))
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
    need("deck", deck)
    count, enemy = within("battles", battles, MAX_BATTLES), deck.params.enemyHp
    _, (health,) = plan_ramp(deck, None, None, [enemy if enemy_hp is None else enemy_hp])
    enemies = np.full(count, health, np.min_scalar_type(health))
    return 1000 * int(fight_all(deck, stream_states(deck.seed, count), enemies).won.sum()) // count


def figures(many: Expeditions, cost: int, budget: int, relief: int | None) -> dict[str, Array]:
    """What `rhythm`, `frustration` and `ledger` would say of each expedition, by figure."""
    rows = max(1, _BLOCK_BATTLES // len(many.ramp))
    blocks = [
        _figures(many.won[i : i + rows], many.actions[i : i + rows], cost, budget, relief)
        for i in range(0, len(many), rows)
    ]
    return {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}


def _figures(
    won: Array, actions: Array, cost: int, budget: int, relief: int | None
) -> dict[str, Array]:
    spent = actions.cumsum(axis=1, dtype=np.int64)
    paid_up_to = np.maximum.accumulate(spent * won, axis=1)
    gaps, dead = np.diff(paid_up_to, axis=1, prepend=0), spent[:, -1] - paid_up_to[:, -1]
    longest, out = gaps.max(axis=1), _running_out(won, cost, budget, relief)
    late = np.arange(won.shape[1]) > out[:, None]
    return {
        "wins": won.sum(axis=1),
        "first_defeat": _first(~won),
        "break_point": won.shape[1] - _first(won[:, ::-1]),
        "dead_actions": dead,
        "dead_share": 1000 * dead // np.maximum(spent[:, -1], 1),
        "spread": longest - np.where(won, gaps, longest[:, None]).min(axis=1),
        "overdrawn": (actions * late).sum(axis=1, dtype=np.int64),
        "stranded": (won & late).sum(axis=1),
        "ran_out": out < won.shape[1],
    }


def _first(marks: Array) -> Array:
    """The first marked column of each row, or the number of columns."""
    first: Array = np.where(marks.any(axis=1), marks.argmax(axis=1), marks.shape[1])
    return first


def _running_out(won: Array, cost: int, budget: int, relief: int | None) -> Array:
    most = cost * won.shape[1]
    relief = most if relief is None else min(relief, most)
    level = np.zeros(len(won), np.min_scalar_type(-2 * most - 1))
    reached = np.empty(won.shape, bool)
    for number, win in enumerate(won.T):
        level = np.where(win, np.maximum(level - relief, 0), level + cost)
        reached[:, number] = level >= budget
    return _first(reached)
