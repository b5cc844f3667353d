"""What a playtest would find: the walks of a sample that break each declaration."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ..engine.play import spec_of
from ..kernel.declarations import DeclarationKind, after, claims
from ..kernel.evaluate import evaluate
from ..kernel.playable import Path
from ..kernel.rules import Move, Variable, rules_of
from ..kernel.walks import Sample
from ..spec.expressions import Expression
from ..spec.story import Story


class Breach(NamedTuple):
    """How many `walks` broke a declaration, and the number, from 1, of the first that did."""

    kind: DeclarationKind
    id: str
    walks: int
    first_walk: int | None


def breaches(story: Story, sample: Sample) -> tuple[Breach, ...]:
    """For each declaration of a story, count the walks of a sample that take an offending step.

    A walk counts once however often it offends, and not at all if it was only offered the step.
    A count of 0 does not show that a declaration is kept; `dissonance` can.

    >>> story = lm.load_story()
    >>> found = lm.breaches(story, lm.sample(story, 3, "deterministic"))
    >>> {breach.id: breach.walks for breach in found if breach.kind == "rule"}
    {'curfew': 3, 'crypt': 0, 'flame': 0, 'helm': 0}
    """
    if spec_of(story) is not story:
        raise TypeError("only a story spec has declarations to break")
    rules = rules_of(story)
    declared = list(claims(story, rules))
    moves = {move.step: move for move in rules.moves}
    tests: Mapping[str, list[tuple[int, Expression]]] = defaultdict(list)
    for index, claim in enumerate(declared):
        for move, test in claim.tests:
            tests[move.step].append((index, test))

    def broken_by(path: Path) -> set[int]:
        broken = {index for index, claim in enumerate(declared) if claim.false_at_start}
        values = {name: variable.start for name, variable in rules.variables.items()}
        for step in path:
            if step not in moves or not evaluate(moves[step].condition, values):
                raise ValueError(f"this is a sample of another story: {step!r} is not available")
            changes = _changes(moves[step], values, rules.variables)
            if tests[step]:
                both = values | {after(name): value for name, value in changes.items()}
                broken.update(index for index, test in tests[step] if evaluate(test, both))
            values.update(changes)
        return broken

    numbers: list[list[int]] = [[] for _ in declared]
    for number, walk in enumerate(sample.walks, 1):
        for index in broken_by(walk.path):
            numbers[index].append(number)
    return tuple(
        Breach(claim.kind, claim.id, len(walks), min(walks, default=None))
        for claim, walks in zip(declared, numbers, strict=True)
    )


def _changes(
    move: Move, values: dict[str, int], variables: Mapping[str, Variable]
) -> dict[str, int]:
    changes: dict[str, int] = {}
    for target, value, _ in move.effects:
        changes[target] = variables[target].clamp(evaluate(value, values | changes))
    return changes
