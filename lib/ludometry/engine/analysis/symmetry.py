"""Symmetry reduction: the once-only topics of a hub that are interchangeable.

Two topics are symmetric if swapping them, with all that only they lead to and the variables that
only they use, leaves the story as it was. Then only how many have been taken matters, and not
which. So a search takes the first that is left, and counts it once for each.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...base.graphs import grouped, reached
from .control_flow import FALSE, OFFERED, Label, Op, Term, parts, reads
from .interpretation import hull
from .slicing import Slice

#: A topic larger than this has no counterpart worth finding.
_LARGEST = 400


class Topic(NamedTuple):
    """A once-only choice: the labels that only it leads to, its own first, and its `latch` flag."""

    labels: tuple[Label, ...]
    latch: str
    #: Once it has been taken and its points have been left, these variables are never read again.
    variables: frozenset[str]
    points: frozenset[int]


class Symmetries:
    """The `groups` of symmetric topics. Within a group, their labels correspond one for one."""

    def __init__(
        self, groups: Iterable[Sequence[Topic]] = (), topics: Iterable[Topic] = ()
    ) -> None:
        """`topics` are all that can be taken only once, whether they are in a group or not."""
        self.groups, self.topics = list(groups), list(topics)
        self._at = {
            label: (group, row, column)
            for group in self.groups
            for row, topic in enumerate(group)
            for column, label in enumerate(topic.labels)
        }
        #: For the step of each symmetric topic, that of the first of its group.
        self.first = {t.labels[0][1]: g[0].labels[0][1] for g in self.groups for t in g}

    def alike(self, label: Label) -> list[Label]:
        """A label and its counterparts."""
        if label not in self._at:
            return [label]
        group, _, column = self._at[label]
        return [topic.labels[column] for topic in group]

    def inside(self, label: Label) -> bool:
        """Whether a label lies within a symmetric topic, past the choice that opens it."""
        return label in self._at and self._at[label][2] > 0

    def swap(self, one: Label, other: Label) -> dict[str, str]:
        """What to call each step, so that a path to one label leads to its counterpart."""
        if one == other:
            return {}
        group, row, _ = self._at[one]
        pairs = zip(group[row].labels, group[self._at[other][1]].labels, strict=True)
        steps = [(a, b) for (kind, a), (_, b) in pairs if kind == "option"]
        return dict(steps) | {b: a for a, b in steps}


class SymmetryFinder:
    """Groups topics by a canonical form of each, in which its private names are numbered."""

    def __init__(self, sliced: Slice) -> None:
        self.sliced, self.points = sliced, sliced.points
        self.starts = sliced.value_analysis.flow_graph.starts
        self.nexts = {number: sliced.nexts(number) for number in sorted(sliced.kept)}
        self.sources: defaultdict[int, list[int]] = defaultdict(list)
        self.users: defaultdict[str | Label, set[int]] = defaultdict(set)
        self.sources[sliced.ahead[0]].append(-1)
        for number, nexts in self.nexts.items():
            for later in nexts:
                self.sources[later].append(number)
            point = self.points[number]
            for name in (*reads(self._term(number)), point.target, point.label):
                if name:
                    self.users[name].add(number)

    def symmetries(self) -> Symmetries:
        choices = grouped(
            (label, (menu, number))
            for number, menu in dict(self._menus()).items()
            if (label := self.points[number].label)
        )
        # One choice can stand in several menus, as when its hub is a tunnel.
        by_menus = defaultdict(list)
        for label, found in choices.items():
            if len(found) == len(self.users[label]):
                where, numbers = zip(*sorted(found), strict=True)
                by_menus[where].append(list(numbers))
        groups = grouped(
            ((where, described[0]), described[1])
            for where, offered in by_menus.items()
            if self._returns(offered)
            for numbers in offered
            if _shut_by(self._term(numbers[0])) and (described := self._describe(numbers))
        )
        chosen, taken = [], set[Label]()
        for group in sorted(groups.values(), key=lambda group: -len(group)):
            labels = {label for topic in group for label in topic.labels}
            if len(group) > 1 and taken.isdisjoint(labels):
                chosen.append(group)
                taken |= labels
        return Symmetries(chosen, (topic for group in groups.values() for topic in group))

    def _returns(self, choices: list[list[int]]) -> bool:
        """Whether a menu remembers its choices, which it does only if it comes round again."""
        taken = [self.nexts[numbers[0]][1] for numbers in choices]
        gates = {name for numbers in choices for name in reads(self._term(numbers[0]))}
        return not gates.isdisjoint(self.sliced.live(*taken))

    def _term(self, number: int) -> Term:
        return self.points[number].term if self.sliced.term_counts(number) else 0

    def _menus(self) -> Iterator[tuple[int, int]]:
        """Each choice, with the first of a run of them whose order cannot matter."""

        def listed(number: int) -> bool:
            point, term = self.points[number], self._term(number)
            if point.kind == "choice" and len(self.nexts[number]) > 1:
                plain = number not in self.sliced.failing and OFFERED not in parts(term)
                return plain and point.label is not None
            return point.kind == "note" and term == 0 and len(self.nexts[number]) == 1

        def joined(number: int) -> bool:
            first, *others = self.sources[number]
            return not others and first >= 0 and listed(first) and self.nexts[first][0] == number

        for head in (n for n in self.nexts if listed(n) and not joined(n)):
            number = head
            while True:
                if self.points[number].kind == "choice":
                    yield number, head
                number = self.nexts[number][0]
                if not (listed(number) and joined(number)):
                    break

    def _region(self, choice: int) -> list[int]:
        """The points that a choice dominates: there is no way to them but through it."""
        found = [self.nexts[choice][1]]
        inside = set(found)
        for number in found:
            for later in self.nexts[number] if number != choice else ():
                if later not in inside and len(found) < _LARGEST:
                    inside.add(later)
                    found.append(later)
        inside.discard(choice)
        doubtful = list(inside)
        for number in doubtful:
            sources = list(self.sources[number])
            if number == found[0]:
                sources.remove(choice)
            if number in inside and not inside.issuperset(sources):
                inside.remove(number)
                doubtful += inside.intersection(self.nexts[number])
        return [number for number in found if number in inside]

    def _describe(self, choices: list[int]) -> tuple[Hashable, Topic] | None:
        """The canonical form of a topic, and the topic, if it can be taken only once."""
        regions = [self._region(choice) for choice in choices]
        place = {n: index for index, n in enumerate([*choices, *(n for r in regions for n in r)])}
        own: dict[str | Label, int] = {}

        def renamed(name: str | Label | None) -> Hashable:
            private = name and (isinstance(name, str) or name[0] in ("node", "option", "line"))
            if not (name and private and self.users[name] <= place.keys()):
                return name
            start = self.starts.get(name) if isinstance(name, str) else None
            if start and len(start) > 1:
                return name
            return own.setdefault(name, len(own)), start, isinstance(name, str) or name[0]

        def spelt(term: Term) -> Hashable:
            if isinstance(term, Op):
                return term.name, *map(spelt, term.args)
            return renamed(term) if isinstance(term, str) else ("is", term)

        shape = []
        for number in place:
            point = self.points[number]
            nexts = self.nexts[number][1:] if number in choices else self.nexts[number]
            ways = tuple((n in place, place.get(n, n)) for n in nexts)
            # An error is known by its line, which no other topic shares.
            unique = number in self.sliced.failing and number
            about = renamed(point.label), spelt(self._term(number)), renamed(point.target)
            shape.append((point.kind, *about, point.weak, ways, unique))
        for latch in _shut_by(self._term(choices[0])):
            pairs = zip(choices, regions, strict=True)
            if latch in own and all(self._latches(latch, *pair) for pair in pairs):
                labels = tuple(name for name in own if isinstance(name, tuple))
                spent = {name for name in own if isinstance(name, str)} - {latch}
                spent -= {name for number in choices for name in reads(self._term(number))}
                return tuple(shape), Topic(labels, latch, frozenset(spent), frozenset(place))
        return None

    def _latches(self, latch: str, choice: int, region: list[int]) -> bool:
        """Whether a variable starts at 0, and is raised for good on every way through a topic."""
        if self.starts.get(latch) != frozenset({0}) or latch not in _shut_by(self._term(choice)):
            return False
        raising = set[int]()
        for number in (n for n in region if self.points[n].target == latch):
            values = hull(self.sliced.value_analysis.of(self.points[number].term))
            if values is None or values.low < 1:
                return False
            if not self.points[number].weak:
                raising.add(number)
        passing = set(region) - raising
        before = reached([self.nexts[choice][1]], lambda n: self.nexts[n] if n in passing else ())
        return before.keys() <= set(region)


def _shut_by(gate: Term) -> list[str]:
    """The variables that must be 0 for a gate to open."""
    if not isinstance(gate, Op):
        return []
    if gate.name == "and":
        return [name for arg in gate.args for name in _shut_by(arg)]
    zero = gate.name == "not" or gate.name == "==" and gate.args[1] in (0, FALSE)
    return [gate.args[0]] if zero and isinstance(gate.args[0], str) else []
