"""Comparing strategies, on stories small enough to work out by hand."""

import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludometry as lm

#: Giving pleases the host most; only a rude guest can reach the cellar, which is a dead end.
INN = lm.load_story(
    {
        "start": "door",
        "affinity": {"min": -2, "max": 3},
        "characters": [{"id": "host", "affinity": {"declared": [-2, 3]}}],
        "dialogue": [
            {
                "id": "door",
                "options": [
                    {"id": "nod", "to": "bed", "do": ["host += 1"]},
                    {"id": "give", "to": "feast", "do": ["host += 2"]},
                    {"id": "barge", "to": "cellar", "do": ["host -= 1"]},
                ],
            },
            {"id": "bed", "ending": "rest"},
            {"id": "feast", "ending": "merry"},
            {"id": "cellar"},
        ],
        "endings": [{"id": "rest"}, {"id": "merry"}],
    }
)
COUNTS = st.dictionaries(st.sampled_from("abcd"), st.integers(0, 50)).filter(
    lambda counts: any(counts.values())
)


def test_each_strategy_ends_where_its_rule_says():
    trials = lm.compare_strategies(INN, 30)
    assert list(trials) == ["deterministic", "random", "greedy", "cover"]
    assert trials["deterministic"].endings.counts == {"rest": 30, "merry": 0}
    assert trials["greedy"].endings.counts == {"rest": 0, "merry": 30}
    assert trials["cover"].endings.counts == {"rest": 10, "merry": 10}
    assert trials["cover"].endings.unfinished["dead_end"] == 10
    assert trials["random"].sample == lm.sample(INN, 30)


def test_cover_finds_one_option_a_walk_and_greedy_stalls():
    trials = lm.compare_strategies(INN, 9)
    assert trials["cover"].curve() == {1: 1, 2: 2, 3: 3, 9: 3}
    assert trials["greedy"].curve() == {1: 1, 9: 1}
    assert trials["cover"].curve("node") == {1: 2, 2: 3, 3: 4, 9: 4}
    assert (trials["cover"].walks_to(3), trials["greedy"].walks_to(2)) == (3, None)
    assert (trials["cover"].paths, trials["greedy"].paths) == (3, 1)


def test_a_function_goes_by_its_name_and_may_not_hide_another():
    def last(run, stream, taken):
        return len(run.options) - 1

    assert lm.compare_strategies(INN, 2, [last])["last"].endings.unfinished["dead_end"] == 2
    last.__name__ = "random"
    with pytest.raises(ValueError, match="two strategies are called 'random'"):
        lm.compare_strategies(INN, 2, ["random", last])


def test_a_sweep_runs_from_one_pure_strategy_to_the_other():
    swept = lm.sweep_mixes(INN, "deterministic", "greedy", [0, 250, 1000], walks=2000, seed=5)
    merry = [trial.endings.counts["merry"] for trial in swept.trials.values()]
    assert (merry[0], merry[2]) == (0, 2000)
    assert abs(merry[1] - 500) < 4 * (2000 * 0.25 * 0.75) ** 0.5
    assert {trial.sample.seed for trial in swept.trials.values()} == {5}


def test_distance_by_hand():
    assert lm.distance({"a": 1}, {"b": 7}) == 1000
    assert lm.distance({"a": 2, "b": 1}, {"a": 1, "b": 2}) == 333
    assert lm.distance({"a": 0.1, "b": 0.9}, {"a": 0.3, "b": 0.7}) == 200


def test_distance_counts_unfinished_walks():
    cover = lm.endings(lm.sample(INN, 30, "cover"))
    assert lm.distance(cover, {"rest": 1, "merry": 1}) == 333
    assert lm.distance(cover, {"rest": 1, "merry": 1, "dead_end": 1}) == 333


@pytest.mark.parametrize("counts", [{}, {"a": 0}, {"a": 2, "b": -1}])
def test_distance_refuses_what_is_no_distribution(counts):
    with pytest.raises(ValueError, match="a distribution needs"):
        lm.distance(counts, {"a": 1})


@settings(derandomize=True, deadline=None)
@given(COUNTS, COUNTS, COUNTS)
def test_distance_is_a_metric_on_proportions(a, b, c):
    assert lm.distance(a, {key: 3 * count for key, count in a.items()}) == 0
    assert 0 <= lm.distance(a, b) == lm.distance(b, a) <= 1000
    assert lm.distance(a, c) <= lm.distance(a, b) + lm.distance(b, c) + 1  # Each is rounded down.


def test_final_values_are_those_of_each_walk():
    walks = lm.sample(INN, 20)
    host = {"bed": 1, "feast": 2, "cellar": -1}
    assert [v["host"] for v in lm.final_values(INN, walks)] == [host[w.node] for w in walks.walks]
    with pytest.raises(ValueError, match="another story"):
        lm.final_values(lm.load_story(), walks)


def test_an_ink_story_is_compared_like_any_other(tmp_path):
    pytest.importorskip("bink")
    ferry = lm.load_ink(lm.CONFIG / "last_ferry.ink.json")
    trials = lm.compare_strategies(ferry, 20, ["deterministic", "random", "cover"])
    assert trials["cover"].seen() > trials["deterministic"].seen() > 0
    assert len(lm.final_values(ferry, trials["random"].sample)) == 20
    assert all(path.stat().st_size for path in lm.write_distributions(tmp_path, trials))


def test_the_artifacts_hold_the_results(tmp_path):
    trials = lm.compare_strategies(INN, 30)
    _, table, curve = lm.write_strategies(tmp_path, trials)
    rows = list(csv.DictReader(table.read_text("utf-8").splitlines()))
    assert [(row["strategy"], row["options_seen"]) for row in rows] == [
        ("deterministic", "1"),
        ("random", "3"),
        ("greedy", "1"),
        ("cover", "3"),
    ]
    assert ("cover", 2, 2) in [(m.series, float(m.label), m.value) for m in lm.read_svg(curve)]

    record, _, bars = lm.write_distributions(tmp_path, trials)
    data = json.loads(record.read_text("utf-8"))
    assert [row["strategy"] for row in data["rows"]] == ["random", "greedy", "cover"]
    assert data["baseline"]["distribution"] == {"rest": 30, "merry": 0}
    assert {"between": ["greedy", "cover"], "permille": 666} in data["distances"]
    assert ("(unfinished)", "cover", 333) in lm.read_svg(bars)

    swept = lm.sweep_mixes(INN, "deterministic", "greedy", [0, 1000], walks=4)
    data = json.loads(lm.write_mixes(tmp_path, swept)[0].read_text("utf-8"))
    shares = [(row["other_permille"], row["shares_permille"]["merry"]) for row in data["rows"]]
    assert shares == [(0, 0), (1000, 1000)]
