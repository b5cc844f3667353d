"""Source and compiled files, good and bad."""

import copy
import json
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import ludometry as lm
from ludometry_tools.formats.ink import compiler as compiling
from ludometry_tools.formats.registry import format_of
from tests.ludometry_tools.formats.ink.support import own_checks

FERRY = (lm.CONFIG / "last_ferry.ink.json").read_text("utf-8")


@pytest.fixture(autouse=True)
def _a_process_for_each_story(monkeypatch):
    """The other tests share one, but here the way that a compiler is run is the point."""
    monkeypatch.setattr(compiling, "subprocess", subprocess)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_compiled_ink_loads_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "渡船.json"
    path.write_text(json.dumps(json.loads(FERRY), indent=1), encoding, newline="\r\n")
    assert format_of(path).name == "ink" and not format_of(lm.CONFIG / "story_spec.json")
    assert lm.sample(lm.load_ink(path), 20).walks == lm.sample(lm.load_ink(), 20).walks


def test_includes_are_followed_in_any_encoding_and_nothing_is_written(compiler, tmp_path):
    (tmp_path / "game" / "第 一章").mkdir(parents=True)
    files = {
        "game/main.ink": (
            "utf-8-sig",
            "INCLUDE 第 一章/a.ink //\n/*\nINCLUDE no.ink\n*/\n-> a",
        ),
        "game/第 一章/a.ink": ("utf-16", "INCLUDE ../b.ink\n=== a\n-> b"),
        "b.ink": ("utf-8", "=== b\n雾 {7 / 2.0} {7 / 4.} {0.05 * 2}\n-> END"),
    }
    for name, (encoding, text) in files.items():
        (tmp_path / name).write_text(text, encoding, newline="\r\n")
    before = set(tmp_path.rglob("*"))
    assert (
        lm.sample(lm.load_ink(tmp_path / "game/main.ink"), 1).walks[0].closing == "雾 3.5 1.75 0.1"
    )
    assert set(tmp_path.rglob("*")) == before


def test_compile_errors_name_the_file_and_line(ink, tmp_path):
    (tmp_path / "two.ink").write_text("=== two\nText.\n-> nowhere\n", "utf-8")
    with pytest.raises(lm.InputError) as raised:
        ink("INCLUDE two.ink\n{missing}\n-> two")
    causes = {problem.place: problem.cause for problem in raised.value.problems}
    assert "missing" in causes["story.ink, line 2"] and "nowhere" in causes["two.ink, line 3"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Hi.\nINCLUDE gone.ink", "story.ink, line 2: there is no file 'gone.ink'"),
        ("INCLUDE story.ink\nHi.", "Recursive INCLUDE detected: 'story.ink'"),
    ],
)
def test_a_bad_include_is_refused(ink, source, message):
    with pytest.raises(lm.InputError, match=message):
        ink(source)


def test_inkjs_gives_the_line_of_each_knot_choice_and_error(ink, inkjs, tmp_path):
    (tmp_path / "two.ink").write_text(
        "=== two\nText.\n* Yes[.] -> two\n* [No]\n{1 / z}\n-> END", "utf-8"
    )
    story = ink("INCLUDE two.ink\nVAR z = 0\n* [Go] -> two")
    assert story.lines == {
        "top-level.go": "story.ink:3",
        "two": "two.ink:1",
        "two.yes": "two.ink:3",
        "two.no": "two.ink:4",
    }
    assert lm.sample(story, 1).walks[0].error == "division by zero (in two, two.ink:5)"


def test_compiler_warnings_are_passed_on(ink):
    story = ink("-> a\n=== a\nLoose end.")
    [warning] = lm.enforce(own_checks(story, lm.sample(story, 1)))
    assert warning.evidence.startswith("story.ink, line 3: Apparent loose end")


def test_with_no_compiler_the_error_says_how_to_get_one(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(compiling.VARIABLE, raising=False)
    with pytest.raises(lm.InputError, match="Inky.*npm install.*inklecate"):
        lm.load_ink(lm.CONFIG / "last_ferry.ink")
    assert lm.load_ink().outline.title == "The Last Ferry"


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a script")
def test_inklecate_is_used_where_it_is_installed(monkeypatch, tmp_path):
    stand_in = tmp_path / "inklecate"
    stand_in.write_text(
        f"#!{sys.executable}\n"
        "import sys\n"
        "flag, output, source = sys.argv[1:]\n"
        "assert flag == '-o'\n"
        "if 'Ferry' not in open(source).read():\n"
        "    print(f\"ERROR: '{source}' line 4: Expected a ferry\")\n"
        "    sys.exit(1)\n"
        f"open(output, 'w', encoding='utf-8-sig').write({FERRY!r})\n",
        "utf-8",
    )
    stand_in.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(compiling.VARIABLE, raising=False)
    assert lm.load_ink(lm.CONFIG / "last_ferry.ink").outline == lm.load_ink().outline
    (tmp_path / "bad.ink").write_text("Hi.", "utf-8")
    with pytest.raises(lm.InputError, match="bad.ink, line 4: Expected a ferry"):
        lm.load_ink(tmp_path / "bad.ink")


def test_with_no_bink_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "bink.story", None)
    with pytest.raises(lm.InputError, match="pip install"):
        lm.load_ink()


def program(*content):
    return json.dumps({"inkVersion": 21, "root": [[*content, None], "done", None], "listDefs": {}})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not JSON|empty"),
        (FERRY[:900], "line 1, column"),
        ("[" * 100_000, "nested too deeply"),
        ('{"start": "a"}', "not compiled ink"),
        ('{"inkVersion": 99, "root": []}', "versions 18 to 21"),
        ('{"inkVersion": 21}', "root: a container"),
        (program({"->": "nowhere"}), "'nowhere' leads nowhere"),
        (program({"*": 3}), "not an ink instruction"),
        (program("ev", {"^var": "x", "ci": 0}, {"VAR=": "x"}, {"VAR?": "x"}), "only be passed"),
        (program(2**40), "not an ink instruction"),
        (program("nonsense"), "is not an ink instruction"),
        (program(json.loads("[" * 200 + "null]" + ",null]" * 199)), "nested deeper"),
    ],
    ids=range(12),
)
def test_malformed_json_is_refused(tmp_path, capfd, text, message):
    (tmp_path / "bad.json").write_text(text, "utf-8")
    with pytest.raises(lm.InputError, match=f"bad.json.*({message})"):
        lm.load_ink(tmp_path / "bad.json")
    assert capfd.readouterr().err == ""


def test_a_panic_in_the_runtime_costs_one_walk(tmp_path):
    choices = {"c-0": ["ev", "pop", "/ev", None], "c-1": ["^Fine.", "end", None]}
    root = [[{"*": ".^.c-0", "flg": 0}, {"*": ".^.c-1", "flg": 0}, choices], "done", None]
    path = tmp_path / "panic.json"
    path.write_text(json.dumps({"inkVersion": 21, "root": root}), "utf-8")
    outcomes = {(walk.path, walk.outcome) for walk in lm.sample(lm.load_ink(path), 8).walks}
    assert outcomes == {(("top-level.choice",), "error"), (("top-level.choice-2",), "ending")}


def slots(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from slots(value[key])


PIECES = [holder[key] for holder, key in slots(json.loads(FERRY))]
ODD = [None, [], {}, -1, 0.5, "", "thread", "->->", "~ret", "du", "seq", ".^.^.^.^.^", {"c": True}]


@settings(
    derandomize=True,
    deadline=None,
    max_examples=int(os.environ.get("LUDOMETRY_FUZZ", 60)),
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.lists(
        st.tuples(st.integers(0, 10**6), st.sampled_from(PIECES) | st.sampled_from(ODD)),
        min_size=1,
        max_size=3,
    )
)
def test_damaged_json_is_refused_or_played_but_never_crashes(tmp_path, damage):
    data = json.loads(FERRY)
    for position, piece in damage:
        places = list(slots(data))
        holder, key = places[position % len(places)]
        holder[key] = copy.deepcopy(piece)
    (tmp_path / "damaged.json").write_text(json.dumps(data), "utf-8")
    try:
        story = lm.load_ink(tmp_path / "damaged.json", patience=0.05)
    except lm.InputError as error:
        assert error.problems
        return
    sample = lm.sample(story, 6, step_limit=20)
    assert len(sample) == 6
    for walk in sample.walks[:2]:
        assert lm.replay(story, walk.route).walk.path == walk.path
