"""What a walk records: outline, knots, ranges, dice, errors and limits."""

import math
import re
import time
from collections import Counter
from itertools import count

import pytest

import ludometry as lm
from tests.ludometry_tools.formats.ink.support import endings, errors, own_checks, taken

WEAVE = """
    # title: 渡口
    VAR n = 0
    -> hall
    === hall
    <- aside
    * (asked) Ask[.] the way. # loud
        * * [Ask] -> hall
    * [{n} or {n: more|none}, {twice(n)}] -> silent
    * [问路] -> hall.stairs
    + -> hall.stairs
    - -> hall
    = stairs
    Up you go.
    -> END
    === aside
    * [Cough] -> hall
    === silent
    -> hall
    === orphan
    Nobody comes here.
    -> END
    === function twice(x)
    ~ return 2 * x
    === function unused()
    Words.
"""


def test_the_outline_is_in_the_authors_terms_with_no_false_gaps(ink):
    story = ink(WEAVE)
    assert story.outline.title == "渡口"
    assert story.outline.nodes == ("top-level", "hall", "hall.stairs", "aside", "silent", "orphan")
    assert {step: choice.text for step, choice in story.outline.options.items()} == {
        "hall.ask": "Ask.",
        "hall.ask-2": "Ask",
        "hall.n-or-more-none-twice": "{n} or {more|none}, {twice()}",
        "hall.问路": "问路",
        "aside.cough": "Cough",
    }
    sample = lm.sample(story, 100)
    assert taken(sample) == set(story.outline.options)
    assert set(story.outline.nodes).difference(*(w.passed for w in sample.walks)) == {"orphan"}
    assert ("hall", "aside") in story.links and ("hall", "hall") not in story.links
    assert {walk.route for walk in sample.walks} == {walk.path for walk in sample.walks}


def test_a_choice_offered_twice_replays_as_the_one_taken(ink):
    story = ink("""
        VAR got = 0
        <- offer(1)
        <- offer(2)
        -> DONE
        === offer(n)
        + [Take {n}]
          ~ got = n
          -> END
    """)
    assert story.begin(0).options == ["offer.take-n", "offer.take-n~2"]
    beat = lm.replay(story, ["offer.take-n~2"]).beats[0]
    assert (beat.choice, beat.changes) == ("Take 2", {"got": 2})
    assert story.outline.option_of("offer.take-n~2") == "offer.take-n"


def test_ranges_see_values_between_choices_however_they_are_set(ink):
    story = ink("""
        VAR direct = 1
        VAR by_ref = 0
        VAR deep = 0
        VAR in_knot = 0
        VAR real = 0.5
        VAR word = "a"
        VAR flag = false
        ~ direct = -7
        ~ direct += 20
        ~ alter(by_ref, 5)
        {outer()}
        ~ real = real * 4.5
        -> tunnel(in_knot) ->
        ~ direct = 1
        ~ by_ref = 0
        ~ deep = 0
        ~ in_knot = 0
        ~ word = "{outer()}"
        {word == "said": -> END}
        -> wrong
        === tunnel(ref x)
        ~ x = 3
        ->->
        === wrong
        -> END
        === function alter(ref x, by)
        ~ x += by
        === function outer()
        ~ inner()
        said
        === function inner()
        ~ deep -= 4
    """)
    [walk] = lm.sample(story, 1).walks
    assert "wrong" not in walk.passed
    assert walk.ranges == (
        ("direct", -7, 13),
        ("by_ref", 0, 5),
        ("deep", -4, 0),
        ("in_knot", 0, 3),
        ("real", 0.5, 2.25),
    )


@pytest.mark.parametrize(
    "roll", ["{RANDOM(1, 6)}", "{~1|2|3|4|5|6}", "{LIST_VALUE(LIST_RANDOM(LIST_ALL(die)))}"]
)
def test_dice_are_fair_and_independent(ink, roll):
    source = f"LIST die = a, b, c, d, e, f\n{roll} {roll}\n-> END"
    sample = lm.sample(ink(source, ending_line=True), 1800)
    counts = endings(sample)
    assert len(counts) == 36
    assert sum((n - 50) ** 2 / 50 for n in counts.values()) < 66.6  # chi-squared, 35 df, 0.1%
    assert lm.sample(ink(source, ending_line=True), 100).walks == sample.walks[:100]


def test_ties_between_lists_are_settled_by_the_seed_alone(ink):
    story = ink(
        """
        LIST tools = rope, lamp, map
        LIST food = pie, egg
        VAR bag = (rope, lamp, pie, egg, map)
        VAR none = ()
        {LIST_MIN(bag)} {LIST_MAX(bag - map)} {LIST_MAX(bag)}{LIST_MIN(none)}: {LIST_RANDOM(bag)}
        -> END
        """,
        ending_line=True,
    )
    sample = lm.sample(story, 1000)
    counts = endings(sample)
    assert set(counts) == {
        f"rope lamp map: {item}" for item in ("rope", "lamp", "map", "pie", "egg")
    }
    assert all(160 < count < 240 for count in counts.values())
    assert lm.sample(story, 100).walks == sample.walks[:100]
    assert all(lm.replay(story, w.route).last.text == w.closing for w in sample.walks[:30])


def test_greedy_maximises_the_named_variables_and_leaves_the_run_alone(ink):
    source = """
        VAR trust = 0
        VAR gold = 0
        - (top)
        + -> END
        * [Lie]
          ~ gold += 9
        * [Help]
          ~ trust += 2
        * [Nod]
          ~ trust++
        - -> top
    """
    [walk] = lm.sample(ink(source, affinity=["trust"]), 1, "greedy").walks
    assert walk.path == ("top-level.help", "top-level.nod", "top-level.lie")
    assert walk.ranges == (("trust", 0, 3), ("gold", 0, 9))


def test_errors_are_told_apart_and_the_next_walk_is_unharmed(ink, capfd):
    story = ink("""
        VAR zero = 0
        VAR where = 0
        * [Divide] -> divide
        * [Remainder] {7 % zero} -> END
        * [Call] {broken()} -> END
        * [Jump] -> where
        * [Dry] -> dry
        * [Float] {7 / (zero + 2)} {7 / (zero + 2.0)} {7.5 / zero > 9} {-7 % (zero + 4)} -> END
        === divide
        Half way.
        {7 / zero} -> END
        === dry
        * {zero} [Never] -> END
        === function broken()
        ~ return RANDOM(5, 1)
    """)
    sample = lm.sample(story, 120)
    found = {walk.path[0].partition(".")[2]: walk.error or walk.closing for walk in sample.walks}
    found = {name: re.sub(r", story.ink:\d+", "", text) for name, text in found.items()}
    assert found.pop("call").endswith("The maximum must be larger (in function broken)")
    assert "was empty/null" in found.pop("jump")
    assert found == {
        "divide": "division by zero (in divide)",
        "remainder": "division by zero (in top-level)",
        "dry": "ran out of content: the menu was empty (in dry)",
        "float": "3 3.5 true -3",
    }
    assert len(errors(sample)) == 5
    assert all(lm.replay(story, walk.route).walk == walk for walk in sample.walks[:30])
    assert lm.replay(story, ["top-level.divide"]).last.text == "Half way."
    assert capfd.readouterr().err == ""


def test_a_runtime_warning_is_reported_and_the_walk_goes_on(ink):
    story = ink("""
        -> late
        ~ temp t = 1
        - (late) {t}
        -> END
    """)
    sample = lm.sample(story, 1)
    [check] = own_checks(story, sample)
    assert sample.walks[0].outcome == "ending"
    assert not check.passed and "1 of 1 walks: Variable not found: 't'" in check.evidence


@pytest.mark.parametrize("body", ["~ n++", "Round and round.", "Glued <>", "{&a|b}{n < 0:-> END}"])
def test_a_loop_with_no_choice_is_an_error_that_replays(ink, body):
    story = ink(
        f"""
        VAR n = 0
        * [Stay] -> spin
        * [Go] Gone. -> END
        === spin
        {body}
        -> spin
        """
    )
    sample = lm.sample(story, 20)
    outcomes = Counter((walk.path, walk.outcome) for walk in sample.walks)
    assert set(outcomes) == {(("top-level.stay",), "error"), (("top-level.go",), "ending")}
    [stuck] = {walk for walk in sample.walks if walk.error}
    assert "no choice and no end" in stuck.error and "spin" in stuck.passed
    told = lm.replay(story, stuck.route)
    assert told.walk == stuck and len(told.last.text.splitlines()) < 30


@pytest.mark.parametrize(
    "source",
    [
        "{forever(1)}\n=== function forever(x)\n~ return forever(x)",
        "VAR n = 0\n- (top)\n~ n++\n{n < 1000000000: -> top}\n-> END",
        "- (top)\n{top < 1000000000: -> top}\n-> END",
        "- (top)\n{RANDOM(1, 1000000000) > 1: -> top}\n-> END",
        "- (top)\n{~{top > 1000000000: -> END}|a|b}\n-> top",
        "VAR n = 0\n-> END\n== talk\n~ n++\n{n < 1000000000: -> talk}\n-> END",
    ],
    ids=["calls", "a counter", "visits", "dice", "a shuffle", "where only a game enters"],
)
def test_a_turn_that_is_only_stopped_is_not_the_authors_fault(ink, source):
    story = ink(source, patience=0.02)
    story = lm.entered(story, "talk") if "talk" in source else story
    [walk] = lm.sample(story, 1, "deterministic").walks
    assert walk.outcome == "not_understood" and "our limit" in walk.error.detail
    findings = lm.report(story, walks=1, limits=lm.Limits(seconds=1)).findings
    assert "fault" not in {finding.severity for finding in findings}


COUNT = "VAR n = 0\n- (top)\n~ n++\n{n < 2000: -> top}\n-> END"
DOWN = "{down(2000)} -> END\n== function down(n)\n{n > 0:\n~ down(n - 1)\n}"


@pytest.mark.parametrize("source", [COUNT, DOWN], ids=["a loop", "calls"])
def test_patience_counts_work_and_not_time(ink, monkeypatch, source):
    hasty, patient = (ink(source, patience=seconds) for seconds in (0.01, 0.5))
    for name in "perf_counter", "thread_time", "process_time", "monotonic":
        monkeypatch.setattr(time, name, count().__next__)
    assert lm.replay(hasty, []).walk.outcome == "not_understood"
    assert lm.replay(patient, []).walk.outcome == "ending"


@pytest.mark.parametrize(
    "source",
    [
        "{f()}\n== function f\nx{f()}",
        "{f()}\n== function f\nA line.\n~ f()",
        '* [{f()}] -> END\n== function f\n~ return "x{f()}"',
        "-> a\n== a\n-> a ->\n->->",
        "-> a\n== a\n<- a\n-> DONE",
        "VAR next = -> a\n-> a\n== a\n{a > 1000000: -> END}\n-> next",
    ],
)
def test_every_way_of_running_away_is_stopped(ink, source):
    assert "no choice and no end" in lm.replay(ink(source, patience=0.05), []).walk.error


def test_a_warning_belongs_to_the_walks_that_met_it(ink):
    story = ink("* [Skip] -> late\n* [Stay] -> END\n-\n~ temp t = 1\n- (late) {t}\n-> END")
    met = {(walk.path, len(walk.warnings)) for walk in lm.sample(story, 20).walks}
    assert met == {(("top-level.skip",), 1), (("top-level.stay",), 0)}


LEAKY = "VAR n = 0\n-> hub\n== hub\n-> talk ->\n-> END\n== talk\n~ n++\n+ [On] -> hub"


def test_tunnels_that_never_return_do_not_pile_up(ink):
    story = ink(LEAKY)
    [walk] = lm.sample(story, 1, step_limit=400).walks
    assert walk.ranges == (("n", 0, 401),) and story.marked.saved().count('"type"') < 80


@pytest.mark.parametrize("back", ["->->", "-> on", "-> aside ->\n-> END\n== aside\n->-> out"])
def test_tunnels_that_do_return_are_all_kept(ink, back):
    source = "VAR n = 0\nVAR on = -> out\n-> down(100) ->\n{n} -> END\n== down(left)\n+ [On]\n-\n"
    source += "{left > 1: -> down(left - 1) ->}\n~ n++\n" + back
    story = ink(source + "\n== out\n->->")
    [walk] = lm.sample(story, 1).walks
    told = lm.replay(story, walk.route)
    assert told.walk == walk and len(walk.path) == 100
    assert told.last.text == "100"


@pytest.mark.parametrize(("turns", "limit"), [(499, 500), (700, 5000), (10**6, 500)])
def test_the_step_limit_is_raised_for_walks_that_need_it_and_then_end(ink, turns, limit):
    story = ink(f"- (top)\n+ [On]\n- {{top < {turns}: -> top}}\n-> END")
    assert story.step_limit == limit


def test_dice_elsewhere_do_not_hide_an_endless_loop(ink):
    story = ink("{RANDOM(1, 2) == 1: -> END}\n- (wait)\nTick.\n-> wait")
    assert {walk.outcome for walk in lm.sample(story, 20).walks} == {"ending", "error"}


def test_a_loop_that_seeds_its_own_dice_is_not_called_endless(ink):
    loop = "VAR day = 0\n- (top)\n~ day++\n~ SEED_RANDOM(day / 200)\n{RANDOM(1, 3) > 1: -> top}"
    assert lm.sample(ink(loop + "\n-> END"), 1).walks[0].outcome == "ending"


def test_a_long_passage_is_not_taken_for_a_loop(ink):
    story = ink("""
        VAR days = 0
        -> year
        === year
        ~ days++
        Day {days} goes by like the one before.
        {days < 10000: -> year}
        -> END
    """)
    [walk] = lm.sample(story, 1).walks
    assert (walk.outcome, walk.ranges) == ("ending", (("days", 0, 10000),))


def test_a_story_that_never_ends_stops_at_the_step_and_time_limits(ink):
    story = ink("- (top)\n+ [Again] -> top")
    assert {(w.outcome, len(w.path)) for w in lm.sample(story, 2).walks} == {("step_limit", 500)}
    cut = lm.sample(story, 5, step_limit=10**9, seconds=0.05)
    assert [walk.outcome for walk in cut.walks] == ["step_limit"] and cut.requested == 5
    assert cut.cut_short


@pytest.mark.parametrize(
    ("option", "idle"),
    [
        ("+ [Again] -> top", True),
        ("+ [Again] -> top\n+ [Out] -> END", False),
        ("".join(f"+ [Way {n}] -> top\n" for n in range(30)), False),
    ],
    ids=["nothing new", "some end", "new options"],
)
def test_walks_that_only_go_round_get_little_of_a_samples_work(ink, monkeypatch, option, idle):
    monkeypatch.setattr("ludometry.engine.walks.sampling._WORK", 50_000)
    story = ink(f"- (top)\n{option}")
    found = lm.sample(story, 25, step_limit=1)
    assert bool(found.cut_short) == (len(found) < 25) == idle
    assert lm.sample(story, 25, step_limit=1, seconds=math.inf).walks[: len(found)] == found.walks


def test_a_sample_cut_short_by_a_storys_own_time_limit_is_a_prefix(monkeypatch):
    story = lm.load_ink()
    story.time_limit = 200
    monkeypatch.setattr(time, "monotonic", count().__next__)  # a second each time it is asked
    cut = lm.sample(story, 10**9)
    assert cut.walks == lm.sample(story, len(cut), seconds=float("inf")).walks
    assert cut.cut_short and cut.requested == 10**9


def test_a_range_is_followed_through_a_function_that_calls_by_a_variable(ink):
    story = ink("""
        VAR n = 0
        VAR which = -> bump
        ~ outer()
        -> END
        === function outer
        ~ which()
        === function bump
        ~ n = 7
    """)
    assert lm.sample(story, 1).walks[0].ranges == (("n", 0, 7),)
