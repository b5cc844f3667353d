"""The README shows what the library gives."""

import ludometry as lm

from . import picture
from .pages import ROOT

README = (ROOT / "README.md").read_text("utf-8")


def test_the_picture_is_the_librarys():
    assert f"]({picture.PATH.relative_to(ROOT).as_posix()})" in README
    assert picture.PATH.read_text("utf-8") == picture.drawn(), "Run `make refresh`, which draws it."


def test_its_description_is_true():
    shares = {mark.label: mark.value for mark in lm.read_svg(picture.PATH)}
    assert "half at Departure, and hardly any at Truth" in README
    assert 480 < shares["Departure"] < 520 and shares["Truth"] < 10


def test_the_headline_figures_are_the_librarys():
    story, beat = lm.load_story(), lm.rhythm(lm.expedition(lm.load_deck()))
    endings, bible = lm.endings(lm.sample(story, 20_000)), lm.dissonance(story)
    for words in (
        f"{beat.dead_actions} of {beat.actions} cards",
        f"{endings.entropy} milli-bits of entropy, out of {endings.upper_bound}",
        f"{bible.residual} of {bible.base} declarations can be broken ({bible.rate}‰)",
    ):
        assert words in README
