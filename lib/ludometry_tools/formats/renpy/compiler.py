"""A game's Python and its words, as code for the player."""

import ast
from collections.abc import Callable, Mapping
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.work import spend
from ludometry.engine.analysis.control_flow import Const, Op, Term, reads

from ..script.advice import settling
from ..script.machine import Machine
from ..script.program import Code, opaque
from ..script.values import Opaque, Puzzle, Unknown, shown
from .buttons import ScreenRuntime
from .python.effects import EffectAnalysis, Effects
from .python.expressions import STEPS
from .python.interpreter import Interpreter
from .python.known import FIELDS
from .python.objects import ARGUMENTS, Invocation, Raised, Scope, Speaker
from .python.parsing import Source, Unread
from .python.resolver import External, owner_of, parameters
from .python.terms import Sets, TermBuilder
from .text import Field, pieces, plain

#: What fills in a field, with its term and its effects.
_Filling = tuple[Callable[[Interpreter, Field], str], Term, Sets]


class RenpyCompiler:
    """`fields` has the expression of each `[field]` and of each speaker."""

    def __init__(
        self,
        analysis: EffectAnalysis,
        terms: TermBuilder,
        screens: ScreenRuntime,
        fields: Mapping[str, Source],
    ) -> None:
        self.analysis, self.terms, self.screens, self.fields = analysis, terms, screens, fields
        self._known: dict[str, _Filling] = {}

    def running(self, work: Callable[[Interpreter], Any], place: Place) -> Callable[[Machine], Any]:
        analysis, screens = self.analysis, self.screens

        def run(m: Machine) -> Any:
            runner = Interpreter(m, analysis, place)
            runner.screens = screens
            try:
                return work(runner)
            finally:
                spend(3 + 2 * (STEPS - runner.steps))

        return run

    def whatever(self, work: Callable[[Interpreter], Any], effects: Effects, place: Place) -> Code:
        exits = sorted(effects.exits, key=repr)
        return Code(self.running(work, place), 0, self.terms.whatever(effects), exits)

    def statement(self, node: Any, text: str) -> Code:
        """A whole module is a hidden block, which has its variables to itself."""

        def work(runner: Interpreter) -> None:
            runner.scope = Scope() if isinstance(node, ast.Module) else None
            runner.block(node.body if runner.scope else [node])

        exits = sorted(self.analysis.of(node).exits, key=repr)
        return Code(self.running(work, node.place), 0, self.terms.statement(node), exits, text)

    def expression(self, source: Source, truth: bool = False) -> Code:
        tree, effects = source.tree, self.analysis.of(source.tree)
        term, sets = self.terms.expression(tree, truth)

        def work(runner: Interpreter) -> Any:
            value = runner.attempt(tree, runner.test if truth else runner.value)
            return _advised(value, term, runner.m.store) if isinstance(value, Unknown) else value

        exits = sorted(effects.exits, key=repr)
        return Code(self.running(work, source.place), term, sets, exits, source.text)

    def arguments(self, source: Source) -> Code:
        effects = Effects(writes={ARGUMENTS})
        effects |= self.analysis.of(source.tree)

        def work(runner: Interpreter) -> None:
            runner.m.store[ARGUMENTS] = runner.attempt(source.tree, runner.value)

        return self.whatever(work, effects, source.place)

    def parameters(self, source: Source, label: str) -> Code:
        """They last until the call returns, and are then as they were."""
        node, names = source.tree, parameters(source.tree.args)
        node.name = label
        effects = Effects(reads={ARGUMENTS, *names})
        effects |= self.analysis.of(node)

        def work(runner: Interpreter) -> None:
            store = runner.m.store
            given = store[ARGUMENTS] if store[ARGUMENTS] is not None else Invocation("arguments")
            if isinstance(given, Unknown):
                values = dict.fromkeys(names, given)
            else:
                defaults = runner.defaults(node.args)
                values = runner.bind(node, defaults, [*given.args], given.keywords)
            for name in names:
                runner.m.shadow(name)
            store.update(values, **{ARGUMENTS: None})

        code = self.whatever(work, effects, source.place)
        code.effects = [*code.effects, *((n, Op("any")) for n in names), (ARGUMENTS, Const(None))]
        return code

    def words(self, text: str, place: Place) -> Code | None:
        """None if they are always the same."""
        parts = pieces(text)
        fields = {p: self._field(p.expression) for p in parts if isinstance(p, Field)}
        if not fields:
            return None

        def work(runner: Interpreter) -> str:
            if runner.m.store.get(FIELDS) is False:
                return plain(text)
            made = (p if isinstance(p, str) else fields[p][0](runner, p) for p in parts)
            return "".join(made).strip()

        terms = [term for _, term, _ in fields.values()]
        terms += [Const(part) for part in parts if isinstance(part, str) and part]
        sets = [each for _, _, own in fields.values() for each in own]
        if FIELDS in self.analysis.env.bound:
            sets.append(("", opaque(FIELDS)))
        trees = (self.fields[field.expression].tree for field in fields)
        exits = [e for t in trees if not isinstance(t, Unread) for e in self.analysis.of(t).exits]
        return Code(self.running(work, place), Op("text", (Op("all", tuple(terms)),)), sets, exits)

    def speaker(self, who: str) -> Callable[[Mapping[str, Any]], str] | None:
        if not who or who in ("narrator", "extend", "centered"):
            return None
        tree = self.fields[who].tree

        def name(store: Mapping[str, Any]) -> str:
            value = store.get(f"character.{who}", store.get(who, getattr(tree, "value", "")))
            value = value.name if isinstance(value, Speaker) else value
            if type(value) is not str:
                return ""
            held = (p if isinstance(p, str) else store.get(p.expression) for p in pieces(value))
            shown = zip(held, pieces(value), strict=True)
            return "".join(v if type(v) is str else p[0] for v, p in shown).strip()

        return name

    def _field(self, text: str) -> _Filling:
        """A name that is not defined stops the game. Whatever else fails is left as written."""
        if text not in self._known:
            tree = self.fields[text].tree
            root, effects = owner_of(tree), self.analysis.of(tree)
            root = root if isinstance(root, ast.Name | External) else None
            busy = not isinstance(tree, Unread) and (effects.acts or "dice" in effects.marks)

            def work(runner: Interpreter, field: Field) -> str:
                value = runner.value(root) if root else None
                if busy:
                    value = runner.attempt(tree, runner.value)
                elif root is not tree:
                    runner.playing = False  # Only the wording is at stake, so nothing is guessed.
                    try:
                        value = runner.value(tree)
                    except (Raised, Puzzle):
                        return field.written
                    finally:
                        runner.playing = True
                return field.written if isinstance(value, Opaque) else str(shown(value))

            term, sets = self.terms.expression(root) if root else (0, [])
            if busy:
                term, sets = Op("any"), self.terms.whatever(effects)
            elif root is not tree:
                term = Op("any", (Op("all", (term, *sorted(effects.reads))),))
            self._known[text] = work, term, sets
        return self._known[text]


def _advised(unknown: Unknown, term: Term, store: Mapping[str, Any]) -> Unknown:
    """With flags that would give a condition each of its answers."""
    names = [name for name in reads(term) if isinstance(store.get(name), Unknown)]
    flags = unknown.flags
    if names and flags[:1] != ("--external",):
        flags = settling(names[0], None, [term]) or flags
    return Unknown(unknown.why, flags, unknown.place, unknown.typed)
