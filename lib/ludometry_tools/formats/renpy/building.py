"""A parsed game as a program for the player."""

from collections.abc import Iterator
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.words import code
from ludometry.engine.analysis.control_flow import Const, reads

from ..script.program import EVERY, Exit, Program, answer
from ..script.values import SCALARS, Unknown
from ..setup import Setup
from . import beyond
from .buttons import Screens
from .coding import Coder
from .escape import Escapes
from .game import Parsed
from .lower import Lowering
from .plans import Plans, chooser
from .python.effects import SOME, Effects
from .python.objects import ARGUMENTS, RESULT, SCREENS, Speaker
from .python.running import Running
from .python.terms import Terms, bags_in
from .sites import Sites
from .start import Start
from .text import links

_NOUNS = {"story": "Ren'Py story", "node": "label", "option": "choice", "link": "jump"}
_NOUNS |= {"part": "label", "whole": "label"}


class Building:
    """`remarks` say what was left out of the `program`."""

    def __init__(self, game: Parsed, setup: Setup) -> None:
        self.game, self.survey, self.world = game, game.survey, game.world
        given = {**setup.variables, **setup.externals}
        start = Start(game.script, self.survey, {answer(n): each[0] for n, each in given.items()})
        self.played = played = Effects()
        for each in (*game.statements, *start.late):
            for source in filter(None, (each.code, each.more)):
                played |= self.survey.of(source.tree)
        self.world.shifting = EVERY in played.writes
        kept = beyond.remembered(game.script, game.sources, self.survey)
        menus = [each for each in game.statements if each.kind == "menu"]
        choosers = {chooser(menu) for menu in menus} & game.screens.keys()
        escapes, shown = self._escapes(played.shows | played.asks | choosers)
        for name, place in escapes.unbidden.variables.items():
            why = f"the engine may change {code(name)} at any time"
            self.world.escaped[name] = Unknown(why, ("--set", f"{name}=VALUE"), place)
            start.runner.lose([start.store.get(name)], self.world.escaped[name])
        for source in game.fields.values():
            played |= self.survey.of(source.tree)
        called = escapes.effects(shown).asks | played.asks
        self.plans = Plans(escapes, shown, called, played.reads)
        self.program = program = self._empty(start.store, start.runner)
        program.shown |= escapes.read
        sites = Sites(program, self.plans, self._coder())
        lowering = Lowering(game, sites, played.writes | escapes.effects(shown).writes)
        lowering.script(game.script)
        ways = list(beyond.ways_in(escapes))
        for label in setup.starts if start.late or ways else ():
            program.openings[label], first = len(program), program.code[program.labels[label]]
            program.node, program.place, program.under = first.node, first.place, None
            lowering.block(start.late)
            for program.place, way in ways:
                program.add("do", way)
            program.add("go", to=program.labels[label])
        sites.settle()
        self.remarks = list(beyond.set_aside(program, escapes, setup.starts, kept))
        self._trim()

    def _escapes(self, roots: set[str]) -> tuple[Escapes, set[str]]:
        game, escapes = self.game, Escapes(self.game)
        screens = {screen.source for screen in game.screens.values()}
        sources = (s for s in game.sources if s not in screens)
        escapes.in_script(sources, game.script.drawn.values())
        imported = {module.partition(".")[0] for module in self.world.modules.values()}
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
                    labels = self.world.labels & {name} if name else self.world.labels
                    exits = {Exit("call", Const(label)) for label in labels}
                    escapes.add(Effects(exits=exits), place, escapes.clicked)

    def _empty(self, store: dict[str, Any], runner: Running) -> Program:
        """A program with no instructions yet. Each variable has what it has before it is set."""
        game, world = self.game, self.world
        store |= {ARGUMENTS: None, SCREENS: (), RESULT: None, "_return": None}
        for name in sorted(world.bound - store.keys()):
            if name.startswith("persistent."):
                store[name] = None
            elif name in world.escaped or world.may_exist(name):
                store[name] = runner.unset(name)
        program = Program(nouns=_NOUNS, store=store, unheard=self.played.says)
        program.named = game.strings & world.labels
        program.shown = beyond.shown(game.script, game.strings, self.survey)
        program.recalls = beyond.recalls(game.statements, game.paths)
        anywhere = world.sealed or "config.missing_label_callback" in game.paths
        unread = {*world.elsewhere, ""} if world.elsewhere else set()
        program.elsewhere = lambda label: anywhere or label[:1] == "_" or label in unread
        return program

    def _coder(self) -> Coder:
        store, world = self.program.store, self.world
        found = {} if EVERY in self.played.reads else bags_in(self.game.sources)
        bags = {n: kind for n, kind in found.items() if type(store.get(n, kind())) is kind}
        bags = {n: kind for n, kind in bags.items() if n not in {*world.given, *world.escaped}}
        self.program.bags |= bags.keys()
        terms = Terms(self.survey, {*store, *world.given}, bags)
        return Coder(self.survey, terms, Screens(self.game.screens), self.game.fields)

    def _trim(self) -> None:
        """Drop what the game made before play and never looks at again."""
        program, world = self.program, self.world
        effects = [effect for each in program.codes() for effect in each.effects]
        terms = [*(each.term for each in program.codes()), *(term for _, term in effects)]
        kept = {name for term in terms for name in reads(term)} | {name for name, _ in effects}
        kept |= {SCREENS, *world.given, *(each.name for _, each in self.game.script.defaults)}
        kept |= {name for name in world.read if type(program.store.get(name)) in SCALARS}
        kept |= {name for name, value in program.store.items() if isinstance(value, Speaker)}
        if EVERY not in kept:
            program.store = {name: value for name, value in program.store.items() if name in kept}
