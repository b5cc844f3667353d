"""A turn's graph in topological layers, so that expectimax runs on thousands of boards at once."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from ludometry.base.graphs import grouped, reached
from ludometry.engine.decks.streams import Array

from .turn_graph import DrawAndDiscard, TurnNode

#: The values that are held at once, which should fit in the processor's cache.
_CELLS = 400_000


class LayeredGraph:
    """The part of a turn's graph below some `roots`, with a row for each node, leaves first.

    A layer of chance nodes is a sparse matrix of weights. A layer of max nodes is a list of arrays,
    with the rows of their first children, their second children, and so on.
    """

    def __init__(self, nodes: Sequence[TurnNode], roots: Sequence[int]) -> None:
        below = reached(roots, lambda number: nodes[number].children)
        groups = grouped(((nodes[n].height, nodes[n].weights is None), n) for n in below)
        # The widest choices come first, so that those with an nth child are the first so many.
        layers = [
            sorted(groups[key], key=lambda n: -len(nodes[n].children)) for key in sorted(groups)
        ]
        self.rows = {number: row for row, number in enumerate(n for each in layers for n in each)}
        ends = [end for number in layers[0] if (end := nodes[number].end)]
        self.lines = {line: n for n, line in enumerate(dict.fromkeys(line for line, _ in ends))}
        self.piles = {each: n for n, each in enumerate(dict.fromkeys(piles for _, piles in ends))}
        self._ends = np.array([(self.lines[line], self.piles[piles]) for line, piles in ends]).T
        self._roots = np.array([self.rows[root] for root in roots])
        self._layers = [self._layer([nodes[n] for n in layer]) for layer in layers[1:]]
        #: The work for each board.
        self.size = sum(1 + len(nodes[number].children) for number in below)

    def _layer(self, nodes: list[TurnNode]) -> csr_array | list[Array]:
        rows = [[self.rows[child] for child in node.children] for node in nodes]
        if nodes[0].weights is None:
            return [np.array([r[n] for r in rows if len(r) > n]) for n in range(len(rows[0]))]
        weights = [weight for node in nodes for weight in node.weights or ()]
        starts = np.cumsum([0, *map(len, rows)])
        return csr_array((weights, np.concatenate(rows), starts), (len(rows), len(self.rows)))

    def values(self, later: Array, piles: Mapping[DrawAndDiscard, int], boards: Array) -> Array:
        """The value of each root (rows) on each board.

        `later` has the next turn's values, by `piles` and by board. `boards` has, for each line
        (rows), the next turn's board that it leads to from each of these.
        """
        lines, ends = self._ends
        starts = np.array([piles[each] for each in self.piles])[ends, None] * later.shape[1]
        out = np.empty((len(self._roots), boards.shape[1]))
        width = _CELLS // len(self.rows) + 16
        for first in range(0, boards.shape[1], width):
            part = boards[:, first : first + width]
            table, row = np.empty((len(self.rows), part.shape[1])), len(lines)
            later.take(starts + part[lines], out=table[:row], mode="clip")
            for layer in self._layers:
                if isinstance(layer, list):
                    found = table[layer[0]]
                    for nth in layer[1:]:
                        np.maximum(found[: len(nth)], table[nth], out=found[: len(nth)])
                else:
                    found = layer @ table
                table[row : row + len(found)] = found
                row += len(found)
            out[:, first : first + width] = table[self._roots]
        return out
