"""The view of dissonance: how many declarations are broken, against the threshold."""

from ludometry.base.words import some
from ludometry.measures.dissonance import Dissonance

from .blocks import Table

#: The class of a declaration's row, by its status, in the order of the table.
_CLASSES = {"broken": "lm-fail", "undecided": "lm-warning", "kept": "lm-pass"}
_VERDICTS = {
    True: "That is over the threshold of {}.",
    False: "That is within the threshold of {}.",
    None: "Whether that is within the threshold of {} cannot be told.",
}


def dissonance_summary(found: Dissonance, threshold: int | None) -> str:
    if not found.base:
        return (
            "The story declares nothing, so nothing can contradict it. Write rules, lore and"
            " ranges, in the spec or in a bible beside it (`ludometry new bible`), and each is"
            " checked against every playthrough."
        )
    threshold = found.threshold if threshold is None else threshold
    broken = f"Of {some(found.base, 'declaration')}, {len(found.broken):,} can be broken in play"
    rest = f" ({found.rate}‰)"
    if found.undecided:
        rest = f", and {len(found.undecided):,} could not be decided"
    return f"{broken}{rest}. {_VERDICTS[found.warns(threshold)].format(threshold)}"


def declarations_table(found: Dissonance) -> Table:
    ordered = sorted(found.declarations, key=lambda d: list(_CLASSES).index(d.status))
    note = "A row gives the last step of the shortest path that breaks it. The findings have more."
    return Table(
        ["Verdict", "Kind", "Id", "Declaration", "Broken at"],
        [(d.status, d.kind, d.id, d.text, d.path[-1] if d.path else None) for d in ordered],
        note if found.broken else "",
        classes={n: _CLASSES[d.status] for n, d in enumerate(ordered)},
    )
