"""Expectimax: the chance of winning under best play, trying every move and every fall of luck.

This is the definition, and it is quick enough only for a fight that one could solve by hand.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from fractions import Fraction

from .cards import BattleRules, EnemyKind
from .luck import Luck
from .policies import View, view
from .state import BattleState, CardPlay, begin, moves, step


class _ScriptedLuck(Luck):
    """Luck that follows a script and then takes the first way. Any card may be on top of a pile."""

    def __init__(self, script: Sequence[int]) -> None:
        self.script, self.chance, self.forks = list(script), Fraction(1), list[int]()

    def shuffled(self, cards: Sequence[str]) -> list[str]:
        return list(cards)

    def top(self, pile: list[str]) -> str:
        counts = Counter(sorted(pile))
        return pile.pop(pile.index(list(counts)[self.weighted(list(counts.values()))]))

    def slip(self, card: str, pile: list[str]) -> None:
        pile.append(card)

    def weighted(self, weights: Sequence[int]) -> int:
        way = self.script[len(self.forks)] if len(self.forks) < len(self.script) else 0
        self.forks.append(len(weights))
        self.chance *= Fraction(weights[way], sum(weights))
        return way


def _outcomes(happen: Callable[[Luck], BattleState]) -> Iterator[tuple[Fraction, BattleState]]:
    scripts: list[list[int]] = [[]]
    for script in scripts:
        state = happen(luck := _ScriptedLuck(script))
        yield luck.chance, state
        for n in range(len(script), len(luck.forks)):
            so_far = script + [0] * (n - len(script))
            scripts += ([*so_far, way] for way in range(1, luck.forks[n]))


def best_chance(rules: BattleRules, enemies: Sequence[EnemyKind]) -> Fraction:
    known: dict[View, Fraction] = {}

    def expected(happen: Callable[[Luck], BattleState]) -> Fraction:
        return sum((chance * value(state) for chance, state in _outcomes(happen)), Fraction())

    def after(state: BattleState, move: CardPlay | None) -> Fraction:
        def happen(luck: Luck) -> BattleState:
            later = deepcopy(state, {id(rules): rules, id(enemies): enemies})
            step(later, move, luck)
            return later

        return expected(happen)

    def value(state: BattleState) -> Fraction:
        if state.over:
            return Fraction(state.won)
        state.hand.sort()
        if (seen := view(state)) not in known:
            known[seen] = max(after(state, move) for move in moves(state))
        return known[seen]

    return expected(lambda luck: begin(rules, enemies, rules.hp, rules.deck, luck))
