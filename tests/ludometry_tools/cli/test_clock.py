"""With no flag no result depends on the clock, and a run that `--seconds` cut short says so."""

import math
from pathlib import Path

import pytest

import ludometry as lm
from ludometry.base import work
from ludometry.base.work import SECOND, Budget, spend
from tests.book.fast_clock import hurry
from tests.ludometry_tools.formats.ink.conftest import compiler, ink  # noqa: F401


def rooms(count, last="Out."):
    """A story with a flag in each room, and a last line that needs them all."""
    flags = [f"f{n}" for n in range(count)]
    lines = [f"VAR {flag} = false" for flag in flags] + ["VAR zero = 0"]
    for flag in flags:
        lines += [f"* [Take {flag}]", f"  ~ {flag} = true", f"* [Leave {flag}]", "-"]
    return "\n".join(
        [*lines, f"{{{' && '.join(flags)}: -> all}}", "-> END", "== all", last, "-> END"]
    )


def chain(count):
    menu = "* [Up]\n  ~ c = MIN(c + 1, 5)\n* [Down]\n  ~ c = MAX(c - 1, 0)\n"
    scene = "== n{0}\nScene {0}.\n" + menu + "- -> n{1}\n"
    scenes = "".join(scene.format(n, n + 1) for n in range(count))
    return f"VAR c = 0\n-> n0\n{scenes}== n{count}\n{{c > 2: Good.|Bad.}}\n-> END"


@pytest.fixture
def little_work(monkeypatch):
    """Budgets so small that a small story passes them."""
    monkeypatch.setattr("ludometry.engine.limits.SEARCH_WORK", SECOND // 20)
    monkeypatch.setattr("ludometry.engine.walks.sampling._WORK", SECOND // 10)
    monkeypatch.setattr("ludometry_tools.tuning.tune.WORK", SECOND // 5)


@pytest.mark.parametrize(
    "line",
    [
        "check rooms.ink",
        "endings rooms.ink",
        "coverage rooms.ink --strategy seek",
        "reach rooms.ink all",
        "choices rooms.ink",
        "length rooms.ink",
        "dissonance rooms.ink --bible bible.yaml",
        "tune story.yaml --target wet=990",
        "tune deck.yaml --target win=5 --target dead=900",
    ],
)
def test_a_command_that_passes_its_budgets_ignores_the_clock(run, little_work, monkeypatch, line):
    # A fraction keeps the story out of the array engine, which would solve it within the budgets.
    heavy = rooms(12).replace("= true", "= true\n  ~ zero += 0.5").replace("{f0", "{zero > 5 && f0")
    Path("rooms.ink").write_text(heavy)
    rule = "{id: few, enters: all, unless: 'f0 and f11'}"
    Path("bible.yaml").write_text(f"rules: [{rule}]")
    usual = run(line, "--json")
    assert usual.status in (0, 1) and ("work budget" in usual.out or "length" in line)
    hurry(monkeypatch.setattr)
    assert run(line, "--json") == usual


def test_a_short_sample_does_not_depend_on_what_was_played_before(ink, little_work):  # noqa: F811
    stories = ink(rooms(12)), lm.load_renpy(), lm.load_yarn()
    for story in stories:
        first = lm.sample(story, 5000)
        assert first.cut_short == "the sample passed its work budget" and len(first) > 1
        lm.report(story, walks=20)
        assert lm.sample(story, 5000) == first
        assert lm.sample(story, len(first) + 1, seconds=math.inf).walks[:-1] == first.walks


def test_work_that_prints_nothing_is_counted(ink, little_work):  # noqa: F811
    fib = "== function fib(n)\n{n < 2:\n~ return n\n}\n~ return fib(n - 1) + fib(n - 2)"
    light, heavy = (ink(f"~ temp x = fib({n})\n-> END\n{fib}") for n in (1, 12))
    assert len(lm.sample(light, 1000)) > 10 * len(lm.sample(heavy, 1000))


def test_conditions_that_fail_are_counted(ink, little_work, monkeypatch):  # noqa: F811
    monkeypatch.setattr("ludometry.engine.walks.sampling._IDLE", 1)
    light, heavy = (
        ink("VAR n = 0\n- (top)\n" + "{n > 3: Event.}\n" * tests + "+ [On] -> top")
        for tests in (1, 200)
    )
    walks = [len(lm.sample(story, 1000, step_limit=10)) for story in (light, heavy)]
    assert walks[0] > 10 * walks[1]


def test_the_work_of_a_search_is_in_step_with_length(ink):  # noqa: F811
    def searched(story):
        before = work._meter.work
        assert lm.explore(story).reason is None
        return work._meter.work - before

    short, long = searched(ink(chain(70))), searched(ink(chain(280)))
    assert long < 5 * short


def test_a_search_pays_for_the_size_of_what_it_copies(tmp_path):
    def work_with(items):
        script = f"default bag = [[n] for n in range({items})]\nlabel start:\n    menu:\n"
        script += '        "Drop":\n            $ bag.pop(0)\n        "Keep":\n            pass\n'
        (path := tmp_path / "bag.rpy").write_text(script)
        story, before = lm.load_renpy(path), work._meter.work
        lm.odds(story)
        return work._meter.work - before

    assert work_with(1000) > 10 * work_with(1)


def test_more_states_or_more_seconds_bring_more_work(ink, little_work):  # noqa: F811
    story = ink(rooms(8))
    assert lm.explore(story).reason == "the search passed its work budget"
    assert lm.explore(story, lm.Limits(states=10**7)).reason is None
    assert lm.explore(story, lm.Limits(seconds=math.inf)).reason is None


def test_a_budget_ends_with_the_one_around_it():
    with Budget(10):
        inner = Budget(100)
    spend(10)
    assert not inner.passed()
    spend(1)
    assert inner.passed() and not Budget(100).passed()


def test_static_analysis_is_in_step_with_length(ink):  # noqa: F811
    short, long = (ink(chain(count)).space().analyses.value_analysis._work for count in (30, 300))
    assert long < 13 * short


def test_static_analysis_that_gives_up_proves_nothing(ink, monkeypatch):  # noqa: F811
    monkeypatch.setattr("ludometry.engine.analysis.interpretation._MOST_WORK", 5)
    found = lm.reach(ink(rooms(3)), "all")
    assert found.status == "reachable" and "too many values" in found.reason


def test_the_step_limit_grows_with_the_story(ink):  # noqa: F811
    [walk] = lm.sample(ink(chain(510)), 1).walks
    assert (walk.outcome, len(walk.path)) == ("ending", 510)


def test_a_crash_that_only_a_whole_search_finds_fails_on_a_slow_machine(run, monkeypatch):
    Path("game.ink").write_text(rooms(9))
    assert run("check game.ink --walks 5 --write-baseline known.json").status == 0
    Path("game.ink").write_text(rooms(9, "{1 / zero}"))
    hurry(monkeypatch.setattr, times=200)
    done = run("check game.ink --walks 5 --baseline known.json")
    assert done.status == 1 and "division by zero" in done.out


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("check rooms.ink", 1),
        ("check story.yaml", 1),
        ("check rooms.ink --write-baseline known.json", 1),
        ("report rooms.ink -o page.html", 0),
        ("endings rooms.ink", 0),
        ("endings rooms.ink --strict", 1),
        ("coverage rooms.ink --strict", 1),
        ("reach rooms.ink all --strict", 1),
        ("choices rooms.ink", 0),
        ("length rooms.ink", 0),
        ("tune story.yaml --target wet=990", 1),
    ],
)
def test_a_run_that_seconds_cut_short_says_so_and_passes_no_gate(run, line, status):
    Path("rooms.ink").write_text(rooms(4))
    done = run(line, "--seconds", "1e-9", "--json")
    assert done.status == status and "cut this run short" in done.err
    assert done.json["cut_short"] and not done.json.get("passed")
    assert not Path("known.json").exists()


def test_seconds_that_are_enough_change_nothing(run):
    Path("rooms.ink").write_text(rooms(4))
    line = "check rooms.ink --walks 50 --json"
    assert run(line, "--seconds", 3600) == run(line)
