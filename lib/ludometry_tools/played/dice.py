"""Enumerating the random outcomes of a step, by playing it again with its dice fixed in advance."""

import heapq
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar
from zlib import crc32

from ludometry.base.graphs import grouped
from ludometry.engine.analysis.abstraction import EXACT, Abstraction
from ludometry.kernel.playable import Loaded

T = TypeVar("T")
#: The most outcomes of one step, and how many are tried once there are sure to be more.
_MOST_OUTCOMES, _SOME_OUTCOMES = 5000, 24
#: After so many throws in one step, the first face is no longer the one tried first.
_PLAIN_THROWS = 2
#: The other faces of a throw are not tried once the chance of coming to it is this small.
_NEGLIGIBLE = 1e-9


class ChancePoint(NamedTuple):
    """A random choice that the search branches on: the `face` that came up, and the others.

    `chances` has one face for each class of equivalent faces. It is `whole` if none is left out.
    """

    face: int
    chances: dict[int, float]
    whole: bool


class DiceOracle:
    """A stand-in for a story's random numbers, which answers from a `script` and logs each throw.

    Past the end of the script it chooses faces itself, and the same ones every time.
    """

    def __init__(self) -> None:
        self.load(())

    def load(self, script: Sequence[int]) -> None:
        self.script = script
        self.throws: list[ChancePoint] = []
        #: Every face that has fallen, whether it matters or not.
        self.faces: list[int] = []
        #: Where in the story each fell, if its format says.
        self.sites: list[Hashable] = []

    def throw(self, faces: Sequence[int], abstraction: Abstraction | None = EXACT) -> int:
        """One of some faces, in rising order. With no `abstraction`, it does not matter which."""
        if abstraction is None:
            self.faces.append(faces[0])
            return faces[0]
        return self._decide(
            faces, *face_chances(faces if isinstance(faces, range) else tuple(faces), abstraction)
        )

    def pick(self, chances: dict[int, float]) -> int:
        """One of some faces, each with a chance of its own."""
        return self._decide(list(chances), chances, True)

    def _decide(self, faces: Sequence[int], chances: dict[int, float], whole: bool) -> int:
        face, count = faces[0], len(self.throws)
        if count < len(self.script) and self.script[count] in faces:
            face = self.script[count]
        elif count >= _PLAIN_THROWS:  # or a story that throws until it has a six would never stop
            face = list(chances)[crc32(repr(self.faces).encode()) % len(chances)]
        self.throws.append(ChancePoint(face, chances, whole))
        self.faces.append(face)
        return face


class DiceBySite(Loaded):
    """Dice that show at each site the faces that a search threw there, and list all in `faces`.

    A search forgets variables that cannot matter, so it may throw other such dice than a walk does.
    """

    def load(self, thrown: Iterable[tuple[Hashable, int]]) -> None:
        self.faces = ()
        self._waiting = grouped(thrown)

    def next_at(self, site: Hashable) -> int:
        self.faces += ((self._waiting[site] or [0]).pop(0),)
        return self.faces[-1]


@lru_cache(256)
def face_chances(faces: Sequence[int], abstraction: Abstraction) -> tuple[dict[int, float], bool]:
    """The chance of each class of equivalent faces, by one of them, and whether that is all."""
    classes = dict(islice(_classes(faces, abstraction), _MOST_OUTCOMES))
    chances = {face: size / len(faces) for face, size in classes.items()}
    return chances, sum(classes.values()) == len(faces)


def _classes(faces: Sequence[int], abstraction: Abstraction) -> Iterator[tuple[int, int]]:
    """A representative of each class of equivalent faces, with the size of the class."""
    if not isinstance(faces, range):
        yield from ((face, 1) for face in faces)
        return
    first = int(min(max(abstraction.low, faces.start), faces.stop))
    last = int(min(max(abstraction.high + 1, first), faces.stop))
    for part in range(faces.start, first), range(last, faces.stop):
        yield from (
            (face, len(part[n :: abstraction.cycle]))
            for n, face in enumerate(part[: abstraction.cycle])
        )
    yield from ((face, 1) for face in range(first, last))


def chance_outcomes(
    oracle: DiceOracle, play: Callable[[], T], going: Callable[[], bool]
) -> Iterator[tuple[T | None, float, tuple[int, ...]]]:
    """Each result of a step with its chance and its faces; then None, if any were left out.

    It is a best-first search over scripts for the oracle, which goes on while `going()` is true.
    """
    # Chances are negated, so that the heap gives the likeliest first.
    waiting: list[tuple[float, tuple[int, ...]]] = [(-1.0, ())]
    left, whole, count = 1.0, True, 0
    while waiting and count < (_MOST_OUTCOMES if whole else _SOME_OUTCOMES):
        if count and not going():
            break
        chance, script = heapq.heappop(waiting)
        oracle.load(script)
        result = play()
        faces = tuple(throw.face for throw in oracle.throws)
        for index, throw in enumerate(oracle.throws[len(script) :], len(script)):
            followed = -chance > _NEGLIGIBLE
            whole &= throw.whole and followed
            for face, share in throw.chances.items():
                if followed and face != throw.face:
                    heapq.heappush(waiting, (chance * share, (*faces[:index], face)))
            chance *= throw.chances[throw.face]
        left += chance
        count += 1
        yield result, max(-chance, 1e-300), faces
    if waiting or not whole:
        yield None, max(left, 1e-300), ()
