"""The story measures on cases small enough to work by hand."""

import dataclasses
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import ludometry as lm
from tests.games.stories.generate import cast, spec

quick = settings(derandomize=True, deadline=None)
counts = st.lists(st.integers(0, 10**6), min_size=1, max_size=9).filter(any)

KEY = spec(
    {
        "porch": [("hall", None, "key = true"), ("hall", None)],
        "hall": [("vault", "key"), ("street", None), ("cellar", None)],
        "cellar": [],
    },
    flags=["key"],
)


@quick
@given(counts)
def test_entropy_agrees_with_scipy_and_keeps_to_its_bound(counts):
    assert -1e-6 <= 1000 * stats.entropy(counts, base=2) - lm.entropy(counts) < 1
    assert lm.entropy(counts) == lm.entropy(counts[::-1]) <= lm.upper_bound(len(counts))


def test_equal_counts_reach_the_bound_exactly():
    assert all(lm.entropy([7] * n) == lm.upper_bound(n) for n in range(1, 300))


@quick
@given(st.integers(0, 500), st.integers(1, 500))
def test_intervals_agree_with_scipy(count, others):
    expected = stats.binomtest(count, count + others).proportion_ci(method="wilson")
    assert lm.interval(count, count + others) == pytest.approx(tuple(expected), abs=1e-12)


@quick
@given(st.floats(1e-6, 0.99))
def test_walks_needed_is_the_fewest_that_will_do(odds):
    walks = lm.walks_needed(odds)
    assert (1 - odds) ** walks <= 0.05 + 1e-9 < (1 - odds) ** (walks - 1) + 2e-9


@quick
@given(counts, st.integers(1, 50))
def test_skew_ignores_scale(counts, scale):
    assert 0 <= lm.skew(counts) == lm.skew(scale * count for count in counts) <= 1000


def test_branches_trace_skew_to_a_condition():
    hall, porch = lm.branches(lm.load_story(KEY))
    assert [way.offered for way in hall.ways] == pytest.approx([1 / 2, 1, 1])
    assert [way.taken for way in hall.ways] == pytest.approx([1 / 6, 5 / 12, 5 / 12])
    assert (hall.ways[0].condition, hall.skew, porch.skew) == ("key", 250, 0)


def test_decisions():
    hall, porch = lm.decisions(lm.load_story(KEY))
    assert hall.milli_bits == math.floor(1000 * (math.log2(3) + 1) / 2)
    assert porch.after["porch.1"] == pytest.approx({"street": 1 / 3, "vault": 1 / 3})
    assert porch.after["porch.2"] == pytest.approx({"street": 1 / 2, "vault": 0})


def test_walks_that_reach_no_ending_are_counted_shown_and_warned_of(tmp_path):
    story = lm.load_story(KEY)
    study = lm.study_endings(story, lm.sample(story, 600))
    stuck = study.sampled.unfinished["dead_end"]
    assert stuck == 600 - sum(study.sampled.counts.values()) > 0
    assert lm.Stop("dead_end", "cellar", stuck, ("porch.1", "hall.3")) in [
        dataclasses.replace(stop, path=("porch.1", stop.path[1])) for stop in lm.stops(study.sample)
    ]
    _, table, chart = lm.write_endings(tmp_path, study)
    assert f"(dead_end),{stuck}," in table.read_text("utf-8")
    assert "(dead end)" in [mark.label for mark in lm.read_svg(chart)]
    warned = [check.claim for check in lm.enforce(lm.ending_checks(study))]
    assert warned == ["every walk reaches an ending", "there is no dead end"]


def test_the_hard_checks_can_fail():
    story = lm.load_story(KEY)
    study = lm.study_endings(story, lm.sample(story, 10))
    lost = dataclasses.replace(study, exact=dataclasses.replace(study.exact, dead_ends=()))
    with pytest.raises(lm.CheckFailed, match="add up to 1"):
        lm.enforce(lm.ending_checks(lost))
    forged = lm.Declaration("rule", "r", "", "broken", ("porch.2", "hall.1"))
    with pytest.raises(lm.CheckFailed, match="witness"):
        lm.enforce(lm.dissonance_checks(story, lm.Dissonance((forged,))))
    with pytest.raises(lm.CheckFailed, match="τ = 2"):
        lm.enforce(lm.sweep_checks([lm.Setting(1, 0, 1, False), lm.Setting(2, 1, 0, False)]))


def test_a_stance_counts_only_what_survives_clamping():
    def residual(start):
        ana, bo = cast("ana", "bo")
        bo["affinity"]["start"] = start
        data = spec(
            {"feast": [("end", None, "ana += 1", "bo += 1")]},
            affinity={"min": -1, "max": 1},
            characters=[ana | {"faction": "x"}, bo | {"faction": "y"}],
            world={"factions": [{"id": "x"}, {"id": "y"}], "enemies": [["x", "y"]]},
        )
        return lm.dissonance(lm.load_story(data)).residual

    assert (residual(start=0), residual(start=1)) == (1, 0)


def test_a_difference_tells_mending_from_deleting():
    def verdicts(**statuses):
        return lm.Dissonance(tuple(lm.Declaration("rule", k, "", s) for k, s in statuses.items()))

    change = lm.difference(
        verdicts(a="broken", b="kept", c="broken", d="broken", e="undecided"),
        verdicts(a="kept", b="broken", d="undecided", e="broken", f="broken"),
    )
    ids = [[d.id for d in group] for group in (change.mended, change.broke, change.dropped)]
    assert ids == [["a"], ["b", "f"], ["c"]]


def test_the_ends_of_a_mix_are_the_pure_strategies():
    story = lm.load_story()
    walks = {p: lm.sample(story, 30, lm.mix("random", "greedy", p)).walks for p in (0, 500, 1000)}
    assert walks[0] == lm.sample(story, 30).walks != walks[500]
    assert walks[1000] == lm.sample(story, 30, "greedy").walks != walks[500]


def test_results_are_frozen():
    with pytest.raises(TypeError):
        lm.odds(lm.load_story(KEY)).endings["vault"] = 1
