"""A whole game parsed, with every name in its Python told apart."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence

from ludometry.base.errors import Place

from .files import Game
from .lines import Line, blocks, descend
from .parser import Script, StatementParser, every, own_statements
from .python.effects import EffectAnalysis, text_of
from .python.known import Environment
from .python.parsing import PythonParser, Source
from .python.resolver import External, parameters, resolve
from .screens import screens_in
from .text import Field, pieces, plain


class PassOver:
    """The lines and statements that are to be passed over."""

    def __init__(self, wanted: Sequence[str]) -> None:
        self.wanted = {each: f"/{each}".replace("\\", "/") for each in wanted}
        self.used = set[str]()

    def place(self, place: Place, text: str = "") -> bool:
        if not self.wanted:
            return False
        whole = f"/{place}".replace("\\", "/")
        found = {each for each, tail in self.wanted.items() if whole.endswith(tail)}
        found |= {each for each in self.wanted if re.match(rf"{re.escape(each)}\b", text)}
        self.used |= found
        return bool(found)

    def line(self, line: Line) -> bool:
        return self.place(line.place, line.text)


class ParsedGame:
    """`answered` are the `externals` that it calls or reads."""

    def __init__(
        self, game: Game, skipping: PassOver, given: Collection[str], externals: Collection[str]
    ) -> None:
        self.game, self.skipping, python = game, skipping, PythonParser()
        files = [blocks(*file) for file in game.scripts]
        own = own_statements(files)
        parser = StatementParser(
            python, own, skipping.line, not (own or game.sealed or game.elsewhere)
        )
        for lines in files:
            parser.file(lines)
        self.script: Script = parser.script
        self.statements = [each for body in self.script.files for each in every(body)]
        self.labels = [s.name for s in self.statements if s.name and s.kind in ("label", "menu")]
        #: The expression of each `[field]` and of each speaker.
        self.fields: dict[str, Source] = {}
        for each in (each for each in self.statements if each.kind in ("say", "choice")):
            written = (part.expression for part in pieces(each.text) if isinstance(part, Field))
            for text in (*written, *filter(None, [each.name])):
                if text not in self.fields:
                    self.fields[text] = python.expression(text, each.place, lenient=True)
        ranked = sorted(self.script.screens, key=lambda pair: pair[0])
        self.screens = screens_in([line for _, line in ranked], python, skipping.line)
        self.sources = python.sources
        self.env = env = Environment(
            labels={*self.labels, *(each.name for each in self.statements if each.kind == "from")},
            libraries=frozenset(name for name, words in game.modules.items() if not words),
            presented=self.script.presented,
            elsewhere=game.elsewhere,
            sealed=game.sealed or self.script.puzzling,
            python2=game.python2 or python.old,
            python3=self.script.python3,
            given=frozenset(given),
        )
        heads = (each.more.tree for each in self.statements if each.kind == "label" and each.more)
        passed = {name for head in heads if hasattr(head, "args") for name in parameters(head.args)}
        env.bound |= {*passed, "_return"}
        self.answered = resolve(env, self.sources, python.stores, externals)
        for source in self.fields.values():
            source.tree = _AsInText(env).visit(source.tree)
        trees = {name: screen.source.tree for name, screen in self.screens.items()}
        passed.update(name for each in self.screens.values() for name in each.source.parameters)
        self.analysis = EffectAnalysis(env, self.sources, trees, passed)
        #: The text in its code, and the names from outside it that it uses.
        self.strings = {text_of(node) for node in self.analysis.nodes}
        self.paths = {node.path for node in self.analysis.nodes if isinstance(node, External)}

    def texts(self) -> Iterator[tuple[str, Place]]:
        """All that might be shown, and so might have a hyperlink."""
        for source in self.sources:
            yield from ((text_of(node), source.place) for node in ast.walk(source.tree))
        for _, screen in self.script.screens:
            yield from ((line.text, line.place) for line in descend(screen.block))
        yield from ((each.text, each.place) for each in self.statements)

    def title(self) -> str:
        for node in self.analysis.nodes:
            target = node.targets[0] if isinstance(node, ast.Assign) else None
            if getattr(target, "path", "") == "config.name":
                texts = (each.value for each in ast.walk(node.value) if type(each) is ast.Constant)
                return plain(next((text for text in texts if type(text) is str), ""))
        return ""


class _AsInText(ast.NodeTransformer):
    """A field looks first in the `interpolate` store, and `[bag[rope]]` may mean the word rope."""

    def __init__(self, env: Environment) -> None:
        self.env = env

    def visit_Name(self, node: ast.Name | External) -> ast.expr:
        name = f"interpolate.{getattr(node, 'id', None) or node.path}"  # type: ignore[union-attr]
        if name not in self.env.bound:
            return node
        self.env.read.add(name)
        return ast.Name(name, ast.Load())

    visit_Outside = visit_Name

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        word = getattr(node.slice, "id", "") or getattr(node.slice, "path", "")
        if word and word not in self.env.bound and word[0] != "#":
            node.slice = ast.Constant(word)
        return self.generic_visit(node)
