"""The colours of a chart on a dark page."""

import re

from .colours import BRIGHT, channels, on

PAPER = "#121212"


def darkened(colour: str) -> str:
    """The same hue with its white and its black exchanged: what was faint on paper stays faint."""
    if colour in BRIGHT:
        return colour
    given = channels(colour)
    white, black = min(given), 255 - max(given)
    pairs = zip(given, channels(PAPER), strict=True)
    return "#" + "".join(f"{c - white + black + white * paper // 255:02x}" for c, paper in pairs)


def label_over(fill: str) -> str:
    """The colour of a label that stands on this fill, once the fill has been darkened."""
    return on(darkened(fill))


def found(before: str, markup: str) -> list[str]:
    """The colours that follow these characters in some markup."""
    return sorted(set(re.findall(f"{re.escape(before)}(#[0-9a-f]{{6}})", markup)))
