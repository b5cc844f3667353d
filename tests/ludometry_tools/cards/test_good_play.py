"""Good play makes only legal moves, sees what a card does, and is no worse than a plain policy."""

import pytest
import yaml

import ludometry as lm
from ludometry.kernel.best import best_chance
from ludometry.kernel.cards import battle_rules
from ludometry_tools.cards.expectimax import Solution
from tests.book.pages import ROOT
from tests.games.decks.builders import generated

CASES = ROOT / "tests/games/decks/cases"


def case(name, **more):
    return lm.load_deck(yaml.safe_load((CASES / f"{name}.yaml").read_bytes()) | more)


def forge_with(statuses=None, **cards):
    spec = yaml.safe_load((CASES / "forge.yaml").read_bytes())
    return case("forge", cards=spec["cards"] | cards, statuses=statuses or {})


def wins(deck, policy):
    return lm.expeditions(deck, 200, policy=policy).won.sum(axis=1).mean()


def chances(deck):
    """By the solver, and by trying everything."""
    rules = battle_rules(deck)
    health = sum(enemy.hp for enemy in rules.enemies())
    return Solution(rules, [health], lm.Limits()).chances[0], best_chance(rules, rules.enemies())


def test_no_card_is_aimed_at_a_fallen_enemy():
    # The second Taunt must enrage b, which is left with 5 health and kills with one blow.
    deck = case("fallen")
    assert lm.skill(deck, 10, encounters=1).fights[0].best == (0, 0, 0, True)
    assert chances(deck) == (0, 0)
    assert not lm.battle(deck, policy=lambda view: ("taunt", 0)).won


def test_a_plain_hit_cannot_be_wasted_to_spare_a_useful_enemy():
    # Both Bashes are needed for their block, and each fells an enemy. Whoever is left is deadly
    # alone. Only by hitting `a` twice could b and c be left to cancel out.
    poison = {"apply": "poison", "stacks": 9, "to": "foe"}
    moves = {
        "a": {"damage": 9},
        "b": {"effects": [{"block": 5, "to": "foe"}, poison]},
        "c": {"damage": 7, "effects": [poison | {"stacks": -9}]},
    }
    spec = {
        "params": {"playerHp": 1, "energy": 2, "handSize": 2, "maxTurns": 2},
        "statuses": {"poison": {"turnStart": [{"lose": 1}]}},
        "cards": {"bash": {"cost": 1, "damage": 1, "block": 1}},
        "deck": ["bash", "bash"],
        "enemies": {id: {"hp": 1, "moves": [move]} for id, move in moves.items()},
    }
    assert chances(lm.load_deck(spec)) == (0, 0)


@pytest.mark.parametrize("seed", range(30))
def test_the_solver_agrees_with_trying_everything_as_enemies_fall(seed):
    spec = generated(seed, tiny=True)
    kinds = list(spec["enemies"].values())
    spec["enemies"] = {f"e{n}": kinds[n % len(kinds)] | {"hp": 1 + n} for n in range(2 + seed % 2)}
    spec["params"] |= {"maxTurns": 2, "handSize": 2, "energy": 2}
    for card in spec["cards"].values():
        card["effects"] = [effect for effect in card["effects"] if "energy" not in effect]
    solved, tried = chances(lm.load_deck(spec))
    assert solved == pytest.approx(float(tried), abs=1e-12)


SMITH = {"smith": {"turnStart": [{"add": "blade", "pile": "hand"}]}}
ADDERS = {
    "to the discards": forge_with(),
    "cards that exhaust": forge_with(blade={"cost": 0, "damage": 20, "exhaust": True}),
    "by a status": forge_with(
        SMITH,
        blade={"cost": 0, "damage": 12, "exhaust": True},
        forge={"cost": 2, "exhaust": True, "effects": [{"apply": "smith", "to": "self"}]},
    ),
}


@pytest.mark.parametrize("kind", ADDERS)
def test_the_look_ahead_values_cards_that_add_cards(kind):
    deck = ADDERS[kind]
    assert wins(deck, "look-ahead") > max(1.75, *(wins(deck, policy) for policy in lm.POLICIES))


def test_the_look_ahead_does_not_clog_its_own_deck():
    clog = {"cost": 0, "damage": 1, "effects": [{"add": "wound", "copies": 9, "pile": "draw"}]}
    deck = forge_with(forge=clog, wound={"unplayable": True})
    assert not any("forge" in turn.played for turn in lm.battle(deck, policy="look-ahead").log[:3])


def test_forge_is_the_card_that_wins():
    found = lm.card_worth(case("forge"), 200, pairs=False)
    assert found.leaned_on == ("forge",) and "forge" not in found.idle and not found.always_taken
    assert found.wins[0] >= found.wins[1] and found.good["forge"].forbidden.high < -1


#: The look-ahead counts the damage of an added card, and not the status that it gives.
UNSEEN = forge_with(
    {"strong": {"damageDealt": {"add": 1}}},
    blade={"cost": 0, "effects": [{"apply": "strong", "stacks": 6, "to": "self"}]},
)


def test_a_card_that_the_look_ahead_cannot_see_is_played_all_the_same():
    found = lm.card_worth(UNSEEN, 100, pairs=False)
    assert found.favoured == ("forge",) and "forge" not in found.idle
    assert found.wins[0] >= found.wins[1] > wins(UNSEEN, "look-ahead")


def test_a_card_that_wins_by_several_steps_is_followed_through():
    # The look-ahead sees only the last step, and the plain policies die of the Curse.
    def adding(card):
        return {"cost": 1, "exhaust": True, "effects": [{"add": card, "pile": "draw"}]}

    steps = {"forge": adding("ore"), "ore": adding("ingot"), "ingot": adding("blade")}
    cards = {"lid": {"cost": 1, "block": 2}, "blade": {"cost": 0, "damage": 60}, **steps}
    cards["curse"] = {"cost": 0, "effects": [{"lose": 30}]}
    deck = case("forge", cards=cards, deck={"lid": 9, "forge": 1, "curse": 1})
    found = lm.card_worth(deck, 200, pairs=False)
    assert {"forge", "ore"} <= set(found.favoured) and found.good["forge"].forbidden.high < -0.2


def test_no_card_is_condemned_by_a_run_that_is_easy_and_then_hopeless():
    foes = {"duck": {"hp": 3, "intents": [1]}, "swan": {"hp": 9999, "intents": [99]}}
    run = {"encounters": [{"enemies": [foe]} for foe in foes], "rewards": ["blade"]}
    found = lm.card_worth(case("forge", enemies=foes, run=run), 200)
    assert found.wins[0] == 1 and found.saturated and not (found.idle or found.pairs)


def test_best_play_that_cannot_be_solved_is_no_worse_than_a_plain_policy():
    assert wins(UNSEEN, "best") == max(wins(UNSEEN, policy) for policy in lm.POLICIES)
    assert lm.expedition(UNSEEN, policy="best").deck.policy in lm.POLICIES


def test_a_card_is_forbidden_however_it_is_come_by():
    # Every run is given an Axe, and needs one. A second adds nothing.
    spec = {
        "params": {"playerHp": 1, "energy": 1, "handSize": 9, "maxTurns": 1},
        "cards": {"jab": {"cost": 1, "damage": 1}, "axe": {"cost": 1, "damage": 9}},
        "deck": ["jab"],
        "enemies": {e: {"hp": hp, "intents": [0]} for e, hp in {"a": 1, "b": 9, "c": 99}.items()},
        "run": {"encounters": [{"enemies": [e]} for e in "abc"], "rewards": ["axe"]},
    }
    found = lm.card_worth(lm.load_deck(spec), 200, pairs=False)
    assert found.good["axe"].forbidden.value == -1 and "axe" not in found.idle


def test_less_health_does_not_condemn_a_card_that_costs_health():
    spec = {
        "params": {"playerHp": 100, "energy": 1, "handSize": 2, "maxTurns": 4},
        "cards": {
            "jab": {"cost": 1, "damage": 5},
            "pact": {"cost": 1, "damage": 20, "exhaust": True, "effects": [{"lose": 60}]},
        },
        "deck": {"jab": 3, "pact": 1},
        "enemies": {"a": {"hp": 15, "moves": [{"weight": 1, "damage": 15}, {"weight": 1}]}},
    }
    found = lm.card_worth(lm.load_deck(spec), 400, encounters=1, pairs=False)
    assert found.health[0] < 60 and found.good["pact"].forbidden.value == 0
    assert "pact" not in found.idle


def test_the_fights_of_a_run_are_as_it_is_played():
    deck = case("strong-reward")
    found = lm.skill(deck, 400)
    first, last = found.fights[0], found.fights[-1]
    assert last.policies["block-when-threatened"].value == pytest.approx(0.75, abs=0.06)
    assert last.policies == found.whole and last.best == max(found.whole.values())
    assert first.best.exact and not last.best.exact and "a run" in last.reason
