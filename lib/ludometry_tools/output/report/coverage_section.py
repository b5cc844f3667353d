"""What the walks saw of a story, and the rest by the place where its author would look."""

from collections.abc import Iterator, Sequence

from ludometry.base.words import clipped, listed, per_thousand, some
from ludometry.kernel.endings import ranges
from ludometry.measures.coverage import Item, Kind, Status
from ludometry.measures.odds import was_searched
from ludometry.output.html.markup import Content, Html, el, lines
from ludometry.output.html.stories import part
from ludometry.output.html.tables import DASH

from ...findings.facts import StoryFacts
from .layout import Section, folded, prose, table

_MOST_IN_A_CELL = 40


def coverage_section(facts: StoryFacts) -> Section:
    covered = facts.coverage
    noun = facts.outline.noun
    kinds: dict[Kind, str] = {"node": noun("nodes"), "option": f"{noun('option')}s"}
    if facts.outline.endings:
        kinds["ending"] = "endings"
    statuses: dict[Status, str] = {"seen": "Seen", "missed": "Missed", "never": "Unreachable"}
    note = "Missed: it can be reached, and the sample did not. Unreachable: no playthrough can."
    if not was_searched(facts.exact):
        statuses = {"seen": "Seen", "unseen": "Not seen"}
        note = "What was not seen may be rare or may be out of reach."
    elif covered.reason or covered.of(status="unseen"):
        statuses["unseen"] = "Undecided"
        note += " Undecided: there is neither a path nor a proof."
    rows = (
        (
            name.capitalize(),
            f"{len(covered.of(kind)):,}",
            *(f"{len(covered.of(kind, s)):,}" for s in statuses),
        )
        for kind, name in kinds.items()
    )
    whole = all(item.walks for item in covered.items if item.kind in kinds)
    names = ["Content", "Written", *statuses.values()]
    content: list[Content] = [table(names, rows, note="" if whole else note)]
    if whole:
        content.append(prose("The sample saw everything."))
    else:
        # A script has many options to a node, so what it never shows is listed by place.
        by_place: list[Status] = ["unseen"] if facts.spec else ["never", "unseen"]
        content += [part for status in by_place for part in _by_place(facts, status)]
        content += _one_by_one(facts, [s for s in ("never", "missed") if s not in by_place])
    return Section("coverage", "Coverage", content)


def _one_by_one(facts: StoryFacts, statuses: Sequence[str]) -> Iterator[Content]:
    def row(item: Item) -> tuple[str | Html, ...]:
        words = facts.sample.outline.options[item.id].text if item.kind == "option" else ""
        odds = "never" if item.status == "never" else DASH
        needed, line = item.walks_needed, "" if facts.spec else facts.line(item.kind, item.id)
        return (
            item.kind,
            item.id,
            el("span", clipped(words, 160) or DASH, " ", part("span.lm-detail", line))
            if line
            else clipped(words, 160) or DASH,
            odds if item.odds is None else per_thousand(item.odds),
            DASH if needed is None else f"{needed:,}" if needed < 10**9 else f"{needed:.1e}",
        )

    items = [i for status in statuses for i in facts.coverage.items if i.status == status]
    if not facts.spec and (lost := [item.id for item in facts.coverage.of("ending", "never")]):
        yield el("h3", "Endings out of reach")
        yield el("p", f"No playthrough ends with {listed(lost, 100, 'or')}.")
    if not items:
        return
    note = "Walks needed: how many random walks it takes to see it with 95% confidence."
    listing = table(["Kind", "Id", "Text", "Odds", "Walks needed"], map(row, items), note=note)
    yield None if facts.spec else el("h3", "Missed by the sample")
    yield folded(f"The {len(items):,} not seen", listing) if len(items) > 15 else listing


def _by_place(facts: StoryFacts, status: Status) -> Iterator[Content]:
    outline, idle = facts.sample.outline, dict[str, list[str]]()
    for item in facts.coverage.of("option", status):
        idle.setdefault(outline.options[item.id].node, []).append(item.id)
    place, noun = outline.noun("node").capitalize(), outline.noun("option")
    # A node that no walk entered, in any of its parts, stands for those parts too.
    entered_wholes = {
        outline.parts.get(i.id, i.id) for i in facts.coverage.of("node") if i.status != status
    }
    groups: dict[str, list[str]] = {}
    for item in facts.coverage.of("node", status):
        whole = outline.parts.get(item.id, item.id)
        groups.setdefault(item.id if whole in entered_wholes else whole, []).append(item.id)

    def lost(name: str, nodes: list[str]) -> tuple[str | Html, ...]:
        ways = {way for node in nodes for way in facts.ways_in.get(node, ())} - set(nodes)
        ordered = sorted(ways, key=lambda way: (-facts.entered(way), way))
        sources = [
            f"{w} ({some(facts.entered(w), 'walk')})" if facts.entered(w) else w for w in ordered
        ]
        line = facts.line("node", name)
        inner = some(len(nodes) - 1, outline.noun("part"), outline.nouns.get("parts", ""))
        name += f", with {inner}" if nodes[1:] else ""
        count = sum(len(idle.get(node, ())) for node in nodes)
        place = el("span", name, " ", part("span.lm-detail", line))
        return place, f"{count:,}", listed(sources, 3) if sources else DASH

    if groups:
        yield el("h3", "Out of reach" if status == "never" else "Not entered by any walk")
        names = [place, f"{noun.capitalize()}s in it", "Led to from"]
        note = "A place with no count of walks was never entered either."
        yield table(names, (lost(*group) for group in groups.items()), note=note)
    lost_nodes = {node for nodes in groups.values() for node in nodes}
    if entered := [node for node in outline.nodes if node in idle and node not in lost_nodes]:
        fate = "never on offer" if status == "never" else "that no walk took"
        yield el("h3", f"{noun.capitalize()}s {fate}, in places that can be reached")
        rows = ((n, f"{facts.entered(n):,}", _choices(facts, n, idle[n])) for n in entered)
        note = "In the order of the story. A line or an id tells apart those that read alike."
        yield table([place, "Walks that entered", "Never taken"], rows, note=note)


def _choices(facts: StoryFacts, node: str, steps: list[str]) -> Html:
    options, items = facts.sample.outline.options, []
    for step in steps[:_MOST_IN_A_CELL]:
        words = options[step].text
        plain = words.strip() and not facts.ambiguous(step)
        where = facts.line("option", step) or ("" if plain else step.removeprefix(f"{node}."))
        items.append(el("li", clipped(words, 160), " ", part("span.lm-detail", where)))
    if more := steps[_MOST_IN_A_CELL:]:
        items.append(el("li", f"and {len(more):,} more"))
    return el("ul", lines(items))


def ranges_section(facts: StoryFacts) -> list[Section]:
    """Nothing, unless the story's walks record the ranges of some variables."""
    found, start = ranges(facts.sample), getattr(facts.game, "numbers", {})
    rows = [
        (name, *(DASH if value is None else f"{value:.10g}" for value in (start.get(name), *span)))
        for name, span in found.items()
        if span[0] != span[1]
    ]
    note = "The lowest and highest value in any walk. A longer sample may find wider ranges."
    content: list[Content] = [table(["Variable", "Start", "Lowest", "Highest"], rows, note=note)]
    if still := [f"{name} ({low:.10g})" for name, (low, high) in found.items() if low == high]:
        content.append(el("p", f"Never changed in any walk: {listed(still, 100)}."))
    return [Section("variables", "Variables", content)] if found else []
