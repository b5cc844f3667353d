"""Today's code offers all that any release did, and a loss would be noticed."""

import json
from collections.abc import Mapping

import pytest
import yaml

import ludometry as lm

from . import command, library, snapshot
from .compare import losses

RELEASES = sorted(snapshot.FOLDER.glob("*.yaml"))


@pytest.fixture(scope="module")
def today():
    return snapshot.take()


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_all_that_was_released_is_still_offered(release, today):
    lost = losses(snapshot.read(release), today)
    assert not lost, "\n".join([f"Since {release.stem}:", *lost])


def test_a_snapshot_reads_back_as_it_was_taken(today):
    assert RELEASES
    assert yaml.safe_load(snapshot.written(today)) == today


def loaded_as(written, loaded):
    """The part of a loaded spec that its file speaks of, in the shape of the file."""
    if isinstance(written, list):
        return [loaded_as(*pair) for pair in zip(written, loaded, strict=True)]
    if not isinstance(written, dict):
        return loaded
    if isinstance(loaded, Mapping):
        return {key: loaded_as(value, loaded[key]) for key, value in written.items()}
    renamed = {"if": "condition", "do": "effects"}
    return {k: loaded_as(v, getattr(loaded, renamed.get(k, k))) for k, v in written.items()}


@pytest.mark.parametrize(
    ("load", "name"),
    [
        *(("load_story", name) for name in ("story.yaml", "story.json", "faulty.yaml")),
        *(("load_deck", name) for name in ("deck.yaml", "deck.json")),
        *(("load_spec", name) for name in ("story.yaml", "deck.json")),
        ("load_revisions", "revisions.json"),
        ("load_expedition", "expedition.json"),
        ("load_division", "division.json"),
    ],
)
def test_a_saved_file_loads_whole(load, name):
    path = snapshot.FILES / name
    written = yaml.safe_load(path.read_text("utf-8"))
    written = written["revisions"] if load == "load_revisions" else written
    assert loaded_as(written, getattr(lm, load)(path)) == written


def test_a_removed_name_and_a_renamed_argument_are_noticed(monkeypatch):
    before = snapshot.take([library])
    monkeypatch.setattr(lm, "__all__", [name for name in lm.__all__ if name != "skew"])
    monkeypatch.setattr(lm, "permille", lambda part, total: 0)
    monkeypatch.delattr(type(lm.load_ink().outline), "option_of")
    assert set(losses(before, snapshot.take([library]))) == {
        "ludometry has lost skew",
        "skew() is gone",
        "permille() has lost the parameter whole",
        "permille() has a new parameter, total, with no default",
        "Outline has lost option_of",
        "Outline.option_of() is gone",
    }


def test_a_lost_key_a_lost_flag_and_another_status_are_noticed(monkeypatch):
    monkeypatch.setattr(command, "OUTPUTS", "replay story.yaml bridge.pay")
    monkeypatch.setattr(command, "STATUSES", "rhythm missing.yaml")
    before, run = snapshot.take([command]), command.run

    def altered(line):
        status, printed = run(line)
        if "--json" in line:
            data = json.loads(printed)
            data["steps"][0]["option"] = data["steps"][0].pop("choice")
            printed = json.dumps(data)
        return min(status, 1), printed.replace("--verbose", "--all")

    monkeypatch.setattr(command, "run", altered)
    assert losses(before, snapshot.take([command])) == [
        "the command check has lost --verbose",
        "the JSON at `replay $.steps[]` has lost the key choice",
        "as its exit status, `ludometry rhythm missing.yaml` gave 2, and now gives 1",
    ]


@pytest.mark.parametrize(
    ("section", "old", "new", "words"),
    [
        ("parameters", ["a", "b=1"], ["a", "c=0", "b=1"], "no longer takes b as argument 2"),
        ("parameters", ["a", "b=1"], ["a", "*", "b=1"], "no longer takes b as argument 2"),
        ("parameters", ["a"], ["a", "/"], "no longer takes a by name"),
        ("parameters", ["a=1"], ["a=2"], "had a=1, and now has 2"),
        ("parameters", ["a=1"], ["a"], "now has no default"),
        ("fields", ["a", "b"], ["b", "a"], "had a, b in that order"),
        ("tuples", ["a"], ["a", "b"], "now gives ['a', 'b']"),
        ("bases", ["ValueError", "Exception"], ["Exception"], "has lost ValueError"),
        ("flags", ["--all"], ["--all VALUE"], "has lost --all"),
        ("keys", {"n": "integer"}, {"n": "number"}, "had integer under n, and now has number"),
        ("keys", {"n": "integer"}, {"n": "none"}, "now has none"),
        ("files", ["a.csv", "a.svg"], ["a.csv"], "has lost a.svg"),
        ("columns", ["a", "b"], ["a", "c", "b"], "began with a, b"),
    ],
)
def test_a_change_is_a_loss(section, old, new, words):
    (lost,) = losses({section: {"it": old}}, {section: {"it": new}})
    assert words in lost


@pytest.mark.parametrize(
    ("section", "old", "new"),
    [
        ("names", ["b"], ["a", "b"]),
        ("parameters", ["a", "*", "b=1"], ["a=0", "c=0", "*", "d=0", "b=1", "**more"]),
        ("parameters", ["a", "/", "*", "b"], ["a", "b"]),
        ("fields", ["a"], ["a", "b"]),
        ("keys", {"n": "none"}, {"n": "integer", "m": "text"}),
        ("columns", ["a"], ["a", "b"]),
    ],
)
def test_an_addition_is_no_loss(section, old, new):
    assert not losses({section: {"it": old}}, {section: {"it": new, "another": new}})


def test_flags_are_read_however_python_lays_them_out():
    older, newer = "  -o FILE, --output FILE\n      where", "  -o, --output FILE  where"
    assert command.flags(older) == command.flags(newer) == ["--output VALUE", "-o VALUE"]
