import csv
import json
from dataclasses import replace

import pytest

import ludometry as lm
from ludometry.draw import deck as charts
from ludometry_tools.findings import deck_checks
from tests.games.decks.games import toy

ODD = {
    "no win": toy(enemyHp=999),
    "no defeat": toy(playerHp=999),
    "no actions": toy(energy=0),
    "no gold": toy(rewardGold=0, punishHp=0),
    "hostile names": toy({"=<b>&": {"cost": 1, "damage": 5}}, ["=<b>&"]),
}


def failed(checks, tier):
    return {check.claim for check in checks if check.tier == tier and not check.passed}


def results(deck, encounters=16):
    trip = lm.expedition(deck, encounters=encounters)
    seeds = lm.over_seeds(lm.expeditions(deck, 20, encounters=encounters))
    return lm.battle(deck), trip, lm.frustration(trip), lm.ledger(trip), seeds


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


def test_rhythm_files_hold_the_published_rows(tmp_path):
    published, trip = lm.load_published()["reward_rhythm"], lm.expedition(lm.load_deck())
    data, table, picture = lm.write_deck_artifacts(trip, tmp_path)
    assert json.loads(data.read_text("utf-8")) == lm.rhythm_json(trip)
    rows = list(csv.reader(table.read_text("utf-8").splitlines()))
    assert rows == [published["columns"], *(list(map(str, row)) for row in published["rows"])]
    assert lm.rhythm(csv.DictReader(table.read_text("utf-8").splitlines())) == lm.rhythm(trip)
    marks = lm.read_svg(picture)
    assert [m.value for m in marks if m.series == "win"] == [12] * 8
    assert sum(m.series == "loss" for m in marks) == 8


@pytest.mark.parametrize("encounters", [1, 16])
@pytest.mark.parametrize("name", ODD)
def test_odd_decks_are_saved_and_drawn(name, encounters, tmp_path):
    _, trip, _, _, seeds = everything = results(lm.load_deck(ODD[name]), encounters)
    for result in everything:
        data, table, picture = lm.write_deck_artifacts(result, tmp_path)
        assert json.loads(data.read_text("utf-8"))
        assert len(table.read_text("utf-8").splitlines()) > 1
        assert lm.read_svg(picture)
    beat = lm.rhythm(trip)
    assert tuple(m.value for m in lm.read_svg(lm.svg(charts.gap_chart(beat)))) == beat.gaps
    assert tuple(m.value for m in charts.win_rate_chart(seeds).marks) == seeds.win_rates
    assert sum(m.value for m in charts.dead_chart(seeds, beat).marks) == seeds.runs


def test_nothing_is_written_if_one_file_is_an_input(tmp_path):
    spec = tmp_path / "mech08_rhythm.svg"
    spec.write_text("mine", "utf-8")
    with pytest.raises(lm.InputError):
        lm.write_deck_artifacts(lm.expedition(lm.load_deck()), tmp_path, inputs=[spec])
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == ["mine"]
