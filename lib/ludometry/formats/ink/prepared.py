"""An ink story made ready to play: its outline, its runtimes and its lines."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ...base.errors import Place
from ...base.words import quoted
from ...kernel.playable import Located, Outline
from . import printout, rewrite
from .endings import Naming
from .probes import Probes
from .program import Container
from .runtime import Runtime
from .survey import TOP, Survey
from .values import declared

_COUNT_VISITS, _COUNT_TURNS = 1, 2
#: How many times sooner a walk is given up after a choice that has stalled before.
_IMPATIENCE = 40
_NOUNS = {"story": "ink story", "node": "knot or stitch", "nodes": "knots and stitches"}
_NOUNS |= {"option": "choice", "link": "divert", "part": "stitch", "parts": "stitches"}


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
        self._lines, self.files = lines or {}, tuple(files)
        self.variables = declared(survey.program.root)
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
            parts={node: node.partition(".")[0] for node in nodes if "." in node},
            # A step's id is made from its words, and numbered if an earlier one has the same.
            keys={step: f"{c.node} {quoted(c.text)}" for step, c in survey.options.items()},
            nouns=_NOUNS,
        )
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
        return frozenset(link[:2] for link in self.outline.links)

    @cached_property
    def lines(self) -> Mapping[str, str]:
        """`file:line` by node or step id, for source that inkjs compiled; otherwise empty."""
        paths = self._paths["option"] | self._paths["node"]
        return {name: str(line) for name, path in paths.items() if (line := self._line(path))}

    @cached_property
    def _paths(self) -> dict[str, dict[str, str]]:
        steps = {step: f"{c.path}.{index}" for (c, index), step in self.survey.steps.items()}
        return {"option": steps, "node": {node: node for node in self.survey.nodes}}

    def _line(self, path: str) -> Place | None:
        while path and path not in self._lines:
            path = path.rpartition(".")[0]
        return self._lines.get(path)

    def beside(self, place: Place | None) -> Place | None:
        """A place as the compiler names it, from the main file's folder, as a shell would."""
        folder = Path(self.source).parent
        return place and place._replace(file=str(folder / place.file.replace("\\", "/")))

    def locate(self, kind: str, name: str) -> Place | None:
        """Where a node or option is written, if the story was compiled from its source."""
        if (kind, name) == ("node", TOP):
            return Place(self.source, 1) if self._lines else None
        return self.beside(self._line(self._paths.get(kind, {}).get(name, "")))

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
        return ", ".join(map(str, filter(None, [self._holder(path), self._line(path)])))

    def _holder(self, path: str) -> str:
        knot, stitch, *_ = *path.split("."), ""
        name = next((n for n in (f"{knot}.{stitch}", knot) if n in self.survey.nodes), TOP)
        return f"function {knot}" if knot in self.survey.functions else name

    def located(self, words: str, path: str | None, node: str) -> Located:
        """A complaint of the runtime, at a path or else in the node where the walk stood."""
        line = None if path is None else self.beside(self._line(path))
        holder = node if path is None else self._holder(path)
        spot = "" if path is None else self.survey.after(path)
        return Located.of(f"{words} (in {self.place(path) or node})", words, holder, line, spot)
