import csv
import json

import pytest

import ludometry as lm
from ludometry.draw import deck as charts
from tests.games.decks.games import toy

ODD = {
    "no win": toy(enemyHp=999),
    "no defeat": toy(playerHp=999),
    "no actions": toy(energy=0),
    "no gold": toy(rewardGold=0, punishHp=0),
    "hostile names": toy({"=<b>&": {"cost": 1, "damage": 5}}, ["=<b>&"]),
}


def results(deck, encounters=16):
    trip = lm.expedition(deck, encounters=encounters)
    seeds = lm.over_seeds(lm.expeditions(deck, 20, encounters=encounters))
    return lm.battle(deck), trip, lm.frustration(trip), lm.ledger(trip), seeds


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
