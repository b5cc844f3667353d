import pytest

import ludometry as lm
from tests.games.decks.games import toy

THREE = {
    "jab": {"cost": 1, "damage": 2, "block": 0},
    "axe": {"cost": 1, "damage": 6, "block": 0},
    "shield": {"cost": 1, "damage": 0, "block": 4},
}


def fight(**spec):
    return lm.battle(lm.load_deck(toy(**spec)))


def test_worked_example():
    result = lm.battle(lm.load_deck())
    turns = [(" ".join(t.hand), " ".join(t.played), t.enemy_hp, t.player_hp) for t in result.log]
    assert turns == [
        ("strike strike guard wall pyre", "strike strike guard", 36, 37),
        ("strike strike spark pyre bash", "strike strike spark", 18, 12),
        ("bash bash strike bash bash", "bash strike", 3, 12),
        ("strike pyre pyre wall strike", "strike", 0, 12),
    ]
    assert (result.won, result.turn, result.actions) == (True, 4, 9)
    assert [t.attack for t in result.log] == [8, 25, 5, None]


def test_the_counter_advances_before_a_loss():
    result = fight(enemyHp=100, intents=[2])
    assert (result.won, len(result.log), result.turn, result.player_hp) == (False, 5, 6, 0)


def test_the_last_turn_can_still_win():
    assert fight(maxTurns=2).won
    late = fight(maxTurns=1)
    assert (late.won, late.turn, late.player_hp, late.enemy_hp) == (False, 2, 9, 5)


def test_no_energy_plays_only_free_cards():
    assert fight(energy=0).actions == 0
    assert fight(energy=0, cards={"hit": {"cost": 0, "damage": 5}}).won


def test_a_hand_larger_than_the_deck_holds_each_card_once():
    result = fight(deck=["hit", "hit"], handSize=9, energy=9, enemyHp=25)
    assert [len(turn.hand) for turn in result.log] == [2, 2, 2]
    assert result.actions == 5


@pytest.mark.parametrize(
    ("policy", "attack", "played"),
    [
        ("highest-damage", 3, ("axe", "jab")),
        ("block-when-threatened", 0, ("axe", "jab")),
        ("block-when-threatened", 4, ("shield", "axe")),
    ],
)
def test_policies(policy, attack, played):
    result = fight(cards=THREE, deck=THREE, intents=[attack], policy=policy, handSize=3, energy=2)
    assert result.log[0].played == played


def test_a_battle_leaves_gold_and_punishment_unread():
    deck = lm.load_deck()
    assert lm.fields_read(deck).orphans == ("params.rewardGold", "params.punishHp")
    assert lm.fields_read(deck, lm.expedition).orphans == ("params.punishHp",)
    assert lm.fields_read(deck, lambda d: lm.frustration(lm.expedition(d))).orphans == ()


def test_watching_reports_the_run_and_not_the_code():
    use = lm.fields_read(lm.load_deck(toy(energy=0)))
    assert "cards.*.cost" in use.read
    assert {"cards.*.damage", "cards.*.block"} <= set(use.orphans)


def test_a_watched_spec_cannot_be_copied_out_of_sight():
    with pytest.raises(TypeError, match="change it first"):
        lm.fields_read(lm.load_deck(), lambda deck: deck.model_copy())
