"""How a script is to be played: where it starts, what it is given, and what names its endings."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ludometry.base.errors import Place, Problem

from ..given import unknown
from .naming import Naming
from .program import OURS, Program
from .values import SCALARS

Given = Mapping[str, tuple[Any, ...]]


def answer(function: str) -> str:
    """The variable that holds what one of the game's functions is to return."""
    return f"{OURS}answer {function}"


@dataclass(frozen=True)
class Setup:
    source: str
    starts: tuple[str, ...]
    naming: Naming = Naming()
    variables: Given = field(default_factory=dict)
    externals: Given = field(default_factory=dict)
    affinity: tuple[str, ...] = ()
    #: The flags that a replay needs, beyond those for the fields above.
    flags: tuple[str, ...] = ()
    #: The flags that get past a line, when nothing better is known.
    way_past: Callable[[Place], tuple[str, ...]] = lambda place: ()

    def problems(self, program: Program, variables: Collection[str]) -> Iterator[Problem]:
        naming, noun = self.naming, program.nouns["node"]
        if sum(map(bool, vars(naming).values())) > 1:
            yield Problem("endings", "they can be named in only one way at a time")
        for place, names, kind, known in (
            ("start", self.starts, noun, program.labels),
            ("endings", naming.nodes, noun, program.nodes),
            ("endings", filter(None, [naming.variable]), "variable", variables),
            ("variables", self.variables, "variable", variables),
            ("affinity", self.affinity, "variable", variables),
        ):
            yield from (unknown(place, kind, name, known) for name in names if name not in known)
        if naming.tag is not None and not any(naming.named(program)):
            tags = {tag.partition(":")[0] for each in program.code for tag in each.tags}
            yield unknown("endings", "tag", naming.tag, sorted(tags))
        for name, values in (*self.variables.items(), *self.externals.items()):
            odd = [v for v in values if type(v) not in SCALARS]
            if not values or odd and not (name in self.externals and all(map(callable, odd))):
                yield Problem(name, "it can be given only numbers, text, true or false")


def names(given: str | Iterable[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(dict.fromkeys(given or ()))


def several(given: Mapping[str, object] | None) -> dict[str, tuple[Any, ...]]:
    """Each name with its values. A `$` before a name is the script's own way to write it."""
    return {
        name.removeprefix("$"): tuple(value) if isinstance(value, list | tuple) else (value,)
        for name, value in (given or {}).items()
    }
