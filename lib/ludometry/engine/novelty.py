"""The strategy `seek`, which goes back to where something new was met and tries on from there."""

from collections import Counter
from collections.abc import Mapping

from ..kernel.playable import Run
from ..kernel.stream import Stream

#: A walk that has met nothing new for this many steps makes for an end.
_BORED = 60


class Seeker:
    """It knows only the steps that it is offered, so it works on a story of any format.

    A lead is a path to something met for the first time: an option, or an option after a step.
    Each walk replays a lead that has seldom been followed, and then takes what is least tried.
    """

    __name__ = "seek"

    def __init__(self) -> None:
        self._run: Run | None = None
        self._leads: dict[object, tuple[list[str], int]] = {}
        self._met, self._followed, self._tried = (
            Counter[object](),
            Counter[object](),
            Counter[object](),
        )
        self._ended = Counter[str]()
        self._path: list[str] = []

    def __call__(self, run: Run, stream: Stream, taken: Mapping[str, int]) -> int:
        if run is not self._run:
            self._begin(run, stream, taken)
        options, path = run.options, self._path
        last = path[-1] if path else None
        for step in options:
            for thing in (step, (last, step)):
                if thing not in self._here:
                    self._here.add(thing)
                    self._met[thing] += 1
                    known = self._leads.get(thing)
                    if known is None:
                        self._idle = 0
                    if known is None or len(path) < known[1]:
                        self._leads[thing] = path, len(path)
        if len(path) < len(self._plan) and self._plan[len(path)] in options:
            index = options.index(self._plan[len(path)])
        else:
            self._plan, self._idle = [], self._idle + 1
            scores = [self._score(step, last, taken, stream) for step in options]
            index = scores.index(min(scores))
        self._tried[last, options[index]] += 1
        self._again[options[index]] += 1
        path.append(options[index])
        return index

    def _begin(self, run: Run, stream: Stream, taken: Mapping[str, int]) -> None:
        self._ended.update(self._path[-1:])
        self._run, self._path, self._idle = run, [], 0
        self._here, self._again, self._plan = set[object](), Counter[str](), list[str]()
        if self._leads:
            things = list(self._leads)
            weights = [self._promise(thing, taken) for thing in things]
            point = sum(weights) * (stream.next() / 2**31)
            for thing, weight in zip(things, weights):
                if (point := point - weight) <= 0:
                    break
            self._followed[thing] += 1
            path, length = self._leads[thing]
            self._plan = [*path[:length], thing if isinstance(thing, str) else thing[1]]

    def _promise(self, thing: object, taken: Mapping[str, int]) -> float:
        if isinstance(thing, str):
            return (1000 if not taken[thing] else W) / (
                self._met[thing] + self._followed[thing] * 3
            ) ** P
        return 1 / (self._met[thing] + self._followed[thing] * 3) ** P

    def _score(
        self, step: str, last: str | None, taken: Mapping[str, int], stream: Stream
    ) -> tuple[float, ...]:
        ends = taken[step] > 1 and self._ended[step] > 0.6 * taken[step]
        return (
            taken[step] > 0,
            ends != (self._idle > _BORED),
            self._again[step] * A,
            (1 + taken[step]) ** T * stream.next(),
        )


W, P, A, T = 20, 2, 1, 0.5
