"""First passage times: how many actions a listed loop takes to come to the end of a wait."""

import math

from scipy.sparse import csr_array

from ..analysis.depth_first import DepthFirst
from ..limits import TooLarge
from .listing import Listing


class FirstPassage:
    """An exact wait: its mean, its chance of never ending, and its distribution."""

    def __init__(self, listed: Listing) -> None:
        trapped = listed.entries[listed.classes >= 0]
        self.never = float(trapped.sum())
        self.mean = math.inf if len(trapped) else float(listed.entries[:-1].sum())
        places = listed.targets % listed.size, listed.sources
        self.step = csr_array((listed.chances, places), (listed.size, listed.size))
        self.start = self.now = listed.start
        self.ended = [self.start[-1]]
        #: Where there are few states, the matrices of 1, 2, 4 and more actions.
        self.powers = [self.step.toarray()] if listed.size <= 500 else []

    def within(self, actions: int) -> float:
        """The chance that the wait is over after so many actions."""
        if self.powers and actions < 1e18:  # A quantile's bisection can go no further.
            return self._by_squaring(actions)
        if actions * (self.step.nnz + 5000) > 1e10:
            raise TooLarge(f"{actions:,} actions are too many to follow: use the mean, or states=0")
        while len(self.ended) <= actions:
            self.now = self.step @ self.now
            self.ended.append(self.ended[-1] + self.now[-1])
        return float(self.ended[actions])

    def _by_squaring(self, actions: int) -> float:
        self.powers[0][-1, -1] = 1
        while len(self.powers) < actions.bit_length():
            square = self.powers[-1] @ self.powers[-1]
            # Chances that sum to 1 again, or each squaring would double their error.
            self.powers.append(square / square.sum(axis=0))
        now = self.start
        for bit, power in enumerate(self.powers):
            if actions >> bit & 1:
                now = power @ now
        return float(now[-1])

    def longest(self) -> float:
        """The most actions that a wait which ends can take: the longest path back from its end."""
        earlier = self.step.tolil().rows.tolist()
        search, actions = DepthFirst(len(earlier) - 1, earlier), dict[int, int]()
        if search.heads:
            return math.inf
        for state in search.postorder:
            actions[state] = max((actions[before] + 1 for before in earlier[state]), default=0)
        return max(actions.values())
