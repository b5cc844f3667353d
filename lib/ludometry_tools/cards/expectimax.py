"""Exact best play in one battle: expectimax, by backward induction over the turns.

The battle is a finite-horizon Markov decision process whose state factors into the piles and the
board. So each turn has a table of values, with a row for each state of the piles and a column for
each board. The boards are found going forwards, and the tables filled in going back.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise, product
from typing import NamedTuple

import numpy as np

from ludometry.base.graphs import grouped
from ludometry.engine.decks.streams import Array
from ludometry.engine.limits import Limits, TooLarge
from ludometry.kernel.cards import BattleEffect, BattleRules

from .board import Board
from .layers import LayeredGraph
from .turn_graph import DrawAndDiscard, Line, Pending, TurnGraph

STATES = 300_000
#: What counts as one state of the budget: so many boards played on, or entries of a table.
_BOARDS, _ENTRIES = 40, 10_000
#: The last two columns of every table.
LOST, WON = -2, -1
_CHECKS, _CERTAIN = (6, 9, 13, 19, 33), 1 - 1e-13


class BoardGroup(NamedTuple):
    """The boards of a turn that begin with the same pending effects, and so share a turn graph."""

    columns: range
    layers: LayeredGraph
    #: By line, by the moves that the enemies have rolled and by board, the next turn's column.
    onward: Array


@dataclass
class ValueTable:
    """The value function at the start of one turn, before the enemies' moves are rolled."""

    piles: dict[DrawAndDiscard, int]
    board: Board
    #: For each of some effects on the piles, its amount on each board.
    pending: dict[BattleEffect, Array]
    #: The chance of each way in which the enemies' moves can fall.
    rolls: dict[tuple[int, ...], float] = field(default_factory=dict)
    parts: list[BoardGroup] = field(default_factory=list)
    values: Array = field(init=False)

    @cached_property
    def columns(self) -> dict[bytes, list[int]]:
        return grouped((cells.tobytes(), n) for n, cells in enumerate(self.board.cells.T))


class Solution:
    """A solved battle, with the chance of winning it for each of the enemies' healths.

    Past a limit, `reason` says which, and those `chances` that are not already certain are None.
    """

    def __init__(
        self, rules: BattleRules, healths: Sequence[int], limits: Limits, at_random: bool = False
    ) -> None:
        self.rules, self.kinds, self.limits = rules, rules.fights[0], limits
        self._spent = self._bytes = 0
        self.turns = TurnGraph(rules, len(self.kinds), self._spend, at_random)
        self.tables: list[ValueTable] = []
        self._layers: dict[object, LayeredGraph] = {}
        firsts = np.array([rules.enemies(0, health)[0].hp for health in healths])
        start = self._settle(Board.opening(rules, 0, rules.hp, firsts))
        self.tables[0].piles[self.turns.pile(rules.deck), 0] = 0
        self.reason: str | None = None
        try:
            while len(self.tables[-1].board):
                # A fight that can be dragged out for ever may yet be won for certain in good time.
                if len(self.tables) in _CHECKS and min(self._chances(start)) > _CERTAIN:
                    break
                self._play(len(self.tables))
        except (TooLarge, RecursionError) as error:
            self.reason = str(error) if isinstance(error, TooLarge) else "a turn can go on too long"
        self.chances = [None if self.reason and p <= _CERTAIN else p for p in self._chances(start)]
        self.turns.spend = lambda states: None  # Whoever follows the tables may look at will.

    def _spend(self, states: int, kept: int = 0, passing: int = 0) -> None:
        """Charge the budgets for numbers that are about to be `kept`, or held in `passing`."""
        self._spent, self._bytes = self._spent + states, self._bytes + 8 * kept
        if self._spent > (budget := self.limits.states or STATES):
            raise TooLarge(f"the search passed the state budget of {budget:,}")
        if self._bytes + 8 * passing > self.limits.megabytes * 10**6:
            raise TooLarge(f"the search passed the memory limit of {self.limits.megabytes:,} MB")

    def _play(self, turn: int) -> None:
        """Expand the last table by one turn, which adds the next table."""
        table = self.tables[-1]
        ended, shapes = [], []
        ways = [
            [(0, 1.0)]
            if kind.move_in(turn) is not None
            else [(kind.opening + n, w / sum(kind.weights)) for n, w in enumerate(kind.weights)]
            for kind in self.kinds
        ]
        self._spend(math.prod(map(len, ways)) + 20)
        table.rolls = {tuple(m for m, _ in w): math.prod(p for _, p in w) for w in product(*ways)}
        rolled = np.transpose(list(table.rolls))
        held = 0
        for columns, pending in _groups(table):
            roots = tuple(self.turns.opening(piles, pending) for piles in table.piles)
            if roots not in self._layers:
                self._layers[roots] = LayeredGraph(self.turns.nodes, roots)
                self._spend(self._layers[roots].size // 40)
            layers, count = self._layers[roots], len(columns)
            shape = len(layers.lines), len(table.rolls), count
            shapes.append((columns, layers, shape))
            boards, rows = math.prod(shape), table.board.cells[..., 0].size
            work = layers.size * count * len(table.rolls) // _ENTRIES + len(layers.lines)
            held += 3 * boards * rows
            self._spend(boards // _BOARDS + work, boards + (len(table.piles) + rows) * count, held)
            board = table.board.take(np.tile(columns, len(table.rolls)))
            board.move[1:] = rolled.repeat(count, axis=1)
            played: dict[Line, Board] = {(): board}
            ended += [self._after(line, played).cells for line in layers.lines]
        board = table.board.holding(np.concatenate(ended, axis=2))
        board.close_turn(turn)
        onward = self._settle(board, last=turn == self.rules.turns)
        for columns, layers, shape in shapes:
            own, onward = np.split(onward, [math.prod(shape)])
            table.parts.append(BoardGroup(columns, layers, own.reshape(shape)))
        piles = {piles for part in table.parts for piles in part.layers.piles}
        self.tables[-1].piles = {each: row for row, each in enumerate(sorted(piles))}

    def _after(self, line: Line, played: dict[Line, Board]) -> Board:
        if line not in played:
            before = self._after(line[:-1], played)
            board = before.holding(before.cells.copy())
            kind, target = line[-1]
            foe: Array | int = target
            if self.turns.ordered[kind] and self.kinds[1:]:
                # A line serves every board. Where its target has fallen, it is another legal move.
                foe = np.where(board.hp[1 + target], target, board.weakest)
            board.act(self.turns.cards[kind].effects, 0, board.going, foe)
            played[line] = board
        return played[line]

    def _settle(self, board: Board, last: bool = False) -> Array:
        """Begin the next turn's table with the distinct boards. Gives the column of each."""
        if not last:
            board.open_turn()
        onward = np.where(board.won, WON, LOST)
        going = np.flatnonzero(board.going & (not last))
        pending: dict[BattleEffect, Array] = {}
        for effect, amounts in board.pending:
            effect = effect._replace(amount=0)
            pending[effect] = pending.get(effect, 0) + amounts[going]
        board = self.canonical(board.take(going))
        firsts, onward[going] = _distinct([*pending.values(), *chain(*board.cells)])
        self.tables.append(
            ValueTable({}, board.take(firsts), {e: a[firsts] for e, a in pending.items()})
        )
        return onward

    def canonical(self, board: Board) -> Board:
        """The board with all that can no longer matter set to 0, so that equivalent ones merge."""
        board.move[:] = 0
        board.cells[:, 1:] *= board.hp[1:] > 0
        board.full[1:] *= self._heals
        return board

    @cached_property
    def _heals(self) -> bool:
        """Whether an enemy can be healed."""
        given = [e for card in self.rules.cards.values() for e in card.effects if e.to != "self"]
        statuses = (status.start + status.end for status in self.rules.statuses.values())
        moves = (move for kind in self.kinds for move in kind.moves)
        return any(effect.verb == "heal" for effect in chain(given, *statuses, *moves))

    def _chances(self, start: Array) -> list[float]:
        """Backward induction: the chances of winning within the turns expanded so far."""
        later = self.tables[-1]  # which has no parts, and so is never read as its own next turn
        for table in reversed(self.tables):
            table.values = np.zeros((len(table.piles), len(table.board) + 2))
            table.values[:, WON] = 1
            for columns, layers, onward in table.parts:
                for roll, chance in enumerate(table.rolls.values()):
                    boards = onward[:, roll] % later.values.shape[1]
                    values = layers.values(later.values, later.piles, boards)
                    table.values[:, columns.start : columns.stop] += chance * values
            later = table
        return [1.0 if p > _CERTAIN else float(p) for p in self.tables[0].values[0, start]]


def _groups(table: ValueTable) -> Iterator[tuple[range, Pending]]:
    """The columns that have the same pending effects, which the sorting has put together."""
    amounts = np.array([np.zeros(len(table.board), int), *table.pending.values()])
    cuts = np.flatnonzero(np.diff(amounts).any(axis=0)) + 1
    for start, stop in pairwise([0, *cuts, len(table.board)]):
        pending = ((effect, int(each[start])) for effect, each in table.pending.items())
        yield range(start, stop), tuple(order for order in pending if order[1])


def _distinct(rows: Sequence[Array]) -> tuple[Array, Array]:
    """One of each distinct column, in order, and the place of every column among those."""
    key, span = np.zeros(len(rows[0]), np.int64), 1
    for row in rows:
        if (values := int(row.max(initial=0)) + 1) == 1:
            continue
        if span * values >= 2**62:
            key, row = (np.unique(each, return_inverse=True)[1] for each in (key, row))
            span, values = int(key.max()) + 1, int(row.max()) + 1
        key, span = key * values + row, span * values
    _, firsts, places = np.unique(key, return_index=True, return_inverse=True)
    return firsts, places
