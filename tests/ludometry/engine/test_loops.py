"""The waits and the rates of generated loops, against the kernel's definition of them."""

import math
import random
from fractions import Fraction
from itertools import islice

import pytest

import ludometry as lm
from ludometry.kernel.loops import forward

SHAPES = ("tangle", "classes", "ring", "ladder")


def generated(seed, shape, number=float):
    """Up to eight states. A ring is periodic, a ladder is never climbed twice but at its top, and
    classes are several parts that are never left."""
    dice, rows = random.Random(f"{shape} {seed}"), []
    size = dice.randint(5 if shape == "classes" else 1, 8)
    for state in range(size):
        ahead = {
            "tangle": range(size),
            "classes": range(size) if state < 2 else range(2 + state % 2, size, 2),
            "ring": [(state + 1) % size, (state + 3) % size],
            "ladder": range(min(state + 1, size - 1), size),
        }[shape]
        weights = [dice.randint(1, 2), *(dice.randint(0, 2) for _ in range(dice.randint(0, 3)))]
        pays = [{}, {}, {"gem": 1}, {"gem": -1, "gold": -3}, {"gold": number(Fraction(5, 2))}]
        rows.append(
            [
                (number(Fraction(weight, sum(weights))), dice.choice(ahead), dice.choice(pays))
                for weight in weights
            ]
        )
    goal = dice.randrange(size)
    return lm.loop(0, rows.__getitem__), dice.choice(["gem", lambda state: state == goal])


def padded(loop, until):
    """The same wait, with a counter that gives it too many states for squaring."""

    def action(state):
        return [(p, (to, (state[1] + 1) % 520), paid) for p, to, paid in loop.action(state[0])]

    test = until if isinstance(until, str) else lambda state: until(state[0])
    return lm.loop((loop.start, 0), action), test


def still_waiting(loop, until):
    """The kernel's chances, until they have stopped falling."""
    chances, every = [], forward(loop, until)
    while len(chances) < 20 or chances[-10] - chances[-1] > 1e-15:
        chances.append(next(every)[0])
    return chances


@pytest.mark.parametrize("shape", SHAPES)
def test_a_wait_in_fractions(shape):
    for seed in range(30):
        loop, until = generated(seed, shape, Fraction)
        waiting = [chance for chance, _ in islice(forward(loop, until), 25)]
        for wait in [lm.wait(loop, until), *([lm.wait(*padded(loop, until))] if seed < 4 else [])]:
            assert [wait.within(n) for n in range(25)] == pytest.approx([1 - w for w in waiting])
            for share in (Fraction(1, 4), Fraction(1, 2), Fraction(3, 4), Fraction(19, 20), 1):
                first = next((n for n, w in enumerate(waiting) if 1 - w >= share), None)
                found = wait.quantile(float(share))
                assert found > 24 if first is None else found == first, (seed, share)
            assert (wait.quantile(1) == math.inf) == (waiting[-1] > 0)


def test_the_mean_and_the_chance_of_never_ending():
    kinds = set()
    for shape, seed in ((shape, seed) for shape in SHAPES for seed in range(40)):
        loop, until = generated(seed, shape)
        wait, waiting = lm.wait(loop, until), still_waiting(loop, until)
        assert wait.never == pytest.approx(waiting[-1], abs=1e-9), (shape, seed)
        mean = math.inf if waiting[-1] > 1e-9 else sum(waiting)
        assert wait.mean == pytest.approx(mean, rel=1e-9), (shape, seed)
        kinds.add("at once" if mean == 0 else math.ceil(2 * round(wait.never, 9)))
    assert kinds == {"at once", 0, 1, 2}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_rates(shape):
    for seed in range(15):
        loop, _ = generated(seed, shape)
        late = [paid for _, paid in islice(forward(loop, ""), 600, 600 + 840)]  # whole periods
        rates = lm.rates(loop)
        for name in ("gem", "gold"):
            average = sum(paid[name] for paid in late) / len(late)
            assert rates.per_action.get(name, 0) == pytest.approx(average, abs=1e-9), seed


def test_a_sample_holds_the_exact_figure_in_its_interval_about_19_times_in_20():
    held = {"mean": [], "quantile": [], "rate": []}
    for seed in range(1, 61):
        loop, _ = generated(seed, "tangle")
        if (exact := lm.wait(loop, "gem")).mean > 30 or exact.quantile(1) == 1:
            continue
        sample = lm.wait(loop, "gem", states=0, runs=200, seed=seed)
        rate = lm.rates(loop, states=0, runs=30, actions=100, seed=seed).intervals["gem"]
        over_100 = sum(paid["gem"] for _, paid in islice(forward(loop, ""), 100)) / 100
        for name, value, (low, high) in [
            ("mean", exact.mean, sample.mean_interval),
            ("quantile", exact.quantile(0.9), sample.quantile_interval(0.9)),
            ("rate", over_100, rate),
        ]:
            held[name].append(low - 1e-9 <= value <= high + 1e-9)
    assert all(len(each) > 25 and sum(each) > 0.85 * len(each) for each in held.values()), held
