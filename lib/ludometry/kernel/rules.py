"""What a story's gates and effects mean, and its rules without its prose."""

import operator
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..spec.expressions import Apply, Compare, Expression, names, parse_condition, parse_effect
from ..spec.normal_form import Step, flag_starts, flattened
from ..spec.story import Story

COMPARE: Mapping[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def evaluate(expression: Expression, values: Mapping[str, int]) -> int:
    """Comparisons and `and`, `or`, `not` give true or false, which count as 1 and 0."""
    if isinstance(expression, str):
        return values[expression]
    if isinstance(expression, int):
        return expression
    operands = iter(expression.operands)
    value = evaluate(next(operands), values)
    if isinstance(expression, Compare):
        for name in expression.operators:
            left, value = value, evaluate(next(operands), values)
            if not COMPARE[name](left, value):
                return False
        return True
    name = expression.operator
    if name in ("not", "negate"):
        return not value if name == "not" else -value
    for operand in operands:
        if name == "+":
            value += evaluate(operand, values)
        elif name == "*":
            value *= evaluate(operand, values)
        elif bool(value) == (name == "and"):
            value = evaluate(operand, values)
    return bool(value) if name in ("and", "or") else value


class Variable(NamedTuple):
    """An affinity, a counter, or a flag or item, which runs from 0 to 1."""

    low: int
    high: int
    start: int

    @property
    def bits(self) -> int:
        return (self.high - self.low).bit_length()

    def clamp(self, value: int) -> int:
        return min(max(int(value), self.low), self.high)


class Assignment(NamedTuple):
    """An effect: `target = value`, clamped to the target's range."""

    target: str
    value: Expression
    reads: frozenset[str]


@dataclass(frozen=True, eq=False)
class Move:
    """A step, as the rules see it. `reads` are the variables of its condition.

    Its odds are its `weight` over that of all the available moves. That of an option is 1.
    """

    number: int
    step: str
    source: int
    target: int
    condition: Expression
    reads: frozenset[str]
    effects: tuple[Assignment, ...]
    weight: int = 1


@dataclass(frozen=True, eq=False)
class Rules:
    """A story as a state machine. `nodes`, `endings` and `exits` are indexed by node number."""

    variables: Mapping[str, Variable]
    start: int
    nodes: tuple[str, ...]
    endings: tuple[str | None, ...]
    exits: tuple[tuple[Move, ...], ...]
    moves: tuple[Move, ...]

    def opening(self) -> dict[str, int]:
        """The value of every variable at the start."""
        return {name: variable.start for name, variable in self.variables.items()}


def with_moves(rules: Rules, moves: Iterable[Move]) -> Rules:
    """The same rules, with other moves of the same numbers."""
    every = tuple(moves)
    exits = tuple(tuple(every[move.number] for move in some) for some in rules.exits)
    return replace(rules, moves=every, exits=exits)


def after_effects(
    effects: Iterable[Assignment], values: Mapping[str, int], variables: Mapping[str, Variable]
) -> dict[str, int]:
    """The variables of one state after some effects, applied in order and each clamped at once."""
    after = dict(values)
    for target, value, _ in effects:
        after[target] = variables[target].clamp(evaluate(value, after))
    return after


def variables_of(story: Story) -> dict[str, Variable]:
    """The variables that a story declares."""
    low, high = story.affinity.min, story.affinity.max
    return {
        **{c.id: Variable(low, high, c.affinity.start) for c in story.characters},
        **{name: Variable(0, 1, int(start)) for name, start in flag_starts(story).items()},
        **{name: Variable(c.min, c.max, c.start) for name, c in story.counters.items()},
    }


def rules_of(story: Story) -> Rules:
    """Number the nodes and steps of a story, and parse their gates and effects."""
    sites, flags, variables = flattened(story), flag_starts(story), variables_of(story)
    numbers = {site.id: number for number, site in enumerate(sites)}
    entering = {site.id: [assignment(text, flags) for text in site.effects] for site in sites}
    starts = {name: variable.start for name, variable in variables.items()}
    for name, start in after_effects(entering[story.start], starts, variables).items():
        variables[name] = variables[name]._replace(start=start)
    moves: list[Move] = []

    def add(step: Step) -> Move:
        gate = 1 if step.condition is None else parse_condition(step.condition)
        effects = [*(assignment(text, flags) for text in step.effects), *entering[step.to]]
        if step.once:  # It has a flag of its own, whose name no story can write.
            variables[taken := f"taken({step.name})"] = Variable(0, 1, 0)
            gate = Apply("and", (Apply("not", (taken,)), gate))
            effects.append(Assignment(taken, 1, frozenset()))
        ends, weight = (numbers[step.node], numbers[step.to]), step.weight or 1
        moves.append(Move(len(moves), step.name, *ends, gate, names(gate), tuple(effects), weight))
        return moves[-1]

    exits = tuple(tuple(map(add, site.steps)) for site in sites)
    endings = tuple(site.ending for site in sites)
    return Rules(variables, numbers[story.start], tuple(numbers), endings, exits, tuple(moves))


def assignment(text: str, flags: Container[str]) -> Assignment:
    """An effect, parsed."""
    effect = parse_effect(text)
    value = effect.value
    if effect.operator != "=":
        change = value if effect.operator == "+=" else Apply("negate", (value,))
        value = Apply("+", (effect.target, change))
    elif effect.target in flags:
        # Any integer but 0 counts as true, where clamping would make -1 false.
        value = int(value != 0) if isinstance(value, int) else Compare(("!=",), (value, 0))
    return Assignment(effect.target, value, names(value))
