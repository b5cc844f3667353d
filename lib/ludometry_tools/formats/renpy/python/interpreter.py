"""An interpreter of statements. One that it cannot follow makes unknown whatever it could set."""

import ast
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.words import code
from ludometry.engine.analysis.control_flow import Const

from ...script.program import EVERY, OURS, Exit, Leave
from ...script.values import NotUnderstood, Unknown
from .effects import SOME, Effects, text_of
from .expressions import Evaluator
from .objects import COMPARING, Class, Exhausted, Lazy, Raised
from .points_to import key
from .primitives import SIGNS, items
from .resolver import External, Local, locals_in

PLAIN_BASES = ("object", "python_object", "NoRollback", "renpy.python.RevertableObject")
#: A class with any other special method is unknown.
_SPECIAL = ("__init__", "__str__", "__repr__", "__unicode__", *COMPARING)
_JUMPS = (ast.Return, ast.Break, ast.Continue)

#: What a statement gives: None to go on, or the statement that jumps and the value that it returns.
Jump = tuple[ast.stmt, Any] | None


class Interpreter(Evaluator):
    """A tree-walking interpreter of a game's Python, which falls back on havoc.

    To havoc some code is to take it to have done anything that its effects allow.
    """

    def havoc(self, node: Any, not_understood: NotUnderstood, effects: Effects) -> Unknown:
        """Make unknown what a node could change. Whether it leads elsewhere is a guess."""
        if not_understood.wild or isinstance(not_understood, Exhausted):
            raise not_understood
        unknown = self.invalidate(node, not_understood.unknown, effects)
        if not self.playing:
            return unknown
        plain = [
            (kind, getattr(target, "value", ""))
            for kind, target in sorted(effects.exits, key=repr)
            if kind == "end" or kind != "aside" and type(target) is Const
        ]
        if len(plain) < len(effects.exits):
            self.assume(unknown)
        if way := self.guess(unknown, len(plain) + 1):
            raise Leave(*plain[way - 1])
        return unknown

    def invalidate(self, node: Any, cause: Unknown, effects: Effects) -> Unknown:
        """Make unknown whatever a node could set or change."""
        store, own = self.m.store, locals_in(node)
        unknown = self.placed(cause)
        if Exit("wild") in effects.exits:
            self.assume(unknown)
        written = [each.id for each in own if not isinstance(each.ctx, ast.Load)]

        def expanded(names: set[str]) -> Iterable[str]:
            return [name for name in store if name[0] != OURS] if EVERY in names else names

        # Whatever it could see, it may have changed, or put where we cannot see it change.
        if effects.changes or effects.writes or written or any(each.fresh for each in own):
            seen = [store.get(name) for name in expanded(effects.reads)]
            seen += (names.get(each.id) for names in self.scopes for each in own)
            store.update((n, unknown) for n in effects.changes if isinstance(store.get(n), Class))
            self.leak(seen, unknown)
        self.env.sealed |= EVERY in effects.writes and not self.playing
        store.update(dict.fromkeys(expanded(effects.writes), unknown))
        for names in self.scopes[:1]:
            names.update(dict.fromkeys(written, unknown))
        return unknown

    def run_function(self, node: Any) -> Any:
        try:
            if isinstance(node, ast.Lambda):
                return self.value(node.body)
            jump = self.block(node.body)
        except NotUnderstood as not_understood:
            return self.havoc(node, not_understood, self.analysis.running([node]))
        return jump and jump[1]

    def block(self, body: Iterable[Any]) -> Jump:
        for node in body:
            self.place = node.place
            try:
                if jump := self.execute(node):
                    return jump
            except Raised as error:
                if self.callers and not error.traced:
                    error.traced = True
                    where = Place(Path(self.place.file).name, self.place.line)
                    error.args = error.args[0], f"{error.args[1]} It arises at {where}."
                raise
            except NotUnderstood as not_understood:
                if _may_jump(node):  # Where to go on is unknown, so the havoc must take in more.
                    raise
                self.havoc(node, not_understood, self.analysis.of(node))
        return None

    def execute(self, node: Any) -> Jump:
        self.spend(1)
        match node:
            case ast.Assign(targets, written):
                value = self.value(written)
                for target in targets:
                    self.assign(target, value)
            case ast.AugAssign():
                self._augment(node)
            case ast.Expr(written):
                self.value(written)
            case ast.If(test, body, orelse):
                return self.block(body if self.decide(self.test(test)) else orelse)
            case ast.Return(result):
                return node, result and self.value(result)
            case ast.Break() | ast.Continue():
                return node, None
            case ast.While(test):
                return self._loop(node, iter(lambda: bool(self.test(test)), False))
            case ast.For(target, over):
                return self._loop(node, map(partial(self.assign, target), items(self.value(over))))
            case ast.FunctionDef():
                self._define_function(node)
            case ast.ClassDef():
                self._define_class(node)
            case ast.Delete([ast.Subscript(owner, index)]) if type(index) is not ast.Slice:
                self.call(self.attribute(self.value(owner), "pop"), [self.value(index)], {})
            case ast.Raise(ast.Call(External(kind), [words, *_])):
                raise Raised(kind, text_of(words).strip(SOME))
            case ast.Raise(error):
                raise Raised(getattr(error, "path", "Exception"), "")
            case ast.Nonlocal():
                self.assume(Unknown("we do not work out `nonlocal`"))
            case ast.Pass() | ast.Global() | ast.Import() | ast.ImportFrom() | ast.Assert():
                pass
            case _:
                raise NotUnderstood(f"we do not work out Python's {code(type(node).__name__)}")
        return None

    def assign(self, target: Any, value: Any) -> None:
        if isinstance(value, Lazy) and not value.view:
            raise NotUnderstood("we do not work out an iterator that is kept for later")
        match target:
            case ast.Name(name):
                self.m.store[name] = value
                if name in self.env.escaped:
                    self.leak([value], self.env.escaped[name])
            case Local(name):
                self.scopes[0][name] = value
            case ast.Attribute(owner, name):
                self.set_attribute(self.value(owner), name, value)
            case ast.Subscript(owner, index):
                self.set_item(self.value(owner), self.value(index), value)
            case ast.Tuple(parts) | ast.List(parts):
                if ast.Starred in map(type, parts):
                    raise NotUnderstood("we do not work out an assignment such as `a, *b = ...`")
                values = list(items(value))
                if len(values) != len(parts):
                    words = f"{len(values)} values do not fit the names to be set"
                    raise Raised("ValueError", words)
                for part, each in zip(parts, values, strict=True):
                    self.assign(part, each)

    def _augment(self, node: ast.AugAssign) -> None:
        """The owner and the index of its target are worked out only once."""
        target: Any = node.target
        match node.target:
            case ast.Attribute(owner, name):
                target = ast.Attribute(ast.Constant(self.value(owner)), name)
            case ast.Subscript(owner, index):
                held, at = self.value(owner), self.value(index)
                target = ast.Subscript(ast.Constant(held), ast.Constant(at))
            case External():
                return
        sign, old, more = SIGNS.get(type(node.op), "@"), self.value(target), self.value(node.value)
        more = list(items(more)) if type(old) is list and sign == "+" else more
        self.assign(target, self.operate(sign, old, more, in_place=True))

    def _loop(self, node: ast.While | ast.For, laps: Iterable[object]) -> Jump:
        outer = self.looping
        self.looping = True
        try:
            for _ in laps:
                match jump := self.block(node.body):
                    case ast.Break(), _:
                        return None
                    case ast.Return(), _:
                        return jump
        finally:
            self.looping = outer
        return self.block(node.orelse)

    def _define_function(self, node: Any) -> None:
        if is_decorated(node) or {ast.Yield, ast.YieldFrom} & {*map(type, ast.walk(node))}:
            name = code(node.name)
            raise NotUnderstood(f"we do not work out {name}, which is decorated or is a generator")
        # A method does not see the names of its class.
        scopes = self.scopes[1:] if key(node).startswith(".") else self.scopes
        self.assign(node.target, self.function(node, scopes))

    def _define_class(self, node: Any) -> None:
        bases = [self.value(b) for b in node.bases if getattr(b, "path", "") not in PLAIN_BASES]
        special = (key(each)[1:] for each in node.body if key(each).endswith("__"))
        odd = set(special).difference(_SPECIAL) or node.decorator_list or node.keywords
        if odd or bases[1:] or not all(isinstance(base, Class) for base in bases):
            raise NotUnderstood(f"we do not work out the class {code(node.name)}")
        made = Class(node.name, bases[0] if bases else None, {})
        self.scopes = made.members, *self.scopes
        try:
            self.block(node.body)
        finally:
            self.scopes = self.scopes[1:]
        self.assign(node.target, made)


def is_decorated(node: Any) -> bool:
    """Whether a definition has a decorator that may change what it does."""
    return any(getattr(each, "path", "") != "renpy.pure" for each in node.decorator_list)


def _may_jump(node: ast.AST, jumps: tuple[type, ...] = _JUMPS) -> bool:
    """Whether a statement may do other than go on to the next."""
    if isinstance(node, ast.For | ast.While):
        jumps = (ast.Return,)
    inner = () if isinstance(node, ast.FunctionDef) else ast.iter_child_nodes(node)
    return isinstance(node, jumps) or any(_may_jump(each, jumps) for each in inner)
