"""The shortest path to a goal: state by state if it is near, by a sweep if it is not."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..kernel.evaluate import evaluate
from ..kernel.rules import Move, Rules, after_effects
from .forget import Names, remembered, trace_back
from .goals import Goal
from .graph import GraphBuilder
from .limits import Limits, TooLarge
from .order import stages
from .paths import Paths
from .plan import Plan
from .sweep import Sweep

_State: TypeAlias = tuple[int, ...]


class Answer(NamedTuple):
    """`path` ends by meeting a goal, if one was found. `cut_short` says why a search stopped.

    With a path, that means only that a shorter one may exist; without, that nothing is known.
    """

    path: tuple[Move, ...] | None
    cut_short: str | None = None


def _watched(questions: Sequence[Sequence[Goal]]) -> dict[int, Names]:
    watched: dict[int, Names] = {}
    for goals in questions:
        for goal in goals:
            watched[goal.move.source] = goal.reads.union(watched.get(goal.move.source, ()))
    return watched


def seek_nearby(rules: Rules, goals: Sequence[Goal], most_states: int) -> Answer | None:
    """Search breadth first and stop at the first goal met; None if that takes too many states.

    For a few hundred states, this is done before numpy has warmed up.
    """
    watched = _watched([goals])
    live = remembered(stages(rules), rules.exits, watched)
    exits = {n: [(m, trace_back(m, live[m.target])[1]) for m in rules.exits[n]] for n in live}
    start = (rules.start, *(rules.variables[name].start for name in live[rules.start]))
    came_by: dict[_State, tuple[_State, Move]] = {}
    queue = deque([start])
    while queue:
        if len(came_by) >= most_states:
            return None
        state = queue.popleft()
        values = dict(zip(live[state[0]], state[1:], strict=True))
        for goal in goals if state[0] in watched else ():
            if goal.move.source == state[0] and goal.met_in(values):
                path = [goal.move]
                while state != start:
                    state, move = came_by[state]
                    path.append(move)
                return Answer(tuple(reversed(path)))
        for move, effects in exits[state[0]]:
            if evaluate(move.condition, values):
                after = after_effects(effects, values, rules.variables) if effects else values
                reached = (move.target, *map(after.__getitem__, live[move.target]))
                if reached not in came_by and reached != start:
                    came_by[reached] = state, move
                    queue.append(reached)
    return Answer(None)


def seek(rules: Rules, questions: Sequence[Sequence[Goal]], limits: Limits) -> list[Answer]:
    """Answer several questions, each a list of goals, from one sweep."""
    asked: dict[int, list[tuple[int, Goal]]] = {}
    for index, goals in enumerate(questions):
        for goal in goals:
            asked.setdefault(goal.move.source, []).append((index, goal))
    plan = Plan(rules, _watched(questions))
    builder, cut_short = GraphBuilder(plan), None
    hits: list[list[tuple[NDArray[np.intp], Move]]] = [[] for _ in questions]
    try:
        for batch in Sweep(plan, limits, tracing=True):
            builder.add(batch)
            columns = plan.columns(batch.node, batch.states)
            for index, goal in asked.get(batch.node, ()):
                met = np.broadcast_to(goal.met(columns.__getitem__), len(batch.states))
                if met.any():
                    hits[index].append((met.nonzero()[0] + batch.first, goal.move))
    except TooLarge as error:
        cut_short = str(error)
    answers = [Answer(None, cut_short)] * len(questions)
    if any(hits):
        paths = Paths(builder.graph())
        for index, found in enumerate(hits):
            if ends := [(paths.nearest(states), move) for states, move in found]:
                state, last = min(ends, key=lambda end: paths.depth[end[0]])
                answers[index] = Answer(
                    (*(rules.moves[n] for n in paths.to(state)), last), cut_short
                )
    return answers
