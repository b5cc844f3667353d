"""The order in which to visit nodes: each loop of nodes together, and before all it leads to."""

from typing import NamedTuple

from ..kernel.rules import Rules


class Stage(NamedTuple):
    """One node, or nodes that all lead to each other. A walk that leaves never comes back."""

    nodes: tuple[int, ...]
    loops: bool


def stages(rules: Rules) -> tuple[Stage, ...]:
    """The strongly connected components reachable from the start, in topological order.

    This is Tarjan's algorithm. scipy has it too, but takes longer to import than most stories
    take to search.
    """
    start, successors = rules.start, [[move.target for move in moves] for moves in rules.exits]
    found: list[Stage] = []
    open_nodes = [start]
    low = {start: 0}
    calls = [(start, 0, iter(successors[start]))]
    closed: set[int] = set()
    while calls:
        node, height, pending = calls[-1]
        for target in pending:
            if target not in low:
                low[target] = len(open_nodes)
                calls.append((target, len(open_nodes), iter(successors[target])))
                open_nodes.append(target)
                break
            if target not in closed:
                low[node] = min(low[node], low[target])
        else:
            calls.pop()
            if low[node] == height:
                nodes = tuple(open_nodes[height:])
                del open_nodes[height:]
                closed.update(nodes)
                found.append(Stage(nodes, len(nodes) > 1 or node in successors[node]))
            else:
                caller = calls[-1][0]
                low[caller] = min(low[caller], low[node])
    return tuple(reversed(found))
