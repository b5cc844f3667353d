"""The intermediate representation of a script: one list of instructions, with its tables."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ludometry.base.errors import Place
from ludometry.engine.analysis.control_flow import Const, Label, Op, Term, reads
from ludometry.kernel.playable import Choice, NodeLink

from ..steps import step_id
from .values import Failure

#: What begins the name of a variable that is ours. No script can write it.
OURS = "#"
#: As a variable that is read or set, it stands for them all.
EVERY = f"{OURS}every"
#: The step that was taken at a menu whose options are worked out in play.
PRESSED = f"{OURS}pressed"
#: A step that leaves such options alone, and is not among the story's own.
GO_ON = "go-on"
ANYTHING = Op("any")
#: How many passages an instruction has: its line, its two sides, or the way past its options.
PASSAGES = {"say": 1, "test": 2, "menu": 1}


class Exit(NamedTuple):
    """A jump, call or return, whose `target` is a term that comes to a label.

    A `drop` is a jump that also ends every call. An `aside` is played within the instruction.
    `pop` forgets one call. `wild` could be anything.
    """

    kind: Literal["jump", "drop", "call", "aside", "return", "end", "pop", "wild"]
    target: Term = 0


class Leave(Exception):
    """The exception by which code takes one of its exits. Its arguments are the kind and label."""


@dataclass(eq=False, slots=True)
class Code:
    """A piece of a format's own language: a function to `run` on a machine, and a model of it.

    The other fields are that model, for static analysis. `term` is its value.

    First come its `effects`: each sets a variable, or with no name only matters if it can fail.
    """

    run: Callable[[Any], Any]
    term: Term = 0
    effects: Sequence[tuple[str, Term]] = ()
    exits: Sequence[Exit] = ()
    text: str = ""
    #: Given this, a search must always see it run, with the same value of its term.
    label: Label | None = None
    #: The variables that are put back as they were before it, when the present call returns.
    shadows: Sequence[str] = ()

    def reads(self) -> set[str]:
        terms = (self.term, *(term for _, term in self.effects))
        return {name for term in terms for name in reads(term)}


class Option(NamedTuple):
    """One entry of a menu: its step id, the instruction that it goes to, and its condition."""

    step: str
    to: int
    gate: Code | None = None
    #: Its words, if they are not as written.
    words: Code | None = None
    tags: tuple[str, ...] = ()


@dataclass(eq=False, slots=True)
class Instruction:
    """One instruction of a program, with its place in the source.

    A `test` that fails goes `to` another, as does a `go`, and a `menu` with nothing on offer.

    A `menu` offers what its code gives, as (step, words), and then its own `options`. `extra` has
    all the steps that the code could give, each of which goes to `press`. A `cue` is a line that
    is for the game, and not for its reader.
    """

    kind: Literal["enter", "say", "cue", "do", "test", "go", "leave", "menu"]
    node: str
    place: Place
    #: The option under which it stands.
    under: str | None = None
    code: Code | None = None
    to: int = -1
    exit: Exit | None = None
    text: str = ""
    tags: tuple[str, ...] = ()
    options: Sequence[Option] = ()
    extra: Sequence[str] = ()
    press: int = -1
    #: Who says it, going by the variables. An `enter` with a `text` only comes back to its node.
    speaker: Callable[[Mapping[str, Any]], str] | None = None
    #: The number of its first passage, if it has any.
    passage: int = -1
    #: Where a call made by it comes back to, if that is not the next instruction.
    after: int = -1

    @property
    def listed(self) -> list[Option]:
        """Those of its options that are the story's own."""
        return [*(Option(step, self.press) for step in self.extra if step != GO_ON), *self.options]

    @property
    def may_be_empty(self) -> bool:
        """Whether it is a menu in which every option has a condition."""
        return bool(self.options) and all(option.gate for option in self.options)

    def onward(self, pc: int) -> list[int]:
        """A test's two sides; a menu's way past, its options and its `press`; or the next."""
        if self.kind == "menu":
            ways = [self.to, *(option.to for option in self.options)]
            return [*ways, self.press] if self.extra else ways
        if self.kind in ("test", "go"):
            return [pc + 1, self.to] if self.kind == "test" else [self.to]
        return [] if self.kind == "leave" else [pc + 1]

    def back(self, pc: int, kind: str) -> int:
        """Where a `call` or an `aside` that it makes returns to."""
        if kind == "aside":
            return pc
        return self.after if self.after >= 0 else pc + 1

    def exits(self) -> list[Exit]:
        return [*filter(None, [self.exit]), *(e for code in self.codes() for e in code.exits)]

    def codes(self) -> Sequence[Code]:
        if not self.options:
            return (self.code,) if self.code else ()
        own = (code for option in self.options for code in (option.gate, option.words))
        return list(filter(None, (self.code, *own)))


@dataclass
class Program:
    """A compiled script: its instructions, labels, options and starting variables.

    It is also its own builder. A format appends to it from the top down, and keeps `node`, `place`
    and `under` up to date.
    """

    code: list[Instruction] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    #: Where a walk that starts at a label really begins, if something must be done first.
    openings: dict[str, int] = field(default_factory=dict)
    nodes: dict[str, Place] = field(default_factory=dict)
    parts: dict[str, str] = field(default_factory=dict)
    options: dict[str, Choice] = field(default_factory=dict)
    #: The place, the condition and the option above, for each option.
    written: dict[str, tuple[Place, str, str | None]] = field(default_factory=dict)
    #: Ways between nodes that the instructions do not show.
    links: list[NodeLink] = field(default_factory=list)
    store: dict[str, Any] = field(default_factory=dict)
    #: Variables that are not stored, but worked out from others.
    derived: dict[str, Code] = field(default_factory=dict)
    #: By the place that a call returns to, what is run if it is dropped instead.
    dropped: dict[int, Code] = field(default_factory=dict)
    #: Variables that something beyond a playthrough may have changed.
    outside: set[str] = field(default_factory=set)
    #: Where each constant is declared. A constant is not saved with a game.
    constants: dict[str, Place] = field(default_factory=dict)
    #: The variables whose list or object play may change in place.
    altered: set[str] = field(default_factory=set)
    #: Variables that its pictures, screens and speakers may show, or that its game is handed.
    shown: set[str] = field(default_factory=set)
    #: The labels that its code has as text, and that a jump to an unknown one may mean.
    named: set[str] = field(default_factory=set)
    #: Whether it asks the engine what has been seen.
    recalls: bool = False
    #: Words that code shows by itself, where no bible can watch. None stands for any.
    unheard: set[str | None] = field(default_factory=set)
    #: Lists whose order nothing looks at.
    bags: set[str] = field(default_factory=set)
    #: Whether a label that is not here may yet be in a file that we have not read.
    elsewhere: Callable[[str], bool] = lambda label: False
    #: What comes before the words of a line, and is not read as part of it.
    heading: str = ""
    #: Past this a whole number is not exact.
    largest: float = float("inf")
    #: The longest call strings that `Flow` can afford, as far as is known.
    depth: int = 12
    nouns: Mapping[str, str] = field(default_factory=dict)
    node: str = ""
    place: Place = Place("")
    under: str | None = None
    _stems: Counter[str] = field(default_factory=Counter)

    def __len__(self) -> int:
        return len(self.code)

    def codes(self) -> list[Code]:
        """The code of every instruction. Code that is shared comes once."""
        return list(dict.fromkeys(code for each in self.code for code in each.codes()))

    def opening(self, label: str) -> int:
        return self.openings.get(label, self.labels[label])

    def add(self, kind: Any, code: Code | None = None, **fields: Any) -> Instruction:
        self.code.append(Instruction(kind, self.node, self.place, self.under, code, **fields))
        return self.code[-1]

    def enter(self, node: str) -> None:
        self.node, self.labels[node], self.nodes[node] = node, len(self), self.place
        self.add("enter")

    def leave(self, kind: Any, target: str | Code = "") -> Instruction:
        if isinstance(target, Code):
            return self.add("leave", target, exit=Exit(kind, target.term))
        return self.add("leave", exit=Exit(kind, Const(target)), text=target)

    def set(self, name: str, value: Any, term: Term) -> None:
        self.add("do", setting(name, value, term))

    def step(self, text: str, gate: str = "") -> str:
        """Register an option, and give its step id."""
        step = step_id(self.node, text, self.options, self._stems)
        self.options[step] = Choice(self.node, text)
        self.written[step] = self.place, gate, self.under
        return step


def answer(function: str) -> str:
    """The variable that holds what one of the game's functions is to return."""
    return f"{OURS}answer {function}"


def setting(name: str, value: Any, term: Term) -> Code:
    """Code that sets a variable to a value, which `term` models."""
    return Code(lambda m: m.store.__setitem__(name, value), 0, ((name, term),))


def failing(words: str, advice: str = "") -> Code:
    """Code that stops the story with a runtime error."""

    def run(m: Any) -> None:
        raise Failure(words, advice)

    return Code(run, Op("fail"))


def perhaps(name: str, term: Term = ANYTHING) -> tuple[str, Term]:
    """The effect of code that may set a variable, and may not."""
    return name, Op("either", (0, name, term))


def depending(kind: str, *terms: Term) -> Term:
    """Some value of a kind, such as `any` or `text`, that depends on these terms alone."""
    return Op(kind, (Op("all", terms),))


def opaque(*terms: Term) -> Term:
    """A term for any value at all that depends on these alone, and may fail."""
    return depending("opaque", *terms)
