"""The Last Ferry: small enough to work out by hand, and playable with no compiler."""

import json
import os
import subprocess
import sys
from fractions import Fraction
from functools import cache

import pytest

import ludometry as lm
from ludometry_tools.formats.ink.compiler import compile_ink, find_compiler
from tests.ludometry_tools.formats.ink.support import endings, errors, taken


@pytest.fixture(scope="module")
def story():
    return lm.load_ink()


@pytest.fixture(scope="module")
def sample(story):
    return lm.sample(story, 4000)


def mean(*branches):
    return sum(branches, Fraction()) / len(branches)


@cache
def odds(result, coins=2, turns=3, fiddle=True, busked=False, diced=False):
    """The chance of a result from the quay, worked out from the story's text."""

    def quay(coins=coins, fiddle=fiddle, busked=busked, diced=diced):
        return odds(result, coins, turns - 1, fiddle, busked, diced)

    if coins >= 3:
        ways = ["wedding" if fiddle else "empty_handed"]
    else:
        ways = ["empty_handed", "wedding" if busked else "near_bank"] if fiddle else ["error"]
    gangway = mean(*(way == result for way in ways))
    if not turns:
        return gangway
    choices = [gangway, quay()]
    if not busked:
        choices.append(mean(*(quay(coins + tips, busked=True) for tips in (0, 1, 2))))
    if not diced:
        staked = mean(quay(coins + 2, diced=True), quay(coins - 1, False, diced=True))
        lost = mean(staked, quay(coins - 1, diced=True))
        choices.append(mean(mean(quay(coins + 1, diced=True), lost), quay(diced=True)))
    return mean(*choices)


@pytest.mark.parametrize("result", ["wedding", "empty_handed", "near_bank", "error"])
def test_the_sample_agrees_with_odds_worked_out_apart(sample, result):
    count = errors(sample).total() if result == "error" else endings(sample)[result]
    p, n = odds(result), len(sample)
    assert abs(count - p * n) < 3.5 * (n * p * (1 - p)) ** 0.5


def test_the_planted_faults_are_found(story, sample):
    assert set(story.outline.options) - taken(sample) == {"gangway.hire-the-whole-boat"}
    [error] = errors(sample)
    assert error.startswith("ran out of content: the menu was empty (in gangway, near “The ferry")
    assert set().union(*(walk.passed for walk in sample.walks)) == set(story.outline.nodes)
    assert lm.endings(sample).counts == endings(sample)
    unseen = [item.id for item in lm.coverage(story, sample).of("option", "never")]
    assert unseen == ["gangway.hire-the-whole-boat"]
    coins = [span for walk in sample.walks for name, *span in walk.ranges if name == "coins"]
    assert (min(map(min, coins)), max(map(max, coins))) == (0, 6)


def test_a_route_is_all_that_a_replay_needs(sample):
    fresh = lm.load_ink()
    for walk in [*sample.walks[:30], *(walk for walk in sample.walks if walk.error)]:
        assert lm.replay(fresh, " ".join(walk.route).split()).walk == walk
        assert lm.replay(fresh, walk.path, dice=walk.dice).walk == walk


def test_a_transcript_is_in_the_storys_words(story, sample):
    walk = min((walk for walk in sample.walks if walk.error), key=lambda walk: len(walk.path))
    told = lm.replay(story, walk.route)
    assert told.beats[0].scene.text.startswith("Your sister marries tonight")
    assert told.beats[0].scene.values == {"coins": 2, "minutes": 10, "has_fiddle": True}
    assert told.beats[2].choice == "Stake the fiddle against three coins"
    assert told.beats[2].changes["has_fiddle"] is False
    assert told.last.text.endswith("holds out her hand without looking up.")
    assert (told.last.node, told.last.options) == ("gangway", ())


def test_a_step_that_is_not_on_offer_is_refused(story):
    with pytest.raises(lm.InputError, match="Choose from quay.play-for-the-queue"):
        lm.replay(story, ["gangway.pay-the-fare"])


def test_the_same_seed_gives_the_same_walks_in_another_process(story, sample):
    assert lm.sample(story, 200).walks == sample.walks[:200]
    assert lm.sample(story, 200, seed=2).walks != sample.walks[:200]
    code = "import ludometry as lm; print([w.route for w in lm.sample(lm.load_ink(), 200).walks])"
    there = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    assert there.strip() == str([walk.route for walk in sample.walks[:200]])


def test_greedy_needs_to_be_told_what_counts(story):
    with pytest.raises(lm.InputError, match="--affinity NAME"):
        lm.sample(story, 1, "greedy")


def test_a_run_that_was_left_behind_does_not_play_on(story):
    old = story.begin(1)
    story.begin(2)
    with pytest.raises(RuntimeError, match="one run at a time"):
        old.take(0)


def test_the_compiled_file_is_in_step_with_its_source(compiler):
    source = lm.CONFIG / "last_ferry.ink"
    advice = "Run: python -m tests.tools.recompile"
    written, compiled = (
        [
            walk._replace(error=walk.error and walk.error.words)
            for walk in lm.sample(story, 300).walks
        ]
        for story in (lm.load_ink(source), lm.load_ink())
    )
    assert written == compiled, advice
    if "compile.js" in " ".join(find_compiler()):  # inklecate lays its JSON out differently
        kept = (lm.CONFIG / "last_ferry.ink.json").read_text("utf-8")
        assert json.loads(compile_ink(source).json) == json.loads(kept), advice


@pytest.mark.skipif(not os.access("/proc/self/statm", os.R_OK), reason="reads memory use on Linux")
def test_thousands_of_runs_leak_no_memory():
    code = """
import ludometry as lm
story = lm.load_ink()
for batch in range(7):
    lm.sample(story, 1000, seed=batch + 1)
    print(open("/proc/self/statm").read().split()[1])
"""
    pages = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert (int(pages[-1]) - int(pages[1])) * os.sysconf("SC_PAGE_SIZE") < 250_000


def test_the_search_gives_the_odds_worked_from_the_text(story):
    exact = lm.odds(story)
    assert exact.endings == pytest.approx({name: float(odds(name)) for name in exact.endings})
    assert [error.odds for error in exact.errors] == pytest.approx([float(odds("error"))])
    assert len(exact.endings) == 3
