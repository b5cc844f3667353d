"""How much room a column of a table needs, in digits: the unit that CSS calls `ch`."""

import re
from collections.abc import Iterable
from html import unescape

from ...draw.text import measure
from .markup import Html

#: What a browser keeps on one line: it may break at a space, after a hyphen, or in Chinese.
_UNBROKEN = re.compile(r"[^\s\-\u2e80-\uffef]+-?|\S")


def plain(cell: str | Html) -> str:
    """A cell's words, without its markup."""
    return cell if isinstance(cell, str) else unescape(re.sub("<[^>]*>", " ", cell.source))


def line(texts: Iterable[str], bold: bool = False) -> float:
    """The width of the longest of these texts."""
    return max((measure(text, 1, bold) for text in texts), default=0) / measure("0", 1)


def word(texts: Iterable[str], bold: bool = False) -> float:
    """The width of the longest word in these texts."""
    return line({word for text in texts for word in _UNBROKEN.findall(text)}, bold)
