"""Samples of walks through anything that can be played."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .playable import Outline, Playable, Walk
from .strategies import Strategy
from .stream import Stream


@dataclass(frozen=True)
class Sample:
    """Walks made one after another on one stream, with how they were made."""

    strategy: str
    seed: int
    step_limit: int
    #: How many walks were asked for. There are fewer only if the time limit ran out.
    requested: int
    walks: tuple[Walk, ...] = field(repr=False)
    outline: Outline = field(repr=False)

    def __len__(self) -> int:
        return len(self.walks)

    @property
    def independent(self) -> bool:
        """Whether no walk depends on those before it, which intervals assume. Not so `cover`."""
        return self.strategy in ("random", "greedy")

    def first(self, walks: int) -> "Sample":
        """The first so many walks, which is what a smaller sample would have held."""
        return replace(self, requested=min(walks, self.requested), walks=self.walks[:walks])


def walks_of(
    game: Playable, choose: Strategy, stream: Stream, step_limit: int, deadline: float | None
) -> Iterator[Walk]:
    """One walk after another: while there are options, let the strategy take one."""
    taken: Counter[str] = Counter()
    # The story's own dice have a stream to themselves, so they never shift its choices.
    dice, first = Stream(stream.state), True
    while True:
        run = game.begin(dice.next())
        path: list[str] = []
        while run.options and len(path) < step_limit:
            if deadline is not None and time.monotonic() > deadline:
                if first:
                    yield run.finish(tuple(path))
                return
            index = choose(run, stream, taken)
            path.append(run.options[index])
            taken[path[-1]] += 1
            run.take(index)
        first = False
        yield run.finish(tuple(path))
