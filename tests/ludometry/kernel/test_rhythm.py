import csv
import io
from itertools import combinations

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludometry as lm
from tests.games.decks.games import toy

PUBLISHED = lm.load_published()["reward_rhythm"]
FIGURES = [
    "gaps",
    "rewards",
    "goldTotal",
    "actionsTotal",
    "actionsToLastReward",
    "deadActions",
    "densityPermille",
    "gapMin",
    "gapMax",
    "gapSpread",
    "inversions",
    "shape",
]
logs = st.lists(st.tuples(st.booleans(), st.integers(0, 9)), min_size=1, max_size=20)


def test_the_sample_gives_every_published_row_and_figure():
    got = lm.rhythm_json(lm.expedition(lm.load_deck()))
    assert got["encounters"] == PUBLISHED["rows"]
    for key in [*FIGURES, "columns", "seed", "difficultyStep", "enemyHp", "rewardGold", "punishHp"]:
        assert got[key] == PUBLISHED[key], key
    assert (got["breakPoint"], got["breakEnemyHp"]) == (8, 82)


def test_the_formulas_give_the_published_figures_with_no_spec():
    got = lm.rhythm_json([(row[3], row[5], row[7]) for row in PUBLISHED["rows"]])
    assert {key: got[key] for key in FIGURES} == {key: PUBLISHED[key] for key in FIGURES}
    assert [row[6:] for row in got["encounters"]] == [row[6:] for row in PUBLISHED["rows"]]


def test_the_chained_seeds_need_no_game():
    trip = lm.expedition(lm.load_deck(toy()), seed=PUBLISHED["seed"])
    assert [e.seed for e in trip] == [row[1] for row in PUBLISHED["rows"]]


@pytest.mark.parametrize(
    ("gaps", "shape", "inversions"),
    [
        ([4], "too few samples", 0),
        ([4, 4, 4], "steady", 0),
        ([3, 3, 5], "slowing", 0),
        ([5, 3, 3], "quickening", 2),
        ([3, 5, 4, 2], "fluctuating", 4),
    ],
)
def test_shapes(gaps, shape, inversions):
    beat = lm.rhythm([(True, gap) for gap in gaps])
    assert (beat.shape, beat.inversions, beat.break_point) == (shape, inversions, None)


def test_no_win():
    beat = lm.rhythm([(False, 3), (False, 4)], gold=5)
    assert (beat.gaps, beat.gold, beat.density, beat.spread) == ((), 0, None, None)
    assert (beat.dead_actions, beat.dead_share, beat.break_point) == (7, 1000, 0)


def test_one_win_includes_the_defeats_before_it():
    beat = lm.rhythm([(False, 3), (True, 4), (False, 2)], gold=5)
    assert (beat.gaps, beat.density, beat.spread) == ((7,), 714, 0)
    assert (beat.dead_actions, beat.break_point) == (2, 2)


def test_no_actions_at_all():
    beat = lm.rhythm(lm.expedition(lm.load_deck(toy(energy=0))))
    assert (beat.actions, beat.dead_share, beat.density, beat.break_point) == (0, 0, None, 0)
    assert lm.rhythm([(True, 0, 5)]).density is None


def test_a_defeat_that_pays_is_a_reward():
    beat = lm.rhythm([(True, 4, 10), (False, 6, 1), (False, 2, 0)])
    assert (beat.gaps, beat.gold, beat.dead_actions) == ((4, 6), 11, 2)


@settings(derandomize=True, deadline=None)
@given(logs)
def test_every_action_is_in_a_gap_or_dead(log):
    beat = lm.rhythm(log, gold=2)
    assert sum(beat.gaps) + beat.dead_actions == sum(actions for _, actions in log)
    assert beat.inversions == sum(a > b for a, b in combinations(beat.gaps, 2))
    longer = lm.rhythm([*log, (False, 5)], gold=2)
    assert (longer.density, longer.dead_actions) == (beat.density, beat.dead_actions + 5)


def test_a_log_goes_in_however_it_is_held():
    text = "Won,Actions,Gold,Enemy HP,seed\nyes,4,10,7,abc\nFALSE,3,,8,\n1, 5 ,,9,\n"
    expected = lm.rhythm([(True, 4, 10, None, 7), (False, 3, 0, None, 8), (True, 5, 6, None, 9)])
    frame = pd.read_csv(io.StringIO(text))
    assert lm.rhythm(csv.DictReader(io.StringIO(text)), gold=6) == expected
    assert lm.rhythm(frame, gold=6) == expected
    assert lm.rhythm(expected.rows) == expected


def test_a_bad_log_names_every_bad_row():
    with pytest.raises(lm.InputError) as caught:
        lm.rhythm([(True, 3), ("perhaps", 3), (True, -1), {"won": True}, (True, 2.5), 7])
    assert [p.place for p in caught.value.problems] == [f"encounter {n}" for n in range(1, 6)]


@pytest.mark.parametrize(("log", "cause"), [([], "no encounters"), ("log.csv", "file name")])
def test_what_is_not_a_log(log, cause):
    with pytest.raises(lm.InputError, match=cause):
        lm.rhythm(log)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"encounters": 0}, "encounters: must be from 1"),
        ({"encounters": 10**9}, "encounters: must be from 1"),
        ({"step": -5}, "encounter 2 would have 0 health"),
        ({"step": 1.5}, "not a whole number"),
        ({"ramp": []}, "ramp: must be from 1"),
        ({"ramp": [5], "step": 1}, "one or the other"),
    ],
)
def test_a_bad_plan_is_refused(plan, cause):
    with pytest.raises(lm.InputError, match=cause):
        lm.expedition(lm.load_deck(toy()), **plan)
