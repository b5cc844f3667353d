import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludometry as lm


def log(results):
    return [(result == "W", 10) for result in results]


@pytest.mark.parametrize(
    ("relief", "levels", "out_action"),
    [
        (None, (4, 8, 0, 4, 8, 0), None),
        (6, (4, 8, 2, 6, 10, 4), 50),
        (0, (4, 8, 8, 12, 16, 16), 40),
    ],
)
def test_levels_by_hand(relief, levels, out_action):
    strain = lm.frustration(log("LLWLLW"), 10, cost=4, relief=relief)
    assert (strain.levels, strain.out_action, strain.punishment) == (levels, out_action, 16)


def test_the_sample_runs_out_on_its_third_defeat():
    rows = lm.load_published()["reward_rhythm"]["rows"]
    strain = lm.frustration(lm.expedition(lm.load_deck()))
    assert (strain.cost, strain.budget) == (4, 10)
    assert (strain.out_encounter, strain.out_action) == (10, rows[10][6])


def test_free_defeats_never_run_out():
    assert lm.frustration(log("LLLL"), 1, cost=0).out_action is None


@pytest.mark.parametrize(
    "terms", [{}, {"budget": 0, "cost": 1}, {"budget": 1, "cost": -1}, {"budget": 1.5, "cost": 1}]
)
def test_bad_terms_are_refused(terms):
    with pytest.raises(lm.InputError):
        lm.frustration(log("L"), **terms)


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ("WLLWW", (10, 20, 20, 2, 6)),
        ("WLWL", (30, 10, 0, 0, 0)),
        ("LLL", (0, 20, 10, 0, 0)),
        ("WLL", (10, 20, 0, 0, 0)),
    ],
)
def test_ledger_by_hand(results, expected):
    book = lm.ledger(iter(log(results)), 2, cost=1, gold=3)
    assert (book.paid, book.grace, book.overdrawn, book.stranded, book.stranded_gold) == expected


@settings(derandomize=True, deadline=None)
@given(st.text("WL", min_size=1, max_size=20), st.integers(1, 9), st.none() | st.integers(0, 4))
def test_the_stretches_add_up_and_a_larger_budget_never_overdraws_more(results, budget, relief):
    tight, loose = (lm.ledger(log(results), b, cost=2, relief=relief) for b in (budget, budget + 1))
    assert tight.paid + tight.grace + tight.overdrawn == 10 * len(results)
    assert min(tight.paid, tight.grace) >= 0
    assert tight.overdrawn >= loose.overdrawn
