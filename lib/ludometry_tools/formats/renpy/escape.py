"""An escape analysis: what is handed to the engine, or stands in code that we do not carry out.

It plays nothing, and does not ask what the engine will do with what it is handed. A function or
an action may be run at any time, a label may be gone to, and a variable may be set.
"""

import ast
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.graphs import reached
from ludometry.engine.analysis.control_flow import Const

from ..script.program import EVERY, OURS, Exit
from .game import ParsedGame
from .lines import vocabulary
from .python import known
from .python.effects import SOME, Effects
from .python.interpreter import PLAIN_BASES, is_decorated
from .python.library import LIBRARY
from .python.points_to import OBJECT, arguments, key
from .python.resolver import External, owner_of, path_of
from .screens import Button, Drawn, Screen, Use
from .text import links

#: The engine shows these by itself: during play, and in its menus.
_IN_PLAY = vocabulary("bubble choice ctc input notify nvl quick_menu say")
_IN_MENUS = vocabulary(
    "about confirm file_slots game_menu help history load main_menu navigation preferences save"
)
#: To hand over what is looked up by a name is to hand over a value, and not every function.
_LOOKUPS = (*known.NAMESPACES, "getattr")


@dataclass
class Escaped:
    """The variables that may be changed and the ways that may be taken, each with its line."""

    variables: dict[str, Place] = field(default_factory=dict)
    exits: dict[Exit, Place] = field(default_factory=dict)
    screens: set[str] = field(default_factory=set)
    menus: set[str] = field(default_factory=set)


class EscapeAnalysis:
    """All that has escaped in a game, whose script may show or call the screens that are `roots`.

    Walks press the buttons of the screens that are `played`, and leave the others alone.
    """

    def __init__(self, game: ParsedGame, roots: set[str], played: Effects) -> None:
        self.game = game
        self.env = game.env
        self.screens = game.screens
        self.analysis = game.analysis
        self.points_to = game.analysis.points_to
        #: What may happen by itself; only if a person clicks; and only in the engine's menus.
        self.unbidden, self.clicked, self.menus = Escaped(), Escaped(), Escaped()
        self._places = {*game.screens, *self.env.labels}
        self._names = self._places | self.env.bound
        self._in_script()
        # A screen that the engine has been handed is always there.
        self.played = self._closure(roots - (self.unbidden.screens - played.asks))
        self._in_screens({*game.strings - {SOME}, *self._in_links()}, played.menus)

    def named(self, names: Iterable[str]) -> set[str]:
        """The screens that the names in some effects stand for."""
        found = set(names)
        if SOME in found:
            found |= self.screens.keys() - _IN_PLAY - _IN_MENUS
        return found & self.screens.keys()

    def effects(self, names: Iterable[str]) -> Effects:
        """All that some screens could do."""
        return self.analysis.running(self.screens[name].code.tree for name in self.named(names))

    def add(self, effects: Effects, place: Place, into: Escaped) -> None:
        if self.game.passed.place(place):
            return
        changed = effects.changes | effects.reads if SOME in effects.changes else effects.changes
        names = effects.writes | {n for n in changed if self.points_to.holds(ast.Name(n), OBJECT)}
        for name in sorted(self.env.bound if EVERY in names else names):
            if name[0] != OURS and name not in self.env.given:
                into.variables.setdefault(name, place)
        for exit in sorted(effects.exits, key=repr):
            if exit.kind != "end":
                into.exits.setdefault(exit, place)
        into.screens |= (effects.shows | effects.asks) - {SOME}
        into.menus |= effects.menus

    def _closure(self, names: Iterable[str], menus: bool = False) -> set[str]:
        """Some screens, and all that they use or show; or with `menus`, lead to at all."""

        def onward(name: str) -> set[str]:
            own = self.effects([name])
            used = (use.screen for use in self.screens[name].nodes(Use))
            return self.named(own.shows.union(own.asks, used, own.menus - {SOME} if menus else ()))

        return set(reached(self.named(names), onward))

    def _in_script(self) -> None:
        game, into = self.game, self.unbidden
        screens = {screen.code for screen in self.screens.values()}
        for snippet in game.snippets:
            if snippet not in screens:
                self._handed_in(snippet.tree, into)
        for snippet in *game.fields.values(), *game.script.drawn.values():
            self.add(self.analysis.of(snippet.tree), snippet.place, into)
        for snippet in game.script.drawn.values():
            self._hand([snippet.tree], snippet.place, into)

    def _in_links(self) -> Iterator[str]:
        """Note the labels that hyperlinks lead to, and give the screens."""
        for file, text in self.game.files.scripts:
            for kind, name, line in links(text):
                if kind == "show":
                    yield name
                else:
                    labels = self.env.labels & {name} if name else self.env.labels
                    exits = {Exit("call", Const(label)) for label in labels}
                    self.add(Effects(exits=exits), Place(file, line), self.clicked)

    def _in_screens(self, named: set[str], menus: set[str]) -> None:
        """Any text may be `named` to show a screen, and the script itself opens some `menus`."""
        played, unbidden = self.played, self.unbidden
        for name in sorted(played):
            self._in_screen(self.screens[name], unbidden, None)
        menus = menus | unbidden.menus | self.effects(played | _IN_PLAY).menus
        apart = self._closure(_IN_MENUS | menus, menus=True)
        beside = self._closure(_IN_PLAY | (named - played - apart) | unbidden.screens) - _IN_MENUS
        for name in sorted(beside - (played - unbidden.screens)):
            self._in_screen(self.screens[name], unbidden, self.clicked)
        for name in sorted(apart - beside - played):
            self._in_screen(self.screens[name], self.menus, self.menus)
        self.menus.menus |= menus | self.clicked.menus

    def _in_screen(self, screen: Screen, unbidden: Escaped, clicked: Escaped | None) -> None:
        """With no `clicked`, walks press its buttons."""
        self._handed_in(screen.code.tree, unbidden)
        reads = self.effects([screen.name]).reads
        for node in screen.nodes(ast.stmt):
            place = node.place
            into = unbidden
            effects = Effects(set(reads))
            match node:
                case ast.If(head) | ast.For(_, head) | Use(head):
                    effects |= self.analysis.of(head)
                case _:
                    effects |= self.analysis.of(node)
            match node:
                case Button(kind="item"):
                    pass
                case Button() if not clicked:
                    if not node.repeats:
                        continue
                    # Walks press it, but do not count how often it goes off by itself.
                    effects.exits.clear()
                    effects.shows.clear()
                case Button() if clicked and node.kind != "timer":
                    into = clicked
                case Drawn(value, callback) if callback or isinstance(value, ast.Name):
                    self._hand([value], place, into)
            self.add(effects, place, into)

    def _handed_in(self, tree: Any, into: Escaped) -> None:
        for node in ast.walk(tree):
            place: Any = getattr(node, "place", None)
            match node:
                case ast.Call(func) if not _carried_out(path := path_of(node)):
                    if path and self.env.kind(path) == "wild":
                        self._hand(arguments(node), place, into, self._names)
                    elif self._is_engines(func):
                        self._hand(arguments(node), place, into, self._settable(func))
                    if known.VALUES.fullmatch(path):
                        self.add(self.analysis.of(node), place, into)
                case ast.Assign([External()], ast.Constant() as setting):
                    self._hand([setting], place, into)
                case ast.Assign([*_, target], value) | ast.AugAssign(target, _, value):
                    for each in getattr(node, "targets", [target]):
                        whole = key(each).isidentifier()
                        if known.is_engines(key(each)) if whole else self._is_engines(each):
                            self._hand([value], place, into, self._settable(each))
                case ast.ClassDef():
                    self.add(self.analysis.running(self._callbacks(node)), place, into)
                case ast.FunctionDef() if is_decorated(node):
                    self.add(self.analysis.running([node]), place, into)

    def _settable(self, node: Any) -> Container[str]:
        """What text may name, if it is given to this: the settings take labels and screens."""
        return self._places if getattr(owner_of(node), "path", "").startswith("config") else ()

    def _is_engines(self, node: Any) -> bool:
        """Whether it is a part of something that the engine has, or has made."""
        owner = owner_of(node)
        makers = filter(None, map(path_of, self.points_to.assigned.get(key(owner), ())))
        return isinstance(owner, External) or not all(map(_carried_out, makers))

    def _callbacks(self, made: ast.ClassDef) -> Iterator[Any]:
        """The methods that Python or the engine may call with no word from the game."""
        bases = (getattr(each, "path", "object") for each in self.analysis.running([made]).runs)
        engines = not all(base in PLAIN_BASES for base in bases)
        for each in made.body:
            name = each.name if isinstance(each, ast.FunctionDef) else "__init__"
            if name not in ("__init__", "__call__") and (engines or name.endswith("__")):
                yield each

    def _hand(self, values: list[Any], place: Place, into: Escaped, names: Any = ()) -> None:
        """Hand over some values. Text in them may mean one of the `names` of the game's."""
        held = [n for n in self.points_to.of(*values) if getattr(n, "path", "") not in _LOOKUPS]
        effects = self.analysis.running(held)
        # Outside `renpy`, a name of the engine's that we do not know is a value, such as a style.
        if all(isinstance(n, External) and not n.path.startswith("renpy.") for n in held):
            effects.exits.discard(Exit("wild"))
        effects.reads |= self.analysis.of_all(values).reads
        methods = (value for value in values if isinstance(value, ast.Attribute))
        effects.changes |= self.analysis.of_all(methods).changes
        for text in filter(names.__contains__, self.points_to.texts(values) if names else ()):
            if text in self.screens:
                effects.shows.add(text)
                continue
            if text in self.env.labels:
                effects.exits.add(Exit("call", Const(text)))
            if text in self.env.bound and names is self._names:
                effects.writes.add(text)
        self.add(effects, place, into)


def _carried_out(path: str) -> bool:
    return known.is_action(path) or path in LIBRARY and path not in known.HARMLESS
