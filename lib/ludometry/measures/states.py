"""A story's states: all of them counted, or just enough of them kept for exact answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..base.kinds import need
from ..base.words import a
from ..engine.chain import Chain
from ..engine.graph import Paths, graph_of
from ..engine.limits import Limits, TooLarge, TooManyStates
from ..engine.plan import Plan
from ..engine.play import playable, spec_of
from ..engine.sweep import Sweep
from ..kernel.entropy import entropy
from ..kernel.playable import Path, Playable
from ..kernel.rules import rules_of
from ..spec.story import Story
from ..spec.values import FrozenDict

DEFAULT_LIMITS = Limits()


def _unsearchable(story: Story | Playable) -> str:
    kind = a(playable(story).outline.noun("story"))
    return f"{kind} can only be sampled: its states are not enumerated"


def budgeted(story: Story, limits: Limits) -> Limits:
    """The limits, with the story's state budget where they name none."""
    need("limits", limits)
    budget = story.metrics.state_budget if limits.states is None else limits.states
    return replace(limits, states=budget)


@dataclass(frozen=True)
class Enumeration:
    """The count of reachable states, of `terminal` ones by ending id, and of states `by_node`.

    If the count could not be finished, all are None and `reason` says why.
    """

    states: int | None = None
    terminal: Mapping[str, int] | None = None
    by_node: Mapping[str, int] | None = field(default=None, repr=False)
    reason: str | None = None

    @property
    def terminal_states(self) -> int | None:
        """The terminal states of all endings together."""
        return None if self.terminal is None else sum(self.terminal.values())

    @property
    def entropy(self) -> int | None:
        """The entropy of the terminal states by ending, in milli-bits; None if there are none."""
        return entropy(self.terminal.values()) if self.terminal and self.terminal_states else None


def enumerate_states(story: Story | Playable, limits: Limits = DEFAULT_LIMITS) -> Enumeration:
    """Count every distinct reachable state: a node together with the value of every variable.

    >>> coin = lm.load_story({
    ...     "start": "toss", "flags": ["heads"], "endings": [{"id": "over"}],
    ...     "dialogue": [{"id": "toss", "options": [{"to": "end", "do": ["heads = true"]},
    ...                                             {"to": "end"}]},
    ...                  {"id": "end", "ending": "over"}]})
    >>> lm.enumerate_states(coin).states
    3
    """
    if (spec := spec_of(story)) is None:
        return Enumeration(reason=_unsearchable(story))
    rules = rules_of(spec)
    by_node = dict.fromkeys(rules.nodes, 0)
    try:
        for batch in Sweep(Plan(rules, None), budgeted(spec, limits), tracing=False):
            by_node[rules.nodes[batch.node]] += len(batch.states)
    except TooLarge as error:
        return Enumeration(reason=str(error))
    terminal = {ending.id: 0 for ending in spec.endings}
    for node in spec.dialogue:
        if node.ending is not None:
            terminal[node.ending] += by_node[node.id]
    return Enumeration(sum(by_node.values()), FrozenDict(terminal), FrozenDict(by_node))


@dataclass(frozen=True, eq=False)
class Explored:
    """A story with its search done, to hand to several exact measures in place of the story.

    If the search could not be finished, `reason` says why.
    """

    story: Story | Playable = field(repr=False)
    _chain: Chain | None = field(repr=False)
    reason: str | None = None
    _uncountable: bool = field(default=False, repr=False)

    @property
    def by_node(self) -> Mapping[str, int] | None:
        """How many states were kept at each node."""
        if self._chain is None:
            return None
        counts = self._chain.per_node().astype(int).tolist()
        return dict(zip(self._chain.graph.rules.nodes, counts, strict=True))

    @property
    def states(self) -> int | None:
        """How many states were kept in all."""
        return None if self._chain is None else len(self._chain.graph.nodes)

    @cached_property
    def _paths(self) -> Paths:
        return Paths(solved(self)[1].graph)


def explore(story: Story | Playable | Explored, limits: Limits = DEFAULT_LIMITS) -> Explored:
    """Search a story for its exact measures, forgetting variables that nothing ahead reads.

    Each exact measure does this for itself when given a story. Call it to set limits, or to share
    one search among several measures.

    >>> lm.explore(lm.load_story()).by_node["end_lamp"]
    1
    """
    if isinstance(story, Explored):
        return story
    if (spec := spec_of(story)) is None:
        return Explored(story, None, _unsearchable(story))
    plan = Plan(rules_of(spec), {})
    try:
        sweep = Sweep(plan, budgeted(spec, limits), tracing=True)
        return Explored(story, Chain(graph_of(plan, sweep)))
    except TooLarge as error:
        return Explored(story, None, str(error), isinstance(error, TooManyStates))


def solved(explored: Explored) -> tuple[Story, Chain]:
    """The story and its chain, for a measure that has nothing to give without them."""
    if explored._chain is None or (spec := spec_of(explored.story)) is None:
        raise ValueError(f"this measure needs exact odds, but {explored.reason}")
    return spec, explored._chain


def path_to(explored: Explored, where: NDArray[np.bool_]) -> Path:
    """A shortest path to any of the states marked."""
    paths = explored._paths
    return tuple(move.step for move in paths.to(paths.nearest(where.nonzero()[0])))


def way_to(explored: Explored, node: str) -> Path:
    """A shortest path to a node that the search reached."""
    graph = solved(explored)[1].graph
    return path_to(explored, graph.nodes == graph.rules.nodes.index(node))


def way_through(explored: Explored, step: str) -> Path:
    """A shortest path that ends with a step which the search found available."""
    graph = solved(explored)[1].graph
    sources, moves, _ = graph.steps
    offered = np.zeros(len(graph.nodes), bool)
    offered[sources[moves == [move.step for move in graph.rules.moves].index(step)]] = True
    return (*path_to(explored, offered), step)
