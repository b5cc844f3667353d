"""Exact probabilities when every available option is equally likely."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..base.graphs import grouped
from ..engine.markov.state_graph import StateGraph
from ..kernel.entropy import entropy
from ..kernel.playable import Guess, Path, Walk
from ..spec.values import FrozenDict
from .states import Searchable, searched


@dataclass(frozen=True)
class Trap:
    """A dead end, a loop with no way out or an error: its nodes, its odds and a shortest path."""

    nodes: tuple[str, ...]
    odds: float
    path: Path
    #: The guesses on that path, if it is only by a guess that a playthrough gets there.
    guesses: tuple[Guess, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Odds:
    """Where a random walk ends up. `endings`, `dead_ends`, `loops` and `errors` add up to 1.

    `flow` is the expected number of times that one walk takes each step, before any loop with no
    way out. If the odds could not be had, all of these are None and `reason` says why. `bounds`
    may then have the least and the most that each ending's odds can be, and `unsettled` the share
    of walks that the search lost sight of.

    In a script, `guesses` are those that could move these figures, which take each as even.
    """

    endings: Mapping[str, float] | None = None
    dead_ends: tuple[Trap, ...] | None = None
    loops: tuple[Trap, ...] | None = None
    flow: Mapping[str, float] | None = field(default=None, repr=False)
    reason: str | None = None
    errors: tuple[Trap, ...] | None = field(default=None, repr=False)
    bounds: Mapping[str, tuple[float, float]] | None = field(default=None, repr=False)
    unsettled: float | None = field(default=None, repr=False)
    guesses: tuple[Guess, ...] = field(default=(), repr=False)
    #: A walk to each error that the search met, finished or not, with its odds if known.
    _failures: tuple[tuple[Walk, float | None], ...] = field(default=(), repr=False, compare=False)

    @property
    def exact(self) -> bool:
        """Whether there are odds, and no guess can move them."""
        return not (self.reason or self.guesses)

    @property
    def entropy(self) -> int | None:
        """Milli-bits, among the walks that reach an ending; None if none can."""
        if self.endings is None or not any(self.endings.values()):
            return None
        return entropy(self.endings.values())


def caption_of(found: Odds) -> str:
    """What a table or a sentence may call these odds."""
    return "odds with even guesses" if found.guesses else "exact odds"


def bounds_of(found: Odds, ending: str) -> tuple[float, float] | None:
    """The bounds on one ending, even one that the search never came to. None if it left none."""
    if found.bounds is None:
        return None
    return found.bounds.get(ending, (0.0, found.unsettled or 0.0))


def odds(story: Searchable) -> Odds:
    """The exact odds of each ending, to within 1e-9, with no sampling and no step limit.

    Every available option is equally likely, and a story's dice are fair.

    >>> lost = lm.load_story({
    ...     "start": "fork", "endings": [{"id": "home"}],
    ...     "dialogue": [{"id": "fork", "options": [{"to": "inn"}, {"to": "bog"}]},
    ...                  {"id": "inn", "ending": "home"}, {"id": "bog"}]})
    >>> lm.odds(lost).endings["home"], lm.odds(lost).dead_ends
    (0.5, (Trap(nodes=('bog',), odds=0.5, path=('fork.2',)),))
    """
    explored = searched(story)
    outline, failures = explored.game.outline, tuple(explored.failures)
    if (state_graph := explored.state_graph) is None:
        bounds = explored.bounds()
        return Odds(
            reason=explored.reason,
            bounds=bounds and FrozenDict(bounds.endings),
            unsettled=bounds and bounds.unsettled,
            guesses=explored.guesses,
            _failures=failures,
        )
    chain, locations = state_graph.chain, state_graph.graph.locations
    order = {node: number for number, node in enumerate(outline.nodes)}

    def trap(states: NDArray[np.bool_]) -> Trap:
        nodes = {at.node for at in state_graph.locations_of(states) if at.node}
        names = tuple(sorted(nodes, key=lambda node: (order.get(node, len(order)), node)))
        share = min(1.0, float(chain.visits[states].sum()))
        return Trap(names, share, state_graph.way_into(states), explored.guesses_needed(states))

    stuck = (chain.options == 0) & state_graph.where(lambda at: at.kind not in ("ending", "error"))
    reached = state_graph.endings
    likeliest = sorted(reached, key=lambda ending: (-reached[ending], ending))
    flow = {step: state_graph.total(("option", step), chain.move_flow) for step in outline.options}
    return Odds(
        FrozenDict({e: reached.get(e, 0.0) for e in (*outline.endings, *likeliest)}),
        tuple(trap(stuck & (locations == at)) for at in sorted(set(locations[stuck].tolist()))),
        tuple(trap(np.isin(chain.traps, labels)) for labels in _traps_by_nodes(state_graph)),
        FrozenDict(flow),
        errors=tuple(Trap((w.node,), odds or 0.0, w.route, w.guesses) for w, odds in failures),
        guesses=explored.deciding_guesses,
        _failures=failures,
    )


def _traps_by_nodes(state_graph: StateGraph) -> list[list[int]]:
    """The labels of traps, grouped: to a writer, traps through the same nodes are one loop."""
    traps = state_graph.chain.traps
    trapped = state_graph.graph.locations[traps >= 0].tolist()
    names = (state_graph.locations[at].node for at in trapped)
    nodes = grouped(zip(traps[traps >= 0].tolist(), names, strict=True))
    return list(grouped((frozenset(own), label) for label, own in nodes.items()).values())


def shortest_paths(story: Searchable) -> Mapping[str, Path]:
    """A shortest path to each ending that can be reached, by ending id.

    Raises `ValueError` if the story is past its limits.

    >>> lm.shortest_paths(lm.load_story())["truth"][-1]
    'offer.arrest'
    """
    explored = searched(story)
    reached = (ending for ending in explored.all_endings() if ending in explored.whole().endings)
    return FrozenDict({ending: explored.way_to(("ending", ending)) for ending in reached})
