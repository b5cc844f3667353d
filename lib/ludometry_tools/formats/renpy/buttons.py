"""The runtime of screens: which may be up, and which of their buttons may be pressed."""

import ast
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse
from typing import Any, NamedTuple

from ludometry.base.words import code
from ludometry.spec.hints import did_you_mean

from ..script.values import Failure, NotUnderstood, Unknown
from . import actions
from .python.effects import SOME
from .python.interpreter import Interpreter
from .python.objects import SCREENS, Exhausted, Invocation, ShownScreen
from .python.parsing import PACK
from .python.primitives import items
from .python.resolver import locals_in
from .screens import PLAIN, Button, Screen, Use, statements
from .text import plain

_MOST_BUTTONS, _DEEPEST = 500, 20
_SKIPS = (ast.Break, ast.Continue)


class Press(NamedTuple):
    """A button on offer, with its screen, that screen's variables, and its words."""

    button: Button
    shown: ShownScreen
    names: dict[str, Any]
    words: str


class ButtonFinder(Interpreter):
    """An interpreter that goes through some screens, and keeps each button that might be there.

    It changes nothing in the game, and takes both sides of a condition that is unknown.
    """

    #: Why some of those that were found may not be there, if so.
    unsure: Unknown | None = None
    #: Whether it is under a condition that is unknown.
    _doubtful = False
    _depth = 0

    def find(self, up: Iterable[ShownScreen]) -> list[Press]:
        self._found: list[Press] = []
        for shown in up:
            self._shown = shown
            self._through(self.screens.screens[shown.name], dict(shown.arguments))
        return self._found

    def _through(self, screen: Screen, names: dict[str, Any]) -> None:
        before = self.screen, self.scopes
        self.screen = names
        self.scopes = (names,)
        if not screen.plain:
            why = f"the screen {code(screen.name)} has more than plain buttons"
            self._may_differ(self.unknown(why))
        self._look(screen.code.tree.body)
        self.screen, self.scopes = before

    def _may_differ(self, why: Unknown) -> None:
        if self.unsure is None:
            self.unsure = why

    def _look(self, body: Iterable[Any]) -> ast.stmt | None:
        """Gives the `break` or `continue` at which it stops, if any."""
        for node in body:
            self.place = node.place
            self.steps -= 3
            match node:
                case ast.If(test, then, otherwise):
                    truth = self._peek(test, self.test)
                    if isinstance(truth, Unknown):
                        self._perhaps(then + otherwise, truth)
                    elif skip := self._look(then if truth else otherwise):
                        return skip
                case Button():
                    self._offer(node)
                case ast.For():
                    cause = self._peek(node.iter, partial(self._repeat, node))
                    if cause is not None:
                        self._forget(node.target)
                        self._perhaps(node.body, self.unknown("we do not work out a screen's loop"))
                case Use():
                    self._use(node)
                case ast.Break() | ast.Continue():
                    if not self._doubtful:
                        return node
                case _:
                    vague = self._doubtful or hasattr(node, "lasting")
                    if vague or self._peek(node, self.execute) is not None:
                        self._forget(node)
        return None

    def _forget(self, node: Any) -> None:
        unknown = self.unknown("we do not follow this variable of a screen")
        own = locals_in(node)
        self.screen.update((n.id, unknown) for n in own if n.fresh or type(n.ctx) is ast.Store)

    def _peek(self, node: Any, work: Callable[[Any], Any]) -> Any:
        """What some work on a node gives; or unknown. What fails here may work in the engine."""
        if self.analysis.of(node).acts:
            return self.unknown("a screen's buttons depend on Python that changes the game")
        try:
            return work(node)
        except Exhausted:
            raise
        except NotUnderstood as not_understood:
            return not_understood.unknown
        except Failure as error:
            return self.unknown(f"a screen cannot be worked out ({error.args[0]})")

    def _perhaps(self, body: list[Any], why: Unknown) -> None:
        outer, count = self._doubtful, len(self._found)
        self._doubtful = True
        self._look(body)
        self._doubtful = outer
        if len(self._found) > count or any(isinstance(n, _SKIPS) for n in statements(body)):
            self._may_differ(why)

    def _repeat(self, loop: ast.For, over: Any) -> None:
        for value in list(items(self.value(over))):
            self.assign(loop.target, value)
            if isinstance(self._look(loop.body), ast.Break):
                break

    def _use(self, node: Use) -> None:
        if (screen := self.screens.screens.get(node.screen)) and self._depth < _DEEPEST:
            names = _arguments(self, screen, self._peek(node.call, self.value))
            self._depth += 1
            self._through(screen, names if screen.signature else self.screen | names)
            self._depth -= 1

    def _offer(self, node: Button) -> None:
        sensitive = node.sensitive and self._peek(node.sensitive, self.value)
        if sensitive is None and node.kind != "play" and not actions.always_sensitive(node.action):
            sensitive = self._peek(node.action, lambda n: actions.is_sensitive(self, self.value(n)))
        if isinstance(sensitive, Unknown):
            self._may_differ(sensitive)
        elif sensitive is not None and not self.truth(sensitive):
            return
        if node.kind not in PLAIN:
            self._may_differ(self.unknown(f"a screen has more than plain buttons ({node.kind})"))
        label = node.label and self._peek(node.label, self.value)
        words = plain(label) if type(label) is str else node.text
        self._found.append(Press(node, self._shown, dict(self.screen), words))
        if len(self._found) > _MOST_BUTTONS:
            raise Exhausted(f"a screen has over {_MOST_BUTTONS} buttons")


@dataclass
class ScreenRuntime:
    """The engine's functions for screens. One that may or may not have gone is taken to be up."""

    screens: Mapping[str, Screen]
    perform = staticmethod(actions.perform)

    def show(self, run: Interpreter, name: Any, args: Any, keywords: Any) -> None:
        called = "_called" in keywords
        if called and isinstance(name, Unknown):
            run.assume(name)
        elif called and str(name) not in self.screens:
            self._lacking(run, str(name))
        elif str(name) in run.env.live:
            screen, layer = self.screens[name], keywords.get("_layer")
            tag = _tag(keywords.get("_tag") or screen.tag, layer)
            given = _arguments(run, screen, Invocation(PACK, args, keywords))
            transient = called or layer == "transient" or bool(keywords.get("_transient"))
            shown = ShownScreen(name, tag, given, called, transient)
            _replace(run, lambda each: each.tag == tag, shown)

    def may_show(self, run: Interpreter, names: Collection[str], unknown: Unknown) -> None:
        """Show some screens with unknown arguments, and in place of no others."""
        names = run.env.live if SOME in names else run.env.live.intersection(names)
        screens = map(self.screens.__getitem__, names)
        shown = (ShownScreen(s.name, s.tag, _arguments(run, s, unknown)) for s in screens)
        _replace(run, lambda each: each.name in names and not each.called, *shown)

    def _lacking(self, run: Interpreter, name: str) -> None:
        engines = name in ("confirm", "save", "load")
        if not (run.env.sealed or name in run.env.elsewhere or engines):
            raise Failure(f"there is no screen {code(name)}", did_you_mean(name, self.screens, " "))
        run.assume(Unknown(f"the screen {code(name)} is in no file that was read"))

    def hide(self, run: Interpreter, name: Any, layer: Any = None) -> None:
        if type(name) is str and not isinstance(layer, Unknown):
            tag = _tag(self.screens[name].tag if name in self.screens else name, layer)
            _replace(run, lambda each: each.tag == tag)

    def end_interaction(self, run: Interpreter) -> None:
        _replace(run, lambda each: each.transient)

    def press(self, run: Interpreter, press: Press) -> Any:
        """Gives the value with which the button ends the interaction, or None if it does not."""
        button = press.button
        run.place = button.place
        run.screen = press.names
        run.scopes = (dict(press.names),)
        result: Any = True  # A jump ends it too.
        try:
            if button.kind == "play":
                raise run.not_understood("we do not play a game within the game")
            result = actions.perform(run, run.value(button.action), press.shown)
        except NotUnderstood as not_understood:
            unknown = run.havoc(button, not_understood, run.analysis.of(button))
            result = unknown if button.kind == "play" or run.guess(unknown) else None
        finally:
            if result is not None:
                self.end_interaction(run)
        return result


def _arguments(run: Interpreter, screen: Screen, given: Invocation | Unknown) -> dict[str, Any]:
    """The variables with which a screen begins."""
    node = screen.signature and screen.signature.tree
    if isinstance(given, Invocation):
        keywords = {key: value for key, value in given.keywords.items() if not key.startswith("_")}
        try:
            return run.bind(node, run.defaults(node), given.args, keywords) if node else keywords
        except Failure:
            given = Unknown(f"the screen {code(screen.name)} is given other arguments")
    return dict.fromkeys(screen.code.parameters, given)


def _replace(run: Interpreter, goes: Callable[[ShownScreen], bool], *new: ShownScreen) -> None:
    if run.env.live:
        up = [*filterfalse(goes, run.m.store[SCREENS]), *new]
        run.m.store[SCREENS] = tuple(sorted(up, key=lambda each: (each.name, each.tag)))


def _tag(tag: Any, layer: Any) -> str:
    return str(tag) if layer in (None, "screens", "transient") else f"{tag} on {layer}"
