"""State keys for ink: the live part of a saved state. Equal keys mean the same future."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from typing import Any, NamedTuple

from ludometry.base.graphs import reached, successors_of
from ludometry.engine.analysis.abstraction import Abstraction
from ludometry.engine.analysis.analyses import Analyses
from ludometry.engine.analysis.control_flow import Contradicted, Op, parts, reads

from ..lists import LIST, Lists
from ..places import Places
from ..program import Container
from .chart import EARLIER
from .counts import TURN
from .frames import Frame
from .operators import items_of
from .tracer import Tracer

_Grains = Mapping[str, Abstraction]


class Way(NamedTuple):
    """The target of a choice: its points in the graph, and the live temporaries of each frame."""

    number: int
    points: frozenset[int]
    temporaries: tuple[_Grains, ...]


class Live(NamedTuple):
    """The live variables at some points: globals by name, and visit and turn counts by path."""

    variables: _Grains
    visits: _Grains
    turns: _Grains
    others: frozenset[str]
    #: For a topic that is not under way, its variables, by the one that says it has been taken.
    spent: Mapping[str, frozenset[str]]


class Keys:
    """The function from a saved state to its key, by liveness and value abstraction."""

    def __init__(self, tracer: Tracer, reading: Analyses, held: Mapping[str, Any]) -> None:
        """`held` has the starting value of each global, which a saved state leaves out."""
        self.tracer, self.reading, self.held = tracer, reading, held
        self.places: Places = tracer.story.places
        self.lists: Lists = tracer.story.lists
        self._ways: dict[Hashable, Way] = {}
        self._live: dict[frozenset[int], Live] = {}
        self._topics = [topic for topic in reading.symmetries.topics if topic.variables]
        self._ordered = _ordered(reading, self.lists)

    def of(
        self, state: dict[str, Any], choices: list[dict[str, Any]], closing: Any
    ) -> tuple[frozenset[int], tuple[Hashable, ...]]:
        """Where the story may go on from, and its key. `closing` gives the last line so far."""
        flow = state["flows"][state["currentFlowName"]]
        threads = {str(t["threadIndex"]): t for t in flow["callstack"]["threads"]}
        threads |= flow.get("choiceThreads", {})
        ways: list[Hashable] = []
        points = set() if choices or self.tracer.between is None else {self.tracer.between}
        for choice in choices:
            frames = threads[str(choice["originalThreadIndex"])]["callstack"]
            way = self._way(choice["targetPath"], frames)
            points |= way.points
            ways.append((way.number, *self._temporaries(way, frames)))
        live = self._live_at(found := frozenset(points))
        given, counts = state["variablesState"], state["visitCounts"]
        taken = (n for n in live.spent if (counts.get(n[1:]) if n[0] == "#" else given.get(n)))
        spent = frozenset[str]().union(*map(live.spent.__getitem__, taken))
        key: list[Hashable] = [tuple(ways)]
        key += (count for count in self._counts(state, live) if count[0] not in spent)
        for name, abstraction in live.variables.items():
            if name not in spent:
                value = _read(given[name]) if name in given else self.held.get(name, "")
                key += self._traits(name, value, abstraction)
        return found, (*key, closing()) if EARLIER in live.others else tuple(key)

    def counts(self, points: frozenset[int]) -> Collection[str]:
        """The paths whose counts of visits may be read from some points on."""
        return self._live_at(points).visits

    def _counts(self, state: dict[str, Any], live: Live) -> Iterator[tuple[str, Hashable]]:
        counts, turn = state["visitCounts"], state["turnIdx"]
        for path in sorted(counts.keys() & live.visits.keys()):
            if (count := live.visits[path].of(counts[path])) != live.visits[path].of(0):
                yield f"#{path}", count
        for path, abstraction in live.turns.items():
            last = state["turnIndices"].get(path)
            yield f"^{path}", abstraction.of(-1 if last is None else turn - last)
        if TURN in live.others:
            yield TURN, self.reading.abstractions[TURN].of(turn + 1)

    def _traits(self, name: str, value: Any, abstraction: Abstraction) -> list[Hashable]:
        """The parts of a key for one variable. A list whose order cannot matter is sorted."""
        if type(value) is int:
            return [(name, abstraction.of(value))]
        if isinstance(value, str) and value[:1] == LIST and name not in self._ordered:
            return [(name, LIST, item) for item in sorted(value[1:].split())] or [(name, LIST)]
        return [(name, repr(value))]

    def _temporaries(self, way: Way, frames: list[dict[str, Any]]) -> Iterator[Hashable]:
        for level, (frame, live) in enumerate(zip(frames, way.temporaries, strict=True)):
            for name, value in frame.get("temp", {}).items():
                # A `ref` or a divert may be part of a point, and so not be seen as a variable.
                hidden = isinstance(value, dict) and (level + 1 < len(frames) or "^var" in value)
                if name in live or hidden and name[0] != "$":
                    yield (
                        level,
                        *self._traits(f":{name}", _read(value), live.get(name, Abstraction())),
                    )

    def _way(self, path: str, frames: list[dict[str, Any]]) -> Way:
        calls = tuple((frame.get("cPath"), frame.get("idx")) for frame in frames[:-1])
        diverts = tuple(
            (name, value["^->"])
            for name, value in frames[-1].get("temp", {}).items()
            if isinstance(value, dict) and "^->" in value and name != "$r"
        )
        if (path, calls, diverts) not in self._ways:
            levels = [{self.tracer.root}]
            for site in (self.places.site(f"{container}.{index}") for container, index in calls):
                levels.append({child for frame in levels[-1] for child in frame.children[site]})
            root = self.places.survey.root
            held = {(name, root.find(target)) for name, target in diverts}
            points = frozenset(
                point
                for at, point in self.tracer.taken[self.places.site(path)[0]]
                if at.frame in levels[-1] and point in self.reading.value_analysis.ways
                if all(pair in held for pair in at.known if isinstance(pair[1], Container))
            )
            if not points:
                raise Contradicted("it came to a choice by a way that its text does not show")
            live = self.reading.slice.live(*points)
            temporaries = tuple(self._of_frames(level, live) for level in levels)
            way = Way(0, points, temporaries)
            same = self._ways.setdefault((calls, points), way._replace(number=len(self._ways)))
            self._ways[path, calls, diverts] = same
        return self._ways[path, calls, diverts]

    def _of_frames(self, frames: set[Frame], live: set[str]) -> _Grains:
        numbers = {str(frame.number) for frame in frames}
        found = dict[str, Abstraction]()
        for variable in live:
            number, _, name = variable.partition(":")
            if name and number in numbers:
                found[name] = found.get(name, Abstraction()).finer(
                    self.reading.abstractions[variable]
                )
        return found

    def _live_at(self, points: frozenset[int]) -> Live:
        if points not in self._live:
            names = sorted(self.reading.slice.live(*points))
            abstractions = self.reading.abstractions
            next_ = {self.reading.slice.ahead[point] for point in points}
            self._live[points] = Live(
                {n: abstractions[n] for n in names if n in self.held or n.startswith("$dealt")},
                {name[1:]: abstractions[name] for name in names if name[0] == "#"},
                {name[1:]: abstractions[name] for name in names if name[0] == "^"},
                frozenset({TURN, EARLIER}.intersection(names)),
                {t.latch: t.variables for t in self._topics if t.points.isdisjoint(next_)},
            )
        return self._live[points]


def _read(saved: Any) -> Any:
    """A value in a saved state, as the runtime would hand it over."""
    return saved.removeprefix("^") if isinstance(saved, str) else saved


def _ordered(reading: Analyses, lists: Lists) -> set[str]:
    """The variables in which the order of a list's items can matter, as it does in a tie."""
    points, found = reading.flow_graph.points, set[str]()
    for point in points if lists.whole else ():
        for term in (part for part in parts(point.term) if isinstance(part, Op)):
            if term.name in ("LIST_MIN", "LIST_MAX", "pick"):
                items = frozenset[str]().union(
                    *map(items_of, reading.value_analysis.of(term.args[0]))
                )
                if term.name == "pick" or len({lists.named[i].value for i in items}) < len(items):
                    found.update(reads(term.args[0]))
    if not found:
        return found
    sources = successors_of((p.target, name) for p in points if p.target for name in reads(p.term))
    # A temporary goes by its name alone, whichever frame it is in.
    return {name[max(name.find(":"), 0) :] for name in reached(found, sources)}
