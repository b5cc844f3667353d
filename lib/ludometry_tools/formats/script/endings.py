"""A `Naming` applied to a script: the instructions that name endings, and a run's ending."""

from collections.abc import Iterator, Mapping
from typing import Any

from ludometry.engine.analysis.control_flow import Const

from ..naming import UNNAMED, Naming, named_by
from .program import OURS, Code, Program, setting
from .values import shown

#: The variable that holds the last ending to have been named.
ENDING = f"{OURS}ending"


def naming_points(naming: Naming, program: Program) -> Iterator[tuple[int, str]]:
    """Each instruction that names an ending, with that name. The last one to be run counts."""
    if naming == Naming():
        return
    for pc, each in enumerate(program.code):
        if each.kind == "enter" and not each.text:
            own = (each.node, program.parts.get(each.node))
            yield from [(pc, node) for node in own if node and node in naming.nodes][:1]
        elif each.kind == "say" and naming.line:
            yield pc, each.text
        tags = [(pc, tag) for tag in each.tags]
        tags += [(option.to, tag) for option in each.options for tag in option.tags]
        for at, tag in tags:
            if (name := naming.in_tag(tag)) is not None:
                yield at, name or each.node


def naming_hooks(naming: Naming, program: Program) -> dict[int, list[Code]]:
    """Code that records the name, to be run before each such instruction."""
    return {pc: [setting(ENDING, name, Const(name))] for pc, name in naming_points(naming, program)}


def ending_of(naming: Naming, store: Mapping[str, Any], node: str) -> str:
    """The ending of a run that has stopped in a node, with these variables."""
    if naming.variable is not None:
        return named_by(shown(store.get(naming.variable)))
    return str(store.get(ENDING, UNNAMED if naming.nodes or naming.tag is not None else node))
