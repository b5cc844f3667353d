"""The commands on a run and on a log."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from tests.games.decks.builders import generated, known_fight
from tests.ludometry_tools.logs.test_logs import TEXT

NOTHING = re.compile(r"\b(None|nan)\b")


@pytest.fixture(autouse=True)
def _files(run):
    run("new run run.yaml")
    Path("log.csv").write_text(TEXT, "utf-8")


def test_the_starter_run_is_clean_and_fits_the_schema(run):
    assert run("check run.yaml --strict --runs 500").status == 0
    jsonschema.validate(
        yaml.safe_load(Path("run.yaml").read_bytes()), json.loads(run("schema deck").out)
    )
    data = run("rhythm run.yaml --json").json
    assert data["goldTotal"] == 80 and data["stages"][1]["before"] == data["stages"][0]["after"]


def test_an_edit_to_a_run_is_shown_and_a_loop_is_new(run, edit):
    Path("old.yaml").write_text(Path("run.yaml").read_text("utf-8"), "utf-8")
    edit("run.yaml", "cost: 1, block: 6, effects: [{draw: 1}]", "cost: 0, effects: [{draw: 4}]")
    done = run("check run.yaml --against old.yaml --runs 20")
    assert done.status == 1 and "new warning: A turn need never end: Lamp" in done.out
    assert run("report run.yaml --against old.yaml --runs 20 -o page.html").status == 0
    assert "cards.lamp.effects.1.draw" in Path("page.html").read_text("utf-8")


def test_a_run_that_can_no_longer_be_won_fails_the_comparison(run, edit):
    Path("old.yaml").write_text(Path("run.yaml").read_text("utf-8"), "utf-8")
    edit("run.yaml", "hp: 84", "hp: 840")
    done = run("check run.yaml --against old.yaml --runs 300")
    assert done.status == 1 and "new warning: No run is won" in done.out
    assert re.match(r"run.yaml: 0‰ of runs won by \S+, against [67]\d\d‰ before\n", done.out)


def test_a_card_that_is_far_too_strong_is_named_with_the_command(run, edit):
    edit("run.yaml", "damage: 4, hits", "damage: 40, hits")
    said = " ".join(run("check run.yaml --runs 50").out.split())
    assert "Broom looks far too strong" in said and "`ludometry cards run.yaml`" in said


# Between them, these have every effect and every rule of a run that the first twelve have.
@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 6, 9, 10, 11])
def test_every_command_takes_a_generated_deck(run, seed):
    Path("any.json").write_text(json.dumps(generated(seed)), "utf-8")
    small = "any.json --runs 8 --encounters 3"
    for line in "check", "report", "check --policy best":
        done = run(f"{line} {small}")
        assert done.status == 0 and not NOTHING.search(done.out)
    assert not NOTHING.search(Path("report.html").read_text("utf-8"))
    for line, encounters in ("skill", 3), ("cards", 2):
        done = run(
            f"{line} any.json --runs 8 --encounters {encounters} --state-budget 500 --out saved"
        )
        assert done.status == 0 and not NOTHING.search(done.out)
        assert json.loads(Path(f"saved/{line}.json").read_bytes())["seed"] == 1


def test_skill_gives_the_known_answer_or_says_that_it_is_a_bound(run):
    Path("known.json").write_text(json.dumps(known_fight(100)), "utf-8")
    line = "skill known.json --encounters 2 --runs 50"
    data = run(f"{line} --json").json
    assert data["best_win_probability"] == pytest.approx(0.7885960542, abs=1e-9)
    assert data["best_is"] == "exact" and [f["enemy_hp"] for f in data["ramp"]] == [100, 104]
    assert run(f"{line} --json --state-budget 9").json["best_is"] == "lower bound"
    assert "only a lower bound" in run(f"{line} --state-budget 9").out


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format: 2", "format: 1", "format 1 does not have this"),
        ("format: 2", "format: 3", "write format 2"),
        (
            "apply: poison",
            "apply: posion",
            "card 'bait', effect 1, field 'apply': there is no status",
        ),
        ("stacks: 4, to: foe", "stacks: 4", "who gets the status"),
        ("{draw: 1}", "{draw: 1, heal: 2}", "draw and heal at once"),
        ("{draw: 1}", "{draw: 1, hits: 2}", "does not go with draw"),
        ("{draw: 1}", "{darw: 1}", "Did you mean 'draw'?"),
        ("{add: cobweb}", "{energy: 1}", "enemy 'spider', move 2, effect 1"),
        ("{weight: 2, damage", "{damage", "only some of them have a weight"),
        ("    hp: 24\n", "", "enemy 'rat', field 'hp': it is missing"),
        ("[rat, rat]", "[rat, rta]", "there is no enemy 'rta'"),
        ("{jab: 5,", "{jba: 5,", "there is no card 'jba'"),
        ("{jab: 5,", "{jab: many,", "expected a whole number"),
        ("Jab, cost: 1,", "Jab,", "card 'jab', field 'cost': it is missing"),
        ("take: random", "take: best", "it cannot be 'best'"),
    ],
)
def test_a_slip_in_format_2_is_refused_at_its_line(run, edit, old, new, words):
    edit("run.yaml", old, new)
    done = run("check run.yaml")
    assert done.status == 2 and words in done.err and "run.yaml: line" in done.err
    assert done.err.count("error:") == 1


def test_a_log_goes_to_rhythm_and_report_and_nowhere_else(run):
    data = run("rhythm log.csv --by player,run --json --out saved").json
    assert [(r["key"]["player"], r["gaps"]) for r in data["runs"]] == [
        ("ann", [12, 14]),
        ("bo", [11]),
    ]
    assert data["distribution"]["deadActions"]["counts"] == {"9": 1, "20": 1}
    assert len(Path("saved/log_rhythm.csv").read_text("utf-8").splitlines()) == 6
    assert run("report log.csv --column actions=hp_lost -o log.html").status == 0
    for line in "check log.csv", "skill log.csv", "report log.csv --against log.csv":
        assert "this is a log of play" in run(line).err
    assert "does not apply to a log" in run("rhythm log.csv --seed 3").err
    assert "does not apply to a deck" in run("rhythm run.yaml --by player").err
    assert run("report log.csv -o log.csv").status == 2
