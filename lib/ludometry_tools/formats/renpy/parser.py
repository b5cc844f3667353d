"""Ren'Py's statements, from its lines."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from ludometry.base.errors import Place
from ludometry.spec.hints import closest

from ..script.sources import refuse
from .cursor import WORD, Cursor, code_in, unquoted
from .lines import Line, descend, vocabulary
from .python.parsing import PythonParser, Source

#: Statements that only present.
PRESENTING = vocabulary(
    """camera hide image layeredimage nvl pass play queue rpy scene show stop style testcase
    testsuite transform translate voice window with"""
)
_STEERING = ("label", "menu", "jump", "call", "return", "define", "default", "python", "elif")
_INTEGER, _DOTTED = re.compile(r"[-+]?\d{1,9}\b"), re.compile(rf"{WORD}(?:\.{WORD})*")
_ATTRIBUTE = re.compile(r"@|-?(?![rRuUfF][\"'])[\w\u00a0-\ufffd]+")
_REGISTERS = re.compile(r"""register_statement\(\s*(?:name\s*=\s*)?u?["']([\w ]+)""")
_OF_SCRIPT = re.compile(r"""block\s*=\s*u?["']script""")
_ASSIGNS = re.compile(r"(?:[-+*/|%]|//)?=|[.(\[]")


@dataclass(slots=True)
class Statement:
    """Its `kind` is its first word, or `say`, `choice`, `clause`, `python`, `own` or `unknown`."""

    kind: str
    place: Place
    #: A label, a screen, or who speaks.
    name: str = ""
    text: str = ""
    code: Source | None = None
    #: The arguments of a call, the parameters of a label, or what a choice does to its menu's set.
    more: Source | None = None
    body: list["Statement"] = field(default_factory=list)
    #: What a line hands to its speaker besides its words, or a menu to its screen.
    arguments: str = ""


@dataclass
class Script:
    """All the files of a game. What is `early` is run before play, in order of priority."""

    files: list[list[Statement]] = field(default_factory=list)
    early: list[tuple[float, Statement]] = field(default_factory=list)
    defaults: list[tuple[float, Statement]] = field(default_factory=list)
    screens: list[tuple[float, Line]] = field(default_factory=list)
    #: Names that statements which only present define, such as transforms.
    presented: set[str] = field(default_factory=set)
    #: The code in such statements, by its text, and the files that ask for Python 3.
    drawn: dict[str, Source] = field(default_factory=dict)
    python3: set[str] = field(default_factory=set)
    #: Every name in such statements, and in screens.
    shown: set[str] = field(default_factory=set)
    puzzling: bool = False


def own_statements(files: list[list[Line]]) -> dict[str, bool]:
    """The statements that a game defines for itself, and whether the block of each is script."""
    lines = (line.text for top in files for line in descend(top))
    found = ((_REGISTERS.search(text), text) for text in lines)
    return {name[1]: bool(_OF_SCRIPT.search(text)) for name, text in found if name}


class StatementParser:
    """It is `sure` of what is no statement, unless there is code that might make one."""

    def __init__(
        self,
        python: PythonParser,
        own: Mapping[str, bool],
        passed: Callable[[Line], bool],
        sure: bool,
    ) -> None:
        self.python, self.own, self.passed, self.sure = python, own, passed, sure
        self.script = Script()

    def file(self, lines: list[Line]) -> None:
        self._offset, self._global = 0, ""
        self._priority: int | None = None
        self.script.files.append(self._block(lines))

    def _block(self, lines: list[Line]) -> list[Statement]:
        """A label is the one that local labels belong to only as far as the end of its block."""
        body: list[Statement] = []
        chain, outer = None, self._global
        for line in lines:
            cursor = Cursor(line)
            if word := cursor.word("if", "elif", "else"):
                if word == "if":
                    body.append(chain := Statement("if", line.place))
                elif not chain:
                    refuse(line.place, f"this `{word}` follows no `if`", "Check its indentation.")
                chain.body.append(self._clause(word, cursor))
                chain = chain if word != "else" else None
            else:
                chain = None
                body += () if self.passed(line) else self._statement(cursor)
        self._global = outer
        return body

    def _clause(self, word: str, cursor: Cursor) -> Statement:
        line, made = cursor.line, Statement("clause", cursor.line.place)
        if word == "else" and cursor.word("if"):
            refuse(line.place, "`else if` is not a statement", "Write elif.")
        if word != "else":
            test = cursor.before_colon()
            made.code = self.python.expression("False" if self.passed(line) else test, line.place)
        made.body = self._block(cursor.colon())
        return made

    def _statement(self, cursor: Cursor) -> Iterator[Statement]:
        line = cursor.line
        if cursor.mark("$"):
            code = self.python.statements(cursor.rest or cursor.fail("some Python"), line.place)
            cursor.at = len(cursor.text)
            cursor.end()
            yield Statement("python", line.place, code=code)
            return
        word = cursor.word()
        if own := [name for name in self.own if re.match(rf"{name}\b", line.text)]:
            name = max(own, key=len)
            body = self._block(line.block) if self.own[name] else []
            words = " ".join(each.text for each in (line, *descend([] if body else line.block)))
            yield Statement("own", line.place, name, words.removeprefix(name), body=body)
        elif word in ("show", "hide", "call") and cursor.word("screen"):
            yield self._screen_use(word, cursor)
        elif reader := getattr(self, f"_read_{word}", None):
            yield from reader(cursor) or ()
        elif word in PRESENTING and not (word == "nvl" and cursor.ahead(('"', "'"))):
            yield from self._presenting(word, cursor)
        else:
            yield from self._said(Cursor(line)) or [self._unread(word, cursor)]

    def _presenting(self, word: str, cursor: Cursor) -> Iterator[Statement]:
        line, script = cursor.line, self.script
        script.presented.update([cursor.word()] * (word == "transform"))
        cursor.end() if word == "pass" else None
        for each in (line, *descend(line.block)) if word != "translate" else ():
            self._draw(each.text, each.place)
        script.python3.update([line.place.file] * (line.text.split() == ["rpy", "python", "3"]))
        if re.search(r"\bwith +Pause\b", line.text):
            yield Statement("pause", line.place)

    def _draw(self, text: str, place: Place) -> None:
        self.script.shown.update(_DOTTED.findall(text))
        for part in code_in(text):
            if part not in self.script.drawn:
                self.script.drawn[part] = self.python.expression(part, place, lenient=True)

    def _unread(self, word: str, cursor: Cursor) -> Statement:
        place = cursor.line.place
        if not word:
            Cursor(cursor.line).fail("a statement")
        if cursor.match(_ASSIGNS):
            refuse(place, "this is not a statement", "If it is Python, begin it with $.")
        meant = closest(word, _STEERING) if self.sure else None
        if meant and (sorted(meant) == sorted(word.lower()) or meant == word.lower()[:-1]):
            refuse(place, f"there is no statement `{word}`", f"Did you mean `{meant}`?")
        self.script.puzzling = True
        return Statement("unknown", place, word)

    def _said(self, cursor: Cursor) -> list[Statement]:
        line, who = cursor.line, cursor.operand()
        quoted = bool(who) and Cursor(Line(line.place, 0, who)).string()
        before = cursor.at
        while not quoted and cursor.match(_ATTRIBUTE):
            pass
        what = cursor.string()
        if quoted and not what:
            cursor.at, who, what = len(quoted), "", quoted
        if not what or not before:
            return []
        self._draw(after := cursor.rest, line.place)
        while cursor.brackets() or cursor.word("nointeract"):
            pass
        after = after.removesuffix(cursor.rest)
        while cursor.word("with", "id") and cursor.expression():
            cursor.word("nointeract")
        if cursor.ahead(":"):
            refuse(line.place, "this choice is in no menu", "Check its indentation.")
        if cursor.rest and who and not quoted and not self.sure:
            return []
        cursor.end()
        parts = re.split(r"\n *\n", what) if len(what) > 6 and what[:3] == what[0] * 3 else []
        texts = [unquoted(f"'{part.strip(what[0]).strip()} '").strip() for part in parts]
        said = filter(None, texts) if parts else [unquoted(what)]
        given = after if "(" in after else ""
        return [Statement("say", line.place, who, text, arguments=given) for text in said]

    def _label(self, cursor: Cursor, declared: bool = False) -> str:
        name = cursor.label() or cursor.fail("the name of a label")
        if local := name.startswith("."):
            name = self._global + name
        if declared and not local:
            self._global = name.partition(".")[0]
        return name

    def _read_label(self, cursor: Cursor) -> list[Statement]:
        made = Statement("label", cursor.line.place, self._label(cursor, True))
        if parameters := cursor.brackets():
            made.more = self.python.parameters(parameters, made.place)
        cursor.word("hide")
        made.body = self._block(cursor.colon(may_be_empty=True))
        return [made]

    def _read_jump(self, cursor: Cursor, kind: str = "jump") -> list[Statement]:
        made = Statement(kind, cursor.line.place)
        if cursor.word("expression"):
            target = cursor.expression() or cursor.fail("an expression")
            made.code, made.text = self.python.expression(target, made.place), self._global
        else:
            made.name = self._label(cursor)
        after = []
        if kind == "call":
            cursor.word("pass")
            if (arguments := cursor.brackets())[1:-1].strip():
                made.more = self.python.arguments(arguments, made.place)
            if cursor.word("from"):
                after.append(Statement("from", made.place, self._label(cursor)))
        cursor.end()
        return [made, *after]

    def _read_call(self, cursor: Cursor) -> list[Statement]:
        return self._read_jump(cursor, "call")

    def _read_return(self, cursor: Cursor) -> list[Statement]:
        place, value, cursor.at = cursor.line.place, cursor.rest, len(cursor.text)
        cursor.end()
        code = self.python.statements(f"_return = ({value or None}\n)", place)
        return [Statement("return", place, text=value, code=code)]

    def _read_while(self, cursor: Cursor) -> list[Statement]:
        made = self._clause("while", cursor)
        made.kind = "while"
        return [made]

    def _read_pause(self, cursor: Cursor) -> list[Statement]:
        self._draw(cursor.rest, cursor.line.place)
        return [Statement("pause", cursor.line.place)]

    def _screen_use(self, word: str, cursor: Cursor) -> Statement:
        place = cursor.line.place
        if cursor.word("expression"):
            name = cursor.expression()
            cursor.word("pass")
        else:
            name = repr(cursor.word() or cursor.fail("the name of a screen"))
        given = cursor.brackets()[1:-1].strip().removesuffix(",")
        self._draw(cursor.rest, place)
        if layer := re.search(r"\bonlayer +(\w+)", cursor.rest):
            given += f"\n{',' * bool(given)} {'_' * (word != 'hide')}layer={layer[1]!r}"
        if tag := re.search(r"\bas +(\w+)", cursor.rest):
            given += f"\n{',' * bool(given)} _tag={tag[1]!r}"
        call = f"renpy.{word}_screen({name}, {given}\n)"
        code = self.python.statements(f"_return = {call}" if word == "call" else call, place)
        return Statement("python", place, code=code)

    def _read_menu(self, cursor: Cursor) -> list[Statement]:
        menu, captions, kept = Statement("menu", cursor.line.place), list[Statement](), ""
        menu.name = "" if cursor.ahead((":", "(")) or not cursor.rest else self._label(cursor, True)
        menu.arguments = cursor.brackets()
        self._draw(menu.arguments, menu.place)
        items = [Cursor(line) for line in cursor.colon()]
        for item in items:
            kept = item.rest if item.word("set") else kept
        for item in (item for item in items if not item.at and not item.word("with")):
            if item.text.endswith(":") and (words := item.string()):
                menu.body.append(self._choice(item, unquoted(words), kept))
            elif item.line.block and item.string():
                refuse(item.line.place, "a colon is missing at the end of this choice")
            else:
                said = self._said(item)
                captions += said or Cursor(item.line).fail("a choice, in quotation marks")
        if not menu.body:
            refuse(menu.place, "this menu has no choice")
        menu.body[:0], menu.text = captions, kept
        return [menu]

    def _choice(self, cursor: Cursor, words: str, kept: str) -> Statement:
        made = Statement("choice", cursor.line.place, text=words)
        self._draw(cursor.brackets(), made.place)
        tests = [cursor.before_colon()] if cursor.word("if") else []
        tests = ["False"] if self.passed(cursor.line) else tests
        if kept:
            tests = [f"{words!r} not in {kept}", *(f"({test})" for test in tests)]
            made.more = self.python.noting(kept, words, made.place)
        made.code = self.python.expression(" and ".join(tests), made.place) if tests else None
        made.body = self._block(cursor.colon())
        return made

    def _read_python(self, cursor: Cursor) -> list[Statement]:
        early, hidden = cursor.word("early"), cursor.word("hide")
        store = cursor.match(_DOTTED) if cursor.word("in") else ""
        lines = list(descend(cursor.colon()))
        code = self.python.block(lines, store, bool(hidden))
        made = Statement("python", cursor.line.place, code=code)
        self.script.early += [(-float("inf"), made)] * bool(early)
        return [] if early else [made]

    def _read_init(self, cursor: Cursor) -> None:
        if cursor.word("offset"):
            cursor.mark("=") or cursor.fail("=")
            self._offset = int(cursor.match(_INTEGER) or cursor.fail("a whole number"))
            return
        outer, priority = self._priority, int(cursor.match(_INTEGER) or 0) + self._offset
        self._priority = priority
        if cursor.ahead(":") or not cursor.rest:
            body = self._block(cursor.colon())
        elif cursor.ahead("init"):
            cursor.fail("a statement")
        else:
            body = self._block([Line(cursor.line.place, 0, cursor.rest, cursor.line.block)])
        self._priority = outer
        self.script.early.append((priority, Statement("init", cursor.line.place, body=body)))

    def _read_define(self, cursor: Cursor, kind: str = "define") -> list[Statement]:
        priority = int(cursor.match(_INTEGER) or 0) + self._offset
        place, whole = cursor.line.place, cursor.rest
        name = cursor.match(_DOTTED) or cursor.fail("the name of a variable")
        index = cursor.brackets("[")
        sign = next(filter(cursor.mark, ("+=", "|=", "=")), "") or cursor.fail("=")
        value = cursor.rest or cursor.fail("a value")
        cursor.at = len(cursor.text)
        cursor.end()
        code = self.python.statements(f"{name}{index} {sign} ({value}\n)", place, defines=name)
        code.text = whole
        made = Statement(kind, place, name, code=code)
        if kind == "default":
            rank = priority if self._priority is None else self._priority
            self.script.defaults.append((rank, made))
        early = kind == "define" or name.startswith("persistent.")
        if early and self._priority is None:
            self.script.early.append((priority, made))
        return [made] if early and self._priority is not None else []

    def _read_default(self, cursor: Cursor) -> list[Statement]:
        return self._read_define(cursor, "default")

    def _read_screen(self, cursor: Cursor) -> None:
        priority = self._offset - 500 if self._priority is None else self._priority
        self.script.screens.append((priority, cursor.line))
        for each in descend(cursor.line.block):
            self.script.shown.update(_DOTTED.findall(each.text))


def every(body: list[Statement]) -> Iterator[Statement]:
    stack = body[::-1]
    while stack:
        yield (statement := stack.pop())
        stack += statement.body[::-1]
