"""One card battle, played to its end by a policy."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .cards import BattleRules, EnemyKind
from .luck import Luck
from .policies import Pick
from .state import Turn, affordable, begin, step


@dataclass(frozen=True)
class Battle:
    """How a battle ended. `actions` counts the cards played and `log` holds each `Turn`.

    The counter `turn` advances before a loss is checked, so a player who falls to the fifth
    attack has `turn` 6. Health is never reported below 0.
    """

    won: bool
    turn: int
    actions: int
    player_hp: int
    enemy_hp: int
    log: tuple[Turn, ...] = field(repr=False)
    #: The player's health and the enemies' before the first turn.
    start: tuple[int, int] = field(repr=False)
    #: Whether some turn went on until it had to be stopped.
    endless: bool = field(default=False, repr=False)


def play(
    rules: BattleRules,
    enemies: Sequence[EnemyKind],
    hp: int,
    deck: Sequence[str],
    seed: int,
    pick: Pick,
) -> Battle:
    state = begin(rules, enemies, hp, deck, luck := Luck(seed))
    while not state.over:
        step(state, pick(state, luck.stream) if affordable(state) else None, luck)
    log, start = tuple(state.log), (hp, sum(enemy.hp for enemy in enemies))
    turn, actions = len(log) + (not state.won), sum(len(turn.played) for turn in log)
    health = log[-1].player_hp, log[-1].enemy_hp
    return Battle(state.won, turn, actions, *health, log, start, state.endless)
