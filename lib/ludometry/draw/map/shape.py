"""Graph analyses that steer a layered layout. Nodes are numbers, and 0 is the start."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from graphlib import TopologicalSorter
from typing import NamedTuple

Pair = tuple[int, int]
_FAN, _LONGEST_TRIP = 5, 3


def onward(nodes: int, edges: Iterable[Pair]) -> list[list[int]]:
    """The distinct targets of each node, itself aside."""
    targets: list[list[int]] = [[] for _ in range(nodes)]
    for source, target in dict.fromkeys(edges):
        if source != target:
            targets[source].append(target)
    return targets


def backward(targets: Sequence[Sequence[int]]) -> set[Pair]:
    """The back edges of a depth-first search from each node in turn."""
    back, seen, above = set(), set(), set()
    for root in range(len(targets)):
        stack = [] if root in seen else [(root, iter(targets[root]))]
        while stack:
            node, rest = stack[-1]
            seen.add(node)
            above.add(node)
            following = next(rest, None)
            if following is None:
                above.remove(stack.pop()[0])
            elif following in above:
                back.add((node, following))
            elif following not in seen:
                stack.append((following, iter(targets[following])))
    return back


def downward(nodes: int, edges: Sequence[Pair]) -> list[Pair]:
    """Each edge with its upper node first."""
    back = backward(onward(nodes, edges))
    return [(b, a) if (a, b) in back else (a, b) for a, b in edges]


def upwards(below: Sequence[Sequence[int]]) -> list[int]:
    """The nodes of an acyclic graph in reverse topological order."""
    return list(TopologicalSorter(dict(enumerate(below))).static_order())


def rows(below: Sequence[Sequence[int]]) -> list[int]:
    """Longest-path layering: the highest row on which each node can stand."""
    row = [0] * len(below)
    for node in reversed(upwards(below)):
        for child in below[node]:
            row[child] = max(row[child], row[node] + 1)
    return row


def descendants(below: Sequence[Sequence[int]]) -> list[int]:
    """For each node, itself and the nodes below it, as the bits of an integer."""
    sets = [1 << node for node in range(len(below))]
    for node in upwards(below):
        for child in below[node]:
            sets[node] |= sets[child]
    return sets


def layout_cost(nodes: int, edges: Sequence[Pair]) -> int:
    """An estimate of the work of layout: over all rows, the square of the edges passing through."""
    down = set(downward(nodes, edges))
    below = onward(nodes, down)
    row, arrivals = rows(below), Counter(lower for _, lower in down)
    attached = descendants(below)[0] if nodes else 0
    # Like dot, let a node sink towards its children where that shortens the edges overall.
    for node in upwards(below):
        if len(below[node]) > (arrivals[node] if attached >> node & 1 else 0):
            row[node] = min(row[child] for child in below[node]) - 1
    passing = Counter(r for upper, lower in down for r in range(row[upper] + 1, row[lower]))
    return sum(count**2 for count in passing.values())


class Hint(NamedTuple):
    """An edge for Graphviz: its two nodes, the fewest rows between them, and its weight."""

    upper: int
    lower: int
    drop: int
    weight: int


def hints(nodes: int, edges: Sequence[Pair], stagger: int) -> Iterator[Hint]:
    """Edge lengths and weights that keep the main line straight. Endings take `stagger` rows."""
    down = downward(nodes, edges)
    below, sources = onward(nodes, down), {source for source, _ in edges}
    reach, row, forward = descendants(below), rows(below), set(down) & set(edges)
    size = [members.bit_count() for members in reach]
    arrivals = Counter(lower for _, lower in forward)
    # How many rows of side trips, which come back to it, hang from each hub.
    trips = [0] * nodes
    for (upper, lower), edge in zip(down, edges, strict=True):
        if edge != (upper, lower) and row[lower] - row[upper] <= _LONGEST_TRIP:
            trips[upper] = max(trips[upper], row[lower] - row[upper])
    for node, children in enumerate(below):
        ends = [child for child in children if child not in sources]
        # The main line goes on to where most of the story is, and through the busiest such node.
        heavy = [child for child in children if size[child] > size[node] / 2]
        main = max(heavy, key=lambda child: (arrivals[child], size[child]), default=None)
        order = [child for child in children if child != main and (node, child) in forward]
        if main is not None:
            order.insert((len(order) + 1) // 2, main)
        # A way back to this node runs beside the side trip that it ends.
        for child in children:
            if child not in order:
                trip = next((n for n, first in enumerate(order) if reach[first] >> child & 1), 0)
                order.insert(trip + (2 * trip >= len(order)), child)
        fan = len(children) >= _FAN
        for child in order:
            if child in ends:
                drop = 1 + (ends.index(child) % stagger if len(ends) > 2 else 0)
            else:
                drop = 1 + (trips[node] if fan and child == main else 0)
            yield Hint(node, child, drop, 8 if child == main else 1)
    yield from (Hint(a, a, 1, 1) for a, b in dict.fromkeys(edges) if a == b)
