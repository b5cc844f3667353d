import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludometry as lm
from ludometry.engine import lockstep
from tests.deck import reference
from tests.deck.games import POLICIES, specs, toy

# Per mille, rounded, over 10,000 chained seeds at an enemy health of 50, 78, 82 and 94.
WIN_RATES = {
    "first-affordable": [1000, 530, 346, 38],
    "highest-damage": [1000, 713, 523, 178],
    "block-when-threatened": [998, 668, 619, 316],
    "random": [507, 31, 14, 1],
}


def assert_same_as_one_by_one(deck, runs, **plan):
    many = lm.expeditions(deck, runs, **plan)
    for run in range(runs):
        assert many[run] == lm.expedition(deck, seed=many[run].seed, **plan)


@pytest.mark.parametrize("policy", POLICIES)
def test_known_win_rates(policy):
    deck = lm.changed(lm.load_deck(), policy=policy)
    for health, rounded in zip([50, 78, 82, 94], WIN_RATES[policy], strict=True):
        wins = lm.expeditions(deck, 1, ramp=[health] * 10_000).won.sum()
        assert abs(wins - 10 * rounded) <= 5
        assert lm.win_rate(deck, enemy_hp=health) == wins // 10


@pytest.mark.parametrize("policy", POLICIES)
@settings(derandomize=True, deadline=None, max_examples=120)
@given(spec=specs(), step=st.integers(0, 30))
def test_arrays_agree_with_single_battles(policy, spec, step):
    assert_same_as_one_by_one(lm.load_deck(spec | {"policy": policy}), 5, encounters=4, step=step)


@pytest.mark.parametrize("policy", POLICIES)
def test_blocks_join_up(policy, monkeypatch):
    monkeypatch.setattr(lockstep, "BLOCK_CARDS", 1)
    deck = lm.changed(lm.load_deck(), policy=policy)
    many = lm.expeditions(deck, 300)
    plain = reference.expeditions(deck.model_dump(), many.seeds[:, 0].tolist(), 16, 4)
    assert np.array_equal(np.stack([many.won, many.actions], axis=2), plain)


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("size", [127, 128, 2**15, 2**31, 2**63 - 1, 2**63, 10**30])
def test_huge_numbers_do_not_overflow(policy, size):
    # Built past the loader's limits, which are not what keeps the arithmetic safe.
    cards = {"hit": {"cost": 1, "damage": 1, "block": 1}, "dud": {"cost": 1}}
    deck = lm.load_deck(toy(cards, ["hit", "dud"] * 3, policy=policy, handSize=3, maxTurns=4))
    huge = {"cost": size // 3, "damage": size // 4, "block": size // 3}
    sizes = {"playerHp": size, "energy": size, "punishHp": size}
    deck = deck.model_copy(
        update={
            "cards": {**deck.cards, "hit": deck.cards["hit"].model_copy(update=huge)},
            "params": deck.params.model_copy(update=sizes),
            "enemy": deck.enemy.model_copy(update={"intents": (size,)}),
        }
    )
    ramp = [1, size // 2, size - 1, size]
    assert_same_as_one_by_one(deck, 12, ramp=ramp)
    many = lm.expeditions(deck, 12, ramp=ramp)
    overdrawn = tuple(lm.ledger(many[run]).overdrawn for run in range(12))
    assert lm.over_seeds(many).overdrawn.values == overdrawn


@pytest.mark.parametrize("policy", POLICIES)
def test_a_hand_too_large_for_a_byte(policy):
    cards = {f"c{i}": {"cost": i % 2, "damage": i % 7, "block": i % 5} for i in range(260)}
    deck = lm.load_deck(toy(deck=["hit"], policy=policy, energy=200, maxTurns=2))
    kinds = {k: deck.cards["hit"].model_copy(update=card) for k, card in cards.items()}
    params = deck.params.model_copy(update={"handSize": 258})
    deck = deck.model_copy(update={"cards": kinds, "deck": tuple(cards), "params": params})
    assert_same_as_one_by_one(deck, 2, ramp=[30, 1000])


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


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize(("step", "relief"), [(0, None), (2, 3), (4, None), (9, 0)])
def test_distributions_hold_each_expeditions_own_figures(policy, step, relief):
    many = lm.expeditions(lm.changed(lm.load_deck(), policy=policy), 60, step=step)
    seeds = lm.over_seeds(many, 9, relief=relief)
    books = [lm.ledger(many[run], 9, relief=relief) for run in range(60)]
    for run, book in enumerate(books):
        beat = book.rhythm
        expected = {
            "wins": beat.rewards,
            "first_defeat": next((row.encounter for row in beat.rows if not row.won), 16),
            "break_point": 16 if beat.break_point is None else beat.break_point,
            "dead_actions": beat.dead_actions,
            "dead_share": beat.dead_share,
            "spread": beat.spread or 0,
            "overdrawn": book.overdrawn,
            "stranded": book.stranded,
        }
        assert {name: getattr(seeds, name).values[run] for name in expected} == expected
    assert seeds.out_share == 1000 * sum(b.frustration.out_action is not None for b in books) // 60


def test_percentiles_are_nearest_rank():
    values = lm.Distribution(tuple(range(100, 0, -1)))
    assert (values.low, values.median, values.high) == (5, 50, 95)
    assert (values.percentile(0), values.percentile(100), values.mode) == (1, 100, 1)
    assert values.share(at_least=11, at_most=20) == 100
