"""The options with which a story is played: its starts, its given values and its naming rule."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ludometry.base.errors import Place, Problem, bad_input
from ludometry.base.words import names

from .given import unknown
from .naming import Naming

#: For each name, the values among which a walk chooses.
Given = Mapping[str, tuple[Any, ...]]


@dataclass(frozen=True)
class Setup:
    """The arguments of `load_ink`, `load_yarn` or `load_renpy`, checked."""

    source: str
    starts: tuple[str, ...]
    naming: Naming = Naming()
    variables: Given = field(default_factory=dict)
    externals: Given = field(default_factory=dict)
    affinity: tuple[str, ...] = ()
    #: The flags that a replay needs, beyond `--set` and `--external`.
    flags: tuple[str, ...] = ()
    #: The flags that get past a line, when nothing better is known.
    way_past: Callable[[Place], tuple[str, ...]] = lambda place: ()
    #: Ink's externals with neither a fallback nor a value, whose results the story never uses.
    idle: tuple[str, ...] = ()
    #: The seconds' worth of work that one turn of ink may do.
    patience: float = 2.0

    @property
    def start(self) -> str | None:
        return next(iter(self.starts), None)

    def problems(
        self,
        noun: str,
        entrances: Collection[str],
        nodes: Collection[str],
        variables: Collection[str],
        numeric: Collection[str],
        tags: Collection[str],
    ) -> Iterator[Problem]:
        """The names in it that a story lacks, given those that the story has."""
        naming = self.naming
        if sum(value not in (None, (), False) for value in vars(naming).values()) > 1:
            cause = "they can be named by only one of nodes, a tag, a variable and the closing line"
            yield Problem("endings", cause)
            naming = Naming()
        for place, wanted, kind, known in (
            ("start", self.starts, noun, entrances),
            ("endings", naming.nodes, noun, nodes),
            ("endings", names(naming.variable), "variable", variables),
            ("variables", self.variables, "variable", variables),
            ("affinity", self.affinity, "numeric variable", numeric),
        ):
            yield from (unknown(place, kind, name, known) for name in wanted if name not in known)
        if naming.tag is not None and all(naming.in_tag(tag) is None for tag in tags):
            known = dict.fromkeys(re.split(r"[:=\s]", tag)[0] for tag in tags)
            yield unknown("endings", "tag", naming.tag, known)

    def total_affinity(self, value_of: Callable[[str], object]) -> float:
        """The sum that `greedy` maximises. Raises `InputError` if no variable counts."""
        if not self.affinity:
            cause = "the story has no affinity of its own, so the strategy has nothing to maximise"
            fix = "Name the variables that count: --affinity NAME, or affinity=[...] in Python."
            raise bad_input(self.source, cause, fix, place="greedy")
        values = map(value_of, self.affinity)
        return sum(value for value in values if isinstance(value, int | float))


def several(given: Mapping[str, object] | None) -> dict[str, tuple[Any, ...]]:
    """Each name with its values. A `$` before a name, as Yarn writes it, is dropped."""
    return {
        name.removeprefix("$"): tuple(value) if isinstance(value, list | tuple) else (value,)
        for name, value in (given or {}).items()
    }
