"""A points-to analysis by name: which functions, actions and names an expression may hold.

A name stands for all that is ever put in it, anywhere. An attribute goes by `.name` whatever its
owner, the arguments of a function by `name<`, and its results by `name>`.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from . import known
from .primitives import CHANGING
from .resolver import COMPREHENSIONS, DEFINITIONS, FUNCTIONS, External, Local, parameters

#: Among what is held: something that can be changed in place, and a character.
OBJECT, SPEAKER = "[]", "[speaker]"
#: All that is passed to labels and screens, and what passes it.
_PASSED, _PASSING = "[passed]", ("Call", *known.SHOWING, "_screen", "renpy.call", "#arguments")
_CONTAINERS = (ast.List, ast.Dict, ast.Set, *COMPREHENSIONS)
_COPYING = ("list", "dict", "set", "sorted", "copy.copy", "copy.deepcopy")


def key(node: Any) -> str:
    if isinstance(node, ast.Attribute):
        return f".{node.attr}"
    if isinstance(node, DEFINITIONS):
        return key(node.target)  # type: ignore[union-attr]
    return str(getattr(node, "key", None) or getattr(node, "id", ""))


def path_of(call: Any) -> str:
    """The dotted name of what is called, if the game does not define it."""
    return str(getattr(getattr(call, "func", None), "path", ""))


def arguments(call: ast.Call) -> list[ast.expr]:
    return [*call.args, *(each.value for each in call.keywords)]


class PointsTo:
    """Text is held only if it is among the `names`. Labels and screens have the `passed` ones."""

    def __init__(self, nodes: list[Any], names: set[str], passed: Iterable[str]) -> None:
        self._names = names
        self._held = defaultdict[str, set[Any]](set, {name: {_PASSED} for name in passed})
        self._reached: dict[str, set[Any]] = {}
        self.defined = {key(node) for node in nodes if isinstance(node, DEFINITIONS)}
        #: What is assigned to each name, as it is written.
        self.assigned: defaultdict[str, list[Any]] = defaultdict(list)
        self._stored: list[tuple[Any, list[Any]]] = []
        self._called: dict[str, Any] = {}
        for node in nodes:
            self._note(node)
        while self._connect():
            self._reached.clear()

    def of(self, *nodes: Any) -> set[Any]:
        """Definitions, lambdas, actions, the engine's functions, and text that is a name."""
        return {each for each in self._reach(*nodes) if not isinstance(each, str)}

    def holds(self, node: Any, mark: str) -> bool:
        return mark in self._reach(node)

    def _reach(self, *nodes: Any) -> set[Any]:
        found = {part for node in nodes for part in self._parts(node)}
        for part in [part for part in found if isinstance(part, str)]:
            if part not in self._reached:
                queue, seen = [part], {part}
                for name in queue:
                    fresh = self._held.get(name, set()) - seen
                    seen |= fresh
                    queue += (each for each in fresh if isinstance(each, str))
                self._reached[part] = seen
            found |= self._reached[part]
        return found

    def _connect(self) -> bool:
        """Join each call to what it may call, and each list to what is put in it by any name."""
        size = sum(map(len, self._held.values()))
        for name, callee in self._called.items():
            for own in (key(each) for each in self.of(callee) if key(each)):
                self._held[f"{own}<"].add(f"{name}<")
                self._held[f"{name}>"].add(f"{own}>")
        for owner, values in self._stored:
            code = {each for each in self.of(*values) if not isinstance(each, ast.Constant)}
            for name in self._reach(owner) if code else ():
                if isinstance(name, str) and name not in (OBJECT, SPEAKER, "."):
                    self._held[name] |= code
        return sum(map(len, self._held.values())) > size

    def _put(self, name: str, values: Iterable[Any]) -> None:
        self._held[name].update(part for value in values for part in self._parts(value))

    def _note(self, node: Any) -> None:
        if isinstance(node, ast.Call):
            self._call(node)
        elif isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            self._define(node)
        elif isinstance(node, ast.For | ast.comprehension):
            self._assign(node.target, node.iter)
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.NamedExpr):
            for target in getattr(node, "targets", None) or [node.target]:  # type: ignore[union-attr]
                self._assign(target, node.value or ast.Pass())

    def _assign(self, target: Any, value: Any) -> None:
        if isinstance(target, ast.Subscript):
            self._stored.append((target.value, [value]))
        elif name := key(target):
            self.assigned[name].append(value)
            self._put(name, [value])
        else:
            for part in ast.iter_child_nodes(target):
                self._assign(part, value)

    def _define(self, node: Any) -> None:
        if isinstance(node, ast.Lambda):
            node.key = node.prefix  # type: ignore[attr-defined]
        self._held[name := key(node)].add(node)
        for decorator in getattr(node, "decorator_list", ()):
            self._held[name].add(f"{key(decorator)}>")
            self._held[f"{key(decorator)}<"].add(node)
        if isinstance(node, ast.ClassDef):
            # One of its kind stands for the methods by which a click may get to it.
            clicked = [n for n in node.body if getattr(n, "name", "") in ("__call__", "event")]
            self._held[f"{name}>"].update([OBJECT, *clicked, *(f"{key(b)}>" for b in node.bases)])
            self._held[".__init__<"].add(f"{name}<")
            return
        for parameter in parameters(node.args):
            self._held[node.prefix + parameter].add(f"{name}<")
            self._put(node.prefix + parameter, [node.args])
        returns = [each for each in ast.walk(node) if isinstance(each, ast.Return | ast.Yield)]
        self._put(f"{name}>", [node.body] if isinstance(node, ast.Lambda) else returns)

    def _call(self, call: ast.Call) -> None:
        callee, path, given = call.func, path_of(call), arguments(call)
        if path == "Function" and given:
            callee, *given = given
        elif path == "setattr":
            self._put(".", given[2:])  # It could be any attribute.
        elif path in ("Return", "renpy.return_statement"):
            self._put("_return", given)
        elif path.endswith(_PASSING):
            self._put(_PASSED, given[path != "#arguments" :])
            for each in call.keywords:
                self._put(each.arg or "", [each.value])
        if key(callee)[1:] in CHANGING and isinstance(callee, ast.Attribute):
            self._stored.append((callee.value, given))
        if not isinstance(callee, External):
            self._called[_callee(callee)] = callee
            self._put(f"{_callee(callee)}<", given)

    def _parts(self, node: Any) -> Iterator[Any]:
        if isinstance(node, ast.Name | Local | ast.Attribute):
            yield from (key(node), ".") if isinstance(node, ast.Attribute) else [key(node)]
        elif isinstance(node, ast.Lambda | External):
            yield node
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from self.defined.intersection(re.findall(r"\b(\w+)\(", node.value))
            yield from [node] if node.value in self._names else ()
        elif isinstance(node, ast.Call):
            yield from self._results(node)
        elif isinstance(node, ast.Subscript):
            yield from self._parts(node.value)
        elif not isinstance(node, ast.Compare | ast.JoinedStr):
            yield from [OBJECT] if isinstance(node, _CONTAINERS) else ()
            for child in ast.iter_child_nodes(node):
                yield from self._parts(child)

    def _results(self, call: Any) -> Iterator[Any]:
        path, inner = path_of(call), arguments(call)
        if known.is_action(path) or path in ("globals", "getattr"):
            yield call if known.is_action(path) else call.func
        elif path.endswith("Character"):
            yield SPEAKER
        elif path in ("renpy.call_screen", "ui.interact"):
            yield "_return"
        elif path != "len" and not (path in known.HARMLESS and re.match("(?!Drag)[A-Z]", path)):
            yield OBJECT if path in _COPYING else f"{_callee(call.func)}>"
            # A method of a list gives what is in it, and the engine may give back its arguments.
            own = isinstance(call.func, ast.Attribute) and key(call.func) not in self.defined
            for value in inner if path else [call.func.value, *inner] if own else ():
                yield from self._parts(value)


def _callee(node: Any) -> str:
    return key(node) or str(id(node))
