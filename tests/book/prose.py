"""A page's prose: the expressions that it evaluates, and the numbers typed into it."""

import ast
import re

from markdown_it.renderer import RendererHTML
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

_PARSER = create_md_parser(
    MdParserConfig(enable_extensions={"colon_fence", "deflist", "dollarmath"}), RendererHTML
)
_NOT_PROSE = {"code", "code-block", "code-cell", "literalinclude", "include", "math", "raw"}
_DIRECTIVE = re.compile(r"\s*\{([\w:-]+)\}\s*(.*)")
_OPTION = re.compile(r"\A(\s*:[\w-]+:.*\n)+")

_DIGITS = re.compile(r"(?<![A-Za-z_\d])(?<![A-Z]-)\d+(?:[.,]\d+)*")  # but not log2 or UTF-8
_WORDS = re.compile(
    r"(?<!per )\b(eleven|twelve|(thir|four|fif|six|seven|eigh|nine)teen"
    r"|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion)\b",
    re.IGNORECASE,
)
_BARE = re.compile(r"[\d\s.,{}\\%‰]*\d[\d\s.,{}\\%‰]*")


def _tokens(markdown):
    """Tokens in reading order, with inline ones and those inside directives brought up."""
    for token in _PARSER.parse(markdown):
        directive = _DIRECTIVE.match(token.info) if token.type.endswith("fence") else None
        if directive and directive[1] not in _NOT_PROSE:
            if directive[1] not in ("figure", "image"):
                yield from _tokens(directive[2])
            yield from _tokens(_OPTION.sub("", token.content))
        else:
            yield token
            yield from token.children or ()


def evaluated(markdown):
    """The expression of each {eval} role."""
    found = (token for token in _tokens(markdown) if token.type == "myst_role")
    return [token.content.strip() for token in found if token.meta["name"] == "eval"]


def links(markdown):
    """The words and the address of each link."""
    found, address = [], None
    for token in _tokens(markdown):
        if token.type in ("link_open", "link_close"):
            address = token.attrs.get("href")
            found += [["", address]] if address else []
        elif address:
            found[-1][0] += token.content or " "
    return found


def section_of(address):
    """The number of the section to which a link leads, if it does."""
    found = re.match(r"(?:\.\./)?0?(\d+)-[\w-]+\.md", address)
    return found and found[1]


def roles(markdown):
    """The names of the roles that a text uses."""
    return {token.meta["name"] for token in _tokens(markdown) if token.type == "myst_role"}


def numbers(text):
    """The numbers written in digits, without their thousands separators."""
    return [number.replace(",", "") for number in _DIGITS.findall(text.replace("{,}", ""))]


def typed(markdown, headlines=frozenset(), *, strict=True):
    """Each typed number that no <data> element marks, with the words around it.

    Formulas and inline code may hold numbers, as definitions do, but may not be just a number or
    hold one of the `headlines`. Unless `strict`, only the headlines are looked for.
    """
    found, marked, title, cited = [], False, False, None
    for token in _tokens(markdown):
        text = token.content
        if token.type in ("heading_open", "heading_close"):
            title = token.tag == "h1" and token.nesting == 1
        elif token.type == "inline":
            marked = False  # a mark left open ends with its paragraph
        elif token.type == "html_inline" and text in ("<data>", "</data>"):
            marked = text == "<data>"
        elif token.type in ("link_open", "link_close"):
            cited = section_of(token.attrs.get("href", ""))  # whose number another test checks
        elif marked or title or cited:
            continue
        elif token.type in ("text", "html_block") and strict:
            text = re.sub(r"(?s)<data>.*?</data>|<!--.*?-->|<[^>]*>|https?://\S+", "", text)
            for match in (*_DIGITS.finditer(text), *_WORDS.finditer(text)):
                found.append((match[0], text[max(match.start() - 30, 0) : match.end() + 30]))
        elif token.type in ("text", "code_inline") or token.type.startswith("math"):
            bare = strict and _BARE.fullmatch(text)
            found += [(n, text) for n in numbers(text) if bare or n in headlines]
        elif token.type == "myst_role" and token.meta["name"] == "eval":
            found += [(n, text) for n in numbers(text) if _is_constant(text) or n in headlines]
    return found


def _is_constant(expression):
    return not any(isinstance(node, ast.Name) for node in ast.walk(ast.parse(expression.strip())))


def typed_in_code(source):
    """Numbers of two digits or more typed into a caption, an alt text or a sentence to say."""
    texts = []
    for node in ast.walk(parsed(source)):
        if isinstance(node, ast.keyword) and node.arg in ("caption", "alt"):
            texts.append(node.value)
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "nb.say":
            texts += node.args
    parts = [part for t in texts for part in (t.values if isinstance(t, ast.JoinedStr) else [t])]
    words = [str(part.value) for part in parts if isinstance(part, ast.Constant)]
    return [(number, text) for text in words for number in numbers(text) if len(number) > 1]


def parsed(source):
    return ast.parse(re.sub(r"(?m)^[%!].*", "", source))  # without IPython's magics


def _assigned(node):
    """The names that a piece of code binds in its own scope."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        return {node.id}
    inner = [] if isinstance(node, ast.comprehension) else ast.iter_child_nodes(node)
    return set().union(*map(_assigned, inner))


def rebound(cells):
    """Names that a sentence uses and a later cell assigns to."""
    used, found = set(), set()
    for cell in cells:
        if cell.cell_type == "code":
            found |= used & _assigned(parsed(cell.source))
            continue
        for expression in evaluated(cell.source):
            nodes = list(ast.walk(parsed(expression)))
            names = [node for node in nodes if isinstance(node, ast.Name)]
            own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
            own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
            used |= {name.id for name in names} - own
    return sorted(found)
