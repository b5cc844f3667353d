"""A parser for one line of a node's body, which gives the statements that are on it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ludometry.base.errors import Place

from ..script.sources import STATEMENT, refuse
from .expressions import Reader, Tree, Written

_KEYWORD = re.compile(
    r"<<\s*(if|elseif|else|endif|set|call|declare|jump|detour|return|enum|case|endenum|once"
    r"|endonce|local)(?=[\s>]|$)"
)
_KEYWORD_2 = re.compile(
    r"<<\s*((?:if|elseif|set|call|declare|jump|enum|case|local)(?=\s)|else|endif)"
)
_MARK = re.compile(r"\\.?|\{|#|<<|//|$")
_IN_COMMAND = re.compile(r"\{|>>?|$")
_TAG, _SPACE = re.compile(r"#\s*([^\s#$<]+)"), re.compile(r"\s*")


@dataclass(slots=True)
class YarnStatement:
    """A statement: a `line`, an option (`->`), one of a group (`=>`), a `command` or a keyword."""

    kind: str
    place: Place
    #: Its words, and the expressions among them.
    pieces: list[str | Written] = field(default_factory=list)
    tags: tuple[str, ...] = ()
    once: bool = False
    condition: Written | None = None
    name: str = ""
    value: Written | None = None
    #: The type of a declaration.
    detail: str = ""
    #: A group has a statement for each of its items, and an `if` one for each of its clauses.
    body: list["YarnStatement"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(p if isinstance(p, str) else f"{{{p.text}}}" for p in self.pieces)


def statements(line: str, place: Place, version: int) -> Iterator[YarnStatement]:
    if len(line) > STATEMENT:
        refuse(place, f"the line is longer than the limit of {STATEMENT:,} characters")
    line = line.strip()
    at = 0
    arrows = ("->", "=>") if version > 2 else ("->",)
    while (at := _skip(line, at)) < len(line) and not line.startswith("//", at):
        if line.startswith("<<", at):
            statement, at = _command(line, at, place, version)
        else:
            arrow = line[at : at + 2] if line.startswith(arrows, at) else ""
            statement = YarnStatement(arrow or "line", place)
            at = _skip(line, at + len(arrow))
            if line.startswith((*arrows, "===", r"\]"), at):
                refuse(place, f"the words of a line cannot begin with {line[at : at + 2]}")
            at = _line(statement, line, at, version)
        yield statement


def _skip(line: str, at: int) -> int:
    return _SPACE.match(line, at).end()  # type: ignore[union-attr]


def _tags(line: str, at: int) -> tuple[tuple[str, ...], int]:
    tags = []
    while found := _TAG.match(line, at := _skip(line, at)):
        tags.append(found[1])
        at = found.end()
    return tuple(tags), at


def _inline(statement: YarnStatement, line: str, at: int) -> int:
    reader = Reader(line, at, statement.place)
    statement.pieces.append(reader.expression())
    return reader.close("}")


def _line(statement: YarnStatement, line: str, at: int, version: int) -> int:
    place, words = statement.place, list[str]()
    while (found := _MARK.search(line, at)) and found[0][:1] in ("\\", "{"):
        words.append(line[at : found.start()])
        if found[0] == "{":
            statement.pieces.append("".join(words))
            words, at = [], _inline(statement, line, found.end())
        elif (escaped := found[0][1:]) in tuple("\\<>{}#/[]:"):
            words.append(found[0] if escaped in "[]:" else escaped)  # Those are the markup's own.
            at = found.end()
        else:
            refuse(place, f"{found[0]} is not an escape that Yarn has", r"For a \, write \\.")
    assert found
    statement.pieces.append("".join([*words, line[at : found.start()].rstrip()]))
    if not statement.text:
        fix = r"A tag must follow words, and not a command. To begin a line with #, write \#."
        refuse(place, "there are no words here", fix)
    if line.startswith("<<", at := found.start()):
        gate, at = _command(line, at, place, version)
        if gate.kind not in ("if", "once"):
            fix = "Put the command on a line of its own."
            refuse(place, "only <<if>>, or <<once>> in Yarn 3, can follow the words of a line", fix)
        statement.condition, statement.once = gate.condition, gate.once
    statement.tags, at = _tags(line, at)
    if at < len(line) and not line.startswith("//", at):
        fix = r"A condition comes before the tags, and a tag is one word. For a #, write \#."
        refuse(place, "only tags can follow a tag or a condition", fix)
    return len(line)


def _command(line: str, at: int, place: Place, version: int) -> tuple[YarnStatement, int]:
    if not (keyword := (_KEYWORD if version > 2 else _KEYWORD_2).match(line, at)):
        return _for_the_game(line, _skip(line, at + 2), place)
    made = YarnStatement(keyword[1], place)
    reader = Reader(line, keyword.end(), place)
    kind, made.once = made.kind, made.kind == "once"
    if kind == "local" or kind == "enum" and version == 2:
        refuse(place, f"<<{kind}>> is reserved, and does nothing in this version of Yarn")
    elif kind in ("if", "elseif") or made.once and reader.take("if"):
        made.condition = reader.expression()
    elif kind in ("set", "declare"):
        made.name = reader.name("a variable, which begins with $", "$")
        signs = ("=", "+=", "-=", "*=", "/=", "%=") if kind == "set" else ("=",)
        operator = reader.need(*signs)[:-1]
        made.value = value = reader.expression()
        if operator:
            tree = Tree(operator, None, (Tree("variable", made.name), value.tree))
            made.value = value._replace(tree=tree)
        if kind == "declare" and reader.take("as"):
            made.detail = reader.name("a type")
    elif kind in ("jump", "detour") and not reader.take("{"):
        name = reader.name("the title of a node")
        made.value = Written(Tree("value", name), name, place)
    elif kind in ("jump", "detour", "call"):
        made.value = reader.expression()
        if kind != "call":
            reader.need("}")
        elif made.value.tree.kind != "call":
            refuse(place, "<<call>> takes one call of a function, and nothing else")
    elif kind in ("enum", "case"):
        made.name = reader.name("a name")
        made.value = reader.expression() if kind == "case" and reader.take("=") else None
    elif kind == "else" and reader.token == "if":
        refuse(place, "`else if` is one word", "Write <<elseif ...>>.")
    return made, reader.close(">>")


def _for_the_game(line: str, at: int, place: Place) -> tuple[YarnStatement, int]:
    made = YarnStatement("command", place)
    while True:
        if not ((found := _IN_COMMAND.search(line, at)) and found[0]):
            refuse(place, "a command is not closed", "End it with >> on the same line.")
        made.pieces.append(line[at : found.start()])
        if found[0] == ">" or found[0] == ">>" and not made.text:
            refuse(place, "a command must have words, and no > among them", 'For a >, write {">"}.')
        if found[0] == ">>":
            made.kind = "stop" if made.text == "stop" else made.kind
            return made, found.end()
        at = _inline(made, line, found.end())
