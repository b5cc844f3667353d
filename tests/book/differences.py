"""What differs between two runs of a cell, in the words of the page and not as HTML."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from bs4 import BeautifulSoup

from ludometry.notebook.claims import LAPSED

_WORD = re.compile(r"-?\d+(?:[.,]\d+)*[‰%]?|\w+|\S")


class Difference(NamedTuple):
    """One value that moved. `where` is a table's row and column, or the words around it."""

    where: str
    old: str
    new: str


def shortened(text, most=70):
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _aligned(old, new):
    """Two lists in pairs, with None opposite whatever only one of them has."""
    for kind, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            longer = max(j - i, m - k)
            before, after = old[i:j] + [None] * longer, new[k:m] + [None] * longer
            yield from zip(before[:longer], after[:longer], strict=True)


def in_line(old, new):
    """The words or numbers that changed in one line of text."""
    if old is None or new is None:
        return [Difference("a line", shortened(old or "nothing"), shortened(new or "nothing"))]
    before, after = list(_WORD.finditer(old)), list(_WORD.finditer(new))
    matcher = SequenceMatcher(None, [w[0] for w in before], [w[0] for w in after], autojunk=False)

    def span(text, words):
        return shortened(text[words[0].start() : words[-1].end()]) if words else "nothing"

    return [
        Difference(f"“{shortened(old)}”", span(old, before[i:j]), span(new, after[k:m]))
        for kind, i, j, k, m in matcher.get_opcodes()
        if kind != "equal"
    ]


def in_text(old, new):
    pairs = _aligned(old.splitlines(), new.splitlines())
    return [difference for before, after in pairs for difference in in_line(before, after)]


def _rows(html):
    """The text of each row of the tables in an output, as pairs of a column and a cell."""
    rows = BeautifulSoup(html, "html.parser").select(".lm-table tbody tr")
    return [tuple((td.get("data-name", ""), td.get_text()) for td in row("td")) for row in rows]


def _in_table(old, new):
    for before, after in _aligned(old, new):
        if before is None or after is None or len(before) != len(after):
            was, now = (" | ".join(cell for _, cell in row or ()) for row in (before, after))
            yield Difference("a row", shortened(was or "nothing"), shortened(now or "nothing"))
            continue
        name = shortened(before[1][1] if before[0][0] == "Result" else before[0][1], 40)
        for (column, was), (_, now) in zip(before, after, strict=True):
            for _, old_value, new_value in in_line(was, now):
                yield Difference(f"row “{name}”, column “{column}”", old_value, new_value)


def _in_chart(old, new):
    """A chart's plain text is its title, then a line of `series | x | y` for each mark."""
    title, *marks = old.splitlines()
    new_title, *new_marks = new.splitlines()
    yield from in_line(title, new_title)
    for before, after in _aligned(marks, new_marks):
        mark = (before or after).rpartition(" | ")[0].strip(" |")
        where = f"chart “{shortened(title, 40)}”, at “{shortened(mark, 40)}”"
        for _, old_value, new_value in in_line(before, after):
            yield Difference(where, old_value, new_value)


def _prose(html):
    """The captions and notes of an output."""
    notes = BeautifulSoup(html, "html.parser").select(".lm-note, figcaption")
    return "\n".join(dict.fromkeys(note.get_text() for note in notes))


def _plain(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def _html(output):
    return output.get("data", {}).get("text/html", "")


def _kind(output):
    kinds = re.findall(r'class="lm-(slider|table|chart)\b', _html(output))
    return f"a {kinds[0]}" if kinds else "text"


def _in_output(old, new):
    if _kind(old) == "a table":
        yield from _in_table(_rows(_html(old)), _rows(_html(new)))
    elif _kind(old) == "a chart":
        yield from _in_chart(_plain(old), _plain(new))
    else:
        yield from in_text(_plain(old), _plain(new))
        return
    yield from in_text(_prose(_html(old)), _prose(_html(new)))


def in_outputs(old, new):
    """The differences between a cell's recorded outputs and its new ones, failed claims aside."""
    new = [output for output in new if LAPSED not in output.get("metadata", {})]
    was, now = (", ".join(map(_kind, outputs)) or "nothing" for outputs in (old, new))
    if was != now:
        return [Difference("what this cell shows", was, now)]
    return [found for pair in zip(old, new, strict=True) for found in _in_output(*pair)]
