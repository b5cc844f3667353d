import numpy as np
import pytest

import ludometry as lm
from tests.games.decks.games import POLICIES, toy

# Per mille, rounded, over 10,000 chained seeds at an enemy health of 50, 78, 82 and 94.
WIN_RATES = {
    "first-affordable": [1000, 530, 346, 38],
    "highest-damage": [1000, 713, 523, 178],
    "block-when-threatened": [998, 668, 619, 316],
    "random": [507, 31, 14, 1],
}


@pytest.mark.parametrize("policy", POLICIES)
def test_known_win_rates(policy):
    deck = lm.changed(lm.load_deck(), policy=policy)
    for health, rounded in zip([50, 78, 82, 94], WIN_RATES[policy], strict=True):
        wins = lm.expeditions(deck, 1, ramp=[health] * 10_000).won.sum()
        assert abs(wins - 10 * rounded) <= 5
        assert lm.win_rate(deck, enemy_hp=health) == wins // 10


def test_no_two_battles_share_a_seed_and_samples_nest():
    deck = lm.load_deck(toy(maxTurns=1))
    for runs, encounters in [(5000, 16), (20, 2500)]:
        many = lm.expeditions(deck, runs, encounters=encounters)
        assert len(np.unique(many.seeds)) == runs * encounters
        assert np.array_equal(lm.expeditions(deck, 7, encounters=encounters).seeds, many.seeds[:7])


def test_neighbouring_expeditions_are_uncorrelated():
    wins = lm.expeditions(lm.load_deck()).won.sum(axis=1)
    assert abs(np.corrcoef(wins[1:], wins[:-1])[0, 1]) < 4 / len(wins) ** 0.5


def test_results_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        lm.expeditions(lm.load_deck(), 2).won[0, 0] = False


@pytest.mark.parametrize("plan", [{"runs": 0}, {"runs": 10**7}, {"runs": 10**6, "encounters": 99}])
def test_too_few_or_too_many_runs(plan):
    with pytest.raises(lm.InputError, match="runs"):
        lm.expeditions(lm.load_deck(), **plan)


def test_percentiles_are_nearest_rank():
    values = lm.Distribution(tuple(range(100, 0, -1)))
    assert (values.low, values.median, values.high) == (5, 50, 95)
    assert (values.percentile(0), values.percentile(100), values.mode) == (1, 100, 1)
    assert values.share(at_least=11, at_most=20) == 100
