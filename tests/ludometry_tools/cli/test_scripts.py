"""Every story command, on Yarn and on Ren'Py; and files of kinds that are not read."""

import shutil
from pathlib import Path

import pytest

import ludometry as lm
from ludometry_tools.formats.story import PlayedStory

BIBLE = "ranges: {trust: [0, 2]}\n"


@pytest.mark.parametrize("suffix", [".yarn", ".rpy"])
@pytest.mark.parametrize("whole", [False, True])
def test_every_story_command(run, suffix, whole, monkeypatch):
    monkeypatch.setattr(PlayedStory, "walks", 50, raising=False)
    Path("game").mkdir()
    script = Path(shutil.copy(lm.CONFIG / f"night_train{suffix}", "game"))
    name = "game" if whole else script.as_posix()
    Path("bible.yaml").write_text(BIBLE)
    assert run(f"check {name} --strict --write-baseline known.json").status == 0
    assert run(f"endings {name} --walks 50").status == run(f"coverage {name} --walks 9").status == 0
    assert run(f"endings {name} --walks 9 --strategy greedy --affinity trust").status == 0
    assert "compartment.ask-what-is-in-the-case" in run(f"dissonance {name} --bible bible.yaml").out
    route = run(f"reach {name} put_off --json").json["path"]
    assert "Ending: put_off" in run(f"replay {name} {' '.join(route)}").out
    assert run(f"report {name} --bible bible.yaml -o page.html").status == 0
    assert "<svg" in Path("page.html").read_text("utf-8")
    assert "never written over" in run(f"report {name} -o {script.as_posix()}").err
    script.write_text("\n" + script.read_text().replace("trust >= 2", "trust >= 3"))
    result = run(f"check {name} --baseline known.json")
    assert result.status == 1 and f"{script}:" in result.out and "family" in result.out


def test_coverage_counts_an_ending_that_only_the_text_has(run):
    fork = "label start:\n    if False:\n        jump secret\n    jump home\n"
    Path("a.rpy").write_text(fork + "label home:\n    return\nlabel secret:\n    return\n")
    rows = [line.split() for line in run("coverage a.rpy --walks 5").out.splitlines()]
    assert ["Endings", "2", "1", "0", "1"] in rows


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.twee", b":: Start\nHello [[Next]]", "a Twine story"),
        ("a.html", b"<html><tw-storydata name='a'>", "a Twine story"),
        ("startup.txt", b"*title A\n*choice\n\t#Go\n\t\t*finish", "a ChoiceScript story"),
        ("script.rpyc", b"RENPY RPC2\0\x01", "compiled Ren'Py"),
        ("a.txt", b"title: Start\n---\nHello\n===", "must end in .yarn"),
    ],
)
def test_another_kind_of_file_is_told_so_by_name(run, name, content, words):
    Path("game").mkdir()
    Path("game", name).write_bytes(content)
    for given in f"game/{name}", "game":
        result = run(f"check {given}")
        assert result.status == 2 and words in result.err
