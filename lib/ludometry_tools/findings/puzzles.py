"""Where a walk stops because we cannot even guess what a script does. That is not its fault."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ludometry.base.words import often
from ludometry.kernel.playable import Located, Walk

from .facts import StoryFacts
from .model import Finding, distinct

TOPIC = "not understood"


def puzzles(facts: StoryFacts) -> list[Finding]:
    """Each place at which walks stopped for that reason, commonest first."""
    groups: dict[tuple[str, str], list[Walk]] = {}
    for walk in facts.sample.walks:
        if walk.outcome == "not_understood":
            groups.setdefault((walk.error or "", getattr(walk.error, "spot", "")), []).append(walk)
    return distinct(_puzzle(facts, w) for w in sorted(groups.values(), key=lambda w: -len(w)))


def _puzzle(facts: StoryFacts, walks: list[Walk]) -> Finding:
    shown = min(walks, key=lambda walk: len(walk.path))
    said = shown.error or ""
    said = said if isinstance(said, Located) else Located.of(said, said, shown.node, None)
    places = tuple(dict.fromkeys(filter(None, [said.place, *said.others])))
    origin = "".join(f" That comes from {facts.short(place)}." for place in places[1:])
    ours = said.detail or f"This is a limit of ours, and no sign of a mistake in the story.{origin}"
    return Finding(
        "warning",
        TOPIC,
        said,
        f"Not understood in {said.node}: {said.words}",
        f"{ours} It stopped {often(len(walks), len(facts.sample))}, and what lies beyond it is"
        " undecided.",
        shown.route,
        seen=len(walks),
        id=": ".join(filter(None, [TOPIC, said.node, said.words, said.spot])),
        places=places or facts.places("node", said.node),
        flags=said.flags,
    )


def excused(facts: StoryFacts, found: Iterable[Finding]) -> Iterator[Finding]:
    """What no walk saw is no warning, if it may lie where we did not go."""
    stopped, left_out = puzzles(facts), set[str]()
    for finding in found:
        undecided = finding.seen == 0 and (finding.serious or finding.cause in left_out)
        if undecided and stopped:
            yield replace(finding, severity="note", detail="", path=None, cause=stopped[0].id)
        elif facts.explored.doubts and (undecided or finding.seen == 0 and not facts.exact.reason):
            left_out.add(finding.id)  # It is listed with what we could not work out.
        else:
            yield finding
