"""A story's states: all of them counted, or just enough of them kept for exact answers."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..base.kinds import need
from ..base.words import a
from ..engine import guesses
from ..engine.atlas import Atlas, atlas_of
from ..engine.frontier import aimed
from ..engine.graph import graph_of
from ..engine.limits import Limits, TooLarge, TooManyStates
from ..engine.narrow import narrowed
from ..engine.partial import Partial, PartOfScript, PartOfSpec, Unsearched
from ..engine.plan import Plan
from ..engine.play import playable, spec_of
from ..engine.search import Found, search, stuck_in_a_twin
from ..engine.sketch.points import Contradicted, Label, Unclear
from ..engine.space import Doubt, NoKeys, space_of
from ..engine.sweep import Sweep
from ..kernel.entropy import entropy
from ..kernel.playable import Guess, Path, Playable
from ..kernel.rules import Rules, rules_of
from ..kernel.spec_player import Player
from ..spec.story import Story
from ..spec.values import FrozenDict

DEFAULT_LIMITS = Limits()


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
        kind = a(playable(story).outline.noun("story"))
        return Enumeration(reason=f"the states of {kind} are not counted, only those of a spec")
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
    _atlas: Atlas | None = field(repr=False)
    reason: str | None = None
    #: Why its states cannot all be counted, if this smaller search has already shown that.
    _uncountable: str | None = field(default=None, repr=False)
    #: What stands in for a whole search. None for a format that is only ever sampled.
    _partial: Partial | None = field(default=None, repr=False)
    #: What a story that has to be played came to, whether or not the search was finished.
    _found: Found | None = field(default=None, repr=False)

    @property
    def by_node(self) -> Mapping[str, int] | None:
        """How many states were kept at each node."""
        if self._atlas is None:
            return None
        counts = dict.fromkeys(self._game.outline.nodes, 0)
        for spot, size in zip(self._atlas.spots, self._atlas.sizes, strict=True):
            if spot.node in counts:
                counts[spot.node] += size
        return counts

    @property
    def states(self) -> int | None:
        """How many states were kept in all."""
        return None if self._atlas is None else len(self._atlas.graph.spots)

    @property
    def _doubts(self) -> Sequence[Doubt]:
        return self._found.doubts if self._found else ()

    @cached_property
    def _guesses(self) -> tuple[Guess, ...]:
        """Every guess that the search made."""
        return guesses.made(self._found.atlas.turns) if self._found else ()

    @cached_property
    def _moving(self) -> tuple[Guess, ...]:
        """The guesses that can move the odds. If the search is not whole, any of them might."""
        return guesses.moving(self._atlas) if self._atlas and self._guesses else self._guesses

    @cached_property
    def _game(self) -> Playable:
        return Player(self.story) if isinstance(self.story, Story) else self.story


def explore(story: Story | Playable | Explored, limits: Limits = DEFAULT_LIMITS) -> Explored:
    """Search a story for its exact measures, forgetting whatever nothing ahead can tell apart.

    Each exact measure does this for itself when given a story. Call it to set limits, or to share
    one search among several measures.

    >>> lm.explore(lm.load_story()).by_node["end_lamp"]
    1
    """
    if isinstance(story, Explored):
        return story
    need("limits", limits)
    if (spec := spec_of(story)) is None:
        return played_through(playable(story), limits)
    return _swept(story, rules_of(spec), budgeted(spec, limits), paired=True)


def _swept(story: Story | Playable, rules: Rules, limits: Limits, paired: bool) -> Explored:
    narrow = narrowed(rules, paired=paired)
    plan = Plan(narrow.rules, {})
    try:
        graph = graph_of(plan, Sweep(plan, limits, tracing=True), narrow.weights)
        atlas = atlas_of(graph, rules, narrow.twins)
        many = f"there are more than the state budget of {limits.states:,}"
        if atlas.chain and narrow.twins.groups and stuck_in_a_twin(atlas, {}):
            return _swept(story, rules, limits, paired=False)
        return Explored(
            story, atlas, _uncountable=many if _subsets(atlas) > (limits.states or 0) else None
        )
    except TooLarge as error:
        partial = PartOfSpec(rules, narrow, limits)
        reason = str(error)
        return Explored(
            story, None, reason, reason if isinstance(error, TooManyStates) else None, partial
        )


def _subsets(atlas: Atlas) -> int:
    """How many states there are at least, if it does matter which twins have been taken."""
    taken = (
        (len(g), sum(topic.labels[0] in atlas.moves for topic in g)) for g in atlas.twins.groups
    )
    return max((math.comb(size, min(most, size // 2)) for size, most in taken), default=0)


def played_through(game: Playable, limits: Limits, goal: Label | None = None) -> Explored:
    """With a `goal`, the search heads for it, and may stop once it is there."""
    space = None
    try:
        space = space_of(game)
        found = search(space, limits, *(aimed(space.outline, goal) if goal else ()))
    except NoKeys as error:
        return Explored(game, None, str(error))
    except Unclear as error:
        sound = not isinstance(error, Contradicted)
        partial = Unsearched(space.ahead(None) if space and sound else lambda label: True)
        return Explored(game, None, str(error), _partial=partial)
    reason = found.reason
    try:
        if not reason and found.atlas.chain:
            return Explored(game, found.atlas, _found=found)
    except TooLarge as error:
        reason = str(error)
    return Explored(game, None, reason, _partial=PartOfScript(found), _found=found)


def solved(explored: Explored) -> Atlas:
    """The whole graph of a story, for a measure that has nothing to give without it."""
    if explored._atlas is None:
        raise ValueError(f"this measure needs exact odds, but {explored.reason}")
    return explored._atlas


def settled(explored: Explored, labels: Iterable[Label]) -> Mapping[Label, bool]:
    """Whether each node, option or ending can be reached, leaving out what is undecided."""
    if explored._atlas is not None:
        reached, found = explored._atlas.reached, explored._found
        open_ = found.ahead if found and found.doubts else lambda label: False
        return {label: label in reached for label in labels if label in reached or not open_(label)}
    return explored._partial.settle(labels) if explored._partial else {}


def way_to(explored: Explored, label: Label) -> Path:
    """A route to something that can be reached: a shortest, if the search was finished."""
    return (explored._atlas or explored._partial or solved(explored)).way_to(label)


def endings_found(explored: Explored) -> list[str]:
    """The endings that a search came to, which a story that does not list its own may lack."""
    stops = explored._found.stops if explored._found else ()
    return list(dict.fromkeys(spot.about for spot in stops if spot.kind == "ending"))
