"""The HTML renderer: sections of paragraphs, tables and charts, as one self-contained page."""

import re
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from typing import NamedTuple, TypeAlias

from ludometry.base.fingerprints import SEAL, sealed
from ludometry.base.words import clipped
from ludometry.draw.charts import Chart
from ludometry.output.html import tables
from ludometry.output.html.markup import Content, Html, el, join, lines, stylesheet

from ..views.blocks import Bar, Block, Cell, Cited, Table, number

MOST_ROWS, _MOST_IN_A_CELL, _LONGEST_CELL = 300, 40, 300
# The page asks for nothing, and tells the browser to hold it to that.
_HEAD = Html(
    '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">\n'
    '<meta http-equiv="Content-Security-Policy"'
    " content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)

#: What a section holds: the blocks of a view, and what only a page can show.
Part: TypeAlias = Block | Chart | Html


class Section(NamedTuple):
    """A part of the page with a heading and a link to it. One with no content is left out."""

    id: str
    heading: str
    content: Iterable[Part]


def document(title: str, about: str, verdict: str, sections: Sequence[Section]) -> str:
    """A whole page, with its styles inside it."""
    styles = stylesheet() + files(__package__).joinpath("report.css").read_text("utf-8")
    head = [_HEAD, el("title", f"{title}: Ludometry report"), el("style", Html(styles))]
    links, main = [], []
    for id, heading, content in sections:
        if parts := list(filter(None, map(render, content))):
            links.append(el("a", heading, href=f"#{id}"))
            main.append(el("section", lines([el("h2", heading), *parts]), id=id))
    verdict = f"{verdict.capitalize()}."
    top = [el("p.about", about), el("h1", title), el("p.verdict", verdict), el("nav", lines(links))]
    body = el("body", el("div.lm-output", el("header", lines(top)), el("main", lines(main))))
    page = el("html", el("head", lines(head)), body, Html(f"\n<!-- {SEAL} -->\n"), lang="en")
    return sealed(f"<!DOCTYPE html>\n{page.source}\n")


def render(part: Part) -> Html | None:
    if isinstance(part, str):
        return prose(part)
    if isinstance(part, Table):
        return _table(part)
    # A chart's own writer has escaped its text.
    return part if isinstance(part, Html) else Html(part.html())


def _table(table: Table) -> Html | None:
    if not (every := list(table.rows)):
        return None
    cells = (map(_cell, row) for row in every[:MOST_ROWS])
    columns = [column for column in zip(table.names, *cells, strict=True) if any(column[1:])]
    names, *rows = zip(*columns, strict=True)
    note = table.note
    if len(every) > MOST_ROWS:
        note = f"The first {MOST_ROWS} of {len(every):,} rows. {note}".strip()
    html = tables.table(names, rows, table.classes, note)
    if table.summary:
        html = folded(table.summary, html)
    return join(el("h3", table.title), html) if table.title else html


def _cell(cell: Cell) -> str | Html:
    match cell:
        case Bar():
            return ""
        case str():
            return clipped(cell, _LONGEST_CELL)
        case Cited(reference, text) if reference and text:
            return el("span", _cell(text), " ", el("span.lm-detail", reference))
        case Cited(reference, text):
            return reference or _cell(text)
        case list():
            items = [el("li", _cell(item)) for item in cell[:_MOST_IN_A_CELL]]
            if more := cell[_MOST_IN_A_CELL:]:
                items.append(el("li", f"and {len(more):,} more"))
            return el("ul", lines(items))
    return number(cell)


def prose(sentences: str, name: str = "p") -> Html:
    """An element in whose text `backticks` set off code. A quotation is left as it is."""
    parts = enumerate(re.split("(“[^”]*”|`[^`]+`)", sentences))
    return el(name, (_code(p[1:-1]) if n % 2 and p[0] == "`" else p for n, p in parts))


def _code(words: str) -> Html:
    return el("code.flag" if re.fullmatch(r"--[\w -]{1,20}", words) else "code", words)


def folded(summary: str, *content: Content, shown: bool = False) -> Html:
    """Content that opens with a click, and is open in print."""
    return el("details", el("summary", summary), *content, open="open" if shown else None)


def method_section(terms: Mapping[str, str]) -> Section:
    """The closing section: a definition list, without the terms that have nothing to say."""
    items = (join(el("dt", term), prose(said, "dd")) for term, said in terms.items() if said)
    return Section("method", "How this was counted", [el("dl", lines(items))])
