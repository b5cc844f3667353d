"""The odds of each ending from each state of a searched story, and after each of its steps."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..search.graph import Floats
from .state_graph import Atlas


def prospects_of(atlas: Atlas, endings: Sequence[str]) -> Floats:
    """A row for each state, and a column for each ending."""
    if not endings:
        return np.zeros((len(atlas.chain.visits), 0))
    ends = [[spot.kind == "ending" and spot.about == e for e in endings] for spot in atlas.spots]
    return atlas.chain.prospects(np.array(ends, float)[atlas.graph.spots])


def once_chosen(atlas: Atlas, prospects: Floats) -> tuple[Floats, NDArray[np.integer]]:
    """The odds of the endings once an option is taken and before any dice, and each step's row."""
    sources, moves, targets = atlas.graph.steps
    if not any(turn.faces for turn in atlas.turns):
        return prospects, targets
    numbers: dict[str | None, int] = {}
    steps = np.array([numbers.setdefault(turn.step, len(numbers)) for turn in atlas.turns])
    rows = np.unique(sources * np.int64(len(numbers)) + steps[moves], return_inverse=True)[1]
    weights, mixed = atlas.graph.weights[moves], np.zeros((rows.max() + 1, prospects.shape[1]))
    np.add.at(mixed, rows, prospects[targets] * weights[:, None])
    return mixed / np.bincount(rows, weights)[:, None], rows
