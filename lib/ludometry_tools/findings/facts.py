"""The measurements that a story's findings are drawn from, each made once and on demand."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ludometry.base.errors import Place
from ludometry.base.graphs import successors_of
from ludometry.base.words import quoted
from ludometry.checks.endings import MessageGroup, failures
from ludometry.engine.abilities import gate_of, locate, main_file, spec_of
from ludometry.engine.limits import DEFAULT_LIMITS, Limits
from ludometry.engine.result import SearchResult
from ludometry.engine.walks.sampling import replay
from ludometry.kernel.endings import Endings, Stop, stops
from ludometry.kernel.playable import Outline, Path, Playable
from ludometry.kernel.walks import Sample, Transcript
from ludometry.measures.coverage import Coverage, Item, Status, coverage, nodes_met
from ludometry.measures.dissonance import Dissonance, dissonance
from ludometry.measures.odds import Odds, odds, shortest_paths
from ludometry.measures.states import searched
from ludometry.measures.study import endings_beside, entropy_floor
from ludometry.spec.bible import Bible
from ludometry.spec.story import Story

from ..measures.lines import Lines
from .keys import UNREACHED, FindingKey, numbered


class Verdict(NamedTuple):
    """The status of a line or of a branch, with its node and its `file:line`."""

    kind: str
    node: str
    line: str
    text: str
    status: Status


@dataclass(frozen=True)
class StoryFacts:
    """A story, a sample of it, their figures, and look-ups of places and names for findings.

    What cannot be had of the story is None, or has a `reason`.
    """

    game: Playable
    sample: Sample
    limits: Limits = DEFAULT_LIMITS
    #: The most broken declarations that pass, if not the default.
    threshold: int | None = None
    #: The story's file, for one that does not know it.
    name: str = ""
    bible: Bible | None = None
    #: A search that has been made already.
    search: SearchResult | None = None
    #: How many walks are played again to see their lines, beside those that met something new.
    replays: int = 200

    @property
    def outline(self) -> Outline:
        return self.sample.outline

    @property
    def spec(self) -> Story | None:
        return spec_of(self.game)

    @property
    def floor(self) -> int | None:
        return entropy_floor(self.game)

    @cached_property
    def explored(self) -> SearchResult:
        return self.search or searched(self.game, self.limits)

    @cached_property
    def exact(self) -> Odds:
        return odds(self.explored)

    @cached_property
    def endings(self) -> Endings:
        return endings_beside(self.explored, self.sample)

    @cached_property
    def failures(self) -> list[MessageGroup]:
        return failures(self.sample, self.exact)

    @cached_property
    def stops(self) -> tuple[Stop, ...]:
        return stops(self.sample)

    @cached_property
    def coverage(self) -> Coverage:
        return coverage(self.explored, self.sample)

    @cached_property
    def lines(self) -> Lines:
        firsts = {item.first_walk for item in self.coverage.items}
        walks = [w for n, w in enumerate(self.sample.walks, 1) if n <= self.replays or n in firsts]
        return Lines(self.explored, walks, self.limits)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """Each line, and each side of each condition."""
        found = []
        for number, status in self.lines.status.items():
            node, text, place = self.lines.passages[number]
            if branch := self.lines.branches.get(number):
                text = branch.text and f"{'if' if branch.truth else 'unless'} {branch.text}"
            line = self.short(place) if place else ""
            if text:
                kind = "branch" if branch else "line"
                found.append(Verdict(kind, node, line, text.strip(), status))
        return found

    @cached_property
    def items(self) -> dict[tuple[str, str], Item]:
        return {(item.kind, item.id): item for item in self.coverage.items}

    @cached_property
    def dissonance(self) -> Dissonance | None:
        if not (self.spec or self.bible):
            return None
        return dissonance(self.game, self.limits, bible=self.bible or Bible(), sample=self.sample)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """The format's caveats on this sample."""
        ask = getattr(self.game, "notes", None)
        return tuple(ask(self.sample)) if ask else ()

    @cached_property
    def ways_to_end(self) -> dict[str, Path]:
        """The shortest path known to each ending."""
        if self.explored.reason is None:
            return dict(shortest_paths(self.explored))
        ways = {stop.what: stop.path for stop in self.stops if stop.outcome == "ending"}
        missed = (item.id for item in self.coverage.of("ending", "missed"))
        return ways | {ending: self.explored.way_to(("ending", ending)) for ending in missed}

    @cached_property
    def ways_in(self) -> Callable[[str], list[str]]:
        """For a node, the other nodes from which the story's text leads to it."""
        links = {(to, source) for source, to, _ in self.outline.links if source != to}
        return successors_of(sorted(links))

    def replay(self, path: Path) -> Transcript:
        return replay(self.game, path)

    @cached_property
    def entered(self) -> Callable[[str], int]:
        """For a node, how many walks entered it."""
        return Counter(chain.from_iterable(nodes_met(self.sample))).__getitem__

    @cached_property
    def home(self) -> tuple[Place, ...]:
        """The place of what concerns the whole story: its start, or else just its file."""
        place = self.locate("node", self.outline.start or next(iter(self.outline.nodes), ""))
        file = main_file(self.game, self.name)
        if place:
            return (place,)
        return (Place(file),) if file else ()

    def locate(self, kind: str, name: str) -> Place | None:
        """Where a node, option or ending is written, if the format can tell."""
        known = getattr(self.outline, f"{kind}s")
        return locate(self.game, kind, name) if name in known else None

    def places(self, kind: str, *names: str) -> tuple[Place, ...]:
        """The places of some nodes, options or endings, or failing that the story's own."""
        return tuple(filter(None, (self.locate(kind, name) for name in names))) or self.home

    def line(self, kind: str, name: str) -> str:
        """The file and line of a node or option, as `short` has them; empty if unknown."""
        place = self.locate(kind, name)
        return self.short(place) if place and place.line else ""

    def short(self, place: Place) -> str:
        """A place from the story's own folder, which is all that a page should give away."""
        return place.seen_from(main_file(self.game, self.name or place.file))

    def field(self, *route: str | int) -> tuple[Place, ...]:
        """The place of a field of the spec."""
        place = self.spec._origin.place(*route) if self.spec else None
        return (place,) if place else self.home

    def gate(self, step: str) -> str | None:
        """The condition of an option, if it has one and the format can tell."""
        return gate_of(self.game, step)

    def key_of(self, kind: str, name: str) -> FindingKey:
        """The key of the finding that a node, an option or an ending is not reached."""
        lasting = self.outline.keys.get(name, name) if kind == "option" else name
        return FindingKey(UNREACHED[kind], spot=lasting)

    def option_keys(self, steps: Sequence[str]) -> dict[str, FindingKey]:
        """The keys of several options, numbered where they have the same name."""
        return dict(zip(steps, numbered(self.key_of("option", s) for s in steps), strict=True))

    def option(self, step: str) -> str:
        """An option by its words, or by its id if it has none."""
        choice = self.outline.options.get(self.outline.option_of(step))
        return quoted(choice.text) if choice and choice.text.strip() else step
