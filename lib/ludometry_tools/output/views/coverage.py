"""The view of coverage: what a sample saw, what it missed, and the range of each variable."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from ludometry.base.graphs import grouped
from ludometry.base.words import listed, per_thousand, quoted, some
from ludometry.kernel.endings import ranges
from ludometry.measures.coverage import Item, Status

from ...findings.facts import StoryFacts, Verdict
from .blocks import Cell, Cited, Table, View, number, summary_if_long

_VERDICTS = {"never": "unreachable", "missed": "rare", "unseen": "undecided"}


def coverage_view(facts: StoryFacts) -> View:
    covered, outline = facts.coverage, facts.outline
    kinds = {
        "node": outline.nouns.get("nodes", f"{outline.noun('node')}s"),
        "option": f"{outline.noun('option')}s",
        "ending": "endings",
        "line": "lines",
        "branch": "branches",
    }
    items: list[Item | Verdict] = [*covered.items, *facts.verdicts]
    # An ending that only the text has shares the verdict of its node. Real endings come last.
    by_id = {item.id: item for item in covered.items}
    for item in map(by_id.__getitem__, facts.endings.unsampled):
        if item.kind != "ending":
            items.append(replace(item, kind="ending"))
    every = grouped((item.kind, item.status) for item in items)
    found = {item.status for item in items}
    statuses: dict[Status, str] = {"seen": "Seen", "missed": "Missed", "never": "Unreachable"}
    note = "Missed: it can be reached, and the sample did not. Unreachable: no playthrough can."
    if not facts.explored.searchable:
        statuses = {"seen": "Seen", "unseen": "Not seen"}
        note = "What was not seen may be rare or may be out of reach."
    elif covered.reason or "unseen" in found:
        statuses["unseen"] = "Undecided"
        note += " Undecided: there is neither a path nor a proof."
    if found <= {"seen"}:
        note = "The sample saw everything."
    if covered.reason and facts.explored.searchable:
        note += f" The search was not whole: {covered.reason}."
    rows: list[tuple[Cell, ...]] = [
        (name.capitalize(), len(every[kind]), *map(every[kind].count, statuses))
        for kind, name in kinds.items()
        if every[kind] or kind not in ("line", "branch")
    ]
    yield Table(["Content", "In all", *statuses.values()], rows, note)
    # A script has many options to a node, so what it never shows is listed by place.
    if facts.spec:
        yield _one_by_one(facts, "never", "Out of reach")
    else:
        yield from _by_place(facts, "never")
    yield from _by_place(facts, "unseen")
    yield _one_by_one(facts, "missed", "Reachable, but missed")
    yield _passages(facts)


def _passages(facts: StoryFacts) -> Table:
    """Each branch that was not seen, and each run of such lines, in the nodes that were."""
    runs = groupby(facts.verdicts, lambda v: (v.status, v.node, v.kind == "branch" and v))
    rows = [
        (_VERDICTS[status], Cited(first.line or node, first.text), len(rest) or "")
        for (status, node, _), (first, *rest) in runs
        if status != "seen" and facts.entered(node)
    ]
    return Table(
        ["Verdict", "Branch or line", "Lines after it"],
        sorted(rows, key=lambda row: row[0], reverse=True),
        "Rare: it can be reached, and no walk did. `ludometry check` says why one is unreachable.",
        "Branches and lines that no walk saw, in places that walks entered",
        summary_if_long(rows, "item"),
    )


def _one_by_one(facts: StoryFacts, status: Status, title: str) -> Table:
    def row(item: Item) -> tuple[Cell, ...]:
        if item.kind == "ending":
            name = facts.outline.endings.get(item.id, item.id)
            text = Cited("", "" if name == item.id else name)
        else:
            words = facts.outline.options[item.id].text if item.kind == "option" else ""
            text = Cited(facts.line(item.kind, item.id), words)
        if item.odds is None:
            return item.kind, Cited(item.id), text, "", ""
        # What can be reached never has odds of 0, though they may be too small for a float.
        odds, needed = per_thousand(item.odds or 1e-300), item.walks_needed
        walks = f"{needed:.1e}" if needed and needed >= 10**9 else needed
        return item.kind, Cited(item.id), text, odds, walks

    items = sorted(
        facts.coverage.of(status=status),
        key=lambda item: (item.kind != "ending", item.kind, item.odds or 0),
    )
    note = ""
    if any(item.walks_needed for item in items):
        note = "Walks needed: how many random walks it takes to see it with 95% confidence."
    names = ["Kind", "Id", "Text and line", "Odds", "Walks needed"]
    return Table(names, map(row, items), note, title, summary_if_long(items, "item"))


def _by_place(facts: StoryFacts, status: Status) -> View:
    outline, covered, proved = facts.outline, facts.coverage, status == "never"
    if endings := [quoted(item.id) for item in covered.of("ending", status)]:
        lead = "No playthrough ends" if proved else "No walk ended"
        yield f"{lead} with {listed(endings, 100, 'or')}."
    untaken = grouped((outline.node_of(i.id), i.id) for i in covered.of("option", status))
    # A node that no walk entered, in any of its parts, stands for those parts too.
    partly_entered = {
        outline.parts.get(i.id, i.id) for i in covered.of("node") if i.status != status
    }
    wholes = {i.id: outline.parts.get(i.id, i.id) for i in covered.of("node", status)}
    groups = grouped((n if whole in partly_entered else whole, n) for n, whole in wholes.items())

    def unentered(name: str, nodes: list[str]) -> tuple[Cell, ...]:
        ways = {way for node in nodes for way in facts.ways_in(node)} - set(nodes)
        sources = [
            f"{way} ({some(facts.entered(way), 'walk')})" if facts.entered(way) else way
            for way in sorted(ways, key=lambda way: (-facts.entered(way), way))
        ]
        parts = outline.counted(len(nodes) - 1, "part")
        place = Cited(facts.line("node", name), f"{name}, with {parts}" if nodes[1:] else name)
        options = sum(len(untaken.get(node, ())) for node in nodes)
        return place, options, listed(sources, 3) if sources else None

    wordings = Counter(outline.options.values())

    def option(step: str) -> Cited:
        choice, reference = outline.options[step], facts.line("option", step)
        if not reference and (wordings[choice] > 1 or not choice.text.strip()):
            reference = step.removeprefix(f"{choice.node}.")
        return Cited(reference, choice.text)

    place, options = outline.noun("node").capitalize(), f"{outline.noun('option').capitalize()}s"
    yield Table(
        [place, f"{options} in it", "Led to from"],
        map(unentered, groups, groups.values()),
        "Under “Led to from”, a place with no count of walks was never entered either.",
        "Out of reach" if proved else "Not entered by any walk",
    )
    entered = untaken.keys() - {node for nodes in groups.values() for node in nodes}
    yield Table(
        [place, "Walks that entered", "Never taken"],
        [
            (n, facts.entered(n), list(map(option, untaken[n])))
            for n in outline.nodes
            if n in entered
        ],
        "In the order of the story. Options with the same words have their line or id.",
        f"{options} {'never on offer' if proved else 'that no walk took'}, in places that can be"
        " reached",
    )


def ranges_view(facts: StoryFacts) -> View:
    """Empty, unless the story's walks record the ranges of some variables."""
    found, start = ranges(facts.sample), getattr(facts.game, "numbers", {})
    yield Table(
        ["Variable", "Start", "Lowest", "Highest"],
        [(name, start.get(name), low, high) for name, (low, high) in found.items() if low != high],
        "The lowest and highest value in any walk. A longer sample may find wider ranges.",
    )
    if still := [f"{name} ({number(low)})" for name, (low, high) in found.items() if low == high]:
        yield f"Never changed in any walk: {listed(still, 100)}."
