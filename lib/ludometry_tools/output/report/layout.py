"""The frame of the page, and the few shapes that its sections are made of."""

import re
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from typing import NamedTuple

from ludometry.base.ours import SEAL, sealed
from ludometry.draw.charts import Chart
from ludometry.output.html import tables
from ludometry.output.html.markup import Content, Html, el, join, lines, stylesheet

MOST_ROWS = 300
# The page asks for nothing, and tells the browser to hold it to that.
_HEAD = Html(
    '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">\n'
    '<meta http-equiv="Content-Security-Policy"'
    " content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)


class Section(NamedTuple):
    id: str
    heading: str
    content: Sequence[Content]


def document(title: str, about: str, verdict: str, sections: Sequence[Section]) -> str:
    """A whole page, with its styles inside it."""
    styles = stylesheet() + files(__package__).joinpath("report.css").read_text("utf-8")
    head = [_HEAD, el("title", f"{title}: Ludometry report"), el("style", Html(styles))]
    links = (el("a", section.heading, href=f"#{section.id}") for section in sections)
    top = [el("p.about", about), el("h1", title), el("p.verdict", verdict), el("nav", lines(links))]
    parts = (el("section", lines([el("h2", s.heading), *s.content]), id=s.id) for s in sections)
    body = el("body", el("div.lm-output", el("header", lines(top)), el("main", lines(parts))))
    page = el("html", el("head", lines(head)), body, Html(f"\n<!-- {SEAL} -->\n"), lang="en")
    return sealed(f"<!DOCTYPE html>\n{page.source}\n")


def prose(sentences: str, name: str = "p") -> Html:
    """A paragraph in which `backticks` set off code. A quotation is left as it is."""
    parts = enumerate(re.split("(“[^”]*”|`[^`]+`)", sentences))
    return el(name, (_code(p[1:-1]) if n % 2 and p[0] == "`" else p for n, p in parts))


def _code(words: str) -> Html:
    return el("code.flag" if re.fullmatch(r"--[\w -]{1,20}", words) else "code", words)


def table(
    names: Sequence[str],
    rows: Iterable[Sequence[str | Html]],
    classes: Mapping[int, str] | None = None,
    note: str = "",
) -> Html | None:
    """A table of at most `MOST_ROWS` rows, which says so if there were more; None for no rows."""
    every = list(rows)
    if len(every) > MOST_ROWS:
        note = f"The first {MOST_ROWS} of {len(every):,} rows. {note}".strip()
    return tables.table(names, every[:MOST_ROWS], classes, note) if every else None


def folded(summary: str, *content: Content, shown: bool = False) -> Html:
    """Content that opens with a click, and is open in print."""
    return el("details", el("summary", summary), *content, open="open" if shown else None)


def terms(pairs: Iterable[tuple[str, str]]) -> Html:
    """Terms, each with a few sentences."""
    return el("dl", lines(join(el("dt", term), prose(said, "dd")) for term, said in pairs))


def figure(chart: Chart) -> Html:
    """A chart, whose own writer has escaped its text."""
    return Html(chart.html())
