"""Health, block and statuses, which work alike for the player and for an enemy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ..spec.limits import AMOUNT, STACKS
from .cards import BattleEffect, StatusKind

Statuses = Mapping[str, StatusKind]


@dataclass(slots=True)
class Fighter:
    """The player or an enemy, as it stands in a battle."""

    hp: int
    #: The most that it can be healed to.
    full: int
    stacks: dict[str, int]
    block: int = 0
    #: For an enemy, the number of its coming move.
    move: int = 0


def scaled(
    amount: int, who: Fighter, how: Literal["dealt", "taken", "gained"], of: Statuses
) -> int:
    """An amount after a fighter's statuses: first all that add, and then each percentage."""
    held = [(who.stacks[id], *getattr(of[id], how)) for id in of if who.stacks.get(id)]
    if held:
        amount = min(max(0, amount + sum(stacks * add for stacks, add, _ in held)), AMOUNT)
    for *_, percent in held:
        amount = min(amount * percent // 100, AMOUNT)
    return amount


def blow(effect: BattleEffect, source: Fighter, target: Fighter, statuses: Statuses) -> int:
    """What all the hits of an attack come to, before block."""
    dealt = scaled(effect.amount, source, "dealt", statuses)
    return scaled(dealt, target, "taken", statuses) * effect.hits


def affect(effect: BattleEffect, source: Fighter, target: Fighter, statuses: Statuses) -> int:
    """Let an effect fall on one fighter. Gives the damage dealt, before block."""
    verb, amount, damage = effect.verb, effect.amount, 0
    if verb == "damage":
        damage = blow(effect, source, target, statuses)
        stopped = min(target.block, damage)
        target.block -= stopped
        target.hp = max(0, target.hp - damage + stopped)
    elif verb == "block":
        target.block += scaled(amount, target, "gained", statuses)
    elif verb == "lose":
        target.hp = max(0, target.hp - amount)
    elif verb == "heal":
        target.hp = min(target.hp + amount, target.full)
    else:
        stacks = target.stacks.get(effect.name, 0) + amount
        target.stacks[effect.name] = min(max(0, stacks), STACKS)
    return damage
