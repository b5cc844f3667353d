"""What an edit did to a story."""

from collections.abc import Iterator, Sequence

from ...base.errors import InputError
from ...base.words import bounds, clipped, known, listed, per_thousand, share, some
from ...findings.facts import StoryFacts
from ...findings.model import Finding
from ...findings.story import story_findings
from ...kernel.playable import Path
from ...measures.coverage import Item
from ...measures.dissonance import Dissonance
from ...measures.study import entropy_floor
from ..html.markup import Content, el
from ..html.tables import DASH
from .changes import Turnover, differs, edits, turnover, turnover_lists
from .layout import Section, folded, prose, table
from .story_sections import UNFINISHED

#: Findings that total up what a sample lacks. Their parts are compared one by one, as coverage.
_TALLIES = ("missed", "unseen", "time")


def story_changes(
    old: StoryFacts, new: StoryFacts, findings: Sequence[Finding]
) -> tuple[Turnover, Section]:
    change = turnover(
        [finding for finding in story_findings(old) if finding.topic not in _TALLIES],
        [finding for finding in findings if finding.topic not in _TALLIES],
        lambda finding: _surely_absent(finding, old, new),
        lambda finding: _surely_absent(finding, new, old),
    )
    content = [*turnover_lists(change, findings), *_endings(old, new)]
    if old.dissonance and new.dissonance:
        content += _declarations(old.dissonance, new.dissonance)
    content += _coverage(old, new)
    if old.spec and new.spec:
        content += edits(old.spec, new.spec)
    return change, Section("changes", "What changed", content)


def _surely_absent(finding: Finding, own: StoryFacts, other: StoryFacts) -> bool:
    """Whether `other` lacks a finding of `own` for a better reason than chance or a limit."""
    topic, walks = finding.topic, (len(own.sample), len(other.sample))
    if topic == "declaration":
        undecided = other.dissonance.undecided if other.dissonance else ()
        return finding.subject not in [f"{d.kind} {d.id}" for d in undecided]
    if topic == "entropy":
        floors = entropy_floor(own.story) or 0, entropy_floor(other.story) or 0
        if _exact(own, other) and own.sample.strategy == "random":
            return (own.exact.entropy or 0) < floors[0] and (other.exact.entropy or 0) >= floors[1]
        return floors[0] != floors[1] or bool(_moved(own, other))
    if topic == "naming":
        return bool(_moved(own, other))
    if finding.seen is None:
        return topic in ("budget", "undecided", "compiler", "idle rule") or not other.exact.reason
    if topic == "dead end" and not other.exact.reason:
        return True
    if topic.endswith(" ending"):
        count = other.endings.counts.get(finding.subject, 0)
        return differs(finding.seen, walks[0], count, walks[1])
    if topic == "passed by":
        there = (other.items.get(key) for key in own.passed_by[finding.subject])
        return any(item is None or differs(0, walks[0], item.walks, walks[1]) for item in there)
    rerun = topic == "error" and _runs_clean(other, finding.path or ())
    return rerun or differs(finding.seen, walks[0], 0, walks[1])


def _runs_clean(facts: StoryFacts, route: Path) -> bool:
    """Whether the very run that fails in one version can be played in this one, and does not."""
    try:
        return facts.replay(route).walk.error is None
    except InputError:
        return False


def _exact(old: StoryFacts, new: StoryFacts) -> bool:
    return not (old.exact.reason or new.exact.reason)


def _counts(facts: StoryFacts) -> dict[tuple[str, str], int]:
    ended = {("ending", ending): count for ending, count in facts.endings.counts.items()}
    return ended | {("", outcome): n for outcome, n in facts.endings.unfinished.items() if n}


def _moved(old: StoryFacts, new: StoryFacts) -> list[tuple[str, str]]:
    """The endings and other outcomes whose sampled shares differ beyond chance."""
    was, now = _counts(old), _counts(new)
    return [
        key
        for key in was | now
        if differs(was.get(key, 0), len(old.sample), now.get(key, 0), len(new.sample))
    ]


def _endings(old: StoryFacts, new: StoryFacts) -> Iterator[Content]:
    names = {**old.endings.names, **new.endings.names}
    yield el("h3", "Endings")
    yield from (_odds if _exact(old, new) else _shares)(old, new, names)


def _odds(old: StoryFacts, new: StoryFacts, names: dict[str, str]) -> Iterator[Content]:
    def column(facts: StoryFacts) -> list[float | None]:
        traps = [sum(t.odds for t in ts or ()) for ts in (facts.exact.dead_ends, facts.exact.loops)]
        return [*((facts.exact.endings or {}).get(ending) for ending in names), *traps]

    labels = [*names.values(), "(dead end)", "(loop with no way out)"]
    rows = []
    for number, (name, was, now) in enumerate(zip(labels, column(old), column(new), strict=True)):
        if number < len(names) or was or now:
            moved = (now or 0) - (was or 0)
            sign = "+" if moved > 0 else "−"
            size = f"{1000 * abs(moved):.1f}‰" if abs(moved) >= 5e-5 else per_thousand(abs(moved))
            shift = sign + size if abs(moved) > 1e-9 else DASH
            rows.append(
                (name, *(DASH if p is None else per_thousand(p) for p in (was, now)), shift)
            )
    if all(row[-1] == DASH for row in rows):
        yield prose("The exact odds of every ending are as they were.")
        return
    entropy = f"{known(old.exact.entropy)} milli-bits before and {known(new.exact.entropy)} now"
    note = f"Exact odds for random walks, with no sampling. Their entropy was {entropy}."
    yield table(["Ending", "Before", "Now", "Change"], rows, note=note)


def _shares(old: StoryFacts, new: StoryFacts, names: dict[str, str]) -> Iterator[Content]:
    moved, rows, marked = _moved(old, new), list[list[str]](), {}
    counts = [(_counts(facts), len(facts.sample)) for facts in (old, new)]
    for key in counts[0][0] | counts[1][0]:
        row = [clipped((names if key[0] else UNFINISHED)[key[1]], 200)]
        for count, total in counts:
            row += share(count.get(key, 0), total), bounds(count.get(key, 0), total)
        marked[len(rows)] = "lm-marked" if key in moved else ""
        rows.append([*row, "changed" if key in moved else "within chance"])
    note = f"Shares of {some(counts[0][1], 'walk')} before and {counts[1][1]:,} now."
    names_ = ["Ending", "Before", "95% interval", "Now", "95% interval", "Verdict"]
    yield table(names_, rows, marked, note)


def _declarations(old: Dissonance, new: Dissonance) -> Iterator[Content]:
    if not (old.base or new.base):
        return
    was, now = ({(d.kind, d.id): d.status for d in v.declarations} for v in (old, new))
    rows = [
        (*key, was.get(key, "not declared"), now.get(key, "not declared"))
        for key in was | now
        if was.get(key) != now.get(key)
    ]
    said = (
        f"Broken: {len(old.broken):,} of {old.base:,} before, and {len(new.broken):,} of"
        f" {new.base:,} now."
    )
    if dropped := [d.id for d in old.broken if (d.kind, d.id) not in now]:
        said += f" Removed from the bible, and so not mended: {listed(dropped)}."
    yield el("h3", "Declarations")
    yield el("p", said if rows else f"{said} Every verdict is the same.")
    yield table(["Kind", "Id", "Before", "Now"], rows)


def _coverage(old: StoryFacts, new: StoryFacts) -> Iterator[Content]:
    exact = _exact(old, new)

    def state(item: Item | None, facts: StoryFacts) -> str:
        if item is None:
            return "not written"
        if exact:
            return "unreachable" if item.status == "never" else "reachable"
        return f"{item.walks:,} of {some(len(facts.sample), 'walk')}"

    rows = []
    for key in old.items | new.items:
        was, now = old.items.get(key), new.items.get(key)
        if was is None or now is None:
            # An ink story's endings are known only by being reached, so their absence says nothing.
            changed = key[0] != "ending" or bool(new.spec)
        elif exact:
            changed = (was.status == "never") != (now.status == "never")
        else:
            apart = differs(was.walks, len(old.sample), now.walks, len(new.sample))
            changed = apart and not (was.walks and now.walks)
        if changed:
            rows.append((*key, state(was, old), state(now, new)))
    yield el("h3", "Coverage")
    if not rows:
        same = "The same nodes, options and endings can be reached as before."
        yield prose(same if exact else "Nothing came into or went out of sight, beyond chance.")
    listing = table(["Kind", "Id", "Before", "Now"], rows)
    yield folded(some(len(rows), "change"), listing) if len(rows) > 15 else listing
