"""What fails a gate, and what a comparison may call mended."""

import json
from pathlib import Path

import pytest

from tests.games.stories.generate import counter, spec
from tests.ludometry_tools.cli.test_gate import SAMPLED, brawl, changes, compiler, gate, ink, save  # noqa: F401

FEW = "--walks 40"


def test_strict_fails_on_a_fault_within_the_usual_threshold(run):
    story = brawl("inn.2")
    story["world"]["lore"] = [{"id": f"fact{n}", "known_when": "true"} for n in range(3)]
    save(story)
    assert "That is within the threshold" in run("dissonance tale.json").out
    done = run("check tale.json --strict")
    assert done.status == 1 and "1 fault" in done.out
    allowed = run("check tale.json --strict --tau 1")
    assert allowed.status == 0 and "fault" not in allowed.out and "allowed by --tau" in allowed.out
    assert run("check tale.json --strict --tau 0").status == 1


def test_a_long_story_is_not_said_to_circle(run, ink):  # noqa: F811
    ink("-> book\n== book\n" + "Line.\n* [Next]\n-\n" * 510 + "The end.\n-> END\n", "")
    assert run("check old.ink --strict --walks 2").status == 0
    cut = run(f"check old.ink --strict --walks 2 --step-limit 500 {SAMPLED}")
    assert cut.status == 1 and "step limit" in cut.out and "circling" not in cut.out


def rooms(count, vault):
    """A story whose vault opens for just one of all the ways through its rooms."""
    numbers = range(count)
    text = "".join(f"VAR f{n} = false\n" for n in numbers)
    text += "".join(f"* [Take {n}]\n  ~ f{n} = true\n* [Leave {n}]\n-\n" for n in numbers)
    test = " && ".join(f"f{n}" for n in numbers)
    return f"{text}{{{test}: -> vault}}\nOut.\n-> END\n== vault\n{vault}\n"


def test_a_story_that_was_not_searched_whole_is_said_so(run, ink):  # noqa: F811
    files = ink(rooms(12, "-> END"), rooms(12, "* {not f0} [Use it] -> END"))
    flags = "--walks 10 --state-budget 50"
    assert gate(run, *files, flags).json["searched"] is False
    for line in "--baseline known.json", "--against old.ink":
        out = run(f"check new.ink {line} {flags}").out
        assert "nothing new" not in out and "not searched whole" in out.splitlines()[-1]
    assert "not searched whole" in run(f"report new.ink --against old.ink {flags}").out


def test_a_story_that_is_no_longer_searched_whole_cannot_pass(run, ink):  # noqa: F811
    done = gate(run, *ink(rooms(2, "-> END"), rooms(12, "-> END")), "--walks 10 --state-budget 50")
    [new] = done.json["changes"]["new"]
    assert done.status == 1 and "no longer" in new["title"] and "--state-budget" in new["detail"]


def test_a_rare_new_error_fails_though_one_walk_met_it(run, ink):  # noqa: F811
    story = "* [Go] {{1 / RANDOM({}, 99)}} -> END\n"
    done = gate(run, *ink(story.format(1), story.format(0)), f"--walks 200 {SAMPLED}")
    [new] = done.json["changes"]["new"]
    assert done.status == 1 and 0 < new["seen"] < 5


CRASH = "{1 / n}"
HALL = """VAR n = 0
VAR key = false
-> hall
== hall
TOP
* [Take] TAKE
  ~ key = true
* [Pass] PASS
- -> side -> cellar
== side
* [Look] LOOK
- ->->
== cellar
* [Open] OPEN
* [Leave]
- LAST
-> END
== function halve
~ return 1 / n
"""


def hall(**parts):
    text = HALL
    for name in "TOP", "TAKE", "PASS", "LOOK", "OPEN", "LAST":
        text = text.replace(name, parts.get(name.lower(), ""))
    return text


@pytest.mark.parametrize(
    ("old", "new", "sort"),
    [
        ({"open": CRASH}, {"open": CRASH, "top": CRASH}, "hidden"),
        ({"last": CRASH}, {"last": CRASH, "look": CRASH}, "hidden"),
        ({"last": "{halve()}"}, {"last": "{halve()}", "look": CRASH}, "hidden"),
        ({"last": "{key:{1 / n}}"}, {"last": "{key:{1 / n}}", "take": CRASH}, "hidden"),
        ({"last": CRASH}, {"last": CRASH, "look": "-> END"}, "hidden"),
        ({"open": CRASH}, {}, "gone"),
        ({"take": CRASH}, {"pass": CRASH}, "gone"),
        ({"take": CRASH}, {"open": CRASH}, "gone"),
        ({"open": CRASH, "pass": CRASH}, {"pass": CRASH}, "gone"),
    ],
)
def test_an_error_is_gone_only_if_it_was_mended(run, ink, old, new, sort):  # noqa: F811
    found = changes(gate(run, *ink(hall(**old), hall(**new)), FEW))
    assert found.keys() & {"gone", "hidden", "unsure_gone"} == {sort}
    saved = json.loads(Path("known.json").read_bytes())
    del saved["paths"]
    save(saved, "known.json")
    # With no path to play again, any new stop may be what hides it.
    blind = changes(run(f"check new.ink --baseline known.json --json {FEW}"))
    assert blind.get("new") == found.get("new")
    assert blind["hidden" if "new" in found else sort] == found[sort]


@pytest.mark.parametrize(
    ("name", "story"),
    [
        ("rpy", "label start:\n    call side\n    $ 1 / 0\nlabel side:\n    menu:\n{}    return\n"),
        ("yarn", "title: Start\n---\n<<detour side>>\n{{1 % 0}}\n===\ntitle: side\n---\n{}===\n"),
    ],
)
def test_a_crash_in_a_called_scene_hides_one_in_its_caller(run, name, story):
    menu, crash = {
        "rpy": ('        "Look":\n            {}\n', "$ [][0]"),
        "yarn": ("-> Look\n    {}\n", "{2 % 0}"),
    }[name]
    Path(f"old.{name}").write_text(story.format(menu.format('"Fine."')))
    Path(f"new.{name}").write_text(story.format(menu.format(crash)))
    assert changes(gate(run, f"old.{name}", f"new.{name}", FEW)).keys() == {"new", "hidden"}
    out = run(f"check new.{name} --baseline known.json {FEW}").out
    assert "not counted as mended" in out and "gone:" not in out
    run(f"report new.{name} --against old.{name} {FEW}")
    page = Path("report.html").read_text("utf-8")
    assert "Not counted as mended" in page and ">Gone<" not in page


def test_a_gate_that_now_opens_is_mended_though_few_walks_pass_it(run):
    story = (
        'default key = False\nlabel start:\n    menu:\n        "Take":\n            $ key = {}\n'
    )
    story += '        "Pass":\n            pass\n    menu:\n        "Open" if key:\n'
    story += '            pass\n        "Leave":\n            pass\n'
    Path("old.rpy").write_text(story.format(False))
    Path("new.rpy").write_text(story.format(True))
    assert changes(gate(run, "old.rpy", "new.rpy", FEW)).keys() == {"gone"}


def test_no_kind_of_finding_is_mended_by_shutting_the_way_to_it(run):
    def story(gate):
        ways = {"a": [("x",), ("b", gate)], "b": [("pit",), ("m",), ("x", "false"), ("x",)]}
        data = spec(ways | {"pit": [], "m": [("m",)]})
        data["dialogue"][1]["options"][3]["tags"] = ["rough"]
        return data | {"world": brawl()["world"]}

    found = changes(gate(run, save(story("true"), "old.json"), save(story("false")), FEW))
    kinds = {id.partition(":")[0] for id in found["hidden"]}
    assert "gone" not in found and kinds == {"dead end", "loop", "never taken", "broken"}


def test_a_break_that_is_no_longer_decided_is_not_mended(run):
    ways = {"a": [("a", None, "n += 1"), ("x", "n > 30"), ("y",)]}
    story = spec(ways, counters={"n": counter(0, 40, 0)}) | {"world": brawl()["world"]}
    story["dialogue"][0]["options"][1]["tags"] = ["rough"]
    run("check --write-baseline known.json", save(story))
    done = run(f"check tale.json --baseline known.json --json {SAMPLED}")
    assert done.status == 1 and "gone" not in changes(done)
    assert "no longer decided" in done.json["changes"]["hidden"][0]["title"]


def test_a_baseline_from_the_first_release_still_gates(run):
    known = {"broken: rule peace at inn to yard": "The peace rule is broken by inn.2"}
    saved = {"format": 1, "baseline_of": "story", "sample": 20000, "searched": True}
    save(saved | {"faults": known, "warnings": {}, "follows_from": {}, "uncertain": []}, "k.json")
    assert run("check --baseline k.json", save(brawl("inn.2"))).status == 0
    assert run("check --baseline k.json", save(brawl("inn.2", "yard.1"))).status == 1
