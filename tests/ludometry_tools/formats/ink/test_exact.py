"""Exact answers for ink, against odds that were worked out by hand."""

import json
from fractions import Fraction as F

import pytest

import ludometry as lm
from ludometry.engine.analysis.interpretation import ValueAnalysis
from tests.games.stories import generate
from tests.tools import recompile

ENDS = "\n=== won\nWon.\n-> END\n=== lost\nLost.\n-> END\n"
#: Each story with its chance of `won`.
STORIES = {
    "two dice": ("{RANDOM(1, 6) + RANDOM(1, 6) == 7: -> won | -> lost}", F(1, 6)),
    "a huge die": ("{RANDOM(1, 1000000) <= 250: -> won | -> lost}", F(1, 4000)),
    "a die in a choice": ("+ {RANDOM(0, 3) == 0} [A {~x|y}] -> won\n+ [B] -> lost", F(1, 8)),
    "a die in a string": (
        '~ temp s = "{f()}"\n{s == "b": -> won | -> lost}\n== function f\n{~a|b|c}',
        F(1, 3),
    ),
    "a shuffle deals each once": (
        "VAR n = 0\n- (top)\n{shuffle:\n- ~ n++\n- x\n- y\n}\n+ [On]\n- {top < 2: -> top}"
        "\n{n: -> won | -> lost}",
        F(2, 3),
    ),
    "an item of a list": (
        "LIST l = (a), (b), c, (d)\n{LIST_RANDOM(l) == d: -> won | -> lost}",
        F(1, 3),
    ),
    "a purse": (
        "VAR g = 0\n- (t)\n+ [Work]\n  ~ g++\n  -> t\n+ {g >= 5} [Buy] -> won\n+ [Quit] -> lost",
        F(1, 64),
    ),
    "a purse by ref": (
        "VAR g = 0\n- (t)\n+ [Work]\n  ~ up(g)\n  -> t\n+ {rich()} [Buy] -> won\n+ [Quit] -> lost"
        "\n== function up(ref x)\n~ x++\n== function rich\n~ return g >= 5",
        F(1, 64),
    ),
    "a cycle": (
        "VAR on = 0\n- (t)\n{cycle:\n- ~ on = 1\n- ~ on = 0\n}\n+ [Again] -> t\n+ [Go]"
        "\n{on: -> won | -> lost}",
        F(2, 3),
    ),
    "turns since": (
        "- (a)\n- (t)\n+ [Wait] -> t\n+ [Go]\n{TURNS_SINCE(-> a) > 2: -> won | -> lost}",
        F(1, 4),
    ),
    "a switch with no match": (
        "VAR n = 7\n- (t)\n{n:\n- 1: One.\n}\n+ [On] -> t\n+ [Go] -> won",
        1,
    ),
    "a choice sees the menu's variables": (
        "VAR n = 0\n<- offer\n~ n = RANDOM(0, 1)\n-> DONE\n== offer\n+ [Go]\n{n: -> won | -> lost}",
        F(1, 2),
    ),
    "a thread keeps its own temporaries": (
        "<- offer(1)\n<- offer(2)\n<- offer(3)\n-> DONE\n== offer(k)\n+ [Go]"
        "\n{k == 2: -> won | -> lost}",
        F(1, 3),
    ),
    "a thread of itself": (
        "LIST l = (a), (b), (c)\n<- each(l)\n-> DONE\n== each(left)\n~ temp x = LIST_MIN(left)"
        "\n{left - x:\n<- each(left - x)\n}\n+ [Take]\n{x == c: -> won | -> lost}",
        F(1, 3),
    ),
    "a tunnel of itself": (
        "VAR n = 0\n-> down(0) ->\n{n == 2: -> won | -> lost}\n== down(k)\n+ {k < 3} [Down]"
        "\n  -> down(k + 1) ->\n  ~ n++\n+ [Up]\n- ->->",
        F(1, 8),
    ),
    "a divert in a variable": (
        "VAR to = -> lost\n* [A]\n  ~ to = -> won\n* [B]\n* [C]\n- \n* [On] -> to",
        F(1, 3),
    ),
    "a text as a condition": (
        'VAR s = ""\n* [A]\n  ~ s = "Ann"\n* [B]\n- \n* [On]\n{s: -> won | -> lost}',
        F(1, 2),
    ),
    "a function that may return nothing": (
        "VAR on = 0\n* [A]\n  ~ on = 1\n* [B]\n- \n* [On]\n{f(): -> won | -> lost}"
        "\n== function f\n{on:\n~ return true\n}",
        F(1, 2),
    ),
    "a ref to a function's own temporary": (
        "VAR hit = 0\n~ temp a = 0\n~ f(a, 3)\n* [On]\n- \n+ {hit} [A] -> won\n+ [B] -> lost"
        "\n== function f(ref up, k)\n~ temp mine = k == 1\n{up > mine:\n~ hit = 1\n}"
        "\n{k > 0:\n~ f(mine, k - 1)\n}",
        F(1, 2),
    ),
    "topics that two threads offer": (
        "VAR on = 0\n-> hub\n== hub\n<- ask(0)\n<- ask(1)\n+ [Go]\n{on: -> won | -> lost}"
        "\n== ask(k)\n* [A]\n* [B]\n- {k:\n~ on = 1\n}\n-> hub",
        F(8, 15),
    ),
    "a float": (
        "VAR x = 0.5\n* [A]\n  ~ x = x * 3\n* [B]\n- \n* [On]\n{x > 1: -> won | -> lost}",
        F(1, 2),
    ),
    "an emptied list keeps its origin": (
        "LIST l = a, b\nLIST m = c\nVAR v = ()\n* [A]\n  ~ v = a\n* [B]\n  ~ v = c\n- \n* [On]"
        "\n  ~ v = ()\n  {LIST_COUNT(LIST_ALL(v)) == 2: -> won | -> lost}",
        F(1, 2),
    ),
}


@pytest.mark.parametrize("name", STORIES)
def test_odds_worked_by_hand(ink, name):
    source, won = STORIES[name]
    story = ink(source + ENDS, ending_knots=["won", "lost"])
    explored = lm.explore(story)
    assert lm.odds(explored).endings == pytest.approx({"won": won, "lost": 1 - won}, abs=1e-12)
    assert explored.states < 40
    for ending, path in lm.shortest_paths(explored).items():
        assert lm.replay(story, path).walk.ending == ending
    lm.enforce(lm.story_checks(story, lm.sample(story, 300)))


def test_a_die_that_the_runtime_refuses_is_not_thrown(ink):
    story = ink("* [A]\n{RANDOM(0, 2147483647) > 5: -> won | -> lost}" + ENDS)
    assert lm.reach(story, "won").status == "never"
    assert lm.sample(story, 1).walks[0].outcome == "error"


def test_nothing_is_proved_from_a_reading_that_the_runtime_contradicts(ink, monkeypatch):
    monkeypatch.setattr(ValueAnalysis, "sides", lambda self, term: {0})
    story = ink("VAR on = 1\n{on: -> hall}\n-> lost\n== hall\n* [A] -> won" + ENDS)
    assert lm.reach(story, "won").status == "reachable"
    assert lm.reach(story, "lost").status == "undecided"


def test_wording_and_its_dice_cost_nothing(ink):
    lines = "".join(
        f"* [A]\n  ~ v{n} = 1\n* [B]\n- {{~a|b|c}} {{RANDOM(1, 99)}}\n" for n in range(30)
    )
    said = "".join(f"{{v{n}: yes|no}}\n" for n in range(30))
    story = ink("".join(f"VAR v{n} = 0\n" for n in range(30)) + lines + said + "-> won" + ENDS)
    assert lm.explore(story).states == 32
    assert not lm.shortest_paths(story)["won"][0].startswith("rolls=")


def test_a_tunnel_that_many_scenes_share_does_not_tie_them_together(ink):
    scenes = "".join(
        f"- (s{n})\n* [A] -> s{n}\n* [B] -> s{n}\n+ [On]\n- -> rest ->\n" for n in range(25)
    )
    assert lm.explore(ink(scenes + "-> won\n== rest\n+ [Rest] ->->" + ENDS)).states == 4 * 25 + 2


def test_an_error_that_only_the_search_meets_is_a_fault(ink):
    story = ink("VAR n = 0\n~ n = RANDOM(0, 99)\n* [Go] Share {10 / n}.\n-> won" + ENDS)
    error = lm.report(story, walks=3).findings[0]
    assert (error.topic, error.seen, error.odds) == ("error", None, pytest.approx(0.01))
    assert "division by zero" in lm.replay(story, error.path).walk.error


def test_given_values_and_entries_are_searched(ink):
    source = (
        "VAR rich = false\nEXTERNAL owns()\n-> DONE\n== shop"
        "\n* {rich and owns()} [Buy] -> won\n+ [Leave] -> DONE"
    )
    given = {"variables": {"rich": [False, True]}, "externals": {"owns": [0, 1]}}
    story = lm.entered(ink(source + ENDS, ending_knots=["won"], **given), "shop")
    # Where he can buy, p = (1/2 + p/2) / 2.
    assert lm.odds(story).endings["won"] == pytest.approx(1 / 4 * 1 / 3)
    assert lm.reach(story, "won").path == (
        "with:rich=true",
        "with:owns=1",
        "enter:shop",
        "shop.buy",
    )


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("~ SEED_RANDOM(4)\n{RANDOM(0, 1): -> won | -> lost}", "SEED_RANDOM"),
        ("- (t)\n{RANDOM(1, 6) < 6: -> t}\n-> won", "too many ways"),
        ("* [Spin] -> spin\n* [Go] -> won\n== spin\n-> spin", "no choice and no end"),
        (
            "VAR n = 0\n- (t)\n+ [Up]\n  ~ n++\n+ [Down]\n  ~ n--\n+ {n == 2} [Go] -> won\n- -> t",
            "state budget",
        ),
    ],
)
def test_what_cannot_be_searched_whole_says_why_and_still_proves_what_it_can(ink, source, words):
    story = ink(source + ENDS + "== attic\n-> END\n", patience=0.1)
    explored = lm.explore(story, lm.Limits(states=200))
    assert words in explored.reason and lm.odds(explored).endings is None
    assert lm.reach(explored, "attic").status == "never"
    assert lm.reach(explored, "won").status != "never"


def test_a_prologue_is_proved_though_what_follows_is_too_large(ink):
    source = """
        VAR n = 0
        VAR key = false
        * [Left]
          ~ key = true
        * (right) [Right]
        - * {key and right} [Both] -> won
        * [On]
        - (t)
        + [Up]
          ~ n++
        + [Down]
          ~ n--
        + {n == 40} [Top] -> won
        + {n * n == 2} [Root] -> lost
        - -> t
        """.replace("- * {key", "-\n        * {key")
    story = ink(source + ENDS.replace("\n", "\n        "))
    explored = lm.explore(story, lm.Limits(states=300))
    found = {
        step: lm.reach(explored, f"top-level.{step}").status for step in ("both", "top", "root")
    }
    assert found == {"both": "never", "top": "reachable", "root": "undecided"}


def test_a_hub_of_topics_is_counted(ink):
    explored = lm.explore(ink(generate.hub_in_ink(30, 2)))
    odds = lm.odds(explored)
    assert odds.endings["good"] == pytest.approx(1 / 6) and explored.states < 150
    assert [odds.flow[f"hub.topic-{n}"] for n in range(30)] == pytest.approx([0.5] * 30)
    assert lm.reach(explored, "hub.topic-29").path == ("hub.topic-29",)
    (hub, _) = sorted(lm.branches(explored), key=lambda branch: branch.node)
    assert sum(way.taken for way in hub.ways) == pytest.approx(1) and len(hub.ways) == 31


@pytest.mark.parametrize("threads", [False, True])
def test_topics_in_knots_of_their_own_with_choices_inside(ink, threads):
    offers = (f"<- t{n}" if threads else f"* [T{n}] -> t{n}" for n in range(20))
    opening = "* [T]\n- " * threads
    knots = (f"== t{n}\n{opening}Well?\n* [Yes] Yes.\n* [No] No.\n- -> hub" for n in range(20))
    explored = lm.explore(
        ink("\n".join(["-> hub\n== hub", *offers, "+ [Go] -> won", *knots]) + ENDS)
    )
    assert explored.states < 50
    found = lm.reach(explored, "t17.no")
    assert (found.odds, len(found.path)) == (pytest.approx(1 / 4), 2)


def test_a_spec_and_its_export_have_the_same_answers(ink):
    for data in generate.hub(12, 2), *map(generate.crowd, range(6)):
        spec = lm.load_story(data)
        ours, theirs = lm.odds(spec), lm.odds(ink(lm.to_ink(spec), ending_tag="ending"))
        assert theirs.endings == pytest.approx(ours.endings, abs=1e-9)
        assert sum(t.odds for t in theirs.errors) == pytest.approx(
            sum(t.odds for t in ours.dead_ends)
        )


def test_dice_settle_what_no_choice_does(ink):
    story = ink("* [Bet]\n{RANDOM(0, 1): -> won | -> lost}\n* [Fold] -> lost" + ENDS)
    (decision,) = lm.decisions(story)
    # The whole is 811 milli-bits, of which the die settles half of one bit.
    assert decision.milli_bits == 311 and decision.after["top-level.bet"] == {
        "won": 0.5,
        "lost": 0.5,
    }


def test_the_compiled_samples_are_their_sources(inkjs):
    for name, source in recompile.sources().items():
        assert (lm.CONFIG / name).read_text("utf-8") == recompile.compiled(source), name


def test_the_intercept(corpus):
    path = corpus("the-intercept")
    story, known = lm.load_ink(path), json.loads(path.with_name("exact.json").read_text("utf-8"))
    explored = lm.explore(story)
    assert lm.odds(explored).endings == pytest.approx(known["odds"], abs=1e-9)
    dead = {item.id for item in lm.coverage(explored, lm.sample(story, 1)).of("option", "never")}
    sought = lm.traffic(lm.sample(story, 1000, "seek"))
    assert len(dead) == known["choices"] - known["reachable"]
    assert dead == {step for step, times in sought.items() if not times}


@pytest.mark.parametrize("way", ["VAR d = -> k.label\n-> d", "-> t ->\n-> END\n== t\n->-> k.label"])
def test_a_knot_is_entered_at_a_silent_label_by_a_divert_that_is_a_value(ink, way):
    story = ink(f"{way}\n== k\nSkipped.\n- (label)\n-> last\n== last\nBye.\n-> END\n")
    assert "k" in lm.sample(story, 1).walks[0].passed
    assert not any("No playthrough" in each.title for each in lm.report(story, walks=2).findings)
