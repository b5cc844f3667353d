"""The state space of an ink story: its control-flow graph, its analyses and its keyed runs."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any

from ludometry.base.graphs import reached, successors_of
from ludometry.engine.analysis.analyses import Analyses
from ludometry.engine.analysis.control_flow import Label, Unclear
from ludometry.kernel.playable import Run

from ....bible.assertions import Assertion, Missing
from ....played.entries import ReentrantStory
from ....played.space import Space
from ...story import throws_that_matter
from ..lists import List
from ..prepared import Prepared
from ..program import GLOBALS, fields_at
from ..repairs import ANSWER
from .chart import Chart
from .counts import START_ONLY, VISITS, counts_read, since, visits
from .hooks import Hooks
from .keys import Keys
from .names import Names
from .operators import kind_of
from .run import KeyedRun, Rig
from .tracer import traced


class InkSpace(Space):
    """The `Space` of an ink story."""

    reading: Analyses

    def __init__(
        self,
        story: Any,
        watched: Sequence[Assertion],
        driven: ReentrantStory | None,
    ) -> None:
        super().__init__(driven or story, watched)
        self.story: Prepared = story
        self.names = Names(story.survey, story.lists)
        self._entries = driven.entries if driven else ()
        known = [each for each in watched if not any(self.names.unknown(each))]
        asks = (ask for each in known for ask in each.asks.values() if ask.kind == "visited")
        places = (self.names.places[ask.name] for ask in asks)
        nodes = story.survey.nodes
        self._forced = {
            c: VISITS if c.flags or c.path in nodes else VISITS | START_ONLY for c in places
        }
        try:
            self._tracer = traced(story, partial(self._chart, bool(known)), self._entries)
            self.reading = Analyses(self._tracer.chart.flow_graph)
        except RecursionError:
            raise Unclear("it is nested too deeply to be read for a search") from None
        if story.lists.whole:
            _mind_origins(self.reading)
        chart = self._tracer.chart
        self.hooks = Hooks(story, self.names, chart, self.reading, known) if known else None

    def _chart(self, watching: bool) -> Chart:
        story, naming = self.story, self.story.setup.naming
        # A walk that a game drives ends when it stops playing, whatever was said last.
        by_words = not self._entries or naming.tag is not None or naming.variable is not None
        chart = Chart(story.survey, story.lists, naming if by_words else None, watching)
        read = counts_read(story.survey.program) | self._forced.keys()
        extra = {**story.counted, **self._forced}
        containers = (c for c in story.survey.root.descend() if c in read)
        chart.counted = {c: c.flags | extra.get(c, 0) for c in containers}
        return chart

    def worded(self) -> Analyses:
        return Analyses(
            traced(self.story, partial(self._chart, True), self._entries).chart.flow_graph
        )

    def shown(self) -> set[str]:
        """What is handed to the game, and what is read where only the game can go."""
        survey, found = self.story.survey, set[str]()
        nodes = (name for kind, name in self.reading.labels() if kind == "node")
        # The game may answer an external, or call by a variable, without any function being run.
        direct = ((survey.scope(site[0]), fields_at(site).get("f()", "")) for site in survey.calls)
        played = reached([*nodes, GLOBALS], successors_of(direct))
        for container, item in survey.root.instructions():
            if survey.scope(container) not in played:
                found.update([item["VAR?"]] if "VAR?" in item else ())
                if counted := container.target(item, "CNT?", "^->"):
                    found |= {visits(counted), since(counted)}
        for site, args in survey.terms.operands.items():
            if "x()" in fields_at(site):
                terms = (term for arg in args for term in arg.descend())
                found.update(term.about for term in terms if term.kind == "variable")
        return found

    def _rig(self, loaded: bool) -> Rig:
        story, setup = self.story, self.story.setup
        nodes = {} if setup.tracked else dict.fromkeys(story.survey.nodes.values(), VISITS)
        runtime = story.marked_copy(
            loaded, self.hooks.edit if self.hooks else None, nodes | self._forced
        )
        answers = (ANSWER(name) for name, given in setup.externals.items() if len(given) > 1)
        held = {name: runtime.held(name) for name in (*story.variables, *answers)}
        return Rig(story, runtime, Keys(self._tracer, self.reading, held), self.hooks)

    @cached_property
    def _searching(self) -> Rig:
        matter = throws_that_matter(self.reading)
        if matter and ("seed", "") in self.reading.labels():
            raise Unclear("it seeds its own dice (SEED_RANDOM), so they are not left to chance")
        rig = self._rig(self.story.survey.rolls_dice)
        rig.runtime.thrower.oracle, rig.runtime.thrower.abstractions = self.oracle, matter
        return rig

    @cached_property
    def _following(self) -> Rig:
        return self._rig(False)

    def begin(self) -> Run:
        return self.story.begin_with(partial(KeyedRun, self._searching, 0), self._entries)

    def sampled(self, dice: int) -> Run:
        return self.story.begin_with(partial(KeyedRun, self._following, dice), self._entries)

    def ahead(self, runs: Iterable[Any] | None) -> Callable[[Label], bool]:
        points = {point for run in runs or () for point in getattr(run, "points", [0])}
        every = self.reading.labels()
        labels = every if runs is None else self.reading.labels(points)
        watched = {each for kind, about in labels if kind == "watched" for each in about[0]}

        def may_come(label: Label) -> bool:
            kind, about = label
            if kind == "ending":  # which may have been named long before the end
                return label in every or (kind, "*") in every or about not in self.outline.endings
            return about in watched if kind == "watched" else label in labels

        return may_come

    def unsure(self, watched: Assertion) -> str | None:
        hidden = self.hooks and watched in self.hooks.unsure
        return "some text or tag that could break it is made up in play" if hidden else None

    def missing(self, watched: Assertion, met: set[Label] | None) -> list[Missing]:
        idle = self.hooks.idle.get(watched, ()) if self.hooks else ()
        return [*self.names.unknown(watched), *idle]


def _mind_origins(reading: Analyses) -> None:
    """Make each update that may empty a list weak, since the list keeps its old origins."""
    for number in reading.value_analysis.ways:
        if (point := reading.flow_graph.points[number]).kind == "set":
            lists = (
                atom for atom in reading.value_analysis.of(point.term) if kind_of(atom) == "list"
            )
            point.weak |= any(not (isinstance(atom, List) and atom.items) for atom in lists)
