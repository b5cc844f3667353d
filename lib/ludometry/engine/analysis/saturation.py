"""Counter saturation: the values of a rising counter that can no longer open a gate are merged.

With ten points left to win, a score of 5 and one of 30 are the same to a gate that wants 50. So
each move lifts such a score to the highest that still falls short, and the two states become one.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from ...kernel.rules import Assignment, Move, Rules, with_moves
from ...spec.expressions import Apply, Compare, Expression, names
from .liveness import node_components


def saturate_counters(rules: Rules) -> Rules:
    moves, order = list(rules.moves), node_components(rules)
    for name in _rising(rules):
        # The least value that some gate ahead of each node could tell from those below it.
        least: dict[int, float] = {}
        for nodes, loops in reversed(order):
            exits = [move for node in nodes for move in rules.exits[node]]
            asked = [min(_thresholds(move.condition, name), default=math.inf) for move in exits]
            for move in exits:
                if not (loops and move.target in nodes):
                    asked.append(least[move.target] - _gain(move, name))
                elif _gain(move, name):  # round this loop it can rise to any height
                    asked.append(-math.inf)
            least |= dict.fromkeys(nodes, min(asked, default=math.inf))
        low, high, _ = rules.variables[name]
        for move in (move for node in least for move in rules.exits[node]):
            floor = least[move.target] - 1
            if max(low, least[move.source] - 1 + _gain(move, name)) < floor < high:
                moves[move.number] = _lifting(moves[move.number], name, int(floor))
    return with_moves(rules, moves)


def _rising(rules: Rules) -> list[str]:
    """The variables that only go up by fixed amounts, and that no other variable is made from."""
    rising, others = set[str](), set[str]()
    for effect in (effect for move in rules.moves for effect in move.effects):
        if _step(effect) is None:
            others |= {effect.target, *effect.reads}
        else:
            rising.add(effect.target)
    return sorted(rising - others)


def _step(effect: Assignment) -> int | None:
    """The `n` of an effect `x = x + n`, or None for any other effect, or if `n` is negative."""
    value = effect.value
    if not (isinstance(value, Apply) and value.operator == "+" and len(value.operands) == 2):
        return None
    name, amount = value.operands
    return amount if name == effect.target and isinstance(amount, int) and amount >= 0 else None


def _gain(move: Move, name: str) -> int:
    return sum(_step(effect) or 0 for effect in move.effects if effect.target == name)


def _thresholds(condition: Expression, name: str) -> Iterator[float]:
    """For each use of a variable, a number below which all its values are alike."""
    if isinstance(condition, Apply) and condition.operator in ("and", "or", "not"):
        for part in condition.operands:
            yield from _thresholds(part, name)
    elif name in names(condition):
        others = [part for part in getattr(condition, "operands", ()) if part != name]
        plain = isinstance(condition, Compare) and all(isinstance(part, int) for part in others)
        yield min(others, default=-math.inf) if plain else -math.inf


def _lifting(move: Move, name: str, floor: int) -> Move:
    """The move, and then `name = max(name, floor)` in the operators that a spec has."""
    gap = Apply("+", (floor, Apply("negate", (name,))))
    lifted = Apply("+", (name, Apply("*", (Compare(("<",), (name, floor)), gap))))
    return replace(move, effects=(*move.effects, Assignment(name, lifted, frozenset({name}))))
