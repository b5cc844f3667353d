"""Inputs and mishaps on which a command could mislead, and what it says of them."""

import json
import os
from pathlib import Path

import jsonschema
import pytest

import ludometry as lm
from ludometry_tools import arguments
from tests.games.stories.generate import spec
from tests.ludometry_tools.output.report.games import words


def test_a_thing_with_only_a_chinese_name_is_called_by_it(run):
    story = spec({"a": [("stay",), ("go",)]})
    story["endings"] = [{"id": "stay", "name_zh": "留下"}, {"id": "go"}]
    Path("tale.json").write_text(json.dumps(story))
    assert "留下" in run("endings tale.json --walks 20").out


def test_a_full_width_comma_is_pointed_out():
    with pytest.raises(lm.InputError, match="full-width"):
        lm.load_story(spec({"a": [("x", None, "p = true，q = true")]}, flags=["p", "q"]))


def test_the_schema_takes_the_nulls_that_the_loader_takes(run):
    story = spec({"a": [("x",)]})
    story["dialogue"][0] |= {"speaker": None, "ending": None}
    story["dialogue"][0]["options"][0]["if"] = None
    assert lm.load_story(story).option("a.1").condition is None
    jsonschema.validate(story, run("schema story").json)


def test_null_in_any_of_yamls_spellings_is_nothing(run, edit):
    edit("story.yaml", "if: ticket ", "if: Null ")
    assert lm.load_story("story.yaml").option("gate.cross").condition is None


def test_two_long_scenes_are_shown_where_they_differ():
    old, new = (spec({"a": [("x",)]}) for _ in range(2))
    for story, last in ((old, "heron"), (new, "otter")):
        story["dialogue"][0]["text"] = "The river goes on. " * 60 + last
    said = words(lm.report(lm.load_story(new), lm.load_story(old), walks=5), "#changes")
    assert "heron" in said and "otter" in said


def test_a_new_card_and_a_deck_that_never_breaks_are_told_in_words():
    old = lm.changed(lm.load_deck(), params={"enemyHp": 1, "playerHp": 5000})
    data = old.model_dump(exclude_none=True, by_alias=True)
    data["cards"] = {**data["cards"], "fire": {"name": "火球", "cost": 1, "damage": 9}}
    page = lm.report(lm.load_deck(data), old, runs=50)
    assert "火球" in words(page, "#changes") and "null" not in words(page, "#changes")
    assert "median break point is" not in words(page)


def test_a_replay_command_is_quoted_for_the_shell_at_hand(monkeypatch):
    assert arguments.quoted("my tale.yaml") == "'my tale.yaml'"
    with monkeypatch.context() as windows:
        windows.setattr(os, "name", "nt")
        quoted = arguments.quoted("my tale.yaml")
    assert quoted == '"my tale.yaml"'


def fill_the_disk(monkeypatch, after):
    writes = iter(range(after))

    def fsync(_):
        if next(writes, None) is None:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)


def test_a_failed_write_does_not_block_the_next_try(run, monkeypatch):
    with monkeypatch.context() as full:
        fill_the_disk(full, 0)
        assert run("new story next.yaml").status == 2
    assert run("new story next.yaml").status == 0


def test_a_failed_write_leaves_all_of_the_old_results(run, monkeypatch):
    run("endings story.yaml --walks 10 --out out")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    fill_the_disk(monkeypatch, 2)
    assert run("endings story.yaml --walks 99 --out out").status == 2
    assert len(before) == 4 and before == {p: p.read_bytes() for p in Path("out").iterdir()}
