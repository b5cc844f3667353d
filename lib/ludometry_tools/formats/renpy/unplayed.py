"""What lies outside a playthrough: the engine's menus, escaped jumps, and earlier playthroughs."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from ludometry.base.errors import Place
from ludometry.base.graphs import grouped
from ludometry.base.words import code, listed
from ludometry.engine.analysis.control_flow import Const, Unclear

from ..script.advice import FIRST_PLAYTHROUGH, later_values
from ..script.flow import Flow, Targets
from ..script.machine import Machine
from ..script.program import EVERY, OURS, Code, Exit, Program
from ..script.values import Unknown
from .escape import EscapeAnalysis
from .game import ParsedGame
from .init_phase import InitPhase
from .parser import every
from .python.points_to import OBJECT
from .python.resolver import path_of

#: The engine calls these by itself. The first three come before every game.
_FIRST = ("splashscreen", "before_main_menu", "main_menu")
_CALLED = (*_FIRST, "after_load", "after_warp", "quit", "hide_windows", "main_menu_screen")


def ways_in(escapes: EscapeAnalysis) -> Iterator[tuple[Place, Code]]:
    """Code for the start of a walk, which lets the analysis go wherever an escaped jump could."""
    for escaped in escapes.unbidden, escapes.clicked:
        places = grouped(
            (place, exit._replace(kind="call") if exit.kind == "aside" else exit)
            for exit, place in escaped.exits.items()
        )
        for place, exits in places.items():
            yield place, _way_in(place, exits, escaped is escapes.unbidden)


def seeds(game: ParsedGame) -> Iterator[tuple[Place, Code]]:
    """Code for the start of a walk, which assumes that the game's own seeds leave the dice fair."""
    for node in game.analysis.nodes:
        if (
            path_of(node).endswith("random.seed")
            and (node.args or node.keywords)
            and not game.passed.place(node.place)
        ):
            guess = Unknown("the game seeds its own dice").guessed_at(node.place)
            yield node.place, Code(partial(Machine.assume, guess=guess, lost=False))


def assumed(game: ParsedGame, init: InitPhase) -> Iterator[tuple[Place, Code]]:
    """Code for the start of a walk, which rests on all that was assumed before play."""
    imported = {module.split(".")[0] for module in game.env.modules.values()}
    for module in sorted(imported & game.files.modules):  # It could do anything as it loads.
        why = "the game imports a Python module of its own, which we do not read"
        init.run.assume(Unknown(why, (), Place(str(game.files.folder / module))))
    for guess in init.run.m.guesses:
        note = partial(Machine.assume, guess=guess, lost=False)
        yield guess.place, Code(note, exits=[Exit("wild")])


def _way_in(place: Place, exits: list[Exit], unbidden: bool) -> Code:
    labels = {code(each.target.value) for each in exits if isinstance(each.target, Const)}
    where = f"to {listed(sorted(labels), 3, 'or')}" if labels else "to code that we cannot follow"
    why = f"the engine is handed something that may lead {where}"
    guess = Unknown(why).guessed_at(place)

    def note(m: Machine) -> None:
        if unbidden:
            m.assume(guess, lost=False)
        else:
            m.doubt(f"walks leave alone a button or a link that leads {where}")

    return Code(note, exits=exits)


def remembered(game: ParsedGame, given: Mapping[str, Sequence[object]]) -> set[str]:
    """The variables that an earlier playthrough may have changed, or that start from one.

    One `given` value of a `persistent` variable picks one playthrough of several, and so leaves it
    among these. Several values are taken for all that it can have.
    """
    analysis, bound = game.analysis, game.env.bound
    defaults = {each.code for _, each in game.script.defaults}
    played = analysis.of_all(each.tree for each in game.snippets if each not in defaults)
    played |= analysis.running(analysis.definitions)
    kept = set[str]()
    for name in bound:
        changing = played.writes & {name, EVERY} or analysis.points_to.holds(ast.Name(name), OBJECT)
        if name.startswith("persistent.") and changing:
            kept.add(name)
    for each in every(game.script.before_play()):
        if each.code and isinstance(each.code.tree, ast.Module):
            for own in map(analysis.of, each.code.tree.body):
                if own.reads & kept:
                    kept |= (own.writes | own.changes) & bound
    return kept - {name for name in given if given[name][1:] or not name.startswith("persistent.")}


def set_aside(
    program: Program, escapes: EscapeAnalysis, starts: Iterable[str], kept: set[str]
) -> Iterator[str]:
    """Leave out of the story what only the engine's menus lead to, and say so.

    What they may set is marked as `outside`, as are the variables that are `kept` between games.
    """
    targets, env = Targets(program), escapes.env

    def reached(roots: Iterable[int]) -> set[int]:
        try:
            return {pc for _, pc in Flow(program, targets, roots).ways}
        except Unclear:
            return set(range(len(program)))

    def written(pcs: Iterable[int]) -> set[str]:
        codes = {code for pc in pcs for code in program.code[pc].codes()}
        return {n for code in codes for n, _ in code.effects if n and n[0] != OURS} - env.given

    def nodes(pcs: Iterable[int]) -> set[str]:
        steps = {step for pc in pcs for step in program.code[pc].extra} & program.options.keys()
        return {program.code[pc].node for pc in pcs} | {program.options[s].node for s in steps}

    entrances = {*_CALLED, *escapes.menus.menus} & program.labels.keys()
    entrances.update(n for e in escapes.menus.exits if e.target != 0 for n in targets.of(e.target))
    played = reached(map(program.opening, starts)) if entrances else set()
    aside = reached(program.labels[name] for name in sorted(entrances)) - played
    for name in written(reached(program.labels[n] for n in _FIRST if n in entrances) - played):
        why = f"{code(name)} is set before the main menu, which is not played"
        program.store[name] = Unknown(why, ("--set", f"{name}=VALUE"))
    for name in written(aside).union(escapes.clicked.variables, escapes.menus.variables):
        why = f"walks do not use the menus or buttons that set {code(name)}"
        env.outside[name] = why, ("--set", f"{name}=VALUE")
        program.store.setdefault(name, Unknown(*env.outside[name]))
    later = any(name.startswith("persistent.") for name in env.given)
    walks = "walks begin with the values given" if later else FIRST_PLAYTHROUGH
    for name in kept:
        why = f"{walks}, and {code(name)} may differ in another playthrough"
        env.outside[name] = why, later_values(name, program)
    program.outside |= {*env.outside, *env.escaped}
    gone = nodes(aside) - nodes(played)
    for node in gone:
        program.nodes.pop(node, None)
    if names := sorted(gone & program.labels.keys() - program.parts.keys()):
        yield f"Only the engine or its menus lead to {listed(names, 8)}. To play one, give --start."
