"""Yarn as its compiler and its runtime have it. The answers are those of 2.4, 3.1 and 3.2."""

import json

import pytest

import ludometry as lm
from tests.games.scripts.loading import findings, odds

ENDS = "title: good\n---\ngood\n===\ntitle: bad\n---\nbad\n===\n"
OTHER = "title: B\n---\nin B\n===\n"
NUMBERED = "<<enum E>>\n<<case A>>\n<<case B>>\n<<endenum>>\n"


@pytest.fixture
def project(tmp_path):
    def load(version, body, more="", **options):
        (tmp_path / "s.yarn").write_text(f"title: Start\n---\n{body}\n===\n{more}", "utf-8")
        if version:
            (tmp_path / "g.yarnproject").write_text(json.dumps({"projectFileVersion": version}))
        return lm.load_yarn(tmp_path, **options)

    return load


def doubts(story):
    found = (finding for finding in findings(story) if finding.topic == "script")
    return [(each.severity, each.places[0].line, each.title) for each in found]


@pytest.mark.parametrize(
    ("version", "body", "more", "said"),
    [
        (3, "a\n<< stop >>\nb", "", "a b"),
        (3, "a\n<< stop>>\nb", "", "a"),
        (2, '<<jump {"Shop.Hi"}>>', "title: Shop.Hi\n---\nhi\n===", "hi"),
        (None, "<<return home>>\na", "title: 2nd-day\n---\nhi\n===", "a"),
        (2, "<<return home>>\n<<once>>\n<<detour B>>\n<<set>>\na", OTHER, "a"),
        (2, "=> a\n=> b", "", "=> a => b"),
        (2, "a <<if false>>", "", "a"),
        (3, "a <<if false>>\nb", "", "b"),
        (2, "<<jump A>>", "title: A\nwhen: next week\n---\na\n===", "a"),
        (4, "<<jump A>>", "title: A\nwhen: true // why\n---\na\n===", "a"),
        (3, "<<jump A>>", "title: A\n--- a\nb\n===", "a b"),
        (3, "-> a <<if false>>\nb", "", "b"),
        (3, r'{"a\"b"}', "", r"a\"b"),
        (3, NUMBERED + "<<set $n to 5>>\n<<set $n to E.B>>\n{$n}", "", "1"),
        (3, '<<enum E>>\n<<case A = "B">>\n<<endenum>>\n<<jump {E.A}>>', OTHER, "in B"),
        (3, '<<detour B>>\n{string(visited("B"))}', OTHER, "in B False"),
        (3, '<<detour B>>\n{visited("B")} {string(visited("B"))}', OTHER, "in B True True"),
        (3, "a #line:x\na #shadow:x", "", "a a"),
        (2, "a #shadow:x", "", "a"),
    ],
)
def test_what_is_said(project, version, body, more, said):
    assert lm.replay(project(version, body, more), []).last.text.replace("\n", " ") == said


def test_a_script_alone_goes_by_the_project_beside_it(project, tmp_path):
    project(2, "=> a")
    assert lm.replay(lm.load_yarn(tmp_path / "s.yarn"), []).last.text == "=> a"


def test_in_yarn_2_a_player_with_no_option_is_stuck(project):
    body = "<<set $a to dice(4) > 1>>\n-> Buy <<if $a>>\n<<jump good>>"
    found = lm.odds(story := project(2, body, ENDS))
    assert found.endings["good"] == pytest.approx(0.75)
    (fault,) = [finding for finding in findings(story) if finding.severity == "fault"]
    assert "stuck" in fault.title and fault.places[0].line == 4
    assert odds(project(3, body, ENDS)) == {"good": 1}


@pytest.mark.parametrize(("version", "said"), [(2, "False"), (3, "True")])
def test_whether_stop_ends_a_visit(project, version, said):
    story = project(version, "<<stop>>", 'title: A\n---\n{visited("Start")}\n===')
    assert lm.replay(lm.entered(story, ["A"]), ["enter:A"]).last.text == said


@pytest.mark.parametrize(
    "more",
    [
        "title: B\n---\n// later\n===",
        "title: B\nwhen: always\n---\nb\n===\ntitle: B\nwhen: false\n---\n===",
    ],
)
def test_an_empty_node_cannot_be_run(project, more):
    (walk,) = lm.sample(project(3, "<<jump B>>", more), 1).walks
    assert walk.outcome == "error" and "empty node" in walk.error


def test_a_node_that_only_a_header_asks_about_counts_no_visits(project):
    body = "<<detour B>>\n<<jump G>>"
    group = (
        'title: G\nwhen: visited("B")\n---\n<<jump good>>\n===\n'
        "title: G\nwhen: always\n---\n<<jump bad>>\n===\n"
    )
    story = project(3, body, group + OTHER + ENDS)
    assert odds(story) == {"bad": 1}
    assert doubts(story) == [("warning", 7, "Visits to `B` always count as none")]
    tracked = project(3, body, f"{group}tracking: always\n{OTHER}{ENDS}")
    assert odds(tracked) == {"good": 1} and not doubts(tracked)


@pytest.mark.parametrize(
    ("version", "body", "line", "words"),
    [
        (None, "Two paths.\n[[Take the left|Left]]", 4, "Yarn Spinner 1"),
        (None, '<<set $a to 1>>\n<<set $a to "x">>\n[[Left]]', 5, "Yarn Spinner 1"),
        (3, "-> a\n    \n-> b", 4, "empty, indented line"),
        (3, "Hello {$name}", 3, "what type $name is"),
        (3, "<<set $a to $b>>", 3, "what type $a is"),
        (3, "<<if f()>>\n<<endif>>\n{f() + 1}", 5, "f() gives a bool"),
        (3, "<<set $a += true>>", 3, "only numbers or text"),
        (3, '<<set $a to "x">>\n<<set $a -= "y">>', 4, "do not go together"),
        (3, NUMBERED + "{E.A + E.B}", 7, "only numbers or text"),
        (3, NUMBERED + "{visited(E.A)}", 7, "do not go together"),
        (3, "<<enum E>>\n<<case A = 1.5>>\n<<endenum>>", 4, "whole numbers"),
        (3, "<<enum String>>\n<<case A>>\n<<endenum>>", 3, "name is taken"),
        (2, "a #line:x\n-> b #line:x", 4, "used twice"),
        (4, "a #line:x #line:y", 3, "more than one"),
        (3, "a #line:x\na #shadow:x #line:y", 4, "more than one"),
        (3, "a #shadow:x", 3, "no line has the tag #line:x"),
        (3, "a #line:x\nb #shadow:x", 4, "same words"),
        (3, "{1} #line:x\n{1} #shadow:x", 4, "no {expression}"),
        (3, "<<wait 1>> #tag", 3, "not a command"),
        (3, "-> a #tag <<if true>>", 3, "before the tags"),
        (3, "a #", 3, "only tags"),
        (3, r"a \q", 3, r"\q is not an escape"),
        (3, r'{"a\nb"}', 3, r"write \\"),
        (3, "<<>>", 3, "must have words"),
        (3, "<<say a > b>>", 3, "no > among them"),
        (3, "<<call 1>>", 3, "one call of a function"),
        (3, "<<local x>>", 3, "reserved"),
        (3, "-> -> a", 3, "cannot begin with ->"),
        (4, "<<set $a to $a -1>>", 3, "minus sign"),
        (2, "<<declare $a = 1 + 1>>", 3, "plain value"),
        (2, "-> a <<once>>", 3, "in Yarn 3"),
        (2, NUMBERED, 3, "reserved"),
        (3, "a\n===\ntitle: A.B\n---\nb", 5, "cannot be a title"),
        (None, "=> a\n===\ntitle: A.B\n---\nb", 5, "cannot be a title"),
        (2, "a\n===\ntitle: A B\n---\nb", 5, "cannot be a title"),
        (4, "a\n===\ntitle: A\nsubtitle: a b\nwhen: always\n---\nb", 5, "subtitle"),
        (3, "a\n===\n# Chapter\ntitle: A\n---\nb", 5, "between two nodes"),
    ],
)
def test_what_is_refused(project, version, body, line, words):
    with pytest.raises(lm.InputError, match=f"s.yarn: line {line}: ") as error:
        project(version, body)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("version", "body", "severity", "line", "words"),
    [
        (3, "<<stop >>", "warning", 3, "sent to the game"),
        (3, "<<if($a)>>", "warning", 3, "sent to the game"),
        (2, "<<detour Start>>", "warning", 3, "sent to the game"),
        (3, "a\ntitle: B\n---\nb", "warning", 4, "shown as a line"),
        (3, "a\n===\ntitle: B \n---\nb", "warning", 5, "space after it"),
        (3, "[[Start]]", "warning", 3, "Yarn 1 link"),
        (3, '{visited("Strat")}', "warning", 3, "`Strat`"),
        (3, "<<set $a to f()>>", "note", 3, "what type $a is"),
        (3, "<<call f($a)>>", "note", 3, "what type $a is"),
        (3, "<<call f(1)>>\n<<call f(g(), 2)>>", "note", 4, "calls of `f` differ"),
        (3, NUMBERED + '<<call f("a")>>\n<<call f(E.A)>>', "note", 8, "calls of `f` differ"),
        (3, "<<set $a to $a -1>>", "note", 3, "minus sign"),
        (2, "<<declare $a = -1>>", "note", 3, "no minus"),
    ],
)
def test_what_is_played_with_a_finding(project, version, body, severity, line, words):
    (found,) = doubts(project(version, body))
    assert found[:2] == (severity, line) and words in found[2]


def test_what_only_looks_like_a_mistake(project):
    body = (
        "<<stop music>>\n<<return home>>\ntitle: Prologue\nBe a [[BIG SHOT]] // [[a|b]]\n"
        "<<set $a to $a-1>>\n{$a is -1} {name()}"
    )
    assert not doubts(project(2, body))


def test_a_type_may_be_given_elsewhere(project, tmp_path):
    assert lm.replay(project(None, "{$name}", variables={"name": "Ada"}), []).last.text == "Ada"
    (tmp_path / "v.yarn").write_text('title: V\n---\n<<declare $name = "">>\n===')
    assert [found[0] for found in doubts(lm.load_yarn(tmp_path / "s.yarn"))] == ["note"]


FILES = {
    "a": "a.yarn",
    "b": "B.YARN",
    "c": ".hidden/c.yarn",
    "d": "Old/d.yarn",
    "e": "Old/Deep/e.yarn",
    "f": "[x]/f.yarn",
    "g": "x/g.yarn",
    "h": "../Other/h.yarn",
}


@pytest.mark.parametrize(
    ("wanted", "unwanted", "nodes"),
    [
        ("**/*.yarn", None, "abcdefg"),
        ("**.yarn", None, "abcdefg"),
        ("*.yarn", None, "ab"),
        ("old/", None, "de"),
        (r"Old\*", None, "d"),
        ("/Old/**.yarn", None, "de"),
        ("[x]/*.yarn", None, "f"),
        ("../Other/*.yarn", None, "h"),
        ("**/*.yarn", "old", "abcfg"),
        ("**/*.yarn", "./O*/*", "abcfg"),
        ("**/*.yarn", "**/Deep/", "abcdfg"),
        ("*.yarn", "?.yarn", "ab"),
    ],
)
def test_patterns_are_those_of_dot_net(tmp_path, wanted, unwanted, nodes):
    for title, name in FILES.items():
        (file := tmp_path / "Game" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"title: {title}\n---\nHello.\n===")
    fields = {"SourceFiles": [wanted], "excludeFiles": [unwanted] if unwanted else []}
    (path := tmp_path / "Game" / "g.yarnproject").write_text("/* a * b */" + json.dumps(fields))
    assert "".join(sorted(lm.load_yarn(path).outline.nodes)) == nodes


def test_projects_in_subfolders(tmp_path):
    for name in "One", "Two":
        (tmp_path / name).mkdir()
        (tmp_path / name / "s.yarn").write_text(f"title: {name}\n---\n<<declare $a = 1>>\n===")
    (tmp_path / "One" / "p.yarnproject").write_text("{}")
    assert lm.load_yarn(tmp_path).outline.nodes == ("One",)
    (tmp_path / "Two" / "q.yarnproject").write_text("{}")
    with pytest.raises(lm.InputError, match="projects: One/p.yarnproject and Two/q.yarnproject"):
        lm.load_yarn(tmp_path)


def test_a_project_from_before_they_were_json(tmp_path):
    (tmp_path / "s.yarn").write_text("title: Start\n---\n=> {$gold}\n===")
    (tmp_path / "p.yarnproject").write_text("title: Program\n---\n<<declare $gold = 7>>\n===")
    assert lm.replay(lm.load_yarn(tmp_path), []).last.text == "=> 7"
