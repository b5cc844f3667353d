"""Carrying out statements. One that we cannot follow makes unknown whatever it might have set."""

import ast
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.words import code
from ludometry.engine.analysis.control_flow import Const

from ...script.program import EVERY, OURS, Leave
from ...script.values import Puzzle, Unknown
from .calls import Calls
from .effects import SOME, Effects, text_of
from .objects import ARGUMENTS, COMPARING, Class, Exhausted, Function, Lazy, Raised, Scope
from .points_to import key
from .primitives import SIGNS, items, natively
from .resolver import DEFINITIONS, External, Local, locals_in

PLAIN_BASES = ("object", "python_object", "NoRollback", "renpy.python.RevertableObject")
_HARMLESS = ("__init__", "__str__", "__repr__", "__unicode__", "__doc__", "__version__", *COMPARING)
_ENDING = ("return", "end")
_BREAK, _CONTINUE = ("break",), ("continue",)

#: What a statement gives: None to go on, or else a way out of its loop or its function.
Signal = tuple[Any, ...] | None


class Interpreter(Calls):
    def block(self, body: Iterable[Any]) -> Signal:
        for node in body:
            self.place = getattr(node, "place", self.place)
            try:
                if signal := self.value(node):
                    return signal  # type: ignore[no-any-return]
            except Raised as error:
                if self.callers and not error.traced:
                    error.traced = True
                    where = Place(Path(self.place.file).name, self.place.line)
                    error.args = error.args[0], f"{error.args[1]} It arises at {where}."
                raise
            except Puzzle as puzzle:
                if _leaves(node):
                    raise
                self.havoc(node, puzzle)
        return None

    def attempt(self, node: Any, work: Callable[[Any], Any]) -> Any:
        """What some work on an expression gives, which is unknown if it cannot be followed."""
        try:
            return work(node)
        except Puzzle as puzzle:
            return self.havoc(node, puzzle)

    def havoc(self, node: Any, puzzle: Puzzle, effects: Effects | None = None) -> Unknown:
        """Take a node to have done anything that it could. Where it might lead is a guess."""
        effects = effects or self.analysis.of(node)
        if puzzle.wild or isinstance(puzzle, Exhausted):
            raise puzzle
        unknown = self.invalidate(node, puzzle.unknown, effects)
        if self.playing:
            self.screens.may_show(self, effects.shows, unknown)
            plain = [e for e in effects.exits if isinstance(e.target, Const) or e.kind in _ENDING]
            if len(plain) < len(effects.exits):
                self.assume(unknown)
            if way := self.guess(unknown, len(plain) + 1):
                kind, target = sorted(plain, key=repr)[way - 1]
                if kind != "aside":
                    raise Leave(kind, getattr(target, "value", ""))
                self.m.aside(self.m, getattr(target, "value", ""))
                self.invalidate(node, unknown, effects)
        return unknown

    def invalidate(self, node: Any, cause: Unknown, effects: Effects) -> Unknown:
        """Make unknown whatever a node could set or change."""
        store, own = self.m.store, locals_in(node)
        unknown = Unknown(cause.why, cause.flags, cause.place or self.place, cause.typed)
        written = [each.id for each in own if not isinstance(each.ctx, ast.Load)]
        any_at_all = EVERY in effects.reads or EVERY in effects.writes
        everything = [name for name in store if name[0] != OURS] if any_at_all else []
        # Whatever it could see, it may have changed, or put where we cannot see it change.
        if effects.changes or effects.writes or written or any(each.fresh for each in own):
            names = everything if EVERY in effects.reads else effects.reads
            seen = [store.get(name) for name in names]
            store.update((n, unknown) for n in effects.changes if isinstance(store.get(n), Class))
            scopes = list(self.scope.chain()) if self.scope else []
            self.leak([*seen, *(s.names.get(each.id) for s in scopes for each in own)], unknown)
        self.env.sealed |= EVERY in effects.writes and not self.playing
        names = everything if EVERY in effects.writes else effects.writes - {ARGUMENTS}
        store.update(dict.fromkeys(names, unknown))
        if ARGUMENTS in effects.writes:
            store[ARGUMENTS] = None
        if self.scope:
            self.scope.names.update(dict.fromkeys(written, unknown))
        return unknown

    def body(self, function: Function) -> Any:
        node = function.node
        try:
            if isinstance(node, ast.Lambda):
                return self.value(node.body)
            signal = self.block(node.body)
        except Puzzle as puzzle:
            return self.havoc(node, puzzle, self.analysis.running([node]))
        return signal[-1] if signal and signal[1:] else None

    def assign(self, target: Any, value: Any) -> None:
        if isinstance(value, Lazy) and not value.view:
            raise self.puzzle("we do not work out an iterator that is kept for later")
        if isinstance(target, ast.Name):
            self.m.store[target.id] = value
            if target.id in self.env.escaped:
                self.leak([value], self.env.escaped[target.id])
        elif isinstance(target, Local) and self.scope:
            self.scope.names[target.id] = value
        elif isinstance(target, ast.Attribute):
            self.set_attribute(self.value(target.value), target.attr, value)
        elif isinstance(target, ast.Subscript):
            self.set_item(self.value(target.value), self.value(target.slice), value)
        elif isinstance(target, ast.Tuple | ast.List):
            if any(isinstance(part, ast.Starred) for part in target.elts):
                raise self.puzzle("we do not work out a * among the names that are set")
            if len(values := list(items(value))) != len(target.elts):
                raise Raised("ValueError", f"{len(values)} values do not fit the names to be set")
            for part, each in zip(target.elts, values, strict=True):
                self.assign(part, each)

    def _Expr(self, node: ast.Expr) -> None:
        self.value(node.value)

    def _Pass(self, node: Any) -> None:
        pass

    _Global = _Import = _ImportFrom = _Assert = _Pass

    def _Nonlocal(self, node: Any) -> None:
        self.assume(Unknown("we do not work out `nonlocal`"))

    def _Assign(self, node: ast.Assign) -> None:
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value)

    def _AugAssign(self, node: Any) -> None:
        target, sign = node.target, SIGNS.get(type(node.op), "@")

        def changed(old: Any) -> Any:
            more = self.value(node.value)
            more = list(items(more)) if type(old) is list and sign == "+" else more
            return self.operate(sign, old, more, in_place=True)

        if isinstance(target, ast.Attribute):
            owner = self.value(target.value)
            self.set_attribute(owner, target.attr, changed(self.attribute(owner, target.attr)))
        elif isinstance(target, ast.Subscript):
            owner, index = self.value(target.value), self.value(target.slice)
            self.set_item(owner, index, changed(self.item(owner, index)))
        elif not isinstance(target, External):
            self.assign(target, changed(self.value(target)))

    def _Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            if not isinstance(target, ast.Subscript):
                raise self.puzzle("we do not work out `del` of a variable")
            owner, index = self.value(target.value), self.value(target.slice)
            if not isinstance(owner, Unknown):
                self.item(owner, index)
                natively(lambda: owner.__delitem__(index))  # noqa: B023 (it is called at once)

    def _If(self, node: ast.If) -> Signal:
        truth = self.test(node.test)
        if isinstance(truth, Unknown) and _is_idle(node, self.analysis.of(node)):
            return None
        return self.block(node.body if self.decide(truth) else node.orelse)

    def _While(self, node: ast.While) -> Signal:
        return self._loop(node, iter(lambda: bool(self.test(node.test)), False))

    def _For(self, node: ast.For) -> Signal:
        values = items(self.value(node.iter))
        return self._loop(node, map(partial(self.assign, node.target), values))

    def _loop(self, node: ast.While | ast.For, laps: Iterable[object]) -> Signal:
        outer, self.looping = self.looping, True
        try:
            for _ in laps:
                if (signal := self.block(node.body)) and signal is not _CONTINUE:
                    return None if signal is _BREAK else signal
        finally:
            self.looping = outer
        return self.block(node.orelse)

    def _Break(self, node: ast.Break) -> Signal:
        return _BREAK

    def _Continue(self, node: ast.Continue) -> Signal:
        return _CONTINUE

    def _Return(self, node: ast.Return) -> Signal:
        return "return", self.value(node.value) if node.value else None

    def _Raise(self, node: Any) -> None:
        name = getattr(getattr(node.exc, "func", node.exc), "path", "Exception")
        raise Raised(name, text_of(next(iter(getattr(node.exc, "args", ())), None)).strip(SOME))

    def _FunctionDef(self, node: Any) -> None:
        if any(isinstance(each, ast.Yield | ast.YieldFrom) for each in ast.walk(node)):
            raise self.puzzle(f"we do not work out {code(node.name)}, which is a generator")
        made = self._Lambda(node, method=key(node.target).startswith("."))
        for decorator in reversed(node.decorator_list):
            if getattr(decorator, "path", "") != "renpy.pure":
                made = self.call(self.value(decorator), [made], {})
        self.assign(node.target, made)

    def _ClassDef(self, node: Any) -> None:
        bases = [self.value(b) for b in node.bases if getattr(b, "path", "") not in PLAIN_BASES]
        methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
        special = {each.name for each in methods if each.name.endswith("__")} - {*_HARMLESS}
        odd = special or node.decorator_list or node.keywords or bases[1:]
        if odd or not all(isinstance(base, Class) for base in bases):
            raise self.puzzle(f"we do not work out the class {code(node.name)}")
        outer, self.scope = self.scope, Scope({}, self.scope)
        members = self.scope.names
        try:
            self.block(node.body)
        finally:
            self.scope = outer
        self.assign(node.target, Class(node.name, next(iter(bases), None), members))


def _is_idle(node: ast.If, effects: Effects) -> bool:
    """Whether it makes no difference which way it goes."""
    own = any(map(locals_in, [*node.body, *node.orelse]))
    return not (effects.acts or effects.asks or own or _leaves(node))


def _leaves(node: ast.AST) -> bool:
    """Whether a statement may do other than go on to the next."""
    queue: list[tuple[Any, bool]] = [(node, False)]
    for each, looping in queue:
        if isinstance(each, ast.Return if looping else ast.Return | ast.Break | ast.Continue):
            return True
        if not isinstance(each, DEFINITIONS):
            inner = looping or isinstance(each, ast.For | ast.While)
            queue += [(child, inner) for child in ast.iter_child_nodes(each)]
    return False
