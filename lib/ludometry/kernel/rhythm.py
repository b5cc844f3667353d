"""The reward rhythm spectrum: how many actions each reward costs, and where rewards stop."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from ..base.shares import permille
from ..spec.logs import Log, Priced, encounters_of

Shape = Literal["steady", "slowing", "quickening", "fluctuating", "too few samples"]


class RhythmRow(NamedTuple):
    """An encounter with the running total of actions, and its gap (0 if it pays no reward)."""

    encounter: int
    seed: int | None
    enemy_hp: int | None
    won: bool
    turn: int | None
    actions: int
    cum_actions: int
    gold: int
    gap: int

    @property
    def rewarded(self) -> bool:
        """Whether the encounter paid gold, or is a win of a deck or of a log with no gold."""
        return self.won or self.gold > 0


class _PricedRow(RhythmRow):
    """A row of a log that records gold."""

    @property
    def rewarded(self) -> bool:
        return self.gold > 0


@dataclass(frozen=True)
class Rhythm:
    """The spectrum of one expedition. All but gold and the counts are in actions (cards played).

    With no reward, every action is dead and the figures that need a gap are `None`.
    """

    rows: tuple[RhythmRow, ...] = field(repr=False)
    #: For each reward, the actions since the one before, defeats in between included.
    gaps: tuple[int, ...]
    rewards: int
    gold: int
    actions: int
    actions_to_last_reward: int
    #: Actions after the last reward, and their share of all actions in permille.
    dead_actions: int
    dead_share: int
    #: Gold per thousand actions, up to the last reward.
    density: int | None
    #: The largest gap less the smallest.
    spread: int | None
    #: Pairs of gaps in which the earlier is the longer.
    inversions: int
    shape: Shape
    #: The first encounter after the last reward; `None` if the final encounter pays.
    break_point: int | None


def rhythm(log: Log, *, gold: int = 0) -> Rhythm:
    """Measure the reward rhythm of an expedition, or of your own log of encounters.

    A log is a pandas table or a list of rows, with `won`, `actions` and optionally `gold`; a win
    whose gold is not recorded is paid `gold`. A reward is any encounter that pays. In an
    expedition, or a log that records gold for none of its wins, every win is one too.
    The shape is `steady` if all gaps are equal, `slowing` if they never fall, `quickening` if
    they never rise, `too few samples` under two gaps, and otherwise `fluctuating`.

    >>> beat = lm.rhythm([(True, 4), (False, 3), (True, 3), (False, 5)], gold=10)
    >>> beat.gaps, beat.density, beat.dead_actions, beat.shape
    ((4, 6), 2000, 5, 'slowing')
    """
    rows: list[RhythmRow] = []
    total = paid_up_to = 0
    encounters = encounters_of(log, gold)
    row_of = _PricedRow if isinstance(encounters, Priced) else RhythmRow
    for number, e in enumerate(encounters):
        total += e.actions
        row = row_of(number, e.seed, e.enemy_hp, e.won, e.turn, e.actions, total, e.gold, 0)
        if row.rewarded:
            row, paid_up_to = row._replace(gap=total - paid_up_to), total
        rows.append(row)
    rewards = [row for row in rows if row.rewarded]
    gaps, paid = tuple(row.gap for row in rewards), sum(row.gold for row in rewards)
    after_last = rewards[-1].encounter + 1 if rewards else 0
    return Rhythm(
        rows=tuple(rows),
        gaps=gaps,
        rewards=len(gaps),
        gold=paid,
        actions=total,
        actions_to_last_reward=paid_up_to,
        dead_actions=total - paid_up_to,
        dead_share=permille(total - paid_up_to, total),
        density=1000 * paid // paid_up_to if paid_up_to else None,
        spread=max(gaps) - min(gaps) if gaps else None,
        inversions=_inversions(gaps),
        shape=_shape(gaps),
        break_point=after_last if after_last < len(rows) else None,
    )


def _inversions(gaps: Sequence[int]) -> int:
    earlier: list[int] = []
    count = 0
    for gap in gaps:
        place = bisect_right(earlier, gap)
        count += len(earlier) - place
        earlier.insert(place, gap)
    return count


def _shape(gaps: Sequence[int]) -> Shape:
    if len(gaps) < 2:
        return "too few samples"
    rises, falls = any(a < b for a, b in pairwise(gaps)), any(a > b for a, b in pairwise(gaps))
    if rises:
        return "fluctuating" if falls else "slowing"
    return "quickening" if falls else "steady"
