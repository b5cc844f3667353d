"""Each error at its line, in a writer's words: two faults as two findings, and one as one."""

import pytest

import ludometry as lm
from ludometry_tools.formats.ink.compiler import compile_ink

pytestmark = pytest.mark.usefixtures("inkjs")

HALL = """\
VAR coins = 2
-> hall
=== hall ===
* [Look]
  Dust.
  * * {coins >= 7} [Sweep] -> END
* [Wait]
  Quiet.
  * * {not (hall or coins + 1 == 3)} [Hum] -> END
"""


def serious(story, walks=200):
    found = [f for f in lm.report(story, walks=walks).findings if f.severity != "note"]
    return sorted(found, key=lambda finding: finding.places[0].line or 0)


def as_json(tmp_path):
    (path := tmp_path / "story.json").write_text(compile_ink(tmp_path / "story.ink").json, "utf-8")
    return lm.load_ink(path)


def test_two_empty_menus_are_two_faults_with_their_gates(ink):
    look, wait = serious(ink(HALL))
    assert [[place.line for place in f.places] for f in (look, wait)] == [[6], [9]]
    assert "the menu was empty" in look.title and look.id != wait.id
    assert "“Sweep” needs `coins >= 7` (coins is 2)" in look.detail
    assert "`not (hall or coins + 1 == 3)`" in wait.detail


def test_compiled_json_gives_the_nearest_words(ink, tmp_path):
    ink(HALL)
    details = sorted(finding.detail for finding in serious(as_json(tmp_path)))
    assert ["“Quiet.”" in details[0], "“Dust.”" in details[1]] == [True, True]
    assert all("source" in detail and "For line numbers" in detail for detail in details)


def test_a_hub_that_runs_dry_is_placed_at_its_gather_with_its_threads(ink):
    source = "-> inn\n== inn\nWarm.\n- (top)\n<- news\n* [Ale]\n* [Bread]\n- -> top\n"
    [fault] = serious(ink(source + "== news\n* [News?] -> inn.top"))
    assert fault.places[0].line == 4 and fault.detail.count("was used up") == 3


def test_a_fallback_that_was_taken_is_no_empty_menu(ink):
    [fault] = serious(ink("-> a\n== a\n* -> b\n== b\nOne.\nTwo."))
    assert fault.places[0].line == 6 and "nothing follows this line" in fault.title


def test_a_tunnel_with_no_way_back_says_so(ink):
    [fault] = serious(ink("-> a ->\n-> END\n== a\nOne."))
    assert fault.places[0].line == 4 and "->->" in fault.detail


@pytest.mark.parametrize(
    ("rest", "node", "lines"),
    [
        ("Dust.\n-> attic", "attic", [5, 7]),
        ("+ -> attic", "attic", [5, 6]),
        ("-> roof\n== roof\n-> attic", "attic", [5, 8]),
    ],
)
def test_a_loop_is_one_fault_wherever_it_is_entered_from(ink, rest, node, lines):
    source = "* [Left] -> hall\n* [Right] -> hall\n== hall\n-> attic\n== attic\n" + rest
    [fault] = [f for f in serious(ink(source), 10) if f.severity == "fault"]
    assert f"in {node}: no choice and no end" in fault.title
    assert [place.line for place in fault.places] == lines


def test_a_function_that_runs_away_is_a_warning_at_its_line(ink):
    source = "{spin()} -> END\n== function spin\n~ spin()"
    [stopped] = [f for f in serious(ink(source, patience=0.05), 5) if f.topic == "not understood"]
    assert (stopped.severity, stopped.places[0].line) == ("warning", 2)


def test_knots_that_only_a_variable_leads_to_are_not_taken_for_functions(ink, tmp_path):
    source = "VAR next = -> cellar\n-> next\n== cellar\nNo end.\n== attic\nNobody comes.\n"
    for story in (ink(source + "== function unused\n~ return 1"), as_json(tmp_path)):
        sample = lm.sample(story, 2)
        assert [item.id for item in lm.coverage(story, sample).of("node", "never")] == ["attic"]
        assert "(in cellar" in sample.walks[0].error
