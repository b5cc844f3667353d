"""Line and branch coverage of a script: what is seen, what is only rare, and what is dead.

The search that gives the odds forgets whatever only changes the wording. So what no walk was shown
gets a search of its own, with a probe at each such passage, and the odds never depend on that one.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, cast

from ludometry.base.graphs import reached, successors_of
from ludometry.engine.analysis.control_flow import Label, Op, Term, reads
from ludometry.engine.limits import STATES, Limits
from ludometry.engine.result import SearchResult
from ludometry.kernel.playable import Walk
from ludometry.kernel.walks import run_along
from ludometry.measures.coverage import Status
from ludometry.measures.states import searched

from ..played.recording import TextRecorder

#: A further search may have so many times the states of the first, and so many more.
#: If the first was not whole, it gets only a few, and what the text rules out is what counts.
_GROWTH, _SPARE, _FEW = 4, 2000, 200
#: The ranges of more scores than this at one condition would multiply the states too far.
_MOST_SCORES = 2


class Branch(NamedTuple):
    """One side of a condition. It is a passage with no words, and the true side comes first."""

    #: Empty for the way past a menu that has nothing on offer.
    text: str
    truth: bool
    #: The variables of the condition that may be numbers.
    scores: Collection[str] = ()
    #: Whether it may be meant to come out one way, as when it reads only constants.
    fixed: bool = False


class Lines:
    """The `status` of each line and branch of a script, by the number of its passage.

    A story whose format has no `branches`, such as a spec, has none.
    """

    def __init__(self, explored: SearchResult, walks: Iterable[Walk], limits: Limits) -> None:
        self.game = cast(Any, explored.game)
        self.passages = self.game.passages if hasattr(self.game, "branches") else []
        self.branches: Mapping[int, Branch] = getattr(self.game, "branches", {})
        self.status: dict[int, Status] = {
            n: "unseen" for n, each in enumerate(self.passages) if each.text or n in self.branches
        }
        most = _GROWTH * explored.states + _SPARE if explored.states else _FEW
        self._limits = replace(limits, states=limits.at_most(most)) if most < STATES else limits
        #: The first walk that was shown each passage.
        self.seen = dict[int, Walk]()
        #: The points of the control-flow graph that play may come to, if the graph is sound.
        self.alive: Collection[int] = ()
        if self.status:
            self._listen(walks)
        if probes := {("line", number) for number in self.of("unseen")}:
            search = self._search(probes)
            for (_, number), met in search.reachable(probes).items():
                self.status[number] = "missed" if met else "never"
            # If something may lie ahead that is nowhere in the graph, the graph proves nothing.
            if search.analyses and not search.ahead(("line", None)):
                self.values = search.analyses.value_analysis
                self._prune()

    def of(self, status: Status) -> list[int]:
        return [number for number in self.status if self.status[number] == status]

    def _listen(self, walks: Iterable[Walk]) -> None:
        recorder, budget = TextRecorder(self.game), self._limits.budget(1 / 4)
        for walk in walks:
            if not budget.passed():
                for passage in cast(Any, run_along(recorder, walk.dice, walk.path)).heard:
                    self.seen.setdefault(passage, walk)
        self.status |= dict.fromkeys(self.status.keys() & self.seen, "seen")

    def _search(self, probes: Collection[Label]) -> SearchResult:
        with self._limits.budget(1 / 2):
            return searched(self.game.probing(probes), self._limits)

    def _prune(self) -> None:
        """Rule out what an earlier condition shuts, which takes no search, and all beyond it."""
        self.graph = graph = self.values.flow_graph.points
        self._sources = successors_of((to, n) for n, point in enumerate(graph) for to in point.next)
        #: The points of a label.
        self.points = successors_of((point.label, n) for n, point in enumerate(graph))
        dead = {point for number in self.of("never") for point in self.points(("line", number))}
        for side in self.branches.keys() & self.of("unseen"):
            dead.update(n for n in self.points(("line", side)) if self.shut_by(n) is not None)
        self.alive = reached([0], lambda n: set(self.values.ways[n]) - dead).keys()
        for number in self.of("unseen"):
            if self.alive.isdisjoint(self.points(("line", number))):
                self.status[number] = "never"

    def above(self, point: int) -> Iterator[tuple[int, Term]]:
        """The branches on the only way to a point, nearest first, each with what holds there.

        A condition is left out if something on the way from it changes what it reads.
        """
        side, written = -1, set[str]()
        while len(sources := self._sources(point)) == 1 and self.graph[point].kind != "choice":
            here, test = self.graph[point], self.graph[sources[0]]
            side = here.label[1] if here.label else side
            written.add(here.target)
            if (
                test.kind == "test"
                and side in self.branches
                and written.isdisjoint(reads(test.term))
            ):
                yield side, test.term if test.next[0] == point else Op("not", (test.term,))
            point = sources[0]

    def shut_by(self, point: int) -> int | None:
        """The branch above a point that is the last of some which cannot all be taken."""
        needed: Term = 1
        for side, term in self.above(point):
            if needed == 1 or set(reads(term)).intersection(reads(needed)):
                needed = Op("and", (needed, term))
                if 1 not in self.values.sides(needed):
                    return side
        return None

    def ranges(self, sides: Iterable[int]) -> dict[tuple[int, str], list[float]]:
        """All that each score can be where some branches are taken, if a search can tell."""
        few = (side for side in sides if len(self.branches[side].scores) <= _MOST_SCORES)
        probes = {("held", (side, name)) for side in few for name in self.branches[side].scores}
        found = {}
        if probes and (graph := (search := self._search(probes)).state_graph) and not search.doubts:
            held = successors_of(about for kind, about in graph.moves if kind == "held")
            for _, key in probes:
                with suppress(ValueError):  # it is not always a number
                    found[key] = sorted(map(float, held(key)))
        return found
