"""What an edit did to a story."""

from collections.abc import Iterator

from ludometry.base.shares import differs
from ludometry.base.words import bounds, clipped, known, listed, per_thousand, share, some
from ludometry.measures.coverage import Item
from ludometry.measures.dissonance import Dissonance
from ludometry.measures.odds import caption_of
from ludometry.output.html.markup import Content, el
from ludometry.output.html.tables import DASH

from ...findings.facts import StoryFacts
from .edits import edits
from .layout import folded, prose, table
from .story_sections import UNFINISHED


def story_changes(old: StoryFacts, new: StoryFacts) -> Iterator[Content]:
    names = {**old.endings.names, **new.endings.names}
    yield el("h3", "Endings")
    yield from (_odds if _exact(old, new) else _shares)(old, new, names)
    if old.dissonance and new.dissonance:
        yield from _declarations(old.dissonance, new.dissonance)
    yield from _coverage(old, new)
    if old.spec and new.spec:
        yield from edits(old.spec, new.spec)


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


def _odds(old: StoryFacts, new: StoryFacts, names: dict[str, str]) -> Iterator[Content]:
    def column(facts: StoryFacts) -> list[float | None]:
        traps = [
            sum(t.odds for t in ts or ())
            for ts in (facts.exact.dead_ends, facts.exact.loops, facts.exact.errors)
        ]
        return [*((facts.exact.endings or {}).get(ending) for ending in names), *traps]

    labels = [*names.values(), "(dead end)", "(loop with no way out)", "(error)"]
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
        yield prose(f"The {caption_of(new.exact)} of every ending are as they were.")
        return
    entropy = f"{known(old.exact.entropy)} milli-bits before and {known(new.exact.entropy)} now"
    note = f"{caption_of(new.exact).capitalize()} for random walks, with no sampling."
    note += f" Their entropy was {entropy}."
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
    if old.undecided or new.undecided:
        said += f" Undecided: {len(old.undecided):,} before, and {len(new.undecided):,} now."
    if dropped := [d.id for d in old.broken if (d.kind, d.id) not in now]:
        said += f" Removed from the bible, and so not mended: {listed(dropped)}."
    yield el("h3", "Declarations")
    yield el("p", said if rows else f"{said} Every verdict is the same.")
    yield table(["Kind", "Id", "Before", "Now"], rows)


def _lasting(facts: StoryFacts) -> dict[tuple[str, str], Item]:
    """A story's items, by names that another option put before them would not change."""
    keys = facts.keys(list(facts.outline.options))
    return {
        (kind, keys.get(id, id) if kind == "option" else id): item
        for (kind, id), item in facts.items.items()
    }


def _coverage(old: StoryFacts, new: StoryFacts) -> Iterator[Content]:
    exact = _exact(old, new)

    def state(item: Item | None, facts: StoryFacts) -> str:
        if item is None:
            return "not written"
        if exact:
            return {"never": "unreachable", "unseen": "undecided"}.get(item.status, "reachable")
        return f"{item.walks:,} of {some(len(facts.sample), 'walk')}"

    rows, (before, after) = [], map(_lasting, (old, new))
    for key in before | after:
        was, now = before.get(key), after.get(key)
        if was is None or now is None:
            # Endings that are known only by being reached say nothing by their absence.
            changed = key[0] != "ending" or key[1] in {**old.outline.endings, **new.outline.endings}
        elif exact:
            changed = state(was, old) != state(now, new)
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
