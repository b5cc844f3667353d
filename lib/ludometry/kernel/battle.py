"""One card battle, played card by card and logged turn by turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..base.kinds import need
from ..spec.deck import Card, Deck, Policy
from .stream import Stream

#: Given the affordable cards and whether the attack exceeds the block so far, the position of
#: the card to play. A position past the last card ends the turn.
Pick = Callable[[Sequence[Card], bool, Stream], int]


def _first_affordable(cards: Sequence[Card], threatened: bool, stream: Stream) -> int:
    return 0


def _highest_damage(cards: Sequence[Card], threatened: bool, stream: Stream) -> int:
    return max(range(len(cards)), key=lambda i: cards[i].damage)


def _block_when_threatened(cards: Sequence[Card], threatened: bool, stream: Stream) -> int:
    if threatened:
        return max(range(len(cards)), key=lambda i: (cards[i].block, cards[i].damage))
    return _highest_damage(cards, threatened, stream)


def _random(cards: Sequence[Card], threatened: bool, stream: Stream) -> int:
    return stream.next() % (len(cards) + 1)


PICKS: dict[Policy, Pick] = {
    "first-affordable": _first_affordable,
    "highest-damage": _highest_damage,
    "block-when-threatened": _block_when_threatened,
    "random": _random,
}

#: The names of the four policies.
POLICIES: tuple[Policy, ...] = tuple(PICKS)


class Turn(NamedTuple):
    """One turn: the card ids drawn and played, and each side's health at the end of it.

    `attack` is the enemy's attack before block, or `None` on the turn that wins the battle.
    """

    number: int
    hand: tuple[str, ...]
    played: tuple[str, ...]
    block: int
    attack: int | None
    enemy_hp: int
    player_hp: int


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
    #: The player's health and the enemy's before the first turn.
    start: tuple[int, int] = field(repr=False)


def battle(deck: Deck, *, seed: int | None = None, enemy_hp: int | None = None) -> Battle:
    """Play one battle under the deck's policy. `seed` and `enemy_hp` replace the spec's own.

    The same arguments always give the same battle. One that nobody has won after `maxTurns`
    turns is lost.

    >>> fight = lm.battle(lm.load_deck(), enemy_hp=10)
    >>> fight.won, fight.actions, fight.log[0].played
    (True, 2, ('strike', 'strike'))
    """
    need("deck", deck)
    params, cards, intents = deck.params, deck.cards, deck.enemy.intents
    pick, stream = PICKS[deck.policy], Stream(deck.seed if seed is None else seed)
    player, enemy = params.playerHp, params.enemyHp if enemy_hp is None else enemy_hp
    if enemy < 1:
        raise ValueError(f"enemy_hp must be 1 or more, not {enemy}")
    draw, discard = _shuffled(deck.deck, stream), list[str]()
    log: list[Turn] = []
    start = player, enemy
    while enemy > 0 and player > 0 and len(log) < params.maxTurns:
        hand: list[str] = []
        while len(hand) < params.handSize and (draw or discard):
            if not draw:
                draw, discard = _shuffled(discard, stream), []
            hand.append(draw.pop())
        drawn, played = tuple(hand), []
        energy, block, attack = params.energy, 0, intents[len(log) % len(intents)]
        while enemy > 0 and (open_ := [i for i, c in enumerate(hand) if cards[c].cost <= energy]):
            choice = pick([cards[hand[i]] for i in open_], attack > block, stream)
            if choice == len(open_):
                break
            played.append(hand.pop(open_[choice]))
            card = cards[played[-1]]
            energy -= card.cost
            enemy = max(0, enemy - card.damage)
            block += card.block
        discard += played + hand
        if enemy > 0:
            player = max(0, player - max(0, attack - block))
        struck = attack if enemy > 0 else None
        log.append(Turn(len(log) + 1, drawn, tuple(played), block, struck, enemy, player))
    won, actions = enemy == 0, sum(len(turn.played) for turn in log)
    return Battle(won, len(log) + (not won), actions, player, enemy, tuple(log), start)


def _shuffled(cards: Sequence[str], stream: Stream) -> list[str]:
    pile = list(cards)
    for i in range(len(pile) - 1, 0, -1):
        j = stream.next() % (i + 1)
        pile[i], pile[j] = pile[j], pile[i]
    return pile
