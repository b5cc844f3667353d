"""The jobs that time best play and deck format 2."""

import subprocess
import sys
import tempfile
from collections import Counter
from functools import cache
from importlib.resources import files
from itertools import combinations
from math import comb
from pathlib import Path

import yaml

import ludometry as lm
from tests.games.decks import plain
from tests.games.decks.builders import known_fight

STARTER = files("ludometry.spec") / "starters" / "run.yaml"
RUNS, HEALTH = 20_000, 100


def _fight(name):
    return lm.load_deck() if name == "ash" else lm.load_deck(known_fight(HEALTH))


def best_play(name):
    from ludometry.kernel.cards import battle_rules
    from ludometry_tools.cards.expectimax import Solution

    deck = _fight(name)
    return lambda: Solution(battle_rules(deck), [HEALTH], lm.Limits()).chances[0]


def plain_expectimax(name):
    """Written for these two fights. It goes by turns, which is far quicker than by cards."""
    deck = _fight(name)
    params, cards = deck.params, deck.cards

    def enemy(turn):
        """Its attack, and the block that it then gains."""
        if name == "ash":
            return deck.enemy.intents[turn % 3], 0
        return (11 + turn // 3 * 3, 7 + turn // 3 * 3, 0)[turn % 3], (0, 5, 5)[turn % 3]

    def without(pile, some):
        return tuple(sorted((Counter(pile) - Counter(some)).elements()))

    @cache
    def hands(draw, discard):
        first, count = (), params.handSize
        if len(draw) < count:
            first, draw, discard, count = draw, discard, (), count - len(draw)
        total = comb(len(draw), count)
        return [
            (
                n / total,
                tuple(sorted(first + h)),
                without(draw, h),
                tuple(sorted(discard + first + h)),
            )
            for h, n in Counter(combinations(draw, count)).items()
        ]

    @cache
    def plays(hand, energy, exposed):
        """The damage, block and vulnerable stacks of each way to play a hand."""
        found = {(0, 0, exposed)}
        for card in (card for card in set(hand) if cards[card].cost <= energy):
            own, later = cards[card], exposed + 2 * (card == "crack")
            dealt = own.damage * 3 // 2 if exposed else own.damage
            onward = plays(without(hand, [card]), energy - own.cost, later)
            found |= {(dealt + damage, own.block + block, last) for damage, block, last in onward}
        return found

    @cache
    def value(turn, hp, theirs, guard, exposed, draw, discard):
        if hp <= 0 or turn == params.maxTurns:
            return 0.0
        (attack, raised), total = enemy(turn), 0.0
        for chance, hand, *piles in hands(draw, discard):
            best = 0.0
            for damage, block, stacks in plays(hand, params.energy, exposed):
                if (left := theirs - max(damage - guard, 0)) <= 0:
                    best = 1.0
                    break
                after = hp - max(attack - block, 0), left, raised, max(stacks - 1, 0)
                best = max(best, value(turn + 1, *after, *piles))
            total += chance * best
        return total

    return lambda: value(0, params.playerHp, HEALTH, 0, 0, tuple(sorted(deck.deck)), ())


def runs(count=RUNS):
    deck = lm.load_deck(Path(str(STARTER)))
    lm.expeditions(deck, 1)

    def play():
        many = lm.expeditions(deck, int(count))
        return [int(many.won.sum()), int(many.actions.sum())]

    return play


def plain_runs():
    spec = yaml.safe_load(STARTER.read_bytes())
    seeds = lm.expeditions(lm.load_deck(spec), RUNS).seeds[:, 0].tolist()

    def play():
        trips = [plain.expedition(spec, seed, len(spec["run"]["encounters"]), 0) for seed in seeds]
        return [sum(row[column] for trip in trips for row in trip) for column in (0, 2)]

    return play


def report(name):
    def write():
        with tempfile.TemporaryDirectory() as folder:
            words = ["report", *[str(STARTER)] * (name == "run"), "-o", Path(folder, "page.html")]
            subprocess.run(
                [sys.executable, "-m", "ludometry", *words], check=True, capture_output=True
            )

    return write
