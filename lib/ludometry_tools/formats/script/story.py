"""A script as something that can be played and measured."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from ludometry.base.checks import Check
from ludometry.base.errors import InputError, Place, Problem
from ludometry.base.words import quoted
from ludometry.engine.analysis.control_flow import Const, Unclear, reads
from ludometry.engine.walks.sampling import sample
from ludometry.kernel.playable import NodeLink, Outline, Passage, Playable, Run

from ...bible.assertions import Assertion
from ...findings.facts import StoryFacts
from ...findings.model import Finding, distinct
from ...measures.lines import Branch
from ...played.space import Space
from ..advice import endings_differ, every_ending_named
from ..naming import UNNAMED, Naming
from ..setup import Setup
from ..story import PlayedStory
from .advice import later_playthroughs
from .endings import ENDING, naming_points, story_flow
from .flow import Targets
from .graph import ScriptGraph
from .machine import Machine
from .player import Hooks, Player
from .program import GO_ON, OURS, PASSAGES, Code, Program, answer, setting
from .run import ScriptRun
from .slips import Slips
from .space import ScriptSpace
from .values import SCALARS

_TRIAL = 30
_ONE_ANSWER = (
    "A function that is given a value returns it all through a walk, whatever it is asked."
)


class Script(PlayedStory):
    """A Yarn or Ren'Py story, ready to sample, search and replay."""

    def __init__(
        self,
        title: str,
        files: Iterable[Path],
        program: Program,
        setup: Setup,
        remarks: Sequence[str] = (),
        driven: bool = False,
    ) -> None:
        """`remarks` say what was taken for granted. A game enters a `driven` one where it likes."""
        self.files = tuple(files)
        self.program = program
        self.setup = setup
        self.way_past = setup.way_past
        if self.start_name in {*setup.variables, *setup.externals}:
            self.start_name = "start-node"
        self.remarks = (*remarks, _ONE_ANSWER) if setup.externals else tuple(remarks)
        self._entries, self._driven = tuple[str, ...](), driven
        codes = program.codes()
        #: Those that the script sets as it plays, and all that it has.
        self.assigned = {name for code in codes for name, _ in code.effects} - {""}
        self.variables = sorted({*program.store, *self.assigned})
        every = set(self.variables).union(*map(Code.reads, codes))
        known = [name for name in sorted(every) if name[0] != OURS]
        if problems := list(self._problems(known)):
            raise InputError(setup.source, problems)
        self.numbers = {n: v for n, v in program.store.items() if type(v) in (int, float)}
        self.outline = self._outline(title)
        # A click on a screen's button gets a walk less far than a choice does.
        least = 5000 if any(each.extra for each in program.code) else 1000
        self.step_limit = max(least, 2 * sum(each.kind == "menu" for each in program.code))
        #: The instruction of each passage. A test has two.
        self._spots: list[int] = []
        for pc, each in enumerate(program.code):
            each.passage = len(self._spots)
            self._spots += [pc] * PASSAGES.get(each.kind, 0)
        if setup.naming == Naming():
            with suppress(Unclear):
                self._name_endings()
        self.provisos = self.remarks

    def _name_endings(self) -> None:
        flow = story_flow(self.program, self.setup.starts)
        stops = dict.fromkeys(node for node, _ in flow.stops)
        # Whether a screen ever returns is not in the flow, so a few fixed walks are asked.
        code = self.program.code
        screens = {each.node for each in code if each.extra and GO_ON not in each.extra}
        if len(stops.keys() - screens) == 1 < len(stops):
            walks = sample(self.entered_at(()), _TRIAL, seed=1, step_limit=300).walks
            screens -= {walk.node for walk in walks if walk.ending}
            flow = flow._replace(stops=[at for at in flow.stops if at[0] not in screens])
            stops = dict.fromkeys(node for node, _ in flow.stops)
        self.name_endings(flow, list(stops), self.outline.nodes, self.outline.links)
        if self.setup.naming.shared:
            self.remarks += (self.ending_rule,)

    def _problems(self, variables: list[str]) -> Iterator[Problem]:
        program, setup = self.program, self.setup
        tags = [tag for each in program.code for tag in each.tags]
        tags += [tag for each in program.code for option in each.options for tag in option.tags]
        noun = program.nouns["node"]
        yield from setup.problems(noun, program.labels, program.nodes, variables, variables, tags)
        for name, values in (*setup.variables.items(), *setup.externals.items()):
            odd = [value for value in values if type(value) not in SCALARS]
            if not values or odd and not (name in setup.externals and all(map(callable, odd))):
                yield Problem(name, "it can be given only numbers, text, true or false")

    def _outline(self, title: str) -> Outline:
        program = self.program
        naming = self.setup.naming
        start = self.setup.starts[0]
        start = program.code[program.labels[start]].node
        options = {
            step: each for step, each in program.options.items() if each.node in program.nodes
        }
        menus: dict[str, str] = {}
        for each in {id(each.options or each.extra): each for each in program.code}.values():
            firsts: dict[str, str] = {}
            for step in (option.step for option in each.listed if option.step in options):
                menus.setdefault(step, firsts.setdefault(options[step].node, step))
        points = () if naming.line else naming_points(naming, program)
        named = [(name, program.code[pc]) for pc, name in points]
        named = [(name, each) for name, each in named if each.node in program.nodes]
        return Outline(
            title,
            tuple(dict.fromkeys([start, *program.nodes])),
            options,
            {name: name for name in (*naming.nodes, *(name for name, _ in named))},
            start=None if self._driven else start,
            links=tuple(dict.fromkeys(self._links())),
            finals={each.node: name for name, each in named if each.kind == "enter"},
            named_at=tuple((name, each.node, each.under) for name, each in named),
            under={step: up for step, (_, _, up) in program.written.items() if up in options},
            parts={part: whole for part, whole in program.parts.items() if part in program.nodes},
            keys={step: f"{choice.node} {quoted(choice.text)}" for step, choice in options.items()},
            menus=menus,
            nouns=program.nouns,
        )

    def _links(self) -> Iterator[NodeLink]:
        program = self.program
        code = program.code
        targets = Targets(program)
        # The ways on from a screen's buttons are among the program's own links.
        presses = {each.press for each in code if each.extra}
        ways = list(program.links)
        for pc, each in enumerate(code):
            later = (
                [] if pc in presses else [n for exit in each.exits() for n in targets.drawn(exit)]
            )
            later += [pc + 1] if each.exit and each.exit.kind == "call" else each.onward(pc)
            nodes = [
                code[n].node for n in later if code[n].kind == "enter" or each.exit and n != pc + 1
            ]
            nodes += (program.options[step].node for step in each.extra if step != GO_ON)
            ways += ((each.node, node, each.under) for node in dict.fromkeys(nodes))
        return (way for way in ways if way[0] in program.nodes and way[1] in program.nodes)

    @cached_property
    def passages(self) -> list[Passage]:
        """Each line, and each branch, which is blank. So is a line of the engine's own menus."""
        heading = re.compile(self.program.heading)
        nodes = self.program.nodes
        return [
            Passage(line.node, heading.sub("", line.text) if line.node in nodes else "", line.place)
            for line in map(self.program.code.__getitem__, self._spots)
        ]

    @cached_property
    def branches(self) -> dict[int, Branch]:
        """Each side of a test that the author wrote, and each way past a menu, by its passage."""
        program, found = self.program, {}
        given = {*self.setup.variables, *map(answer, self.setup.externals)}
        for each in (each for each in program.code if each.node in program.nodes):
            if each.may_be_empty:
                found[each.passage] = Branch("", False)
            elif each.kind == "test" and each.code and each.code.text:
                read = set(reads(each.code.term))
                # A later playthrough may find a persistent variable set.
                fixed = any(name in given or name.startswith("persistent.") for name in read)
                true = Branch(each.code.text, True, read, fixed or read <= program.constants.keys())
                found.update(enumerate([true, true._replace(truth=False)], each.passage))
        return found

    def build_graph(self, hooks: Hooks) -> ScriptGraph:
        try:
            return ScriptGraph(
                self.program, self.setup, hooks, self.variables, self._entries, self.probes
            )
        except RecursionError:
            raise Unclear("it is nested too deeply for us to analyse") from None

    @cached_property
    def _graph(self) -> ScriptGraph | Unclear:
        try:
            return self.build_graph(self.player.hooks)
        except Unclear as error:
            return error.with_traceback(None)

    @property
    def graph(self) -> ScriptGraph:
        if isinstance(self._graph, Unclear):
            raise self._graph
        return self._graph

    def hooks(self) -> Hooks:
        """Code that names the endings, and that notes the scores which are probed."""
        hooks = Hooks()
        for pc, name in naming_points(self.setup.naming, self.program):
            hooks.before[pc] = [setting(ENDING, name, Const(name))]
        for side, score in sorted(about for kind, about in self.probes if kind == "held"):
            hooks.before[self._spots[side]].append(_noting(side, score))
        return hooks

    @cached_property
    def player(self) -> Player:
        return Player(self.program, self.hooks(), self._matters)

    def _matters(self, pc: int) -> bool:
        return isinstance(self._graph, Unclear) or self._graph.matters(pc)

    def begin(self, dice: int) -> Run:
        return self.begun(self.player, dice)

    def begun(
        self,
        player: Player,
        dice: int,
        watcher: Callable[[ScriptRun], Hashable] | None = None,
        session: bool = False,
    ) -> Run:
        """A run on some player. In a `session`, the game may enter it again when it stops."""
        setup = self.setup

        def new_run(start: str, chosen: dict[str, Any]) -> Run:
            given = {**setup.variables, **setup.externals}
            values = {answer(name): chosen.get(name, given[name][0]) for name in given}
            values |= {name: values[answer(name)] for name in setup.variables}
            return ScriptRun(player, setup, dice, start, values, watcher)

        return self.begin_with(new_run, self._entries if session else ())

    def space(self, watched: Sequence[Assertion] = (), driven: Playable | None = None) -> Space:
        return ScriptSpace(self, watched, driven or self)

    @property
    def entrances(self) -> list[str]:
        return [node for node in self.outline.nodes if node in self.program.labels]

    def entered_at(self, entries: tuple[str, ...]) -> Self:
        """A copy for a game that enters at these nodes, which changes what stays live."""
        clone = super().entered_at(entries)
        clone._entries = entries
        return clone

    def __copy__(self) -> Self:
        """A copy is for another search, so it has a graph and a player of its own."""
        clone = object.__new__(type(self))
        vars(clone).update((n, v) for n, v in vars(self).items() if n not in ("_graph", "player"))
        return clone

    def locate(self, kind: str, name: str) -> Place | None:
        if kind == "option":
            return self.program.written[name][0]
        named = (node for ending, node, _ in self.outline.named_at if ending == name)
        return self.program.nodes.get(next(named, name) if kind == "ending" else name)

    def gate(self, step: str) -> str | None:
        return self.program.written[step][1] or None

    def format_results(self, facts: StoryFacts) -> Iterator[Check | Finding]:
        """What a first playthrough leaves out, and the claims about the names of endings."""
        yield from later_playthroughs(facts)
        yield from endings_differ(self.setup.naming, facts)
        if UNNAMED in facts.endings.counts:
            yield from every_ending_named(facts)

    def slips(self, facts: StoryFacts, causes: Mapping[object, Finding]) -> dict[str, Finding]:
        return {found.id: found for found in distinct(Slips(self.program, facts).findings(causes))}


def _noting(side: int, score: str) -> Code:
    """Code that notes what a score is as play comes to a condition."""

    def run(m: Machine) -> None:
        value = m.store.get(score)
        m.noted.add(("held", ((side, score), value if type(value) in (int, float) else "")))

    return Code(run, score, label=("held", (side, score)))
