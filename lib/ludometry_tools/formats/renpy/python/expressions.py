"""An evaluator of expressions, over values some of which are unknown."""

import ast
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from types import EllipsisType
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.words import code
from ludometry.spec.hints import did_you_mean

from ...script.chance import LazyUniform, with_uniform
from ...script.machine import Machine
from ...script.program import answer
from ...script.values import (
    SCALARS,
    NotUnderstood,
    Opaque,
    Unknown,
    changeable,
    first_unknown,
    inside,
)
from ...script.values import objects as identities
from . import known, primitives
from .effects import EffectAnalysis
from .library import DESKTOP, LIBRARY, PURE, PYTHON_2, passed_over
from .objects import (
    Bound,
    Class,
    Closure,
    Exhausted,
    Function,
    Instance,
    Invocation,
    Lazy,
    Raised,
    Reference,
    Scopes,
    Speaker,
)
from .primitives import SIGNS, has_method, items, kind_of, natively, sized, weight
from .resolver import External, Local, path_of

#: What these are while a game that has been shipped is being played.
CONSTANTS = {"_in_replay": None, "main_menu": False, "math.pi": math.pi, "math.inf": math.inf}
#: And these are false, on a desktop.
_ASSUMED = ("config.developer", "renpy.android", "renpy.ios", "renpy.mobile", "renpy.emscripten")
#: The most work for one of the script's statements.
STEPS = 200_000
_DEEPEST = 40
#: What these throw is unknown if one of their arguments is.
_DRAWING = ("choice", "randint", "randrange", "sample")


@dataclass(eq=False)
class Evaluator(ABC):
    """The part of the interpreter that works out expressions.

    One lasts for one of the script's statements. What it cannot follow raises `NotUnderstood`.
    """

    m: Machine
    analysis: EffectAnalysis
    #: What carries out an action.
    perform: Any
    place: Place
    #: Whether it may throw dice and guess, as it may not before play or while it only looks.
    playing: bool = True
    steps: int = STEPS
    scopes: Scopes = ()
    #: The scopes of the functions that have called the present one.
    callers: tuple[Scopes, ...] = ()
    #: The variables of the screen that it is in, which come before the game's.
    screen: dict[str, Any] = field(default_factory=dict)
    #: In a loop, guesses could go on for ever, so what they would decide is left unknown.
    looping: bool = False
    #: Whether a variable of the game's has become unknown by a `leak`.
    leaked: bool = False
    #: The variable of the throw that is being made, if it has one among the terms.
    _throw: str = ""

    @property
    def env(self) -> known.Environment:
        return self.analysis.env

    @abstractmethod
    def assign(self, target: Any, value: Any) -> None: ...

    @abstractmethod
    def run_function(self, node: Any) -> Any: ...

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Exhausted("its Python runs on for too long")

    def unknown(self, why: str) -> Unknown:
        return Unknown(why, (), self.place)

    def placed(self, cause: Unknown) -> Unknown:
        """An unknown value for some cause, which arose at this line unless it says where."""
        return Unknown(cause.why, cause.flags, cause.place or self.place, cause.typed)

    def rolling(self) -> Machine:
        """The machine, if dice may be thrown now."""
        if not self.playing:
            raise NotUnderstood("dice are thrown in a screen, or before play begins")
        return self.m

    def throw(self, faces: range) -> int:
        return self.rolling().throw(faces, self._throw)

    def guess(self, unknown: Unknown, ways: int = 2) -> int:
        if not self.playing:
            unknown.not_understood()
        return self.m.guess(unknown.guessed_at(self.place), ways)

    def assume(self, unknown: Unknown) -> None:
        """Go on past something that could do anything."""
        self.m.assume(unknown.guessed_at(self.place))

    def leak(self, values: Iterable[Any], unknown: Unknown) -> Unknown:
        """Some values have gone where we cannot see them change. What holds them is unknown."""
        if touched := set(identities(values)):
            # To be of one class is not to share anything, unless the class has a list or the like.
            for kind in (k for v in self.m.store.values() if type(v) is Class for k in v.mro()):
                if {list, dict, set}.isdisjoint(map(type, kind.members.values())):
                    touched -= {id(kind), id(kind.members), *identities(kind.members.values())}
            for names in chain([self.m.store], self.scopes, *self.callers):
                for name, value in list(names.items()):
                    if not touched.isdisjoint(identities([value])):
                        names[name] = unknown
                        self.leaked |= names is self.m.store
                self.spend(len(names))
        return unknown

    def value(self, node: Any) -> Any:
        self.spend(1)
        match node:
            case ast.Name(name):
                return self.variable(name)
            case ast.Constant(value) if not isinstance(value, bytes | EllipsisType):
                return sized(value)
            case Local():
                return self._local(node)
            case ast.Call():
                return self._call(node)
            case ast.Attribute(owner, name):
                return self.attribute(self.value(owner), name)
            case ast.Compare():
                return self._compare(node)
            case ast.BinOp(left, op, right):
                return self.operate(SIGNS.get(type(op), "@"), self.value(left), self.value(right))
            case ast.UnaryOp(ast.Not(), operand):
                return _negated(self.test(operand))
            case ast.UnaryOp(op, operand):
                return self.operate(SIGNS.get(type(op), "~"), 0, self.value(operand))
            case ast.Subscript(owner, index):
                return self.item(self.value(owner), self.value(index))
            case External(path):
                return self._external(path)
            case ast.Lambda():
                return self.function(node, self.scopes)
            case ast.BoolOp():
                return self._short_circuit(node)
            case ast.IfExp(test, body, orelse):
                return self.value(body if self.decide(self.test(test)) else orelse)
            case ast.List(parts):
                return sized(list(self.spread(parts)))
            case ast.Tuple(parts):
                return sized(tuple(self.spread(parts)))
            case ast.Set(parts):
                return LIBRARY["set"](self, list(self.spread(parts)))
            case ast.Dict(keys, values):
                return self._dict(chain(*map(self._entries, keys, values)))
            case ast.Slice(lower, upper, step):
                return slice(*(part and self.value(part) for part in (lower, upper, step)))
            case ast.ListComp(element):
                return self._comprehend(node, element)
            case ast.DictComp(key, element):
                return self._dict(self._comprehend(node, ast.Tuple([key, element])))
            case ast.GeneratorExp(element) if not self.analysis.of(node).acts:
                try:
                    return Lazy(self._comprehend(node, element))
                except Raised:
                    raise NotUnderstood(
                        "an item of a generator fails, if it is asked for"
                    ) from None
            case ast.JoinedStr(parts):
                return LIBRARY["sum"](self, list(self.spread(parts)), "")
            case ast.FormattedValue(part, conversion, spec):
                form = f"!{chr(conversion)}" if conversion > 0 else ""
                form += f":{self.value(spec)}" if spec else ""
                return self.method(f"{{{form}}}", "format", [self.value(part)], {})
        why = f"we do not work out this {code(type(node).__name__)} of Python's"
        raise NotUnderstood(getattr(node, "why", why))

    def truth(self, value: Any) -> Any:
        """True, false, or unknown."""
        if isinstance(value, LazyUniform | Speaker):
            return True
        if isinstance(value, Lazy) and value.view:
            return bool(value.source)
        return value.derived() if isinstance(value, Unknown) else bool(value)

    def decide(self, value: Any) -> bool:
        """True or false, by a guess if need be."""
        truth = self.truth(value)
        if isinstance(truth, Unknown):
            truth = truth.not_understood() if self.looping else self.guess(truth)
        return bool(truth)

    def test(self, node: Any) -> Any:
        """The truth of a condition. A part that is known may settle it, whatever the others are."""
        effects = isinstance(node, ast.BoolOp) and self.analysis.of(node)
        if not effects or effects.acts or "dice" in effects.marks:
            return self.truth(self.value(node))
        settling = isinstance(node.op, ast.Or)
        result = not settling
        for part in node.values:
            try:
                truth = self.test(part)
            except Raised:
                if isinstance(result, Unknown):  # This part may not have been come to.
                    break
                raise
            if truth is settling:
                return settling
            if not isinstance(result, Unknown):
                result = truth
        return result

    def _short_circuit(self, node: ast.BoolOp) -> Any:
        for part in node.values[:-1]:
            value = self.value(part)
            # As in `name = typed or "Ann"`, where nothing is gained by a guess.
            if isinstance(value, Unknown) and {*map(type, node.values[1:])} == {ast.Constant}:
                return value
            if self.decide(value) == isinstance(node.op, ast.Or):
                return value
        return self.value(node.values[-1])

    def variable(self, name: str) -> Any:
        store, env = self.m.store, self.env
        if name in self.screen and not self.callers:
            return self.screen[name]
        if name in env.escaped:
            return env.escaped[name]
        if name in env.outside:
            self.m.doubt(*env.outside[name])
        if name in store:
            pinned = name in env.given and isinstance(store[name], Unknown)
            return store[answer(name) if pinned else name]
        if name.startswith("persistent."):
            return None
        if env.may_exist(name) or env.shifting:
            return self.unset(name)
        fix = "Give it a `default`." if name in env.bound else did_you_mean(name, env.bound, " ")
        raise Raised("NameError", f"name {name!r} is not defined", fix)

    def unset(self, name: str) -> Unknown:
        """The value of a variable that the game has not set, and that something else may have."""
        made = Reference(self.env.modules.get(name, name))
        made.flags = "--set", f"{name}=VALUE"
        return made

    def _local(self, node: Local) -> Any:
        for names in self.scopes:
            if node.id in names:
                return names[node.id]
        if node.key == node.id:  # In a screen or a hidden block, it is the game's until it is set.
            return self.variable(node.id)
        fix = "If it is the game's, declare it `global`."
        raise Raised("UnboundLocalError", f"the local variable {node.id!r} has no value yet", fix)

    def _external(self, path: str) -> Any:
        if path in self.screen and not self.callers:
            return self.screen[path]
        if path in known.NAMESPACES:
            raise NotUnderstood("we do not follow a variable that is looked up by its name")
        if path in _ASSUMED:
            self.m.doubt(DESKTOP, ("--external", f"{path}=true"))
            return False
        if path in CONSTANTS:
            return CONSTANTS[path]
        return self.unset(path) if path.isidentifier() else Reference(path, self.place)

    def spread(self, nodes: list[Any]) -> Iterator[Any]:
        """The values of some expressions, with the items of any that has a star."""
        for node in nodes:
            if isinstance(node, ast.Starred):
                values = list(items(self.value(node.value)))
                self.spend(len(values))
                yield from values
            else:
                yield self.value(node)

    def _entries(self, key: Any, value: Any) -> Any:
        if key:
            return [(self.value(key), self.value(value))]
        return items(self.call(self.attribute(self.value(value), "items"), [], {}))

    def _dict(self, pairs: Iterable[tuple[Any, Any]]) -> Any:
        pairs = list(pairs)
        self.spend(weight(*(key for key, _ in pairs)))
        return natively(dict, pairs)

    def _comprehend(self, node: Any, element: Any) -> Any:
        def loop(clause: ast.comprehension, *inner: ast.comprehension) -> Iterator[Any]:
            for item in items(first if clause is node.generators[0] else self.value(clause.iter)):
                self.assign(clause.target, item)
                if all(map(self.test, clause.ifs)):
                    yield from loop(*inner) if inner else [self.value(element)]

        first = self.value(node.generators[0].iter)
        self.scopes = {}, *self.scopes
        try:
            return sized(list(loop(*node.generators)))
        finally:
            self.scopes = self.scopes[1:]

    def method(self, owner: Any, name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        """Call a method of one of Python's own values."""
        unknown = first_unknown([*args, *keywords.values()])
        if unknown is not None and type(owner) is str:
            return unknown
        if name == "get" and args and isinstance(args[0], Unknown):
            return self.item(owner, args[0])
        if name == "sort":
            owner[:] = LIBRARY["sorted"](self, owner, *args, **keywords)
            return None
        self.spend(sum(len(v) // 16 for v in (owner, *args) if isinstance(v, primitives.SIZED)))
        found = primitives.call_method(owner, name, args, keywords)
        return found.items() if isinstance(found, Lazy) and self.env.python2 else found

    def operate(self, sign: str, a: Any, b: Any, in_place: bool = False) -> Any:
        if sign not in primitives.OPERATORS:
            raise NotUnderstood(f"we do not work out Python's {code(sign)}")
        if type(a) not in SCALARS or type(b) not in SCALARS:
            if (unknown := first_unknown([a, b])) is not None:
                # What is made of a list and something unknown may be that list, or hold its items.
                return self.leak([a, b], unknown) if sign in "+*|&-^" else unknown
            if isinstance(b, Lazy) and sign == "in":
                b = b.items()
            if isinstance(a, LazyUniform) or isinstance(b, LazyUniform):
                return with_uniform(self.m, sign, a, b)
            self.spend(weight(a, b) // 8 if sign != "in" or type(b) in (list, tuple) else weight(a))
        elif type(a) is str:
            self.spend(len(a) // 256)
        if sign == "/" and self.env.python2 and self.place.file not in self.env.python3:
            sign = "//" if isinstance(a, int) and isinstance(b, int) else sign
        try:
            return primitives.operate(sign, a, b, in_place)
        except Raised as error:
            raise self.in_ordering(error) if sign[0] in "<>" else error from None

    def in_ordering(self, error: Raised) -> Exception:
        """What Python 3 refuses to put in order, Python 2 does not."""
        if error.kind == "TypeError" and self.env.python2:
            return NotUnderstood("Python 2 compares values of two kinds")
        if "not supported between" in error.args[0]:
            error.args = error.args[0], PYTHON_2
        return error

    def _compare(self, node: ast.Compare) -> Any:
        left = self.value(node.left)
        result = True
        for op, part in zip(node.ops, node.comparators, strict=True):
            if not self.decide(result):
                return False
            right = self.value(part)
            sign = SIGNS[type(op)].replace("not", "").strip()
            result = self._same(left, right) if sign == "is" else self.operate(sign, left, right)
            if isinstance(op, ast.NotIn | ast.IsNot):
                result = _negated(result)
            left = right
        return result

    def _same(self, a: Any, b: Any) -> Any:
        if (unknown := first_unknown([a, b])) is not None:
            return unknown
        if type(a) is type(b) and type(a) in (int, str, float, tuple):
            equal = self.operate("==", a, b)
            if equal and not (a in range(257) or type(a) is str and a.isidentifier()):
                raise NotUnderstood("`is` compares two values that may or may not be one object")
            return equal
        return a is b

    def item(self, owner: Any, index: Any) -> Any:
        if isinstance(owner, Lazy):
            raise Raised("TypeError", "it is not a list, and so has no numbered items", PYTHON_2)
        if (unknown := first_unknown([owner, index])) is not None:
            return self.leak(inside(owner), unknown)
        self.spend(weight(owner) // 8 if type(index) is slice else weight(index))
        return natively(lambda: owner[index])

    def _call(self, node: Any) -> Any:
        path = path_of(node)
        if passed_over(self.env, path) and not self.analysis.of(node).acts:
            return Reference(path, self.place, made=True)
        function = Reference(path) if path else self.value(node.func)
        args = list(self.spread(node.args))
        keywords: dict[str, Any] = {}
        for each in node.keywords:
            value = self.value(each.value)
            natively(keywords.update, {each.arg: value} if each.arg else value)
        if not all(type(name) is str for name in keywords):
            raise Raised("TypeError", "keywords must be strings")
        nameless = isinstance(function, Unknown) and getattr(function, "made", True)
        if nameless and not self.analysis.running(self.analysis.points_to.of(node.func)).acts:
            return self.leak([*args, *keywords.values()], function.derived())
        self._throw = getattr(node, "throw", "")
        try:
            return self.call(function, args, keywords)
        finally:
            self._throw = ""

    def call(self, function: Any, args: list[Any], keywords: dict[str, Any]) -> Any:
        self.spend(1)
        match function:
            case Reference(made=False):
                return self._call_external(function.path, args, keywords)
            case Reference(path="Character"):
                return self._call_external("say", args, keywords)
            case Opaque():
                function.not_understood()
            case Bound(owner, str(name)):
                return self.method(owner, name, args, keywords)
            case Bound(owner, unbound):
                return self.call(unbound, [owner, *args], keywords)
            case Class():
                made = Instance(function, {})
                for initialise in _members(function.mro(), "__init__", made)[:1]:
                    self.call(initialise, args, keywords)
                return made
            case Invocation(kind) if known.is_action(kind):
                return LIBRARY["renpy.run"](self, function)
            case Function(node, defaults) | Closure(Function(node), defaults):
                own = self.bind(node, defaults, args, keywords)
                return self._enter(node, (own, *function.scopes))
        raise Raised("TypeError", f"'{kind_of(function)}' object is not callable")

    def _enter(self, node: Any, scopes: Scopes) -> Any:
        if len(self.callers) >= _DEEPEST:
            self.spend(self.steps + 1)
        before = self.place, self.scopes, self.callers
        self.callers += (self.scopes,)
        self.scopes = scopes
        try:
            return self.run_function(node)
        finally:
            self.place, self.scopes, self.callers = before

    def _call_external(self, path: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        given = [*args, *keywords.values()]
        if path in LIBRARY:
            pure = path in PURE or path.endswith(_DRAWING)
            if pure and (unknown := first_unknown(args)) is not None:
                return self.leak(given, unknown)
            try:
                return LIBRARY[path](self, *args, **keywords)
            except (TypeError, AttributeError):
                raise NotUnderstood(
                    f"we do not work out {code(path)} with these arguments"
                ) from None
        if known.is_action(path):
            return Invocation(path, args, keywords)
        made = Reference(path, self.place, made=True)
        if self.env.kind(path) == "wild":
            self.assume(Unknown(f"we do not know what {code(path)} does", made.flags))
        if self.env.kind(path) != "harmless":
            self.leak(given, made.derived())
        return made

    def defaults(self, node: Any) -> dict[str, Any]:
        """The default of each parameter of a function that has one."""
        listed = node.args
        positional = [*listed.posonlyargs, *listed.args]
        last = positional[len(positional) - len(listed.defaults) :]
        pairs = zip(last + listed.kwonlyargs, listed.defaults + listed.kw_defaults, strict=True)
        return {each.arg: self.value(value) for each, value in pairs if value}

    def bind(self, node: Any, defaults: dict[str, Any], args: Any, keywords: Any) -> dict[str, Any]:
        """The value of each parameter of a function, a label or a screen."""
        listed = node.args
        positional = [each.arg for each in (*listed.posonlyargs, *listed.args)]
        every = positional + [each.arg for each in listed.kwonlyargs]
        names = dict(zip(positional, args, strict=False))
        twice = names.keys() & keywords.keys()
        more_args, more_keywords = tuple(args[len(positional) :]), dict(keywords)
        names = defaults | names | {n: more_keywords.pop(n) for n in every if n in keywords}
        spare = more_args and not listed.vararg or more_keywords and not listed.kwarg
        if twice or spare or len(names) < len(every):
            name = getattr(node, "name", "it")
            raise Raised("TypeError", f"{name} takes ({', '.join(every)}), and is given others")
        if listed.vararg:
            names[listed.vararg.arg] = more_args
        if listed.kwarg:
            names[listed.kwarg.arg] = more_keywords
        return names

    def function(self, node: Any, scopes: Scopes) -> Function | Closure:
        defaults = self.defaults(node)
        if defaults and not scopes and not any(map(changeable, defaults.values())):
            return Function(node, defaults)
        # One object for the same code, so that two runs that have made it can be seen to be alike.
        function: Function = vars(node).setdefault("function", Function(node, {}))
        return Closure(function, defaults, scopes) if scopes or defaults else function

    def attribute(self, owner: Any, name: str) -> Any:
        found = []
        match owner:
            case Instance(kind, fields):
                found = [fields[name]] if name in fields else _members(kind.mro(), name, owner)
            case Reference(made=False):
                return Reference(f"{owner.path}.{name}", self.place)
            case Unknown():
                # No flag could give a value that has such a part, but for the methods of text.
                return owner if owner.typed else Unknown(owner.why, (), owner.place)
            case Class():
                found = _members(owner.mro(), name, owner)
            case Invocation("super", [Class() as kind, instance]):
                found = _members(kind.mro()[1:], name, instance)
                if name == "__init__":  # That of `object` does nothing.
                    found.append(Reference("print"))
            case _ if has_method(owner, name):
                return Bound(owner, name)
        if found:
            return found[0]
        raise self._lacking(owner, name)

    def _lacking(self, owner: Any, name: str) -> Exception:
        modelled = isinstance(owner, Instance | Class) or type(owner).__module__ == "builtins"
        if name.startswith("__") or not modelled:
            return NotUnderstood(f"we do not work out {code(name)} of such a value")
        return Raised("AttributeError", f"'{kind_of(owner)}' object has no attribute {name!r}")

    def set_attribute(self, owner: Any, name: str, value: Any) -> None:
        match owner:
            case Instance(kind, fields):
                for member in _members(kind.mro(), name, owner):
                    if isinstance(member, Unknown):  # It may be a property, with a setter.
                        member.not_understood()
                fields[name] = value
            case Class():
                owner.members[name] = value
            case Unknown():
                self.leak([value], owner.derived())
            case _:
                raise self._lacking(owner, name)

    def set_item(self, owner: Any, index: Any, value: Any) -> None:
        if isinstance(owner, Unknown):
            self.leak([value], owner.derived())
        else:
            self.spend(weight(index))
            value = list(items(value)) if type(index) is slice else value
            natively(lambda: owner.__setitem__(index, value) or owner)


def _members(classes: list[Class], name: str, owner: Any) -> list[Any]:
    """What some classes have by a name, nearest first. The methods of an instance are bound."""
    found = [kind.members[name] for kind in classes if name in kind.members]
    binding = (Function, Closure) if isinstance(owner, Instance) else ()
    return [Bound(owner, each) if isinstance(each, binding) else each for each in found]


def _negated(truth: Any) -> Any:
    return truth if isinstance(truth, Unknown) else not truth
