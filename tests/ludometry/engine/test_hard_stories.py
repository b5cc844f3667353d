"""Stories that are large or awkward, with answers known in closed form."""

from unittest.mock import Mock

import pytest

import ludometry as lm
from ludometry.engine.markov import solvers
from tests.games.stories.generate import cast, counter, saga, spec
from tests.games.stories.reference import Space


def story(dialogue, **fields):
    return lm.load_story(spec(dialogue, **fields))


def coin_flips(flags, then):
    """Nodes that set each flag or leave it, one after another."""
    names = [f"flip_{flag}" for flag in flags] + [then]
    return {
        names[i]: [(names[i + 1], None), (names[i + 1], None, f"{flag} = true")]
        for i, flag in enumerate(flags)
    }


def test_a_gamblers_ruin():
    ways = [("table", "0 < coins < 2000", f"coins {sign} 1") for sign in ("+=", "-=")]
    ways += [("rich", "coins == 2000"), ("ruined", "coins == 0")]
    exact = lm.odds(story({"table": ways}, counters={"coins": counter(0, 2000, 700)}))
    assert exact.endings["rich"] == pytest.approx(700 / 2000, abs=1e-9)


def test_a_way_out_with_odds_of_one_in_ten_to_the_thirty():
    ways = [("lock", "pins < 100", "pins += 1"), ("lock", "pins < 100", "pins = 0")]
    ways += [(ending, "pins == 100") for ending in ("vault", "vault", "alarm")]
    exact = lm.odds(story({"lock": ways}, counters={"pins": counter(0, 100, 0)}))
    assert exact.endings == pytest.approx({"vault": 2 / 3, "alarm": 1 / 3}, abs=1e-9)


def test_a_wander_across_a_field():
    ways = [("field", None, f"{axis} {sign} 1") for axis in "xy" for sign in ("+=", "-=")]
    ways += [("far", "x + y == 120"), ("near", "x + y == 0")]
    exact = lm.odds(story({"field": ways}, counters=dict.fromkeys("xy", counter(0, 60, 30))))
    assert exact.endings == pytest.approx({"far": 0.5, "near": 0.5}, abs=1e-9)


def test_a_room_of_switches(monkeypatch):
    # Elimination is tried on this loop and runs out of work, which it may as well do soon.
    monkeypatch.setattr(solvers, "_MOST_WORK", 10**7)
    rounds = Mock(wraps=solvers._cheap_and_unlinked)
    monkeypatch.setattr(solvers, "_cheap_and_unlinked", rounds)
    flags = [f"s{i}" for i in range(13)]
    ways = [("room", None, f"{flag} = not {flag}") for flag in flags]
    rest = " and ".join(flags[1:])
    ways += [("left", f"s0 and {rest}"), ("right", f"not s0 and {rest}")]
    flips = coin_flips(flags[:1], "room")
    exact = lm.odds(story(flips | {"room": ways}, flags=flags))
    assert exact.endings == pytest.approx({"left": 0.5, "right": 0.5}, abs=1e-9)
    assert 0 < rounds.call_count < 10, "it sees that coming"


def test_a_trap_beside_every_state_does_not_make_a_loop_look_tangled(monkeypatch):
    monkeypatch.setattr(solvers, "_MOST_WORK", 10**5)

    def stagger(step):
        if step == "fallen":
            return [(1, step, {})]
        on = (0.5 - 1e-12, step + 1, {"home": 1} if step == 999 else {})
        return [(2e-12, "fallen", {}), (0.5 - 1e-12, max(step - 1, 0), {}), on]

    # A walk between a wall and home takes n(n + 1) steps on average.
    assert lm.wait(lm.loop(0, stagger), "home").never == pytest.approx(2e-12 * 1000 * 1001, 1e-4)


def test_every_walk_loops():
    circle = story({"gate": [("yard", None)], "yard": [("well", None)], "well": [("yard", None)]})
    [loop] = lm.odds(circle).loops
    assert loop == lm.Trap(("yard", "well"), 1.0, ("gate.1",))
    result = lm.endings(lm.sample(circle, 5, step_limit=9))
    assert result.unfinished == {"dead_end": 0, "step_limit": 5, "error": 0}
    assert result.entropy is result.normalised is lm.odds(circle).entropy is None
    assert lm.chance(circle, option="well.1") == 1


def test_a_story_that_starts_at_its_only_ending():
    over = lm.load_story(
        {"start": "end", "dialogue": [{"id": "end", "ending": "e"}], "endings": [{"id": "e"}]}
    )
    study = lm.study_endings(over, lm.sample(over, 3))
    assert (study.sampled.upper_bound, study.sampled.entropy, study.sampled.normalised) == (
        0,
        0,
        None,
    )
    assert (study.enumerated.states, study.exact.endings) == (1, {"e": 1})
    assert lm.shortest_paths(over) == {"e": ()}
    assert lm.decisions(over) == lm.branches(over) == ()
    assert (lm.dissonance(over).residual, lm.dissonance(over).warns()) == (0, False)
    assert lm.enforce(lm.story_checks(over, study.sample) + lm.ending_checks(study)) == ()


def test_states_wider_than_a_word_are_told_apart():
    flags = [f"f{i}" for i in range(300)]
    ways = [("second", None, f"{flag} = true") for flag in flags]
    wide = story({"first": ways, "second": [("end", *way[1:]) for way in ways]}, flags=flags)
    assert lm.enumerate_states(wide).terminal == {"end": 300 + 300 * 299 // 2}


def test_flags_that_nothing_reads_cost_nothing():
    flags = [f"f{i}" for i in range(100)]
    long = story(
        coin_flips(flags, "end") | {"end": [("a", "f0 and f99"), ("b", None)]}, flags=flags
    )
    assert lm.enumerate_states(long, lm.Limits(states=10_000)).states is None
    assert lm.odds(long).endings == {"a": 1 / 8, "b": 7 / 8}


def test_a_declaration_is_decided_where_even_the_odds_are_out_of_reach():
    flags = [f"f{i}" for i in range(60)]
    dialogue = coin_flips(flags, "recall0")
    for i, flag in enumerate(flags):
        dialogue[f"recall{i}"] = [(f"memory{i}", flag), (f"recall{i + 1}", None)]
        dialogue[f"memory{i}"] = [(f"recall{i + 1}", None)]
    dialogue["recall60"] = [("end", "f7", "ana += 2"), ("end", "f8", "bo += 1")]
    huge = story(
        dialogue,
        flags=flags,
        characters=cast("ana", "bo"),
        affinity={"min": -3, "max": 3},
        metrics={"state_budget": 5000},
    )
    assert "state budget of 5,000" in lm.odds(huge).reason
    ana, bo = lm.dissonance(huge).declarations
    assert (ana.status, len(ana.path), ana.reason, bo.status) == ("broken", 121, None, "kept")
    assert lm.replay(huge, ana.path).last.values["ana"] == 2


def long_climb(**fields):
    ways = [("stair", "height < 4000", "height += 1"), ("top", "height == 4000", "ana += 2")]
    fields |= {"counters": {"height": counter(0, 4000, 0)}, "affinity": {"min": -3, "max": 3}}
    return story({"stair": ways}, characters=cast("ana"), **fields)


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        (lm.Limits(states=100), "state budget"),
        (lm.Limits(megabytes=0), "memory limit"),
        (lm.Limits(laps=100), "laps"),
    ],
)
def test_past_a_limit_nothing_is_guessed(limits, cause):
    climb = long_climb()
    study = lm.study_endings(climb, lm.sample(climb, 2, step_limit=5000), limits)
    assert study.sampled.counts == {"top": 2}
    assert study.enumerated.states is study.enumerated.entropy is study.exact.endings is None
    assert [cause in check.evidence for check in lm.enforce(lm.ending_checks(study))] == [True] * 2
    result = lm.dissonance(climb, limits)
    assert [d.status for d in result.declarations] == ["undecided"]
    assert result.residual is result.rate is result.warns() is None
    assert result.warns(threshold=1) is False
    assert len(lm.enforce(lm.dissonance_checks(climb, result))) == 2
    covered = lm.coverage(lm.explore(climb, limits), lm.sample(climb, 1, step_limit=3))
    assert [item.status for item in covered.of("option")] == ["seen", "unseen"]
    with pytest.raises(ValueError, match=cause):
        lm.branches(lm.explore(climb, limits))


def test_the_budget_may_be_met_exactly():
    assert lm.enumerate_states(long_climb(metrics={"state_budget": 4002})).states == 4002
    assert lm.enumerate_states(long_climb(metrics={"state_budget": 4001})).states is None


def test_a_short_saga_agrees_with_the_reference():
    data = saga(1)
    space, short = Space(data), lm.load_story(data)
    assert lm.enumerate_states(short).states == len(space.states)
    assert {
        (d.kind, d.id): len(d.path) for d in lm.dissonance(short).broken
    } == space.shortest_breaks()


def test_a_long_saga_has_exact_answers():
    long = lm.load_story(saga(14))
    assert lm.enumerate_states(long, lm.Limits(states=200_000)).states is None
    sampled = lm.endings(lm.sample(long, 1000))
    for ending, odds in lm.odds(long).endings.items():
        assert sampled.counts[ending] / 1000 == pytest.approx(odds, abs=4 * 0.5 / 1000**0.5)
    result = lm.dissonance(long)
    rules = [d.status == "broken" for d in result.declarations if d.kind == "rule"]
    assert rules == [chapter % 3 == 0 for chapter in range(14)]
    assert not result.undecided
    lm.enforce(lm.dissonance_checks(long, result))
