"""A damaged script is refused or played, and never brings us down. LUDOMETRY_FUZZ sets how many."""

import os
import random
import re
from textwrap import dedent

import pytest

import ludometry as lm
from tests.games.scripts import generated
from tests.ludometry_tools.formats.renpy.test_renpy import SCREENS

ROUNDS = int(os.environ.get("LUDOMETRY_FUZZ", 80))
SCRAPS = [
    *"\"'()[]{}:#$\\<>=-.,@%\n\t é\x0c",
    "    ",
    "<<",
    ">>",
    "->",
    "=>",
    "===",
    "---",
    "'" * 3,
]
SCRAPS += re.findall(
    r"\w+", "if else menu label jump call return python init use for in lambda 0 once"
)
SCREENED = (
    dedent(SCREENS)
    + "label start:\n    show screen clock\n    call screen door('a')\n    'x'\nlabel bad:\n"
)


def damaged(text, rng):
    parts = re.findall(r"\w+|\n *|.", text)
    for _ in range(rng.randint(1, 3)):
        at, kind = rng.randrange(len(parts)), rng.random()
        if kind < 0.25:
            del parts[at : at + rng.randint(1, 3)]
        elif kind < 0.5:
            parts.insert(at, rng.choice(SCRAPS))
        else:
            alike = [part for part in parts if part[0].isalnum() == parts[at][0].isalnum()]
            parts[at] = rng.choice(alike)
    return "".join(parts)


@pytest.mark.parametrize("kind", ["yarn", "renpy", "screens"])
def test_damaged_scripts(tmp_path, kind):
    path, fates = tmp_path / ("a.yarn" if kind == "yarn" else "a.rpy"), set()
    for seed in range(ROUNDS):
        text = SCREENED if kind == "screens" else getattr(generated, kind)(seed % 20)
        path.write_text(
            damaged(text.replace(f"g{seed % 20}_start", "start"), random.Random(seed)), "utf-8"
        )
        try:
            story = (lm.load_yarn if kind == "yarn" else lm.load_renpy)(path)
        except lm.InputError as error:
            assert error.problems[0].place or "has no" in str(error), seed
            fates.add("refused")
            continue
        sample = lm.sample(story, 5, step_limit=30)
        checks = lm.story_checks(story, sample, limits=lm.Limits(states=200))
        assert all(check.passed for check in checks if check.tier == "hard"), seed
        fates.add("played")
    assert fates == {"refused", "played"}


DEEP = 5000


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.rpy", "label start:\n" + "".join(" " * n + "if x:\n" for n in range(1, 300)), "nested"),
        ("a.rpy", f"label start:\n $ x = {'(' * DEEP}{')' * DEEP}", "nested"),
        ("a.rpy", "label start:\n" + " pass\n" * 500_001, "500,000 lines"),
        ("a.rpy", f"label start:\n '{'a' * 1_000_001}'", "1,000,000 characters"),
        ("a.yarn", "title: a\n---\n" + "<<if true>>\n" * DEEP + "===", "nested"),
        ("a.yarn", f"title: a\n---\n{{{'-' * DEEP}1}}\n===", "nested"),
        ("a.yarn", f"title: a\n---\n{{{'1+' * DEEP}1}}\n===", "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_limits(tmp_path, name, text, words):
    (tmp_path / name).write_text(text)
    with pytest.raises(lm.InputError, match=words):
        (lm.load_yarn if name == "a.yarn" else lm.load_renpy)(tmp_path / name)
