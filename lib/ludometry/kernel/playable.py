"""The interface of a story, whatever it was written in, and the values that pass through it."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Protocol, TypeAlias

from ..base.errors import Place
from ..base.words import some

Outcome: TypeAlias = Literal["ending", "dead_end", "step_limit", "error", "not_understood"]
Path: TypeAlias = tuple[str, ...]
#: A way from one node to another, and the step of the option that makes it, if one does.
NodeLink: TypeAlias = tuple[str, str, str | None]

DICE, ROLLS = "dice=", "rolls="
#: An option offered twice in one menu is `step` and then `step~2`.
REPEAT = "~"


class Loaded(int):
    """Loaded dice: in place of a seed, the `faces` that a story's dice are to show, in order."""

    faces: tuple[int, ...]

    @classmethod
    def of(cls, faces: Sequence[int]) -> "Loaded":
        made = cls(1)
        made.faces = tuple(faces)
        return made

    @staticmethod
    def spelt(dice: int) -> Path:
        """How a route begins, for dice of either kind."""
        if isinstance(dice, Loaded):
            return (ROLLS + ",".join(map(str, dice.faces)),)
        return (f"{DICE}{dice}",) if dice else ()


class Guess(NamedTuple):
    """A `place` where a script depends on something that we cannot work out, and `why`.

    `origin` is where that came from, and `flags` would settle it. A walk tosses a coin there, and
    a search takes both sides; but if it is `assumed`, both just go on as if it did nothing.

    >>> lm.Guess("it depends on what the player types", lm.Place("script.rpy", 12)).assumed
    False
    """

    why: str
    place: Place
    flags: tuple[str, ...] = ()
    origin: Place | None = None
    assumed: bool = False


class Walk(NamedTuple):
    """One playthrough: the steps taken, how it stopped and at which node."""

    path: Path
    outcome: Outcome
    node: str
    ending: str | None = None
    error: str | None = None
    #: Nodes entered that neither `path` nor `node` names, since they offer no choice.
    passed: frozenset[str] = frozenset()
    #: The lowest and highest value of each numeric variable, where the story tracks them.
    ranges: tuple[tuple[str, float, float], ...] = ()
    #: The seed of the story's own dice, which a replay needs.
    dice: int = 0
    #: The last line printed, where the story names its endings by what they print.
    closing: str = ""
    #: What the story's runtime complained of without stopping.
    warnings: tuple[str, ...] = ()
    #: The guesses that it rests on. Its dice decide them, so its route has them too.
    guesses: tuple[Guess, ...] = ()

    @property
    def route(self) -> Path:
        """All that `replay` needs: the path, led by its dice if the story rolls any."""
        return (*Loaded.spelt(self.dice), *self.path)


class Located(str):
    """An error or warning as it is printed, with its `words` apart from where it arose."""

    words: str
    node: str
    place: Place | None
    #: What tells it from the same words elsewhere in its node, and survives an edit there.
    spot: str
    #: What its author should know of this one time that it arose, and other places to look.
    detail = ""
    others: tuple[Place, ...] = ()
    #: The options for want of which it arose.
    shut: tuple[str, ...] = ()
    #: The flags that would get past it, if it is ours and not the story's.
    flags: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str, words: str, node: str, place: Place | None, spot: str = "") -> "Located":
        made = cls(text)
        made.words, made.node, made.place, made.spot = words, node, place, spot
        return made


class Choice(NamedTuple):
    """The node at which an option stands, and what it says."""

    node: str
    text: str


@dataclass(frozen=True)
class Outline:
    """All that a story contains, reachable or not. Only the first four fields are needed."""

    title: str
    nodes: tuple[str, ...]
    #: By step id.
    options: Mapping[str, Choice]
    #: Names by ending id. A story that does not list its endings leaves this empty.
    endings: Mapping[str, str]
    _: KW_ONLY
    #: The node at which walks begin, if it is not the first.
    start: str | None = None
    #: (from, to, step) for each way between nodes, with None for the step if no option makes it.
    #: Left out, the ways that walks took stand in.
    links: tuple[NodeLink, ...] = field(default=(), repr=False)
    #: The ending of each node that is known to be one.
    finals: Mapping[str, str] = field(default_factory=dict, repr=False)
    #: (ending, node, step) wherever an ending is named, with the option it follows, if any.
    named_at: tuple[tuple[str, str, str | None], ...] = field(default=(), repr=False)
    #: The option under which each nested option stands.
    under: Mapping[str, str] = field(default_factory=dict, repr=False)
    #: The larger node that a node is part of, by which a crowded map draws it.
    parts: Mapping[str, str] = field(default_factory=dict, repr=False)
    #: A lasting name for each step whose id may change when another option is put before it.
    keys: Mapping[str, str] = field(default_factory=dict, repr=False)
    #: The first step of the menu in which each stands, if a node can have more than one.
    menus: Mapping[str, str] = field(default_factory=dict, repr=False)
    #: In a spec, the weight of each step that is not chosen, but taken by the story itself.
    unchosen: Mapping[str, int] = field(default_factory=dict, repr=False)
    #: The format's words for `story`, `option`, `link`, `node(s)`, `part(s)` and `whole`.
    nouns: Mapping[str, str] = field(default_factory=dict, repr=False)

    def noun(self, word: str) -> str:
        """The format's word for one of ours."""
        return self.nouns.get(word, word)

    def counted(self, count: int, word: str) -> str:
        """A count with the format's word, as in `3 knots and stitches`."""
        return some(count, self.noun(word), self.nouns.get(f"{word}s", ""))

    def written_at(self, ending: str) -> list[tuple[str, str | None]]:
        """Each node at which an ending is written, with the option that it follows, if any."""
        named = [(node, step) for name, node, step in self.named_at if name == ending]
        return named or [(node, None) for node, name in self.finals.items() if name == ending]

    def menu_of(self, step: str) -> str:
        """The first step of an option's menu."""
        return self.menus.get(step) or self._firsts[self.options[step].node]

    @cached_property
    def _firsts(self) -> dict[str, str]:
        return {choice.node: step for step, choice in reversed(list(self.options.items()))}

    def option_of(self, step: str) -> str:
        """The key in `options` of a step taken in a walk."""
        return step if step in self.options else step.rpartition(REPEAT)[0]

    def node_of(self, step: str) -> str:
        """The node at which a step was taken; empty if the option is not listed."""
        choice = self.options.get(self.option_of(step))
        return choice.node if choice else ""


class Passage(NamedTuple):
    """A piece of a story's text, which is read whole or not at all."""

    node: str
    text: str
    place: Place | None = None


class Scene(NamedTuple):
    """What a reader has in front of them."""

    node: str
    text: str
    #: The text of each available option.
    options: tuple[str, ...]
    values: Mapping[str, object]


class Run(Protocol):
    """A playthrough under way."""

    @property
    def options(self) -> Sequence[str]:
        """The step ids of the available options, in order; empty once the run has stopped."""

    def take(self, index: int) -> None:
        """Take an available option."""

    def gain(self, index: int) -> float:
        """How much an available option would add to total affinity."""

    def scene(self) -> Scene:
        """The present scene."""

    def finish(self, path: Path) -> Walk:
        """The record of this run. If options remain, it was cut off at the step limit."""


class Playable(Protocol):
    """A story that can be played, one run at a time.

    It can have further abilities, which are asked for by name and never inferred from its type.
    The page on formats lists those that a reader's own can have.
    """

    @property
    def seed(self) -> int:
        """The default seed of a sample."""

    @property
    def step_limit(self) -> int:
        """The default limit on the steps of one walk."""

    @property
    def outline(self) -> Outline:
        """The story's nodes, options and endings."""

    def begin(self, dice: int) -> Run:
        """Start a run. `dice` seeds the story's own randomness, if it has any."""
