"""Value abstraction: the values of a variable that the story cannot tell apart are merged.

A purse that only fills, and is only asked whether it holds five coins, is the same at six as at
sixty. The precision that each use needs is propagated backwards through the assignments.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from .control_flow import Op, Term
from .interpretation import COMPARISONS, STRIDE, hull
from .slicing import Slice

_PATIENCE, _LONGEST_CYCLE = 12, 10_000


class Abstraction(NamedTuple):
    """Classes of integers: those under `low` are alike modulo `cycle`, as are those over `high`."""

    low: float = math.inf
    high: float = -math.inf
    cycle: int = 1

    def of(self, value: int) -> Hashable:
        """The same for any two values that are alike."""
        if value < self.low:
            return "<", value % self.cycle
        return (">", value % self.cycle) if value > self.high else value

    def finer(self, other: "Abstraction") -> "Abstraction":
        cycle = math.lcm(self.cycle, other.cycle)
        if cycle > _LONGEST_CYCLE:
            return EXACT
        return Abstraction(min(self.low, other.low), max(self.high, other.high), cycle)


EXACT, _TRUTH = Abstraction(-math.inf, math.inf), Abstraction(0, 0)


class Abstractions:
    """The fixed-point computation. `needed` has the coarsest safe abstraction of each variable."""

    def __init__(self, sliced: Slice) -> None:
        self._values = sliced.value_analysis
        self.needed: defaultdict[str, Abstraction] = defaultdict(Abstraction)
        self._changes, self._waiting, self._setting = Counter[str](), set[str](), ""
        given: defaultdict[str, list[Term]] = defaultdict(list)
        for number in sorted(filter(sliced.term_counts, sliced.kept)):
            point = sliced.points[number]
            if point.kind == "set":
                given[point.target].append(point.term)
                self._waiting.add(point.target)
            else:
                self._need(point.term, _TRUTH if point.kind in ("test", "choice") else EXACT)
        for name in sliced.value_analysis.flow_graph.ticking:
            given[name].append(Op("+", (name, 1)))
        while self._waiting:
            names, self._waiting = sorted(self._waiting), set()
            for name in names:
                self._setting = name
                for term in dict.fromkeys(given[name]):
                    self._need(term, self.needed[name])

    def _need(self, term: Term, abstraction: Abstraction) -> None:
        if isinstance(term, str):
            self._refine(term, abstraction)
        elif isinstance(term, Op):
            for arg, asked in zip(term.args, self._asked(term, abstraction), strict=True):
                self._need(arg, asked)

    def _refine(self, name: str, abstraction: Abstraction) -> None:
        old = self.needed[name]
        if (new := old.finer(abstraction)) == old:
            return
        self._changes[name] += 1
        # Widening: a variable that moves by steps would ask for one step more each time round.
        if name == self._setting or self._setting and self._changes[name] > _PATIENCE:
            low = -math.inf if new.low < old.low else new.low
            new = Abstraction(low, math.inf if new.high > old.high else new.high, new.cycle)
        self.needed[name] = new
        self._waiting.add(name)

    def _asked(self, term: Op, abstraction: Abstraction) -> list[Abstraction]:
        """The abstraction that each operand needs, if the result needs this one."""
        name, count = term.name, len(term.args)
        if name in ("and", "or", "not"):
            return [_TRUTH] * count
        if name == "either":
            return [EXACT, *[abstraction] * (count - 1)]
        if name == "all":
            return [EXACT] * count
        spans = [span for arg in term.args if (span := hull(self._values.of(arg)))]
        if name == "draw" and isinstance(size := term.args[1], int) and size > 0:
            return [Abstraction(0, 0, size), *[EXACT] * (count - 1)]
        if len(spans) < count or not count:
            return [EXACT] * count
        (low, high, cycle), a, b = abstraction, spans[0], spans[-1]
        if name in COMPARISONS:
            # `x < 5` tells 4 from 5, and `x > 5` tells 5 from 6.
            up, down = int(name in (">", "<=")), int(name in ("<", ">="))
            return [Abstraction(b.low + up, b.high - down), Abstraction(a.low + down, a.high - up)]
        if name == "%" and 0 < b.low == b.high:
            return [Abstraction(0, 0, int(b.low)), EXACT]
        if name in ("min", "max") and cycle == 1:
            return [abstraction, abstraction]
        if name == "negate":
            return [Abstraction(-high, -low, cycle)]
        if name in ("+", "-") and not self._may_wrap(a, b):
            if low == math.inf:
                return [abstraction, abstraction]
            if name == "-":
                first = Abstraction(_sum(low, b.low), _sum(high, b.high), cycle)
                return [first, Abstraction(_sum(a.low, -high), _sum(a.high, -low), cycle)]
            return [Abstraction(_sum(low, -x.high), _sum(high, -x.low), cycle) for x in (b, a)]
        return [EXACT] * count

    def _may_wrap(self, *spans: tuple[float, float]) -> bool:
        sizes, largest = [max(-low, high) for low, high in spans], self._values.flow_graph.largest
        return largest < sum(sizes) and (min(sizes) > STRIDE or max(sizes) < math.inf)


def _sum(bound: float, shift: float) -> float:
    """An infinite bound stays as it is."""
    return bound if math.isinf(bound) else bound + shift
