"""The search of a lowered story: a sweep in arrays, and then one real turn of each class."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ludometry.base.work import Budget
from ludometry.engine.analysis.symmetry import Symmetries
from ludometry.engine.limits import STATES, Limits, TooLarge
from ludometry.engine.markov.state_graph import StateGraph, Transition
from ludometry.engine.search.graph import Graph, graph_of
from ludometry.engine.search.sweep import Sweep

from ..locations import NOWHERE, menu_location, option_labels, stop_location
from ..result import PlayedResult
from ..space import Space
from .columns import LARGEST, Inexact
from .plan import Overflow, Turn, TurnPlan

#: How far from 0 a number may go. States are quicker to sort the fewer bits they have.
_ROOMS = 2**7 - 1, 2**15 - 1, LARGEST
#: A lap costs more here than in a spec, and a counter may well climb for ever.
_LAPS = 5000


def search_lowered(space: Space, limits: Limits, budget: Budget) -> PlayedResult | None:
    """A whole search; or None, if the story is too large or its graph is not exact."""
    assert space.analyses
    # A budget of states that is meant to allow more than the default must not allow less.
    states = limits.states if limits.at_most(STATES) < STATES else None
    limits = replace(limits, states=states, laps=min(limits.laps, _LAPS))
    with suppress(Inexact, TooLarge):
        for room in _ROOMS:
            with suppress(Overflow):
                plan = TurnPlan(space.analyses, room, budget)
                return _labelled(space, plan, graph_of(plan, Sweep(plan, limits, tracing=True)))
    return None


def _labelled(space: Space, plan: TurnPlan, graph: Graph) -> PlayedResult:
    """The graph, with what the player says of the first turn of each class."""
    turns, runs = list(plan.moves), dict[int, Any]()
    # For each state, the state and the move before it; for each move, the first state to make it.
    parents, ways_in = np.zeros((2, len(graph.locations)), np.int32)
    origins = np.zeros(len(turns), np.int32)
    for _, steps, _ in graph.subgraphs:
        sources, moves, targets = (column[::-1] for column in steps)  # The last to be put stays.
        parents[targets], ways_in[targets], origins[moves] = sources, moves, sources

    def run_at(state: int) -> Any:
        way = []
        while state and state not in runs:
            way.append(state)
            state = parents[state]
        # It is the copies that are kept, since ink is quicker to go on than to load a state.
        run = runs[state].copy() if state else None
        for later in reversed(way):
            run = _after(space, run, turns[ways_in[later]])
            runs[later] = run.copy()
        return run

    outline, locations = space.outline, {NOWHERE: 0}
    transitions, arrivals = [], list[int]()
    for turn, origin in zip(turns, origins.tolist(), strict=True):
        run = _after(space, run_at(origin), turn)
        location = menu_location(outline, [*turn.menu][-1]) if turn.menu else stop_location(run)
        labels = {*option_labels(outline, turn.step), *space.met(run), ("node", location.node)}
        offers = [step for step, offered in turn.menu.items() if offered]
        if list(run.options) != offers or "guess" in dict(labels) or plan.budget.passed():
            raise Inexact
        arrivals.append(locations.setdefault(location, len(locations)))
        here = arrivals[ways_in[origin]] if origin else 0
        transitions.append(Transition(turn.step, frozenset(labels), here, turn.faces))
    if space.doubts():
        raise Inexact
    graph.locations[1:] = np.array(arrivals, np.int32)[ways_in[1:]]
    part = StateGraph(graph, list(locations), transitions, space.route, Symmetries())
    return PlayedResult(space.game, None, space.game, part=part)


def _after(space: Space, run: Any, turn: Turn) -> Any:
    """Take a run one turn on, by the story's own player, which must throw just the turn's dice."""
    space.oracle.load(turn.faces)
    if turn.step is None:
        run = space.begin()
    elif turn.step in run.options:
        run.take(run.options.index(turn.step))
    else:
        raise Inexact
    if tuple(throw.face for throw in space.oracle.throws) != turn.faces or run.stalled:
        raise Inexact
    return run
