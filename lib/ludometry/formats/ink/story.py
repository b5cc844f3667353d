"""An ink story as something that can be played."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...kernel.playable import Outline
from . import printout, rewrite
from .endings import Naming
from .probes import Probes
from .program import Container
from .run import InkRun
from .runtime import Runtime
from .survey import TOP, Survey
from .values import declared

_COUNT_VISITS, _COUNT_TURNS = 1, 2
#: How many times sooner a walk is given up after a choice that has stalled before.
_IMPATIENCE = 40


@dataclass(frozen=True)
class Setup:
    """The options of `load_ink`, checked. Values are the instructions that push them."""

    naming: Naming = Naming()
    start: str | None = None
    variables: Mapping[str, Any] = field(default_factory=dict)
    externals: Mapping[str, Any] = field(default_factory=dict)
    #: Externals with neither a fallback nor a value, whose results the story never uses.
    idle: tuple[str, ...] = ()
    affinity: tuple[str, ...] = ()
    patience: float = 2.0
    #: Whether walks record the knots entered and the ranges. Only the benchmark goes without.
    tracked: bool = True


class InkStory:
    """An ink story ready to sample and replay, as `load_ink` returns it.

    `outline` lists its knots, stitches and choices, `links` the diverts between them, and
    `lines` where each stands in the source.
    `seed`, `step_limit` and `time_limit` (seconds) are the defaults of a sample.

    >>> story = lm.load_ink()
    >>> story.outline.title, story.step_limit
    ('The Last Ferry', 500)
    """

    seed = 1
    step_limit = 500
    time_limit = 60.0

    def __init__(
        self,
        source: str,
        title: str,
        survey: Survey,
        setup: Setup,
        warnings: Iterable[str] = (),
        lines: Mapping[str, str] | None = None,
    ) -> None:
        self.source, self.survey, self.setup = source, survey, setup
        #: What the compiler warned of, with file and line.
        self.warnings = tuple(warnings)
        self._lines = lines or {}
        self.variables = declared(survey.program.root)
        self._stops = tuple(survey.stops.values())
        top = (
            [TOP]
            if setup.start is None or any(c.node == TOP for c in survey.options.values())
            else []
        )
        nodes = (*top, *survey.nodes)
        self.outline = Outline(title, nodes, survey.options, setup.naming.listed(survey))
        #: The steps after which the story has stalled; None is its start.
        self.stalls: set[str | None] = set()
        watched = [n for n, kind in self.variables.items() if kind == "number" and setup.tracked]
        edits = self._edits()
        self._texts = Probes(survey, edits, watched).texts
        self._marked = rewrite.write(survey.program, edits, self._counted())
        self.marked = Runtime(self._marked, setup.start)
        starts = {name: self.marked.value(name) for name in watched}
        #: The starting value of each variable whose range is followed.
        self.numbers = {n: v for n, v in starts.items() if isinstance(v, int | float)}

    def __repr__(self) -> str:
        nodes, options = len(self.outline.nodes), len(self.outline.options)
        return f"<ink story {self.outline.title!r}: {nodes} nodes, {options} options>"

    def _edits(self) -> rewrite.Edits:
        return rewrite.settings(self.survey.program, self.setup.variables, self.setup.externals)

    def _counted(self) -> dict[Container, int]:
        nodes = self.survey.nodes
        flags = dict.fromkeys(nodes.values() if self.setup.tracked else (), _COUNT_VISITS)
        flags |= {nodes[knot]: _COUNT_VISITS | _COUNT_TURNS for knot in self.setup.naming.knots}
        return flags

    @cached_property
    def plain(self) -> Runtime:
        """The story with no marks, whose text a transcript shows."""
        return Runtime(rewrite.write(self.survey.program, self._edits(), {}), self.setup.start)

    @cached_property
    def scout(self) -> Runtime:
        """A second marked copy, on which `greedy` tries its options."""
        return Runtime(self._marked, self.setup.start)

    @cached_property
    def links(self) -> frozenset[tuple[str, str]]:
        """The (from, to) pairs of nodes that a divert, tunnel or thread joins."""
        return frozenset(link for link in self.survey.links() if link[0] in self.outline.nodes)

    @cached_property
    def lines(self) -> Mapping[str, str]:
        """`file:line` by node or step id, for source that inkjs compiled; otherwise empty."""
        paths = {step: f"{c.path}.{index}" for (c, index), step in self.survey.steps.items()}
        paths |= {node: node for node in self.survey.nodes}
        return {name: line for name, path in paths.items() if (line := self._line(path))}

    def _line(self, path: str) -> str | None:
        while path and path not in self._lines:
            path = path.rpartition(".")[0]
        return self._lines.get(path)

    def begin(self, dice: int) -> InkRun:
        """Start a run, which ends any run of this story that is under way."""
        return InkRun(self, dice if self.survey.rolls_dice else 0)

    def patience_after(self, step: str | None) -> float:
        """The CPU seconds that the story may take to answer a step."""
        return self.setup.patience / (_IMPATIENCE if step in self.stalls else 1)

    def read(self, printed: str) -> printout.Passage:
        """What some text printed by the marked copy says."""
        return printout.read(printed, self._texts, self._stops)

    def entered(self, visits: Iterable[str]) -> frozenset[str]:
        """The nodes among the containers that a run has visited."""
        top = [TOP] if self.setup.start is None else []
        return frozenset([*top, *map(sys.intern, self.survey.nodes.keys() & visits)])

    def place(self, path: str | None) -> str | None:
        """The node or function that holds a path in the compiled story, and the line if known."""
        if path is None:
            return None
        knot, stitch, *_ = *path.split("."), ""
        name = next((n for n in (f"{knot}.{stitch}", knot) if n in self.survey.nodes), TOP)
        name = f"function {knot}" if knot in self.survey.functions else name
        return f"{name}, {line}" if (line := self._line(path)) else name
