from dataclasses import replace

import pytest

import ludometry as lm
from ludometry.checks import deck as deck_checks
from tests.games.decks.games import toy


def failed(checks, tier):
    return {check.claim for check in checks if check.tier == tier and not check.passed}


def test_the_sample_warns_and_a_gentler_ramp_does_not():
    deck = lm.load_deck()
    steep, gentle = (
        lm.deck_checks(
            lm.expedition(deck, step=s), lm.over_seeds(lm.expeditions(deck, 200, step=s))
        )
        for s in (4, 2)
    )
    assert failed(steep, "hard") == set()
    assert failed(steep, "soft") == {
        "the rewards last",
        "the rewards last on most seeds",
        "the frustration budget holds",
        "the frustration budget holds on most seeds",
    }
    assert lm.enforce(gentle) == ()


@pytest.mark.parametrize(
    ("spec", "claim"),
    [
        (toy(rewardGold=0), "the expedition pays"),
        (toy(energy=0), "every card can be played"),
        (toy({"hit": {"cost": 1}, "spare": {"cost": 1}}), "every card is in the deck"),
        (toy(maxTurns=1), "no battle runs out of turns"),
    ],
)
def test_each_warning_can_be_raised(spec, claim):
    assert claim not in failed(lm.deck_checks(lm.expedition(lm.load_deck(toy()))), "soft")
    checks = lm.deck_checks(lm.expedition(lm.load_deck(spec)))
    assert claim in failed(checks, "soft")
    assert failed(checks, "hard") == set()


@pytest.mark.parametrize(
    ("change", "claim"),
    [
        ({"gold": 1}, "the grain is consumed"),
        ({"seed": 1}, "positions are reproducible"),
        ({"actions": 4}, "the interval has a unit"),
        ({"won": False, "gold": 0}, "the break is reported"),
    ],
)
def test_each_hard_check_can_fail(change, claim):
    trip = lm.expedition(lm.load_deck())
    rows = tuple(e._replace(**change) if k == 7 else e for k, e in enumerate(trip))
    assert claim in failed(lm.rhythm_checks(replace(trip, encounters=rows)), "hard")


def test_gold_that_ignores_the_spec_fails_the_grain_check(monkeypatch):
    trip = lm.expedition(lm.load_deck())
    monkeypatch.setattr(deck_checks, "travel", lambda *args, **plan: trip)
    assert failed(lm.rhythm_checks(trip), "hard") == {"the grain is consumed"}
