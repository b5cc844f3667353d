"""Exact probabilities when every available option is equally likely."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..engine.chain import Chain
from ..kernel.entropy import entropy
from ..kernel.playable import Path, Playable
from ..spec.story import Story
from ..spec.values import FrozenDict
from .states import Explored, explore, path_to, solved


@dataclass(frozen=True)
class Trap:
    """A dead end, or a loop with no way out: its nodes, its odds and a shortest path into it."""

    nodes: tuple[str, ...]
    odds: float
    path: Path


@dataclass(frozen=True)
class Odds:
    """Where a random walk ends up. The odds of `endings`, `dead_ends` and `loops` add up to 1.

    `flow` is the expected number of times that one walk takes each step, before any loop with no
    way out. If the odds could not be had, all are None and `reason` says why.
    """

    endings: Mapping[str, float] | None = None
    dead_ends: tuple[Trap, ...] | None = None
    loops: tuple[Trap, ...] | None = None
    flow: Mapping[str, float] | None = field(default=None, repr=False)
    reason: str | None = None

    @property
    def entropy(self) -> int | None:
        """Milli-bits, among the walks that reach an ending; None if none can."""
        if self.endings is None or not any(self.endings.values()):
            return None
        return entropy(self.endings.values())


def odds(story: Story | Playable | Explored) -> Odds:
    """The exact odds of each ending, to within 1e-9, with no sampling and no step limit.

    >>> lost = lm.load_story({
    ...     "start": "fork", "endings": [{"id": "home"}],
    ...     "dialogue": [{"id": "fork", "options": [{"to": "inn"}, {"to": "bog"}]},
    ...                  {"id": "inn", "ending": "home"}, {"id": "bog"}]})
    >>> lm.odds(lost).endings["home"], lm.odds(lost).dead_ends
    (0.5, (Trap(nodes=('bog',), odds=0.5, path=('fork.2',)),))
    """
    explored = explore(story)
    if explored.reason:
        return Odds(reason=explored.reason)
    spec, chain = solved(explored)
    rules, nodes = chain.graph.rules, chain.graph.nodes
    endings = {ending.id: 0.0 for ending in spec.endings}
    for ending, visits in zip(rules.endings, chain.node_visits.tolist(), strict=True):
        if ending is not None:
            endings[ending] = min(1.0, endings[ending] + visits)

    def trap(states: NDArray[np.bool_]) -> Trap:
        names = tuple(rules.nodes[node] for node in np.unique(nodes[states]))
        return Trap(names, min(1.0, float(chain.visits[states].sum())), path_to(explored, states))

    stuck = chain.options == 0
    stuck[stuck] = np.array([ending is None for ending in rules.endings])[nodes[stuck]]
    dead_ends = tuple(trap(stuck & (nodes == node)) for node in sorted(set(nodes[stuck].tolist())))
    loops = tuple(trap(np.isin(chain.traps, labels)) for labels in _traps_by_nodes(chain))
    flow = dict(zip((move.step for move in rules.moves), chain.move_flow.tolist(), strict=True))
    return Odds(FrozenDict(endings), dead_ends, loops, FrozenDict(flow))


def _traps_by_nodes(chain: Chain) -> list[list[int]]:
    """The labels of traps, grouped: to a writer, traps through the same nodes are one loop."""
    trapped = chain.traps >= 0
    nodes: dict[int, set[int]] = {}
    labels, places = chain.traps[trapped].tolist(), chain.graph.nodes[trapped].tolist()
    for label, node in zip(labels, places, strict=True):
        nodes.setdefault(label, set()).add(node)
    groups: dict[tuple[int, ...], list[int]] = {}
    for label, members in nodes.items():
        groups.setdefault(tuple(sorted(members)), []).append(label)
    return [groups[key] for key in sorted(groups)]


def shortest_paths(story: Story | Explored) -> Mapping[str, Path]:
    """A shortest path to each ending that can be reached, by ending id.

    Raises `ValueError` if the story is past its limits.

    >>> lm.shortest_paths(lm.load_story())["truth"][-1]
    'offer.arrest'
    """
    explored = explore(story)
    spec, chain = solved(explored)
    ends = ((e.id, chain.ending_in(e.id)[chain.graph.nodes]) for e in spec.endings)
    return FrozenDict({name: path_to(explored, at) for name, at in ends if at.any()})
