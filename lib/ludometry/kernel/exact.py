"""The exact measures of a story spec, by breadth-first search and state elimination.

It lists every state, so it is for small stories. The engine gives the same answers for large ones.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from .declarations import Claim, passes
from .playable import Path
from .rules import Move, Rules, after_effects, evaluate


class StoryState(NamedTuple):
    """A node, together with the value of every variable."""

    node: int
    values: tuple[tuple[str, int], ...]


def steps_from(state: StoryState, rules: Rules) -> Iterator[tuple[Move, StoryState]]:
    """Each available move, with the state to which it leads."""
    values = dict(state.values)
    for move in rules.exits[state.node]:
        if evaluate(move.condition, values):
            later = after_effects(move.effects, values, rules.variables)
            yield move, StoryState(move.target, tuple(later.items()))


def reachable(rules: Rules) -> dict[StoryState, Path]:
    """Every state that a walk can reach, nearest first, each with a shortest path to it."""
    start = StoryState(rules.start, tuple(rules.opening().items()))
    paths: dict[StoryState, Path] = {start: ()}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        for move, reached in steps_from(state, rules):
            if reached not in paths:
                paths[reached] = (*paths[state], move.step)
                queue.append(reached)
    return paths


def ending_odds(rules: Rules) -> dict[str, Fraction]:
    """The chance of each ending that can be reached, if available options are equally likely."""
    states = list(reachable(rules))
    # goes[a][b] is the chance of going from a to b. Walks come in from None.
    goes: dict[StoryState | None, dict[StoryState, Fraction]] = defaultdict(
        lambda: defaultdict(Fraction)
    )
    goes[None][states[0]] += 1
    for state in states:
        steps = list(steps_from(state, rules))
        for move, reached in steps:
            goes[state][reached] += Fraction(move.weight, sum(each.weight for each, _ in steps))
    # Cut out each state that has a way on: whatever went to it goes straight to where it led.
    for state in filter(goes.__contains__, states):
        onward = goes.pop(state)
        leaving = 1 - onward.pop(state, 0)
        for row in goes.values():
            if arriving := row.pop(state, 0):
                for reached, chance in onward.items():
                    row[reached] += arriving * chance / leaving
    odds: dict[str, Fraction] = defaultdict(Fraction)
    for state, chance in goes[None].items():
        if (ending := rules.endings[state.node]) is not None:
            odds[ending] += chance
    return dict(odds)


def witness(claim: Claim, rules: Rules) -> Path | None:
    """A shortest path that breaks a declaration, if any does. The residual counts these."""
    if claim.false_at_start:
        return ()
    for state, path in reachable(rules).items():
        for move, reached in steps_from(state, rules):
            if passes(claim.tests.get(move, False), dict(state.values), dict(reached.values)):
                return (*path, move.step)
    return None
