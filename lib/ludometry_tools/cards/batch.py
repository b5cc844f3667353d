"""Vectorised battles of format 2: many are played in lockstep, a card at a time."""

import numpy as np

from ludometry.engine.decks.lockstep import Outcomes
from ludometry.engine.decks.streams import Array, rolls
from ludometry.engine.decks.tables import CardTables, nth
from ludometry.spec.limits import PLAYS

from .board import Board
from .lookahead import DEPTH, REPLAN, look_ahead
from .piles import GONE, Piles


class Batch:
    """Many battles, and the policy that plays them. It keeps only those that are still going.

    `barred` has the kind of card that may not be played in each, or `GONE`.
    """

    def __init__(self, board: Board, piles: Piles, policy: str, barred: Array) -> None:
        self.board, self.piles, self.policy, self.barred = board, piles, policy, barred
        self.tables = CardTables(board.rules)

    def fought(self) -> Outcomes:
        """Play every battle to its end."""
        out, live = Outcomes.blank(len(self.board)), np.arange(len(self.board))
        for turn in range(1, self.board.rules.turns + 1):
            played, stopped = self._turn(turn)
            out.actions[live] += played
            out.endless[live[stopped]] = True
            board = self.board
            if not (going := board.going & (turn < board.rules.turns)).all():
                ended, won, keep = live[~going], board.won[~going], np.flatnonzero(going)
                out.won[ended], out.turn[ended] = won, turn + 1 - won
                out.health[ended] = board.hp[0][~going]
                if not len(live := live[keep]):
                    break
                self.board, self.barred = board.take(keep), self.barred[keep]
                self.piles.keep(keep)
        return out

    def _turn(self, turn: int) -> tuple[Array, Array]:
        """Play a turn. Gives the cards played in each battle, and whether it had to be stopped."""
        board, piles = self.board, self.piles
        for enemy, kind in enumerate(board.kinds, 1):
            if kind.move_in(turn) is None:
                board.set_move(enemy, rolls(piles.streams, sum(kind.weights)))
        self.energy = np.full(len(board), board.rules.energy)
        board.open_turn()
        due = sum(amounts for effect, amounts in board.pending if effect.verb == "draw")
        board.pending = [order for order in board.pending if order[0].verb != "draw"]
        self._apply_pending()
        played, playing = np.zeros_like(self.energy), board.going
        piles.deal((board.rules.hand_size + due) * playing)
        self.plans = np.full((2, DEPTH + 1, len(board)), REPLAN)
        for count in range(PLAYS + 1):
            hand = piles.hand.cards[: piles.hand.size.max()]
            able = (self.tables.cost.take(hand) <= self.energy) & (hand != self.barred) & playing
            if count == PLAYS or not able.any():
                break
            chosen, targets = self._pick(hand, able, turn)
            kinds = ((hand - GONE) * chosen).max(axis=0) + GONE
            hand[chosen] = GONE
            self._play(kinds, targets)
            played += kinds != GONE
            playing = board.going & (kinds != GONE)
        piles.discard_hand()
        board.close_turn(turn)
        self._apply_pending()
        return played, able.any(axis=0)

    def _pick(self, hand: Array, able: Array, turn: int) -> tuple[Array, Array]:
        """A mark on the card to play in each battle, if there is one, and its target."""
        tables, piles, board = self.tables, self.piles, self.board
        if self.policy != "look-ahead":
            targets = board.weakest if board.kinds[1:] else np.zeros_like(self.energy)
            threat = self.policy == "block-when-threatened" and board.attack(turn) > board.block[0]
            return tables.chosen(self.policy, hand, able, threat, piles.streams), targets
        if len(at := np.flatnonzero(able.any(axis=0) & (self.plans[0, 0] == REPLAN))):
            held = (
                p.take(at).counts(len(tables.ids)) for p in (piles.hand, piles.draw, piles.discard)
            )
            self.plans[..., at] = look_ahead(
                tables, board.take(at), turn, self.energy[at], self.barred[at], *held
            )
        kinds, targets = self.plans[:, 0]
        self.plans = np.roll(self.plans, -1, axis=1)
        return nth(able & (hand == kinds), 0), targets

    def _play(self, kinds: Array, targets: Array) -> None:
        """Play a card in each battle, unless it is `GONE`."""
        tables = self.tables
        self.energy -= tables.cost.take(kinds) * (kinds != GONE)
        for kind in np.flatnonzero(np.bincount(kinds + 1)[1:]):
            self.board.act(tables.cards[kind].effects, 0, kinds == kind, targets)
        self._apply_pending()
        self.piles.discard.put(np.where(tables.exhaust.take(kinds), GONE, kinds))

    def _apply_pending(self) -> None:
        for effect, amounts in self.board.pending:
            if effect.verb == "energy":
                self.energy += amounts
            elif effect.verb == "draw":
                self.piles.deal(amounts)
            else:
                self.piles.add(self.tables.ids[effect.name], effect.pile, amounts)
        self.board.pending = []
