"""The control-flow graph (CFG) of a story: the one form that the static analyses read.

It over-approximates: it allows all that the story does, so what it rules out is proved impossible.
"""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from ...spec.expressions import Compare, Expression

#: A kind of thing and its name, such as ("node", "cellar").
Label: TypeAlias = tuple[str, Any]
#: The label of a line that is not understood, and could do anything.
NOT_UNDERSTOOD: Label = ("wild", "")


class Const(NamedTuple):
    """A constant other than a whole number."""

    value: Any


class Op(NamedTuple):
    """An operator applied to terms: `+ - * negate min max and or not`, a comparison, or another.

    `%` is a remainder. `roll` is a throw from one number to another; with a third operand, it may
    not be thrown at all. `all` only reads its values. `either` is one of the values after the
    first, which gives its index; if that is a plain number or an `all`, it may be any of them.
    Other names are the format's own. A lowered search relies on ours meaning just this.
    """

    name: str
    args: tuple["Term", ...] = ()


#: A string stands for the variable of that name.
Term: TypeAlias = int | str | Const | Op
Values: TypeAlias = frozenset[Hashable]

#: These count as 1 and 0, and are yet not the same terms as those.
TRUE, FALSE = Op("not", (0,)), Op("not", (1,))
#: How many choices are on offer so far, which depends on their order.
OFFERED = Op("offered")


@dataclass(eq=False, slots=True)
class ProgramPoint:
    """A node of the graph: one instruction. `next` are the numbers of the points that may follow.

    A `set` puts its term in `target`, or only may if it is `weak`. A `test` goes on to its first
    next if its term is true, and else to its second. A `choice` goes on to its first, and offers
    its second if its term is true. A `menu` waits for one of the choices offered; with none, the
    story is over and the term names its ending. An `end` is a menu that drops its choices. A
    `note` is something worth seeing, and a `skip` is nothing, unless its term can fail.
    """

    kind: Literal["set", "test", "choice", "menu", "end", "note", "skip"]
    term: Term = 0
    target: str = ""
    weak: bool = False
    label: Label | None = None
    next: list[int] = field(default_factory=list)


def _unknown(name: str, args: Sequence[Hashable]) -> Iterable[Hashable]:
    raise NotImplementedError(name)


@dataclass
class ControlFlowGraph:
    """A story's program points, of which 0 is the start, and what is known of its variables."""

    points: list[ProgramPoint] = field(default_factory=list)
    #: What variables may hold at the start. Any other has no value until it is set.
    starts: dict[str, Values] = field(default_factory=dict)
    #: Variables that go up by themselves, a turn at a time.
    ticking: set[str] = field(default_factory=set)
    #: Whether the story can ask what has been shown so far, other than through its variables.
    recalls: bool = False
    #: Variables of the format's own, which serve only to name the ending.
    naming: set[str] = field(default_factory=set)
    #: Evaluates the format's own operators; and ours, and `truth`, on anything but whole numbers.
    apply: Callable[[str, Sequence[Hashable]], Iterable[Hashable]] = _unknown
    #: Past this, a whole number wraps round.
    largest: float = math.inf
    #: By point, the term of a computed jump, and the next point for each of its values.
    jumps: dict[int, tuple[Term, dict[Term, int]]] = field(default_factory=dict)

    def add(self, point: ProgramPoint, after: int | None = None) -> int:
        """Number a new point, and let it follow an earlier one."""
        if after is not None:
            self.points[after].next.append(len(self.points))
        self.points.append(point)
        return len(self.points) - 1

    def probe(self, labels: Collection[Label]) -> None:
        """Let a search see these labels, and no longer tell nodes or endings apart."""
        end = self.add(ProgramPoint("end"))
        for point in self.points[:end]:
            if point.label in labels:
                point.kind = "note"
            elif point.label and point.label[0] == "node":
                point.kind = "skip"
            elif point.kind == "end" and point.label and not point.next:
                point.kind, point.term, point.next = "skip", 0, [end]


class Unclear(ValueError):
    """The story has no control-flow graph that can be analysed, so it cannot be searched."""


class Contradicted(Unclear):
    """The story did something that its graph rules out, so the graph proves nothing."""


def parts(term: Term) -> Iterator[Term]:
    """A term and every term inside it."""
    queue = [term]
    for part in queue:
        yield part
        if isinstance(part, Op):
            queue += part.args


def logical_operands(term: Term) -> tuple[Term, ...]:
    """The operands of an `and`, an `or` or a `not`. Any other term has none."""
    return term.args if isinstance(term, Op) and term.name in ("and", "or", "not") else ()


def reads(term: Term) -> list[str]:
    """The variables of a term, each as often as it occurs."""
    return [part for part in parts(term) if isinstance(part, str)]


def term_of(expression: Expression, meanings: Mapping[str, Term] | None = None) -> Term:
    """A spec's expression as a term, in which `meanings` replace some of its names."""
    if isinstance(expression, int | str):
        return (meanings or {}).get(expression, expression)  # type: ignore[arg-type]
    args = [term_of(operand, meanings) for operand in expression.operands]
    if isinstance(expression, Compare):
        links = zip(expression.operators, args, args[1:], strict=False)
        return folded("and", [Op(name, (a, b)) for name, a, b in links])
    if expression.operator in ("not", "negate"):
        return Op(expression.operator, (args[0],))
    if len(args) == 1 and expression.operator in ("and", "or"):
        args *= 2
    return folded(expression.operator, args)


def folded(name: str, args: Sequence[Term]) -> Term:
    """An operator over many operands, as a balanced tree of binary ones."""
    if len(args) == 1:
        return args[0]
    half = len(args) // 2
    return Op(name, (folded(name, args[:half]), folded(name, args[half:])))
