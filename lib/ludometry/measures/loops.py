"""The waits and the rates of a game loop: exact if its states can be listed, or else sampled."""

import math
import warnings
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev

from ..base.kinds import need
from ..base.shares import interval
from ..engine.limits import TooLarge
from ..engine.markov.listing import Listing
from ..engine.markov.passage import FirstPassage
from ..kernel.loops import Loop, Until, ends

_STATES = 100_000


@dataclass(frozen=True)
class Wait:
    """The number of actions until something happens. `wait` says what each figure means."""

    mean: float | None
    never: float | None
    mean_interval: tuple[float, float] | None
    reason: str = ""
    _exact: FirstPassage | None = field(default=None, repr=False)
    #: The length of each sampled wait in order, endless if it was cut off after `_cut` actions.
    _lengths: Sequence[float] = field(default=(), repr=False)
    _cut: float = field(default=math.inf, repr=False)

    def within(self, actions: int) -> float | None:
        """The chance that the wait is over after so many actions."""
        if self._exact:
            # To twelve digits, so that a guarantee is 1 and not a hair to either side of it.
            return float(f"{self._exact.within(int(actions)):.12g}") if actions >= 0 else 0.0
        ended = bisect_right(self._lengths, actions)
        return ended / len(self._lengths) if actions <= self._cut else None

    def quantile(self, share: float) -> float | None:
        """The fewest actions within which that share of waits are over."""
        if not 0 < share <= 1:
            raise ValueError(f"a quantile is above 0 and at most 1, such as 0.95, not {share}")
        least = share * (1 - 1e-12)  # Rounding must not turn a tie into one more action.
        if not self._exact:
            actions = self._lengths[int(least * len(self._lengths))]
            return actions if share < 1 and actions < math.inf else None
        ending = 1 - self._exact.never
        if least > ending or (share == 1 and self.mean == math.inf):
            return math.inf
        if math.isclose(share, ending, rel_tol=1e-11):
            return self._exact.longest()
        enough = 1
        while self._exact.within(enough) < least:
            enough *= 2
        return bisect_left(range(enough), least, key=self._exact.within)

    def quantile_interval(self, share: float) -> tuple[float | None, float | None]:
        """The 95% interval of a quantile. If the wait is exact, both ends are the quantile."""
        runs = len(self._lengths)
        low, high = interval(math.ceil(share * runs), runs) if runs else (share, share)
        return self.quantile(low), self.quantile(high)


@dataclass(frozen=True)
class Rates:
    """The average payments of one action. `rates` says what each figure means."""

    per_action: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    reason: str = ""

    def __getitem__(self, name: str) -> float:
        return self.per_action[name]


def wait(
    loop: Loop,
    until: Until,
    *,
    states: int = _STATES,
    runs: int = 1000,
    actions: int = 2000,
    seed: int = 1,
) -> Wait:
    """How many actions a loop takes to pay something, or to come to some state.

    `until` is the name of a payment, which ends the wait when it is above 0, or a test of a state.
    If the start passes that test, the wait is 0. The result has these figures:

    - `mean`, which is `math.inf` if the wait may never end, and `never`, the chance of that.
    - `within(n)`, the chance that it is over after n actions, to twelve digits.
    - `quantile(share)`, the least n for which that chance is `share`, to twelve digits, or else
      `math.inf`. So `quantile(0.5)` is the median, and `quantile(1)` the worst case.

    They are exact if at most `states` states can come before the end. Otherwise there is a
    warning, and they come from `runs` sampled waits, each cut off after `actions` actions;
    `states=0` asks for that outright. A sample has a `reason`, which says so, and 95% intervals
    in `mean_interval` and `quantile_interval(share)`. What it cannot tell is `None`: the chance of
    never ending, the worst case, and whatever depends on a wait that was cut off.

    >>> die = lm.loop(0, lambda state: [(1 / 6, 0, {"six": 1}), (5 / 6, 0, {})])
    >>> six = lm.wait(die, "six")
    >>> round(six.mean, 9), six.quantile(0.5), six.quantile(0.95), six.quantile(1)
    (6.0, 4, 17, inf)
    """
    need("loop", loop)
    try:
        exact = FirstPassage(Listing(loop, until, states))
        return Wait(exact.mean, exact.never, (exact.mean, exact.mean), "", exact)
    except TooLarge as error:
        reason = _sampling(error, states, runs, actions)
    lengths = []
    for run in range(runs):
        steps = enumerate(loop.play(actions, seed * runs + run), 1)
        lengths.append(next((n for n, step in steps if ends(until, *step)), math.inf))
    lengths.sort()
    if cut := lengths.count(math.inf):
        reason += f" Of these, {cut:,} were still waiting after that."
        return Wait(None, None, None, reason, None, lengths, actions)
    return Wait(fmean(lengths), None, _around(lengths), reason, None, lengths)


def rates(
    loop: Loop, *, states: int = _STATES, runs: int = 200, actions: int = 2000, seed: int = 1
) -> Rates:
    """What a loop pays for each action in the long run, by name, as in `lm.rates(mine)["gem"]`.

    `per_action` has them all. What is paid only for a while, as before a collapse, has a rate of
    0. If luck can settle the loop in different ways, a rate is the average over those.

    They are exact if the loop has at most `states` states. Otherwise there is a warning, and they
    are averages over the first `actions` actions of `runs` sampled runs; `states=0` asks for that
    outright. A sample has a `reason`, which says so, and 95% `intervals` by name. It leaves out
    what no run paid, and cannot tell whether the rates ever settle: try more `actions`.

    >>> shop = lm.loop(0, lambda day: [(1, (day + 1) % 7, {"gold": -28 if day == 6 else 7})])
    >>> round(lm.rates(shop)["gold"], 9)
    2.0
    """
    need("loop", loop)
    try:
        exact = Listing(loop, "", states).rates()
        return Rates(exact, {name: (rate, rate) for name, rate in exact.items()})
    except TooLarge as error:
        reason = _sampling(error, states, runs, actions)
    each: dict[str, list[float]] = defaultdict(lambda: [0.0] * runs)
    for run in range(runs):
        for _, paid in loop.play(actions, seed * runs + run):
            for name in paid:
                each[name][run] += paid[name] / actions
    means = {name: fmean(each[name]) for name in each}
    return Rates(means, {name: _around(each[name]) for name in each}, reason)


def _sampling(error: Exception, states: int, runs: int, actions: int) -> str:
    """The reason for a sample, which is also a warning unless a sample was asked for."""
    if runs < 30 or actions < 1:
        raise ValueError("a sample needs 30 runs or more for its intervals, of 1 action or more")
    reason = f"This is a sample of {runs:,} runs, of at most {actions:,} actions."
    if states:
        reason += f" The loop is too large to solve: {error}. Cap what grows, or raise `states`."
        warnings.warn(reason, stacklevel=3)
    return reason


def _around(values: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of a mean, by the normal approximation."""
    mean, reach = fmean(values), 1.96 * stdev(values) / math.sqrt(len(values))
    return mean - reach, mean + reach
