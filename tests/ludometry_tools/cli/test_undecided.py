"""Where a search gives up, every table still adds up and nothing prints `None`."""

import re
from pathlib import Path

import pytest

from ludometry.base.work import SECOND
from tests.games.stories.generate import counter, spec
from tests.ludometry_tools.cli.test_gate import compiler, save  # noqa: F401

BIBLE = "lore: [{id: a, says: secret, known_when: n < 900}]\nranges: {n: [0, 900]}\n"
INK = """VAR n = 0
-> hall
== hall
+ [Up]
  ~ n++
+ {n > 800} [Far] -> far
+ {n > 0} [Out] -> END
- -> hall
== far
A secret.
-> END
"""
YARN = """title: Start
---
<<declare $n = 0>>
-> Up
    <<set $n += 1>>
-> Far <<if $n > 800>>
    <<jump far>>
-> Out <<if $n > 0>>
    <<stop>>
<<jump Start>>
===
title: far
---
A secret.
===
"""
RENPY = """default n = 0
label start:
    menu:
        "Up":
            {}
        "Far" if {}:
            jump far
        "Out":
            return
    jump start
label far:
    "A secret."
    return
"""
STORIES = {
    "wide.ink": INK,
    "wide.yarn": YARN,
    "wide.rpy": RENPY.format("$ n += 1", "n > 800"),
    "persistent.rpy": RENPY.format(
        "$ persistent.done = True\n            return", "persistent.done"
    ),
    "puzzling.rpy": RENPY.format('$ exec("n = 1")', "n > 0"),
}
COMMANDS = ["check --verbose", "endings", "coverage", "dissonance", "choices", "length", "report"]


@pytest.fixture(autouse=True)
def _little_work(monkeypatch):
    """Walks hunt for what a search left undecided, and here in vain until their work is spent."""
    monkeypatch.setattr("ludometry.engine.limits.SEARCH_WORK", SECOND // 15)


@pytest.fixture(params=["wide.json", *STORIES])
def story(request, run):
    if request.param.endswith(".ink"):
        pytest.importorskip("bink")
        request.getfixturevalue("compiler")
    Path("bible.yaml").write_text(BIBLE)
    if request.param in STORIES:
        Path(request.param).write_text(STORIES[request.param])
        return request.param
    ways = {"a": [("a", None, "n += 1"), ("far", "n > 800"), ("x", "n > 0")], "far": [("y",)]}
    return save(spec(ways, counters={"n": counter(0, 1000, 0)}), request.param)


def flags(command, budget=3, more=""):
    bible = " --bible bible.yaml" * command.startswith(("check", "dissonance", "report"))
    sampled = "" if command == "dissonance" else " --walks 20"
    limit = "" if command in ("dissonance", "choices") else more
    return f"{command} --state-budget {budget}{bible}{sampled} {limit}"


@pytest.mark.parametrize(("budget", "more"), [(1, "--step-limit 1"), (8, "")])
def test_nothing_prints_none(run, story, budget, more):
    lines = [flags(command, budget, more) for command in COMMANDS]
    lines[-1] += f" --against {story}"
    for line in lines:
        done = run(line, story)
        assert done.status == 0, done.err
        page = Path("report.html").read_text("utf-8") if line.startswith("report") else ""
        assert not re.findall(r".{,40}\b(?:None|nan)\b.{,40}", done.out + done.err + page), line
    done = run(f"reach {story} far --state-budget {budget}")
    assert done.status == 0 and "None" not in done.out + done.err


def sums(rows):
    """For each row of counts, whether the first is the sum of the rest."""
    counts = [[int(n) for n in re.findall(r"\b\d+\b", row)] for row in rows]
    return [total == sum(parts) for total, *parts in counts]


def test_every_table_adds_up(run, story):
    out = run(flags("coverage", 30), story).out
    assert (
        sums(re.findall(r"(?m)^ +(?:Nodes|Knots|Labels|Options|Choices|Endings) .*", out))
        == [True] * 3
    )
    out = run(flags("dissonance"), story).out
    rows = re.findall(r"(?m)^  (?:broken|undecided|kept) +(?:domain|rule|lore|stance) ", out)
    assert len(rows) == int(re.search(r"Of (\d+) declaration", out)[1])
    run(flags("report", 30), story)
    page = Path("report.html").read_text("utf-8")
    table = re.search(r"(?s)>In all<.*?</table>", page)[0]
    rows = [re.sub("<.*?>", " ", row) for row in table.split("<tr")[1:]]
    assert len(rows) >= 3 and all(sums(rows))


def test_the_odds_of_a_loop_have_a_row(run):
    out = run(
        "endings --walks 20 --step-limit 9", save(spec({"a": [("x",), ("m",)], "m": [("m",)]}))
    ).out
    assert re.search(r"\(step limit\).* 500\.0‰", out)
