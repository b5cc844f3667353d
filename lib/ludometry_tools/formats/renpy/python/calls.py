"""Calls, attributes and classes."""

import ast
from typing import Any

from ludometry.base.words import code

from ...script.values import Opaque, Unknown, changeable, first_unknown
from . import known
from .expressions import Expressions
from .known import Environment
from .library import LIBRARY
from .objects import Bound, Class, Closure, Function, Instance, Invocation, Raised, Reference, Scope
from .points_to import path_of
from .primitives import has_method, items, kind_of, natively, weight

_DEEPEST = 40
#: These do nothing but give a value, which is unknown if one of their arguments is.
_ONLY_GIVING = ("choice", "display_menu", "isinstance", "randint", "range", "sample", "sum")


class Calls(Expressions):
    #: What shows and hides screens, and carries out actions.
    screens: Any
    #: The name of the throw that is being made, if a sketch knows of it.
    _throw = ""

    def body(self, function: Function) -> Any:
        raise NotImplementedError

    def throw(self, faces: range) -> int:
        return self.rolling().throw(faces, self._throw)

    def _Call(self, node: Any) -> Any:
        path = path_of(node)
        if passed_over(self.env, path) and not self.analysis.of(node).acts:
            return Reference(path, self.place, made=True)
        function = Reference(path) if path else self.value(node.func)
        args, keywords = list(self.spread(node.args)), dict[str, Any]()
        for each in node.keywords:
            value = self.value(each.value)
            natively(keywords.update, {each.arg: value} if each.arg else value)
        if not all(type(name) is str for name in keywords):
            raise Raised.of(TypeError("keywords must be strings"))
        vague = isinstance(function, Unknown) and getattr(function, "made", True)
        if vague and not self.analysis.calling(node.func).acts:
            return self.leak([*args, *keywords.values()], function.derived())
        self._throw = getattr(node, "throw", "")
        try:
            return self.call(function, args, keywords)
        finally:
            self._throw = ""

    def call(self, function: Any, args: list[Any], keywords: dict[str, Any]) -> Any:
        self.spend(1)
        if isinstance(function, Reference) and (not function.made or function.path == "Character"):
            return self._outside("say" if function.made else function.path, args, keywords)
        if isinstance(function, Opaque):
            function.puzzle()
        if isinstance(function, Bound) and isinstance(function.function, str):
            return self.native(function.owner, function.function, args, keywords)
        if isinstance(function, Bound):
            return self.call(function.function, [function.owner, *args], keywords)
        if isinstance(function, Class):
            made = Instance(function)
            if (first := self._member(function.line(), "__init__", made)) is not None:
                self.call(first[0], args, keywords)
            return made
        if isinstance(function, Invocation) and known.is_action(function.kind):
            return next(iter(self.screens.perform(self, function)), None)
        if not isinstance(function, Function | Closure):
            raise Raised.of(TypeError(f"'{kind_of(function)}' object is not callable"))
        plain = function if isinstance(function, Function) else function.function
        names = self.bind(plain.node, function.defaults, args, keywords)
        if len(self.callers) >= _DEEPEST:
            self.spend(self.steps + 1)
        place, self.callers = self.place, (*self.callers, self.scope)
        self.scope = Scope(names, getattr(function, "scope", None))
        try:
            return self.body(plain)
        finally:
            self.place, self.scope, self.callers = place, self.callers[-1], self.callers[:-1]

    def _outside(self, path: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        unknown = first_unknown(given := [*args, *keywords.values()])
        if unknown is not None and path in LIBRARY and path.endswith(_ONLY_GIVING):
            return self.leak(given, unknown)
        if path in LIBRARY:
            try:
                return LIBRARY[path](self, *args, **keywords)
            except (TypeError, AttributeError):
                raise self.puzzle(f"we do not work out {code(path)} with these arguments") from None
        if known.is_action(path):
            return Invocation(path, args, keywords)
        kind, made = self.env.kind(path), Reference(path, self.place, made=True)
        if kind == "wild":
            self.assume(Unknown(f"we do not know what {code(path)} does", made.flags))
        if kind != "harmless":
            self.leak(given, made.derived())
        return made

    def defaults(self, arguments: ast.arguments) -> dict[str, Any]:
        every = [*arguments.posonlyargs, *arguments.args]
        pairs: list[Any] = [*zip(reversed(every), reversed(arguments.defaults), strict=False)][::-1]
        pairs += zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        return {each.arg: self.value(value) for each, value in pairs if value}

    def bind(
        self, node: Any, defaults: dict[str, Any], args: list[Any], keywords: dict[str, Any]
    ) -> dict[str, Any]:
        wanted, name = node.args, getattr(node, "name", "it")
        order = [each.arg for each in (*wanted.posonlyargs, *wanted.args)]
        every = [*order, *(each.arg for each in wanted.kwonlyargs)]
        names = dict(zip(order, args, strict=False))
        extra = {key: value for key, value in keywords.items() if key not in every}
        wrong: Any = args[len(order) :] and not wanted.vararg or extra and not wanted.kwarg
        wrong = wrong or names.keys() & keywords.keys()
        names = defaults | names | {key: keywords[key] for key in every if key in keywords}
        if wrong or len(names) < len(every):
            raise Raised.of(TypeError(f"{name} takes ({', '.join(every)}), and is given others"))
        names |= {wanted.vararg.arg: tuple(args[len(order) :])} if wanted.vararg else {}
        return names | ({wanted.kwarg.arg: extra} if wanted.kwarg else {})

    def _Lambda(self, node: Any, method: bool = False) -> Any:
        """A `method` does not see the names of its class."""
        defaults = self.defaults(node.args)
        scope = self.scope.parent if method and self.scope else self.scope
        if scope is None and defaults and not any(map(changeable, defaults.values())):
            return Function(node, defaults)
        # One object for the same code, so that two runs that have made it can be seen to be alike.
        node.function = function = getattr(node, "function", None) or Function(node, {})
        return Closure(function, defaults, scope) if scope or defaults else function

    def _member(self, classes: Any, name: str, owner: Any) -> tuple[Any] | None:
        for kind in classes:
            if name in kind.members:
                found = kind.members[name]
                method = isinstance(owner, Instance) and isinstance(found, Function | Closure)
                return (Bound(owner, found) if method else found,)
        return None

    def _Attribute(self, node: ast.Attribute) -> Any:
        return self.attribute(self.value(node.value), node.attr)

    def attribute(self, owner: Any, name: str) -> Any:
        if isinstance(owner, Reference) and not owner.made:
            return Reference(f"{owner.path}.{name}", self.place)
        if isinstance(owner, Unknown):
            # No flag could give a value that has such a part, but for the methods of text.
            return owner if owner.typed else Unknown(owner.why, (), owner.place)
        if isinstance(owner, Instance) and name in owner.fields:
            return owner.fields[name]
        if isinstance(owner, Instance | Class):
            kind = owner.kind if isinstance(owner, Instance) else owner
            if found := self._member(kind.line(), name, owner):
                return found[0]
        elif isinstance(owner, Invocation) and owner.kind == "super":
            if found := self._member(owner.args[0], name, owner.args[1]):
                return found[0]
            if name == "__init__":
                return Reference("print")
        elif (
            isinstance(owner, Invocation)
            and owner.kind == "namespace"
            and not name.startswith("__")
        ):
            if has_method({}, name) and name not in self.m.store:
                raise self.puzzle(f"we do not work out {code(name)} of the game's variables")
            try:
                return self.variable(owner.args[0] + name)
            except Raised:
                owner = None
        elif has_method(owner, name):
            return Bound(owner, name)
        ours = isinstance(owner, Instance | Class)
        if name.startswith("__") or not (ours or type(owner).__module__ == "builtins"):
            raise self.puzzle(f"we do not work out {code(name)} of such a value")
        raise Raised.of(AttributeError(f"'{kind_of(owner)}' object has no attribute {name!r}"))

    def set_attribute(self, owner: Any, name: str, value: Any) -> None:
        if isinstance(owner, Instance | Class):
            (owner.fields if isinstance(owner, Instance) else owner.members)[name] = value
        elif isinstance(owner, Invocation) and owner.kind == "namespace":
            self.m.store[owner.args[0] + (name if name.isidentifier() else f" {name}")] = value
        elif isinstance(owner, Unknown):
            self.leak([value], owner.derived())
        elif type(owner).__module__ != "builtins":
            raise self.puzzle(f"we do not work out {code(name)} of such a value")
        else:
            raise Raised.of(AttributeError(f"'{kind_of(owner)}' object has no attribute {name!r}"))

    def set_item(self, owner: Any, index: Any, value: Any) -> None:
        if (
            isinstance(owner, Unknown)
            or isinstance(owner, Invocation)
            and owner.kind == "namespace"
        ):
            name = "" if isinstance(owner, Unknown) else str(index)
            return self.set_attribute(owner, name, value)
        self.spend(weight(index))
        value = list(items(value)) if type(index) is slice else value
        natively(lambda: owner.__setitem__(index, value) or owner)
        return None


def passed_over(env: Environment, path: str) -> bool:
    """Whether it is a function of the engine's that changes nothing in the story."""
    return bool(path) and path not in LIBRARY and env.kind(path) == "harmless"
