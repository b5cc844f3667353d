"""Helpers that put computed numbers and lists into a page's sentences."""

from collections.abc import Iterable

from ..base import words as wording
from ..output.html.markup import text
from .display import emit

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"


def say(sentence: str) -> None:
    """Display computed prose. It wraps like a paragraph, keeps its line breaks, and is never
    read as Markdown, HTML or a formula.

    >>> nb.say(f"The shop has {2 + 1} cards.")
    The shop has 3 cards.
    """
    emit(f'<p class="lm-say">{text(sentence)}</p>', str(sentence))


def words(number: int) -> str:
    """A count as a sentence would give it: in words from zero to twelve, otherwise in digits.

    >>> nb.words(3), nb.words(40)
    ('three', '40')
    """
    return _WORDS.split()[number] if 0 <= number <= 12 else str(number)


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Items joined as a sentence would join them; "none" if there are none.

    >>> nb.listed(["oil", "rope", "chart"])
    'oil, rope and chart'
    """
    names = [str(item) for item in items]
    return wording.listed(names, len(names), conjunction)
