"""The passes that turn a parsed game into a program for the player, in their order."""

import ast
import re
from typing import Any

from ludometry.base.words import code

from ..script.program import EVERY, Program, answer
from ..script.values import SCALARS, Unknown, changeable
from ..setup import Setup
from . import unplayed
from .compiler import RenpyCompiler
from .escape import EscapeAnalysis
from .game import ParsedGame
from .init_phase import InitPhase
from .interactions import Interactions
from .lower import RenpyLowering
from .parser import every
from .python.effects import Effects, union
from .python.objects import ARGUMENTS, RESULT, Speaker
from .python.resolver import FUNCTIONS
from .python.terms import TermBuilder, bags_in
from .relevance import Relevance, chooser

_NOUNS = {"story": "Ren'Py story", "node": "label", "option": "choice", "link": "jump"}
_NOUNS |= {"part": "label", "whole": "label"}
#: These tell a game what has happened. Every game's own screens ask the last two a little.
_RECALLING = ("renpy.seen_", "renpy.showing", "achievement.has")
_ASKING = ("renpy.get_", "renpy.music.get_")


def build(game: ParsedGame, setup: Setup) -> tuple[Program, list[str]]:
    """The program, and remarks on what was left out of it."""
    analysis, env = game.analysis, game.env
    given = {**setup.variables, **setup.externals}
    init = InitPhase(game, {answer(name): values[0] for name, values in given.items()})
    statements = game.statements + init.late
    played = analysis.of_all(c.tree for each in statements for c in (each.code, each.more) if c)
    env.shifting = EVERY in played.writes
    kept = unplayed.remembered(game, setup.variables)

    choosers = {chooser(each) for each in statements if each.kind == "menu"} & game.screens.keys()
    escapes = EscapeAnalysis(game, played.shows | played.asks | choosers, played)
    for name, place in escapes.unbidden.variables.items():
        why = f"the engine may change {code(name)} at any time"
        env.escaped[name] = Unknown(why, ("--set", f"{name}=VALUE"), place)
        init.run.leak([init.store.get(name)], env.escaped[name])
    played |= analysis.of_all(each.tree for each in game.fields.values())
    on_screens = escapes.effects(escapes.played)
    relevance = Relevance(escapes, union([played, on_screens]))

    program = _empty_program(game, init, played)
    terms = TermBuilder(analysis, program.store, _bags(game, program.store, played))
    program.bags.update(terms.bags)
    compiler = RenpyCompiler(analysis, terms, game.fields)
    interactions = Interactions(program, relevance, compiler)
    lowering = RenpyLowering(game, interactions, played.writes | on_screens.writes)
    lowering.script()
    ways = [*unplayed.ways_in(escapes), *unplayed.seeds(game), *unplayed.assumed(game, init)]
    if init.late or ways:
        for label in setup.starts:
            lowering.opening(label, init.late, ways)
    interactions.finish()
    remarks = list(unplayed.set_aside(program, escapes, setup.starts, kept))
    _trim(program, game)
    return program, remarks


def _empty_program(game: ParsedGame, init: InitPhase, played: Effects) -> Program:
    """A program with no instructions yet. Each variable has what it has before it is set."""
    env, store = game.env, init.store
    store |= dict.fromkeys([ARGUMENTS, RESULT, "_return", *sorted(env.live)])
    for name in sorted(env.bound - store.keys()):
        if name.startswith("persistent."):
            store[name] = None
        elif name in env.escaped or env.may_exist(name):
            store[name] = init.run.unset(name)
    anywhere = env.sealed or "config.missing_label_callback" in game.paths
    unread = {*env.elsewhere, ""} if env.elsewhere else set()
    return Program(
        nouns=_NOUNS,
        store=store,
        unheard=played.says,
        named=game.strings & env.labels,
        shown=_shown(game),
        recalls=_recalls(game),
        constants={
            each.name: each.place
            for each in every(game.script.before_play())
            if each.kind == "define" and each.name not in played.writes
        },
        altered={name for name in played.changes if changeable(store.get(name))},
        elsewhere=lambda label: anywhere or label.startswith("_") or label in unread,
    )


def _shown(game: ParsedGame) -> set[str]:
    """The names in its screens, pictures and strings, and all that its functions read."""
    dotted = game.script.shown.union(*(re.findall(r"[\w.]+", text) for text in game.strings))
    functions = (node for node in game.analysis.nodes if isinstance(node, FUNCTIONS))
    return dotted | {name.split(".")[0] for name in dotted} | game.analysis.running(functions).reads


def _recalls(game: ParsedGame) -> bool:
    """Whether it asks the engine what has happened."""
    nodes = (node for each in game.statements if each.code for node in ast.walk(each.code.tree))
    in_play = any(getattr(node, "path", "").startswith(_ASKING) for node in nodes)
    return in_play or any(path.startswith(_RECALLING) for path in game.paths)


def _bags(game: ParsedGame, store: dict[str, Any], played: Effects) -> dict[str, type]:
    found = {} if EVERY in played.reads else bags_in(game.snippets)
    others = {*game.env.given, *game.env.escaped}
    return {n: k for n, k in found.items() if n not in others and type(store.get(n, k())) is k}


def _trim(program: Program, game: ParsedGame) -> None:
    """Drop what the game made before play and never looks at again."""
    kept = {*game.env.given, *(each.name for _, each in game.script.defaults)}
    for each in program.codes():
        kept.update(each.reads(), dict(each.effects))
    for name, value in list(program.store.items()):
        small = isinstance(value, Speaker) or name in game.env.read and type(value) in SCALARS
        if not (small or name in kept or EVERY in kept):
            del program.store[name]
