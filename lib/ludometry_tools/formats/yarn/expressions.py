"""A precedence-climbing parser for Yarn's expressions."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

from ludometry.base.errors import Place
from ludometry.spec.hints import shown

from ..script.sources import NESTING, refuse, too_deep

NAME = r"[A-Za-z_\u00a8-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u2070-\u2fff\u3004-\U000effff]"
NAME = rf"{NAME}(?:{NAME}|[0-9])*"
_TOKEN = re.compile(
    r"\s*(?://.*)?"
    rf'(\$?{NAME}|[0-9]+(?:\.[0-9]+)?|"(?:[^"\\]|\\["\\])*"|>>|[-+*/%<>=!]=|&&|\|\||\S|$)'
)
_SPELLINGS = {"lte": "<=", "gte": ">=", "is": "==", "eq": "==", "lt": "<", "gt": ">", "neq": "!="}
_SPELLINGS |= {"&&": "and", "||": "or", "^": "xor", "!": "not", "to": "="}
_FIXES = {"=": "To compare, write == or is.", '"': r"Close the quotation. For a \ in it, write \\."}
#: From the loosest. `and` binds no tighter than `or`.
_LEVELS = ("and or xor", "== !=", "< <= > >=", "+ -", "* / %")
_LEVEL = {name: level for level, names in enumerate(_LEVELS) for name in names.split()}


class Tree(NamedTuple):
    """A syntax tree: a `value`, a `variable`, an enum's `case`, a `call`, or an operator by name.

    What an operator is `about` is whether a digit comes straight after it.
    """

    kind: str
    about: Any = None
    args: tuple["Tree", ...] = ()
    depth: int = 1

    def descend(self) -> Iterator["Tree"]:
        queue = [self]
        for tree in queue:
            yield tree
            queue += tree.args


class Written(NamedTuple):
    """An expression, with its source text and its place."""

    tree: Tree
    text: str
    place: Place


class Reader:
    """A tokeniser and parser, which reads on from a position in a line."""

    def __init__(self, line: str, position: int, place: Place) -> None:
        self.line, self.end, self.place, self._open = line, position, place, 0
        self._advance()

    def _advance(self) -> None:
        found = _TOKEN.match(self.line, self.end)
        assert found
        self.start, self.end = found.span(1)
        self.token = _SPELLINGS.get(found[1], found[1])

    def take(self, *tokens: str) -> str | None:
        if (token := self.token) not in tokens:
            return None
        self._advance()
        return token

    def fail(self, wanted: str) -> NoReturn:
        found = shown(self.line[self.start : self.end]) if self.token else "the end of the line"
        refuse(self.place, f"expected {wanted}, and found {found}", _FIXES.get(self.token, ""))

    def need(self, *tokens: str) -> str:
        return self.take(*tokens) or self.fail(" or ".join(tokens))

    def name(self, what: str, mark: str = "") -> str:
        if not re.fullmatch(re.escape(mark) + NAME, word := self.line[self.start : self.end]):
            self.fail(what)
        self._advance()
        return word.removeprefix(mark)

    def close(self, mark: str) -> int:
        """The position after a closing mark. What follows it is no expression."""
        if not self.line.startswith(mark, self.start):
            self.fail(mark)
        return self.start + len(mark)

    def expression(self) -> Written:
        start, tree = self.start, self._binary(0)
        return Written(tree, self.line[start : self.start].strip(), self.place)

    def _joined(self, kind: str, about: Any, *args: Tree) -> Tree:
        if (depth := 1 + max((arg.depth for arg in args), default=0)) > NESTING:
            too_deep(self.place)
        return Tree(kind, about, args, depth)

    def _binary(self, level: int) -> Tree:
        tree = self._unary()
        while _LEVEL.get(name := self.token, -1) >= level:
            touching = self.line[self.end : self.end + 1].isdigit()
            self._advance()
            tree = self._joined(name, touching, tree, self._binary(_LEVEL[name] + 1))
        return tree

    def _unary(self) -> Tree:
        self._open += 1
        if self._open > NESTING:
            too_deep(self.place)
        if name := self.take("-", "not"):
            tree = self._joined("negate" if name == "-" else name, None, self._unary())
        elif self.take("("):
            tree = self._binary(0)
            self.need(")")
        else:
            tree = self._value()
        self._open -= 1
        return tree

    def _value(self) -> Tree:
        token = self.token
        if token in ("true", "false") or re.match('[0-9]|".', token):
            self._advance()
            if token[0] == '"':  # Yarn keeps the backslash of an escape.
                return Tree("value", token.strip('"'))
            return Tree("value", float(token) if token[0].isdigit() else token == "true")
        if token.startswith("$"):
            return Tree("variable", self.name("a variable's name", "$"))
        name = "" if token == "." else self.name("a value")
        if self.take("."):
            return Tree("case", (name, self.name("the name of a case"), self.place, self.start))
        if not self.take("("):
            refuse(self.place, f"{shown(name)} is no value", f"A variable is written ${name}.")
        args: list[Tree] = []
        while not self.take(")"):
            if args and not self.take(","):
                self.fail(", or )")
            args.append(self._binary(0))
        return self._joined("call", name, *args)
