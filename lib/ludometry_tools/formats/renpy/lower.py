"""Ren'Py's statements, as instructions."""

import ast
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.words import code as ticked
from ludometry.engine.analysis.control_flow import Const, Op

from ..script.machine import Machine
from ..script.program import Code, Exit, Instruction, Leave, Option, failing
from ..script.sources import refuse
from ..script.values import Unknown
from .compiler import RenpyCompiler
from .game import ParsedGame
from .interactions import Interactions
from .parser import Script, Statement
from .python.calls import passed_over
from .python.effects import Effects, named, text_of
from .python.interpreter import Interpreter
from .python.known import DISABLED
from .python.objects import RESULT, SCREENS, Invocation, Speaker
from .python.parsing import GATHER, SAY, Source
from .python.points_to import path_of
from .python.resolver import External
from .text import plain
from .text_faults import Proofreader

_SIMPLE = (ast.Expr, ast.Assign, ast.AugAssign)
_STACK = {"renpy.pop_call": "pop", "renpy.pop_return": "pop", "renpy.set_return_stack": "clear"}


class RenpyLowering:
    """`written` are the variables that play may set."""

    def __init__(self, game: ParsedGame, interactions: Interactions, written: set[str]) -> None:
        self.program, self.interactions, self.written = interactions.program, interactions, written
        self.proofreader, self.passed = Proofreader(game), game.skipping.place
        self.compiler: RenpyCompiler = interactions.compiler
        self.analysis, self._strayed = interactions.analysis, False
        self._places: dict[str, Place] = {}
        self._calls: list[tuple[Instruction, str]] = []
        self._taking, self._line = set[str](), ""

    def script(self, script: Script) -> None:
        program = self.program
        for body in script.files:
            labels = (n for n, s in enumerate(body) if s.name and s.kind in ("label", "menu"))
            if (first := next(labels, None)) is not None:
                self.block(body[first:], top=True)
                program.leave("return")
        for each, label in self._calls:
            if label in program.labels and label not in self._taking:
                each.code = failing(f"the label {ticked(label)} takes no arguments, but has some")

    def _land(self, jumps: Iterable[Instruction]) -> None:
        for each in jumps:
            each.to = len(self.program)

    def block(self, body: Sequence[Statement], top: bool = False) -> None:
        """What follows a label belongs to it, unless it has a block and stands in another."""
        program, outer = self.program, self.program.node
        for number, each in enumerate(body):
            program.place, node = each.place, program.node
            if self._strayed and each.kind != "label":
                program.add("enter", text="again")
            self._strayed = False
            getattr(self, f"_{each.kind}")(each)
            if each.body and not top:
                self._back_to(node)
            later = body[number + 1].kind if body[number + 1 :][:1] else ""
            if each.kind in ("say", "pause") and later not in ("say", "pause"):
                self.interactions.add("line")
        if not top:
            self._back_to(outer)

    def _back_to(self, node: str) -> None:
        program = self.program
        self._strayed |= node not in (program.node, program.parts.get(program.node))
        program.node = node

    def _declare(self, name: str) -> None:
        if (first := self._places.setdefault(name, self.program.place)) is not self.program.place:
            cause = f"the label {name} is defined twice"
            refuse(self.program.place, cause, f"The first is at {first}.")

    def _label(self, each: Statement) -> None:
        program, whole = self.program, each.name.partition(".")[0]
        self._declare(each.name)
        if whole != each.name and whole in program.nodes:
            program.parts[each.name] = program.parts.get(whole, whole)
        program.enter(each.name)
        self._strayed = False
        if each.more and isinstance(each.more.tree, ast.Lambda):
            self._taking.add(each.name)
            program.add("do", self.compiler.parameters(each.more, each.name))
        self.block(each.body)

    def _from(self, each: Statement) -> None:
        self.program.labels.setdefault(each.name, len(self.program))

    def _say(self, each: Statement) -> None:
        program = self.program
        if each.name == "extend":
            self._line += each.text
            program.unheard.add(plain(self._line))
        else:
            self._line = each.text
        if re.search(r"!\w*i\w*\]", each.text):  # A field with fields of its own.
            program.unheard.add(None)
        if each.name:
            self._said_by(each)
        self._proofread(each)
        words, speaker = (
            self.compiler.words(each.text, each.place),
            self.compiler.speaker(each.name),
        )
        program.add("say", words, text=plain(each.text), speaker=speaker)

    def _said_by(self, each: Statement) -> None:
        """A speaker is called with its line, unless it is sure to be a plain character."""
        who, store = self.compiler.fields[each.name].tree, self.program.store
        if f"character.{each.name}" in self.analysis.env.bound:
            who = ast.Name(f"character.{each.name}", ast.Load())
        self.program.shown |= self.analysis.of(who).reads
        name = getattr(who, "id", "")
        sure = name not in self.written and isinstance(store.get(name), Speaker | str)
        if not (sure or isinstance(who, ast.Constant | External)):
            words = [] if each.arguments else [ast.Constant(each.text)]
            node: Any = ast.Expr(ast.Call(External(SAY), [who, *words], []))
            node.place = each.place
            self.program.add("do", self.compiler.statement(node, each.name))

    def _proofread(self, each: Statement) -> None:
        """Text that would crash the game does so, unless a setting or its gate keeps it off."""
        for fault in self.proofreader.faults(each):
            tests = [self._switch(fault.switch)] if fault.switch in self.analysis.env.bound else []
            if each.code and not fault.even_hidden:
                tests.append(self._test(each.code))
            self.program.add("do", failing(fault.words, fault.advice), text=each.text)
            self._land(tests)

    def _switch(self, name: str) -> Instruction:
        return self.program.add("test", Code(lambda m: m.store[name], name))

    def _pause(self, each: Statement) -> None:
        """The story waits here, as at a line."""

    def _unknown(self, each: Statement) -> None:
        why = f"we do not know the statement {ticked(each.name)}"
        guess = Unknown(why, ("--pass-over", each.name)).guessed_at(each.place)
        self.program.add("do", Code(lambda m: m.assume(guess), 0, (), [Exit("wild")]))

    def _own(self, each: Statement) -> None:
        """Its functions have escaped. It may play its block, or go to a label that it names."""
        why = f"we do not know where the game's own statement {ticked(each.name)} leads"
        unknown = Unknown(why, ("--pass-over", each.name))
        labels = sorted(self.analysis.env.labels.intersection(re.findall(r"[\w.]+", each.text)))
        exits = [Exit(kind, Const(label)) for label in labels for kind in ("jump", "call")]

        def leave(m: Machine) -> None:
            if way := m.guess(unknown.guessed_at(each.place), len(exits) + 1):
                raise Leave(exits[way - 1].kind, labels[(way - 1) // 2])

        if exits:
            self.program.add("do", Code(leave, 0, (), exits))
        if each.body:
            test = self.program.add("test", Code(lambda m: unknown, Op("unknown")))
            self.block(each.body)
            self._land([test])

    def _test(self, source: Source) -> Instruction:
        return self.program.add("test", self.compiler.expression(source, truth=True))

    def _if(self, chain: Statement) -> None:
        program, ends, strayed = self.program, [], False
        for clause in chain.body:
            program.place, self._strayed = clause.place, False
            tests = [self._test(clause.code)] if clause.code else []
            self.block(clause.body)
            strayed |= self._strayed
            ends += [program.add("go")] if clause is not chain.body[-1] else []
            self._land(tests)
        self._land(ends)
        self._strayed = strayed

    def _while(self, each: Statement) -> None:
        assert each.code
        head, test = len(self.program), self._test(each.code)
        self.block(each.body)
        self.program.add("go", to=head)
        self._land([test])

    def _menu(self, each: Statement) -> None:
        program, above, options, strayed = self.program, self.program.under, list[Option](), False
        if each.name:
            self._declare(each.name)
            if program.node:
                program.parts[each.name] = program.parts.get(program.node, program.node)
            program.enter(each.name)
        for part in each.body:
            program.place = part.place
            self._say(part) if part.kind == "say" else self._proofread(part)
        program.place = each.place
        site = self.interactions.add("menu", *self.interactions.relevance.choosing(each))
        menu, ends = program.add("menu", options=options), []
        for choice in (part for part in each.body if part.kind == "choice"):
            program.place, program.under, self._strayed = choice.place, above, False
            gate = self.compiler.expression(choice.code, truth=True) if choice.code else None
            program.under = step = program.step(plain(choice.text), gate.text if gate else "")
            words = self.compiler.words(choice.text, choice.place)
            options.append(Option(step, len(program), gate, words))
            if choice.more:
                self.python(choice.more)
            self.block(choice.body)
            strayed |= self._strayed
            ends.append(program.add("go"))
        program.under, self._strayed = above, strayed
        if site:
            self.interactions.close(site)
        self._land([menu])
        if DISABLED in self.analysis.env.bound and not each.text:
            program.place = each.place
            ends.append(self._switch(DISABLED))
            program.add("do", failing("every choice here is disabled, so the game is stuck"))
        self._land(ends)

    def _jump(self, each: Statement) -> None:
        program = self.program
        if each.name == "_quit" and each.name not in self.analysis.env.labels:
            program.leave("end")
            return
        if each.more:
            self._calls.append((program.add("do", self.compiler.arguments(each.more)), each.name))
        if not each.code:
            program.leave(each.kind, each.name)
            return
        code, prefix = self.compiler.expression(each.code), each.text
        found = code.run
        code.run = lambda m: prefix + to if type(to := found(m)) is str and to[:1] == "." else to
        target = named(each.code.tree)
        local = any(text_of(node).startswith(".") for node in ast.walk(each.code.tree))
        program.add("leave", code, exit=Exit(each.kind, named(None) if local else target))  # type: ignore[arg-type]

    _call = _jump

    def _return(self, each: Statement) -> None:
        assert each.code
        if each.text or "_return" in self.analysis.env.read:
            self.python(each.code)
        self.program.leave("return")

    def _python(self, each: Statement) -> None:
        assert each.code
        self.python(each.code)

    _define = _default = _python

    def python(self, source: Source) -> None:
        """A call from the middle of a block comes back to what follows the block."""
        program, first, made = self.program, len(self.program), list[Instruction]()
        for node in [source.tree] if source.hidden else source.tree.body:
            program.place = node.place = getattr(node, "place", source.place)
            effects, call = self.analysis.of(node), getattr(node, "value", None)
            path = path_of(call)
            if self.passed(program.place):
                continue
            if "waits" in effects.marks:
                program.shown |= effects.reads
                self.interactions.add("line")
            if path in ("renpy.call_screen", "ui.interact") and isinstance(node, _SIMPLE):
                self._call_screen(node, call)
            elif path in _STACK and not any(getattr(arg, "elts", True) for arg in call.args):  # type: ignore[union-attr]
                program.leave(_STACK[path])
            elif self._only_presents(node, path):
                program.shown |= effects.reads
            else:
                if isinstance(node, ast.AugAssign):  # A list may go by another name too.
                    scalars = (n for n in effects.changes if type(program.store.get(n)) is int)
                    program.shown |= effects.changes.difference(scalars)
                self.interactions.note(
                    effects, hiding=path == "renpy.hide_screen" and not call.keywords
                )  # type: ignore[union-attr]
                text = source.text if len(source.tree.body) == 1 else ""
                code = self.compiler.statement(node, text)
                made.append(program.add("do", code))
        for each in made:
            each.after, each.again = len(program), first

    def _only_presents(self, node: Any, path: str) -> bool:
        if isinstance(node, ast.Import | ast.ImportFrom | ast.Global | ast.Pass):
            return True
        effects = self.analysis.of(node)
        busy = effects.writes or effects.changes or effects.exits
        if busy or self.analysis.touches_screens(effects) or type(node) is not ast.Expr:
            return False
        screen = path in ("renpy.show_screen", "renpy.hide_screen")
        return screen or passed_over(self.analysis.env, path)

    def _call_screen(self, node: Any, call: Any) -> None:
        program, names = self.program, set[str]()
        if call.func.path == "renpy.call_screen" and call.args:
            given = ast.Call(External(GATHER), call.args, call.keywords)
            names = self.interactions.relevance.named(self.analysis.texts(call.args[0]))
            effects = Effects(writes={SCREENS}, reads={SCREENS})
            effects |= self.analysis.of(given)
            for screen in (self.interactions.relevance.screens[name] for name in names):
                effects |= (
                    self.analysis.of(screen.signature.tree) if screen.signature else Effects()
                )
            if not names or self.analysis.texts(call.args[0]) - names:
                effects.exits.add(Exit("wild"))

            def show(run: Interpreter) -> None:
                if isinstance(found := run.attempt(given, run.value), Unknown):
                    found = Invocation("arguments", [run.attempt(call.args[0], run.value)])
                if isinstance(name := found.args[0], Unknown):
                    run.assume(name)
                else:
                    run.screens.show(run, name, found.args[1:], found.keywords, called=True)

            program.add("do", self.compiler.whatever(show, effects, program.place))
        self.interactions.add("screen", names)
        press = program.code[self.interactions.interactions[-1].press]
        if isinstance(node, ast.Assign | ast.AugAssign):
            fields: Any = dict(ast.iter_fields(node), value=ast.Name(RESULT, ast.Load()))
            after = type(node)(**fields)
            after.place = program.place  # type: ignore[union-attr]
            program.add("do", self.compiler.statement(after, ""))
        press.after = len(program)
