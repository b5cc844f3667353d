"""The id of a step, made from the words of its option."""

import re
import unicodedata

_SLUG_LENGTH = 30
#: Marks that show nothing by themselves: variation selectors, and the frame of a keycap.
_SELECTORS = re.compile("[\ufe00-\ufe0f\u20e3\U000e0100-\U000e01ef]")


def slug(text: str) -> str:
    """The first few words of a choice, safe to type in any shell."""
    text = re.sub("['’]", "", unicodedata.normalize("NFC", text).lower())
    kept = ""
    for c in _SELECTORS.sub("", text):
        kind = unicodedata.category(c)[0]
        kept += c if kind in "LN" or (kind == "M" and kept[-1:].strip()) else " "
    # A choice that is only pictures goes by their names.
    pictures = (unicodedata.name(c, "") for c in text if unicodedata.category(c) == "So")
    words = kept.split() or " ".join(pictures).lower().split()
    joined = "-".join(words)
    if len(joined) <= _SLUG_LENGTH:
        return joined
    return joined[: _SLUG_LENGTH + 1].rpartition("-")[0] or joined[:_SLUG_LENGTH]
