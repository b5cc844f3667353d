"""The report on a story spec."""

import hashlib
import json
import shlex
import subprocess
import sys

import pytest

import ludometry as lm
from ludometry.engine.walks.sampling import playable
from ludometry.output.html.markup import Html, el
from ludometry_tools.arguments import replay_command
from ludometry_tools.findings.facts import StoryFacts
from ludometry_tools.output.views.endings import endings_view
from tests.games.stories.generate import counter, saga, spec, tangle
from tests.ludometry_tools.output.report import games
from tests.ludometry_tools.output.report.games import rows, singly, soup, topics, words


def report(data, walks=200, **options):
    return lm.report(lm.load_story(data), walks=walks, **options)


def test_each_planted_fault_is_found_worst_first():
    page = report(games.faulty())
    assert topics(page) == [
        ("fault", "dead end", "cellar"),
        ("fault", "loop", "deeper/maze"),
        ("fault", "unreachable ending", "vault"),
    ]
    assert page.summary == "3 faults"
    assert [[(part.topic, part.subject) for part in f.parts] for f in page.findings] == [
        [("dead end", "cellar"), ("dead option", "cellar.1")],
        [],
        [
            ("dead option", "hall.5"),
            ("unreachable ending", "vault"),
            ("entropy", ""),
            ("unreachable nodes", "vault"),
        ],
    ]
    card = words(page, "#finding-1")
    assert "250.0‰ of random walks" in card and "key = false" in card
    assert "The door swings shut behind you." in card and "ludometry replay STORY hall.3" in card
    assert page.findings[1].path == ("hall.4", "maze.1", "deeper.1")
    odds = {row[0]: row[-1] for row in rows(page, "#endings") if len(row) == 5}
    assert odds.pop("vault") == "0.0‰" and list(odds.values()) == ["250.0‰"] * 4


def test_the_sections_come_in_order(harbour, mended):
    order = ["findings", "map", "endings", "walkthrough", "coverage", "choices", "length"]
    order += ["dissonance", "method"]
    assert [s["id"] for s in soup(harbour).select("section")] == order
    assert [s["id"] for s in soup(mended).select("section")] == ["changes", *order]
    method = words(harbour, "#method")
    assert f"500 walks, from seed {lm.load_story().seed}" in method
    assert "random" in method and "proxies" in method


def test_each_broken_declaration_is_quoted_with_a_command_that_replays_it(harbour):
    story = lm.load_story()
    faults = [finding for finding in harbour.findings if finding.severity == "fault"]
    assert {f.subject for f in faults} == {f"{d.kind} {d.id}" for d in lm.dissonance(story).broken}
    for finding, card in zip(faults, soup(harbour).select("article"), strict=False):
        assert shlex.split(card.pre.get_text()) == ["ludometry", "replay", *finding.path]
        last = lm.replay(story, finding.path).beats[-1]
        assert last.scene.text in card.get_text()
        assert last.choice in card.select_one(".lm-marked").get_text()


def test_rare_content_is_given_its_odds_and_a_way_to_it():
    ladder = {f"r{n}": [("fall",), (f"r{n + 1}" if n < 19 else "top",)] for n in range(20)}
    page = report(spec(ladder))
    rare, missed = (
        next(f for f in page.findings if f.topic == t) for t in ("rare ending", "missed")
    )
    assert rare.subject == "top" and "1 random walk in 1,000,000" in rare.detail  # 2 ** 20
    assert len(rare.path) == len(missed.path) == 20
    assert ("note", "dominant ending", "fall") in topics(page)


def test_a_story_with_nothing_wrong_says_so():
    page = lm.report(lm.load_story(games.STARTERS / "story.yaml"), walks=200)
    assert page.findings == () and page.summary == "no findings"
    assert "No dead end" in words(page, "#findings")


def test_past_the_budget_nothing_unknown_is_claimed():
    page = report(games.undecided())
    found = {finding.topic for finding in singly(page)}
    assert {"budget", "undecided", "unseen ending"} <= found
    assert not any(finding.severity == "fault" for finding in page.findings)
    assert rows(page, "#dissonance")[0][0] == "undecided"
    assert "Exact odds" not in words(page, "#endings") and "budget of 5" in words(page, "#endings")


@pytest.mark.parametrize(
    ("name", "section", "said"),
    [
        ("one ending", "#endings", "came to the same ending"),
        ("one ending", "#dissonance", "declares nothing"),
        ("one node", "#findings", "No dead end"),
        ("stuck at once", "#findings", "no ending in every random walk"),
        ("every walk loops", "#findings", "A loop with no way out: a"),
        ("every walk loops", "#endings", "No walk reached an ending"),
        ("wrong from the start", "#findings", "It starts at 5"),
    ],
)
def test_odd_stories(name, section, said):
    assert said in words(report(games.ODD_STORIES[name], 20), section)


def test_walks_that_are_only_slow_are_not_called_trapped():
    slow = spec(
        {"a": [("a", "n < 50", "n += 1"), ("end", "n == 50")]}, counters={"n": counter(0, 50, 0)}
    )
    found = {finding.topic for finding in report(slow, step_limit=10).findings}
    assert "step limit" in found and "loop" not in found


def test_exact_odds_are_not_drawn_over_another_strategy():
    fork = spec({"a": [("x",), ("y",)]})
    assert "exact odds" in words(report(fork), "#endings figure")
    assert "exact odds" not in words(report(fork, strategy="deterministic"), "#endings figure")


@pytest.mark.parametrize("seed", range(15))
def test_whatever_check_warns_of_is_a_finding_and_every_path_replays(seed):
    story = lm.load_story(tangle(seed))
    page = lm.report(story, lm.load_story(tangle(seed + 1)), walks=30, step_limit=40)
    found = {finding.topic for finding in singly(page)}
    explained = {
        "there is no dead end": {"dead end"},
        "every loop has a way out": {"loop"},
        "every ending can be reached": {"unreachable ending"},
        "every node can be reached": {"unreachable nodes"},
        "every option can be reached": {"dead option", "unreachable nodes"},
        "every ending is sampled": {"unreachable ending", "missed"},
        "every walk reaches an ending": {"dead end", "loop", "step limit"},
        "every forbidden tag is on some option": {"idle rule"},
        "the residual is within the threshold": {"declaration"},
    }
    for check in lm.enforce(lm.story_checks(story, lm.sample(story, 30, step_limit=40))):
        assert explained[check.claim] & found, check
    for finding in page.findings:
        walk = lm.replay(story, finding.path or ()).walk
        assert finding.topic != "dead end" or (walk.outcome, walk.node) == (
            "dead_end",
            finding.subject,
        )


def test_a_thousand_nodes_make_a_page_of_sensible_size():
    # With one affinity that moves, and keeps its range, the page is as large and far sooner made.
    data = json.loads(json.dumps(saga()).replace('"bo +=', '"ana +=').replace('"bo -=', '"ana -='))
    data["characters"][0]["affinity"]["declared"] = [-2, 2]
    page = report(data, 20)
    assert "1,000 nodes" in words(page, "header") and "too large for one map" in words(page, "#map")
    assert len(page.html) < 600_000


def test_the_map_of_a_long_story_runs_from_its_start_to_its_endings():
    chain = {f"n{n}": [(f"n{n + 1}",)] for n in range(200)}
    page = report(spec(chain | {"n200": [("home",), ("sea",)]}), 20)
    assert "152 of its 203 nodes" in words(page, "#map")
    drawn = words(page, "#map svg")
    assert "n0" in drawn and "n149 → home" in page.html and "n170" not in drawn
    assert "home: 201 steps, too many to mark" in words(page, "#walkthrough")


def test_a_walkthrough_marks_the_choices_that_its_ending_hangs_on():
    hall = [("stairs", None, "key = true"), ("stairs",)]
    doors = [("inside", "key"), ("outside", "not key")]
    story = spec({"hall": hall, "stairs": [("door",), ("door",)], "door": doors}, flags=["key"])
    route = soup(report(story, 20)).select_one("#walkthrough details")
    assert route.summary.get_text() == "inside: 3 steps, 1 key choice"
    marked = [bool(step.select(".lm-marked")) for step in route.select("li")]
    assert marked == [True, False, False] and "leads to outside" in route.li.get_text()


@pytest.mark.parametrize(("unsettled", "shown"), [(0.5, True), (0.999, False)])
def test_bounds_that_say_nothing_are_left_out(unsettled, shown):
    story = lm.load_story(spec({"a": [("x",), ("y",)]}))
    facts = StoryFacts(playable(story), lm.sample(story, 20))
    vars(facts)["exact"] = lm.Odds(reason="it is large", bounds={}, unsettled=unsettled)
    table = next(endings_view(facts))
    assert any(row[5] for row in table.rows) == shown


def test_hundreds_of_one_fault_do_not_bury_another():
    halls = {f"hall{n}": [(f"pit{n}_{k}",) for k in range(20)] for n in range(20)}
    pits = {way[0]: [] for ways in halls.values() for way in ways}
    hub = [(hall,) for hall in halls] + [("end", "false"), ("spin",)]
    story = spec({"hub": hub, **halls, **pits, "spin": [("spin",)]})
    page = report(story, 20)
    assert sum(finding.topic == "dead end" for finding in page.findings) == 400
    cards = [card.h3.get_text() for card in soup(page).select("section > article")]
    assert len(cards) < 20 and any("A loop with no way out" in card for card in cards)
    assert "390 more findings" in words(page, "#findings") and len(page.html) < 400_000


def test_text_stays_text():
    story = lm.load_story(games.hostile())
    page = lm.report(story, lm.load_story(games.faulty()), name=games.HOSTILE, walks=50)
    parsed = soup(page)
    assert not parsed.select("script, b, i, u") and "\x07" not in page.html
    assert parsed.h1.get_text() == games.SHOWN
    assert f"The bible says: “{games.SHOWN}”" in words(page, "#findings")


def test_only_html_values_are_markup():
    made = el("p.a", "<", [Html("<br>"), None, ("&",)], title='"')
    assert made.source == '<p class="a" title="&quot;">&lt;<br>&amp;</p>'


def test_a_command_survives_the_shell():
    path = ("-a.b", "it's.$x", "码头.走~2")
    said = replay_command(["my story.yaml"], path)
    assert shlex.split(said) == ["ludometry", "replay", "my story.yaml", "--", *path]


def test_the_page_is_the_same_in_every_process_and_needs_no_pandas_or_matplotlib():
    script = (
        "import sys, hashlib, ludometry as lm\n"
        f"story = lm.load_story({games.faulty()!r})\n"
        "pages = [lm.report(game, game, walks=9, runs=9) for game in (story, lm.load_deck())]\n"
        "assert not {'pandas', 'matplotlib', 'IPython', 'bink'} & sys.modules.keys()\n"
        "print(hashlib.sha256(''.join(page.html for page in pages).encode()).hexdigest())"
    )
    both = lm.load_story(games.faulty()), lm.load_deck()
    here = "".join(lm.report(game, game, walks=9, runs=9).html for game in both)
    there = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert there.strip() == hashlib.sha256(here.encode()).hexdigest()
