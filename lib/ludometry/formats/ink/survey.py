"""What a compiled story contains: its knots, choices, stopping places and functions."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...base.words import quoted
from ...kernel.playable import Choice
from . import wording
from .program import GLOBALS, Container, Program

#: The node for what comes before the first knot. No knot's name can hold a hyphen.
TOP = "top-level"
_STOPS = ("end", "done")


class Stop(NamedTuple):
    """An END or DONE: its node, and the name of an ending that happens there."""

    node: str
    ending: str


class Survey:
    """Sites are (container, position) pairs, and `nodes` are knots and stitches by their ids."""

    def __init__(self, program: Program) -> None:
        self.program, root = program, program.root
        knots = {name: knot for name, knot in root.named.items() if name != GLOBALS}
        self.functions = _functions(root, knots)
        self.nodes: dict[str, Container] = {}
        for name, knot in knots.items():
            if name not in self.functions:
                self.nodes[name] = knot
                self.nodes |= {c.path: c for key, c in knot.named.items() if "-" not in key}
        #: The node of each container, functions and declarations apart.
        self.owner = {c: TOP for top in _top(root) for c in top.descend()} | {root: TOP}
        for node, container in self.nodes.items():
            self.owner |= dict.fromkeys(container.descend(), node)
        self.options: dict[str, Choice] = {}
        self.steps: dict[tuple[Container, int], str] = {}
        self._branches: dict[Container | None, str] = {}
        for container in self.owner:
            self._name_choices(container)
        self.stops = self._name_stops()
        self.tags = [tag for container in root.descend() for tag in wording.tags(container)]
        self.rolls_dice = any(
            item in ("rnd", "lrnd", "seq") for c in root.descend() for item in c.content
        )

    @property
    def title(self) -> str | None:
        """What a `# title:` tag at the top of the story says."""
        tags = (tag for top in _top(self.program.root) for tag in wording.tags(top))
        titles = (re.fullmatch(r"title\s*:\s*(.+)", tag, re.IGNORECASE) for tag in tags)
        return next((title[1] for title in titles if title), None)

    def links(self) -> tuple[tuple[str, str, str | None], ...]:
        """The diverts, tunnels and threads from one node to another, each with its choice."""
        found = (
            (self.owner[container], self.owner[target], self._branch(container))
            for container, instruction in self.program.root.instructions()
            if (target := container.target(instruction, "->", "->t->"))
            and container in self.owner
            and self.owner.get(target, self.owner[container]) != self.owner[container]
        )
        return tuple(dict.fromkeys(found))

    def _branch(self, container: Container) -> str | None:
        """The choice that a container follows."""
        while container.parent and container not in self._branches:
            container = container.parent
        return self._branches.get(container)

    def after(self, path: str) -> str:
        """The words of the choice whose branch holds a path, if any does."""
        while not (container := self.program.root.find(path)) and "." in path:
            path = path.rpartition(".")[0]
        step = container and self._branch(container)
        return f"after {quoted(self.options[step].text)}" if step else ""

    def final_nodes(self) -> list[str]:
        """The knots and stitches that hold an END."""
        owners = (
            self.owner[container] for container, i in self.stops if container.content[i] == "end"
        )
        return [node for node in dict.fromkeys(owners) if node != TOP]

    def _name_choices(self, container: Container) -> None:
        node = self.owner[container]
        for index, item in enumerate(container.content):
            if isinstance(item, dict) and "*" in item and not item.get("flg", 0) & wording.FALLBACK:
                text = wording.choice_text(container, index)
                step = stem = f"{node}.{wording.slug(text) or 'choice'}"
                number = 1
                while step in self.options:
                    number += 1
                    step = f"{stem}-{number}"
                self.options[step] = Choice(node, text)
                self.steps[container, index] = self._branches[container.target(item, "*")] = step

    def _name_stops(self) -> dict[tuple[Container, int], Stop]:
        """A node's only stop goes by the node's name; several go by the choices they follow."""
        sites = [
            (container, index)
            for container in self.owner
            for index, item in enumerate(container.content)
            if item in _STOPS and container.parent
        ]
        in_node = Counter(self.owner[container] for container, _ in sites)
        names = {}
        for container, index in sites:
            node = self.owner[container]
            names[container, index] = in_node[node] > 1 and self._branch(container) or node
        shared, seen = Counter(names.values()), Counter[str]()
        stops = {}
        for site, name in names.items():
            seen[name] += 1
            ending = f"{name}.end-{seen[name]}" if shared[name] > 1 else name
            stops[site] = Stop(self.owner[site[0]], ending)
        return stops


def _top(root: Container) -> Iterator[Container]:
    return (item for item in root.content if isinstance(item, Container))


def _functions(root: Container, knots: dict[str, Container]) -> frozenset[str]:
    """Compiled ink does not mark its functions, so they are known by how they are used."""
    called, entered = set(), set()
    for container, instruction in root.instructions():
        called.add(instruction.get("x()"))
        if target := container.target(instruction, "f()"):
            called.add(_knot(target))
        target = container.target(instruction, "->", "->t->")
        if target and _knot(target) != _knot(container):
            entered |= {_knot(target), _knot(container)}
        if "*" in instruction or (instruction.get("var") and instruction.get("->", "$r") != "$r"):
            entered.add(_knot(container))
    for name, knot in knots.items():
        if any(item in (*_STOPS, "->->") for c in knot.descend() for item in c.content):
            entered.add(name)
    return frozenset(name for name in knots if name in called or name not in entered)


def _knot(container: Container) -> str:
    return container.path.partition(".")[0]
