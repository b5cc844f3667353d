"""The fighters of many battles as arrays: a vectorised `kernel.fighters`, and the order of a turn.

Nothing here reads a pile. What would change one is left in `pending`, for whoever holds the cards.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ludometry.engine.decks.streams import Array
from ludometry.engine.decks.tables import OF_THE_PILES
from ludometry.kernel.cards import BattleEffect, BattleRules, Effects, EnemyKind
from ludometry.spec.limits import AMOUNT, STACKS


class Board:
    """Health, block, moves and statuses: a row for each fighter, the player first, and a column for
    each battle.
    """

    def __init__(self, rules: BattleRules, kinds: Sequence[EnemyKind], cells: Array) -> None:
        self.rules, self.kinds, self.cells = rules, kinds, cells
        self.hp, self.full, self.block, self.move = cells[:4]
        self.stacks = dict(zip(rules.statuses, cells[4:], strict=True))
        #: Effects on the piles and the energy, each with its amount in every battle.
        self.pending: list[tuple[BattleEffect, Array]] = []

    @classmethod
    def opening(cls, rules: BattleRules, encounter: int, hp: Any, first: Array) -> "Board":
        """The boards as an encounter begins, with the player's health and the `first` enemy's."""
        kinds = rules.fights[encounter]
        shape = 4 + len(rules.statuses), 1 + len(kinds), len(first)
        board = cls(rules, kinds, np.zeros(shape, np.int64))
        board.hp[:] = np.broadcast_arrays(hp, first, *(kind.hp for kind in kinds[1:]))
        board.full[0], board.full[1:] = rules.hp, board.hp[1:]
        for number, stacks in enumerate([rules.stacks, *(kind.stacks for kind in kinds)]):
            for id, count in stacks.items():
                board.stacks[id][number] = count
        return board

    def __len__(self) -> int:
        return len(self.hp[0])

    def holding(self, cells: Array) -> "Board":
        """Other boards of the same fighters."""
        return Board(self.rules, self.kinds, cells)

    def take(self, columns: Array) -> "Board":
        return self.holding(self.cells.take(columns, axis=2))

    @property
    def going(self) -> Array:
        """The battles that are not yet decided."""
        return np.asarray(self.hp[1:].any(axis=0) & (self.hp[0] > 0))

    @property
    def won(self) -> Array:
        return np.asarray(~self.hp[1:].any(axis=0) & (self.hp[0] > 0))

    @property
    def weakest(self) -> Array:
        living = np.where(self.hp[1:] > 0, self.hp[1:], np.inf)
        return np.asarray(living.argmin(axis=0))

    def scaled(self, amount: Any, who: int, how: str) -> Any:
        changes = [
            (self.stacks[id][who], *getattr(s, how)) for id, s in self.rules.statuses.items()
        ]
        if added := [stacks * add for stacks, add, _ in changes if add and stacks.any()]:
            amount = np.minimum(np.maximum(sum(added, amount), 0), AMOUNT)
        for stacks, _, percent in changes:
            if percent != 100 and stacks.any():
                amount = np.where(stacks, np.minimum(amount * percent // 100, AMOUNT), amount)
        return amount

    def hit_damage(self, amount: Any, source: int, target: int) -> Any:
        return self.scaled(self.scaled(amount, source, "dealt"), target, "taken")

    def hurt(self, who: int, damage: Array) -> None:
        stopped = np.minimum(self.block[who], damage)
        self.block[who] -= stopped
        np.maximum(self.hp[who] - damage + stopped, 0, out=self.hp[who])

    def act(self, effects: Effects, source: int, on: Any, foe: Any = 0, times: Any = None) -> None:
        """Apply effects in the battles that are `on`. A status's come `times` over, unscaled."""
        for effect in effects:
            verb, plain = effect.verb, times is not None
            amount: Any = np.minimum(effect.amount * times, AMOUNT) if plain else effect.amount
            if verb in OF_THE_PILES:
                if not source or (verb == "add" and effect.pile != "hand"):
                    self.pending.append((effect, amount * on))
                continue
            for who, hit in self._aims(effect, source, on, foe):
                hp = self.hp[who]
                if verb == "damage":
                    each = amount if plain else self.hit_damage(amount, source, who)
                    self.hurt(who, each * effect.hits * hit)
                elif verb == "block":
                    gained = amount if plain else self.scaled(amount, who, "gained")
                    self.block[who] += gained * hit
                elif verb == "apply":
                    stacks = self.stacks[effect.name][who]
                    np.minimum(np.maximum(stacks + amount * hit, 0), STACKS, out=stacks)
                elif verb == "lose":
                    np.maximum(hp - amount * hit, 0, out=hp)
                else:
                    np.minimum(hp + amount * (hit & (hp > 0)), self.full[who], out=hp)

    def _aims(
        self, effect: BattleEffect, source: int, on: Array, foe: Any
    ) -> list[tuple[int, Array]]:
        """Each fighter on whom an effect falls, and in which battles."""
        if effect.to == "self" or source:
            return [(source if effect.to == "self" else 0, on)]
        aimed = effect.to == "foe" and self.kinds[1:]
        return [(who, on & (foe == who - 1) if aimed else on) for who in range(1, len(self.hp))]

    def statuses_act(self, owner: int, when: str) -> None:
        for id, status in self.rules.statuses.items():
            stacks = self.stacks[id][owner]
            if (effects := getattr(status, when)) and stacks.any():
                on = (stacks > 0) & (self.hp[owner] > 0) & self.going
                leftmost = 0 if owner else (self.hp[1:] > 0).argmax(axis=0)
                self.act(effects, owner, on, leftmost, stacks.copy())
        for id, status in self.rules.statuses.items():
            if when == "end" and status.wears:
                stacks = self.stacks[id][owner]
                np.maximum(stacks - status.wears, 0, out=stacks)

    def coming(self, enemy: int, turn: int) -> Iterator[tuple[Effects, Any]]:
        """Each move that an enemy may be about to make, and the battles in which it is."""
        kind = self.kinds[enemy - 1]
        if (number := kind.move_in(turn)) is not None:
            yield kind.moves[number], True
            return
        for number in range(kind.opening, len(kind.moves)):
            if (on := self.move[enemy] == number).any():
                yield kind.moves[number], on

    def set_move(self, enemy: int, roll: Any) -> None:
        """Settle an enemy's weighted move, from a roll below the sum of its weights."""
        kind = self.kinds[enemy - 1]
        self.move[enemy] = kind.opening + np.cumsum(kind.weights).searchsorted(roll, "right")

    def attack(self, turn: int) -> Any:
        return sum(
            self.hit_damage(effect.amount, enemy, 0) * effect.hits * (on & (self.hp[enemy] > 0))
            for enemy in range(1, len(self.hp))
            for effects, on in self.coming(enemy, turn)
            for effect in effects
            if effect.verb == "damage" and effect.to != "self"
        )

    def open_turn(self) -> None:
        """Begin the player's turn, but for rolling the enemies' moves and drawing."""
        self.block[0] = 0
        self.statuses_act(0, "start")

    def enemy_turn(self, enemy: int, turn: int) -> None:
        self.block[enemy] = 0
        self.statuses_act(enemy, "start")
        able = self.going & (self.hp[enemy] > 0)
        for effects, on in self.coming(enemy, turn):
            self.act(effects, enemy, able & on)
        self.statuses_act(enemy, "end")

    def close_turn(self, turn: int) -> None:
        self.statuses_act(0, "end")
        for enemy in range(1, len(self.hp)):
            self.enemy_turn(enemy, turn)
