"""A share of 1 is never taken for a permille."""

import pytest

import ludometry as lm
from ludometry_tools.tuning.targets import parsed


@pytest.mark.parametrize(
    "target", ["win=0.7", "win>=0.5", "win<=1.0", "win=1", "win=50%", {"win": 0.7}]
)
def test_tune_refuses_a_fraction(target):
    with pytest.raises(lm.InputError, match="in permille from 0 to 1000: 70% or 0.7 is 700"):
        lm.tune(lm.load_deck(), target, encounters=1, runs=10)


@pytest.mark.parametrize(
    ("text", "least"), [("a>=0.7‰", 0.7), ("a>=1", 1), ("a=0", 0), ("a=2.5", 2.5)]
)
def test_a_small_permille_can_still_be_asked_for(text, least):
    assert parsed([text], 0, {"a": "a"}, "ending", "tale")[0].least == least


def test_a_mix_refuses_a_fraction():
    with pytest.raises(ValueError, match="a quarter is 250"):
        lm.mix("random", "greedy", 0.25)
