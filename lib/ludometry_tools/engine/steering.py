"""Steering a sample: towards what is new, or away from options such as a Quit on every menu."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from ludometry.base.errors import InputError, Problem
from ludometry.base.words import listed
from ludometry.kernel.playable import Outline, Path, Run, Scene, Walk
from ludometry.kernel.strategies import Strategy, name_of, resolve
from ludometry.kernel.stream import Stream

from .novelty import NoveltySearch


def steered(
    strategy: str | Strategy, outline: Outline, patterns: Sequence[str]
) -> tuple[Strategy, str, frozenset[str]]:
    """A strategy that keeps away from what fits some patterns, its name, and those options."""
    choose = NoveltySearch() if strategy == "seek" else resolve(strategy)
    name, avoided = name_of(choose), _matching(outline, patterns)
    if avoided:
        return _avoiding(choose, outline, avoided), f"{name}, avoiding {listed(patterns)}", avoided
    return choose, name, avoided


def _matching(outline: Outline, patterns: Iterable[str]) -> frozenset[str]:
    """The options whose step id or whose next node fits a pattern, or whose words hold it."""
    found, problems = set[str](), []
    for pattern in patterns:
        words = ".*".join(re.escape(part) for part in pattern.split("*"))
        # A whole word, in scripts that have spaces.
        said = re.compile(rf"(?<![a-z0-9]){words}(?![a-z0-9])", re.IGNORECASE)
        steps = {s for _, to, s in outline.links if s and fnmatchcase(to, pattern)}
        for step, choice in outline.options.items():
            if fnmatchcase(step, pattern) or (pattern.strip() and said.search(choice.text)):
                steps.add(step)
        found |= steps
        if not steps:
            cause = f"no {outline.noun('option')} fits {pattern!r}"
            fix = "Give some of its words, its step id, or the name of the place it leads to."
            problems.append(Problem("avoid", cause, fix))
    if problems:
        raise InputError(outline.title, problems)
    return frozenset(found)


def _avoiding(strategy: Strategy, outline: Outline, avoided: frozenset[str]) -> Strategy:
    """The strategy, shown an avoided option only where there is no other."""
    view = _Narrowed()

    def choose(run: Run, stream: Stream, taken: Mapping[str, int]) -> int:
        nonlocal view
        if view.run is not run:
            view = _Narrowed(run)
        steps = run.options
        view.kept = [n for n, step in enumerate(steps) if outline.option_of(step) not in avoided]
        view.kept = view.kept or list(range(len(steps)))
        return view.kept[strategy(view, stream, taken)]

    return choose


class _Narrowed:
    """A view of a `Run` that offers only the options whose indices are `kept`."""

    def __init__(self, run: Any = None) -> None:
        self.run, self.kept = run, list[int]()

    @property
    def options(self) -> list[str]:
        steps = self.run.options
        return [steps[index] for index in self.kept]

    def take(self, index: int) -> None:
        self.run.take(self.kept[index])

    def gain(self, index: int) -> float:
        return float(self.run.gain(self.kept[index]))

    def scene(self) -> Scene:
        scene: Scene = self.run.scene()
        return scene._replace(options=tuple(scene.options[index] for index in self.kept))

    def finish(self, path: Path) -> Walk:
        walk: Walk = self.run.finish(path)
        return walk
