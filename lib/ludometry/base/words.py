"""Formatting for messages: counts, odds, lists and quotations as a sentence would give them."""

import math
import re
from collections.abc import Iterable, Mapping

from .shares import interval, permille

#: Controls but tab and line feed, what UTF-8 cannot hold, and marks that reorder or break a line.
UNSAFE = "\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069"


def some(count: float, noun: str, plural: str = "") -> str:
    """A count with its noun: `1 walk`, `2,000 walks`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def a(noun: str) -> str:
    """A noun with its indefinite article: `a story`, `an ending`."""
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def names(given: str | Iterable[str] | None) -> tuple[str, ...]:
    """One name, several or none, as a tuple without repeats."""
    return (given,) if isinstance(given, str) else tuple(dict.fromkeys(given or ()))


def listed(items: Iterable[str], most: int = 6, conjunction: str = "and") -> str:
    """`a, b and c`, or after `most` items `a, b and 7 more`."""
    names = list(items)
    if len(names) > most + 1:
        names[most:] = [f"{len(names) - most:,} more"]
    *others, last = names or ["none"]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def code(name: str) -> str:
    """An id or a condition, set off in backticks."""
    return f"`{name}`"


def clipped(text: str, most: int = 60) -> str:
    """One line of at most so many characters."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def quoted(text: str) -> str:
    """A line of the story, in one pair of quotation marks."""
    text = clipped(text, 160)
    own = re.fullmatch('["“]([^"“”]*)["”]', text)
    return f"“{own[1] if own else text}”"


def one_in(odds: float) -> str:
    """A probability as `about 1 random walk in 120`."""
    if odds >= 1 - 1e-9:
        return "every random walk"
    if odds > 0.2:
        return f"{per_thousand(odds)} of random walks"
    if odds < 1e-9:
        return "less than one random walk in a billion"
    walks = round(1 / odds, 1 - math.floor(math.log10(1 / odds)))
    return f"about 1 random walk in {walks:,.0f}"


def per_thousand(odds: float) -> str:
    """A probability in permille, with enough digits to tell a small one from none."""
    if odds == 0 or odds >= 0.001:
        return f"{1000 * odds:.1f}‰"
    return f"{1000 * odds:.2g}‰" if odds >= 1e-7 else "<0.0001‰"


def between(least: float, most: float) -> str:
    """Bounds on some odds, in permille and rounded outwards."""
    low, high = math.floor(10_000 * least + 1e-6) / 10, math.ceil(10_000 * most - 1e-6) / 10
    return f"{low:.1f}–{max(high, 0.1):.1f}‰" if most else "0.0‰"


def bounds(count: int, total: int) -> str:
    """The 95% interval of a share, rounded outwards to whole permille."""
    low, high = interval(count, total)
    return f"{math.floor(1000 * low)}–{math.ceil(1000 * high)}‰"


def share(count: int, total: int) -> str:
    """A share in permille, which is never shown as 0 if it is not."""
    return "<1‰" if 0 < 1000 * count < total else f"{permille(count, total)}‰"


def often(count: int, total: int) -> str:
    """`12 of 2,000 walks (6‰; 95% interval 3–11‰)`."""
    spread = f"{share(count, total)}; 95% interval {bounds(count, total)}"
    return f"{count:,} of {some(total, 'walk')} ({spread})"


def known(value: int | None) -> str:
    """A whole number, or a dash."""
    return "–" if value is None else str(value)


def spelt(value: object) -> str:
    """A value as a story would write it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def settings(values: Mapping[str, object]) -> str:
    """Variables with their values, as a story would write them."""
    return ", ".join(f"{name} = {spelt(value)}" for name, value in values.items())
