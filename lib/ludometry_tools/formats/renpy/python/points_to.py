"""A points-to analysis by name: which functions and actions an expression may hold.

It is flow-insensitive, so a name stands for all that is ever put in it. An attribute goes by
`.name` whatever its owner, the arguments of a function by `name<`, and its results by `name>`.
Indirect calls share one pool for each. So does all that is put into a container once it is made.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from ludometry.base.graphs import reached

from . import known
from .parsing import PACK
from .primitives import CHANGING, METHODS
from .resolver import CONTAINERS, DEFINITIONS, External, Local, parameters, path_of

#: Among what is held: something that can be changed in place, and a character.
OBJECT, SPEAKER = "[]", "[speaker]"
#: The pools.
_ARGUMENTS, _RESULTS, _PASSED, _STORED = "[arguments]", "[results]", "[passed]", "[stored]"
#: These pass arguments to a label or a screen.
_PASSING = ("Call", *known.SHOWING, "_screen", "renpy.call", PACK)
_COPYING = ("list", "dict", "set", "sorted", "copy.copy", "copy.deepcopy")


def key(node: Any) -> str:
    """The name that a variable, an attribute or a definition goes by here."""
    match node:
        case ast.Name(name) | Local(key=name):
            return name
        case ast.Attribute(attr=name):
            return f".{name}"
        case ast.Lambda():
            return f"lambda {id(node)}"
    return key(node.target) if isinstance(node, DEFINITIONS) else ""  # type: ignore[union-attr]


def arguments(call: ast.Call) -> list[ast.expr]:
    return [*call.args, *(each.value for each in call.keywords)]


class PointsTo:
    """A graph from each name to what flows into it: other names, and code.

    `passed` are the parameters of labels and screens.
    """

    def __init__(self, nodes: list[Any], passed: set[str]) -> None:
        self._edges = defaultdict[Any, set[Any]](set, {name: {_PASSED} for name in passed})
        self._edges[_ARGUMENTS] = {f"{name}<" for name in passed}
        self._closure = cache(lambda start: reached([start], self._edges.__getitem__))
        self.defined = {key(node) for node in nodes if isinstance(node, DEFINITIONS)}
        #: What is assigned to each name, as it is written.
        self.assigned: defaultdict[str, list[Any]] = defaultdict(list)
        for node in nodes:
            self._note(node)

    def of(self, *nodes: Any) -> set[Any]:
        """Definitions, lambdas, actions, and the engine's functions."""
        return {each for each in self._reach(*nodes) if not isinstance(each, str)}

    def holds(self, node: Any, mark: str) -> bool:
        return mark in self._reach(node)

    def texts(self, nodes: list[Any]) -> set[str]:
        """The text in some expressions, and in all that is assigned to the names in them."""

        def parts(node: Any) -> list[Any]:
            if known.is_action(path_of(node)) or isinstance(node, ast.Lambda | ast.Compare):
                return []
            return [*ast.iter_child_nodes(node), *self.assigned.get(key(node), ())]

        constants = (n.value for n in reached(nodes, parts) if isinstance(n, ast.Constant))
        return {value for value in constants if type(value) is str}

    def _reach(self, *nodes: Any) -> set[Any]:
        # A container that is made on the spot has had nothing put into it yet.
        return set().union(*map(self._closure, set(self._sources(*nodes)) - {_STORED}))

    def _put(self, name: str, *values: Any) -> None:
        self._edges[name].update(self._sources(*values))

    def _note(self, node: Any) -> None:
        match node:
            case ast.Call():
                self._call(node)
            case ast.Assign(targets, value):
                self._assign(targets, value)
            case ast.For(target, value) | ast.comprehension(target, value):
                self._assign([target], value)
            case ast.AugAssign() | ast.AnnAssign() | ast.NamedExpr() if node.value:
                self._assign([node.target], node.value)
            case ast.ClassDef(_, bases, _, body):
                # An instance stands for the methods by which a click may get to it.
                clicked = (each for each in body if key(each) in (".__call__", ".event"))
                self._define(node, OBJECT, *clicked, *(f"{key(base)}>" for base in bases))
                self._edges[".__init__<"].add(f"{key(node)}<")
            case ast.FunctionDef() | ast.Lambda():
                self._function(node)

    def _define(self, node: Any, *results: Any) -> None:
        name = key(node)
        self._edges[name].add(node)
        self._edges[f"{name}>"].update(results)
        self._edges[_RESULTS].add(f"{name}>")

    def _function(self, node: Any) -> None:
        returns = (each for each in ast.walk(node) if isinstance(each, ast.Return | ast.Yield))
        self._define(node, *self._sources(*returns if type(node.body) is list else [node.body]))
        if not all(isinstance(each, External) for each in getattr(node, "decorator_list", ())):
            self._edges[key(node)].add(_RESULTS)  # It is whatever its decorator gives.
        for name in (node.mark + each for each in parameters(node.args)):
            self._edges[name] |= {f"{key(node)}<", _ARGUMENTS, *self._sources(node.args)}
            self._edges[_ARGUMENTS].add(f"{name}<")

    def _assign(self, targets: Iterable[Any], value: Any) -> None:
        for target in targets:
            if isinstance(target, ast.Subscript):
                self._store(target.value, value)
            elif name := key(target):
                self.assigned[name].append(value)
                self._put(name, value)
                self._edges[f"{name}>"].add(_RESULTS)
                self._edges[_ARGUMENTS].add(f"{name}<")
            else:
                self._assign(ast.iter_child_nodes(target), value)

    def _store(self, container: Any, *values: Any) -> None:
        if not isinstance(container, External):
            self._put(_STORED, *values)

    def _call(self, call: ast.Call) -> None:
        path, given = path_of(call), arguments(call)
        if path == "Return":
            self._put("_return", *given)
        elif path.endswith(_PASSING):
            self._put(_PASSED, *given)
            for each in call.keywords:
                self._put(each.arg or "", each.value)
        elif path in ("", "Function"):
            callee, *given = given if path and given else [call.func, *given]
            if isinstance(callee, ast.Attribute) and callee.attr in CHANGING:
                self._store(callee.value, *given)
            self._put(f"{key(callee)}<" if key(callee) else _ARGUMENTS, *given)

    def _sources(self, *nodes: Any) -> Iterator[Any]:
        """The names and the code from which the values of some expressions may come."""
        for node in nodes:
            match node:
                case ast.Name() | Local() | ast.Attribute():
                    yield key(node)
                case ast.Lambda() | External():
                    yield node
                case ast.Constant(str(text)):
                    # The engine evaluates some text, such as the conditions of an image.
                    yield from self.defined.intersection(re.findall(r"\b(\w+)\(", text))
                case ast.Call():
                    yield from self._results(node)
                case ast.Subscript(owner):
                    yield from self._sources(owner)
                case ast.Compare() | ast.JoinedStr():
                    pass
                case _:
                    if isinstance(node, CONTAINERS):
                        yield from (OBJECT, _STORED)
                    yield from self._sources(*ast.iter_child_nodes(node))

    def _results(self, call: ast.Call) -> Iterator[Any]:
        path, callee = path_of(call), call.func
        if known.is_action(path):
            yield call
        elif path in ("globals", "getattr"):
            yield callee
        elif path.endswith("Character"):
            yield SPEAKER
        elif path in ("renpy.call_screen", "ui.interact"):
            yield "_return"
        elif path == "len" or path in known.HARMLESS and re.match("(?!Drag)[A-Z]", path):
            return
        elif path:  # The engine may give back its arguments.
            if path in _COPYING:
                yield from (OBJECT, _STORED)
            yield from self._sources(*arguments(call))
        elif getattr(callee, "attr", "") in METHODS and key(callee) not in self.defined:
            # A method of a list gives what is in it.
            yield from self._sources(*ast.iter_child_nodes(callee), *arguments(call))
        else:
            yield f"{key(callee)}>" if key(callee) in self.defined else _RESULTS
