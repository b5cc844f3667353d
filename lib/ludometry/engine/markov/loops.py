"""The expected visits to the states of one loop, which are the solution of a linear system.

Most loops drain quickly, so a few terms of the Neumann series (I + Q + Q² + ...) solve them. The
rest go to `solvers`, which is imported late because it needs scipy.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..limits import TooLarge
from ..search.graph import Exits, Floats
from ..search.sets import Numbers

if TYPE_CHECKING:
    from .solvers import Elimination

#: The most terms of the series that are tried.
_TERMS = 200
#: The series stops when so little is left in all, and each state's last term is so small a share.
_DRAINED, _SETTLED = 1e-15, 1e-12
#: The steps that make a loop large, the most levels looked for, and the most states for which an
#: imprecise solution is done again by elimination.
_LARGE, _MOST_LEVELS, _WORTH_ELIMINATING = 50_000, 2000, 50_000
#: The rounds of a search for traps, times the states, that take as long as importing scipy.
_TRAP_WORK = 3_000_000


class Component:
    """One loop of a Markov chain: the steps among its states, which are numbered from 0.

    `leaks` has each state's odds of leaving the loop. A closed class, which is never left, is a
    trap: a walk is taken to stop on entering it. `traps` gives each of its states the same label,
    and every other state -1.
    """

    def __init__(self, sources: Numbers, targets: Numbers, odds: Floats, leaks: Floats) -> None:
        self.size, self.leaks = len(leaks), leaks
        self.traps = _traps(sources, targets, leaks)
        self.leaks[self.traps >= 0] = 1.0
        moving = self.traps[sources] < 0
        self._whole = bool(moving.all())
        self.sources, self.targets, self.odds = sources[moving], targets[moving], odds[moving]

    @cached_property
    def levels(self) -> list[NDArray[np.intp]] | None:
        """The steps in topological levels, if they have no cycle, as where a loop counts days."""
        waiting, levels = np.bincount(self.targets, minlength=self.size), list[NDArray[np.intp]]()
        ready = np.flatnonzero(waiting == 0)
        if not (self._whole and len(ready) and len(self.sources) > _LARGE):
            return None
        exits = Exits(self.sources, self.size)
        while len(steps := exits.of(ready)) and len(levels) < _MOST_LEVELS:
            levels.append(steps)
            np.subtract.at(waiting, reached := self.targets[steps], 1)
            ready = np.unique(reached[waiting[reached] == 0])
        return None if waiting.any() else levels

    def acyclic_visits(self, inflow: Floats, cut: NDArray[np.bool_] | None = None) -> Floats:
        """The visits to each state of a loop that has `levels`, without the steps `cut`."""
        visits, odds = inflow.copy(), self.odds if cut is None else self.odds * ~cut
        for steps in self.levels or ():
            np.add.at(visits, self.targets[steps], visits[self.sources[steps]] * odds[steps])
        return visits

    def visits(self, inflow: Floats, terms: int = _TERMS) -> Floats:
        """The expected visits to each state, given the probability of entering the loop there.

        A loop that is not expected to drain soon can be given fewer `terms` of the series.
        """
        if not (scale := inflow.sum()):
            return inflow
        if self.levels is not None:
            return self.acyclic_visits(inflow)
        inflow = inflow / scale
        visits = _series(self._forward, inflow, terms=terms)
        return np.asarray((self._solved(inflow) if visits is None else visits) * scale)

    def _solved(self, inflow: Floats) -> Floats:
        from .solvers import checked_visits

        visits, fine = checked_visits(self._matrix, inflow, self.leaks)
        if visits is not None and (fine or self.size > _WORTH_ELIMINATING):
            return visits
        try:
            return self._elimination.visits(inflow)
        except TooLarge:
            if visits is None:
                raise
            return visits

    def expected(self, payoff: Floats) -> Floats:
        """The expected total of `payoff` over the states visited from each state onwards."""
        if _series(self._backward, np.ones(self.size)) is None:
            return self._elimination.expected(payoff)
        value = payoff.copy()
        for column in value.T:
            column[:] = _series(self._backward, column, each=False)
        return value

    def returns(self, states: NDArray[np.integer]) -> Floats:
        """The expected visits to each of some states (columns) from every state (rows)."""
        return self._elimination.expected(1.0 * np.equal.outer(np.arange(self.size), states))

    def _forward(self, mass: Floats) -> Any:
        return np.bincount(self.targets, mass[self.sources] * self.odds, self.size)

    def _backward(self, value: Floats) -> Any:
        return np.bincount(self.sources, value[self.targets] * self.odds, self.size)

    @cached_property
    def _matrix(self) -> Any:
        from scipy.sparse import csr_array

        return csr_array((self.odds, (self.sources, self.targets)), (self.size, self.size))

    @cached_property
    def _elimination(self) -> "Elimination":
        from .solvers import Elimination

        return Elimination(self._matrix, self.leaks)


def _series(
    step: Callable[[Floats], Floats], moving: Floats, each: bool = True, terms: int = _TERMS
) -> Floats | None:
    """Add up `moving` step after step until it has drained away, which in most loops is soon.

    With `each`, the rarest state too must have had nearly all that is coming to it.
    """
    total = moving.copy()
    for _ in range(terms):
        moving = step(moving)
        total += moving
        if moving.sum() < _DRAINED and (not each or (moving <= _SETTLED * total).all()):
            return total
    return None


def _traps(sources: Numbers, targets: Numbers, leaks: Floats) -> Numbers:
    size = len(leaks)
    # Most loops are cleared in a few rounds of this, which spares importing scipy.
    escapes = leaks > 0
    for _ in range(min(200, _TRAP_WORK // size)):
        if escapes.all():
            return np.full(size, -1, np.int32)
        escapes[sources[escapes[targets]]] = True

    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    links = csr_array((np.ones(len(sources)), (sources, targets)), (size, size))
    count, labels = connected_components(links, connection="strong")
    has_exit = np.zeros(count, bool)
    has_exit[labels[leaks > 0]] = True
    has_exit[labels[sources[labels[sources] != labels[targets]]]] = True
    return np.where(has_exit[labels], -1, labels).astype(np.int32)
