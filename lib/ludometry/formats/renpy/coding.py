"""A game's Python and its words, as code for the player."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...base.errors import Place
from ...base.words import spelt
from ...base.work import spend
from ...engine.sketch.points import Const, Op, Term
from ..script.machine import Machine
from ..script.program import Code
from ..script.values import Opaque, Puzzle, Unknown, shown
from .buttons import Screens
from .python.effects import Effects, Survey
from .python.expressions import STEPS
from .python.objects import ARGUMENTS, Exhausted, Marked, Raised, Scope, Speaker
from .python.reading import Source
from .python.running import Running
from .python.scopes import Outside, parameters
from .python.terms import Sets, Terms
from .text import Field, pieces, plain

_SHOWN_VALUES = 4


class Coder:
    """`fields` has the expression of each `[field]` and of each speaker."""

    def __init__(
        self, survey: Survey, terms: Terms, screens: Screens, fields: Mapping[str, Source]
    ) -> None:
        self.survey, self.terms, self.screens, self.fields = survey, terms, screens, fields
        self._known: dict[str, tuple[Callable[[Running], str | None], Term, Sets]] = {}

    def running(self, work: Callable[[Running], Any], place: Place) -> Callable[[Machine], Any]:
        survey, screens = self.survey, self.screens

        def run(m: Machine) -> Any:
            runner = Running(m, survey, place)
            runner.screens = screens
            try:
                return work(runner)
            finally:
                spend(3 + STEPS - runner.steps)

        return run

    def whatever(self, work: Callable[[Running], Any], effects: Effects, place: Place) -> Code:
        exits = sorted(effects.exits, key=repr)
        return Code(self.running(work, place), 0, self.terms.whatever(effects), exits)

    def statement(self, node: Any, text: str) -> Code:
        body, exits = [node], sorted(self.survey.of(node).exits, key=repr)
        run = self.running(lambda runner: runner.block(body), node.place)
        return Code(run, 0, self.terms.statement(node), exits, text)

    def hidden(self, source: Source) -> Code:
        def work(runner: Running) -> None:
            runner.scope = Scope()
            runner.block(source.tree.body)

        return self.whatever(work, self.survey.of(source.tree), source.place)

    def expression(self, source: Source, truth: bool = False) -> Code:
        tree, effects = source.tree, self.survey.of(source.tree)

        def work(runner: Running) -> Any:
            try:
                value = runner.truth(runner.value(tree)) if truth else runner.value(tree)
            except Puzzle as puzzle:
                if effects.acts or puzzle.wild or isinstance(puzzle, Exhausted):
                    raise
                value = puzzle.unknown
            return _advised(value, tree, runner.m.store) if isinstance(value, Unknown) else value

        term, sets = self.terms.expression(tree, truth)
        exits = sorted(effects.exits, key=repr)
        return Code(self.running(work, source.place), term, sets, exits, source.text)

    def arguments(self, source: Source) -> Code:
        effects = Effects(writes={ARGUMENTS})
        effects |= self.survey.of(source.tree)

        def work(runner: Running) -> None:
            try:
                runner.m.store[ARGUMENTS] = runner.value(source.tree)
            except Puzzle as puzzle:
                if puzzle.wild or effects.exits or isinstance(puzzle, Exhausted):
                    raise
                runner.spoil(source.tree, puzzle.unknown)
                runner.m.store[ARGUMENTS] = puzzle.unknown

        return self.whatever(work, effects, source.place)

    def parameters(self, source: Source, label: str) -> Code:
        """They last until the call returns, and are then as they were."""
        node, names = source.tree, parameters(source.tree.args)
        node.name = label
        effects = Effects(reads={ARGUMENTS, *names})
        effects |= self.survey.of(node)

        def work(runner: Running) -> None:
            store = runner.m.store
            given = store[ARGUMENTS] if store[ARGUMENTS] is not None else Marked("arguments")
            if isinstance(given, Unknown):
                values = dict.fromkeys(names, given)
            else:
                values = runner.bind(
                    node, runner.defaults(node.args), [*given.args], given.keywords
                )
            for name in names:
                runner.m.shadow(name)
            store.update(values, **{ARGUMENTS: None})

        code = self.whatever(work, effects, source.place)
        code.effects = [*code.effects, *((n, Op("any")) for n in names), (ARGUMENTS, Const(None))]
        return code

    def words(self, text: str, place: Place, who: str = "") -> Code | None:
        """None if they are always the same, and whoever says them is sure to exist."""
        parts = [p if isinstance(p, str) else (p, self._field(p.expression)) for p in pieces(text)]
        fields = [part[1] for part in parts if not isinstance(part, str)]
        speaker = self._speaker(who)
        if not (fields or speaker):
            return None

        def work(runner: Running) -> str:
            runner.value(speaker[0]) if speaker else None
            made = (p if isinstance(p, str) else _or(p[1][0](runner), p[0]) for p in parts)
            return "".join(made).strip()

        terms = [term for _, term, _ in fields] + [
            Const(p) for p in parts if isinstance(p, str) and p
        ]
        sets = [each for _, _, own in fields for each in own] + (speaker[1] if speaker else [])
        trees = [
            self.fields[part[0].expression].tree for part in parts if not isinstance(part, str)
        ]
        exits = [
            e for tree in trees if not hasattr(tree, "why") for e in self.survey.of(tree).exits
        ]
        return Code(self.running(work, place), Op("text", (Op("all", tuple(terms)),)), sets, exits)

    def _speaker(self, who: str) -> tuple[Any, Sets] | None:
        root = _root(self.fields[who].tree) if who else None
        if not root or f"character.{who}" in self.terms.defined:
            return None
        term, sets = self.terms.expression(root)
        sure = not sets and (
            isinstance(root, ast.Name) or self.survey.world.may_exist(root.path.partition(".")[0])
        )
        return None if sure else (root, [*sets, ("", term)])

    def speaker(self, who: str) -> Callable[[Mapping[str, Any]], str] | None:
        if not who or who in ("narrator", "extend", "centered"):
            return None
        tree = self.fields[who].tree

        def name(store: Mapping[str, Any]) -> str:
            value = store.get(f"character.{who}", store.get(who, getattr(tree, "value", "")))
            value = value.name if isinstance(value, Speaker) else value
            if type(value) is not str:
                return ""
            return plain(re.sub(r"\[(\w+)[^][]*\]", lambda f: _known(store.get(f[1]), f[0]), value))

        return name

    def _field(self, text: str) -> tuple[Callable[[Running], str | None], Term, Sets]:
        """A name that is not defined stops the game. Whatever else fails is left as written."""
        if text not in self._known:
            tree = self.fields[text].tree
            root, effects = _root(tree), self.survey.of(tree)
            busy = not hasattr(tree, "why") and (effects.acts or "dice" in effects.marks)

            def work(runner: Running) -> str | None:
                value = runner.value(root) if root else None
                try:
                    value = value if root is tree else runner.value(tree)
                except (Raised, Puzzle):
                    if busy:
                        raise
                    return None
                return None if isinstance(value, Opaque) else str(shown(value))

            term, sets = self.terms.expression(root) if root else (0, [])
            if busy:
                term, sets = Op("any"), self.terms.whatever(effects)
            elif root is not tree:
                term = Op("any", (Op("all", (term, *sorted(effects.reads))),))
            self._known[text] = work, term, sets
        return self._known[text]


def _or(words: str | None, field: Field) -> str:
    return field.written if words is None else words


def _known(value: Any, otherwise: str) -> str:
    return value if type(value) is str else otherwise


def _root(tree: Any) -> Any:
    while isinstance(tree, ast.Attribute | ast.Subscript):
        tree = tree.value
    return tree if isinstance(tree, ast.Name | Outside) else None


def _advised(unknown: Unknown, tree: Any, store: Mapping[str, Any]) -> Unknown:
    """With flags that would give a condition each of its answers."""
    nodes = list[Any](ast.walk(tree))
    owners = [n.value for n in nodes if isinstance(n, ast.Attribute | ast.Subscript)]
    owners += [n.func for n in nodes if isinstance(n, ast.Call)]
    plain_ = (n.id for n in nodes if isinstance(n, ast.Name) and n not in owners)
    names = [name for name in plain_ if isinstance(store.get(name), Unknown)]
    flags = unknown.flags or (("--set", f"{names[0]}=VALUE") if names else ())
    if flags and flags[1].endswith("=VALUE"):
        values = list(dict.fromkeys(_telling(tree)))[:_SHOWN_VALUES] or ["VALUE"]
        flags = tuple(w for v in values for w in (flags[0], flags[1].replace("=VALUE", f"={v}")))
    return Unknown(unknown.why, flags, unknown.place)


def _telling(tree: Any) -> Iterator[str]:
    compared = [node for node in ast.walk(tree) if isinstance(node, ast.Compare)]
    sides = (side for each in compared for side in (each.left, *each.comparators))
    parts = (part for side in sides for part in getattr(side, "elts", [side]))
    values: list[Any] = [part.value for part in parts if isinstance(part, ast.Constant)]
    for value in values:
        if type(value) in (int, float, str):
            near = (value, "other") if type(value) is str else (value - 1, value, value + 1)
            yield from map(spelt, near)
    if not compared or any(type(value) is bool for value in values):
        yield from ("true", "false")
