"""The resolution of a policy's name, or a reader's function, to one that the kernel can play."""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from typing import get_args

from ludometry.engine.limits import Limits
from ludometry.kernel.cards import BattleRules
from ludometry.kernel.policies import PICKS, Chooser, Pick, View, seeing
from ludometry.spec.deck import Policy
from ludometry.spec.hints import did_you_mean

from .expectimax import Solution
from .lookahead import board_of, looking_ahead
from .selection import strongest
from .turn_graph import Line, Play, TurnPlan

#: Chances that differ by less than this are equal, but for rounding.
_ROUNDING = 1e-12


@lru_cache(maxsize=1)
def _best(rules: BattleRules, healths: tuple[int, ...], *order: str) -> Solution | str:
    """The solution, or else the policy that stands in for it.

    `order` is in the cache's key, since equal rules may order their cards anew.
    """
    if not rules.run and None not in (solution := Solution(rules, healths, Limits())).chances:
        return solution
    return strongest(rules, healths, [rules.deck])[rules.deck]


def resolved(
    policy: str | Chooser, rules: BattleRules, healths: Sequence[int]
) -> tuple[str | None, Pick]:
    """The policy under which many battles can be played in step, if any, and its choice in one.

    A run is not solved: to win each of its battles at any cost would not be its best play.
    """
    if callable(policy):
        return None, seeing(policy, getattr(policy, "__name__", "function"))
    if policy not in get_args(Policy):
        raise ValueError(f"there is no policy {policy!r}. {did_you_mean(policy, get_args(Policy))}")
    if policy == "best":
        best = _best(rules, tuple(healths), *rules.cards, *rules.statuses)
        if isinstance(best, Solution):
            return None, seeing(_following(best), policy)
        policy = best
    return policy, PICKS[policy] if policy in PICKS else seeing(looking_ahead(rules), policy)


def _following(solution: Solution) -> Chooser:
    """The policy that plays by a solution's tables."""
    turns = solution.turns
    start: list[int] = []  # the columns of the board as this turn began

    def choose(seen: View) -> tuple[str, int] | None:
        table, later = solution.tables[seen.turn - 1 : seen.turn + 1]
        if not seen.played:
            board = solution.canonical(board_of(solution.rules, seen))
            start[:] = table.columns[board.cells.T.tobytes()]
        rolled = (
            side.move if kind.move_in(seen.turn) is None else 0
            for side, kind in zip(seen.enemies, solution.kinds, strict=True)
        )
        roll = list(table.rolls).index(tuple(rolled))
        line: Line = reduce(
            turns.then, ((turns.ids.index(card), aim) for card, aim in seen.played), ()
        )
        now = TurnPlan(line, 0, None, turns.pile(seen.hand), seen.energy, len(seen.played))
        options = turns.options((turns.pile(seen.draw), turns.pile(seen.discard)), now)
        part, column = next(
            (part, column - part.columns.start)
            for part in table.parts
            for column in start
            if column in part.columns and all(node in part.layers.rows for *_, node in options)
        )

        @cache
        def value(number: int) -> float:
            children, weights, end, _ = turns.nodes[number]
            if end:
                board = part.onward[part.layers.lines[end[0]], roll, column]
                return float(later.values[later.piles[end[1]], board])
            if weights is None:
                return max(map(value, children))
            return sum(
                weight * value(child) for weight, child in zip(weights, children, strict=True)
            )

        best = max(value(node) for *_, node in options)
        equals = [first for first, _, node in options if value(node) >= best - _ROUNDING]

        def progress(play: Play | None) -> tuple[bool, int]:
            """A tie-break that favours the cards which bring the battle nearer its end."""
            if play is None:
                return True, 0
            card = turns.cards[play[0]]
            hostile = any(e.verb in ("lose", "apply") and e.to != "self" for e in card.effects)
            return bool(seen.enemies[play[1]].hp) or not card.aimed, 2 * card.damage + hostile

        play = max(equals, key=progress)
        return play and (turns.ids[play[0]], play[1])

    return choose
