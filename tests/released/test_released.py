"""Today's code keeps the promises of each release, and a broken one would be noticed."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import pytest
import yaml

import ludometry as lm

from . import command, figures, library, record
from .breaks import BREAKS
from .compare import losses

CHANGES = Path(__file__).parents[2] / "book/reference/changes.md"
RECORDS = {release: record.read(release) for release in figures.SAVED}
MANUAL = RECORDS[figures.LATEST]
CASES = {case: was for each in RECORDS.values() for case, was in each["figures"].items()}
LOADERS = {
    "story": lm.load_story,
    "deck": lm.load_deck,
    "revisions": lm.load_revisions,
    "expedition": lm.load_expedition,
    "division": lm.load_division,
    "bible": lm.load_bible,
}


@pytest.fixture(autouse=True)
def among_the_files():
    with record.among_the_files():
        yield


def unexcused(described):
    lost = losses(MANUAL, described)
    return [loss for loss in lost if not any(re.fullmatch(b, loss) for b in BREAKS.values())]


@pytest.mark.parametrize("part", [library, command], ids=["library", "command"])
def test_what_the_manual_shows_still_works(part):
    lost = unexcused(part.describe())
    assert not lost, "\n".join([f"Since {figures.LATEST}:", *lost])


def test_each_deliberate_break_is_named_in_the_changes():
    assert [words for words in BREAKS if words not in CHANGES.read_text("utf-8")] == []


@pytest.mark.parametrize("case", CASES)
def test_a_saved_file_gives_the_same_figures(case):
    assert figures.measure(case) == CASES[case]


def loaded_as(written, loaded):
    """The part of a loaded spec that its file speaks of, in the shape of the file."""
    if isinstance(written, list):
        return [loaded_as(*pair) for pair in zip(written, loaded, strict=True)]
    if not isinstance(written, dict):
        return loaded
    if isinstance(loaded, tuple):  # a deck that was written as a count for each card
        return {card: loaded.count(card) for card in loaded}
    if isinstance(loaded, Mapping):
        return {key: loaded_as(value, loaded[key]) for key, value in written.items()}
    renamed = {"if": "condition", "do": "effects"}
    return {k: loaded_as(v, getattr(loaded, renamed.get(k, k))) for k, v in written.items()}


@pytest.mark.parametrize("case", [case for case in CASES if case.split()[0] in LOADERS])
def test_a_saved_file_opens_whole(case):
    kind, name, *_ = case.split()
    written = yaml.safe_load(Path(name).read_text("utf-8"))
    if kind == "revisions":
        written = written["revisions"]
    assert loaded_as(written, LOADERS[kind](name)) == written


def test_a_lost_name_argument_and_field_are_noticed(monkeypatch):
    monkeypatch.setattr(lm, "__all__", [name for name in lm.__all__ if name != "skew"])
    monkeypatch.setattr(lm, "permille", lambda part, total: 0)
    monkeypatch.delattr(lm.Story, "option")
    assert set(unexcused(library.describe())) >= {
        "lm has lost skew",
        "lm.permille() has lost the parameter whole",
        "lm.permille() has a new parameter, total, with no default",
        "lm.Story has lost option",
    }


def test_a_lost_key_a_lost_flag_and_another_status_are_noticed(monkeypatch):
    monkeypatch.setattr(command, "OUTPUTS", "replay story.yaml bridge.pay gate.cross")
    monkeypatch.setattr(command, "STATUSES", "check missing.yaml")
    before, run = command.describe(brief=True), command.run

    def altered(line):
        status, printed = run(line)
        return min(status, 1), printed.replace("--verbose", "--all").replace('"choice"', '"taken"')

    monkeypatch.setattr(command, "run", altered)
    assert losses(before, command.describe()) == [
        "the command check has lost --verbose",
        "the JSON of replay has lost $.steps[].choice: text",
        "as its exit status, `ludometry check missing.yaml` gave 2, and now gives 1",
    ]


def test_a_finding_whose_id_has_changed_is_noticed():
    case = next(case for case in CASES if case.startswith("baseline"))
    file = Path(case.split()[1])
    known = json.loads(file.read_text("utf-8"))
    known["faults"] = {f"{name}?": title for name, title in known["faults"].items()}
    file.write_text(json.dumps(known), "utf-8")
    assert figures.measure(case)["new"] != CASES[case]["new"]


@pytest.mark.parametrize(
    ("section", "old", "new", "words"),
    [
        ("parameters", ["a", "b=1"], ["a", "c=0", "b=1"], "no longer takes b as argument 2"),
        ("parameters", ["a"], ["a", "/"], "no longer takes a by name"),
        ("parameters", ["a=1"], ["a=2"], "had a=1, and now has 2"),
        ("flags", ["--all"], ["--all VALUE"], "has lost --all"),
        ("columns", ["a", "b"], ["a", "c", "b"], "began with a, b"),
    ],
)
def test_a_change_is_a_loss(section, old, new, words):
    (lost,) = losses({section: {"it": old}}, {section: {"it": new}})
    assert words in lost


@pytest.mark.parametrize(
    ("section", "old", "new"),
    [
        ("names", ["b"], ["a", "b"]),
        ("parameters", ["a", "*", "b=1"], ["a=0", "c=0", "*", "d=0", "b=1", "**more"]),
        ("columns", ["a"], ["a", "b"]),
    ],
)
def test_an_addition_is_no_loss(section, old, new):
    assert not losses({section: {"it": old}}, {section: {"it": new, "another": new}})


def test_flags_are_read_however_python_lays_them_out():
    older, newer = "  -o FILE, --output FILE\n      where", "  -o, --output FILE  where"
    assert command.flags(older) == command.flags(newer) == ["--output VALUE", "-o VALUE"]
