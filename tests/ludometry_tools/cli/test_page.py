"""The reference page keeps in step with the parser and with the JSON."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import ludometry as lm
from ludometry.kernel.strategies import BASELINE, STRATEGIES
from ludometry_tools.cli import flags
from ludometry_tools.cli.grammar import COMMANDS
from ludometry_tools.cli.parser import build, parse
from ludometry_tools.formats.story import PlayedStory
from tests.book.pages import ROOT
from tests.ludometry_tools.formats.ink.conftest import compiler  # noqa: F401

PAGE = (ROOT / "book/reference/command-line.md").read_text(encoding="utf-8")
TAKERS = re.compile(r"[Tt]aken by ([^.]*)\.")
#: For each flag on the page, the commands that it or its group is said to be taken by, and its
#: example.
FLAGS = {
    flag: (set(re.findall(r"`(\w+)`", (TAKERS.search(text) or TAKERS.search(group))[1])), example)
    for group in PAGE.split("\n### ")
    for flag, text, example in re.findall(
        r"(?ms)^`(--[a-z0-9-]+)[^\n]*\n: (.*?)^  ludometry ([^\n]*)", group
    )
}
GAME = """\
EXTERNAL roll()
VAR coins = 0
VAR fate = "adrift"
-> gangway
=== gangway ===
* [Pay]
    {roll() + coins > 3: -> won}
    -> lost
* [Leave] -> lost
=== won ===
~ fate = "home"
Across. # ending: rescued
-> END
=== lost ===
Left behind. # ending: stranded
-> END
=== function roll ===
~ return 1
"""


def test_the_page_has_every_command_and_flag_and_no_other():
    top, parsers = build()
    assert sorted(re.findall(r"^### (\w+)$", PAGE, re.MULTILINE)) == sorted(COMMANDS)
    known = {flag for parser in (top, *parsers.values()) for flag in parser._option_string_actions}
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z0-9-]*", PAGE)) == known - {"-h", "-o"}
    assert (*STRATEGIES, "seek", BASELINE) == flags.STRATEGIES


def keys(data):
    """Every key at any depth, but for those that are the story's own names."""
    if isinstance(data, list):
        return {key for item in data for key in keys(item)}
    if not isinstance(data, dict):
        return set()
    named = "distribution|sampled_|seen|changes|values|unknown|source_lines|policies|^cards$"
    named += "|^(odds|intervals|figures|by_ending|closings)$"
    inner = [v for k, v in data.items() if not re.search(named, k)]
    return {key for key in data if "." not in key} | keys(inner)


@pytest.mark.parametrize(
    "line",
    [
        *(f"{name} story.yaml --walks 1" for name in ("endings", "coverage", "check", "report")),
        *("dissonance story.yaml", "dissonance story.yaml --state-budget 1"),
        *("replay story.yaml bridge.pay", "rhythm deck.yaml"),
        *("choices story.yaml", "length story.yaml --walks 9"),
        "tune deck.yaml --target win=500 --within 100 --vary enemyHp --runs 200",
        *("skill deck.yaml --runs 9 --encounters 2", "cards deck.yaml --runs 9 --encounters 9"),
    ],
)
def test_the_page_names_every_json_key(run, edit, line):
    edit("story.yaml", "if: ticket ", "# ")
    edit("story.yaml", "dialogue:\n", "dialogue:\n  - {id: pit}\n")
    edit("story.yaml", "to: town", "to: pit")
    names = [line.split()[0], *["endings"] * line.startswith("coverage")]
    names += ["check", "Findings"] * (names[0] in ("check", "report"))
    names += ["Findings"] * (names[0] == "tune")
    text = "".join(PAGE.partition(f"# {name}\n")[2].partition("\n#")[0] for name in names)
    assert [key for key in keys(run(f"{line} --json").json) if f"`{key}`" not in text] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_help_parse(run, command):
    done = run(f"{command} --help")
    examples = re.findall(r"^  ludometry (.*)", done.out, re.MULTILINE)
    assert done.status == 0
    assert {parse(example.split()).command for example in examples} == {command}


def test_the_examples_on_the_page_run(run):
    examples = re.findall(r"^ludometry (.*)", PAGE, re.MULTILINE)
    assert [run(example).status for example in examples] == [0] * 6


def test_the_finding_on_the_page_is_the_starters(run, edit):
    edit("story.yaml", "if: ticket ", "# ")
    shutil.copy("story.yaml", "mine.yaml")
    assert f"\n{run('check mine.yaml').out.splitlines()[0]}\n" in PAGE


def test_each_flag_says_which_commands_take_it():
    takers = {}
    for command, parser in build()[1].items():
        for flag in set(parser._option_string_actions) - {"-h", "--help", "-o"}:
            takers.setdefault(flag, set()).add(command)
    assert {flag: commands for flag, (commands, _) in FLAGS.items()} == takers


@pytest.mark.parametrize("flag", FLAGS)
def test_each_flag_has_an_example_that_runs(run, request, monkeypatch, tmp_path, flag):
    example = FLAGS[flag][1]
    monkeypatch.setattr(PlayedStory, "walks", 20, raising=False)
    if "game.ink" in example:
        pytest.importorskip("bink")
        request.getfixturevalue("compiler")
    (tmp_path / "game.ink").write_text(GAME, "utf-8")
    shutil.copytree(lm.CONFIG, "config")
    for starter, name in [("story", "mine"), ("story", "old"), ("deck", "cellar")]:
        shutil.copy(f"{starter}.yaml", f"{name}.yaml")
    Path("log.csv").write_text("player,result,actions\nann,won,3\n", "utf-8")
    if flag == "--baseline":
        run(FLAGS["--write-baseline"][1])
    done = run("", *shlex.split(example), *["--runs", 9] * example.startswith("cards"))
    assert flag in example.split() and done.status == 0, done.err


def test_help_before_a_command_gives_its_flags(capsys):
    with pytest.raises(SystemExit):
        parse(["help", "check"])
    assert "--write-baseline" in capsys.readouterr().out
