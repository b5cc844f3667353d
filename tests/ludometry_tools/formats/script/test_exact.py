"""What the search forgets must never change an answer."""

import os

import pytest

import ludometry as lm
from tests.games.scripts import generated


def loaded(tmp_path, kind, seed):
    (path := tmp_path / f"story.{kind}").write_text(getattr(generated, KINDS[kind])(seed))
    return lm.load_yarn(path) if kind == "yarn" else lm.load_renpy(path, start=f"g{seed}_start")


KINDS = {"yarn": "yarn", "rpy": "renpy"}


@pytest.mark.parametrize("seed", range(1000, 1000 + int(os.environ.get("LUDOMETRY_FUZZ", 25))))
@pytest.mark.parametrize("kind", KINDS)
def test_it_agrees_with_playing_everything(tmp_path, kind, seed):
    story = loaded(tmp_path, kind, seed)
    (stops, nodes), whole = generated.plain_odds(story), lm.explore(story)
    odds = lm.odds(whole)
    found = {**odds.endings, "error": sum(error.odds for error in odds.errors)}
    assert {stop: p for stop, p in found.items() if p} == pytest.approx(stops, abs=1e-9)
    for node in story.outline.nodes:
        assert lm.chance(whole, node=node) == pytest.approx(nodes[node], abs=1e-9)
    # Cut short, it may know less, and never anything false.
    part = lm.explore(story, lm.Limits(states=3))
    for node in nodes:
        assert part.reachable([("node", node)]).get(("node", node)) is not False
    for ending, (low, high) in (lm.odds(part).bounds or {}).items():
        assert low - 1e-9 <= stops.get(ending, 0) <= high + 1e-9


def test_one_story_in_three_formats():
    pytest.importorskip("bink")
    ink = lm.odds(lm.load_ink(lm.CONFIG / "night_train.ink.json")).endings
    assert len(ink) == 3
    for story in lm.load_yarn(), lm.load_renpy():
        assert dict(lm.odds(story).endings) == pytest.approx(dict(ink), abs=1e-12)
