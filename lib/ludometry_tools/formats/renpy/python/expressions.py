"""Working out an expression, a node at a time."""

import ast
import math
from collections.abc import Iterable, Iterator
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.words import code
from ludometry.spec.hints import did_you_mean

from ...script.chance import Real, with_real
from ...script.machine import Machine
from ...script.program import answer
from ...script.values import SCALARS, Puzzle, Unknown, first_unknown, inside, objects
from . import primitives as natives
from .effects import EffectAnalysis
from .known import Environment
from .library import DESKTOP, LIBRARY, PYTHON_2
from .objects import SCREENS, Class, Exhausted, Invocation, Lazy, Raised, Reference, Scope, Speaker
from .primitives import SIGNS, items, natively, sized, weight
from .resolver import External, Local

#: What these are while a game that has been shipped is being played.
CONSTANTS = {"_in_replay": None, "main_menu": False, "math.pi": math.pi, "math.inf": math.inf}
#: And these, on a desktop.
ASSUMED = ("config.developer", "renpy.android", "renpy.ios", "renpy.mobile", "renpy.emscripten")
STEPS = 200_000
_SIZED = (str, list, tuple, set, dict)


class Expressions:
    """One of these lasts for one of the script's statements. `Interpreter` adds calls to it."""

    def __init__(
        self, m: Machine, analysis: EffectAnalysis, place: Place, steps: int = STEPS
    ) -> None:
        self.m, self.analysis, self.place, self.steps = m, analysis, place, steps
        self.env: Environment = analysis.env
        self.scope: Scope | None = None
        #: The scopes of the functions that have called the present one.
        self.callers = tuple[Scope | None, ...]()
        #: The variables of the screen that it is in, which come before the game's.
        self.screen: dict[str, Any] = {}
        #: Whether it may throw dice and guess, as it may not before play or while it only looks.
        self.playing = True
        #: In a loop, guesses could go on for ever, so what they would decide is left unknown.
        self.looping = False

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Exhausted("its Python runs on for too long", (), wild=False)

    def puzzle(self, why: str) -> Puzzle:
        return Puzzle(Unknown(why, (), self.place))

    def rolling(self) -> Machine:
        if not self.playing:
            raise self.puzzle("dice are thrown in a screen, or before play begins")
        return self.m

    def guess(self, unknown: Unknown, ways: int = 2) -> int:
        if not self.playing:
            unknown.puzzle()
        return self.m.guess(unknown.guessed_at(self.place), ways)

    def assume(self, unknown: Unknown) -> None:
        """Go on past something that could do anything."""
        if self.playing:
            self.m.assume(unknown.guessed_at(self.place))

    def leak(self, values: Iterable[Any], unknown: Unknown) -> Unknown:
        """Some values have gone where we cannot see them change. What holds them is unknown."""
        if touched := set(objects(values)):
            # To be of one class is not to share anything, unless the class has a list or the like.
            for kind in (k for v in self.m.store.values() if type(v) is Class for k in v.line()):
                if not any(type(each) in (list, dict, set) for each in kind.members.values()):
                    touched -= {id(kind), id(kind.members), *objects(kind.members.values())}
            scopes = [each for top in (self.scope, *self.callers) if top for each in top.chain()]
            for names in self.m.store, *(scope.names for scope in scopes):
                lost = [n for n, v in names.items() if not touched.isdisjoint(objects([v]))]
                names.update({name: unknown for name in lost if name != SCREENS})
                self.spend(len(names))
        return unknown

    def value(self, node: Any) -> Any:
        self.spend(1)
        if not (work := getattr(self, f"_{type(node).__name__}", None)):
            why = f"we do not work out Python's {code(type(node).__name__)}"
            raise self.puzzle(getattr(node, "why", why))
        return work(node)

    def truth(self, value: Any) -> Any:
        """True, false, or unknown."""
        if isinstance(value, Real | Speaker):
            return True
        if isinstance(value, Lazy) and value.view:
            return bool(value.source)
        return value.derived() if isinstance(value, Unknown) else bool(value)

    def decide(self, value: Any) -> bool:
        """True or false, by a guess if need be."""
        if isinstance(truth := self.truth(value), Unknown):
            return bool(truth.puzzle() if self.looping else self.guess(truth))
        return bool(truth)

    def test(self, node: Any) -> Any:
        """The truth of a condition. A part that is known may settle it, whatever the others are."""
        effects = isinstance(node, ast.BoolOp) and self.analysis.of(node)
        if not effects or effects.acts or "dice" in effects.marks:
            return self.truth(self.value(node))
        settling, unknown = isinstance(node.op, ast.Or), None
        for part in node.values:
            try:
                truth = self.test(part)
            except Raised:
                if unknown is None:
                    raise
                return unknown
            if truth is settling:
                return settling
            if unknown is None and isinstance(truth, Unknown):
                unknown = truth
        return not settling if unknown is None else unknown

    def lazily(self, values: Iterable[Any]) -> Any:
        return list(values) if self.env.python2 else Lazy(list(values))

    def _Constant(self, node: ast.Constant) -> Any:
        if type(node.value) not in SCALARS:
            raise self.puzzle("we do not work out bytes or imaginary numbers")
        return sized(node.value)

    def _Name(self, node: ast.Name) -> Any:
        return self.variable(node.id)

    def variable(self, name: str) -> Any:
        store, env = self.m.store, self.env
        if name in self.screen and not self.callers:
            return self.screen[name]
        if name in env.escaped:
            return env.escaped[name]
        if name in env.outside:
            self.m.doubt(env.outside[name], ("--set", f"{name}=VALUE"))
        if name not in store:
            if name.startswith("persistent."):
                return None
            if env.may_exist(name) or env.shifting:
                return self.unset(name)
            bound = env.bound
            fix = "Give it a `default`." if name in bound else did_you_mean(name, bound, " ")
            raise Raised("NameError", f"name {name!r} is not defined", fix)
        if name in env.given and isinstance(store[name], Unknown):
            return store[answer(name)]
        return store[name]

    def unset(self, name: str) -> Unknown:
        """The value of a variable that the game has not set, and that something else may have."""
        made = Reference(self.env.modules.get(name, name))
        made.flags = "--set", f"{name}=VALUE"
        return made

    def _Local(self, node: Local) -> Any:
        for scope in self.scope.chain() if self.scope else ():
            if node.id in scope.names:
                return scope.names[node.id]
        if node.key == node.id:  # In a screen or a hidden block, it is the game's until it is set.
            return self.variable(node.id)
        fix = "If it is the game's, declare it `global`."
        raise Raised("UnboundLocalError", f"the local variable {node.id!r} has no value yet", fix)

    def _Outside(self, node: External) -> Any:
        path = node.path
        if path in self.screen and not self.callers:
            return self.screen[path]
        if path in ("store", "persistent"):
            return Invocation("namespace", ("persistent." * (path != "store"),))
        if path in ASSUMED:
            self.m.doubt(DESKTOP, ("--external", f"{path}=true"))
            return False
        if path in CONSTANTS:
            return CONSTANTS[path]
        return self.unset(path) if path.isidentifier() else Reference(path, self.place)

    def spread(self, nodes: list[Any]) -> Iterator[Any]:
        for node in nodes:
            if isinstance(node, ast.Starred):
                self.spend(len(values := list(items(self.value(node.value)))))
                yield from values
            else:
                yield self.value(node)

    def _List(self, node: ast.List) -> Any:
        return sized(list(self.spread(node.elts)))

    def _Tuple(self, node: ast.Tuple) -> Any:
        return sized(tuple(self.spread(node.elts)))

    def _Set(self, node: ast.Set) -> Any:
        return LIBRARY["set"](self, list(self.spread(node.elts)))

    def _Dict(self, node: ast.Dict) -> Any:
        made: dict[Any, Any] = {}
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                natively(made.update, self.value(value))
            else:
                self.spend(weight(name := self.value(key)))
                natively(made.__setitem__, name, self.value(value))
        return made

    def assign(self, target: Any, value: Any) -> None:
        raise NotImplementedError

    def _ListComp(self, node: Any) -> Any:
        found: list[Any] = []

        def loop(generators: list[ast.comprehension], over: Any) -> None:
            for item in items(over):
                self.assign(generators[0].target, item)
                if not all(self.test(test) for test in generators[0].ifs):
                    continue
                if generators[1:]:
                    loop(generators[1:], self.value(generators[1].iter))
                elif isinstance(node, ast.DictComp):
                    self.spend(weight(key := self.value(node.key)))
                    found.append((key, self.value(node.value)))
                else:
                    found.append(self.value(node.elt))

        over, outer = self.value(node.generators[0].iter), self.scope
        self.scope = Scope({}, outer)
        try:
            loop(node.generators, over)
        finally:
            self.scope = outer
        self.spend(weight(found) if isinstance(node, ast.SetComp) else 0)
        return natively({ast.SetComp: set, ast.DictComp: dict}.get(type(node), list), found)

    _SetComp = _DictComp = _ListComp

    def _GeneratorExp(self, node: ast.GeneratorExp) -> Any:
        if self.analysis.of(node).acts:
            raise self.puzzle("we do not work out a generator that changes something")
        try:
            return Lazy(self._ListComp(node))
        except Raised:
            raise self.puzzle("an item of a generator fails, and may not be asked for") from None

    def _JoinedStr(self, node: ast.JoinedStr) -> Any:
        return LIBRARY["sum"](self, [self.value(part) for part in node.values], "")

    def _FormattedValue(self, node: ast.FormattedValue) -> Any:
        spec = self.value(node.format_spec) if node.format_spec else ""
        conversion = f"!{chr(node.conversion)}" if node.conversion > 0 else ""
        return self.native(f"{{{conversion}:{spec}}}", "format", [self.value(node.value)], {})

    def native(self, owner: Any, name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        """A method of one of Python's own values."""
        unknown = first_unknown([*args, *keywords.values()])
        if unknown is not None and type(owner) is str:
            return unknown
        if name == "get" and args and isinstance(args[0], Unknown):
            return self.item(owner, args[0])
        if name == "sort":
            owner[:] = LIBRARY["sorted"](self, owner, *args, **keywords)
            return None
        self.spend(sum(len(each) // 16 for each in (owner, *args) if isinstance(each, _SIZED)))
        found = natives.call_method(owner, name, args, keywords)
        return found.items() if isinstance(found, Lazy) and self.env.python2 else found

    def _BoolOp(self, node: ast.BoolOp) -> Any:
        for part in node.values[:-1]:
            value = self.value(part)
            if isinstance(value, Unknown) and all(type(n) is ast.Constant for n in node.values[1:]):
                return value
            if self.decide(value) == isinstance(node.op, ast.Or):
                return value
        return self.value(node.values[-1])

    def _IfExp(self, node: ast.IfExp) -> Any:
        return self.value(node.body if self.decide(self.test(node.test)) else node.orelse)

    def _UnaryOp(self, node: ast.UnaryOp) -> Any:
        if isinstance(node.op, ast.Not):
            return truth if isinstance(truth := self.test(node.operand), Unknown) else not truth
        return self.operate(SIGNS.get(type(node.op), "~"), 0, self.value(node.operand))

    def _BinOp(self, node: ast.BinOp) -> Any:
        sign = SIGNS.get(type(node.op), "@")
        return self.operate(sign, self.value(node.left), self.value(node.right))

    def operate(self, name: str, a: Any, b: Any, in_place: bool = False) -> Any:
        if name not in natives.OPERATORS:
            raise self.puzzle(f"we do not work out Python's {code(name)}")
        if type(a) not in SCALARS or type(b) not in SCALARS:
            if (unknown := first_unknown([a, b])) is not None:
                # What is made of a list and something unknown may be that list, or hold its items.
                return self.leak([a, b], unknown) if name in "+*|&-^" else unknown
            if isinstance(b, Lazy) and name == "in":
                b = b.items()
            if isinstance(b, Invocation) and b.kind == "namespace" and name == "in":
                return b.args[0] + natively(str, a) in self.m.store
            if isinstance(a, Real) or isinstance(b, Real):
                return with_real(self.m, name, a, b)
            self.spend(weight(a, b) // 8 if name != "in" or type(b) in (list, tuple) else weight(a))
        elif type(a) is str:
            self.spend(len(a) // 256)
        old = self.env.python2 and self.place.file not in self.env.python3
        if old and name == "/" and isinstance(a, int) and isinstance(b, int):
            name = "//"
        try:
            return natives.operate(name, a, b, in_place)
        except Raised as error:
            raise self.in_comparing(error) if name[0] in "<>" else error from None

    def in_comparing(self, error: Raised) -> Exception:
        """What Python 3 refuses to put in order, Python 2 does not."""
        if error.kind == "TypeError" and self.env.python2:
            return self.puzzle("Python 2 compares values of two kinds")
        if "not supported between" in error.args[0]:
            error.args = error.args[0], PYTHON_2
        return error

    def _Compare(self, node: ast.Compare) -> Any:
        left, result = self.value(node.left), True
        for sign, part in zip(node.ops, node.comparators, strict=True):
            if not self.decide(result):
                break
            name, right = SIGNS[type(sign)], self.value(part)
            plain = name.replace("not", "").strip()
            result = self._same(left, right) if plain == "is" else self.operate(plain, left, right)
            result = not result if plain != name and not isinstance(result, Unknown) else result
            left = right
        return result

    def _same(self, a: Any, b: Any) -> Any:
        if (unknown := first_unknown([a, b])) is not None:
            return unknown
        if type(a) is type(b) and type(a) in (int, str, float, tuple):
            equal = self.operate("==", a, b)
            if equal and not (a in range(257) or type(a) is str and a.isidentifier()):
                raise self.puzzle("`is` compares two values that may or may not be one object")
            return equal
        return a is b

    def _Slice(self, node: ast.Slice) -> Any:
        return slice(*(part and self.value(part) for part in (node.lower, node.upper, node.step)))

    def _Subscript(self, node: ast.Subscript) -> Any:
        return self.item(self.value(node.value), self.value(node.slice))

    def item(self, owner: Any, index: Any) -> Any:
        if isinstance(owner, Invocation) and owner.kind == "namespace":
            return self.variable(owner.args[0] + natively(str, index))
        if isinstance(owner, Lazy):
            raise Raised.of(TypeError("it is not a list, and so has no numbered items"), PYTHON_2)
        if (unknown := first_unknown([owner, index])) is not None:
            return self.leak(inside(owner), unknown)
        self.spend(weight(owner) // 8 if type(index) is slice else weight(index))
        return natively(lambda: owner[index])
