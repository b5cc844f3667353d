"""Novelty search, the strategy `seek`: go back to where something rare was met, and explore on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ludometry.base.work import spend
from ludometry.kernel.playable import Run
from ludometry.kernel.stream import MODULUS, Stream

#: A walk that has been offered nothing new to it for this many steps makes for an end.
_BORED = 80
#: How much likelier a walk is to go back for an option that none has taken.
_UNTAKEN = 1000
#: An option is known by the step before it too, which tells apart the ways of coming to it.
Sighting = tuple[str, str]


class Lead(NamedTuple):
    """The way to a sighting: the first `length` steps of `path`."""

    path: list[str]
    length: int


class NoveltySearch:
    """A strategy with a memory. It sees only the steps on offer, so it suits any format.

    Each walk replays the shortest way to something that few walks have seen. From there it takes
    what no walk has taken, or else heads for the nearest option that this walk has not.
    """

    __name__ = "seek"

    def __init__(self) -> None:
        self._run: Run | None = None
        self._leads: dict[Sighting, Lead] = {}
        self._seen = Counter[Sighting]()
        #: The menu that last followed each step, and how many walks each step has ended.
        self._after: dict[str, Sequence[str]] = {}
        self._ended = Counter[str]()
        self._begin()

    def _begin(self) -> None:
        self._path, self._plan, self._idle = list[str](), list[str](), 0
        self._here, self._again = set[Sighting](), Counter[str]()

    def __call__(self, run: Run, stream: Stream, taken: Mapping[str, int]) -> int:
        if run is not self._run:
            self._ended.update(self._path[-1:])
            self._run = run
            self._begin()
            self._plan = self._lead(stream, taken)
        options, path = list(run.options), self._path
        self._note(options)
        spend(5 * len(options))
        if len(path) < len(self._plan) and self._plan[len(path)] in options:
            step = self._plan[len(path)]
        else:
            self._plan, self._idle = [], self._idle + 1
            step = min(options, key=lambda step: (*self._dullness(step, taken), stream.next()))
        self._again[step] += 1
        path.append(step)
        return options.index(step)

    def _note(self, options: Sequence[str]) -> None:
        path, last = self._path, self._path[-1] if self._path else ""
        self._after[last] = options
        for sighting in ((last, step) for step in options):
            if sighting not in self._here:
                self._here.add(sighting)
                self._seen[sighting] += 1
                self._idle = 0
            if sighting not in self._leads or len(path) < self._leads[sighting].length:
                self._leads[sighting] = Lead(path, len(path))

    def _lead(self, stream: Stream, taken: Mapping[str, int]) -> list[str]:
        """The way to a sighting, drawn with a leaning to the rare and the untaken."""
        spend(len(self._seen) // 3)
        weights = {
            sighting: (1 if taken[sighting[1]] else _UNTAKEN) / seen
            for sighting, seen in self._seen.items()
        }
        point = sum(weights.values()) * stream.next() / MODULUS
        for sighting, weight in weights.items():
            if (point := point - weight) <= 0:
                self._seen[sighting] += 1  # even if other dice keep this walk from it
                path, length = self._leads[sighting]
                return [*path[:length], sighting[1]]
        return []

    def _ends(self, step: str, taken: Mapping[str, int]) -> bool:
        return self._ended[step] > max(1, taken[step] / 2)

    def _dullness(self, step: str, taken: Mapping[str, int]) -> tuple[float, ...]:
        if self._idle > _BORED:
            return taken[step] > 0, not self._ends(step, taken)
        return (
            taken[step] > 0,
            self._ends(step, taken),
            self._distance(step, taken) + self._again[step],
        )

    def _distance(self, start: str, taken: Mapping[str, int]) -> int:
        """In steps, to an option that this walk has not taken, going by the menus last seen."""
        ring, known, distance = [start], {start}, 0
        while ring:
            spend(len(ring))
            if any(not self._again[step] and not self._ends(step, taken) for step in ring):
                return distance
            ring = [s for step in ring for s in self._after.get(step, ()) if s not in known]
            ring, distance = list(dict.fromkeys(ring)), distance + 1
            known.update(ring)
        return len(self._after)
