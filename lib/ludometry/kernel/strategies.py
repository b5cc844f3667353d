"""Ways to choose among options. They sample a story; they do not model players."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from ..base.shares import need_permille
from ..base.words import listed
from .playable import Run
from .stream import Stream

#: Given the run, the sample's stream and how often each step has been taken so far in the
#: sample, a strategy returns the index of the option to take.
Strategy: TypeAlias = Callable[[Run, Stream, Mapping[str, int]], int]


def first(run: Run, stream: Stream, taken: Mapping[str, int]) -> int:
    """The first available option. It draws nothing: a baseline, not a strategy."""
    return 0


def random(run: Run, stream: Stream, taken: Mapping[str, int]) -> int:
    """Any available option, each as likely as the next."""
    return stream.next() % len(run.options)


def greedy(run: Run, stream: Stream, taken: Mapping[str, int]) -> int:
    """The option with the largest immediate gain in total affinity."""
    return _best([run.gain(index) for index in range(len(run.options))], stream)


def cover(run: Run, stream: Stream, taken: Mapping[str, int]) -> int:
    """The option least taken so far in the sample."""
    return _best([-taken[step] for step in run.options], stream)


def _best(scores: Sequence[float], stream: Stream) -> int:
    # The stream breaks ties; file order would send every greedy walk down the same path.
    top = max(scores)
    tied = [index for index, score in enumerate(scores) if score == top]
    return tied[stream.next() % len(tied)]


STRATEGIES: Mapping[str, Strategy] = {"random": random, "greedy": greedy, "cover": cover}
BASELINE = "deterministic"


def resolve(strategy: str | Strategy) -> Strategy:
    """The strategy of this name, or the function itself."""
    known = {**STRATEGIES, BASELINE: first}
    if callable(strategy):
        return strategy
    if strategy not in known:
        raise ValueError(f"no strategy is called {strategy!r}; choose from {listed(known)}")
    return known[strategy]


def mix(usual: str | Strategy, other: str | Strategy, permille: int) -> Strategy:
    """A strategy that leaves `permille` of its choices to `other` and the rest to `usual`.

    One number from the stream settles each choice. At 0 and 1000 none is drawn, so the two ends
    of a sweep are exactly the pure strategies.

    >>> lm.sample(lm.load_story(), 10, lm.mix("random", "greedy", 250)).strategy
    'random with 250‰ greedy'
    """
    need_permille("a mix", permille)
    mostly, sometimes = resolve(usual), resolve(other)
    if permille in (0, 1000):
        return sometimes if permille else mostly

    def mixed(run: Run, stream: Stream, taken: Mapping[str, int]) -> int:
        return (sometimes if stream.next() % 1000 < permille else mostly)(run, stream, taken)

    mixed.__name__ = f"{name_of(mostly)} with {permille}‰ {name_of(sometimes)}"
    return mixed


def name_of(strategy: Strategy) -> str:
    """What results call a strategy."""
    return BASELINE if strategy is first else getattr(strategy, "__name__", "custom")
