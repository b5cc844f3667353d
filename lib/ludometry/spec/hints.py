"""Parts of error messages: a value quoted safely, and "Did you mean" by fuzzy matching."""

import unicodedata
from collections.abc import Collection
from itertools import islice


def shown(value: object) -> str:
    """A value as a message quotes it: briefly, and with no control characters."""
    if isinstance(value, str):
        return repr(value if len(value) <= 80 else value[:77] + "...")
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float):
        huge = isinstance(value, int) and abs(value) > 10**30
        return "a number of that size" if huge else repr(value)
    kinds: dict[type, str] = {list: "a list", tuple: "a list", dict: "a set of fields"}
    return kinds.get(type(value), f"a {type(value).__name__}")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:80]).casefold().strip()


def closest(word: str, known: Collection[str]) -> str | None:
    """The known word that this one is most likely a slip for."""
    from difflib import get_close_matches

    if len(known) > 500:
        # Comparing with every id of a huge story would make a refusal slow.
        alike = (k for k in known if k.startswith(word[:-2]) or k.endswith(word[2:]))
        known = list(islice(alike, 500))
    folded = {_folded(name): name for name in known}
    matches = get_close_matches(_folded(word), folded, n=1, cutoff=0.65)
    return folded[matches[0]] if matches else None


def did_you_mean(word: str, known: Collection[str], otherwise: str = "") -> str:
    """A likely fix for an unknown word: a near match, else `otherwise` or the list of choices."""
    if (match := closest(word, known)) is not None:
        if unicodedata.normalize("NFC", match) == unicodedata.normalize("NFC", word):
            return f"Did you mean {ascii(match)}? Its accents are encoded differently."
        return f"Did you mean {shown(match)}?"
    if otherwise or not 0 < len(known) <= 20:
        return otherwise
    return f"Choose from {', '.join(map(shown, known))}."
