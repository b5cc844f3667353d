"""Findings on conditions that always come out one way, and on lines that nothing leads to."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ludometry.base.graphs import reached
from ludometry.base.words import clipped, code, listed, quoted
from ludometry.engine.analysis.control_flow import Const, Op, Term, logical_operands, reads

from .entries import unlinked
from .facts import StoryFacts
from .keys import FindingKey
from .model import Finding, distinct

#: A condition on a switch for the author's own use.
_SWITCH = re.compile(r"(?i)debug|cheat|(\b|_)(dev|testing|test_?mode)(\b|_)")


class DeadBranches:
    """A root-cause analysis of the branches that are never taken.

    It starts from each dead side of a condition that play comes to. What only that side leads to
    is put down to it, and so is any later condition whose variable is only set there.
    """

    def __init__(self, facts: StoryFacts) -> None:
        self.facts, self.lines = facts, facts.lines
        #: The finding that accounts for a dead point, node or option, or a variable never set.
        self.owners: dict[object, Finding] = {}
        self.findings = list(self._explain()) if self.lines.alive else []

    def _explain(self) -> Iterator[Finding]:
        lines, nodes = self.lines, set[str]()
        others = {}
        for number in lines.of("never"):
            if branch := lines.branches.get(number):
                other = number + 1 if branch.truth else number - 1
                if branch.text.lower() not in ("", "true") and lines.status[other] != "never":
                    others[number] = other
                continue
            node, text, place = lines.passages[number]
            if (
                node not in nodes
                and self.facts.entered(node)
                and not lines.points(("line", number))
            ):
                nodes.add(node)
                yield Finding(
                    "warning",
                    "dead lines",
                    node,
                    f"Nothing leads to some lines in {node}",
                    f"Play always leaves before {quoted(text)}. Look above it for a jump, a return"
                    " or an end, or for a call that never comes back.",
                    places=(place,) if place else self.facts.home,
                )
        ranges = lines.ranges(others.values())
        # A game that enters the story elsewhere may bring any of this to life.
        causes = {"warning": "entries" if unlinked(self.facts) else ""}
        for side, found in zip(others, distinct(map(self._finding, others)), strict=True):
            found = self._judged(
                side, found, {n: v for (at, n), v in ranges.items() if at == others[side]}
            )
            yield replace(found, cause=found.cause or causes.get(found.severity, ""))
            # The notes are told as one.
            causes.setdefault(found.severity, found.id)

    def _finding(self, side: int) -> Finding:
        branch, (node, _, place) = self.lines.branches[side], self.lines.passages[side]
        text, verdict = clipped(branch.text, 120), "never true" if branch.truth else "always true"
        return Finding(
            "note",
            "dead branch",
            text,
            f"The condition {code(text)} is {verdict}",
            "No playthrough takes its other side.",
            places=(place,) if place else self.facts.home,
            _key=FindingKey(verdict, text, (node,)),
        )

    def _judged(self, side: int, found: Finding, ranges: Mapping[str, Sequence[float]]) -> Finding:
        """A finding with its cause. It stays a note if the branch only keeps a number in range."""
        lines, graph, branch = self.lines, self.lines.graph, self.lines.branches[side]
        points = lines.points(("line", side))
        tests = (term for _, term in lines.above(points[0]))
        term, earlier = next(tests, 0), next(tests, 0)
        region = reached(points, lambda n: (to for to in graph[n].next if to not in lines.alive))
        labels = {graph[number].label for number in region} - {None, ("line", side)}
        written = {graph[number].target for number in region} - {"", *reads(term)}
        why, unset, cause = [], [], None
        for name in dict.fromkeys(reads(term)):
            sets = {number for number, point in enumerate(graph) if point.target == name}
            held = lines.values.held[name]
            if idle := sets.isdisjoint(lines.alive):
                cause = next(filter(None, map(self.owners.get, [name, *sets])), cause)
                unset.append(name)
            if name == f"#visits {lines.passages[side].node}":
                why.append("A node counts as visited only once it has been left.")
            elif not name.isidentifier():
                continue
            elif idle:
                why.append(f"No line that can be played sets {code(name)}.")
            elif values := ranges.get(name):
                why.append(
                    f"The most {code(name)} that a playthrough can have here is {values[-1]:.12g},"
                    f" and the least is {values[0]:.12g}."
                )
            elif all(type(value) is str for value in held):
                why.append(f"{code(name)} is only ever {listed(sorted(map(repr, held)), 6, 'or')}.")
        if bare := _or_value(term):
            why = [
                "One side of its `or` is a bare value, which always counts as true. Compare the"
                " variable on both sides."
            ]
        elif (first := lines.shut_by(points[0])) not in (None, side):
            place, (text, truth, *_) = lines.passages[first].place, lines.branches[first]
            why = [
                f"The test at {self.facts.short(place) if place else 'an earlier line'} always"
                f" comes first, and play only gets here when {code(text)} is {str(truth).lower()}."
            ]
        found = replace(found, detail=" ".join(why) or found.detail, cause=getattr(cause, "id", ""))
        # An `else` after the last of a variable's cases is a safeguard, if it has only words.
        if not branch.truth and set(reads(term)).intersection(reads(earlier)):
            labels = {label for label in labels if label and label[0] != "line"}
        loses = labels or branch.truth and written or bare
        meant = branch.fixed or _SWITCH.search(branch.text)
        if loses and not meant and (not cause or cause.serious):
            found = replace(found, severity="warning")
            self.owners = dict.fromkeys(labels, found) | self.owners
        self.owners = dict.fromkeys([*region, *unset], found) | self.owners
        return found


def _or_value(term: Term) -> bool:
    """Whether it is like `drink == "tea" or "coffee"`."""
    match term:
        case Op("or", (_, Const(value) | int(value))) if value:
            return True
    return any(map(_or_value, logical_operands(term)))


def overwritten(facts: StoryFacts) -> Iterator[Finding]:
    """The variables that were given a value, which the story always sets before it reads them."""
    if not (analyses := facts.explored.analyses):
        return
    graph, ways = analyses.flow_graph.points, analyses.value_analysis.ways
    for name in facts.lines.game.setup.variables:
        sets: dict[int, list[int]] = {number: [] for number in ways if graph[number].target == name}
        if sets and not any(
            name in reads(graph[n].term) for n in reached([0], (ways | sets).__getitem__)
        ):
            yield Finding(
                "warning",
                "overwritten",
                name,
                f"The story overwrites the value that `--set` gives to {name}",
                f"It sets {code(name)} before anything reads it, so that value changes nothing. To"
                " try it, begin past that line with `--start`.",
                places=facts.home,
            )
