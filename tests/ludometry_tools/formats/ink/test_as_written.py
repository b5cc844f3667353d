"""Corners of ink on which a runtime can mislead. The answers are those of inkle's runtime."""

import ctypes
import json
import platform

import psutil
import pytest

import ludometry as lm
from tests.ludometry_tools.formats.ink.support import endings, errors

KIT = "LIST inv = (rope), map, key\n"
TIES = "LIST A = a1\nLIST B = b1\nVAR v = ()\n"
HAS = "=== function has(x)\n{x ? rope: <> rope.}"
GREET = "=== function greet\nHello.\n"


@pytest.fixture(autouse=True)
def _silent(capfd):
    yield
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("LIST rank = knight = 3, bishop = 3\n{rank(3)} {LIST_ALL(rank)}", "knight knight, bishop"),
        (TIES + "~ v += b1\n~ v += a1\n{LIST_MIN(v)} {LIST_MAX(v)} {v}", "b1 b1 a1, b1"),
        (TIES + "~ v += a1\n~ v += b1\n{LIST_MIN(v)} {LIST_MAX(v)}", "a1 a1"),
        (KIT + "~ inv = ()\n{LIST_INVERT(inv)}", "rope, map, key"),
        (KIT + "{LIST_RANGE(LIST_ALL(inv), map, 9)} [{LIST_RANDOM(inv - rope)}]", "map, key []"),
        ("LIST mood = angry = -1, (calm = 0), glad\n~ mood--\nShe is {mood}.", "She is angry."),
        ("~ temp said = greet()\n[{said}{said: true}]\n-> END\n" + GREET, "Hello.\n[]"),
        ("{f(greet())}\n-> END\n=== function f(x)\n~ return 7\n" + GREET, "Hello.7"),
        (KIT + "VAR call = -> greet\n{call()} Yes.\n-> END\n" + GREET, "Hello. Yes."),
        (
            "VAR g = 3\n-> t ->\n-> END\n== t\n->-> inn(g)\n== inn(ref gold)\n-> shop(gold)\n"
            "== shop(ref gold)\n~ gold--\n{g} -> END",
            "2",
        ),
        (KIT + "-> a(inv)\n== a(ref t)\n-> b\n== b\n~ temp t = ()\n[{LIST_ALL(t)}] -> END", "[]"),
        ("{-1 / 2} {-7 % 3}", "0 -1"),
        ("{true:\n  You are\n} <> {true:\n  home.\n}", "You are home."),
        (KIT + "One\n{has(inv)}\n-> END\n" + HAS, "One rope."),
        (KIT + '~ temp t = "{has(inv)}"\nOne\n{has(inv)}\nEnd. -> END\n' + HAS, "One rope.\nEnd."),
        (KIT + 'One\n~ temp t = "{inv}"\n<> {t}. -> END', "One rope."),
        (KIT + "{f()}.\n-> END\n=== function f\n{inv} {inv ? map: map}\n{inv ? key: key}", "rope."),
    ],
)
def test_what_is_printed(ink, source, said):
    played = lm.replay(ink(source), [])
    assert (played.last.text, played.walk.error) == (said, None)
    assert played.walk.closing == said.splitlines()[-1]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (KIT + "{inv * 2}", "between a list and something that is not one"),
        (KIT + "{inv ? 2}", "between a list and something that is not one"),
        (KIT + "VAR n = 2\n{n ? rope}", "between a list and something that is not one"),
        ("~ temp said = greet()\n{said + 1}\n-> END\n" + GREET, "function that returns nothing"),
    ],
)
def test_what_ink_forbids_is_still_an_error(ink, source, words):
    assert words in lm.replay(ink(source), []).walk.error


def test_a_random_item_is_any_item(ink):
    story = ink(KIT + "{LIST_RANDOM(LIST_ALL(inv))}", ending_line=True)
    found = endings(lm.sample(story, 300))
    assert set(found) == {"rope", "map", "key"} and min(found.values()) > 70


def test_a_list_that_is_set_empty_keeps_its_origin(ink):
    story = ink(KIT + "{LIST_INVERT(inv)}", variables={"inv": "()"})
    assert lm.replay(story, []).last.text == "rope, map, key"


def test_greedy_sees_what_an_emptied_list_lacks(ink):
    source = KIT + "VAR score = 0\n~ inv = ()\n* [Two]\n  ~ score = 2\n"
    source += "* [Count]\n  ~ score = LIST_COUNT(LIST_INVERT(inv))\n- -> END"
    [walk] = lm.sample(ink(source, affinity=["score"]), 1, "greedy").walks
    assert walk.path == ("top-level.count",)


@pytest.mark.parametrize("said", ["", "Words.\n"])
@pytest.mark.parametrize("way", ["dead", "dead.later", "dead.later.label"])
def test_the_last_knot_entered_names_the_ending(ink, said, way):
    source = f"* [Fight] -> victory\n== victory\n{said}-> {way}\n== dead\n-> later\n= later\n"
    source += f"Skipped.\n- (label) {said}-> credits\n== credits\nThanks. -> END"
    assert set(endings(lm.sample(ink(source, ending_knots=["victory", "dead"]), 2))) == {"dead"}


def compiled(tmp_path, content, version=21, name="story.ink.json", wrap="{}"):
    text = json.dumps({"inkVersion": version, "root": [[*content, None], "done", None]})
    (tmp_path / name).write_text(wrap.format(text.replace("\\t", "\t")), "utf-8")
    return tmp_path / name


@pytest.mark.parametrize("version", [18, 19, 20])
def test_tags_of_older_versions(tmp_path, version):
    path = compiled(tmp_path, ["^You win. ", {"#": "ending: won"}, "\n", "end"], version)
    played = lm.replay(lm.load_ink(path, ending_tag="ending"), [])
    assert (played.last.text, played.walk.ending) == ("You win.", "won")


def test_a_web_export_with_a_raw_tab(tmp_path):
    path = compiled(tmp_path, ["^Name:\tBob", "end"], 18, "story.js", "var storyContent = {};\n")
    assert lm.replay(lm.load_ink(path), []).last.text == "Name: Bob"


def test_a_choice_with_no_words_is_still_a_step(ink):
    story = ink("VAR on = true\n* {not on} [] Shut.\n* {on} [] Open.\n* [] Free.\n- -> END")
    found = {walk.path: walk.closing for walk in lm.sample(story, 12).walks}
    assert found == {("top-level.choice-2",): "Open.", ("top-level.choice-3",): "Free."}


def test_pictures_make_ids_that_can_be_typed(ink):
    story = ink("* [☀️] -> END\n* [🌙] -> END\n* [❤️ Love] -> END\n* [कहानी] -> END")
    ids = [step.partition(".")[2] for step in story.outline.options]
    assert ids == ["black-sun-with-rays", "crescent-moon", "love", "कहानी"]


def test_an_include_that_differs_in_case_gets_a_hint(ink, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/inn.ink").write_text("Hello.")
    if (tmp_path / "PARTS").exists():
        pytest.skip("This file system ignores case.")
    with pytest.raises(lm.InputError, match="letter case may matter"):
        ink("INCLUDE Parts/Inn.ink")


def test_a_ref_to_itself_costs_one_walk(ink):
    source = "~ temp gold = 3\n* [Rest] -> END\n* [Shop] -> shop(gold)\n"
    sample = lm.sample(ink(source + "=== shop(ref gold)\n~ gold--\n{gold} -> END"), 20)
    [error] = errors(sample)
    assert "gold is passed by ref" in error and endings(sample)


SHOP = "\n=== shop(ref gold)\n~ gold--\n{gold} -> END"


def test_a_parameter_that_is_passed_to_itself_is_an_error_too(ink):
    story = ink("-> inn(3)\n=== inn(gold)\n-> shop(gold)" + SHOP)
    assert "gold is passed by ref" in lm.replay(story, []).walk.error


def test_a_ref_that_comes_round_to_itself_plays_as_it_was_meant(ink):
    story = ink("~ temp gold = 3\n-> road(gold)\n=== road(ref purse)\n-> shop(purse)" + SHOP)
    assert lm.replay(story, []).last.text == "2"


def test_a_ref_to_a_global_may_keep_its_name_from_knot_to_knot(ink):
    source = "VAR g = 3\n-> inn(g)\n=== inn(ref gold)\n-> shop(gold)\n"
    assert lm.replay(ink(source + "=== shop(ref gold)\n~ gold--\n{g} -> END"), []).last.text == "2"


def test_a_temporary_that_is_declared_again_keeps_its_origin(ink):
    source = KIT + "- (top)\n~ temp t = ()\n[{LIST_ALL(t)}]\n~ t += rope\n{top < 2: -> top}"
    played = lm.replay(ink(source), [])
    assert (played.last.text, played.walk.warnings) == ("[]\n[rope, map, key]", ())


def test_a_recursive_function_may_word_a_choice(ink):
    source = KIT + "Here.\n* [Use {all(LIST_ALL(inv))}] -> END\n=== function all(l)\n"
    scene = lm.replay(
        ink(source + "{l: {LIST_MIN(l)} {all(l - LIST_MIN(l))}}", patience=0.1), []
    ).last
    assert (scene.text, scene.options[0].split()) == ("Here.", ["Use", "rope", "map", "key"])


@pytest.mark.parametrize(
    ("source", "choices"),
    [
        ('VAR s = "ab"\n- (again)\n~ s = s + s\n-> again', 0),
        (
            '{f("ab")}\n=== function f(s)\n~ return f("{two(s)}")\n=== function two(s)\n{s}{s}',
            0,
        ),
        # The limit comes to 80,000 characters, and 2 ** 17 is the first length beyond that.
        ('VAR s = "ab"\n- (again)\n~ s = s + s\n+ [More] -> again', 15),
        ('VAR s = "ab"\n- (again)\n~ s = "{s}{s}"\n+ [More] -> again', 15),
    ],
    ids=["in a loop", "in calls", "turn by turn", "by quoting"],
)
def test_a_string_that_keeps_doubling_is_stopped_by_its_length(ink, source, choices):
    [walk] = lm.sample(ink(source, patience=0.01), 1).walks
    assert (walk.outcome, len(walk.path)) == ("not_understood", choices)
    assert "worth of work" in walk.error.detail and "string that keeps" in walk.error.detail


def memory_in_use():
    """glibc is first made to give back what is free, in which growth would not show."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
    return psutil.Process().memory_info().rss


def test_with_great_patience_a_story_that_eats_memory_is_stopped(ink, monkeypatch):
    memory_in_use()
    monkeypatch.setattr("ludometry_tools.formats.ink.runtime.MEGABYTES", 20)
    source = "{deeper(1)}\n=== function deeper(n)\n~ return deeper(n + 1)"
    [walk] = lm.sample(ink(source, patience=600), 1).walks
    assert walk.outcome == "not_understood" and "more and more memory" in walk.error


def test_a_walk_that_is_stopped_leaks_nothing(ink):
    filler = "".join(f"== k{n}\n{'Words. ' * 30}\n* [On] -> k{(n + 1) % 300}\n" for n in range(300))
    story = ink("{RANDOM(1, 6)}\n- (again) -> again\n" + filler, patience=0.04)
    lm.sample(story, 20)
    before = memory_in_use()
    assert errors(lm.sample(story, 200, seed=5)).total() == 200
    assert memory_in_use() - before < 30e6
