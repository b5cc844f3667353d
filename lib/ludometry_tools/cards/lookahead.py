"""The look-ahead policy: a beam search over the rest of this turn, with a heuristic evaluation.

It is given the piles as counts, so it cannot know their order. Where a card draws, it imagines the
commonest playable cards of the pile, and it thinks again once it has seen the real ones. Other
cards bring no news, so after them it keeps to its plan.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from ludometry.engine.decks.streams import Array
from ludometry.engine.decks.tables import CardTables
from ludometry.kernel.cards import BattleRules
from ludometry.kernel.policies import Chooser, View

from .board import Board
from .evaluation import evaluate
from .piles import GONE

#: It looks so many cards ahead, and keeps so many lines of each length.
DEPTH, WIDTH = 6, 24
#: More than any health, and less than winning or losing the battle at once.
_FAVOUR = 1e11
#: In a plan, in place of a kind of card: the point at which a new plan is needed.
REPLAN = -2


class _Lines(NamedTuple):
    """One level of the beam: each line's battle, its moves, and what it has left."""

    battle: Array
    #: A row for each move: the kind of card times the number of enemies, plus the target.
    moves: Array
    energy: Array
    barred: Array
    hand: Array
    unseen: Array
    #: Every card that may yet be drawn in a later turn.
    deck: Array
    cells: Array

    def take(self, columns: Array) -> "_Lines":
        return _Lines(*(array.take(columns, axis=-1, mode="clip") for array in self))


def look_ahead(
    tables: CardTables, board: Board, turn: int, energy: Array, barred: Array, *piles: Array
) -> Array:
    """Each battle's plan: rows of the kinds of card to play, and then rows of their targets.

    The kind `GONE` ends the turn, and `REPLAN` ends the plan.
    `barred` has the kind that may not be played in each, or `GONE`.
    `piles` are the hand, the draw pile and the discards, each with a row of counts for each kind.
    """
    every, (hand, draw, discard) = np.arange(len(board)), piles
    cards = hand, np.where(draw.any(axis=0), draw, discard), hand + draw + discard
    moves = np.full((DEPTH + 1, len(board)), GONE, np.int32)
    levels = [_Lines(every, moves, energy, barred, *cards, board.cells)]
    while len(levels) <= DEPTH and (longer := list(_longer(levels, board, tables))):
        levels.append(_pruned(_Lines(*(np.concatenate(a, -1) for a in zip(*longer, strict=True)))))
    battle, moves, deck, cells = (
        np.concatenate([getattr(lines, name) for lines in levels], -1)
        for name in ("battle", "moves", "deck", "cells")
    )
    scores = evaluate(board.holding(cells), turn, deck, barred[battle])
    scores += _FAVOUR * tables.favoured[moves[0] // len(board.kinds)]
    # Of equal lines the first is taken, which is the shortest.
    order = np.lexsort((-scores, battle))
    best = order[battle[order].searchsorted(every)]
    kinds, targets = np.divmod(moves[:, best], len(board.kinds))
    kinds[1:][tables.replan_after[kinds[:-1]]] = kinds[DEPTH] = REPLAN
    return np.array([kinds, targets])


def _longer(levels: list[_Lines], like: Board, tables: CardTables) -> Iterator[_Lines]:
    lines = levels[-1]
    now = like.holding(lines.cells)
    playable = np.array(
        [(lines.barred != n) & (c.cost is not None) for n, c in enumerate(tables.cards)]
    )
    able = playable & (lines.hand > 0) & (tables.cost[:-1, None] <= lines.energy) & now.going
    for kind in np.flatnonzero(able.any(axis=1)):
        card = tables.cards[kind]
        aims = now.hp[1:] > 0 if card.aimed else np.ones((1, 1), bool)
        targets, columns = np.nonzero(aims & able[kind])
        later = lines.take(columns)
        later.moves[len(levels) - 1] = kind * len(like.kinds) + targets
        later.hand[kind] -= 1
        later.deck[kind] -= card.exhaust
        later.energy[:] -= card.cost
        board = like.holding(later.cells)
        board.act(card.effects, 0, True, targets)
        for effect, amounts in board.pending:
            if effect.verb == "energy":
                later.energy[:] += amounts
            elif effect.verb == "add":
                added = tables.ids[effect.name]
                later.deck[added] += amounts
                later.hand[added] += amounts * (effect.pile == "hand")
                later.unseen[added] += amounts * (effect.pile == "draw")
            for _ in range(min(effect.amount, DEPTH) if effect.verb == "draw" else 0):
                drawn = (later.unseen * playable[:, columns]).argmax(0), np.arange(len(columns))
                there = later.unseen[drawn] > 0
                later.hand[drawn] += there
                later.unseen[drawn] -= there
        yield later


def _pruned(lines: _Lines) -> _Lines:
    """The beam without duplicates, cut to the `WIDTH` lines that deal and block the most."""
    digest = lines.energy
    for row in chain(lines.hand, *lines.cells):
        digest = digest * 1_000_003 + row
    hp, _, block = lines.cells[:3]
    order = np.lexsort((digest, hp[1:].sum(axis=0) - block[0], lines.battle))
    battle, digest = lines.battle[order], digest[order]
    new = np.append(1, np.diff(battle) | np.diff(digest)) != 0
    order, battle = order[new], battle[new]
    return lines.take(order[np.arange(len(order)) - battle.searchsorted(battle) < WIDTH])


def board_of(rules: BattleRules, seen: View) -> Board:
    enemies = {enemy.id: enemy for fight in rules.fights for enemy in fight}
    sides = [
        (side.hp, side.full, side.block, side.move, *side.statuses.values())
        for side in (seen.player, *seen.enemies)
    ]
    kinds = [enemies[side.id] for side in seen.enemies]
    return Board(rules, kinds, np.array(sides, np.int64).T[..., None].copy())


def looking_ahead(rules: BattleRules) -> Chooser:
    """The look-ahead as a policy for one battle at a time."""
    tables, plan = CardTables(rules), list[list[int]]()

    def choose(seen: View) -> tuple[str, int] | None:
        if not seen.played or plan[0][0] == REPLAN:
            piles = (
                np.array([[pile.count(id)] for id in tables.ids])
                for pile in (seen.hand, seen.draw, seen.discard)
            )
            plans = look_ahead(
                tables, board_of(rules, seen), seen.turn, *np.array([[seen.energy], [GONE]]), *piles
            )
            plan[:] = plans.T[0].tolist()
        kind, target = plan.pop(0)
        return None if kind == GONE else (list(tables.ids)[kind], target)

    return choose
