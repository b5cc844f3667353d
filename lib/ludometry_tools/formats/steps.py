"""Step ids, which are made from the words of an option so that they survive edits elsewhere."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container

from ludometry.kernel.playable import REPEAT

_SLUG_LENGTH = 30
#: Marks that show nothing by themselves: variation selectors, and the frame of a keycap.
_SELECTORS = re.compile("[\ufe00-\ufe0f\u20e3\U000e0100-\U000e01ef]")


def step_id(node: str, text: str, taken: Container[str], repeats: Counter[str]) -> str:
    """A free id: `node.first-words`, then `-2` and so on. `repeats` saves counting up afresh."""
    step = stem = f"{node}.{slug(text) or 'choice'}"
    while step in taken:
        repeats[stem] += 1
        step = f"{stem}-{repeats[stem] + 1}"
    return step


def numbered(steps: list[str]) -> list[str]:
    """The steps of one menu, changed in place so that a repeated one becomes `yes~2`."""
    if len(set(steps)) < len(steps):
        seen = Counter[str]()
        for index, step in enumerate(steps):
            seen[step] += 1
            if seen[step] > 1:
                steps[index] += f"{REPEAT}{seen[step]}"
    return steps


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
