"""A screen as Python: its conditions and loops, with its buttons in them."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ludometry.base.errors import Place

from .cursor import Cursor, code_in, unquoted
from .lines import Line, descend, vocabulary
from .python.parsing import PythonParser, Source, Unread
from .python.resolver import parameters
from .text import plain

_DISPLAYABLES = vocabulary(
    """add areapicker bar button dismiss drag draggroup fixed frame grid hbox hotbar hotspot image
    imagebutton imagemap input key label mousearea nearrect null on side text textbutton timer
    transclude transform vbar vbox viewport vpgrid window"""
)
#: Those that are followed by an expression, before any properties.
_TAKING = vocabulary("add hotbar hotspot image key label on side text textbutton timer")
PLAIN = ("button", "hotspot", "imagebutton", "textbutton")
_PRESSES = ("action", "clicked", "alternate", "hovered", "unhovered", "released")
#: The engine calls what these hold, and what that gives may answer the screen.
_PLAYED = ("activated", "dragged", "dropped", "properties")
_DOES = re.compile(r"(?:Jump|Call|Show|Screen|Hide|Function|Return|Variable)\(\s*['\"]?([\w.]+)")
_ITEMS_ACTION = re.compile(r"\b\w+\.action\b|(?<![\w.])action\b")


@dataclass(eq=False)
class Button(ast.stmt):
    """Its `kind` is the word that made it, or `play` for a game within the game, or `item`.

    An item is one of a menu's choices. `step` is its id, once it is known to be offered.
    """

    _fields = ("action", "sensitive", "label")
    action: Any
    sensitive: Any
    label: Any
    kind: str
    text: str
    gate: str
    place: Place
    repeats: bool = False
    step: str = ""


@dataclass(eq=False)
class Use(ast.stmt):
    _fields = ("call",)
    call: Any
    screen: str


@dataclass(eq=False)
class Drawn(ast.stmt):
    """What the engine works out whenever it draws. If it is a `callback`, it calls that too."""

    _fields = ("value",)
    value: Any
    callback: bool


@dataclass(eq=False)
class Screen:
    name: str
    source: Source
    #: A lambda with its parameters, if it lists any.
    signature: Source | None
    tag: str
    #: Whether all of its buttons that its conditions let through can be pressed.
    plain: bool
    modal: bool

    def nodes(self, kind: Any) -> list[Any]:
        return [node for node in statements(self.source.tree.body) if isinstance(node, kind)]


def statements(body: list[Any]) -> Iterator[Any]:
    for node in body:
        yield node
        if isinstance(node, ast.If | ast.For):
            yield from statements([*node.body, *node.orelse])


def screens_in(
    lines: list[Line], python: PythonParser, passed: Callable[[Line], bool]
) -> dict[str, Screen]:
    """Of two with one name, the later counts, unless it is only for some devices."""
    found: dict[str, Screen] = {}
    for line in lines:
        screen = _Reader(python, passed).screen(line)
        if screen.name not in found or not any(n.text.startswith("variant") for n in line.block):
            found[screen.name] = screen
    python.sources += (screen.source for screen in found.values())
    return found


class _Reader:
    def __init__(self, python: PythonParser, passed: Callable[[Line], bool]) -> None:
        self.python, self.passed, self.plain = python, passed, True
        self.gates, self.names = list[str](), list[str]()

    def screen(self, line: Line) -> Screen:
        cursor = Cursor(line)
        cursor.word("screen")
        name = cursor.word() or cursor.fail("the name of a screen")
        signature = None
        if listed := cursor.brackets():
            made = self.python.parameters(listed, line.place)
            if isinstance(made.tree, ast.Lambda):
                signature, self.names = made, parameters(made.tree.args)
        properties = _properties(cursor)
        tree = ast.Module(self._block(line.block, properties), [])
        source = Source(tree, line.place, name, "", True, self.names)
        plain = self.plain and "sensitive" not in properties
        tag, modal = properties.get("tag", name), properties.get("modal") == "True"
        return Screen(name, source, signature, tag, plain, modal)

    def _expression(self, text: str | None, place: Place) -> Any:
        return self.python.parsed(f"({text}\n)", place, "eval", lenient=True) if text else None

    def _block(self, lines: list[Line], properties: dict[str, str]) -> list[Any]:
        """Lines that are no statements add to the `properties` of what they stand under."""
        body: list[Any] = []
        chain: Any = None
        for line in (line for line in lines if not self.passed(line)):
            cursor, made = Cursor(line), list[Any]()
            word = "line" if cursor.mark("$") else cursor.word()
            if word in ("if", "showif", "elif", "else"):
                node = self._clause(cursor, properties)
                (chain.orelse if chain and word in ("elif", "else") else made).append(node)
                chain = node
            elif word in ("at", "style") and line.block:
                texts = (text for each in descend(line.block) for text in code_in(each.text))
                made = [Drawn(self._expression(text, line.place), True) for text in texts]
            elif word in ("break", "continue"):
                made = [ast.Break() if word == "break" else ast.Continue()]
            elif word in ("line", "python", "default", "for", "use"):
                made = list(getattr(self, f"_{word}")(cursor))
            elif word in _DISPLAYABLES or line.block:
                made = list(self._displayable(word, cursor))
            elif word != "has":
                properties |= _properties(Cursor(line))
            for node in made:
                node.place = getattr(node, "place", line.place)
            body += made
        return body

    def _clause(self, cursor: Cursor, outer: dict[str, str]) -> ast.If:
        test, own, line = cursor.rest.removesuffix(":").strip(), dict[str, str](), cursor.line
        self.gates.append(test or "else")
        body = self._block(line.block, own)
        body += self._parts("button", own, "", line)
        self.gates.pop()
        if own.keys() & {*_PRESSES, "sensitive"}:  # Which of its values counts is left open.
            self.plain, outer["sensitive"] = False, "True"
        node = ast.If(self._expression(test or "True", line.place), body, [])
        node.place = line.place  # type: ignore[attr-defined]
        return node

    def _line(self, cursor: Cursor) -> list[Any]:
        return list(self.python.parsed(cursor.rest, cursor.line.place, "exec", lenient=True).body)

    def _python(self, cursor: Cursor) -> list[Any]:
        if not (lines := list(descend(cursor.line.block))):
            return []
        self.python.block(lines, "", False)
        return list(self.python.sources.pop().tree.body)

    def _default(self, cursor: Cursor) -> list[Any]:
        """A screen's own variables last from one click to the next, which we do not follow."""
        made = self._line(cursor)
        for node in made:
            node.lasting = True
        return made

    def _for(self, cursor: Cursor) -> list[Any]:
        head = re.sub(r"\sindex\s.*?(?=\sin\b)", "", cursor.rest[:2000].removesuffix(":"), count=1)
        loop = self.python.parsed(f"for {head}: pass", cursor.line.place, "exec", True).body[0]
        body = self._block(cursor.line.block, {})
        if not isinstance(loop, ast.For):
            return [ast.If(loop.value, body, [])]
        loop.body = body
        return [loop]

    def _use(self, cursor: Cursor) -> list[Any]:
        line = cursor.line
        inside = self._block(line.block, {})
        self.plain &= not any(isinstance(node, Button | Use) for node in statements(inside))
        if cursor.word("expression"):
            return [self._button("play", {}, "Function(renpy.use_screen)", "", line), *inside]
        name = cursor.word()
        self.python.arguments(cursor.brackets() or "()", line.place, lenient=True)
        return [Use(self.python.sources.pop().tree, name), *inside]

    def _displayable(self, kind: str, cursor: Cursor) -> Iterator[Any]:
        first = cursor.expression() if kind in _TAKING else ""
        properties = _properties(cursor)
        inside = self._block(cursor.line.block, properties)
        self.plain &= "modal" not in properties
        if kind == "add" and first and not first.startswith(("'", '"', "DynamicDisplayable")):
            yield self._button("play", {}, first, "", cursor.line)
        elif kind == "input" and "value" not in properties:
            yield self._button(kind, {}, "Return(renpy.input())", "", cursor.line)
        yield from self._parts(kind, properties, first, cursor.line)
        yield from inside

    def _parts(
        self, kind: str, properties: dict[str, str], first: str, line: Line
    ) -> Iterator[Any]:
        for name, value in [("", first), *properties.items()]:
            if name in _PRESSES and kind != "on":
                how = kind if name in _PRESSES[:2] else name
                yield self._button(how, properties, value, first, line)
            elif name in _PLAYED:
                yield self._button("play", {}, value, "", line)
            elif "(" in value or name in ("action", "changed", "at"):
                node = Drawn(self._expression(value, line.place), name in ("action", "changed"))
                node.place = line.place  # type: ignore[attr-defined]
                yield node

    def _button(
        self, kind: str, properties: dict[str, str], action: str, first: str, line: Line
    ) -> Button:
        """It goes by its words; or if it has none, by what it does."""
        place, sensitive = line.place, properties.get("sensitive")
        if "items" in self.names and _ITEMS_ACTION.search(action):
            kind, action = "item", _ITEMS_ACTION.sub("None", action)
        texts = (Cursor(each) for each in descend(line.block))
        words = [first] if kind == "textbutton" else []
        words += [each.expression() for each in texts if each.word("text")]
        words += [properties[name] for name in ("tooltip", "alt") if name in properties]
        written = "".join(words[:1])
        said = Cursor(Line(place, 0, re.sub(r"^_+\(", "", written))).string()
        label = None if said else self._expression(written, place)
        text = plain(unquoted(said)) if said else written or "".join(_DOES.findall(action)[-1:])
        if kind not in PLAIN:
            text = f"({ {'timer': 'wait', 'input': 'type'}.get(kind, kind) }) {text}".strip()
        return Button(
            self._expression(action, place),
            self._expression(sensitive, place),
            None if isinstance(label, Unread) else label,
            kind,
            text or "(button)",
            " and ".join(filter(None, [*self.gates, sensitive])),
            place,
            kind == "timer" and properties.get("repeat", "False") != "False",
        )


def _properties(cursor: Cursor) -> dict[str, str]:
    found: dict[str, str] = {}
    while cursor.rest:
        if word := cursor.word():
            value = cursor.expression()
            while cursor.mark(",") and (more := cursor.expression()):
                value += f", {more}"
            found |= {word: value} if value else {}
        elif not cursor.operand():
            cursor.mark(cursor.rest[0])
    return found
