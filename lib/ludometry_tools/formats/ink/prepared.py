"""An ink story made ready to play: its outline, its runtimes and its lines."""

import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ludometry.base.errors import Place
from ludometry.base.words import quoted
from ludometry.kernel.playable import Loaded, Located, Outcome, Outline

from . import printout, rewrite
from .complaints import Complaints
from .endings import Naming
from .lists import Lists
from .places import Places
from .prices import Prices
from .probes import Probes
from .program import Container, Site
from .repairs import repaired
from .runtime import Runtime
from .search.counts import START_ONLY, VISITS, counts_read
from .survey import TOP, Survey

_NOUNS = {"story": "ink story", "node": "knot or stitch", "nodes": "knots and stitches"}
_NOUNS |= {"option": "choice", "link": "divert", "part": "stitch", "parts": "stitches"}
_NOUNS |= {"whole": "knot"}


@dataclass(frozen=True)
class Setup:
    """The options of `load_ink`, checked. Values are instructions, by their words."""

    naming: Naming = Naming()
    starts: tuple[str, ...] = ()
    variables: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    externals: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    #: Externals with neither a fallback nor a value, whose results the story never uses.
    idle: tuple[str, ...] = ()
    affinity: tuple[str, ...] = ()
    patience: float = 2.0
    #: Whether walks record the knots entered and the ranges. Only the benchmark goes without.
    tracked: bool = True

    @property
    def start(self) -> str | None:
        return next(iter(self.starts), None)


class Stall(NamedTuple):
    """A turn with no choice and no end: an `error` only if it is proved to be endless."""

    outcome: Outcome
    error: Located
    entered: frozenset[str]


def _counted(survey: Survey) -> dict[Container, int]:
    """Visits to nodes are counted for coverage, and calls of functions as work."""
    functions = {survey.program.root.named[name] for name in survey.functions}
    # The second flag counts a function's calls of itself, so it would change a count that is read.
    calls = dict.fromkeys(functions - counts_read(survey.program), VISITS | START_ONLY)
    return dict.fromkeys(survey.nodes.values(), VISITS) | calls


class Prepared:
    """All that the runs of one story share."""

    def __init__(
        self,
        source: str,
        title: str,
        survey: Survey,
        setup: Setup,
        warnings: Iterable[str] = (),
        lines: Mapping[str, Place] | None = None,
        files: Iterable[Path] = (),
    ) -> None:
        self.source, self.survey, self.setup = source, survey, setup
        #: What the compiler warned of, with file and line.
        self.warnings = tuple(warnings)
        self.places, self.files = Places(source, survey, lines or {}), tuple(files)
        self.variables, self.lists = survey.variables, Lists(survey.program.lists)
        self._stops = tuple(survey.stops.values())
        top = (
            [TOP]
            if setup.start is None or any(c.node == TOP for c in survey.options.values())
            else []
        )
        nodes = (*top, *survey.nodes)
        self.outline = Outline(
            title,
            nodes,
            survey.options,
            setup.naming.listed(survey),
            start=setup.start,
            links=tuple(link for link in survey.links() if top or link[0] != TOP),
            finals=setup.naming.finals(survey),
            named_at=setup.naming.named_at(survey),
            under={s: up for (c, _), s in survey.steps.items() if (up := survey.branch(c))},
            parts={node: node.partition(".")[0] for node in nodes if "." in node},
            # A step's id is made from its words, and numbered if an earlier one has the same.
            keys={step: f"{c.node} {quoted(c.text)}" for step, c in survey.options.items()},
            menus=survey.menus(),
            nouns=_NOUNS,
        )
        #: By all that led to it, each turn that was stopped for its time or its memory.
        self.stalls: dict[object, Stall] = {}
        watched = [n for n, kind in self.variables.items() if kind == "number" and setup.tracked]
        self._watched, self._loaded = watched, dict[bool, Runtime]()
        edits = self._edits()
        probes = Probes(survey, edits, watched, setup.naming.knots)
        self._texts, self._site_nodes = probes.texts, [survey.scope(c) for c, _ in probes.sites]
        self.complaints = Complaints(self.places, probes.sites)
        #: The flags that the marked copy adds to containers.
        self.counted = _counted(survey) if setup.tracked else {}
        self.prices = Prices(self.counted, probes.sites)
        self._marked = rewrite.write(survey.program, edits, self.counted)
        self.marked = Runtime(self._marked, self.lists, self.fingerprint)
        starts = {name: self.marked.value(name) for name in watched}
        #: The starting value of each variable whose range is followed.
        self.numbers = {n: v for n, v in starts.items() if isinstance(v, int | float)}

    def __repr__(self) -> str:
        nodes, options = len(self.outline.nodes), len(self.outline.options)
        return f"<ink story {self.outline.title!r}: {nodes} nodes, {options} options>"

    def _edits(self, loaded: bool = False) -> rewrite.Edits:
        variables, externals = (
            {name: list(values.values()) for name, values in given.items()}
            for given in (self.setup.variables, self.setup.externals)
        )
        return repaired(self.survey, self.lists, variables, externals, loaded)

    def marked_copy(
        self,
        loaded: bool,
        hook: Callable[[rewrite.Edits], None] | None = None,
        counted: Mapping[Container, int] = {},
    ) -> Runtime:
        """One more, perhaps with loaded dice, further edits or further counts."""
        program = self._marked
        if loaded or hook or counted:
            Probes(
                self.survey, edits := self._edits(loaded), self._watched, self.setup.naming.knots
            )
            if hook:
                hook(edits)
            program = rewrite.write(self.survey.program, edits, {**self.counted, **counted})
        return self._quiet(program)

    def _quiet(self, program: str) -> Runtime:
        return Runtime(program, self.lists, self.fingerprint, hushed=True)

    def fingerprint(self, state: dict[str, Any]) -> Hashable:
        """All that matters of a state saved in mid-turn, or None if that cannot be told."""
        raise NotImplementedError

    def runtime(self, dice: int, marked: bool = True) -> Runtime:
        """The copy that plays a run with these dice."""
        if not isinstance(dice, Loaded):
            return self.marked if marked else self.plain
        if marked not in self._loaded:
            plain = not marked and rewrite.write(self.survey.program, self._edits(True), {})
            copy = self._quiet(plain) if plain else self.marked_copy(True)
            self._loaded[marked] = copy
        return self._loaded[marked]

    @cached_property
    def plain(self) -> Runtime:
        """The story with no marks, whose text a transcript shows."""
        return self._quiet(rewrite.write(self.survey.program, self._edits(), {}))

    @cached_property
    def scout(self) -> Runtime:
        """A second marked copy, on which `greedy` tries its options."""
        return self.marked_copy(False)

    @cached_property
    def links(self) -> frozenset[tuple[str, str]]:
        """The (from, to) pairs of nodes that a divert, tunnel or thread joins."""
        return frozenset(link[:2] for link in self.outline.links)

    @cached_property
    def lines(self) -> Mapping[str, str]:
        """`file:line` by node or step id, for source that inkjs compiled; otherwise empty."""
        found = self._written["option"] | self._written["node"]
        return {name: str(line) for name, line in found.items() if line}

    @cached_property
    def _written(self) -> dict[str, dict[str, Place | None]]:
        survey, places = self.survey, self.places
        return {
            "option": {step: places.line(site) for site, step in survey.steps.items()},
            "node": {node: places.top(container) for node, container in survey.nodes.items()},
        }

    def locate(self, kind: str, name: str) -> Place | None:
        """Where a node or option is written, if the story was compiled from its source."""
        if (kind, name) == ("node", TOP):
            return Place(self.source, 1) if self.places.lines else None
        return self.places.beside(self._written.get(kind, {}).get(name))

    def read(self, printed: str) -> printout.Passage:
        """What some text printed by the marked copy says."""
        return printout.read(printed, self._texts, self._stops, self._site_nodes)

    def entered(self, visits: Iterable[str]) -> frozenset[str]:
        """The nodes among the containers that a run has visited."""
        top = [] if self.setup.starts else [TOP]
        nodes = self.survey.nodes.keys() & visits
        # A divert that is held in a variable counts a stitch without its knot.
        wholes = filter(None, map(self.outline.parts.get, nodes))
        return frozenset([*top, *map(sys.intern, nodes), *wholes])

    def gate(self, step: str) -> str | None:
        """The condition of a choice, if it has one."""
        return self.complaints.gate(self._choices[step])

    @cached_property
    def _choices(self) -> dict[str, Site]:
        return {step: site for site, step in self.survey.steps.items()}

    def place(self, path: str | None) -> str | None:
        """The node or function that holds a path in the compiled story, and the line if known."""
        if path is None:
            return None
        site = self.places.site(path)
        where = self.places.holder(site[0]), self.places.line(site)
        return ", ".join(map(str, filter(None, where)))
