"""The odds of each ending from each state of a searched story, and after each of its steps."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..search.graph import Floats
from .state_graph import StateGraph


def odds_by_state(state_graph: StateGraph, endings: Sequence[str]) -> Floats:
    """A row for each state, and a column for each ending."""
    if not endings:
        return np.zeros((len(state_graph.chain.visits), 0))
    ends = [
        [location.kind == "ending" and location.about == e for e in endings]
        for location in state_graph.locations
    ]
    return state_graph.chain.expected(np.array(ends, float)[state_graph.graph.locations])


def odds_once_chosen(
    state_graph: StateGraph, by_state: Floats
) -> tuple[Floats, NDArray[np.integer]]:
    """The odds of the endings once an option is taken and before any dice, and each step's row."""
    sources, moves, targets = state_graph.graph.steps
    if not any(transition.faces for transition in state_graph.transitions):
        return by_state, targets
    numbers: dict[str | None, int] = {}
    steps = np.array(
        [
            numbers.setdefault(transition.step, len(numbers))
            for transition in state_graph.transitions
        ]
    )
    rows = np.unique(sources * np.int64(len(numbers)) + steps[moves], return_inverse=True)[1]
    weights, mixed = (
        state_graph.graph.weights[moves],
        np.zeros((rows.max() + 1, by_state.shape[1])),
    )
    np.add.at(mixed, rows, by_state[targets] * weights[:, None])
    return mixed / np.bincount(rows, weights)[:, None], rows
