"""Findings on how the endings are shared out."""

from collections.abc import Iterator

from ..base.words import often, one_in, share, some
from ..measures.study import entropy_floor
from .facts import StoryFacts
from .model import Finding

#: An ending is called rare below the first of these odds, and dominant above the second.
_RARE, _DOMINANT = 0.01, 0.9


def variety(facts: StoryFacts) -> Iterator[Finding]:
    """Entropy under the story's floor, and endings that are dominant or rare."""
    result, floor, total = facts.endings, entropy_floor(facts.story), len(facts.sample)
    if floor is not None and (result.entropy or 0) < floor:
        yield _under_the_floor(facts, floor)
    exact = facts.exact.endings
    odds = exact or {ending: count / total for ending, count in result.counts.items()}
    # Among very many endings most are rare, so the bar falls with their number.
    bar = min(_RARE, 0.1 / max(len(odds), 1))
    for ending in sorted(facts.ways_to_end, key=lambda ending: -odds[ending]):
        count, name, path = result.counts[ending], result.names[ending], facts.ways_to_end[ending]
        detail = f"It was reached by {often(count, total)}."
        if exact:
            detail = (
                f"It is reached by {one_in(odds[ending])} ({count:,} of the {total:,} sampled)."
            )
        seen = None if exact else count
        if odds[ending] < bar:
            detail += " That suits a secret. If it is meant to be found, open another way to it."
            title = f"The ending {name} is rare"
            yield Finding("note", "rare ending", ending, title, detail, path, seen=seen)
        elif odds[ending] > _DOMINANT and len(facts.ways_to_end) > 1:
            detail += " That may be right, if the other endings are meant to be earned."
            title = f"Nearly every walk ends at {name}"
            yield Finding("note", "dominant ending", ending, title, detail, path, seen=seen)


def _under_the_floor(facts: StoryFacts, floor: int) -> Finding:
    result, detail, path = facts.endings, "No walk reached an ending.", None
    if result.entropy is not None:
        top = max(result.counts, key=result.counts.__getitem__)
        path, most = facts.ways_to_end[top], share(result.counts[top], result.walks)
        detail = (
            f"Their entropy is {result.entropy} milli-bits, and the spec asks for {floor}."
            f" The commonest, {result.names[top]}, takes {most} of the walks."
        )
        if floor > result.upper_bound:
            endings = some(len(result.counts), "ending")
            detail += f" With {endings} the most possible is {result.upper_bound}."
    return Finding(
        "warning", "entropy", "", "The endings vary less than the spec asks", detail, path
    )
