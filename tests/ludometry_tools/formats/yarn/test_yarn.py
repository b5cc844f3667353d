"""Yarn Spinner: its own test plans, and what they do not cover."""

import os
from pathlib import Path

import pytest

import ludometry as lm
from tests.games.scripts.loading import findings, odds, status

from .plans import follow

CORPUS = Path(os.environ.get("LUDOMETRY_CORPUS", "nowhere"), "yarn")
ENDS = "title: good\n---\ngood\n===\ntitle: bad\n---\nbad\n===\n"
FORK = "\n<<if {}>>\n<<jump good>>\n<<endif>>\n<<jump bad>>"


def need_corpus():
    if not CORPUS.is_dir():
        pytest.skip("Set LUDOMETRY_CORPUS to test on other people's Yarn.")


@pytest.mark.corpus
def test_the_languages_own_plans(monkeypatch):
    need_corpus()
    # A plan is the whole game, and says what it sets, so there is nothing to guess at.
    monkeypatch.setattr("ludometry_tools.formats.yarn.load.leave_to_the_game", lambda *_: None)
    plans = sorted(CORPUS.glob("conformance/*.testplan"))
    checked = [follow(plan.with_suffix(".yarn"), plan.read_text("utf-8-sig")) for plan in plans]
    assert len(checked) >= 25 and sum(checked) > 250


@pytest.mark.corpus
def test_the_flags_that_a_first_run_suggests_open_up_a_game():
    need_corpus()
    story = lm.load_yarn(CORPUS / "examples" / "GhostyLads_Final.yarn")
    (advice,) = [finding for finding in findings(story) if finding.flags]
    assert status(story, "Ending") == "never"
    assert status(lm.entered(story, advice.flags[1::2]), "Ending") == "reachable"


def test_a_plan_can_fail(tmp_path):
    (script := tmp_path / "a.yarn").write_text("title: Start\n---\n{1 + 1}\n-> a\n    b\n===\n")
    assert follow(script, "line: `2`\noption: `a`\nselect: 1\nline: `b`") == 3
    with pytest.raises(AssertionError):
        follow(script, "line: `3`\noption: `a`\nselect: 1\nline: `b`")


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("0.1 + 0.2", "0.3"),
        ("1 / 3", "0.33333334"),
        ("-7 % 3", "-1"),
        ("true or false and false", "False"),
        ("round(2.5) + inc(1.2) + int(-1.5)", "3"),
        ("16777216 + 1", "16777216"),
        ("1 / 0", "Infinity"),
    ],
)
def test_numbers_are_yarns_own(yarn, expression, printed):
    assert lm.replay(yarn(f"{{{expression}}}"), []).last.text == printed


@pytest.mark.parametrize(
    ("test", "chance"),
    [("dice(6) > 4", 1 / 3), ("random() * 2 < 0.5", 0.25)],
)
def test_dice_have_exact_odds(yarn, test, chance):
    assert odds(yarn(FORK.format(test), ENDS)) == {"good": chance, "bad": 1 - chance}


def test_a_group_picks_by_its_saliency(yarn):
    body = "=> a\n    <<jump good>>\n=> b\n    <<jump bad>>"
    assert odds(yarn(body, ENDS)) == {"good": 0.5, "bad": 0.5}
    assert odds(yarn(body, ENDS, saliency="first")) == {"good": 1}
    assert odds(yarn(body.replace("b\n", "b <<if true>>\n", 1), ENDS)) == {"bad": 1}


def test_a_function_of_the_game_is_a_guess_only_if_it_decides_something(yarn):
    assert odds(yarn("<<if lucky()>>\nHello, {name()}.\n<<endif>>\n<<jump good>>", ENDS)) == {
        "good": 1
    }
    story = yarn(FORK.format("lucky()"), ENDS)
    (guess,) = lm.odds(story).guesses
    assert guess.flags == ("--external", "lucky=true", "--external", "lucky=false")
    assert guess.place.line == 3 and status(story, "good") == "reachable"
    given = yarn(FORK.format("lucky()"), ENDS, externals={"lucky": [True, False]})
    assert odds(given) == {"good": 0.5, "bad": 0.5}


def test_a_hub_of_many_topics_is_exact(yarn):
    topics = "".join(f"-> t{n} <<once>>\n    <<set $n += 1>>\n" for n in range(30))
    story = yarn(
        f"{topics}-> leave\n    <<jump end>>\n<<jump Start>>",
        f"title: end\n---{FORK.format('$n >= 10')}\n===\n{ENDS}",
    )
    assert odds(story) == {"good": 21 / 31, "bad": 10 / 31}


def test_entries_tags_and_a_bible(yarn):
    more = """
        title: shop
        ---
        <<set $key to true>>
        ===
        title: door
        ---
        -> Break in #crime
        -> Unlock <<if $key>>
            Home. #ending:home
        ===
        """
    story = yarn("Hello.", more, ending_tag="ending")
    (advice,) = [finding for finding in findings(story) if finding.flags[:1] == ("--entry",)]
    game = lm.entered(story, advice.flags[1::2])
    assert lm.shortest_paths(game)["home"] == ("enter:shop", "enter:door", "door.unlock")
    bible = lm.load_bible({"rules": [{"id": "oath", "forbids": "crime", "unless": "key"}]})
    assert lm.dissonance(game, bible=bible).broken[0].path == ("enter:door", "door.break-in")


def test_a_project_and_a_folder(tmp_path):
    (tmp_path / "old").mkdir()
    for name, title in {"a": "Start", "old/a": "Start", "old/b": "other"}.items():
        (tmp_path / f"{name}.yarn").write_text(f"title: {title}\n---\n===")
    with pytest.raises(lm.InputError, match="there is a node called Start already"):
        lm.load_yarn(tmp_path)
    (project := tmp_path / "p.yarnproject").write_text(
        '{"excludeFiles": ["old/a.yarn",], // why\n}'
    )
    assert (
        lm.load_yarn(project).outline.nodes
        == lm.load_yarn(tmp_path).outline.nodes
        == ("Start", "other")
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<<if $a>>", "never closed"),
        ("<<endif>>", "belongs to nothing"),
        ("<<if $a = 1>>\n<<endif>>", "To compare"),
        ("<<set a to 1>>", "begins with $"),
        ("<<wait 1", "not closed"),
        ("Hello {$a", "expected }"),
        ("-> <<if true>>", "no words"),
        ("<<if 1>>\n<<endif>>", "a number and a bool"),
        ("<<declare $a = $a + 1>>", "made from itself"),
    ],
)
def test_a_syntax_error_has_its_line_and_cause(yarn, body, words):
    with pytest.raises(lm.InputError, match="story.yarn: line 3: ") as error:
        yarn(body)
    assert words in str(error.value)
