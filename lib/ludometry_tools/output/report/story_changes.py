"""The comparison of two versions of a story: its endings, declarations, coverage and fields."""

from collections.abc import Iterator

from ludometry.base.shares import differs
from ludometry.base.words import bounds, known, listed, per_thousand, share, some
from ludometry.measures.coverage import Item
from ludometry.measures.dissonance import Dissonance
from ludometry.measures.odds import caption_of
from ludometry.output.html.markup import el

from ...findings.facts import StoryFacts
from ..views.blocks import Block, Table, summary_if_long
from ..views.endings import UNFINISHED, unfinished_odds
from .edits import edits
from .html import Part

_TRAPS = UNFINISHED | {"step_limit": "(loop with no way out)"}


def story_changes(old: StoryFacts, new: StoryFacts) -> Iterator[Part]:
    names = {**old.endings.names, **new.endings.names}
    exact = not (old.exact.reason or new.exact.reason)
    yield el("h3", "Endings")
    yield _odds(old, new, names) if exact else _shares(old, new, names)
    if old.dissonance and new.dissonance and (old.dissonance.base or new.dissonance.base):
        yield el("h3", "Declarations")
        yield from _declarations(old.dissonance, new.dissonance)
    yield el("h3", "Coverage")
    yield _coverage(old, new, exact)
    if old.spec and new.spec:
        yield edits(old.spec, new.spec)


def _odds(old: StoryFacts, new: StoryFacts, names: dict[str, str]) -> Block:
    before, after = old.exact.endings or {}, new.exact.endings or {}
    pairs = [(name, before.get(ending), after.get(ending)) for ending, name in names.items()]
    before, after = unfinished_odds(old.exact), unfinished_odds(new.exact)
    pairs += [(_TRAPS[t], before[t], after[t]) for t in before if before[t] or after[t]]
    rows = [
        (name, *(None if p is None else per_thousand(p) for p in (was, now)), _shift(was, now))
        for name, was, now in pairs
    ]
    if not any(row[-1] for row in rows):
        return f"The {caption_of(new.exact)} of every ending are as they were."
    note = (
        f"{caption_of(new.exact).capitalize()} for random walks, with no sampling. Their entropy"
        f" was {known(old.exact.entropy)} milli-bits before and {known(new.exact.entropy)} now."
    )
    return Table(["Ending", "Before", "Now", "Change"], rows, note)


def _shift(was: float | None, now: float | None) -> str | None:
    moved = (now or 0) - (was or 0)
    if (size := abs(moved)) <= 1e-9:
        return None
    sign = "+" if moved > 0 else "−"
    return f"{sign}{1000 * size:.1f}‰" if size >= 5e-5 else sign + per_thousand(size)


def _shares(old: StoryFacts, new: StoryFacts, names: dict[str, str]) -> Table:
    before, after = old.endings, new.endings
    counts = [(name, before.counts.get(e, 0), after.counts.get(e, 0)) for e, name in names.items()]
    for outcome, name in UNFINISHED.items():
        was, now = before.unfinished.get(outcome, 0), after.unfinished.get(outcome, 0)
        if was or now:
            counts.append((name, was, now))
    rows = [
        (
            name,
            share(was, before.walks),
            bounds(was, before.walks),
            share(now, after.walks),
            bounds(now, after.walks),
            "changed" if differs(was, before.walks, now, after.walks) else "within chance",
        )
        for name, was, now in counts
    ]
    return Table(
        ["Ending", "Before", "95% interval", "Now", "95% interval", "Verdict"],
        rows,
        f"Shares of {some(before.walks, 'walk')} before and {after.walks:,} now.",
        classes={n: "lm-marked" for n, row in enumerate(rows) if row[-1] == "changed"},
    )


def _declarations(old: Dissonance, new: Dissonance) -> Iterator[Part]:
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
    yield el("p", said if rows else f"{said} Every verdict is the same.")
    yield Table(["Kind", "Id", "Before", "Now"], rows)


def _by_stable_name(facts: StoryFacts) -> dict[tuple[str, str], Item]:
    """A story's items, by names that another option put before them would not change."""
    keys = facts.keys(list(facts.outline.options))
    return {
        (kind, keys.get(id, id) if kind == "option" else id): item
        for (kind, id), item in facts.items.items()
    }


def _coverage(old: StoryFacts, new: StoryFacts, exact: bool) -> Block:
    def state(item: Item | None, facts: StoryFacts) -> str:
        if item is None:
            return "not written"
        if exact:
            return {"never": "unreachable", "unseen": "undecided"}.get(item.status, "reachable")
        return f"{item.walks:,} of {some(len(facts.sample), 'walk')}"

    before, after = _by_stable_name(old), _by_stable_name(new)
    rows = []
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
    if rows:
        return Table(["Kind", "Id", "Before", "Now"], rows, summary=summary_if_long(rows, "change"))
    if exact:
        return "The same nodes, options and endings can be reached as before."
    return "Nothing came into or went out of sight, beyond chance."
