"""Ren'Py itself is the judge of how a script plays."""

import os
import re
from collections import defaultdict
from fractions import Fraction

import pytest

import ludometry as lm
from ludometry_tools.formats.renpy.python.known import Environment
from tests.games.scripts import generated

from .engine import QUESTION, need_engine, played

SEEDS = range(int(os.environ.get("LUDOMETRY_FUZZ", 25)))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    need_engine()
    folder = tmp_path_factory.mktemp("generated")
    scripts = {f"g{seed}.rpy": generated.renpy(seed) for seed in SEEDS}
    scripts["train.rpy"] = (lm.CONFIG / "night_train.rpy").read_text("utf-8")
    return scripts, played(folder, scripts, ["start", *(f"g{seed}_start" for seed in SEEDS)])


def endings(plays):
    found = defaultdict(Fraction)
    for ending, odds, _ in plays:
        found[ending.partition(" ")[0]] += Fraction(odds)
    return {ending: float(odds) for ending, odds in found.items()}


def exact(story):
    odds = lm.odds(story)
    found = {**odds.endings, "error": sum(error.odds for error in odds.errors)}
    return {ending: chance for ending, chance in found.items() if chance}


@pytest.mark.parametrize("seed", SEEDS)
def test_every_playthrough_of_a_generated_script(game, seed, tmp_path):
    (path := tmp_path / "g.rpy").write_text(game[0][f"g{seed}.rpy"])
    story, plays = lm.load_renpy(path, start=f"g{seed}_start"), game[1][f"g{seed}_start"]["plays"]
    ours, theirs = defaultdict(float), defaultdict(float)
    for run, odds, said in generated.every_play(story):
        ours[said, run.trouble and run.trouble.kind] += odds
    for ending, odds, said in plays:
        theirs[tuple(said), ending.partition(" ")[2] or None] += float(Fraction(odds))
    assert ours == pytest.approx(theirs)
    # The engine knows only the last label entered, which after a call is not the one left.
    last = {"good", "bad", "error"}
    wanted = {e: p for e, p in endings(plays).items() if e.rpartition("_")[2] in last}
    assert {e: p for e, p in exact(story).items() if e in wanted} == pytest.approx(wanted)


def test_the_night_train(game):
    assert exact(lm.load_renpy()) == pytest.approx(endings(game[1]["start"]["plays"]))


def test_no_name_of_the_engines_is_called_undefined(game):
    theirs = [
        name for name in game[1]["names"] if not re.match(r"g\d|coins|ticket|trust|tried", name)
    ]
    assert len(theirs) > 300 and not [name for name in theirs if not Environment().may_exist(name)]


def test_the_question(tmp_path):
    need_engine()
    script = (QUESTION / "game" / "script.rpy").read_text("utf-8")
    plays = played(tmp_path, {"script.rpy": script}, ["start"])["start"]["plays"]
    story = lm.load_renpy(QUESTION)
    assert exact(story) == pytest.approx(endings(plays)) == {"marry": 0.5, "later": 0.5}
    ours = sorted(len(said) for *_, said in generated.every_play(story))
    assert ours == sorted(len(said) for *_, said in plays)
    assert not [finding for finding in lm.report(story).findings if finding.serious]
