"""Which screens and buttons can change the story. The screens are cut down to those."""

import ast
import re
from collections.abc import Iterable
from typing import Any

from ludometry.base.words import code

from ..script.program import EVERY
from ..script.values import Unknown
from .escape import IN_MENUS, IN_PLAY, Escapes
from .parser import Statement
from .python.effects import SOME
from .python.resolver import FUNCTIONS
from .screens import Button, Drawn, Screen, Use, statements


class Relevance:
    """Play may have screens `shown` or `called`. What the script reads is `read`."""

    def __init__(self, escapes: Escapes, shown: set[str], called: set[str], read: set[str]) -> None:
        self.screens, self.analysis, self.env = escapes.screens, escapes.analysis, escapes.env
        self._sure = {name for name, screen in self.screens.items() if _offers_all(screen)}
        for name in shown:
            tree = self.screens[name].source.tree
            tree.body = _pruned(tree.body, self._is_real)
        self._read = (read | escapes.effects(shown).reads) - self.env.escaped.keys()
        #: Those with a button that changes the story, whatever it is waiting for.
        self.steering = self._least(shown, self._changes)
        live = self.named(called) | self.steering | self._least(shown, self._answers)
        tags = {self.screens[name].tag for name in live}
        self.env.live |= live | {name for name in shown if self.screens[name].tag in tags}
        for name in sorted(shown):
            tree = self.screens[name].source.tree
            for button in self.screens[name].nodes(Button):
                if not self._counts(button):
                    escapes.add(self.analysis.of(button), button.place, escapes.clicked)
            tree.body = _pruned(tree.body, self._counts)

    def named(self, names: Iterable[str]) -> set[str]:
        """The screens that some effects stand for."""
        if SOME in (found := set(names)):
            found |= self.screens.keys() - IN_PLAY - IN_MENUS
        return found & self.screens.keys()

    def choosing(self, menu: Statement) -> tuple[set[str], Unknown | None]:
        """Its screen, if that has buttons of its own; and why its choices may not all be there."""
        name, why = chooser(menu), ""
        if any(
            isinstance(each, FUNCTIONS) for each in self.analysis.points_to.of(ast.Name("menu"))
        ):
            why = "the game shows its menus with a function of its own"
        elif name not in self._sure and (name != "choice" or name in self.screens):
            why = f"the game's own screen {code(name)} decides which choices can be picked"
        place = self.screens[name].source.place if name in self.screens else None
        return {name} & self.steering, Unknown(why, (), place) if why else None

    def family(self, name: str) -> list[Screen]:
        """A screen and those that it uses."""
        found = [self.screens[name]]
        for each in found:
            uses = dict.fromkeys(self.screens.get(use.screen) for use in each.nodes(Use))
            found += [used for used in uses if used and used not in found]
        return found

    def offered(self, button: Button, called: bool, waiting: bool) -> bool:
        """To answer counts where the story is `waiting` for it; to quit, on a `called` screen."""
        effects = self.analysis.of(button)
        if self._changes(button) or self.analysis.touches_screens(effects):
            return True
        return waiting and (called or self._answers(button))

    def _is_real(self, button: Button) -> bool:
        held = self.analysis.points_to.of(button.action)
        playable = any(isinstance(each, (*FUNCTIONS, ast.Call)) for each in held)
        return button.kind != "item" and (button.kind != "play" or playable)

    def _changes(self, button: Button) -> bool:
        effects = self.analysis.of(button)
        steers = any(exit.kind != "end" for exit in effects.exits)
        return bool(steers or effects.changes or effects.writes & {EVERY, *self._read})

    def _answers(self, button: Button) -> bool:
        """Whether it may end the wait, as a function does that gives anything."""
        effects = self.analysis.of(button)
        functions = [run for run in effects.runs if isinstance(run, FUNCTIONS)]
        returns = (n for each in functions for n in ast.walk(each) if isinstance(n, ast.Return))
        gives = any(n.value for n in returns) or ast.Lambda in map(type, functions)
        return button.kind == "play" or "closes" in effects.marks or gives

    def _counts(self, button: Button) -> bool:
        effects = self.analysis.of(button)
        leaves = bool(effects.exits) or self._answers(button)
        return leaves or self._changes(button) or self.analysis.touches_screens(effects)

    def _least(self, shown: set[str], counts: Any) -> set[str]:
        """The screens with a button that counts, and those that lead to one."""
        own = {n: [b for each in self.family(n) for b in each.nodes(Button)] for n in shown}
        found = {name for name, buttons in own.items() if any(map(counts, buttons))}
        shows = {n: {s for each in own[n] for s in self.analysis.of(each).shows} for n in own}
        while more := {name for name in shown - found if self.named(shows[name]) & found}:
            found |= more
        return found


def chooser(menu: Statement) -> str:
    """The screen that shows a menu's choices."""
    named = re.search(r"""\bscreen\s*=\s*(?:["'](\w+))?""", menu.arguments)
    return (named[1] or SOME) if named else "choice"


def _offers_all(screen: Screen) -> bool:
    """Whether a choice screen surely has a button for each of a menu's items."""
    loops = [each for each in screen.nodes(ast.For) if getattr(each.iter, "id", "") == "items"]
    buttons = (node for loop in loops for node in statements(loop.body) if isinstance(node, Button))
    # Older screens tell a choice from a caption by whether it has an action.
    gates = (each.gate for each in buttons if each.kind == "item")
    sure = (re.fullmatch(r"(\w+\.)?(action)?", gate) for gate in gates)
    return screen.plain and any(sure) and not screen.nodes(ast.Break | ast.Continue)


def _pruned(body: list[Any], counts: Any) -> list[Any]:
    found = []
    for node in body:
        if isinstance(node, ast.If | ast.For):
            node.body, node.orelse = _pruned(node.body, counts), _pruned(node.orelse, counts)
            node.effects = None  # type: ignore[union-attr]
            wanted = bool(node.body or node.orelse)
        else:
            wanted = counts(node) if isinstance(node, Button) else not isinstance(node, Drawn)
        if wanted:
            found.append(node)
    return found
