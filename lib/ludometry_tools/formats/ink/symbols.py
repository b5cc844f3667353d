"""The symbol table of a compiled story: its knots, choices, stops, variables and functions."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, TypeAlias

from ludometry.base.graphs import reached, successors_of
from ludometry.base.words import quoted
from ludometry.kernel.playable import Choice, NodeLink

from ..steps import step_id
from . import wording
from .flow import branch_of
from .lists import Lists
from .program import GLOBALS, Container, Site, fields_at, item_at, target_at
from .terms import StackDecoder

#: The node for what comes before the first knot. No knot's name can hold a hyphen.
TOP = "top-level"
#: The words that throw dice.
DICE = ("rnd", "lrnd", "seq")
_STOPS = ("end", "done")

Kind: TypeAlias = Literal["number", "truth", "text", "list", "divert"]


class SymbolTable:
    """The names in a story, with their containers or sites. `nodes` are knots and stitches."""

    def __init__(self, root: Container, lists: Lists, declared: frozenset[str] | None) -> None:
        """`declared` are the functions of the source, if that is at hand."""
        self.root, self.lists = root, lists
        knots = {name: knot for name, knot in root.named.items() if name != GLOBALS}
        #: Where the declarations of globals begin, and so where an edit can declare more.
        self.preamble: Site = root.named[GLOBALS], 0
        #: The site at which each global is declared, and the kind of value that it starts with.
        self.declared: dict[str, Site] = {
            name: site
            for site, _ in root.named[GLOBALS].items()
            if (name := fields_at(site).get("VAR="))
        }
        self.variables = {name: _kind(self.initial(name)) for name in self.declared}
        #: The containers that a variable may lead to.
        self.pointed_at = dict.fromkeys(target for _, target in self._pointers())
        self.functions = _functions(root, knots, self.pointed_at) if declared is None else declared
        self.functions &= knots.keys()
        #: The diverts that would crash the runtime, each with the name that is to blame.
        self.self_references: dict[Site, str] = {}
        #: The labels of choices by the paths of their branches, if the compiler told of them.
        self.labels: Mapping[str, str] = {}
        self.nodes: dict[str, Container] = {}
        for name, knot in knots.items():
            if name not in self.functions:
                self.nodes[name] = knot
                self.nodes |= {c.path: c for key, c in knot.named.items() if "-" not in key}
        #: The node of each container, functions and declarations apart.
        self.owner = {c: TOP for c in root.descend() if _knot(c) not in root.named}
        for node, container in self.nodes.items():
            self.owner |= dict.fromkeys(container.descend(), node)
        self.options: dict[str, Choice] = {}
        self.steps: dict[Site, str] = {}
        #: The step that leads into each container that is a choice's own.
        self.branches: dict[Container, str] = {}
        self._name_choices()
        #: Each END or DONE, with the name of an ending that happens there.
        self.stops = self._name_stops()
        self.tags = [tag for container in root.descend() for tag in wording.tags(container)]
        self.rolls_dice = any(item in DICE for _, item in root.items())

    def initial(self, name: str) -> Any:
        """The last instruction of a global's starting value."""
        container, index = self.declared[name]
        return container.content[index - 1]

    @cached_property
    def terms(self) -> StackDecoder:
        return StackDecoder(self.root)

    @cached_property
    def calls(self) -> dict[Site, Collection[str]]:
        """The call graph: each call, with the functions or the external that it may be of."""
        found: dict[Site, Collection[str]] = {}
        for site in self.terms.operands:
            item = fields_at(site)
            if "x()" in item:
                found[site] = [item["x()"]]
            elif "f()" in item:
                target = target_at(site, "f()")
                found[site] = [target.path] if target else self.functions
        return found

    @cached_property
    def callees(self) -> list[tuple[str, str]]:
        """The same graph, as edges from each node or function to those that it calls."""
        return [(self.scope(site[0]), name) for site, names in self.calls.items() for name in names]

    @cached_property
    def quoted_functions(self) -> Collection[str]:
        """The functions that may be called in a string or a tag, where their text is a value."""
        sites = self.calls.keys() & self.terms.in_string
        return reached((n for site in sites for n in self.calls[site]), successors_of(self.callees))

    @cached_property
    def printing_functions(self) -> frozenset[str]:
        """The functions that may print text, glue or a tag, themselves or through others."""
        scopes = {
            self.scope(site[0])
            for site, item in self.root.items()
            if item in ("out", "<>", "#") or self.terms.shown(site)
        }
        callers = successors_of((callee, caller) for caller, callee in self.callees)
        return self.functions.intersection(reached(scopes, callers))

    def references(self) -> list[tuple[Site, tuple[str, str], tuple[str, str]]]:
        """Each `ref` that a divert passes: its site, its parameter and its variable, in scopes."""
        return [
            (site, (target.path, name), (self.scope(site[0]), term.about))
            for site, operands in self.terms.operands.items()
            if (target := target_at(site, "->", "->t->"))
            for name, term in zip(target.parameters, operands, strict=False)
            if term.kind == "ref"
        ]

    def _pointers(self) -> Iterator[tuple[Container, Container]]:
        """Where a divert is made a value, other than to count visits, and where it leads."""
        for container in self.root.descend():
            for item, after in pairwise([*container.content, None]):
                path = item.get("^->", "$r") if isinstance(item, dict) else "$r"
                if "$r" not in path and after not in ("turns", "readc"):
                    yield container, container.find(path) or container

    def scope(self, container: Container) -> str:
        """The node or function whose temporaries a container uses."""
        return self.owner.get(container) or _knot(container)

    @property
    def title(self) -> str | None:
        """What a `# title:` tag at the top of the story says."""
        tops = (container for container in self.owner if container.block is self.root)
        tags = (tag for top in tops for tag in wording.tags(top))
        titles = (re.fullmatch(r"title\s*:\s*(.+)", tag, re.IGNORECASE) for tag in tags)
        return next((title[1] for title in titles if title), None)

    @cached_property
    def links(self) -> tuple[NodeLink, ...]:
        """The ways from node to node, each with its choice. A divert in a variable counts."""
        jumps = [(c, c.target(item, "->", "->t->")) for c, item in self.root.instructions()]
        found = (
            (source, self.owner[target], self.branch(container))
            for container, target in (*jumps, *self._pointers())
            if target and self.owner.get(target, source := self.owner.get(container, TOP)) != source
        )
        return tuple(dict.fromkeys(found))

    def branch(self, container: Container) -> str | None:
        """The choice that a container follows."""
        return next(filter(None, map(self.branches.get, container.ancestors())), None)

    def after(self, container: Container) -> str:
        """The words of the choice whose branch holds a container, if any does."""
        step = self.branch(container)
        return f"after {quoted(self.options[step].text)}" if step else ""

    def menus(self) -> dict[str, str]:
        """For each choice, the first of those that are written beside it."""
        firsts: dict[Container | None, str] = {}
        return {step: firsts.setdefault(c.parent, step) for c, step in self.branches.items()}

    def _name_choices(self) -> None:
        repeats = Counter[str]()
        for site, node in self._sites():
            item = fields_at(site)
            if "*" in item and not item.get("flg", 0) & wording.FALLBACK:
                text = wording.choice_text(*site)
                step = step_id(node, text, self.options, repeats)
                self.options[step] = Choice(node, text)
                self.steps[site] = self.branches[branch_of(site)] = step

    def _sites(self) -> Iterator[tuple[Site, str]]:
        """Each site in a node, with that node."""
        return (((c, n), node) for c, node in self.owner.items() for n in range(len(c.content)))

    def _name_stops(self) -> dict[Site, str]:
        """A node's only stop goes by the node's name; several go by the choices they follow."""
        names = {s: node for s, node in self._sites() if item_at(s) in _STOPS and s[0].parent}
        in_node = Counter(names.values())
        for site, node in names.items():
            if in_node[node] > 1:
                names[site] = self.branch(site[0]) or node
        shared, seen = Counter(names.values()), Counter[str]()
        for site, name in names.items():
            if shared[name] > 1:
                seen[name] += 1
                names[site] = f"{name}.end-{seen[name]}"
        return names


def _kind(value: Any) -> Kind:
    if isinstance(value, dict):
        return "divert" if "^->" in value else "list"
    return "truth" if isinstance(value, bool) else "text" if value == "/str" else "number"


def _functions(
    root: Container, knots: dict[str, Container], pointed_at: Collection[Container]
) -> frozenset[str]:
    """The knots that are functions, going by their use, since compiled ink does not mark them."""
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
    indirect = any("f()" in item and item.get("var") for _, item in root.instructions())
    for name, knot in knots.items():
        words = {item for _, item in knot.items() if isinstance(item, str)}
        speaks = any(word[:1] == "^" and word[1:].strip() for word in words)
        may_be_called = "~ret" in words or indirect and knot in pointed_at
        if words & {*_STOPS, "->->"} or (speaks or knot in pointed_at) and not may_be_called:
            entered.add(name)
    return frozenset(name for name in knots if name in called or name not in entered)


def _knot(container: Container) -> str:
    return container.path.partition(".")[0]
