"""An HTML builder that escapes every string: only an `Html` value is taken as markup."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from html import escape
from importlib.resources import files
from typing import TypeAlias

from ...base.words import UNSAFE

_UNSAFE = re.compile(f"[{UNSAFE}]")


@dataclass(frozen=True)
class Html:
    """A piece of finished markup, which is not escaped again."""

    source: str


Content: TypeAlias = "str | Html | Iterable[Content] | None"


def text(value: object) -> str:
    """`value` made safe to stand in HTML, as content or in an attribute."""
    return escape(_UNSAFE.sub("\N{REPLACEMENT CHARACTER}", str(value)))


def join(*content: Content) -> Html:
    """Content in order, however it is nested. None is nothing."""
    return Html("".join(map(_source, content)))


def _source(content: Content) -> str:
    if isinstance(content, Html):
        return content.source
    return text(content) if isinstance(content, str) else join(*content or ()).source


def el(name: str, *content: Content, **attributes: str | None) -> Html:
    """An element. Classes follow its name after dots, as in `p.lm-note`."""
    tag, *classes = name.split(".")
    given = {"class": " ".join(filter(None, classes)) or None} | attributes
    written = "".join(f' {key}="{text(value)}"' for key, value in given.items() if value)
    return Html(f"<{tag}{written}>{join(*content).source}</{tag}>")


def lines(content: Iterable[Content]) -> Html:
    """Content with each part on a line of its own, which keeps diffs short."""
    return Html("\n" + "".join(f"{part}\n" for part in map(_source, content) if part))


@cache
def stylesheet() -> str:
    """The rules that lay out tables and playthroughs inside an element of class `lm-output`."""
    return files(__package__).joinpath("outputs.css").read_text("utf-8")
