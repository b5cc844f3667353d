"""Everything that a report says about a game, measured once."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..base.words import code, quoted
from ..engine.expeditions import Expeditions
from ..engine.limits import Limits
from ..engine.play import playable, replay
from ..kernel.endings import Endings, Stop, endings, stops
from ..kernel.expedition import Expedition
from ..kernel.playable import Choice, Path, Playable
from ..kernel.walks import Sample, Transcript
from ..measures.coverage import Coverage, Item, coverage
from ..measures.dissonance import Dissonance, dissonance
from ..measures.ledger import Ledger, ledger
from ..measures.odds import Odds, odds, shortest_paths
from ..measures.seeds import OverSeeds, over_seeds
from ..measures.states import Explored, explore, path_to, solved
from ..spec.story import Story

if TYPE_CHECKING:
    from ..formats.ink.story import InkStory


@dataclass(frozen=True)
class StoryFacts:
    """A story and a sample of it. What cannot be had of the story is None, or has a `reason`."""

    story: Story | Playable
    sample: Sample
    limits: Limits
    asked_threshold: int | None = None

    @property
    def spec(self) -> Story | None:
        return self.story if isinstance(self.story, Story) else None

    @cached_property
    def ink(self) -> "InkStory | None":
        if self.spec:
            return None
        from ..formats.ink.story import InkStory  # which a spec's report need not wait for

        return self.story if isinstance(self.story, InkStory) else None

    @cached_property
    def explored(self) -> Explored:
        return explore(self.story, self.limits)

    @cached_property
    def exact(self) -> Odds:
        return odds(self.explored)

    @cached_property
    def endings(self) -> Endings:
        return endings(self.sample)

    @cached_property
    def stops(self) -> tuple[Stop, ...]:
        return stops(self.sample)

    @cached_property
    def coverage(self) -> Coverage:
        return coverage(self.explored, self.sample)

    @cached_property
    def items(self) -> dict[tuple[str, str], Item]:
        return {(item.kind, item.id): item for item in self.coverage.items}

    @cached_property
    def dissonance(self) -> Dissonance | None:
        return dissonance(self.spec, self.limits) if self.spec else None

    @property
    def threshold(self) -> int:
        usual = self.dissonance.threshold if self.dissonance else 0
        return usual if self.asked_threshold is None else self.asked_threshold

    @cached_property
    def ways_to_end(self) -> dict[str, Path]:
        """The shortest path known to each ending."""
        if self.explored.reason is None:
            return dict(shortest_paths(self.explored))
        return {stop.what: stop.path for stop in self.stops if stop.outcome == "ending"}

    @cached_property
    def ways_in(self) -> dict[str, list[str]]:
        """For each node that the story's text leads to, the nodes that it leads from."""
        links = set(self.ink.links) if self.ink else set()
        if self.spec:
            links = {(node.id, o.to) for node in self.spec.dialogue for o in node.options}
        ways: dict[str, list[str]] = {}
        for source, target in sorted(links):
            if source != target:
                ways.setdefault(target, []).append(source)
        return ways

    @cached_property
    def passed_by(self) -> dict[str, list[tuple[str, str]]]:
        """For each node that walks entered, the keys of the unseen items just beyond it."""
        found: dict[str, list[tuple[str, str]]] = {}
        for item in self.coverage.of(status="unseen"):
            places = self.ways_in.get(item.id, []) if item.kind == "node" else []
            if item.kind == "option":
                places = [self.sample.outline.options[item.id].node]
            for node in filter(self.entered, places):
                found.setdefault(node, []).append((item.kind, item.id))
        return found

    @cached_property
    def game(self) -> Playable:
        return playable(self.story)

    def replay(self, path: Path) -> Transcript:
        return replay(self.game, path)

    def way_to(self, node: str) -> Path:
        """A shortest path to a node that the exact search reached."""
        graph = solved(self.explored)[1].graph
        return path_to(self.explored, graph.nodes == graph.rules.nodes.index(node))

    def way_through(self, step: str) -> Path:
        """A shortest path that ends with a step which the exact search found available."""
        graph = solved(self.explored)[1].graph
        sources, moves, _ = graph.steps
        offered = np.zeros(len(graph.nodes), bool)
        offered[sources[moves == [move.step for move in graph.rules.moves].index(step)]] = True
        return (*path_to(self.explored, offered), step)

    def entered(self, node: str) -> int:
        """How many walks entered a node."""
        return self.items["node", node].walks if ("node", node) in self.items else 0

    def option(self, step: str) -> str:
        """An option by its words, or by its id if it has none."""
        choice = self.sample.outline.options.get(self.sample.outline.option_of(step))
        return quoted(choice.text) if choice and choice.text.strip() else step

    def line(self, name: str) -> str:
        """The file and line of a node or step, if the story was compiled from its source."""
        return self.ink.lines.get(name, "") if self.ink else ""

    def ambiguous(self, step: str) -> bool:
        """Whether another option of the same node has the same words."""
        return self._wordings[self.sample.outline.options.get(step)] > 1

    def told_apart(self, step: str) -> str:
        """An option by its words, and by its line or its id too if they are not enough."""
        words = self.option(step)
        if line := self.line(step):
            return f"{words} ({line})"
        return f"{words} ({code(step)})" if words != step and self.ambiguous(step) else words

    @cached_property
    def _wordings(self) -> Counter[Choice | None]:
        return Counter(self.sample.outline.options.values())


@dataclass(frozen=True)
class DeckFacts:
    """Many expeditions of a deck. The first is that of its own seed."""

    many: Expeditions
    asked_budget: int | None = None

    @cached_property
    def trip(self) -> Expedition:
        return self.many[0]

    @cached_property
    def ledger(self) -> Ledger:
        return ledger(self.trip, self.asked_budget)

    @cached_property
    def seeds(self) -> OverSeeds:
        return over_seeds(self.many, self.asked_budget)
