"""Hubs and one-way counters are searched in few states, with the answers of the whole search."""

import json
import os
from collections import Counter
from functools import cache

import pytest

import ludometry as lm
from tests.book.pages import ROOT
from tests.games.stories import generate
from tests.games.stories.reference import Space

CASES = ROOT / "tests/games/stories/cases"
SEEDS = range(int(os.environ.get("LUDOMETRY_FUZZ", 20)))


def case(name):
    return lm.load_story(CASES / f"{name}.json")


@cache
def crowd(seed):
    data = generate.crowd(seed)
    return lm.load_story(data), Space(data)


def figures(story):
    explored = lm.explore(story)
    odds, found = lm.odds(explored), {}
    found |= {("ending", name): p for name, p in odds.endings.items()}
    found |= {("trap", trap.nodes): trap.odds for trap in (*odds.dead_ends, *odds.loops)}
    for item in lm.coverage(explored, lm.sample(story, 1, step_limit=1)).items:
        found[item.kind, item.id, item.status] = item.odds or 0
        if item.status == "missed":
            path = explored.way_to((item.kind, item.id))
            found["steps", item.kind, item.id] = len(lm.replay(explored.game, path).beats)
    if odds.loops:  # flow stops where a loop is seen to have no way out, which merging hastens
        return found, explored
    found |= {("flow", step): flow for step, flow in odds.flow.items()}
    for branch in lm.branches(explored):
        found |= {("offered", way.step): way.offered for way in branch.ways}
        found |= {("taken", way.step): way.taken for way in branch.ways}
    for decision in lm.decisions(explored):
        found |= {(step, e): p for step, after in decision.after.items() for e, p in after.items()}
    return found, explored


def test_every_figure_is_that_of_the_plain_search(monkeypatch):
    narrow, kinds = {seed: figures(crowd(seed)[0]) for seed in SEEDS}, Counter()
    monkeypatch.setattr("ludometry.engine.analysis.reduction.has_hub", lambda rules: False)
    monkeypatch.setattr(
        "ludometry.engine.analysis.reduction._has_one_way_counter", lambda rules: False
    )
    for seed, (found, explored) in narrow.items():
        plain, whole = figures(crowd(seed)[0])
        assert found == pytest.approx(plain, abs=1e-9), seed
        kinds["symmetries"] += bool(explored.whole().symmetries.groups)
        kinds["counters"] += (
            not explored.whole().symmetries.groups and explored.states < whole.states
        )
    assert min(kinds.values()) >= 3, kinds


def test_a_witness_through_a_hub_is_a_shortest():
    for story, space in map(crowd, SEEDS):
        found = {(d.kind, d.id): len(d.path) for d in lm.dissonance(story).broken}
        assert found == space.shortest_breaks()


def test_past_the_budget_nothing_false_is_said():
    settled = Counter()
    for seed in SEEDS:
        story, _ = crowd(seed)
        whole, part = lm.explore(story), lm.explore(story, lm.Limits(states=30))
        sample = lm.sample(story, 1, step_limit=1)
        for known, item in zip(*(lm.coverage(e, sample).items for e in (whole, part)), strict=True):
            assert item.status in (known.status, "unseen"), (seed, item)
            settled[item.status] += bool(part.reason)
        odds = lm.odds(whole).endings
        for ending, (least, most) in (lm.odds(part).bounds or {}).items():
            assert least - 1e-9 <= odds[ending] <= most + 1e-9, seed
    assert settled["never"] and settled["missed"]


@pytest.mark.parametrize(("topics", "keys"), [(60, 5), (60, 2), (200, 1)])
def test_the_number_of_key_topics_asked_is_uniform(topics, keys):
    odds = lm.odds(lm.load_story(generate.hub(topics, keys)))
    assert odds.endings["good"] == pytest.approx(1 / (keys + 1) / 2, abs=1e-9)
    assert [odds.flow[f"hub.{n + 1}"] for n in range(topics)] == pytest.approx([0.5] * topics)


def test_a_hub_of_sixty_is_solved_and_its_states_are_not_counted_in_vain():
    story = case("hub-60")
    study = lm.study_endings(story, lm.sample(story, 10))
    assert study.exact.endings == pytest.approx({"good": 1 / 6, "bad": 5 / 6, "secret": 0})
    assert "more than the state budget" in study.enumerated.reason
    assert lm.reach(story, "secret").status == "never"


def test_a_rule_at_the_end_of_a_hub_is_broken_and_the_rest_is_proved():
    story = case("hub-rule")
    for limits in lm.Limits(states=1), lm.Limits():
        (rule,) = lm.dissonance(story, limits).broken
        assert rule.path[-1] == "hub.leave" and not lm.replay(story, rule.path).last.values["t0"]
        never = {
            i.id
            for i in lm.coverage(lm.explore(story, limits), lm.sample(story, 5)).of(status="never")
        }
        assert never == {"orphan", "orphan.1", "out.typo", "end_secret", "secret"}
    assert len(rule.path) == 31, "within the usual limits, the way is a shortest"


def test_a_purse_that_only_fills_needs_few_values():
    explored = lm.explore(case("big-purse"))
    assert lm.odds(explored).endings["rich"] == pytest.approx(1 / 64, abs=1e-12)
    assert explored.by_node["t"] == 6


def test_thirty_scenes_of_stats_are_exact():
    story = case("stats-30")
    checks = lm.story_checks(story, lm.sample(story, 5000))
    assert {"the sample agrees with the exact odds"} <= {c.claim for c in checks if c.passed}


def test_twelve_days_get_bounds_and_the_flag_that_stopped_them():
    found = lm.report(case("days-12"), walks=3000, limits=lm.Limits(megabytes=2))
    (budget,) = (finding for finding in found.findings if finding.topic == "budget")
    assert "--megabytes" in budget.detail and "budget" not in budget.detail
    odds = lm.odds(lm.explore(case("days-12"), lm.Limits(megabytes=20)))
    assert odds.unsettled < 0.2
    assert len({round(odds.bounds[f"c{n}"][0], 2) for n in range(4)}) == 1, "the four are alike"


def test_the_errors_of_twenty_loops_do_not_add_up():
    assert lm.odds(case("twenty-loops")).endings["a"] == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("again", [[], [{"if": "c < 35", "do": ["c = 0"], "to": "t"}]])
def test_a_long_streak_has_its_own_tiny_odds(again):
    data = json.loads((CASES / "long-streak.json").read_text("utf-8"))
    data["dialogue"][0]["options"] += again
    # With a fourth way, back to the start, a try wins 4^-35 of the time and is lost 2/3 of it.
    expected = 4.0**-35 * 3 / 2 if again else 3.0**-35
    assert lm.odds(lm.load_story(data)).endings["win"] == pytest.approx(expected, rel=1e-6, abs=0)


@pytest.mark.parametrize("name", ["rare-scenes", "gamebook-1000"])
def test_the_odds_of_many_missed_things_are_those_of_each_alone(name):
    story = case(name)
    explored = lm.explore(story)
    missed = lm.coverage(explored, lm.sample(story, 200)).of(status="missed")
    assert len(missed) > 10
    for item in missed[:: len(missed) // 5]:
        assert item.odds == pytest.approx(lm.chance(explored, **{item.kind: item.id}), rel=1e-6)
