"""What lies beyond one playthrough: the engine's menus, what has escaped, and earlier games."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence

from ludometry.base.errors import Place
from ludometry.base.words import code, listed
from ludometry.engine.analysis.control_flow import Const, Unclear

from ..script.flow import Flow, Targets
from ..script.program import EVERY, OURS, Code, Exit, Program
from ..script.values import Unknown
from .escape import Escapes
from .parser import Script, Statement, every
from .python.effects import EffectAnalysis, Effects
from .python.parsing import Source
from .python.points_to import OBJECT
from .python.resolver import DEFINITIONS

#: The engine calls these by itself. The first three come before every game.
_FIRST = ("splashscreen", "before_main_menu", "main_menu")
_CALLED = (*_FIRST, "after_load", "after_warp", "quit", "hide_windows", "main_menu_screen")
_RECALLING = ("renpy.seen_", "renpy.showing", "achievement.has")


def ways_in(escapes: Escapes) -> Iterator[tuple[Place, Code]]:
    """Code for the start of a walk, which lets a sketch go wherever something escaped could."""
    for escaped in escapes.unbidden, escapes.clicked:
        places: dict[Place, list[Exit]] = {}
        for exit, place in escaped.exits.items():
            kind = "call" if exit.kind in ("again", "aside") else exit.kind
            places.setdefault(place, []).append(exit._replace(kind=kind))
        for place, exits in places.items():
            labels = {code(e.target.value) for e in exits if isinstance(e.target, Const)}
            where = f"to {listed(sorted(labels), 3, 'or')}" if labels else "elsewhere"
            yield place, _way_in(where, place, exits, escaped is escapes.unbidden)


def _way_in(where: str, place: Place, exits: list[Exit], unbidden: bool) -> Code:
    if not unbidden:
        why = f"walks leave alone a button or a link that leads {where}"
        return Code(lambda m: m.doubt(why), 0, (), exits)
    guess = Unknown(f"the engine is handed something that may lead {where}").guessed_at(place)
    return Code(lambda m: m.assume(guess, lost=False), 0, (), exits)


def remembered(script: Script, sources: Sequence[Source], analysis: EffectAnalysis) -> set[str]:
    """The variables that an earlier playthrough may have changed, or that start from one."""
    defaults, played = {id(each.code) for _, each in script.defaults}, Effects()
    played |= analysis.running(node for node in analysis.nodes if isinstance(node, DEFINITIONS))
    for source in sources:
        played |= Effects() if id(source) in defaults else analysis.of(source.tree)
    kept = set[str]()
    for name in (name for name in analysis.env.bound if name.startswith("persistent.")):
        if played.writes & {name, EVERY} or analysis.points_to.holds(ast.Name(name), OBJECT):
            kept.add(name)
    for ranked in script.early, script.defaults:
        before_play = every([each for _, each in sorted(ranked, key=lambda pair: pair[0])])
        trees = (each.code.tree for each in before_play if each.code)
        for tree in (tree for tree in trees if isinstance(tree, ast.Module)):
            for own in map(analysis.of, tree.body):
                if own.reads & kept:
                    kept |= (own.writes | own.changes) & analysis.env.bound
    return kept


def set_aside(
    program: Program, escapes: Escapes, starts: Iterable[str], kept: set[str]
) -> Iterator[str]:
    """Leave out of the story what only the engine's menus lead to, and say so."""
    targets, env = Targets(program), escapes.env

    def reached(roots: Iterable[int]) -> set[int]:
        try:
            return {pc for _, pc in Flow(program, targets, roots).ways}
        except Unclear:
            return set(range(len(program)))

    def written(pcs: Iterable[int]) -> set[str]:
        codes = {code for pc in pcs for code in program.code[pc].codes()}
        names = {name for code in codes for name, _ in code.effects if name and name[0] != OURS}
        return names - env.given

    entrances = {*_CALLED, *escapes.menus.menus} & program.labels.keys()
    entrances.update(n for e in escapes.menus.exits if e.target != 0 for n in targets.of(e.target))
    played = reached(map(program.opening, starts)) if entrances else set(range(len(program)))
    aside = reached(program.labels[name] for name in sorted(entrances)) - played
    first = reached(program.labels[name] for name in _FIRST if name in entrances) - played
    for name in written(first):
        why = f"{code(name)} is set before the main menu, which is not played"
        program.store[name] = Unknown(why, ("--set", f"{name}=VALUE"))
    for name in written(aside).union(escapes.clicked.variables, escapes.menus.variables):
        env.outside[name] = why = f"walks do not use the menus or buttons that set {code(name)}"
        program.store.setdefault(name, Unknown(why, ("--set", f"{name}=VALUE")))
    for name in kept - env.given:
        env.outside[name] = f"walks are first playthroughs, and {code(name)} may differ later"
    program.outside |= {*env.outside, *env.escaped}

    def nodes(pcs: Iterable[int]) -> set[str]:
        steps = {step for pc in pcs for step in program.code[pc].extra} & program.options.keys()
        return {program.code[pc].node for pc in pcs} | {program.options[s].node for s in steps}

    gone = nodes(aside) - nodes(played) if aside else set()
    for node in gone:
        program.nodes.pop(node, None)
    if names := sorted(n for n in gone if n in program.labels and n not in program.parts):
        yield f"Only the engine or its menus lead to {listed(names, 8)}. To play one, give --start."


def recalls(statements: Iterable[Statement], paths: Iterable[str]) -> bool:
    """Whether it asks the engine what has happened. Every game's own screens ask a little."""
    nodes = (node for each in statements if each.code for node in ast.walk(each.code.tree))
    asked = (getattr(node, "path", "") for node in nodes)
    in_play = any(path.startswith(("renpy.get_", "renpy.music.get_")) for path in asked)
    return in_play or any(path.startswith(_RECALLING) for path in paths)


def shown(script: Script, texts: Iterable[str], analysis: EffectAnalysis) -> set[str]:
    """The names in its screens, pictures and strings, and all that those functions read."""
    dotted = {*script.shown, *(name for text in texts for name in re.findall(r"[\w.]+", text))}
    found = dotted | {name.partition(".")[0] for name in dotted}
    methods = {f".{part}" for name in dotted for part in name.split(".")[1:]}
    functions = (found | methods | {".__str__", ".__repr__"}) & analysis.points_to.defined
    return found | analysis.calling(*map(ast.Name, functions)).reads
