"""A game loop with all its states listed, from which its visits and its rates are solved."""

from collections import defaultdict
from typing import Any

import numpy as np

from ...kernel.loops import RESIDUE, ROUNDING, Loop, Until, ends, place
from ..limits import TooLarge
from .loops import Component


class Listing:
    """The steps among a loop's states. The start is state 0, and -1 is the end of a wait."""

    def __init__(self, loop: Loop, until: Until, most: int) -> None:
        states = [] if ends(until, loop.start, {}) else [loop.start]
        numbers, tests = {loop.start: 0}, callable(until)
        sources, targets, chances = [], [], []
        #: By name, a state and then a part of its average payment, for each outcome that pays.
        self.payments: dict[str, list[Any]] = defaultdict(list)
        #: The states in which a chance was taken for rounding, by number.
        self.rounded: dict[int, Any] = {}
        try:
            # Checking each outcome would double the time, so the kernel sees only the doubtful.
            for source, state in enumerate(states):
                if source >= most:
                    raise OverflowError(f"it has more than {most:,} states")
                total = 0.0
                for chance, after, paid in loop.action(state):
                    total += chance
                    if chance > RESIDUE:
                        if (tests or until in paid) and ends(until, after, paid):
                            target = -1
                        elif (target := numbers.setdefault(after, new := len(states))) == new:
                            states.append(after)
                        sources.append(source)
                        targets.append(target)
                        chances.append(chance)
                        if paid:
                            for name in paid:
                                self.payments[name] += source, float(chance) * paid[name]
                    elif chance:
                        loop.outcomes(state)
                        self.rounded[source] = state
                if not abs(total - 1.0) <= ROUNDING:
                    loop.outcomes(state)
        except OverflowError as error:
            raise TooLarge(f"{error}, {place(state)}") from error
        except Exception:
            loop.outcomes(state)
            raise
        self.size = len(states) + 1
        self.sources, self.chances = np.fromiter(sources, int), np.fromiter(chances, float)
        self.targets = np.fromiter(targets, int)
        self.start = np.eye(1, self.size)[0]

    def visits(self, targets: Any, inflow: Any, fade: Any = 0.0) -> tuple[Any, Any]:
        """The expected visits to each state until a closed class, and the label of its class.

        `fade` is a chance of stopping at each action.
        """
        on = targets >= 0
        leaks = np.bincount(self.sources, self.chances * ~on, self.size) + fade
        leaks[-1] = 1
        chain = Component(self.sources[on], targets[on], self.chances[on] * (1 - fade), leaks)
        return chain.visits(inflow, terms=5), chain.traps

    def rates(self) -> dict[str, float]:
        """What is paid for each action in the long run, averaged over the closed classes."""
        entries, classes = self.visits(self.targets, self.start)
        try:
            return self._rates(entries, classes, entries)
        except TooLarge:
            # A purse that fills up may all but never return to the state in which it started.
            return self._rates(entries, classes, self.visits(self.targets, self.start, 1e-6)[0])

    @np.errstate(all="ignore")
    def _rates(self, entries: Any, classes: Any, busy: Any) -> dict[str, float]:
        """By the visits to each state on a round trip from the busiest state of its class."""
        order = np.argsort(-busy)
        first = order[np.unique(classes[order], return_index=True)[1]]
        homes = np.zeros(self.size)
        homes[first] = classes[first] >= 0
        visits, _ = self.visits(np.where(homes[self.targets], -1, self.targets), homes)
        labels = classes + 1
        weights = np.bincount(labels, entries) / np.bincount(labels, visits)
        shares = np.where(labels, visits * weights[labels], 0)
        rates = {
            name: float(shares[pays[::2]] @ pays[1::2]) for name, pays in self.payments.items()
        }
        if not np.isfinite(sum(rates.values(), visits.sum())):
            raise TooLarge("its payments are too large for a float")
        return rates
