"""Small scripts whose results are known from Ren'Py 8.0.3 or its documentation."""

import shutil
from pathlib import Path

import pytest

import ludometry as lm
from tests.book.pages import ROOT
from tests.games.scripts.loading import findings, odds

GOOD, EVEN = {"good": 1}, {"good": 0.5, "bad": 0.5}
PLAIN = dict.fromkeys(
    [
        "call-empty-brackets",
        "from-store-import",
        "has-label-from",
        "interpolate-store",
        "local-label-scope",
        "no-substitutions",
        "python2-guess",
        "screen-continue",
    ],
    GOOD,
)
PLAIN |= {"sensitive-none": EVEN, "sensitive-overrides": EVEN}
BEYOND = dict.fromkeys(
    [
        "adjustment",
        "call-from-hud",
        "choice-arguments",
        "dyn-char",
        "filter-is-lazy",
        "full-restart-label",
        "modal-frame",
        "modal-on-top",
        "pause-arg",
        "run-alias-set",
        "screen-layer",
        "screen-sensitive",
        "timers",
        "transclude",
    ],
    GOOD,
)
BEYOND |= dict.fromkeys(
    ["modal-expression", "partial-action", "screen-tag", "zorder-over-modal"], EVEN
)
#: The line of each crash, with some of its words.
CRASHES = {
    "bad-interpolation": {6: "'coinz' is not defined", 8: "[name of pub?]"},
    "capital-speaker": {2: "'Alice' is not defined"},
    "character-overwritten": {10: "not callable"},
    "include-disabled": {3: "stuck"},
    "keys-are-no-list": {3: "not a list"},
    "local-label-missed-crash": {4: "no label `doors.garden`"},
    "percent": {3: "%"},
    "random-not-imported": {2: "'random' is not defined"},
    "text-tag": {4: "no text tag `{bold}`", 8: "%"},
}
#: The endings that walks come to, and the lines of the guesses that move their odds.
GOING_ON = {
    "curry-and-unrelated-class.rpy": ({"street", "cellar"}, set()),
    "game-counter.yarn": ({"Pass", "Fail"}, {7}),
    "game-sets-flag.yarn": ({"Thanks"}, set()),
    "name-in-dict.rpy": ({"inn", "road"}, set()),
    "name-rewritten-shared.rpy": ({"inn", "road"}, {7, 9, 18}),
    "new-context.rpy": ({"start"}, set()),
    "two-word-statement.rpy": ({"start", "tipped"}, set()),
    "typed-number.rpy": ({"start", "opened"}, {6}),
    "user-statement.rpy": ({"start", "yard"}, {10}),
}


@pytest.fixture
def case(tmp_path):
    """Each is played alone, since the files beside a script may define what it lacks."""

    def load(name):
        path = Path(shutil.copy(ROOT / "tests/games/scripts/cases" / name, tmp_path))
        return lm.load_yarn(path) if path.suffix == ".yarn" else lm.load_renpy(path)

    return load


def faults(story):
    return [finding for finding in findings(story) if finding.severity == "fault"]


@pytest.mark.parametrize("name", PLAIN)
def test_plain_script_is_right(case, name):
    story = case(f"{name}.rpy")
    assert odds(story) == PLAIN[name] and not faults(story)


@pytest.mark.parametrize("name", BEYOND)
def test_what_is_beyond_it_is_right_or_not_claimed(case, name):
    story = case(f"{name}.rpy")
    assert all(lm.reach(story, ending).status != "never" for ending in BEYOND[name])
    assert not lm.odds(story).exact or odds(story) == BEYOND[name]
    assert not faults(story)


@pytest.mark.parametrize("name", CRASHES)
def test_a_crash_is_a_fault_at_its_line(case, name):
    found = {fault.places[0].line: fault.title for fault in faults(case(f"{name}.rpy"))}
    assert found.keys() == CRASHES[name].keys()
    assert all(words in found[line] for line, words in CRASHES[name].items())


@pytest.mark.parametrize("name", GOING_ON)
def test_walks_go_on(case, name):
    story, (endings, lines) = case(name), GOING_ON[name]
    assert {walk.ending for walk in lm.sample(story, 100).walks} == endings
    assert {guess.place.line for guess in lm.odds(story).guesses} == lines
    assert not faults(story)


@pytest.mark.parametrize(
    ("setting", "fine"),
    [
        ("define config.name = 'Harbour'", False),
        ("define config.custom_text_tags['bold'] = print", True),
        ("init python:\n    config.custom_text_tags.update(bold=print)", True),
        ("define config.replace_text = str", True),
        ("define config.safe_text = True", True),
    ],
)
@pytest.mark.parametrize("whole", [False, True])
def test_a_wrong_tag_is_a_fault_unless_some_file_allows_it(tmp_path, setting, fine, whole):
    (tmp_path / "options.rpy").write_text(f"{setting}\n")
    (script := tmp_path / "script.rpy").write_text('label start:\n    "{bold}Stop{/bold}"\n')
    assert len(faults(lm.load_renpy(tmp_path if whole else script))) == (not fine)
