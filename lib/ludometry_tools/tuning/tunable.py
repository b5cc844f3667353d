"""The interface between the search for edits and a game, whether story or deck."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ludometry.base.work import spend
from ludometry.kernel.stream import MODULUS, MULTIPLIER
from ludometry.spec.document import read
from ludometry.spec.load import load_spec

from ..findings.assess import Assessment
from ..findings.compare import Record, compare, record
from ..findings.model import Finding
from .knobs import Knob, KnobEdit
from .patches import Texts, patched
from .targets import Figures


class Measurement(NamedTuple):
    """The figures of one version, in permille. Unless exact, they are from so many `trials`."""

    figures: Figures
    trials: int | None = None
    intervals: Mapping[str, tuple[float, float]] | None = None
    #: Whether something that the original's sample met is missing, and so perhaps dead.
    suspect: bool = False


class Tunable:
    """A game as the `texts` of its files and the `knobs` in them, with ways to measure a version.

    `names` has what a target may be called, and `noun` what kind of thing that is.
    """

    texts: Texts
    knobs: list[Knob]
    names: Mapping[str, str]
    noun: str
    #: Further names that may be kept, though they have nothing to edit.
    places: Collection[str] = ()

    def loaded(self, changed: Texts) -> Any:
        """The game with some of its files changed. Raises `InputError` if it cannot be read."""
        (file,) = self.texts
        spend(1000 + len(self.texts[file]))
        return load_spec(read(file, text=changed.get(file, self.texts[file])))

    def with_edits(self, edits: Iterable[KnobEdit]) -> Any:
        """A version with some edits, which need be fit only for an estimate."""
        return self.loaded(patched(self.texts, edits))

    def estimate(self, game: Any) -> Measurement:
        """A quick measurement, with the same random numbers for every version."""
        raise NotImplementedError

    def measured(self, game: Any) -> Measurement:
        """A measurement that is exact, or else from seeds that no estimate has used."""
        raise NotImplementedError

    def assessed(self, game: Any) -> Assessment[Any]:
        """The findings of a version, as `check` would have them."""
        raise NotImplementedError

    def ranked(self, wanted: Sequence[str]) -> list[Knob]:
        """The knobs, those first that are likeliest to bear on some figures."""
        raise NotImplementedError

    @cached_property
    def original(self) -> Any:
        return self.loaded({})

    @cached_property
    def first_estimate(self) -> Measurement:
        return self.estimate(self.original)

    @cached_property
    def _baseline(self) -> Record:
        return record(self.assessed(self.original))

    def harm(self, game: Any) -> tuple[Finding, ...]:
        """The faults and warnings that a version adds, and those that it may."""
        changes = compare(self._baseline, record(self.assessed(game)))
        return tuple(each for each in (*changes.new, *changes.unsure_new) if each.serious)


def independent_seed(seed: int) -> int:
    """A seed so far along the stream that no sample from the first comes to it."""
    return seed * pow(MULTIPLIER, MODULUS // 2 + 12_345, MODULUS) % MODULUS
