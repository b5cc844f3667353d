"""Sparse linear solvers and state elimination, for a loop that does not soon drain.

The first uses scipy's sparse solvers, and is trusted only after a check. They work out the chance
of leaving as 1 minus the chance of staying, and so lose every digit when a way out has odds of 1
in 10^20. The second removes states a few at a time, rerouting the steps into each along the steps
out of it, and only ever adds: the method of Grassmann, Taksar and Heyman.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import diags_array, identity
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import bicgstab, splu

from ..limits import TooLarge
from ..search.graph import Floats

_UNACCOUNTED, _FINE = 5e-10, 1e-11
#: The most states abreast in a loop that is worth factorising.
_THIN = 1200
_MOST_STEPS = 30_000_000
_MOST_WORK = 600_000_000


def checked_visits(steps: Any, inflow: Floats, leaks: Floats) -> tuple[Floats | None, bool]:
    """Solve `visits = inflow + visits @ steps`; None if the answer cannot be shown to be good.

    It is also fine if its error is small beside the rarest state, and beside many more loops.
    """
    system = identity(len(inflow), format="csc") - steps.T
    solve = _solver(system)
    visits = np.ones(len(inflow))  # From a lone entry point, iteration would break down.
    with np.errstate(all="ignore"):
        for _ in range(3):
            visits += solve(inflow - system @ visits)
            # The residual is probability lost or invented, so it bounds the error of any odds.
            # The second term is what rounding could hide from it.
            doubt = np.abs(inflow - system @ visits).sum() + 1e-16 * np.abs(visits).sum()
            if not doubt > _UNACCOUNTED / 100:
                break
    if not doubt < _UNACCOUNTED:
        return None, False
    visits = np.maximum(visits, 0)
    # All that comes in goes out, so that the errors of one loop after another do not add up.
    return visits / (visits @ leaks), bool(doubt < min(_FINE, 1e-6 * visits.min()))


def _solver(system: Any) -> Callable[[Floats], Any]:
    """Factorise a long, thin loop. The factors of a broad one would fill memory, so iterate."""
    place = reverse_cuthill_mckee(system).argsort()
    rows, columns = system.tocoo().coords
    if np.abs(place[rows] - place[columns]).max() <= _THIN:
        with suppress(RuntimeError):  # Rounding has made the system singular.
            return splu(system, panel_size=2).solve  # Wide panels only slow a thin system.
    return lambda wanted: bicgstab(system, wanted, rtol=1e-8, maxiter=1000)[0]


class _Round(NamedTuple):
    """One round of elimination: the states that are `gone`, and the `rest`."""

    gone: NDArray[np.intp]
    rest: NDArray[np.intp]
    #: The chance of moving off each removed state, the steps into them, and where they lead.
    leaving: Floats
    into: Any
    onward: Any


class Elimination:
    """State elimination. `steps[i, j]` is the chance of going from i to j; `leaks[i]`, out."""

    def __init__(self, steps: Any, leaks: Floats) -> None:
        self.rounds: list[_Round] = []
        states, work = np.arange(len(leaks)), 0
        while len(states):
            steps = (steps - diags_array(steps.diagonal())).tocsr()
            gone, new_steps = _cheap_and_unlinked(steps)
            work += steps.nnz + new_steps
            # A low estimate of the work left, by which a hopeless tangle is given up early. One
            # round's share of the states is no guide: a trap that all can fall into goes alone.
            ahead = steps.nnz**2 / len(states) / 4
            if steps.nnz + new_steps > _MOST_STEPS or work + ahead > _MOST_WORK:
                raise TooLarge("a loop of the story is too tangled to solve")
            rest = ~gone
            leaving = steps[gone].sum(axis=1) + leaks[gone]
            if leaving.min() < 1e-280:
                raise TooLarge("the way out of a loop is too unlikely to work out")
            staying = steps[rest]
            into, onward = staying[:, gone], diags_array(1 / leaving) @ steps[gone][:, rest]
            self.rounds.append(_Round(states[gone], states[rest], leaving, into, onward))
            leaks = leaks[rest] + into @ (leaks[gone] / leaving)
            steps, states = staying[:, rest] + into @ onward, states[rest]

    def visits(self, inflow: Floats) -> Floats:
        mass = inflow.copy()
        for gone, rest, _, _, onward in self.rounds:
            mass[rest] += onward.T @ mass[gone]
        for gone, rest, leaving, into, _ in reversed(self.rounds):
            mass[gone] = (mass[gone] + into.T @ mass[rest]) / leaving
        return mass

    def expected(self, payoff: Floats) -> Floats:
        value = payoff.copy()
        for gone, rest, leaving, into, _ in self.rounds:
            value[gone] /= leaving[:, None]
            value[rest] += into @ value[gone]
        for gone, rest, _, _, onward in reversed(self.rounds):
            value[gone] += onward @ value[rest]
        return value


def _cheap_and_unlinked(steps: Any) -> tuple[NDArray[np.bool_], int]:
    """States that cost less to remove than any neighbour, and how many steps that adds at most."""
    size, (sources, targets) = steps.shape[0], steps.tocoo().coords
    cost = np.bincount(sources, minlength=size) * np.bincount(targets, minlength=size)
    # Ties are scattered, or a plain chain of states would lose only its first in each round.
    rank = cost + np.arange(size) * 0.6180339887 % 1
    chosen = np.ones(size, bool)
    chosen[np.where(rank[sources] > rank[targets], sources, targets)] = False
    return chosen, int(cost[chosen].sum())
