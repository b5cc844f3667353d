"""Probability inside one loop of nodes, where a state can be visited many times.

Most loops drain in a few rounds of pouring. The rest go to `solvers`, which is imported late
because it needs scipy.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from .graph import Floats
from .sets import Numbers

if TYPE_CHECKING:
    from .solvers import Elimination

_POURS = 200
_DRAINED = 1e-15


class Loop:
    """States numbered from 0, the steps among them, and each state's count of available options.

    A state with more options than steps leaks probability out of the loop. A set of states that
    lead to each other and never leak is a trap: a walk is taken to stop on entering it, and
    `traps` gives each of its states the same label, and every other state -1.
    """

    def __init__(self, sources: Numbers, targets: Numbers, options: Numbers) -> None:
        self.size = len(options)
        staying = np.bincount(sources, minlength=self.size)
        self.leaks = np.where(options > 0, (options - staying) / np.maximum(options, 1), 1.0)
        self.traps = _traps(sources, targets, self.leaks)
        self.leaks[self.traps >= 0] = 1.0
        moving = self.traps[sources] < 0
        self.sources, self.targets = sources[moving], targets[moving]
        self.odds = 1 / options[self.sources]

    def visits(self, inflow: Floats) -> Floats:
        """The expected visits to each state, given the probability of entering the loop there."""
        if not (scale := inflow.sum()):
            return inflow
        inflow = inflow / scale
        visits = _pour(self._forward, inflow)
        if visits is None:
            from .solvers import checked_visits

            visits = checked_visits(self._matrix, inflow)
        if visits is None:
            visits = self._elimination.visits(inflow)
        return np.asarray(visits * scale)

    def prospects(self, payoff: Floats) -> Floats:
        """The expected total of `payoff` over the states visited from each state onwards."""
        if _pour(self._backward, np.ones(self.size)) is not None:
            columns = [_pour(self._backward, column) for column in payoff.T]
            return np.column_stack([column for column in columns if column is not None])
        return self._elimination.prospects(payoff)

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


def _pour(step: Callable[[Floats], Floats], moving: Floats) -> Floats | None:
    """Add up `moving` step after step until it has drained away, which in most loops is soon."""
    total = moving.copy()
    for _ in range(_POURS):
        moving = step(moving)
        total += moving
        if moving.sum() < _DRAINED:
            return total
    return None


def _traps(sources: Numbers, targets: Numbers, leaks: Floats) -> Numbers:
    size = len(leaks)
    # Most loops are cleared in a few rounds of this, which spares importing scipy.
    escapes = leaks > 0
    for _ in range(20):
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
