"""The story as it is handed to the runtime. The author's files are never touched.

Compiled ink finds its way by position, so nothing is ever inserted: an instruction is only
swapped for a container of instructions, which takes up one position as it did.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, TypeAlias

from . import ties
from .program import GLOBALS, Container, Program

#: The instructions to run in place of the one at each (container, position).
Edits: TypeAlias = defaultdict[tuple[Container, int], "Edit"]

#: Diverting to a variable that cannot exist is how rewritten ink raises an error of ours.
DIVISION_BY_ZERO = "division by zero"


class Edit:
    """What to run before an instruction, in its place and after it."""

    def __init__(self) -> None:
        self.before: list[Any] = []
        self.instead: list[Any] | None = None
        self.after: list[Any] = []


def settings(program: Program, variables: Mapping[str, Any], externals: Mapping[str, Any]) -> Edits:
    """Edits that set variables, answer externals, guard division and settle ties in LISTs."""
    edits: Edits = defaultdict(Edit)
    for container in program.root.descend():
        for index, item in enumerate(container.content):
            if item in ("/", "%"):
                divisor = container.content[index - 1]
                if not (isinstance(divisor, int | float) and divisor):
                    edits[container, index].before = _GUARD
            elif isinstance(item, str) and item in ties.SETTLERS and len(program.lists) > 1:
                edits[container, index].instead = ["du", item, {"f()": ties.SETTLERS[item]}]
            elif not isinstance(item, dict):
                continue
            elif container.path == GLOBALS and item.get("VAR=") in variables:
                edits[container, index].before = ["pop", variables[item["VAR="]]]
            elif item.get("x()") in externals:
                arguments = ["pop"] * item.get("exArgs", 0)
                edits[container, index].instead = [*arguments, externals[item["x()"]]]
    return edits


# The runtime panics on a whole number divided by 0, while a float gives infinity as in any ink.
# Where b is 0, (a * 0 + b + 1) / 2 is 0 only if both a and b are whole.
_B = {"VAR?": "$divisor"}
_GUARD = [
    *({"temp=": "$divisor"}, "du", 0, "*", _B, "+", 1, "+", 2, "/", 0, "=="),
    *(_B, 0, "==", "&&", {"->": DIVISION_BY_ZERO, "var": True, "c": True}, _B),
]


def write(program: Program, edits: Edits, flags: Mapping[Container, int]) -> str:
    """The JSON of an edited program, with `flags` added to the containers that they name."""

    def dump(container: Container) -> list[Any]:
        content = []
        for index, item in enumerate(container.content):
            if isinstance(item, Container):
                item = dump(item)
            elif edit := edits.get((container, index)):
                items = [*edit.before, *(edit.instead or [item]), *edit.after]
                item = items[0] if len(items) == 1 else [*items, None]
            content.append(item)
        extras: dict[str, Any] = {name: dump(child) for name, child in container.named.items()}
        if counted := container.flags | flags.get(container, 0):
            extras["#f"] = counted
        if container.name is not None:
            extras["#n"] = container.name
        return [*content, extras or None]

    root = dump(program.root)
    if len(program.lists) > 1:
        root[-1] = (root[-1] or {}) | ties.settlers(program.lists)
    return json.dumps({"inkVersion": program.version, "root": root, "listDefs": program.lists})
