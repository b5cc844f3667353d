"""The list of what moved in the book, which a failed test and a refresh both print."""

import re
from typing import NamedTuple

from book._ext.ludometry_book.quotations import line_of
from ludometry.notebook.claims import LAPSED

from . import pages, prose
from .differences import in_outputs, shortened
from .published import FITTED

#: The most differences to list for one table, chart or text.
_MOST = 2


class Move(NamedTuple):
    """A line of the list. Its `kind` is `value`, or `claim` for a sentence that became untrue."""

    page: str
    line: int
    kind: str
    pinned: bool
    text: str


def _is_pinned(old):
    return bool(FITTED.intersection(prose.numbers(old)))


def _line(text, position):
    return text.count("\n", 0, max(position, 0)) + 1


def _values(outputs):
    """The expression and the value of each {eval}, from the cell that prints them."""
    printed = "".join(output.get("text", "") for output in outputs)
    pairs = (line.partition(" -> ")[::2] for line in printed.splitlines())
    return [(expression, value.strip("'\"")) for expression, value in pairs]


def _in_sentences(text, paragraphs, old, new):
    """Each value of a sentence that moved, with the words on either side of it."""
    position = max(text.find(paragraphs), 0)
    values = dict(_values(new))
    for expression, was in _values(old):
        now = values.get(expression, was)
        written = r"\s+".join(map(re.escape, expression.split()))
        role = re.compile(rf"\{{eval\}}`+\s*{written}\s*`+").search(text, position)
        start, position = role.span() if role else (position, position)
        if was != now:
            before, after = (
                re.sub(r"\{eval\}`+[^`]*`+|\]\([^)]*\)|[*[]|</?data>", _bare, part)
                for part in (text[:start].rpartition("\n\n")[2], text[position:].split("\n\n")[0])
            )
            words = " ".join(f"{before}[{shortened(was)}]{after}".split())
            around = re.search(
                rf"(\S+ ){{0,5}}\S*\[{re.escape(shortened(was))}\]\S*( \S+){{0,4}}", words
            )
            yield _line(text, start), was, f"“{around[0]}”: {shortened(was)} → {shortened(now)}"


def _bare(markup):
    return "…" if markup[0].startswith("{eval}") else ""


def _in_display(text, source, old, new):
    """The first differences in what a cell shows, with those in pinned figures ahead."""
    line, differences = _line(text, text.find(source)), in_outputs(old, new)
    distinct = {}
    for each in sorted(differences, key=lambda each: not _is_pinned(each.old)):
        distinct.setdefault((each.old, each.new), each)
    shown = list(distinct.values())[:_MOST]
    for each in shown:
        more = len(differences) - len(shown) if each is shown[-1] else 0
        rest = f" (and {more} more in this cell)" if more else ""
        yield line, each.old, f"{each.where}: {each.old} → {each.new}{rest}"


def lapsed(page, outputs):
    """The claims that failed, among some outputs."""
    for output in outputs:
        if claim := output.get("metadata", {}).get(LAPSED):
            line = line_of(claim["sentence"], page.read_text("utf-8")) or 1
            heading, why = output["data"]["text/plain"].splitlines()[:2]
            text = f"{heading} {shortened(why, 160)}"
            yield Move(pages.address(page), line, "claim", claim["pinned"], text)


def in_cell(page, notebook, cell, outputs, edited=None):
    """What moved in one cell of a recorded notebook, which now gives these outputs.

    `edited` is the source of the cell, if that has changed since it was recorded.
    """
    text = page.read_text("utf-8")
    if "sentences" in cell.metadata.get("tags", ()):
        number = next(n for n, each in enumerate(notebook.cells) if each is cell)
        found = _in_sentences(text, notebook.cells[number - 1].source, cell.outputs, outputs)
    else:
        found = _in_display(text, edited or cell.source, cell.outputs, outputs)
    return [
        Move(pages.address(page), line, "value", _is_pinned(old), words)
        for line, old, words in found
    ]


def redrawn(page, cell):
    """A cell whose outputs differ, though none of their words or numbers does."""
    text = page.read_text("utf-8")
    words = "this cell is drawn or laid out differently, with the same words and numbers"
    return Move(pages.address(page), _line(text, text.find(cell.source)), "value", False, words)


def listing(moves):
    """A line for each move, in the order of the book.

    Any number may happen to equal a published one, so a value is marked as pinned only on a page
    where a pinned claim has failed too.
    """
    held = {move.page for move in moves if move.kind == "claim" and move.pinned}
    return "\n".join(
        f"{move.page}:{move.line}: {'[pinned] ' * (move.pinned and move.page in held)}{move.text}"
        for move in sorted(moves, key=lambda move: (move.page, move.line))
    )


def next_step(moves):
    """What to do about some moves. A refresh is advised only where it would record."""
    claims = [move for move in moves if move.kind == "claim"]
    stems = {move.page.rpartition("/")[2].removesuffix(".md") for move in moves}
    refresh = pages.how_to_refresh(stems.pop() if len(stems) == 1 else None)
    if any(claim.pinned for claim in claims):
        return (
            "A figure marked [pinned] is one that the sample games were fitted to, and no refresh"
            " records another value for it. Undo the change: `git diff config lib book` shows it."
            " To go on with the experiment, make it in a copy of the game's file, and measure that"
            " with `ludometry report COPY -o report.html`."
        )
    if claims:
        return (
            "Reword each sentence that no longer holds, and its claim, to fit the new result."
            f" Then run {refresh}. Or undo your change."
        )
    return f"If you meant these changes, run {refresh}. If not, see `git diff config lib`."
