"""The state space of a script: its runs, keyed by their live variables alone."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

from ludometry.base.graphs import grouped
from ludometry.engine.analysis.analyses import Analyses
from ludometry.engine.analysis.control_flow import (
    NOT_UNDERSTOOD,
    Contradicted,
    Label,
    Unclear,
    reads,
)
from ludometry.engine.analysis.interpretation import UNSET
from ludometry.engine.result import Doubt
from ludometry.kernel.playable import Playable, Run

from ...bible.assertions import Assertion, Missing, absent
from ...played.guesses import ONWARD
from ...played.space import Space
from ..naming import Naming
from ..story import throws_that_matter
from .endings import ENDING
from .flow import END
from .graph import ScriptGraph
from .machine import Machine, Throws
from .monitor import ScriptMonitor
from .player import Player
from .program import EVERY, OURS
from .run import ScriptRun
from .values import SCALARS, NotUnderstood, OverlayStore, changeable, frozen

_UNSET = object()


class ScriptSpace(Space):
    """The `Space` of a Yarn or Ren'Py story."""

    analyses: Analyses

    def __init__(self, story: Any, watched: Sequence[Assertion], game: Playable) -> None:
        super().__init__(game, watched)
        self.story, self.program = story, story.program
        self.hooks = story.hooks()
        self.monitor = ScriptMonitor(self.program, watched, self.hooks)
        self.graph: ScriptGraph = story.build_graph(self.hooks) if watched else story.graph
        self.analyses = self.graph.analyses
        self.monitor.settle(self.analyses)
        self._ordered = any(each.says for each in watched)
        self._every = any(EVERY in reads(point.term) for point in self.graph.flow_graph.points)
        self._every |= EVERY in story.assigned
        given = story.setup.variables
        plain = (pair for pair in self.program.store.items() if not changeable(pair[1]))
        self._base = {name: value for name, value in plain if name not in given}
        self._doubts: dict[int, tuple[str, tuple[str, ...]]] = {}
        self._lost = False

    @cached_property
    def _searching(self) -> Player:
        throws = Throws(self.oracle, throws_that_matter(self.analyses))
        return Player(self.program, self.hooks, self.graph.matters, throws)

    @cached_property
    def _following(self) -> Player:
        return Player(self.program, self.hooks, self.story.player.matters)

    def shown(self) -> Collection[str]:
        program = self.program
        if self._every or EVERY in program.shown or NOT_UNDERSTOOD in self.analyses.labels():
            return {point.target for point in self.graph.flow_graph.points} - {""}
        # The game may run what no walk comes to.
        apart = (each for pc, each in enumerate(program.code) if not self.graph.points.get(pc))
        return {*program.shown}.union(*(code.reads() for each in apart for code in each.codes()))

    def begin(self) -> Run:
        return self.story.begun(self._searching, 0, self._key, session=True)  # type: ignore[no-any-return]

    def sampled(self, dice: int) -> Run:
        return self.story.begun(self._following, dice, session=True)  # type: ignore[no-any-return]

    def _point(self, m: Machine) -> int:
        """The point of the graph where a machine is: a menu, the end, or just after a guess."""
        spot = (self.graph.flow.calls(tuple(f.back for f in m.stack)), m.pc) if m.offers else END
        return (self.graph.firsts if _paused(m) else self.graph.menus).get(spot, -1)

    def _key(self, run: ScriptRun) -> Hashable:
        """The key of a run: only what differs from the start, so that it stays small."""
        m = run.m
        seen = dict[int, int]()
        sliced = self.analyses.slice
        self._doubts |= m.doubts
        self._lost |= m.lost
        if run.trouble:
            self._lost |= isinstance(run.trouble, NotUnderstood) and run.trouble.wild
            return None
        if (point := self._point(m)) not in sliced.ahead:
            raise Contradicted("play reached a line that our analysis had ruled out")
        if not (self._every or isinstance(m.store, OverlayStore)):
            m.store = OverlayStore(m.store, self._base)
        key: list[Hashable] = [point, m.node] if _paused(m) else [point]
        every = self._every and sliced.is_live(point, EVERY)
        try:
            for name, value in sorted(m.store.items(), key=itemgetter(0)):
                live = every or sliced.is_live(point, name)
                if not live or value is self._base.get(name, _UNSET):
                    self._forget(m.store, name, value)
                else:
                    coarse = frozen(value, seen) if every else self._abstracted(name, value, seen)
                    first = self._abstracted(name, self._base.get(name, _UNSET), {})
                    if every or coarse != first or changeable(value):
                        key.append((name, coarse))
            key += [(f.back, frozen(f.saved, seen)) if f.saved else f.back for f in m.stack]
        except RecursionError:
            raise Unclear("its values are nested too deeply to be compared") from None
        return tuple(key)

    def _abstracted(self, name: str, value: Any, seen: dict[int, int]) -> Hashable:
        """A value under its variable's abstraction, in a form that can be hashed."""
        if (
            type(value) in (int, bool)
            and type(kind := self.analyses.abstractions[name].of(value)) is tuple
        ):
            return kind
        if name in self.program.bags and not self._ordered and _plain(value):
            return type(value), *sorted(map(repr, value))
        return _UNSET if value is _UNSET else frozen(value, seen)

    def _forget(self, store: dict[str, Any], name: str, value: Any) -> None:
        """Drop a dead variable, so that it reads as the shared base has it.

        Any value that it has ever had will do, unless it matters whether it has one.
        """
        if self._every or changeable(value):
            return
        starts, held = self.graph.flow_graph.starts, self.analyses.value_analysis.held
        if name[0] != OURS and name not in starts and UNSET not in held[name]:
            self._base.setdefault(name, value)
        if name in self._base:
            del store[name]

    def ahead(self, runs: Iterable[Any] | None) -> Callable[[Label], bool]:
        machines = [getattr(run, "m", None) for run in runs or ()]
        points = {self._point(m) if m else 0 for m in machines}
        return self._beyond(None if runs is None else points)

    def _beyond(self, points: set[int] | None) -> Callable[[Label], bool]:
        """Whether a label may lie ahead of some points, or with None, of the start."""
        labels = self.analyses.labels(points)
        naming = self.story.setup.naming
        if self._lost or NOT_UNDERSTOOD in labels:
            return lambda label: True
        watched = {about[0] for kind, about in labels if kind == "watched"}
        named = {*self.analyses.value_analysis.held[ENDING]}

        def may_come(label: Label) -> bool:
            kind, about = label
            if kind == "ending" and (naming != Naming() or about not in self.program.nodes):
                return about in named or about not in self.outline.endings
            return about in watched if kind == "watched" else label in labels

        return may_come

    def doubts(self) -> Sequence[Doubt]:
        kept = self.analyses.slice.kept
        found = grouped(
            (cause, pc)
            for pc, cause in sorted(self._doubts.items())
            if not kept.isdisjoint(self.graph.points[pc])
        )
        code, doubts = self.program.code, []
        for (why, flags), pcs in found.items():
            ahead = self._beyond({point for pc in pcs for point in self.graph.points[pc]})
            doubts.append(Doubt(why, tuple(code[pc].place for pc in pcs), ahead, flags))
        return doubts

    def unsure(self, watched: Assertion) -> str | None:
        hidden = watched in self.monitor.unsure
        return "it depends on a value that is not known in every playthrough" if hidden else None

    def missing(self, watched: Assertion, met: set[Label] | None) -> list[Missing]:
        found = [m for m in super().missing(watched, None) if m.kind == "place"]
        known = [name for name in (*self.story.variables, *self.program.derived) if name[0] != OURS]
        asked = (ask.name for ask in watched.asks.values() if ask.kind != "visited")
        return [*found, *absent("variable", asked, known), *self.monitor.idle(watched)]


def _paused(m: Machine) -> bool:
    return bool(m.offers) and m.offers[0][0].step == ONWARD


def _plain(value: Any) -> bool:
    return type(value) in (list, set) and all(type(item) in SCALARS for item in value)
