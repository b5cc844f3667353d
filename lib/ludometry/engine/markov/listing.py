"""A game loop with all its states listed, from which its visits and its rates are solved."""

from collections import defaultdict
from struct import Struct
from typing import Any

import numpy as np

from ...base.errors import bad_input
from ...kernel.loops import RESIDUE, ROUNDING, Loop, Until, ends, place
from ..limits import TooLarge
from .loops import Component

#: A step's record: its source, its target and a float. Millions are quicker as bytes than in lists.
_pack = Struct("iid").pack


def _columns(records: bytearray) -> tuple[Any, Any, Any]:
    rows = np.frombuffer(records, "i, i, d")
    return rows["f0"], rows["f1"], rows["f2"]


class Listing:
    """The steps among a loop's states. The start is state 0, and -1 is the end of a wait."""

    def __init__(self, loop: Loop, until: Until, most: int) -> None:
        states = [] if ends(until, loop.start, {}) else [loop.start]
        numbers, tests = {loop.start: 0}, callable(until)
        steps, dropped = bytearray(), []
        #: By name, each step that pays, with its chance times the amount.
        self.payments: dict[str, bytearray] = defaultdict(bytearray)
        try:
            # Checking each outcome would double the time, so the kernel sees only the doubtful.
            for source, state in enumerate(states):
                if source >= most:
                    break
                for chance, after, paid in loop.action(state):
                    if chance > RESIDUE:
                        if (tests or until in paid) and ends(until, after, paid):
                            target = -1
                        elif (target := numbers.setdefault(after, new := len(states))) == new:
                            states.append(after)
                        steps += _pack(source, target, chance)
                        if paid:
                            for name in paid:
                                amount = float(chance) * paid[name]
                                self.payments[name] += _pack(source, target, amount)
                    elif chance:
                        loop.outcomes(state)
                        dropped.append((source, chance, after, paid))
        except OverflowError as error:
            raise TooLarge(f"{error}, {place(state)}") from error
        except Exception:
            loop.outcomes(state)
            raise
        self.sources, self.targets, self.chances = _columns(steps)
        totals = np.bincount(self.sources, self.chances, len(states))
        # A state past the limit has no steps, and so comes up here after any with a wrong sum.
        for wrong in np.flatnonzero(abs(totals - 1) > ROUNDING):
            if wrong >= most:
                raise TooLarge(f"it has more than {most:,} states, {place(states[wrong])}")
            loop.outcomes(states[wrong])
        self.size = len(states) + 1
        self.start = np.eye(1, self.size)[0]
        #: The visits to each state from the start until a closed class, and the label of its class.
        self.entries, self.classes = self.visits(self.targets, self.start)
        # A chance that was taken for rounding must not be able to change the answer.
        for source, chance, after, paid in dropped:
            if self.classes[source] < 0:
                matters = self.entries[source] * chance > 1e-9
            else:  # In a closed class even the least chance comes up at last.
                matters = self.classes[numbers.get(after, -1)] != self.classes[source] or any(
                    name == until or name not in self.payments or chance * abs(paid[name]) > 1e-9
                    for name in paid
                )
            if matters and chance > 0:
                cause = f"a chance of {RESIDUE} or less may change what happens in the long run"
                fix = "That is too small to tell from rounding. If it is 0, use round(chance, 12)."
                raise bad_input("loop", cause, fix, place(states[source]))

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
        try:
            return self._rates(self.entries)
        except TooLarge:
            # A purse that fills up may all but never return to the state in which it started.
            return self._rates(self.visits(self.targets, self.start, 1e-6)[0])

    @np.errstate(all="ignore")
    def _rates(self, busy: Any) -> dict[str, float]:
        """By the visits to each state on a round trip from the busiest state of its class."""
        classes, order = self.classes, np.argsort(-busy)
        first = order[np.unique(classes[order], return_index=True)[1]]
        homes = np.zeros(self.size)
        homes[first] = classes[first] >= 0
        visits, _ = self.visits(np.where(homes[self.targets], -1, self.targets), homes)
        labels = classes + 1
        weights = np.bincount(labels, self.entries) / np.bincount(labels, visits)
        shares = np.where(labels, visits * weights[labels], 0)
        rates = {}
        for name, records in self.payments.items():
            sources, _, amounts = _columns(records)
            rates[name] = float(shares[sources] @ amounts)
        if not np.isfinite(sum(rates.values(), visits.sum())):
            raise TooLarge("its payments are too large for a float")
        return rates
