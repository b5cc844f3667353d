"""A command replaces what Ludometry wrote, and never a file that is, or has become, the user's."""

import json
import re
from pathlib import Path

import pytest

import ludometry as lm
from ludometry_tools.cli import overwriting

FEW = "--encounters 1 --runs 10"
#: A command, a file that it writes, and the function that does its work.
WRITERS = [
    ("report story.yaml --walks 9 -o index.html", "index.html", "report.assess"),
    ("export story.yaml --ink -o tale.ink", "tale.ink", None),
    ("schema story -o schema.json", "schema.json", None),
    ("tune story.yaml --target dry>=1 -o tuned.yaml", "tuned.yaml", "tune.lm"),
    ("check story.yaml --walks 9 --out .", "check.json", "check.open_any"),
    ("coverage story.yaml --walks 9 --out .", "coverage.csv", "coverage.open_story"),
    ("endings story.yaml --walks 9 --out .", "nm_03_1_ending_entropy.svg", "endings.open_story"),
    ("dissonance story.yaml --out .", "nm_09_3_threshold.csv", "dissonance.open_story"),
    ("rhythm deck.yaml --out .", "mech08_rhythm.json", "rhythm.open_deck"),
    (f"cards deck.yaml {FEW} --out .", "cards.csv", "cards.open_deck"),
]
THEIRS = {
    ".html": '<!DOCTYPE html>\n<html lang="en"><head>\n<title>My game</title></head></html>\n',
    ".json": '{\n  "$schema": "https://json-schema.org/draft/2020-12/schema",\n  "cards": []\n}\n',
    ".csv": "card,cost,damage\nStrike,1,6\n",
    ".svg": '<svg xmlns="http://www.w3.org/2000/svg"/>\n',
}
BASELINE = ("check story.yaml --walks 9 --write-baseline known.json", "known.json", "check.assess")


@pytest.fixture(autouse=True)
def _a_lost_cause(edit):
    """With a deck that cannot win, `cards` has no verdicts to make sure of."""
    edit("deck.yaml", "playerHp: 30", "playerHp: 1")
    edit("deck.yaml", "energy: 3", "energy: 1")


def folder():
    return {path: path.read_bytes() for path in Path().iterdir()}


def assert_refused(run, line, name):
    before, done = folder(), run(line)
    assert (done.status, done.out, folder()) == (2, "", before)
    assert f"{name}: this file exists" in done.err


@pytest.mark.parametrize(("line", "name", "work"), [*WRITERS, BASELINE])
def test_a_users_file_is_refused_before_any_work(run, monkeypatch, line, name, work):
    Path(name).write_text(THEIRS.get(Path(name).suffix, "A year's work.\n"))
    if work:
        monkeypatch.setattr(f"ludometry_tools.cli.commands.{work}", None)
    assert_refused(run, line, name)


@pytest.mark.parametrize(("line", "name", "_"), WRITERS)
def test_our_file_is_replaced_until_the_user_edits_it(run, edit, line, name, _):
    assert run(line).status == run(line).status == 0
    # As git checks it out on Windows.
    Path(name).write_bytes(Path(name).read_bytes().replace(b"\n", b"\r\n"))
    edit("story.yaml", "The Toll Bridge", "The Ford")
    assert run(line).status == 0
    ours = Path(name).read_bytes()
    assert b"\r" not in ours and b"The Toll Bridge" not in ours
    for edited in ours + b"More of it.\n", ours.replace(b"\n", b" \n", 5):
        Path(name).write_bytes(edited)
        assert_refused(run, line, name)


def without_fingerprint(path):
    text = re.sub(
        r"(,\n.*|\n<!-- |// )Ludometry fingerprint \w+( -->\n|\"|\n)", "", path.read_text()
    )
    assert "fingerprint" not in text
    path.write_text(text)


@pytest.mark.parametrize(
    ("line", "name", "_"), [row for row in [*WRITERS, BASELINE] if "tune" not in row[0]]
)
def test_a_file_without_a_fingerprint_goes_by_its_looks(run, edit, line, name, _):
    run(line)
    Path(".ludometry-written").unlink(missing_ok=True)
    without_fingerprint(Path(name))
    assert run(line).status == 0


def test_an_export_without_a_fingerprint_may_have_been_written_on(run, edit):
    run(line := "export story.yaml --ink -o tale.ink")
    without_fingerprint(Path("tale.ink"))
    edit("tale.ink", "The Toll Bridge", "The Ford")
    assert_refused(run, line, "tale.ink")


def test_one_kind_does_not_replace_another(run):
    run(BASELINE[0])
    assert_refused(run, "schema story -o known.json", "known.json")


def test_every_result_is_known_without_its_record(run):
    Path("log.csv").write_text("player,won,actions\nann,yes,3\n")
    for line in [
        *(f"{name} story.yaml --walks 9" for name in ("check", "coverage", "endings", "length")),
        *("choices story.yaml", "reach story.yaml dry", "replay story.yaml"),
        *("dissonance story.yaml", "tune story.yaml --target dry>=1", "rhythm log.csv"),
        *("rhythm deck.yaml", f"skill deck.yaml {FEW}", f"cards deck.yaml {FEW}"),
    ]:
        assert run(f"{line} --out out").status == 0, line
    Path("out/.ludometry-written").unlink()
    assert {path.stem for path in Path("out").iterdir()} == set(overwriting._RESULTS)
    for name in overwriting._RESULTS:
        overwriting.refuse_results(Path("out"), name)


def test_a_result_that_was_copied_without_its_record_and_edited_is_the_users(run):
    run(line := "coverage story.yaml --walks 9 --out out")
    Path("out/.ludometry-written").unlink()
    Path("out/coverage.csv").write_text(mine := Path("out/coverage.csv").read_text() + "My notes\n")
    assert run(line).status == 2 and Path("out/coverage.csv").read_text() == mine


def test_the_library_spares_a_users_files_too(run):
    deck = lm.load_deck("deck.yaml")
    page, fight = lm.report(deck, encounters=1, runs=10).html, lm.battle(deck)
    for name, save in {
        "index.html": lambda: lm.write_text("index.html", page),
        "tale.ink": lambda: lm.write_text("tale.ink", lm.to_ink(lm.load_story())),
        "mech01_battle.csv": lambda: lm.write_deck_artifacts(fight, "."),
        "nm_11_3_division.json": lambda: lm.write_division(".", lm.load_division(), []),
    }.items():
        Path(name).write_text("Mine.")
        before = folder()
        with pytest.raises(lm.InputError, match="this file exists"):
            save()
        assert folder() == before
        Path(name).unlink()
        assert save() == save()


def test_saved_json_is_what_the_command_prints(run):
    printed = run("check story.yaml --walks 9 --json --out .").json
    assert json.loads(Path("check.json").read_text("utf-8")) == printed
