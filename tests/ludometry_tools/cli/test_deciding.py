"""`choices`, `length` and `tune`, on the starters. The bridge's odds are worked out by hand."""

import re
from pathlib import Path

import pytest

import ludometry as lm


def test_choices(run):
    found = run("choices story.yaml --json").json
    bridge, gate = found["menus"]
    assert [option["odds"]["dry"] for option in bridge["options"]] == [0.5, 0, 0]
    assert (bridge["changes"], bridge["sway"], gate["node"]) == ("ending", 0.5, "gate")
    assert "id: pay" in Path("story.yaml").read_text("utf-8").splitlines()[bridge["line"] - 1]
    assert found["unread"] == ["mara"] and found["reason"] is None
    text = run("choices story.yaml").out
    assert "Can change the ending: 2 menus" in text and "Where Dry Feet goes out of reach" in text


def test_choices_past_the_budget(run):
    text = run("choices story.yaml --state-budget 2 --walks 500").out
    assert "from 500 random walks" in text and re.search(r"\d+\.\d–\d+\.\d‰", text)
    assert "Not all is exact" in text


def test_length(run):
    found = run("length story.yaml --json --pace 10").json
    assert found["by_ending"]["outside"]["minutes"] > 4 and found["plan"]["taken"] == 6
    paths = [each["path"] for each in found["plan"]["playthroughs"]]
    assert len(paths) == 3
    assert {run("replay story.yaml --json", *p).json["ending"] for p in paths} == {
        *found["by_ending"]
    }
    assert "Playthrough 3, to " in run("length story.yaml --out results").out
    assert Path("results/length.json").exists()


def test_tune_writes_a_copy_and_never_the_input(run):
    before = Path("story.yaml").read_bytes()
    line = "tune story.yaml --target dry=500 --within 100 --vary starts --vary gate"
    Path("story.yaml").write_bytes(before := before.replace(b"  unless: ticket", b"  unless: 1"))
    done = run(line, "-o", "tuned.yaml")
    assert done.status == 0 and re.search(r"story.yaml:\d+:\n  - .*\n  \+ ", done.out)
    assert 0.4 <= lm.odds(lm.load_story("tuned.yaml")).endings["dry"] <= 0.6
    assert run("check tuned.yaml --against story.yaml").status == 0
    assert run(line, "-o", "story.yaml").status == run(line, "-o", "deck.yaml").status == 2
    assert Path("story.yaml").read_bytes() == before


def test_tune_says_when_it_finds_nothing(run):
    line = "tune story.yaml --target dry=990 --vary conditions"
    done = run(f"{line} -o tuned.yaml")
    assert done.status == 1 and "Nothing was found" in done.out and "The nearest" in done.out
    assert not Path("tuned.yaml").exists()
    assert run(f"{line} --json").json["proposals"] == []


def test_tune_a_deck(run):
    line = "tune --target win=700 --within 50 --vary enemyHp --policy highest-damage"
    best = run(line, lm.CONFIG / "play_spec.json", "--json", "-o", "tuned.json").json["proposals"][
        0
    ]
    assert "enemyHp" in best["changes"][0]["after"] and best["trials"] > 1000
    tuned = lm.load_deck("tuned.json")
    assert tuned.policy == "first-affordable"
    assert lm.win_rate(lm.changed(tuned, policy="highest-damage")) == pytest.approx(700, abs=90)


def test_the_nearest_is_shown_even_if_it_does_harm(run):
    done = run("tune deck.yaml --target win=700 --vary enemyHp --runs 4000")
    assert done.status == 1 and "+ enemyHp" in done.out
    assert "It adds a warning: The rewards dry up" in done.out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tune story.yaml", "--target"),
        ("tune story.yaml --target dri=100", "dry"),
        ("tune story.yaml --target dry=100 --pick 2", "-o"),
        ("tune story.yaml --target dry=100 --policy random", "--policy"),
        ("tune deck.yaml --target dry=100", "win"),
        ("choices deck.yaml", "deck"),
        ("length story.yaml --pace 0", "--pace"),
    ],
)
def test_bad_input(run, line, words):
    done = run(line)
    assert (done.status, done.out) == (2, "") and words in done.err


def test_the_report_has_both_parts_and_keeps_text_as_text(run, edit):
    edit("story.yaml", "Walk across.", "Walk <script>across</script>.")
    assert run("report story.yaml -o page.html").status == 0
    page = Path("page.html").read_text("utf-8")
    assert 'id="choices"' in page and 'id="length"' in page and "Set and never read: mara" in page
    assert "<script>across" not in page


def test_a_replay_plays_on_where_nobody_chooses(run):
    nodes = "[{id: a, to: b}, {id: b, options: [{to: c}]}, {id: c, to: d}, {id: d, ending: e}]"
    Path("on.yaml").write_text(f"start: a\nendings: [{{id: e}}]\ndialogue: {nodes}")
    assert run("replay on.yaml b.1 --json").json["ending"] == "e"
    Path("round.yaml").write_text("start: a\nendings: [{id: e}]\ndialogue: [{id: a, to: a}]")
    assert run("replay round.yaml --json").json["outcome"] == "unfinished"
