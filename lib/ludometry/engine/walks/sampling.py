"""Sampling and replaying a story, by the fastest means that it offers."""

from collections.abc import Iterable
from itertools import islice

from ... import tools
from ...base.kinds import need
from ...base.progress import progress
from ...base.words import names
from ...base.work import SECOND, Budget, spend
from ...kernel import strategies
from ...kernel.playable import Playable
from ...kernel.strategies import Strategy
from ...kernel.stream import Stream
from ...kernel.walks import Sample, Transcript, played, walks_of
from ...spec.story import Story
from .fast_player import FastPlayer

#: A sample of up to so many walks gets this much work, and a larger one more in proportion.
_WALKS, _WORK = 20_000, 50 * SECOND
#: The share of it that may go on walks which take no new option, if none has ever stopped.
_IDLE = 0.05


def playable(story: Story | Playable) -> Playable:
    """A spec made ready to play. Anything already playable passes through."""
    if isinstance(story, Story):
        return FastPlayer(story)
    need("story", story)
    return story


def sample(
    story: Story | Playable,
    walks: int = _WALKS,
    strategy: str | Strategy = "random",
    *,
    seed: int | None = None,
    step_limit: int | None = None,
    seconds: float | None = None,
    avoid: str | Iterable[str] = (),
) -> Sample:
    """Walk a story `walks` times, on one stream that starts at `seed` (by default the story's).

    `strategy` is `random`, `greedy`, `cover`, `seek`, the first-option baseline `deterministic`,
    or a function. It takes an option that fits a pattern in `avoid` only if there is no other.
    A walk stops at an ending, a dead end, an error or `step_limit` steps, and is kept
    whichever it was. A slow story stops when its counted work passes a budget, which takes about
    a minute, or a few seconds if its walks only go round and round. Any story stops after
    `seconds`, if they are given. The sample then says why it was `cut_short`, and holds the walks
    finished by then; if none was, the first as far as it got.

    >>> walks = lm.sample(lm.load_story(), 1, "deterministic").walks
    >>> walks[0].path[:2], walks[0].ending
    (('grave.spade', 'bequest.keep'), 'keeper')
    """
    game = playable(story)
    patterns = names(avoid)
    if patterns or strategy == "seek":
        choose, name, avoided = tools.steered(strategy, game.outline, patterns)
    else:
        choose = strategies.resolve(strategy)
        name, avoided = strategies.name_of(choose), frozenset()
    seed = game.seed if seed is None else seed
    step_limit = game.step_limit if step_limit is None else step_limit
    if walks < 1 or step_limit < 1:
        raise ValueError(f"walks and step_limit must be 1 or more, not {walks} and {step_limit}")
    seconds = getattr(game, "time_limit", None) if seconds is None else seconds
    budget = Budget(_WORK * max(1, walks / _WALKS), seconds)
    stream = Stream(seed)
    if choose is strategies.random and isinstance(game, FastPlayer) and not game.outline.unchosen:
        source, per_step = game.random_walks(stream.state, step_limit), 1
    else:
        source, per_step = walks_of(game, choose, stream, step_limit, budget.passed), 3
    done, taken, allowed = [], set[str](), budget.share(_IDLE)
    with progress("walks", walks) as advance:
        for walk in islice(source, walks):
            done.append(walk)
            advance(1)
            spend(per_step * len(walk.path))
            if walk.outcome != "step_limit":
                allowed = budget
            elif allowed is not budget and not taken.issuperset(walk.path):
                taken.update(walk.path)
                allowed = budget.share(_IDLE)
            if len(done) < walks and allowed.passed():
                break
    unfinished = done[0].outcome == "step_limit" and len(done[0].path) < step_limit
    cut_short = f"the sample {allowed.passed()}" if unfinished or len(done) < walks else None
    return Sample(name, seed, step_limit, walks, tuple(done), game.outline, avoided, cut_short)


def replay(story: Story | Playable, path: Iterable[str], *, dice: int = 0) -> Transcript:
    """Take the steps of `path` from the start. A step that is not available is an `InputError`.

    For a story that rolls dice, give a walk's `route`, or its `path` and its `dice`.

    >>> lm.replay(lm.load_story(), ["grave.spade"]).beats[0].changes
    {'harrow': 1}
    """
    return played(playable(story), tuple(path), dice)
