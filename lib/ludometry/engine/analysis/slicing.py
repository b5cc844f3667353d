"""Program slicing: the points that can change what a search sees, and the variables live at each.

Choices, menus, notes and errors matter. So does a `set` of a variable that matters later, and a
`test` whose two ways do not meet again before anything that matters. A test between two wordings of
one line does not, so its variable can be forgotten.
"""

from collections import defaultdict
from collections.abc import Collection

from ...base.graphs import reached
from .control_flow import Op, ProgramPoint, reads
from .depth_first import DepthFirst
from .interpretation import ValueAnalysis


class Slice:
    """The points that are `kept`. `ahead[point]` is the first of them from there on.

    With `wording`, so is all that only changes the text. Variables in `shown` are live everywhere.
    """

    def __init__(
        self, values: ValueAnalysis, wording: bool = False, shown: Collection[str] = ()
    ) -> None:
        self.wording = wording
        self.value_analysis, self.failing = values, values.failing
        self.points, self.ways = values.flow_graph.points, values.ways
        self._bits: dict[str, int] = {}
        self._shown = self._mask(sorted(shown))
        order = self._searched(self.ways).postorder
        self.offers = offers = self._offers(order[::-1])
        #: The points that may follow each, but for the choices of a menu; and then with those.
        self._straight = straight = {
            n: [] if self.points[n].kind == "menu" and n not in self.finals else self.ways[n]
            for n in order
        }
        self.onward = straight | {n: [*straight[n], *taken] for n, taken in offers.items()}
        self.depth_first = self._searched(self.onward)
        order, self.heads = self.depth_first.postorder, self.depth_first.heads
        # A loop matters, since the story may never come out of it.
        self.kept = {n for n in order if n in self.heads or n in self.failing or self._shows(n)}
        self.ahead: dict[int, int] = {}
        self._live = dict.fromkeys(order, 0)
        self._settle(order)

    def _searched(self, nexts: dict[int, list[int]]) -> DepthFirst:
        return DepthFirst(0, [nexts.get(n, ()) for n in range(len(self.points))])

    def _shows(self, number: int) -> bool:
        kind = self.points[number].kind
        if self.wording and kind in ("test", "skip") and reads(self.points[number].term):
            return True
        return kind in ("menu", "end", "note") or kind == "choice" and len(self.ways[number]) > 1

    def _offers(self, order: list[int]) -> dict[int, list[int]]:
        """By menu, where the choices lead that may be waiting there."""
        choices = [n for n in order if self.points[n].kind == "choice" and len(self.ways[n]) > 1]
        # The lowest bit says that there may be no choice at all.
        bit = {n: 2 << index for index, n in enumerate(choices)}
        sure = {n for n in choices if self.value_analysis.sides(self.points[n].term) == {1}}
        waiting = defaultdict(int, {0: 1})
        growing = True
        while growing:
            growing = False
            for number in order:
                fresh = self.points[number].kind in ("menu", "end")
                here = (waiting[number] | bit.get(number, 0)) & ~(number in sure)
                for index, later in enumerate(self.ways[number]):
                    passed = 1 if fresh or index and number in bit else here
                    growing |= bool(passed & ~waiting[later])
                    waiting[later] |= passed
        menus = [n for n in order if self.points[n].kind == "menu"]
        #: The menus that may have nothing to offer, and so be where the story ends.
        self.finals = {n for n in menus if waiting[n] & 1}
        return {
            n: [self.ways[choices[index]][1] for index in _ones(waiting[n] >> 1)] for n in menus
        }

    def _mask(self, names: list[str]) -> int:
        return sum({self._bits.setdefault(name, 1 << len(self._bits)) for name in names})

    def term_counts(self, number: int) -> bool:
        """Whether the term of a kept point is itself in the slice."""
        point = self.points[number]
        if point.kind == "menu":
            return number in self.finals
        if point.kind == "set":
            return number in self._used or number in self.failing
        if point.kind in ("test", "choice") and number not in self.failing:
            return len(self.ways[number]) > 1
        return point.kind != "skip" or self.wording or number in self.failing

    def _settle(self, order: list[int]) -> None:
        points, kept, ahead, live = self.points, self.kept, self.ahead, self._live
        self._used = set[int]()
        masks = {n: (self._mask(reads(points[n].term)), self._written(points[n])) for n in order}
        ahead |= {n: n for n in kept}
        # One throw matters everywhere or nowhere, so that a path's throws can be counted.
        throws = set[str]()
        before = None
        while (size := (len(kept), len(self._used), sum(live.values()))) != before:
            before = size
            for number in order:
                point, nexts, after = points[number], self.onward[number], self._shown
                for later in nexts:
                    after |= live[later]
                read, written = masks[number]
                if after & written or point.target in throws:
                    self._used.add(number)
                    kept.add(number)
                if number not in kept and len({ahead[later] for later in nexts}) != 1:
                    kept.add(number)
                ahead[number] = number if number in kept else ahead[nexts[0]]
                if number in kept:
                    if is_throw(point):
                        throws.add(point.target)
                    if not point.weak:
                        after &= ~written
                    if self.term_counts(number):
                        after |= read
                live[number] |= after

    def _written(self, point: ProgramPoint) -> int:
        return self._mask([point.target]) if point.kind == "set" else 0

    def live(self, *numbers: int) -> set[str]:
        """The variables that matter at any of some points."""
        mask, names = 0, list(self._bits)
        for number in numbers:
            mask |= self._live.get(number, 0)
        return {names[index] for index in _ones(mask)}

    def is_live(self, number: int, name: str) -> bool:
        return bool(self._live[number] & self._bits.get(name, 0))

    def nexts(self, number: int) -> list[int]:
        """The points that matter straight after one that does, but for a menu's choices."""
        return [self.ahead[later] for later in self._straight[number]]

    def beyond(self, numbers: set[int]) -> set[int]:
        """Every point that may come after any of these."""
        return set(reached(numbers & self.onward.keys(), self.onward.__getitem__))


def is_throw(point: ProgramPoint) -> bool:
    """Whether a point throws dice. Its target is then the name of that throw."""
    return isinstance(point.term, Op) and point.term.name in ("roll", "draw")


def _ones(mask: int) -> list[int]:
    """The positions of the bits that are set, lowest first."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found
