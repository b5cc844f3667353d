"""Input that is wrong, odd or hostile."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import ludometry as lm

FOR_STORIES = ["endings", "coverage", "dissonance", "check", "report", "replay"]
ODD = {
    "one node": [{"id": "a", "ending": "e"}],
    "a dead end": [{"id": "a", "options": [{"to": "b"}]}, {"id": "b"}],
    "only loops": [{"id": "a", "options": [{"to": "a"}]}],
}
HOSTILE = "<script>x</script> & $x$ =SUM(A1) \x1b[2J\x07\x9b\r\u202e %s {0} 雾"


def save(data, name="odd.json"):
    Path(name).write_text(json.dumps(data), encoding="utf-8")


def quick(command):
    return f"{command} odd.json" + (" --walks 9" * (command not in ("dissonance", "replay")))


@pytest.mark.parametrize("command", FOR_STORIES)
@pytest.mark.parametrize("shape", ODD)
def test_an_odd_story_gets_an_answer(run, command, shape):
    save({"start": "a", "dialogue": ODD[shape], "endings": [{"id": "e"}]})
    assert run(quick(command) + " --out out" * (command != "report")).status == 0
    assert run(quick(command) + " --json").json


def test_the_answers_on_odd_stories_are_right(run):
    def endings(shape):
        save({"start": "a", "dialogue": ODD[shape], "endings": [{"id": "e"}]})
        return run(quick("endings") + " --json").json

    one, stuck, loops = map(endings, ODD)
    assert (one["entropy_upper_milli_bits"], one["sampled_distribution"]) == (0, {"e": 9})
    assert (stuck["unfinished"]["dead_end"], stuck["dead_ends"][0]["path"]) == (9, ["a.1"])
    assert (loops["unfinished"]["step_limit"], loops["entropy_sampled_milli_bits"]) == (9, None)
    assert run("dissonance odd.json --json").json["baseline_residual"] == 0


@pytest.mark.parametrize("change", [("enemyHp: 20", "enemyHp: 9999"), ("energy: 3", "energy: 0")])
def test_an_expedition_with_no_win(run, edit, change):
    edit("deck.yaml", *change)
    data = run("rhythm deck.yaml --json").json
    assert (data["rewards"], data["densityPermille"]) == (0, None)
    assert data["deadActions"] == data["actionsTotal"]
    for line in ("rhythm deck.yaml --out out", "check deck.yaml", "report deck.yaml --runs 20"):
        assert run(line).status == 0


@pytest.mark.parametrize("command", FOR_STORIES)
def test_text_stays_text(run, command):
    bad = HOSTILE
    options = [{"id": bad, "text": bad, "to": bad, "tags": ["t"]}]
    options += [{"to": "stuck"}, {"text": bad, "to": bad, "if": "false"}]
    save(
        {
            "meta": {"title": bad},
            "start": "a",
            "world": {"rules": [{"id": bad, "text": bad, "forbids": "t"}]},
            "dialogue": [
                {"id": "a", "text": bad, "options": options},
                {"id": bad, "text": bad, "ending": "=1+1"},
                {"id": "stuck"},
            ],
            "endings": [{"id": "=1+1", "name": bad}],
        }
    )
    saving = " -o out/a.html" if command == "report" else " --out out"
    for done in (run(quick(command) + saving), run(quick(command) + " --json")):
        assert done.status == 0
        assert not re.search("[\0-\t\x0b-\x1f\x7f-\x9f\u202e]", done.out + done.err)
    for path in Path("out").iterdir():
        text = path.read_text(encoding="utf-8")
        assert "\x1b" not in text
        if path.suffix == ".svg":
            assert not [e for e in ElementTree.fromstring(text).iter() if "script" in e.tag]
        elif path.suffix != ".json":
            assert not re.search("<script>x" if path.suffix == ".html" else "(?m)(^|,)=", text)


@pytest.mark.parametrize("command", [*FOR_STORIES, "export --ink"])
def test_every_problem_at_once(run, edit, command):
    edit("story.yaml", "to: town", "to: twon")
    edit("story.yaml", "seed: 1 ", "seed: 0 ")
    done = run(f"{command} story.yaml")
    assert (done.status, done.out) == (2, "")
    seed, link = done.err.splitlines()
    assert seed.startswith("error: story.yaml: line 7, field 'seed'")
    assert "node 'gate', option 'cross'" in link
    assert "Did you mean 'town'?" in link


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ending", "Did you mean 'endings'?"),
        ("endings --walk 3", "Try --walks."),
        ("endings --walks 0", "from 1 to"),
        ("endings --seed 0", "from 1 to 2147483646"),
        ("endings --seconds nan", "above 0"),
        ("endings deck.yaml", "this is a deck, where a story was expected"),
        ("endings stroy.yaml", "Did you mean 'story.yaml'?"),
        ("endings .", "this is a folder"),
        ("endings story.yaml deck.yaml", "does not take 'deck.yaml'"),
        ("endings story.yaml --set a", "expected NAME=VALUE"),
        ("endings story.yaml --start gate", "--start: it does not apply to a story spec"),
        ("endings story.yaml --walks 5 --out deck.yaml", "cannot be written"),
        ("check deck.yaml --walks 5", "--walks: it does not apply to a deck"),
        ("rhythm story.yaml", "this is a story, where a deck was expected"),
        ("rhythm --policy rand", "Did you mean 'random'?"),
        ("rhythm --step -99", "health"),
        ("dissonance story.yaml --revisions deck.yaml", "where a revisions file was expected"),
        ("replay story.yaml bridge.pay gate.wade", "story.yaml: step 2: 'gate.wade' is not"),
        ("replay missing.yaml a.b", "no such file"),
        ("report story.yaml --against deck.yaml", "deck"),
        ("new story deck.yaml", "already exists"),
        ("new story a.ink", "not ink"),
        ("schema story -o story.yaml", "not a schema"),
        ("report story.yaml -o deck.yaml", "no spec is written over"),
        ("export story.yaml", "--ink"),
    ],
)
def test_unusable_input_exits_2_and_changes_nothing(run, line, expected):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = run(line)
    assert (done.status, done.out) == (2, "")
    assert expected in done.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("command", ["export story.yaml --ink", "report story.yaml", "schema deck"])
def test_no_command_writes_over_an_authors_ink(run, command):
    Path("mine.ink").write_bytes(b"A year's work. -> END")
    assert run(f"{command} -o mine.ink").status == 2
    assert Path("mine.ink").read_bytes() == b"A year's work. -> END"


def test_an_empty_path_is_not_the_sample(run):
    assert run("check", "").status == 2


@pytest.mark.parametrize(
    ("source", "name", "line"),
    [
        ("story.yaml", "nm_03_1_ending_entropy.csv", "endings {} --walks 5 --out ."),
        ("story.yaml", "coverage.csv", "coverage {} --walks 5 --out ."),
        ("story.yaml", "nm_09_3_threshold.csv", "dissonance {} --out ."),
        ("deck.yaml", "mech08_rhythm.svg", "rhythm {} --out ."),
        ("story.yaml", "a.html", "report {} -o ./a.html"),
        ("story.yaml", "a.html", "report story.yaml --against {} -o a.html"),
        ("story.yaml", "a.txt", "export {} --ink -o a.txt"),
    ],
)
def test_no_command_writes_over_its_input(run, source, name, line):
    content = Path(source).read_bytes()
    Path(name).write_bytes(content)
    done = run(line.format(name))
    assert (done.status, Path(name).read_bytes()) == (2, content)
    assert "never written over" in done.err


def test_a_bug_is_not_a_traceback(run, monkeypatch):
    monkeypatch.delenv("LUDOMETRY_DEBUG")
    monkeypatch.setattr(lm, "rhythm", lambda trip: 1 / 0)
    done = run("rhythm")
    assert done.status == 3
    assert "ZeroDivisionError" in done.err
    assert "Traceback" not in done.err
