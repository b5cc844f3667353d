"""The escape rule: what is named where we do not carry the code out is not ours to vouch for.

This pass plays nothing, and does not ask what the engine will do with what it is handed. A function
or an action may be run at any time, a label may be gone to, and a variable may be set.
"""

import ast
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ludometry.base.errors import Place
from ludometry.engine.analysis.control_flow import Const

from ..script.program import EVERY, OURS, Exit
from .game import ParsedGame
from .lines import vocabulary
from .python import known
from .python.effects import SOME, Effects, text_of
from .python.interpreter import PLAIN_BASES
from .python.library import LIBRARY
from .python.parsing import Source
from .python.points_to import OBJECT, arguments, key, path_of
from .python.resolver import External, owner_of
from .screens import Button, Drawn, Screen, Use

#: The engine shows these by itself: during play, and in its menus.
IN_PLAY = vocabulary("bubble choice ctc input notify nvl quick_menu say")
IN_MENUS = vocabulary(
    "about confirm file_slots game_menu help history load main_menu navigation preferences save"
)
#: To hand over what is looked up by a name is to hand over a value, and not every function.
_LOOKUPS = ("store", "persistent", "globals", "getattr")


@dataclass
class Escaped:
    """The variables that may be changed and the ways that may be taken, each with its line."""

    variables: dict[str, Place] = field(default_factory=dict)
    exits: dict[Exit, Place] = field(default_factory=dict)
    screens: set[str] = field(default_factory=set)
    menus: set[str] = field(default_factory=set)


class Escapes:
    """What may happen `unbidden`, what only if a person `clicked`, and what in the `menus`."""

    def __init__(self, game: ParsedGame) -> None:
        self.analysis, self.points_to, self.env = game.analysis, game.analysis.points_to, game.env
        self.screens, self._passed = game.screens, game.skipping.place
        self._places = {*game.screens, *self.env.labels}
        self._names = self._places | self.env.bound
        self.unbidden, self.clicked, self.menus = Escaped(), Escaped(), Escaped()
        #: The variables that the engine can read by way of what it is handed.
        self.read = set[str]()

    def in_script(self, sources: Iterable[Source], drawn: Iterable[Source]) -> None:
        """What is `drawn` stands in statements that only present."""
        for source in sources:
            self._handed_in(source.tree, source.place, self.unbidden)
        for source in drawn:
            self.add(self.analysis.of(source.tree), source.place, self.unbidden)
            self._hand([source.tree], source.place, self.unbidden)

    def in_module(self, words: Iterable[str], place: Place) -> None:
        for word in words:
            self._hand([ast.Name(word), ast.Constant(word)], place, self.unbidden, self._names)

    def in_screens(self, played: set[str], named: set[str], menus: set[str]) -> None:
        """Walks press the buttons of the screens that are `played`. Any text may be `named`."""
        for name in sorted(played):
            self._screen(self.screens[name], self.unbidden, None)
        menus = menus | self.unbidden.menus | self.effects(played | IN_PLAY).menus
        apart = self.closure(IN_MENUS | menus, menus=True)
        beside = self.closure({*IN_PLAY, *(named - apart), *self.unbidden.screens}) - IN_MENUS
        for name in sorted(beside - (played - self.unbidden.screens)):
            self._screen(self.screens[name], self.unbidden, self.clicked)
        for name in sorted(apart - beside - played):
            self._screen(self.screens[name], self.menus, self.menus)
        self.menus.menus |= menus | self.clicked.menus

    def effects(self, names: Iterable[str]) -> Effects:
        return self.analysis.running(
            self.screens[n].source.tree for n in names if n in self.screens
        )

    def closure(self, names: Iterable[str], menus: bool = False) -> set[str]:
        """Some screens, and all that they use or show."""
        queue, found = list(names), set[str]()
        for name in queue:
            if name == SOME and name not in found:
                queue += self.screens.keys() - IN_PLAY - IN_MENUS
            elif name in self.screens and name not in found:
                own = self.effects([name])
                queue += [*own.shows, *own.asks, *(own.menus - {SOME} if menus else ())]
                queue += (use.screen for use in self.screens[name].nodes(Use))
            found.add(name)
        return found & self.screens.keys()

    def add(self, effects: Effects, place: Place, into: Escaped) -> None:
        if self._passed(place):
            return
        changed = effects.changes | effects.reads if SOME in effects.changes else effects.changes
        names = effects.writes | {n for n in changed if self.points_to.holds(ast.Name(n), OBJECT)}
        for name in sorted(self.env.bound if EVERY in names else names):
            if name[0] != OURS and name not in self.env.given:
                into.variables.setdefault(name, place)
        for exit in sorted(effects.exits, key=repr):
            if exit.kind not in ("end", "wild"):
                into.exits.setdefault(exit, place)
        into.screens |= (effects.shows | effects.asks) - {SOME}
        into.menus |= effects.menus

    def _screen(self, screen: Screen, unbidden: Escaped, clicked: Escaped | None) -> None:
        self._handed_in(screen.source.tree, screen.source.place, unbidden)
        reads = self.effects([screen.name]).reads
        for node in screen.nodes(ast.stmt):
            into: Escaped | None = unbidden
            effects = Effects(reads=set(reads))
            if isinstance(node, Button):
                effects |= self.analysis.of(node)
                if clicked is None and node.kind != "item":
                    # Walks press it, but do not count how often it goes off by itself.
                    into = unbidden if node.repeats else None
                    effects.exits, effects.shows = set(), set()
                elif node.kind not in ("timer", "item"):
                    into = clicked
            elif isinstance(node, ast.If | ast.For | Use):
                part = getattr(node, "test", None) or getattr(node, "iter", None) or node.call  # type: ignore[union-attr]
                effects |= self.analysis.of(part)
            else:
                effects |= self.analysis.of(node)
                if isinstance(node, Drawn) and (node.callback or isinstance(node.value, ast.Name)):
                    self._hand([node.value], node.place, unbidden)  # type: ignore[attr-defined]
            if into is not None:
                self.add(effects, node.place, into)

    def _handed_in(self, tree: Any, place: Place, into: Escaped) -> None:
        for node, here in _placed(tree, place):
            path = path_of(node)
            if isinstance(node, ast.Call) and not _carried_out(path):
                if path or self._engines(node.func):
                    wild = bool(path) and self.env.kind(path) == "wild"
                    names: Container[str] = self._names if wild else self._in_setting(node.func)
                    self._hand(arguments(node), here, into, names)
                if known.VALUES.fullmatch(path):
                    self.add(self.analysis.of(node), here, into)
            elif isinstance(node, ast.Assign | ast.AugAssign):
                for target in getattr(node, "targets", None) or [node.target]:  # type: ignore[union-attr]
                    whole = key(target).isidentifier()
                    if known.is_engines(key(target)) if whole else self._engines(target):
                        setting = isinstance(target, External) and type(node.value) is ast.Constant
                        names = () if setting else self._in_setting(target)
                        self._hand([node.value], here, into, names)
            elif isinstance(node, ast.ClassDef):
                self.add(self.analysis.running(self._callbacks(node)), here, into)
            elif any(_root(d) not in ("", *LIBRARY) for d in getattr(node, "decorator_list", ())):
                self.add(self.analysis.running([node]), here, into)

    def _in_setting(self, node: Any) -> Container[str]:
        return self._places if _root(node).startswith("config") else ()

    def _engines(self, node: Any) -> bool:
        """Whether it is a part of something that the engine has, or has made."""
        makers = map(path_of, self.points_to.assigned.get(key(node := owner_of(node)), ()))
        return isinstance(node, External) or any(m and not _carried_out(m) for m in makers)

    def _callbacks(self, made: ast.ClassDef) -> Sequence[Any]:
        """The methods that Python or the engine may call with no word from the game."""
        bases = (getattr(each, "path", "object") for each in self.analysis.running([made]).runs)
        engines = any(base not in PLAIN_BASES for base in bases)
        methods = (each for each in made.body if isinstance(each, ast.FunctionDef))
        others = (each for each in methods if each.name not in ("__init__", "__call__"))
        return [each for each in others if engines or each.name.endswith("__")]

    def _hand(self, values: list[Any], place: Place, into: Escaped, names: Any = ()) -> None:
        """Text among them may mean one of some `names` of screens, labels and variables."""
        held = [n for n in self.points_to.of(*values) if getattr(n, "path", "") not in _LOOKUPS]
        effects = self.analysis.running(held)
        for value in values:
            own = self.analysis.of(value)
            effects.reads |= own.reads
            effects.changes |= own.changes if isinstance(value, ast.Attribute) else set()
        for text in filter(names.__contains__, map(text_of, held)):
            if text in self.screens:
                effects.shows.add(text)
                continue
            if text in self.env.labels:
                effects.exits.add(Exit("call", Const(text)))
            if text in self.env.bound and names is self._names:
                effects.writes.add(text)
        self.add(effects, place, into)
        self.read |= effects.reads


def _carried_out(path: str) -> bool:
    return known.is_action(path) or path in LIBRARY and path not in known.HARMLESS


def _root(node: Any) -> str:
    """The dotted name of the engine's with which it begins, if any."""
    return str(getattr(owner_of(getattr(node, "func", node)), "path", ""))


def _placed(tree: Any, place: Place) -> Iterator[tuple[Any, Place]]:
    queue = [(tree, place)]
    for node, outer in queue:
        yield node, (here := getattr(node, "place", outer))
        queue += ((child, here) for child in ast.iter_child_nodes(node))
