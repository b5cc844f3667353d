"""Small scripts, written on the spot."""

from textwrap import dedent

import pytest

import ludometry as lm

#: What most of the little Ren'Py scripts go on to.
TWO_ENDINGS = "\nlabel good:\n    return\nlabel bad:\n    return\n"


@pytest.fixture
def renpy(tmp_path):
    def load(text, **options):
        (path := tmp_path / "script.rpy").write_text(
            dedent(text).lstrip("\n") + TWO_ENDINGS, "utf-8"
        )
        return lm.load_renpy(path, **options)

    return load


@pytest.fixture
def yarn(tmp_path):
    def load(body, more="", **options):
        text = f"title: Start\n---\n{dedent(body).strip()}\n===\n{dedent(more)}"
        (path := tmp_path / "story.yarn").write_text(text, "utf-8")
        return lm.load_yarn(path, **options)

    return load


def odds(story):
    found = lm.odds(story)
    assert found.exact and not found.errors, found
    return pytest.approx({ending: p for ending, p in found.endings.items() if p}, abs=1e-9)


def findings(story, **options):
    return lm.report(story, walks=200, **options).findings


def status(story, place):
    return lm.reach(story, place).status
