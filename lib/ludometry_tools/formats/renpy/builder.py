"""A parsed game as a program for the player."""

from collections.abc import Iterator
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.words import code
from ludometry.engine.analysis.control_flow import Const, reads

from ..script.program import EVERY, Exit, Program, answer
from ..script.values import SCALARS, Unknown
from ..setup import Setup
from . import unplayed as beyond
from .buttons import ScreenRuntime
from .compiler import RenpyCompiler
from .escape import Escapes
from .game import ParsedGame
from .init_phase import InitPhase
from .interactions import Interactions
from .lower import RenpyLowering
from .python.effects import SOME, Effects
from .python.interpreter import Interpreter
from .python.objects import ARGUMENTS, RESULT, SCREENS, Speaker
from .python.terms import TermBuilder, bags_in
from .relevance import Relevance, chooser
from .text import links

_NOUNS = {"story": "Ren'Py story", "node": "label", "option": "choice", "link": "jump"}
_NOUNS |= {"part": "label", "whole": "label"}


class ProgramBuilder:
    """`remarks` say what was left out of the `program`."""

    def __init__(self, game: ParsedGame, setup: Setup) -> None:
        self.game, self.analysis, self.env = game, game.analysis, game.env
        given = {**setup.variables, **setup.externals}
        start = InitPhase(
            game.script, self.analysis, {answer(n): each[0] for n, each in given.items()}
        )
        self.played = played = Effects()
        for each in (*game.statements, *start.late):
            for source in filter(None, (each.code, each.more)):
                played |= self.analysis.of(source.tree)
        self.env.shifting = EVERY in played.writes
        kept = beyond.remembered(game.script, game.sources, self.analysis)
        menus = [each for each in game.statements if each.kind == "menu"]
        choosers = {chooser(menu) for menu in menus} & game.screens.keys()
        escapes, shown = self._escapes(played.shows | played.asks | choosers)
        for name, place in escapes.unbidden.variables.items():
            why = f"the engine may change {code(name)} at any time"
            self.env.escaped[name] = Unknown(why, ("--set", f"{name}=VALUE"), place)
            start.runner.leak([start.store.get(name)], self.env.escaped[name])
        for source in game.fields.values():
            played |= self.analysis.of(source.tree)
        called = escapes.effects(shown).asks | played.asks
        self.relevance = Relevance(escapes, shown, called, played.reads)
        self.program = program = self._empty(start.store, start.runner)
        program.shown |= escapes.read
        interactions = Interactions(program, self.relevance, self._coder())
        lowering = RenpyLowering(game, interactions, played.writes | escapes.effects(shown).writes)
        lowering.script(game.script)
        ways = list(beyond.ways_in(escapes))
        for label in setup.starts if start.late or ways else ():
            program.openings[label], first = len(program), program.code[program.labels[label]]
            program.node, program.place, program.under = first.node, first.place, None
            lowering.block(start.late)
            for program.place, way in ways:
                program.add("do", way)
            program.add("go", to=program.labels[label])
        interactions.settle()
        self.remarks = list(beyond.set_aside(program, escapes, setup.starts, kept))
        self._trim()

    def _escapes(self, roots: set[str]) -> tuple[Escapes, set[str]]:
        game, escapes = self.game, Escapes(self.game)
        screens = {screen.source for screen in game.screens.values()}
        sources = (s for s in game.sources if s not in screens)
        escapes.in_script(sources, game.script.drawn.values())
        imported = {module.partition(".")[0] for module in self.env.modules.values()}
        for name in sorted(imported & game.game.modules.keys()):
            escapes.in_module(sorted(game.game.modules[name]), Place(str(game.game.folder / name)))
        # A screen that the engine has been handed is always there, and walks leave it alone.
        always = escapes.unbidden.screens - self.played.asks
        shown = escapes.closure(roots - always)
        named = {*game.strings - {SOME}, *self._linked(escapes)} - shown
        escapes.in_screens(shown, named, self.played.menus)
        return escapes, shown

    def _linked(self, escapes: Escapes) -> Iterator[str]:
        """Note the labels that hyperlinks lead to, and give the screens."""
        for text, place in self.game.texts():
            for kind, name in links(text) if "{a=" in text else ():
                if kind == "show":
                    yield name
                else:
                    labels = self.env.labels & {name} if name else self.env.labels
                    exits = {Exit("call", Const(label)) for label in labels}
                    escapes.add(Effects(exits=exits), place, escapes.clicked)

    def _empty(self, store: dict[str, Any], runner: Interpreter) -> Program:
        """A program with no instructions yet. Each variable has what it has before it is set."""
        game, env = self.game, self.env
        store |= {ARGUMENTS: None, SCREENS: (), RESULT: None, "_return": None}
        for name in sorted(env.bound - store.keys()):
            if name.startswith("persistent."):
                store[name] = None
            elif name in env.escaped or env.may_exist(name):
                store[name] = runner.unset(name)
        program = Program(nouns=_NOUNS, store=store, unheard=self.played.says)
        program.named = game.strings & env.labels
        program.shown = beyond.shown(game.script, game.strings, self.analysis)
        program.recalls = beyond.recalls(game.statements, game.paths)
        anywhere = env.sealed or "config.missing_label_callback" in game.paths
        unread = {*env.elsewhere, ""} if env.elsewhere else set()
        program.elsewhere = lambda label: anywhere or label[:1] == "_" or label in unread
        return program

    def _coder(self) -> RenpyCompiler:
        store, env = self.program.store, self.env
        found = {} if EVERY in self.played.reads else bags_in(self.game.sources)
        bags = {n: kind for n, kind in found.items() if type(store.get(n, kind())) is kind}
        bags = {n: kind for n, kind in bags.items() if n not in {*env.given, *env.escaped}}
        self.program.bags |= bags.keys()
        terms = TermBuilder(self.analysis, {*store, *env.given}, bags)
        return RenpyCompiler(
            self.analysis, terms, ScreenRuntime(self.game.screens), self.game.fields
        )

    def _trim(self) -> None:
        """Drop what the game made before play and never looks at again."""
        program, env = self.program, self.env
        effects = [effect for each in program.codes() for effect in each.effects]
        terms = [*(each.term for each in program.codes()), *(term for _, term in effects)]
        kept = {name for term in terms for name in reads(term)} | {name for name, _ in effects}
        kept |= {SCREENS, *env.given, *(each.name for _, each in self.game.script.defaults)}
        kept |= {name for name in env.read if type(program.store.get(name)) in SCALARS}
        kept |= {name for name, value in program.store.items() if isinstance(value, Speaker)}
        if EVERY not in kept:
            program.store = {name: value for name, value in program.store.items() if name in kept}
