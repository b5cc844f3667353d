"""The rules of a card battle: its state, the legal moves, and the step that each one makes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..spec.limits import AMOUNT, CARDS, PLAYS
from .cards import BattleEffect, BattleRules, Effects, EnemyKind
from .fighters import Fighter, affect
from .luck import Luck


class CardPlay(NamedTuple):
    """A move: the place of a card in the hand, and of its target. None ends the turn."""

    card: int
    target: int = 0


class Turn(NamedTuple):
    """One turn: the card ids drawn and played, and each side's health at the end of it.

    `attack` is what the enemies' moves dealt before block, or `None` if the battle was over
    before any of them moved. `enemy_hp` is that of all the enemies together.
    """

    number: int
    hand: tuple[str, ...]
    played: tuple[str, ...]
    block: int
    attack: int | None
    enemy_hp: int
    player_hp: int


@dataclass(slots=True)
class BattleState:
    """A battle that waits for the player to move, or is over. Cards are drawn from a pile's end."""

    rules: BattleRules
    kinds: Sequence[EnemyKind]
    player: Fighter
    enemies: list[Fighter]
    draw: list[str]
    hand: list[str] = field(default_factory=list)
    discard: list[str] = field(default_factory=list)
    energy: int = 0
    #: Cards that the statuses have added to this turn's draw.
    due: int = 0
    #: This turn's cards: those that have come to the hand, and those played with their targets.
    drawn: list[str] = field(default_factory=list)
    played: list[tuple[str, int]] = field(default_factory=list)
    log: list[Turn] = field(default_factory=list)
    #: Whether some turn had to be stopped, with cards still to play.
    endless: bool = False

    @property
    def decided(self) -> bool:
        return not (self.player.hp and any(enemy.hp for enemy in self.enemies))

    @property
    def over(self) -> bool:
        return self.decided or len(self.log) == self.rules.turns

    @property
    def won(self) -> bool:
        return self.decided and self.player.hp > 0


def begin(
    rules: BattleRules, enemies: Sequence[EnemyKind], hp: int, deck: Sequence[str], luck: Luck
) -> BattleState:
    fighters = [Fighter(enemy.hp, enemy.hp, dict(enemy.stacks)) for enemy in enemies]
    player = Fighter(hp, rules.hp, dict(rules.stacks))
    state = BattleState(rules, enemies, player, fighters, luck.shuffled(deck))
    _open_turn(state, luck)
    return state


def affordable(state: BattleState) -> list[int]:
    """The places in the hand of the cards that can be paid for."""
    costs = (state.rules.cards[card].cost for card in state.hand)
    return [n for n, cost in enumerate(costs) if cost is not None and cost <= state.energy]


def moves(state: BattleState) -> list[CardPlay | None]:
    """Any card that can be paid for, aimed at any enemy that is standing."""
    standing = [n for n, enemy in enumerate(state.enemies) if enemy.hp]
    aims = [standing if state.rules.cards[card].aimed else standing[:1] for card in state.hand]
    return [*(CardPlay(n, target) for n in affordable(state) for target in aims[n]), None]


def step(state: BattleState, move: CardPlay | None, luck: Luck) -> None:
    """Play a card, or end the turn."""
    if move is not None:
        card = state.rules.cards[id := state.hand.pop(move.card)]
        state.energy -= card.cost or 0
        state.played.append((id, move.target))
        _act(state, card.effects, state.player, luck, state.enemies[move.target])
        if not card.exhaust:
            state.discard.append(id)
        if not state.decided and len(state.played) < PLAYS:
            return
        state.endless |= not state.decided and bool(affordable(state))
    _close_turn(state, luck)
    if not state.over:
        _open_turn(state, luck)


def _open_turn(state: BattleState, luck: Luck) -> None:
    for kind, enemy in zip(state.kinds, state.enemies, strict=True):
        move = kind.move_in(len(state.log) + 1)
        enemy.move = kind.opening + luck.weighted(kind.weights) if move is None else move
    state.player.block, state.energy, state.due = 0, state.rules.energy, 0
    _statuses_act(state, state.player, "start", luck)
    if state.decided:
        _close_turn(state, luck)
    else:
        _draw(state, state.rules.hand_size + state.due, luck)


def _close_turn(state: BattleState, luck: Luck) -> None:
    state.discard += state.hand
    state.hand = []
    _statuses_act(state, state.player, "end", luck)
    block, attacks = state.player.block, []
    for kind, enemy in zip(state.kinds, state.enemies, strict=True):
        enemy.block = 0
        _statuses_act(state, enemy, "start", luck)
        if enemy.hp and not state.decided:
            attacks.append(_act(state, kind.moves[enemy.move], enemy, luck, state.player))
        _statuses_act(state, enemy, "end", luck)
    cards = tuple(state.drawn), tuple(id for id, _ in state.played)
    health = sum(enemy.hp for enemy in state.enemies), state.player.hp
    attack = sum(attacks) if attacks else None
    state.log.append(Turn(len(state.log) + 1, *cards, block, attack, *health))
    state.drawn, state.played = [], []


def _statuses_act(state: BattleState, owner: Fighter, when: str, luck: Luck) -> None:
    for id, status in state.rules.statuses.items():
        if (stacks := owner.stacks.get(id)) and owner.hp and not state.decided:
            effects = getattr(status, when)
            scaled = (e._replace(amount=min(e.amount * stacks, AMOUNT)) for e in effects)
            _act(state, tuple(scaled), owner, luck)
    if when == "end":
        for id, stacks in owner.stacks.items():
            owner.stacks[id] = max(0, stacks - state.rules.statuses[id].wears)


def _act(
    state: BattleState, effects: Effects, source: Fighter, luck: Luck, foe: Fighter | None = None
) -> int:
    """Gives the damage dealt to the player. A status has no `foe` given, and is never scaled."""
    foes = state.enemies if source is state.player else [state.player]
    statuses = state.rules.statuses if foe else {}
    aims = {"self": [source], "foe": [foe or next(f for f in foes if f.hp)], "all": foes}
    suffered = 0
    for effect in effects:
        if effect.verb == "add" and (source is state.player or effect.pile != "hand"):
            _add(state, effect, luck)
        elif effect.verb not in ("draw", "energy", "add"):
            for target in (target for target in aims[effect.to] if target.hp):
                damage = affect(effect, source, target, statuses)
                if target is state.player:
                    suffered += damage
        elif source is not state.player:
            continue  # An enemy has no hand and no energy.
        elif effect.verb == "energy":
            state.energy += effect.amount
        elif foe:
            _draw(state, effect.amount, luck)
        else:
            state.due += effect.amount
    return suffered


def _draw(state: BattleState, count: int, luck: Luck) -> None:
    for _ in range(min(count, len(state.draw) + len(state.discard))):
        if not state.draw:
            state.draw, state.discard = luck.shuffled(state.discard), []
        state.hand.append(luck.top(state.draw))
        state.drawn.append(state.hand[-1])


def _add(state: BattleState, effect: BattleEffect, luck: Luck) -> None:
    room = CARDS - len(state.draw) - len(state.hand) - len(state.discard)
    for _ in range(min(effect.amount, room)):
        if effect.pile == "draw":
            luck.slip(effect.name, state.draw)
        elif effect.pile == "hand":
            state.hand.append(effect.name)
            state.drawn.append(effect.name)
        else:
            state.discard.append(effect.name)
