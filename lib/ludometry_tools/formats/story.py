"""The base class of the ink, Yarn and Ren'Py stories."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from ludometry.base.words import spelt
from ludometry.engine.analysis.abstraction import Abstraction
from ludometry.engine.analysis.analyses import Analyses
from ludometry.engine.analysis.slicing import is_throw
from ludometry.kernel.playable import Outline, Playable, Run

from ..played.entries import ReentrantRun
from .given import assignments
from .setup import Setup
from .varied import Varied


class PlayedStory:
    """A story that is measured by playing it in an interpreter, under a `Setup`."""

    seed = 1
    outline: Outline
    setup: Setup
    #: For tuning: loads an edited copy with the same options, and finds the logic in a file.
    again: Callable[[Path], Playable]
    logic_in: Callable[[str], Iterable[tuple[int, int, str]]]
    #: What the choice among several starts is called in a path, as in `with:start=cellar`.
    start_name = "start"

    def __repr__(self) -> str:
        outline = self.outline
        size = f"{len(outline.nodes)} nodes, {len(outline.options)} options"
        return f"<{outline.noun('story')} {outline.title!r}: {size}>"

    @cached_property
    def _choices(self) -> dict[str, dict[str, Any]]:
        setup = self.setup
        given = {self.start_name: setup.starts, **setup.variables, **setup.externals}
        spellings = {name: {spelt(value): value for value in given[name]} for name in given}
        return {name: values for name, values in spellings.items() if len(values) > 1}

    def begin_with(
        self, new_run: Callable[[Any, dict[str, Any]], Run], entries: tuple[str, ...] = ()
    ) -> Run:
        """A run that first chooses its start and its values, where the setup has several.

        `new_run` gets the start and the values that were chosen. A game may enter the `entries`.
        """

        def start(chosen: dict[str, Any]) -> Run:
            return new_run(chosen.get(self.start_name, self.setup.start), chosen)

        run = Varied(self._choices, start) if self._choices else start({})
        return ReentrantRun(run, entries) if entries else run

    @property
    def replay_flags(self) -> list[str]:
        """The flags with which a replay plays the story as it was loaded."""
        setup = self.setup
        variables = assignments("--set", setup.variables)
        return [*setup.flags, *variables, *assignments("--external", setup.externals)]


def throws_that_matter(analyses: Analyses) -> dict[str, Abstraction]:
    """The dice throws in the program slice, by name, each with its abstraction of the faces."""
    kept = (analyses.flow_graph.points[number] for number in analyses.slice.kept)
    return {point.target: analyses.abstractions[point.target] for point in kept if is_throw(point)}
