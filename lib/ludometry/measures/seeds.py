"""The measures of one expedition, as distributions over many seeds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ..base.kinds import need
from ..base.shares import permille
from ..engine.decks.expeditions import Expeditions
from ..engine.decks.figures import figures
from ..kernel.frustration import terms


@dataclass(frozen=True)
class Distribution:
    """One integer for each expedition, in the order in which they were played.

    >>> wins = lm.Distribution((3, 1, 2, 3))
    >>> wins.median, wins.mode, wins.share(at_least=3)
    (2, 3, 500)
    """

    values: tuple[int, ...]

    def __repr__(self) -> str:
        return f"Distribution(low={self.low}, median={self.median}, high={self.high})"

    def percentile(self, per_cent: int) -> int:
        """The smallest value that at least `per_cent` of the expeditions do not exceed."""
        if per_cent not in range(101):
            raise ValueError(f"a percentile is a whole number from 0 to 100, not {per_cent}")
        return sorted(self.values)[max(0, -(-per_cent * len(self.values) // 100) - 1)]

    def share(self, *, at_least: int | None = None, at_most: int | None = None) -> int:
        """The share of expeditions within the bounds, in permille (floor)."""
        inside = sum(
            (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
            for value in self.values
        )
        return permille(inside, len(self.values))

    @property
    def counts(self) -> Mapping[int, int]:
        """How many expeditions have each value, smallest value first."""
        return dict(sorted(Counter(self.values).items()))

    @property
    def low(self) -> int:
        """The 5th percentile."""
        return self.percentile(5)

    @property
    def median(self) -> int:
        """The 50th percentile, which is always a value that occurred."""
        return self.percentile(50)

    @property
    def high(self) -> int:
        """The 95th percentile."""
        return self.percentile(95)

    @property
    def mode(self) -> int:
        """The commonest value; the smallest of them in a tie."""
        return max(self.counts.items(), key=lambda item: item[1])[0]


@dataclass(frozen=True)
class OverSeeds:
    """How the figures of `Rhythm` and `Ledger` vary from seed to seed. Shares are in permille."""

    runs: int
    seed: int
    policy: str
    step: int | None
    ramp: tuple[int, ...]
    budget: int
    #: For each encounter, the share of expeditions that win it.
    win_rates: tuple[int, ...] = field(repr=False)
    wins: Distribution
    #: An expedition that never loses, or never breaks, counts as the number of encounters.
    first_defeat: Distribution
    break_point: Distribution
    dead_actions: Distribution
    dead_share: Distribution
    #: 0 for an expedition with fewer than two wins.
    spread: Distribution
    overdrawn: Distribution
    stranded: Distribution
    #: The share of expeditions in which the frustration budget runs out.
    out_share: int
    _ran_out: tuple[bool, ...] = field(default=(), repr=False, compare=False)


def over_seeds(
    many: Expeditions, budget: int | None = None, *, relief: int | None = None
) -> OverSeeds:
    """Measure every expedition of a sample. `budget` and `relief` are those of `frustration`.

    >>> many = lm.expeditions(lm.load_deck(), 20, ramp=[1, 1000, 1000])
    >>> seen = lm.over_seeds(many)
    >>> seen.win_rates, seen.break_point.median
    ((1000, 0, 0), 1)
    """
    need("expeditions", many, "To measure one expedition or a log, use lm.ledger.")
    cost, budget = terms(many.deck, None, budget, relief)
    each = {name: tuple(a.tolist()) for name, a in figures(many, cost, budget, relief).items()}
    ran_out = each.pop("ran_out")
    return OverSeeds(
        runs=len(many),
        seed=int(many.seeds[0, 0]),
        policy=getattr(many._pick, "name", many.deck.policy),
        step=many.step,
        ramp=many.ramp,
        budget=budget,
        win_rates=tuple((1000 * many.won.sum(axis=0, dtype=np.int64) // len(many)).tolist()),
        out_share=permille(sum(ran_out), len(many)),
        _ran_out=ran_out,
        **{name: Distribution(values) for name, values in each.items()},
    )
