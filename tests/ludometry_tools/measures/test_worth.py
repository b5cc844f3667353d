"""What a card is worth, in games where it is known."""

from pathlib import Path

import pytest

import ludometry as lm

#: One turn and one card: the battle is won if the card drawn is a hit.
LOTTERY = {
    "params": {"playerHp": 1, "enemyHp": 1, "energy": 1, "handSize": 1, "maxTurns": 1},
    "cards": {"hit": {"cost": 1, "damage": 1}, "miss": {"cost": 1}},
    "deck": ["miss", "miss", "hit"],
    "enemy": {"intents": [0]},
}
KNOWN = {"hit": [1 / 2, 0, 0, 0], "miss": [1 / 4, 1 / 2, None, 1 / 3]}


@pytest.mark.parametrize("exact", [True, False])
def test_each_trial_by_hand(exact):
    limits = lm.Limits(states=None if exact else 1)
    found = lm.card_worth(lm.load_deck(LOTTERY), 3000, encounters=1, limits=limits)
    assert (found.good_play == "best") == exact == (found.reason is None)
    for card, chances in KNOWN.items():
        for play in found.good, found.naive:
            for change, chance in zip(play[card], chances, strict=True):
                if chance is None:
                    assert change is None
                else:
                    assert abs(change.value - (chance - 1 / 3)) <= change.high - change.low + 1e-12
                    assert (change.low == change.high) == (exact and play is found.good)
    assert (found.idle, found.always_taken) == (("miss",), ("hit",))
    (pair,) = found.pairs
    assert pair.gain.value == pytest.approx(2 / 5 - 1 / 3, abs=1e-12 if exact else 0.04)


def test_a_pair_that_needs_both_its_cards_is_found():
    cards = {
        "spark": {"cost": 0, "effects": [{"damage": 0, "hits": 9}]},
        "oil": {"cost": 0, "effects": [{"apply": "hot", "to": "self"}]},
    }
    spec = LOTTERY | {
        "statuses": {"hot": {"damageDealt": {"add": 1}}},
        "cards": LOTTERY["cards"] | cards,
    }
    spec |= {"enemy": None, "params": {"playerHp": 1, "energy": 1, "handSize": 9, "maxTurns": 1}}
    spec["enemies"] = {e: {"hp": hp, "intents": [0]} for e, hp in (("rat", 1), ("ox", 9))}
    stops = [{"enemies": ["rat"], "reward": False}, {"enemies": ["ox"]}]
    spec["run"] = {"encounters": stops, "rewards": list(cards)}
    found = lm.card_worth(lm.load_deck(spec), 40)
    assert set(found.pairs[0].cards) == set(cards) and found.pairs[0].beyond.value == 1


def test_play_that_never_loses_is_given_less_health_or_no_verdict():
    easy = lm.card_worth(lm.load_deck(), 20, ramp=[60], pairs=False)
    assert easy.health[0] < easy.health[1] == 40 and 0.01 < easy.wins[0] <= 0.95
    sure = lm.card_worth(lm.load_deck(LOTTERY | {"deck": ["hit"]}), 20, encounters=1)
    assert sure.saturated and not (sure.idle or sure.always_taken or sure.pairs)


@pytest.mark.parametrize(("card", "verdict"), [("lamp", "always_taken"), ("shove", "leaned_on")])
def test_a_card_that_kills_anything_is_named_though_wins_have_a_ceiling(card, verdict):
    starter = lm.load_deck(Path(lm.__file__).parent / "spec" / "starters" / "run.yaml")
    stops = [{"enemies": ["spider"]}, {"enemies": ["lodger"]}]
    run = {"encounters": stops, "rewards": ["broom", "lamp"], "offer": 2}
    broken = lm.changed(starter, cards={card: {"cost": 0, "damage": 99}}, run=run)
    assert getattr(lm.card_worth(broken, 100, pairs=False), verdict) == (card,)


def test_a_handicap_does_not_make_the_block_card_too_strong():
    starter = lm.load_deck(Path(lm.__file__).parent / "spec" / "starters" / "deck.yaml")
    found = lm.card_worth(starter, pairs=False)
    assert found.health[0] < found.health[1] and not found.always_taken
