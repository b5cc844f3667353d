"""Game loops whose answers are known without our code, and a designer's mistakes in one."""

import math
from fractions import Fraction

import pytest

import ludometry as lm

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
#: As Althoen, King and Schilling give it.
MOVES = Fraction(
    225837582538403273407117496273279920181931269186581786048583,
    5757472998140039232950575874628786131130999406013041613400,
)


def close(value):
    return pytest.approx(value, rel=0, abs=1e-9)


def timer(chance):
    def pull(misses):
        p = min(1, chance(misses + 1))
        return [(p, 0, {"star": 1}), (1 - p, misses + 1, {})]

    return lm.loop(0, pull)


def flat(chance):
    return lm.loop(0, lambda _: [(chance, 0, {"star": 1}), (1 - chance, 0, {})])


def purse(up, cap=math.inf, start=0):
    def day(gold):
        ways = [(up, min(cap, gold + 1)), (1 - up, max(0, gold - 1))]
        return [(p, after, {"held": gold, "gold": after - gold}) for p, after in ways]

    return lm.loop(start, day)


def test_a_flat_drop():
    wait = lm.wait(flat(0.006), "star")
    assert wait.mean == close(1 / 0.006) and wait.never == 0 and not wait.reason
    assert [wait.quantile(share) for share in (0.5, 0.95, 1)] == [116, 498, math.inf]
    assert wait.quantile_interval(0.95) == (498, 498) and wait.within(-1) == 0


def test_hard_pity():
    banner = timer(lambda n: 1 if n == 90 else 0.006)
    assert lm.wait(banner, "star").mean == close(69.699803776)
    assert lm.wait(banner, "star").quantile(1) == 90
    assert lm.rates(banner)["star"] == close(0.006 / (1 - 0.994**90))


def test_soft_pity():
    banner = timer(lambda n: 0.006 + 0.06 * max(0, n - 73))
    wait = lm.wait(banner, "star")
    assert wait.mean == close(62.297332040) and lm.rates(banner)["star"] == close(1 / 62.29733204)
    assert [wait.quantile(share) for share in (0.5, 0.95, 1)] == [76, 81, 90]


def test_the_pseudo_random_distribution():
    bash = timer(lambda n: 0.0847440919 * n)
    assert lm.rates(bash)["star"] == close(0.25) and lm.wait(bash, "star").quantile(1) == 12


def test_the_coupon_collector():
    counted = lm.loop(0, lambda n: [(n / 12, n, {}), (1 - n / 12, n + 1, {})])
    assert lm.wait(counted, lambda n: n == 12).mean == close(37.238528139)
    named = lm.loop(frozenset(), lambda have: [(1 / 12, have | {n}, {}) for n in range(12)])
    assert lm.wait(named, lambda have: len(have) == 12).mean == close(37.238528139)


def test_chutes_and_ladders():
    def spin(square):
        landings = [square + n if square + n <= 100 else square for n in range(1, 7)]
        return [(Fraction(1, 6), (LADDERS | CHUTES).get(to, to), {}) for to in landings]

    wait = lm.wait(lm.loop(0, spin), lambda square: square == 100)
    assert wait.mean == close(float(MOVES)) and wait.within(6) == 0 < wait.within(7)
    assert (wait.quantile(0.5), wait.quantile(0.95)) == (32, 89)


@pytest.mark.parametrize("chance", [1e-4, 1e-6, 1e-9, 1e-11])
def test_a_long_tail(chance):
    wait = lm.wait(flat(chance), "star")
    assert wait.mean == pytest.approx(1 / chance, rel=1e-9)
    assert wait.quantile(0.95) == pytest.approx(math.log(0.05) / math.log1p(-chance), 1e-10, 1)
    assert lm.rates(flat(chance))["star"] == pytest.approx(chance, 1e-9, 0)


def picking(*last):
    """A drop table with a last entry of the given chance, next state and perhaps payment."""
    table = [(0.7, "on", {"star": 1}), (0.2, "on", {}), (0.1, "on", {}), (*last, {})[:3]]
    return lm.loop("on", lambda state: table if state == "on" else [(1, state, {})])


def test_what_rounding_leaves_of_a_chance_of_0_never_happens():
    assert lm.wait(timer(lambda n: 0.1 + 0.3 * (n - 1)), "star").quantile(1) == 4
    pick = picking(1 - 0.7 - 0.2 - 0.1, "on")
    assert pick.action("on")[-1][0] > 0 and len(pick.outcomes("on")) == 3
    assert lm.rates(pick)["star"] == close(0.7) and lm.wait(pick, "moon").never == 1
    assert lm.wait(picking(1e-17, "broken"), "star").mean == close(1 / 0.7)
    assert lm.rates(picking(-1e-17, "broken"))["star"] == close(0.7)


@pytest.mark.parametrize(
    "after, paid", [("broken", {}), ("on", {"star": 1e18}), ("on", {"moon": 1})]
)
def test_rates_are_not_exact_if_a_chance_too_small_to_tell_may_change_them(after, paid):
    with pytest.raises(lm.InputError, match="in the state 'on': a chance of 1e-14 or less"):
        lm.rates(picking(1e-15, after, paid))


def test_the_far_tail_of_a_ten_pull_is_no_error():
    ten = [(math.comb(10, n) * 0.006**n * 0.994 ** (10 - n), 0, {"star": n}) for n in range(11)]
    assert lm.rates(lm.loop(0, lambda _: ten))["star"] == close(0.06)


@pytest.mark.parametrize("states", [1e6, math.inf])
def test_the_limit_on_states_may_be_a_float(states):
    assert lm.wait(flat(0.5), "star", states=states).mean == close(2)


def test_a_chance_too_small_to_tell_from_rounding_is_not_called_never():
    later = [(1e-15, 1, {"prize": 1}), (1 - 1e-15, 1, {})]
    with pytest.raises(lm.InputError, match="in the state 1: a chance of 1e-14 or less"):
        lm.wait(
            lm.loop(0, lambda n: later if n else [(0.5, 1, {"prize": 1}), (0.5, 1, {})]), "prize"
        )
    lottery = lm.loop(0, lambda _: [(1e-15, 0, {"prize": 1}), (1 - 1e-15, 0, {})])
    with pytest.raises(lm.InputError, match="in the state 0: a chance of 1e-14 or less"):
        lm.wait(lottery, "prize")
    race = lm.loop(0, lambda n: [(2e-14, 1, {}), (1e-14, 2, {}), (1 - 3e-14, 0, {})])
    with pytest.raises(lm.InputError, match="in the state 0: a chance of 1e-14 or less"):
        lm.wait(race, bool)


def test_a_worst_case_too_unlikely_for_a_float_is_still_the_worst():
    assert lm.wait(timer(lambda n: 1 if n == 2000 else 0.5), "star").quantile(1) == 2000


def test_a_tail_too_long_to_follow_through_many_states_says_so():
    wait = lm.wait(timer(lambda n: 1 if n == 600 else 0.5), "star")
    with pytest.raises(ValueError, match="too many to follow.*states=0"):
        wait.within(10**9)


def test_a_streak_that_takes_an_age_has_a_mean_and_says_why_it_has_no_median():
    streak = lm.wait(lm.loop(0, lambda n: [(0.1, n + 1, {}), (0.9, 0, {})]), lambda n: n == 30)
    assert streak.mean == pytest.approx(sum(10**n for n in range(1, 31)))
    with pytest.raises(ValueError, match="too many to follow: use the mean"):
        streak.quantile(0.5)


@pytest.mark.parametrize("limit", [13, 14, 21, 90, 1000])
def test_a_guarantee_is_a_chance_of_exactly_1(limit):
    for chance in (lambda n: 1 if n == limit else 0.006, lambda n: 1 / (limit + 1 - n)):
        wait = lm.wait(timer(chance), "star")
        assert wait.within(limit - 1) < wait.within(limit) == 1


@pytest.mark.parametrize(("up", "cap"), [(0.6, 100), (0.9, 250), (0.9, 400), (0.75, 5000)])
def test_a_purse_that_fills_and_all_but_never_empties_again(up, cap):
    rates = lm.rates(purse(up, cap))
    assert rates["held"] == pytest.approx(cap - (1 - up) / (2 * up - 1), rel=1e-9)
    assert rates["gold"] == close(0) and not rates.reason


def test_the_gamblers_ruin():
    def bet(gold):
        return [(0.5, gold + 1, {}), (0.5, gold - 1, {})] if 0 < gold < 10 else [(1, gold, {})]

    rich = lm.wait(lm.loop(3, bet), lambda gold: gold == 10)
    assert (rich.never, rich.mean, rich.quantile(0.5)) == (close(0.7), math.inf, math.inf)
    assert lm.wait(lm.loop(5, bet), lambda gold: gold == 10).quantile(0.5) == math.inf
    assert lm.wait(lm.loop(3, bet), lambda gold: gold in (0, 10)).mean == close(21)


def test_an_endless_loop_has_an_exact_wait_if_the_wait_bounds_it():
    wait = lm.wait(purse(0.5), lambda gold: gold == 10)
    assert wait.mean == close(110) and not wait.reason


def test_an_endless_loop_is_sampled_and_says_so():
    with pytest.warns(UserWarning, match="a sample.*more than 500 states, in the state 501"):
        wait = lm.wait(purse(0.25, start=5), lambda gold: gold == 0, states=500)
    assert wait.mean_interval[0] < 10 < wait.mean_interval[1] < 11 and "sample" in wait.reason
    assert wait.never is None and wait.quantile(1) is None and wait.within(10**6) == 1
    with pytest.warns(UserWarning, match="a sample"):
        rates = lm.rates(purse(0.75, start=999), states=500, runs=50, actions=200)
    assert 0.45 < rates.intervals["gold"][0] < 0.5 < rates.intervals["gold"][1]


def test_a_sample_that_was_cut_off_gives_only_what_it_saw():
    wait = lm.wait(flat(0.1), "star", states=0, actions=10)
    assert (wait.mean, wait.never, wait.quantile(0.95), wait.within(11)) == (None,) * 4
    assert wait.quantile(0.5) in (6, 7, 8) and "still waiting" in wait.reason


@pytest.mark.parametrize("price", [lambda n: 1.07**n, lambda n: 1e300 * n * n * n])
def test_a_price_too_large_for_a_float_far_ahead_is_no_mistake(price):
    shop = lm.loop(0, lambda n: [(1, min(n + 1, 11_000), {"gold": -price(n), "sale": 1})])
    with pytest.warns(UserWarning, match="a sample"):
        assert lm.rates(shop, runs=30, actions=5)["sale"] == close(1)


def test_a_run_is_a_log():
    shop = lm.loop(0, lambda n: [(1, n + 1, {"gold": 2.5 if n in (1, 4) else -1})])
    run = shop.run(9, "gold")
    assert [step.state for step in run] == list(range(1, 10)) and run[0].paid == {"gold": -1}
    beat = lm.rhythm(run)
    assert (beat.gaps, beat.gold, beat.dead_actions) == ((2, 3), 6, 4)
    assert lm.frustration(run, budget=3, cost=1).out_action == 8


def test_a_run_follows_its_seed_and_small_seeds_are_not_lucky():
    assert flat(0.5).run(50, seed=2) == flat(0.5).run(50, seed=2) != flat(0.5).run(50, seed=3)
    assert sum(flat(0.006).run(1, "star", seed=seed)[0].won for seed in range(100)) < 4


@pytest.mark.parametrize("seed", [0, 2, 3, 4])
def test_runs_with_small_seeds_are_lucky_together_one_time_in_a_hundred(seed):
    runs = (flat(0.1).run(2000, "star", seed=each) for each in (1, seed))
    assert 7 <= sum(one.won and other.won for one, other in zip(*runs, strict=True)) <= 35


MISTAKES = {
    "add up to 0.9": lambda n: [(0.5, 0, {}), (0.4, 0, {})],
    "add up to 0": lambda n: [],
    "add up to nan": lambda n: [(math.nan, 0, {})],
    r"are \[1.2, -0.2\]": lambda n: [(1.2, 0, {}), (-0.2, 0, {})],
    "unhashable type: 'list'": lambda n: [(1, [n], {})],
    "not enough values": lambda n: [(1, 0)],
    "NoneType": lambda n: None,
    "no attribute 'values'": lambda n: [(1, 0, 5)],
    "real number": lambda n: [(1, 0, {"gold": "5"})],
    "ZeroDivisionError": lambda n: 1 / 0,
}


@pytest.mark.parametrize("words", MISTAKES)
def test_a_mistake_is_shown_with_its_state(words):
    loop = lm.loop(0, lambda n: [(1, n + 1, {})] if n < 7 else MISTAKES[words](n))
    for measure in (lm.rates, lambda loop: lm.wait(loop, "gold"), lambda loop: loop.run(9)):
        with pytest.raises(lm.InputError, match=f"^loop: in the state 7: .*{words}"):
            measure(loop)


def test_a_mistake_in_the_call():
    with pytest.raises(lm.InputError, match=r"in the state \[0\]: .*unhashable.*a tuple"):
        lm.loop([0], lambda state: [(1, 0, {})])
    for until in (12, None, lambda state: state[0]):
        with pytest.raises(lm.InputError, match="^wait: in the state 0: .*name of a payment"):
            lm.wait(flat(0.5), until)
    with pytest.raises(TypeError, match="a loop, from lm.loop, not a function"):
        lm.rates(flat)
    with pytest.raises(ValueError, match="such as 0.95, not 95"):
        lm.wait(flat(0.5), "star").quantile(95)
    with pytest.raises(ValueError, match="30 runs or more"):
        lm.rates(flat(0.5), states=0, runs=1)
