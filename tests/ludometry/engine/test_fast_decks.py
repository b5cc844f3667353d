"""Battles, rhythm and frustration on arrays give what the kernel gives one at a time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludometry as lm
from ludometry.engine.decks import lockstep
from tests.games.decks.games import POLICIES, specs, toy


def assert_same_as_one_by_one(deck, runs, **plan):
    many = lm.expeditions(deck, runs, **plan)
    for run in range(runs):
        assert many[run] == lm.expedition(deck, seed=many[run].seed, **plan)


@pytest.mark.parametrize("policy", POLICIES)
@settings(derandomize=True, deadline=None, max_examples=60)
@given(spec=specs(), step=st.integers(0, 30))
def test_arrays_agree_with_single_battles(policy, spec, step):
    assert_same_as_one_by_one(lm.load_deck(spec | {"policy": policy}), 5, encounters=4, step=step)


@pytest.mark.parametrize("policy", POLICIES)
def test_blocks_join_up(policy, monkeypatch):
    monkeypatch.setattr(lockstep, "BLOCK_CARDS", 1)
    assert_same_as_one_by_one(lm.changed(lm.load_deck(), policy=policy), 140)  # 2,048 to a block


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
    assert_same_figures(lm.expeditions(deck, 12, ramp=ramp))


@pytest.mark.parametrize("policy", POLICIES)
def test_a_hand_too_large_for_a_byte(policy):
    cards = {f"c{i}": {"cost": 2 + i % 2, "damage": i % 7, "block": i % 5} for i in range(260)}
    deck = lm.load_deck(toy(deck=["hit"], policy=policy, energy=200, maxTurns=2))
    kinds = {k: deck.cards["hit"].model_copy(update=card) for k, card in cards.items()}
    params = deck.params.model_copy(update={"handSize": 258})
    deck = deck.model_copy(update={"cards": kinds, "deck": tuple(cards), "params": params})
    assert_same_as_one_by_one(deck, 2, ramp=[30, 1000])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(spec=specs(), policy=st.sampled_from(POLICIES))
def test_a_win_rate_counts_a_row_of_battles(spec, policy):
    deck = lm.load_deck(spec | {"policy": policy})
    wins = sum(e.won for e in lm.expedition(deck, encounters=30, step=0))
    assert lm.win_rate(deck, 30) == 1000 * wins // 30


def assert_same_figures(many, budget=None, relief=None):
    seeds, count = lm.over_seeds(many, budget, relief=relief), len(many.ramp)
    books = [lm.ledger(many[run], budget, relief=relief) for run in range(len(many))]
    for run, book in enumerate(books):
        beat = book.rhythm
        expected = {
            "wins": beat.rewards,
            "first_defeat": next((row.encounter for row in beat.rows if not row.won), count),
            "break_point": count if beat.break_point is None else beat.break_point,
            "dead_actions": beat.dead_actions,
            "dead_share": beat.dead_share,
            "spread": beat.spread or 0,
            "overdrawn": book.overdrawn,
            "stranded": book.stranded,
        }
        assert {name: getattr(seeds, name).values[run] for name in expected} == expected
    ran_out = tuple(book.frustration.out_action is not None for book in books)
    assert (seeds._ran_out, seeds.out_share) == (ran_out, 1000 * sum(ran_out) // len(many))
    assert seeds.budget == books[0].frustration.budget
    wins = (sum(book.rhythm.rows[k].won for book in books) for k in range(count))
    assert seeds.win_rates == tuple(1000 * won // len(many) for won in wins)


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize(("step", "relief"), [(0, None), (2, 3), (4, None), (9, 0)])
def test_the_figures_of_the_sample_deck(policy, step, relief):
    many = lm.expeditions(lm.changed(lm.load_deck(), policy=policy), 60, step=step)
    assert_same_figures(many, 9, relief)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    spec=specs(),
    ramp=st.lists(st.sampled_from([1, 10, 40, 10**8]), min_size=1, max_size=9),
    budget=st.none() | st.integers(1, 12),
    relief=st.none() | st.integers(0, 6),
)
def test_the_figures_of_generated_decks(spec, ramp, budget, relief):
    many = lm.expeditions(lm.load_deck(spec | {"policy": "random"}), 6, ramp=ramp)
    assert_same_figures(many, budget, relief)
