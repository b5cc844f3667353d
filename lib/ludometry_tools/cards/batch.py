"""Vectorised battles of format 2: many are played in lockstep, a card at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ludometry.engine.decks.expeditions import ExpeditionArrays
from ludometry.engine.decks.lockstep import Array
from ludometry.kernel.cards import BattleRules, EnemyKind
from ludometry.spec.limits import PLAYS

from .board import Board
from .lookahead import Observation, look_ahead
from .piles import GONE, Pile, Piles, numbers
from .tables import CardTables


def fight_batch(
    rules: BattleRules,
    kinds: Sequence[EnemyKind],
    policy: str,
    seeds: Array,
    decks: Pile,
    hp: Array,
    first: Array,
) -> ExpeditionArrays:
    """One battle for each seed, deck, health of the player and health of the `first` enemy."""
    out, live = ExpeditionArrays.blank(len(seeds)), np.arange(len(seeds))
    batch = _Batch(Board.opening(rules, kinds, hp, first), Piles(decks, seeds), policy)
    for turn in range(1, rules.turns + 1):
        played, stopped = batch.turn(turn)
        out.actions[live] += played
        out.endless[live[stopped]] = True
        board = batch.board
        if not (going := board.going & (turn < rules.turns)).all():
            ended, won, keep = live[~going], board.won[~going], np.flatnonzero(going)
            out.won[ended], out.turn[ended] = won, turn + 1 - won
            out.health[ended] = board.hp[0][~going]
            if not len(live := live[keep]):
                break
            batch.board = board.take(keep)
            batch.piles.keep(keep)
    return out


class _Batch:
    """The battles of a batch that are still going, and the policy that plays them."""

    def __init__(self, board: Board, piles: Piles, policy: str) -> None:
        self.board, self.piles, self.policy = board, piles, policy
        self.rules, self.tables = board.rules, CardTables(board.rules)

    def turn(self, turn: int) -> tuple[Array, Array]:
        """Play a turn. Gives the cards played in each battle, and those whose turn was stopped."""
        board, piles, every = self.board, self.piles, np.arange(len(self.board))
        for enemy, kind in enumerate(board.kinds, 1):
            if kind.move_in(turn) is None:
                board.set_move(enemy, numbers(piles.stream, every) % sum(kind.weights))
        self.energy = np.full(len(board), self.rules.energy)
        board.open_turn()
        due = sum(amounts for effect, amounts in board.pending if effect.verb == "draw")
        board.pending = [order for order in board.pending if order[0].verb != "draw"]
        self._apply_pending(board, every)
        piles.deal((self.rules.hand_size + due) * board.going, every)
        played, at = np.zeros(len(board), np.int32), np.flatnonzero(board.going)
        for count in range(PLAYS + 1):
            hand = piles.hand.cards[: piles.hand.size[at].max(initial=0)].take(at, axis=1)
            able = self.tables.cost[hand] <= self.energy[at]
            at, hand, able = _among(able.any(axis=0), at, hand, able)
            if count == PLAYS or not len(at):
                break
            places, targets = self._pick(at, hand, able, turn)
            at, places, targets = _among(places >= 0, at, places, targets)
            played[at] += 1
            at = at[self._play(at, places, targets)]
        piles.discard_hand()
        board.close_turn(turn)
        self._apply_pending(board, every)
        return played, at

    def _pick(self, at: Array, hand: Array, able: Array, turn: int) -> tuple[Array, Array]:
        """The place of each card, or -1 to end the turn, and its target."""
        tables, piles, board = self.tables, self.piles, self.board
        if self.policy == "look-ahead":
            held = (p.counts(len(tables.ids), at) for p in (piles.hand, piles.draw, piles.discard))
            seen = Observation(board.take(at), turn, self.energy[at], *held)
            kinds, targets = look_ahead(seen, tables)
            return np.where(kinds == GONE, -1, (hand == kinds).argmax(axis=0)), targets
        targets = board.weakest[at] if board.kinds[1:] else np.zeros_like(at)
        if self.policy == "random":
            passed = able.cumsum(axis=0)
            wanted = numbers(piles.stream, at) % (passed[-1] + 1)
            return np.where(wanted == passed[-1], -1, (passed <= wanted).sum(axis=0)), targets
        merit = 1 if self.policy == "first-affordable" else tables.attacking[hand]
        if self.policy == "block-when-threatened":
            threatened = (board.attack(turn) > board.block[0])[at]
            merit = np.where(threatened, tables.defending[hand], merit)
        return (able * merit).argmax(axis=0), targets

    def _play(self, at: Array, places: Array, targets: Array) -> Array:
        """Play one card in each of the battles `at`, and say which of them go on."""
        tables, hand = self.tables, self.piles.hand.cards
        kinds, part = hand[places, at], self.board.take(at)
        hand[places, at] = GONE
        self.energy[at] -= tables.cost[kinds]
        for kind in np.flatnonzero(np.bincount(kinds)):
            part.act(tables.cards[kind].effects, 0, kinds == kind, targets)
        self._apply_pending(part, at)
        self.board.cells[..., at] = part.cells
        self.piles.discard.put(*_among(~tables.exhaust[kinds], kinds, at))
        return part.going

    def _apply_pending(self, board: Board, at: Array) -> None:
        for effect, amounts in board.pending:
            where, amounts = _among(amounts > 0, at, amounts)
            if effect.verb == "energy":
                self.energy[where] += amounts
            elif effect.verb == "draw":
                self.piles.deal(amounts, where)
            else:
                self.piles.add(self.tables.ids[effect.name], effect.pile, amounts, where)
        board.pending = []


def _among(wanted: Any, *arrays: Array) -> Sequence[Array]:
    return arrays if wanted.all() else [array.compress(wanted, axis=-1) for array in arrays]
