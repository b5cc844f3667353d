"""A story as a flow chart that allows all that the story does, and perhaps more."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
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
    """`+ - * negate min max and or not`, a comparison, or one of these:

    `%`, a remainder; `roll`, a throw from one number to another; `either`, any one of the values
    after the first, which decides; `all`, which only reads its values. Other names are the
    format's own. It is asked for the `truth` of any value that is not a whole number.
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
    """One step of the chart. `next` are the numbers of the points that may follow.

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
    """Point 0 is the start."""

    points: list[ProgramPoint] = field(default_factory=list)
    #: What variables may hold at the start. Any other has no value until it is set.
    starts: dict[str, Values] = field(default_factory=dict)
    #: Variables that go up by themselves, a turn at a time.
    ticking: set[str] = field(default_factory=set)
    #: Whether the story can ask what has been shown so far, other than through its variables.
    recalls: bool = False
    #: Variables of the format's own, which serve only to name the ending.
    naming: set[str] = field(default_factory=set)
    #: What the format's own operators may give, and ours for anything but whole numbers.
    apply: Callable[[str, Sequence[Hashable]], Iterable[Hashable]] = _unknown
    #: Past this, a whole number wraps round.
    largest: float = math.inf

    def add(self, point: ProgramPoint, after: int | None = None) -> int:
        """Number a new point, and let it follow an earlier one."""
        if after is not None:
            self.points[after].next.append(len(self.points))
        self.points.append(point)
        return len(self.points) - 1


class Unclear(ValueError):
    """A story that cannot be sketched, and so cannot be searched."""


class Contradicted(Unclear):
    """The story has done what its sketch does not allow, so nothing can be proved from that."""


def parts(term: Term) -> Iterator[Term]:
    """A term and every term inside it."""
    queue = [term]
    for part in queue:
        yield part
        if isinstance(part, Op):
            queue += part.args


def reads(term: Term) -> list[str]:
    """The variables of a term, each as often as it occurs."""
    return [part for part in parts(term) if isinstance(part, str)]


def term_of(expression: Expression, meanings: Mapping[str, Term] | None = None) -> Term:
    """One of our own conditions, with some of its names standing for terms."""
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
    """Many operands, two at a time."""
    if len(args) == 1:
        return args[0]
    half = len(args) // 2
    return Op(name, (folded(name, args[:half]), folded(name, args[half:])))


def postorder(nexts: Sequence[Sequence[int]]) -> tuple[list[int], set[int]]:
    """The points reached from the start, each after all it leads to, and those that loops close."""
    order, heads = list[int](), set[int]()
    state, calls = {0: True}, [(0, iter(nexts[0]))]
    while calls:
        point, pending = calls[-1]
        for later in pending:
            if later not in state:
                state[later] = True
                calls.append((later, iter(nexts[later])))
                break
            if state[later]:
                heads.add(later)
        else:
            state[point] = False
            order.append(calls.pop()[0])
    return order, heads
