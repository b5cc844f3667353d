"""Vectorised simulation: many battles of format 1, played turn by turn in the same arrays.

Every card drawn is discarded at the end of the turn, so the piles of all battles have the same
sizes on every turn, whatever was played. The battles can therefore move in step. A pile is a
matrix with a row for each position and a column for each battle still being fought.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...base.progress import progress
from ...kernel.stream import MODULUS, MULTIPLIER, advance
from ...spec.deck import Deck

Array: TypeAlias = NDArray[Any]

#: Cards held in the piles of one block of battles. This bounds the memory, and keeps the work
#: inside the processor's cache.
BLOCK_CARDS = 2**18


class Outcomes(NamedTuple):
    """The outcomes of many battles: the fields of `Battle` that an expedition needs, as arrays."""

    won: Array
    turn: Array
    actions: Array


def fight_all(deck: Deck, seeds: Array, enemy_hp: Array) -> Outcomes:
    """Play one battle for each seed and enemy health."""
    count = len(seeds)
    out = Outcomes(np.zeros(count, bool), np.zeros(count, np.int32), np.zeros(count, np.int32))
    rules = _Tables(deck, int(enemy_hp.max()))
    size = max(2048, BLOCK_CARDS // len(deck.deck))
    with progress("battles", count) as done:
        for start in range(0, count, size):
            part = slice(start, start + size)
            _fight(rules, seeds[part], enemy_hp[part], Outcomes(*(a[part] for a in out)), done)
    return out


class _Tables:
    """A deck as tables indexed by kind of card, in the narrowest integers that cannot overflow."""

    def __init__(self, deck: Deck, enemy_hp: int) -> None:
        self.params, self.intents, self.policy = deck.params, deck.enemy.intents, deck.policy
        kinds = {card: i for i, card in enumerate(dict.fromkeys(deck.deck))}
        cards = [deck.cards[card] for card in kinds]
        self.hand_size = min(deck.params.handSize, len(deck.deck))
        largest = max(
            *(max(card.cost, card.damage, card.block * self.hand_size) for card in cards),
            *(*self.intents, enemy_hp, deck.params.playerHp, deck.params.energy),
        )
        # Past 64 bits this is Python's own integer: slow, and still right.
        self.number = np.min_scalar_type(-largest - 1)
        self.deck = np.array([kinds[card] for card in deck.deck], np.min_scalar_type(len(kinds)))
        self.cost = np.array([card.cost for card in cards], self.number)
        self.damage = np.array([card.damage for card in cards], self.number)
        self.block = np.array([card.block for card in cards], self.number)
        # A card's priority is its rank under the policy, plus a little for being further left.
        key = np.min_scalar_type(len(kinds) * self.hand_size)
        self.leftness = np.arange(self.hand_size, 0, -1, dtype=key)[:, None]
        self.attacking = self._ranks([card.damage for card in cards])
        self.defending = self._ranks([(card.block, card.damage) for card in cards])

    def _ranks(self, merits: Sequence[Any]) -> Array:
        rank = {merit: i for i, merit in enumerate(sorted(set(merits)))}
        return np.array([rank[m] * self.hand_size for m in merits], self.leftness.dtype)


def _fight(
    rules: _Tables, seeds: Array, enemy_hp: Array, out: Outcomes, done: Callable[[int], None]
) -> None:
    state: Array = seeds.astype(np.uint64)
    enemy = enemy_hp.astype(rules.number)
    live: Array = np.arange(len(seeds))
    player = np.full(len(live), rules.params.playerHp, rules.number)
    actions: Array = np.zeros(len(live), np.int32)
    draw = _shuffle(np.repeat(rules.deck[:, None], len(live), axis=1), state)
    discard = draw[:0]
    for turn in range(1, rules.params.maxTurns + 1):
        hand, draw = draw[::-1][: rules.hand_size], draw[: -rules.hand_size]
        if short := rules.hand_size - len(hand):
            draw, discard = _shuffle(discard, state), discard[:0]
            hand, draw = np.concatenate([hand, draw[::-1][:short]]), draw[:-short]
        attack = rules.intents[(turn - 1) % len(rules.intents)]
        block, played, spent = _play_hand(rules, hand, attack, enemy, state)
        discard = np.concatenate([discard, spent])
        actions += played
        player -= np.maximum(attack - block, 0)
        won = enemy <= 0
        over = won | (player <= 0) | (turn == rules.params.maxTurns)
        if len(ended := np.flatnonzero(over)):
            which, won = live[ended], won[ended]
            out.won[which], out.turn[which] = won, turn + 1 - won
            out.actions[which] = actions[ended]
            done(len(ended))
            if not len(keep := np.flatnonzero(~over)):
                return
            live, state, enemy, player, actions, draw, discard = (
                a.take(keep, axis=-1) for a in (live, state, enemy, player, actions, draw, discard)
            )


def _play_hand(
    rules: _Tables, hand: Array, attack: int, enemy: Array, state: Array
) -> tuple[Array, Array, Array]:
    """Play a turn, changing `enemy` and `state`. Return block, cards played and the discards."""
    kinds, columns = hand.astype(np.intp), hand.shape[1]
    cost, damage, guard = rules.cost.take(kinds), rules.damage.take(kinds), rules.block.take(kinds)
    priority = rules.leftness
    if rules.policy in ("highest-damage", "block-when-threatened"):
        priority = rules.attacking.take(kinds) + rules.leftness
    if rules.policy == "block-when-threatened":
        # Unsigned arithmetic wraps, so adding this difference gives the defending priority.
        shift = (rules.defending - rules.attacking).take(kinds)
    energy = np.full(columns, rules.params.energy, rules.number)
    block = np.zeros(columns, rules.number)
    held, playing = np.ones(hand.shape, bool), np.ones(columns, bool)
    played = np.zeros(columns, np.min_scalar_type(len(hand)))
    place = np.zeros(hand.shape, played.dtype)
    while (affordable := (cost <= energy) & held & playing).any():
        if rules.policy == "random":
            chosen = _any_of(affordable, state)
        elif rules.policy == "block-when-threatened":
            chosen = _best_of(affordable, priority + shift * (attack > block))
        else:
            chosen = _best_of(affordable, priority)
        energy -= (cost * chosen).sum(axis=0, dtype=rules.number)
        enemy -= (damage * chosen).sum(axis=0, dtype=rules.number)
        block += (guard * chosen).sum(axis=0, dtype=rules.number)
        held ^= chosen
        place += played * chosen
        chosen.any(axis=0, out=playing)
        played += playing
        playing &= enemy > 0
    # The cards played reach the discard pile first, then the rest from left to right.
    spent, following = np.empty(hand.shape, hand.dtype), played.copy()
    for row, left_over in zip(place, held, strict=True):
        row += following * left_over
        following += left_over
    spent.ravel()[place.astype(np.intp) * columns + np.arange(columns)] = hand
    return block, played, spent


def _best_of(affordable: Array, priority: Array) -> Array:
    offers = priority * affordable
    chosen: Array = (offers == offers.max(axis=0)) & affordable
    return chosen


def _any_of(affordable: Array, state: Array) -> Array:
    count = affordable.sum(axis=0, dtype=np.min_scalar_type(len(affordable) + 1))
    state += (following(state) - state) * (count > 0)
    wanted = (state.astype(np.uint32) % (count + 1)).astype(count.dtype)
    chosen, passed = np.empty_like(affordable), np.zeros_like(count)
    for row, offered in zip(chosen, affordable, strict=True):
        row[:] = offered & (passed == wanted)
        passed += offered
    return chosen


def stream_states(seed: int, count: int, stride: int = 1) -> Array:
    """`count` states of the stream, `stride` numbers apart, doubling the list as it goes."""
    states = np.array([seed], np.int64)
    while len(states) < count:
        states = np.concatenate([states, states * advance(1, stride * len(states)) % MODULUS])
    return states[:count]


def following(state: Array) -> Array:
    return _remainder(state * MULTIPLIER, MODULUS)


def _remainder(numbers: Array, divisor: int) -> Array:
    # numpy divides by a constant several times faster than it takes a remainder.
    left: Array = numbers - numbers // divisor * divisor
    return left


def _shuffle(pile: Array, state: Array) -> Array:
    """Shuffle each column with its own stream, changing `state`."""
    columns = pile.shape[1]
    cards, column, number = pile.flatten(), np.arange(columns), state
    pile = cards.reshape(pile.shape)
    for i in range(len(pile) - 1, 0, -1):
        number = following(number)
        j = (_remainder(number.astype(np.uint32), i + 1) * columns).astype(np.intp) + column
        picked = cards.take(j)
        cards[j] = pile[i]
        pile[i] = picked
    state[:] = number
    return pile
