"""Python as trees. They are only parsed here: nothing is compiled."""

import ast
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ludometry.base.errors import Place

from ...script.sources import NESTING, refuse
from ..lines import STRING, Line

#: Functions of ours that no script can name.
GATHER, NOTE, SAY = "#arguments", "#note", "#say"
_DEEPEST = NESTING + NESTING // 2
#: Python 2, and what to read in its place.
_OLD = [
    (re.compile(pattern, re.MULTILINE), new)
    for pattern, new in (
        (r"^( *)print +(?![(=])(?:>>)?(.*)$", r"\1print(\2)"),
        (r"^( *except [\w.]+|^ *except \([\w., ]+\)) *, *(\w+):", r"\1 as \2:"),
        (r"^( *raise [\w.]+) *,(.*)$", r"\1(\2)"),
        (r"^( *)exec +(?!\()(.*)$", r"\1exec(\2)"),
    )
]
_OLD_TOKEN = re.compile(
    rf"\bur(?=[\"'])|{STRING}|<>|(?<![\w.])0+\d+(?![\w.])|\b\d+[lL]\b", re.DOTALL
)
#: Ren'Py 8 still takes `print x`, `05` and `<>`, so only these show that a game is older.
_ONLY_OLD = re.compile(r"`|\bur'|\b\d+[lL]\b|^ *(?:except|raise) [^(\n]*,|^ *exec +[^(]", re.M)
_QUOTED = re.compile(rf"(?!`)(?:{STRING})", re.DOTALL)
#: What a later Python than ours may allow.
_NEW = re.compile(r"f-string|(?:def|class) \w+\[|^ *type \w+", re.MULTILINE)


class Unread(ast.expr):
    """In place of what cannot be parsed here, and yet may be right."""

    why: str


@dataclass(eq=False)
class Source:
    """A module of statements, or an expression. A `hidden` one has its variables to itself."""

    tree: Any
    place: Place
    text: str
    store: str = ""
    hidden: bool = False
    #: Those of the screen that it is.
    parameters: Sequence[str] = ()


def _modern(token: re.Match[str]) -> str:
    word = token[0]
    if word[0].isdigit():
        return word[:-1] if word[-1] in "lL" else f"0o{word}"
    return {"ur": "r", "<>": "!="}.get(word, f"repr({word[1:-1]})" if word[0] == "`" else word)


class PythonParser:
    """It keeps every `Source` that it makes, and notes whether any is Python 2."""

    def __init__(self) -> None:
        self.sources: list[Source] = []
        self.stores, self.old = set[str](), False

    def parsed(self, text: str, place: Place, mode: str, lenient: bool = False) -> Any:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = self._either(text, mode)
            why = "" if _numbered(tree, place) else "this Python is nested too deeply"
        except (RecursionError, MemoryError):
            why = "this Python is nested too deeply"
        except (SyntaxError, ValueError) as error:
            words = str(getattr(error, "msg", error)).partition(" (detected")[0].rstrip(".")
            if not (lenient or _NEW.search(f"{words}\n{text}")):
                last = text.removesuffix("\n)").count("\n") + 1
                below = min(getattr(error, "lineno", 1) or 1, last)
                line = place._replace(line=(place.line or 1) + below - 1)
                refuse(line, f"this is not valid Python ({words})")
            why = f"this Python cannot be read ({words})"
        if not why:
            return tree.body if mode == "eval" else tree
        unread = Unread()
        unread.why = why
        _numbered(whole := ast.Module([ast.Expr(unread)], []), place)
        return unread if mode == "eval" else whole

    def _either(self, text: str, mode: str) -> Any:
        try:
            return ast.parse(text, mode=mode)
        except SyntaxError as error:
            modern = _OLD_TOKEN.sub(_modern, text)
            for pattern, new in _OLD:
                modern = pattern.sub(new, modern)
            try:
                tree = ast.parse(modern, mode=mode)
            except SyntaxError:
                raise error from None
            self.old |= bool(_ONLY_OLD.search(re.sub(_QUOTED, "''", text)))
            return tree

    def keep(self, tree: Any, place: Place, text: str, *more: Any) -> Source:
        self.sources.append(Source(tree, place, text, *more))
        return self.sources[-1]

    def expression(self, text: str, place: Place, lenient: bool = False) -> Source:
        return self.keep(self.parsed(f"({text}\n)", place, "eval", lenient), place, text)

    def statements(self, text: str, place: Place, defines: str = "") -> Source:
        self.stores.update(filter(None, [defines.rpartition(".")[0]]))
        return self.keep(self.parsed(text, place, "exec"), place, text)

    def block(self, lines: Sequence[Line], store: str, hidden: bool) -> Source:
        first, rows = lines[0], list[str]()
        for line in lines:
            rows += [""] * ((line.place.line or 0) - (first.place.line or 0) - len(rows))
            rows += (" " * (line.indent - first.indent) + line.text).split("\n")
        self.stores.update(filter(None, [store]))
        tree = self.parsed("\n".join(rows), first.place, "exec")
        return self.keep(tree, first.place, first.text, store, hidden)

    def parameters(self, text: str, place: Place, lenient: bool = False) -> Source:
        """As a lambda that has them."""
        return self.expression(f"lambda {text[1:-1]}\n: 0", place, lenient)

    def arguments(self, text: str, place: Place, lenient: bool = False) -> Source:
        """As a call of a function of ours that gives them back."""
        made = self.expression(f"f{text}", place, lenient)
        if isinstance(made.tree, ast.Call):
            made.tree.func = ast.Name(GATHER, ast.Load())
        return made

    def noting(self, collection: str, words: str, place: Place) -> Source:
        """What a menu does to its `set`, which may as well be a list."""
        made = self.statements(f"({collection}\n).add({words!r})", place)
        if isinstance(call := made.tree.body[0].value, ast.Call):
            call.func.attr = NOTE  # type: ignore[attr-defined]
        return made


def _numbered(tree: ast.AST, place: Place) -> bool:
    """Give each statement its `place`. False if the tree is too deep to be walked safely."""
    level: list[Any] = [tree]
    for _ in range(_DEEPEST):
        for node in level:
            if isinstance(node, ast.stmt):
                line = (place.line or 1) + getattr(node, "lineno", 1) - 1
                node.place = Place(place.file, line)  # type: ignore[attr-defined]
        if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
            return True
    return False
