"""Which variables still matter at each node.

A variable matters if some condition ahead reads it, directly or through an effect, before it is
overwritten. States that differ only in the others have the same future, so a search may forget
those and merge the states. Compilers call this liveness analysis.
"""

from collections.abc import Mapping, Sequence

from ..kernel.rules import Assignment, Move
from .order import Stage

Names = frozenset[str]


def trace_back(move: Move, after: Names) -> tuple[Names, tuple[Assignment, ...]]:
    """What a move needs, and which of its effects count, if `after` matters once it is taken."""
    needed, effects = after, []
    for effect in reversed(move.effects):
        if effect.target in needed:
            needed = needed - {effect.target} | effect.reads
            effects.append(effect)
    return needed if move.reads <= needed else needed | move.reads, tuple(reversed(effects))


def remembered(
    order: Sequence[Stage], exits: Sequence[Sequence[Move]], watched: Mapping[int, Names]
) -> dict[int, Names]:
    """The variables that matter on arriving at each node, `watched` there or needed ahead."""
    live = {node: watched.get(node, frozenset()) for stage in order for node in stage.nodes}
    for stage in reversed(order):
        growing = True
        while growing:
            growing = False
            for node in reversed(stage.nodes):
                for move in exits[node]:
                    needed, _ = trace_back(move, live[move.target])
                    if not needed <= live[node]:
                        live[node] |= needed
                        growing = stage.loops
    return live
