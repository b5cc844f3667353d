"""Screens in play: which may be up, and which of their buttons may be pressed."""

import ast
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from ludometry.base.words import code
from ludometry.spec.hints import did_you_mean

from ..script.values import Failure, Puzzle, Unknown
from . import actions
from .python.effects import SOME
from .python.interpreter import Interpreter, Signal
from .python.objects import SCREENS, Exhausted, Invocation, Scope, ShownScreen
from .python.primitives import items
from .python.resolver import locals_in, parameters
from .screens import PLAIN, Button, Screen, Use, statements
from .text import plain

_MOST_BUTTONS, _DEEPEST = 500, 20
_SKIPS = (ast.Break, ast.Continue)


class Press(NamedTuple):
    button: Button
    shown: ShownScreen
    names: dict[str, Any]
    words: str


class ButtonFinder(Interpreter):
    """It goes through screens as Python, and keeps each button that might be there."""

    def __init__(self, run: Interpreter, up: Iterable[ShownScreen]) -> None:
        super().__init__(run.m, run.analysis, run.place, run.steps)
        self.screens, self.playing = run.screens, False
        self.found: list[Press] = []
        #: Why some of them may not be there, if so.
        self.unsure: Unknown | None = None
        self._doubtful, self._depth = False, 0
        for self._shown in up:
            self._through(self.screens.screens[self._shown.name], dict(self._shown.arguments))
        run.steps = self.steps

    def _through(self, screen: Screen, names: dict[str, Any]) -> None:
        outer, self.screen, self.scope = self.screen, names, Scope(names)
        if not screen.plain:
            self._may_differ(f"the screen {code(screen.name)} has more than plain buttons")
        self.block(screen.source.tree.body)
        self.screen, self.scope = outer, Scope(outer)

    def _may_differ(self, why: str | Unknown) -> None:
        if self.unsure is None:
            self.unsure = Unknown(why, (), self.place) if isinstance(why, str) else why

    def block(self, body: Iterable[Any]) -> Signal:
        if self.callers:
            return super().block(body)
        for node in body:
            self.place, self.steps = node.place, self.steps - 3
            signal: Signal = None
            if isinstance(node, ast.If | ast.For | Use | Button):
                signal = getattr(self, f"_look_at_{type(node).__name__.lower()}")(node)
            elif isinstance(node, _SKIPS):
                signal = None if self._doubtful else self.value(node)
            elif self._doubtful or hasattr(node, "lasting") or self._peek(node) is not None:
                self._forget(node)
            if signal:
                return signal
        return None

    def _forget(self, node: Any) -> None:
        unknown = Unknown("we do not follow this variable of a screen", (), self.place)
        own = locals_in(node)
        self.screen.update((n.id, unknown) for n in own if n.fresh or type(n.ctx) is ast.Store)

    def _peek(self, node: Any, truth: bool = False) -> Any:
        """A value, without changing the game. What fails here may yet work in the engine."""
        try:
            if self.analysis.of(node).acts:
                raise self.puzzle("a screen's buttons depend on Python that changes the game")
            return self.test(node) if truth else self.value(node)
        except Exhausted:
            raise
        except Puzzle as puzzle:
            return puzzle.unknown
        except Failure as error:
            return Unknown(f"a screen cannot be worked out ({error.args[0]})", (), self.place)

    def _perhaps(self, body: list[Any], unknown: Unknown) -> Signal:
        outer, count, self._doubtful = self._doubtful, len(self.found), True
        self.block(body)
        self._doubtful = outer
        if len(self.found) > count or any(isinstance(n, _SKIPS) for n in statements(body)):
            self._may_differ(unknown)
        return None

    def _look_at_if(self, node: ast.If) -> Signal:
        if isinstance(truth := self._peek(node.test, True), Unknown):
            return self._perhaps([*node.body, *node.orelse], truth)
        return self.block(node.body if truth else node.orelse)

    def _look_at_for(self, node: ast.For) -> None:
        try:
            values = list(items(self._peek(node.iter)))
            for value in values:
                self.assign(node.target, value)
                if self.block(node.body) == ("break",):
                    break
        except Exhausted:
            raise
        except (Puzzle, Failure):
            self._forget(node.target)
            self._perhaps(node.body, Unknown("we do not work out a screen's loop", (), self.place))

    def _look_at_use(self, node: Use) -> None:
        if (screen := self.screens.screens.get(node.screen)) and self._depth < _DEEPEST:
            names = self.screens.given(self, screen, self._peek(node.call))
            self._depth += 1
            self._through(screen, names if screen.signature else self.screen | names)
            self._depth -= 1

    def _look_at_button(self, node: Button) -> None:
        able = self._peek(node.sensitive) if node.sensitive else None
        if able is None and node.kind != "play" and not actions.always_able(node.action):
            try:
                able = actions.is_able(self, self._peek(node.action))
            except Puzzle as puzzle:
                able = puzzle.unknown
        if isinstance(able, Unknown):
            self._may_differ(able)
        elif able is not None and not self.truth(able):
            return
        if node.kind not in PLAIN:
            self._may_differ(f"a screen has more than plain buttons ({node.kind})")
        label = self._peek(node.label) if node.label else None
        words = plain(label) if type(label) is str else node.text
        self.found.append(Press(node, self._shown, dict(self.screen), words))
        if len(self.found) > _MOST_BUTTONS:
            raise Exhausted(f"a screen has over {_MOST_BUTTONS} buttons")


class ScreenRuntime:
    """If we cannot tell whether a screen has gone, it is taken to be there still."""

    perform = staticmethod(actions.perform)

    def __init__(self, screens: Mapping[str, Screen]) -> None:
        self.screens = screens

    def given(
        self, run: Interpreter, screen: Screen, given: Invocation | Unknown
    ) -> dict[str, Any]:
        node = screen.signature.tree if screen.signature else None
        if not isinstance(given, Unknown):
            keywords = {key: value for key, value in given.keywords.items() if key[0] != "_"}
            if node is None:
                return keywords
            try:
                return run.bind(node, run.defaults(node.args), list(given.args), keywords)
            except Failure:
                given = Unknown(f"the screen {code(screen.name)} is given other arguments")
        return dict.fromkeys(parameters(node.args) if node else (), given)

    def show(
        self, run: Interpreter, name: Any, args: Any, keywords: Any, called: bool = False
    ) -> None:
        if isinstance(name, Unknown):
            name.puzzle()
        if called and name not in self.screens:
            self._lacking(run, str(name))
        elif name in run.env.live:
            screen, layer = self.screens[name], keywords.get("_layer")
            tag = _tag(keywords.get("_tag") or screen.tag, layer)
            given = self.given(run, screen, Invocation("arguments", args, keywords))
            passing = layer == "transient" or bool(keywords.get("_transient"))
            others = [each for each in run.m.store[SCREENS] if each.tag != tag]
            self._put(run, [*others, ShownScreen(name, tag, given, called, called or passing)])

    def may_show(self, run: Interpreter, names: Collection[str], unknown: Unknown) -> None:
        for name in sorted(run.env.live if SOME in names else run.env.live & {*names}):
            screen = self.screens[name]
            shown = ShownScreen(name, screen.tag, self.given(run, screen, unknown))
            others = [each for each in run.m.store[SCREENS] if each.name != name or each.called]
            self._put(run, [*others, shown])

    def _lacking(self, run: Interpreter, name: str) -> None:
        engines = name in ("confirm", "save", "load")
        if not (run.env.sealed or name in run.env.elsewhere or engines):
            advice = did_you_mean(name, self.screens, " ")
            raise Failure(f"there is no screen {code(name)}", advice)
        run.assume(Unknown(f"the screen {code(name)} is in no file that was read"))

    def hide(self, run: Interpreter, name: Any, layer: Any = None) -> None:
        if type(name) is str and name in self.screens:
            name = self.screens[name].tag
        if type(name) is str and not isinstance(layer, Unknown):
            self._put(run, [s for s in run.m.store[SCREENS] if s.tag != _tag(name, layer)])

    def answered(self, run: Interpreter) -> None:
        self._put(run, [each for each in run.m.store[SCREENS] if not each.transient])

    def _put(self, run: Interpreter, up: list[ShownScreen]) -> None:
        if run.env.live:
            run.m.store[SCREENS] = tuple(sorted(up, key=lambda each: (each.name, each.tag)))

    def press(self, run: Interpreter, press: Press) -> tuple[Any, ...]:
        """If it ends the wait, gives the value with which."""
        button, run.scope, run.screen = press.button, Scope(dict(press.names)), press.names
        run.place, result = button.place, tuple[Any, ...]((None,))
        try:
            if button.kind == "play":
                raise run.puzzle("we do not play a game within the game")
            result = actions.perform(run, run.value(button.action), press.shown)
        except Puzzle as puzzle:
            unknown = run.havoc(button, puzzle)
            result = (unknown,) if button.kind == "play" or run.guess(unknown) else ()
        finally:
            if result:
                self.answered(run)
        return result


def _tag(tag: Any, layer: Any) -> str:
    return str(tag) if layer in (None, "screens", "transient") else f"{tag} on {layer}"
