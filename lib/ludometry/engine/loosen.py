"""Simpler stories that allow all that the real one does on the way to a goal."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from ..kernel.rules import Move, Rules
from ..spec.expressions import Apply, Expression, names
from .forget import Names


def towards(rules: Rules, nodes: Iterable[int]) -> Rules:
    """The rules without the moves after which none of these nodes can be reached."""
    sources = defaultdict(list)
    for move in rules.moves:
        sources[move.target].append(move.source)
    useful = frontier = set(nodes)
    while frontier:
        frontier = {source for node in frontier for source in sources[node]} - useful
        useful = useful | frontier
    exits = (tuple(move for move in moves if move.target in useful) for moves in rules.exits)
    return replace(rules, exits=tuple(exits))


def loosened(rules: Rules, watched: Names) -> Rules:
    """The rules with every gate open as far as it depends on variables that are not watched."""

    def opened(move: Move) -> Move:
        if move.reads <= watched:
            return move
        condition = _assuming(move.condition, watched, True) if move.reads & watched else 1
        return replace(move, condition=condition, reads=names(condition))

    return replace(rules, exits=tuple(tuple(map(opened, moves)) for moves in rules.exits))


def _assuming(condition: Expression, watched: Names, wanted: bool) -> Expression:
    """The condition with each part that reads an unwatched variable taken to be as `wanted`."""
    if isinstance(condition, Apply) and condition.operator in ("and", "or", "not"):
        wanted ^= condition.operator == "not"
        parts = tuple(_assuming(part, watched, wanted) for part in condition.operands)
        return Apply(condition.operator, parts)
    return condition if names(condition) <= watched else int(wanted)
