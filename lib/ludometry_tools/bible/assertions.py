"""The declarations of a bible, and a run of any format that is watched for breaking them."""

import copy
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ludometry.base.errors import Place
from ludometry.base.words import quoted
from ludometry.engine.analysis.control_flow import Label
from ludometry.kernel.declarations import DeclarationKind
from ludometry.kernel.playable import Outline
from ludometry.kernel.rules import evaluate
from ludometry.spec.bible import Ask, Bible, parse_test
from ludometry.spec.expressions import Compare, Expression

from .phrases import Phrase, folded


@dataclass(frozen=True, eq=False)
class Assertion:
    """Its `test` must hold at each of its phrases, its place or its tag; or, with none, always."""

    kind: DeclarationKind
    id: str
    text: str
    #: The test as it is written, as it is parsed, and what each of its names asks.
    condition: str
    test: Expression
    asks: Mapping[str, Ask]
    place: Place | None
    says: tuple[Phrase, ...] = ()
    enters: str | None = None
    forbids: str | None = None

    def broken_by(self, answer: Callable[[Ask], Any]) -> tuple[tuple[str, object], ...] | None:
        """If its test fails, the answers to what it asks. Text counts as true unless empty."""
        found = {name: answer(ask) for name, ask in self.asks.items()}
        numbers: Any = {n: v if isinstance(v, int | float) else bool(v) for n, v in found.items()}
        answers = tuple((str(self.asks[name]), value) for name, value in found.items())
        return None if evaluate(self.test, numbers) else answers


class Violation(NamedTuple):
    """Where a declaration is broken: in some `words` at a node, or by an option, its `step`."""

    watched: Assertion
    node: str
    words: str = ""
    step: str | None = None
    place: Place | None = None


@dataclass(frozen=True)
class Seen:
    """An offence, with the answers that made it one this time."""

    offence: Violation
    answers: tuple[tuple[str, object], ...] = field(default=(), compare=False)


class Missing(NamedTuple):
    """A `phrase`, `tag`, `place`, `variable` or `item` that is nowhere in the story."""

    kind: str
    name: str
    known: Collection[str] = ()

    @property
    def blinds(self) -> bool:
        """Whether the declaration cannot be judged without it."""
        return self.kind not in ("phrase", "tag")

    def __str__(self) -> str:
        return f"the {self.kind} {quoted(self.name) if self.kind == 'phrase' else self.name}"


def assertions_in(bible: Bible) -> Iterator[Assertion]:
    """Ranges, rules and lore, in the order of a spec's own."""
    place = bible._origin.place
    for name, (low, high) in bible.ranges.items():
        words, test = f"{name} stays between {low} and {high}.", (low, name, high)
        within = (
            f"{low} <= {name} <= {high}",
            Compare(("<=", "<="), test),
            {name: Ask("value", name)},
        )
        yield Assertion("domain", name, words, *within, place("ranges", name))
    for n, rule in enumerate(bible.rules):
        unless = rule.unless, *parse_test(rule.unless), place("rules", n)
        yield Assertion("rule", rule.id, rule.text, *unless, (), rule.enters, rule.forbids)
    for n, fact in enumerate(bible.lore):
        known = fact.known_when, *parse_test(fact.known_when), place("lore", n)
        yield Assertion("lore", fact.id, fact.text, *known, tuple(map(Phrase, fact.says)))


def has(value: object, item: str) -> bool:
    """Whether a text is this one, or a collection holds it."""
    items = value if isinstance(value, list | tuple | set | frozenset) else [value]
    return folded(item) in (folded(str(each)) for each in items)


class MonitoredRun:
    """It goes by scenes, so it sees a step's text with the variables as that step left them."""

    def __init__(self, run: Any, outline: Outline, watched: Sequence[Assertion]) -> None:
        self.run, self._outline, self._watched = run, outline, watched
        asks = (ask for each in watched for ask in each.asks.values())
        self._asked = frozenset(ask.name for ask in asks if ask.kind == "visited")
        self._visited, self._passed, self._node = frozenset[str](), frozenset[str](), ""
        self._look(None)

    def take(self, index: int) -> None:
        step = self._outline.option_of(self.run.options[index])
        self.run.take(index)
        self._look(step)

    def _look(self, step: str | None) -> None:
        scene, ever = self.run.scene(), self.run.finish(()).passed
        passed = set(getattr(self.run, "passed", ever - self._passed))
        entered = passed | {scene.node} - {self._node}
        self._visited |= self._asked & {*entered, step}
        self._passed, self._node = ever, scene.node

        def answer(ask: Ask) -> object:
            value = scene.values.get(ask.name, 0)
            if ask.kind == "value":
                return value if isinstance(value, int | float | str) else bool(value)
            return ask.name in self._visited if ask.kind == "visited" else has(value, ask.item)

        #: Its offences, and the names and phrases that turn out to be in the story.
        self.noted: set[Label] = {("name", name) for name in scene.values}
        for each in self._watched:
            found = [Violation(each, scene.node)] if each.kind == "domain" else []
            found += [Violation(each, node) for node in entered if node == each.enters]
            lines = [(None, line) for line in scene.text.splitlines()]
            for option, words in (*lines, *zip(self.run.options, scene.options, strict=False)):
                said = {("phrase", phrase) for phrase in each.says if phrase.is_in(words)}
                found += [Violation(each, scene.node, words, option)] if said else []
                self.noted |= said
            if found and (answers := each.broken_by(answer)) is not None:
                self.noted |= {("broken", Seen(offence, answers)) for offence in found}

    def copy(self) -> "MonitoredRun":
        twin = copy.copy(self)
        twin.run = self.run.copy()
        return twin

    @property
    def key(self) -> Hashable:
        return self.run.key, self._visited, self._node

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__dict__.get("run"), name)
