"""Symbolic execution of a story's slice from one menu to the next, on many states at once.

States stay together until a test or a die parts them. Two that have passed the same points of the
slice, with the same values at each, have had the same turn as far as any measure can tell.
"""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludometry.base.work import spend
from ludometry.engine.analysis.analyses import Analyses
from ludometry.engine.analysis.control_flow import Op, ProgramPoint, reads
from ludometry.engine.analysis.slicing import is_throw
from ludometry.engine.search.packing import Column

from ..dice import face_chances
from .columns import Evaluator, Inexact, Mixed, is_number, routine_of, uniform

#: A variable of our own: the endings named so far, and the code that may have changed an object.
PAST = "(past)"
#: The most points that one turn may pass.
_LONGEST = 5000
#: The work of one point: so much, and one unit for so many states.
_POINT, _STATES = 30, 250


class Cohort(NamedTuple):
    """Some states that have come to a point by the same way. `rows` are their positions."""

    point: int
    rows: NDArray[np.intp]
    held: dict[str, Any]
    #: How the turn began, and each point that it has passed, with what was seen there.
    trace: tuple[Hashable, ...]
    #: By its point, where each choice so far is on offer.
    gates: dict[int, Column] = {}
    faces: tuple[int, ...] = ()
    odds: float = 1.0
    #: Once the turn is over, whether it is `waiting` at a menu or has `stopped`.
    outcome: str = ""

    def only(self, marked: NDArray[np.bool_]) -> "Cohort":
        if marked.all():
            return self
        chosen = marked.nonzero()[0]

        def taken(value: Any) -> Any:
            if type(value) is dict:
                return {name: taken(each) for name, each in value.items()}
            if type(value) is Op:
                return Op(value.name, tuple(map(taken, value.args)))
            return value[chosen] if type(value) is np.ndarray else value

        return self._replace(rows=self.rows[chosen], held=taken(self.held), gates=taken(self.gates))

    def on(self, point: int, seen: Hashable = None, **changes: Any) -> "Cohort":
        """The same states at the next point."""
        return self._replace(point=point, trace=(*self.trace, (point, seen)), **changes)

    def holding(self, name: str, value: Any) -> "Cohort":
        return self._replace(held=self.held | {name: value})

    def remembering(self, event: Hashable) -> "Cohort":
        """The same states, with an event as the latest of their `PAST`."""
        return self.holding(PAST, (*(each for each in self.held[PAST] if each != event), event))


class Turns(Evaluator):
    """The executor of one story's turns. It raises `Inexact` where the graph leaves a doubt."""

    def __init__(self, analyses: Analyses) -> None:
        self.slice, self.abstractions = analyses.slice, analyses.abstractions
        super().__init__(analyses.value_analysis)
        self._unknowns: dict[Hashable, int] = {}

    def played(self, first: Cohort) -> Iterator[Cohort]:
        """What becomes of some states by the end of their turn."""
        waiting = [first]
        while waiting:
            at = waiting.pop()
            spend(_POINT + len(at.rows) // _STATES)
            if len(at.trace) > _LONGEST:
                raise Inexact
            if at.outcome:
                yield at
                continue
            try:
                waiting += self._after(at, self.slice.ahead[at.point])
            except Mixed as mixed:
                (alike,) = mixed.args
                waiting += at.only(alike), at.only(~alike)

    def _after(self, at: Cohort, number: int) -> list[Cohort]:
        """The states after one point of the slice."""
        point, ways = self.slice.points[number], self.slice.ways[number]
        counts = self.slice.term_counts(number)
        if counts and point.kind in ("test", "choice"):
            true = self.truth(self.value(point.term, at.held))
            if point.kind == "test":
                return [at.on(point.next[1 - uniform(true)])]
            if number in at.gates:
                raise Inexact
            return [at.on(ways[0], gates=at.gates | {number: true} if ways[1:] else at.gates)]
        if point.kind == "menu":
            shown = {n: gate for n, gate in at.gates.items() if self.slice.points[n].label}
            if uniform(sum(shown.values()) > 0):
                # Only numbers are packed, so all else must be the same in these states.
                rest = (name for name, value in at.held.items() if type(value) is Op)
                same = {n: uniform(at.held[n]) for n in rest if self.slice.is_live(number, n)}
                return [at.on(number, held=at.held | same, gates=shown, outcome="waiting")]
            # With nothing on offer, ink takes its first fallback, and a script goes on.
            fallbacks = [self.slice.ways[n][1] for n, gate in at.gates.items() if uniform(gate)]
            if later := fallbacks or ways:
                return [at.on(later[0], gates={})]
        if counts and is_throw(point):
            return self._thrown(at, point)
        if number in self.flow_graph.jumps:
            term, targets = self.flow_graph.jumps[number]
            if (target := targets.get(uniform(self.value(term, at.held)))) is None:
                raise Inexact
            return [at.on(target)]
        if (routine := routine_of(point.term)) and routine.writes:
            with suppress(Inexact):
                held = at.held | self.results(routine, at.held)
                return [at.on(self.slice.ways[number + len(routine.writes)][0], held=held)]
        if counts:
            at = self._seen(at, number, point)
        if point.kind == "end" or not ways or point.term == Op("fail"):
            return [at.on(number, gates={}, outcome="stopped")]
        if len(set(self.slice.nexts(number))) > 1:  # a return that is worked out in play
            raise Inexact
        return [at.on(ways[0])]

    def _thrown(self, at: Cohort, point: Any) -> list[Cohort]:
        """The states after each face of a die, or each class of faces that are alike."""
        low, high, *more = (uniform(self.value(arg, at.held)) for arg in point.term.args)
        if more or not (is_number(low) and is_number(high) and low <= high):
            raise Inexact
        chances, whole = face_chances(range(low, high + 1), self.abstractions[point.target])
        if not whole:
            raise Inexact
        return [
            at.holding(point.target, face).on(
                point.next[0], face, faces=(*at.faces, face), odds=at.odds * chance
            )
            for face, chance in chances.items()
        ]

    def _seen(self, at: Cohort, number: int, point: ProgramPoint) -> Cohort:
        """The states once the term of a point has been worked out, and set or noted."""
        try:
            value = self.value(point.term, at.held)
        except Inexact:
            # What is not modelled is a symbol, which is the same wherever its inputs are. Those
            # join the trace, so that the story's own player is tried with each of their values.
            inputs = [self.value(name, at.held) for name in reads(point.term)]
            kinds = {each.name for each in inputs if isinstance(each, Op)}
            # A list is held as a copy, which would not show what this code might do to it.
            if kinds - {"unknown", "all"}:
                raise
            at = at.on(number, tuple(map(uniform, inputs)))
            value = Op("unknown", (self._unknowns.setdefault(at.trace, len(self._unknowns)),))
            if number in self.slice.failing and kinds:
                at = at.remembering(value)
        if point.kind == "set":
            # A choice of ink's goes on with the temporaries that it was offered with.
            offered = (self.slice.ways[n][1] for n in at.gates if ":" in point.target)
            if point.weak or any(self.slice.is_live(n, point.target) for n in offered):
                raise Inexact
            return at.holding(point.target, value)
        if point.kind != "skip":
            at = at.on(number, uniform(value))
        return at.remembering(at.trace[-1]) if point.label and point.label[0] == "ending" else at
