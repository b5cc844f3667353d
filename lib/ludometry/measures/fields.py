"""Which fields of a deck a run really reads, found by watching it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, cast

from ..engine.decks.expeditions import battle
from ..spec.deck import Deck


def _fields(deck: Deck) -> Iterator[str]:
    """Titles and display names are left out: no rule should read them."""
    parts = {"params": deck.params, "cards": next(iter(deck.cards.values())), "enemy": deck.enemy}
    for name in (name for name in type(deck).model_fields if name not in ("format", "meta")):
        if parts.get(name) is None:
            yield name
            continue
        inner = (each for each in type(parts[name]).model_fields if not each.startswith("name"))
        prefix = "cards.*" if name == "cards" else name
        yield from (f"{prefix}.{each}" for each in inner)


@dataclass(frozen=True)
class FieldUse:
    """The fields of a spec that a run looked at, and its orphans: those that it did not."""

    read: tuple[str, ...]
    orphans: tuple[str, ...]


class _Watched:
    """A proxy for a part of a spec, which notes each field that is read from it."""

    def __init__(self, part: Any, path: str, seen: set[str]) -> None:
        self._part, self._path, self._seen = part, path, seen

    def __getattr__(self, name: str) -> Any:
        value, path = getattr(self._part, name), self._path + name
        if callable(value):
            raise TypeError("a watched spec cannot be copied: change it first, then watch it")
        self._seen.add(path)
        if path == "cards":
            return {key: _Watched(card, "cards.*.", self._seen) for key, card in value.items()}
        if path in ("params", "enemy") and value is not None:
            return _Watched(value, f"{path}.", self._seen)
        return value


def fields_read(deck: Deck, run: Callable[[Deck], object] = battle) -> FieldUse:
    """Call `run` on a stand-in for the deck, and report the fields that it looked at.

    `cards.*.cost` stands for the cost of any card; titles and display names are not listed. The
    answer is for this one run, and a field can be read without changing the result.

    >>> lm.fields_read(lm.load_deck(), lambda deck: deck.params.energy + 1).read
    ('params.energy',)
    """
    seen: set[str] = set()
    run(cast(Deck, _Watched(deck, "", seen)))
    return FieldUse(
        read=tuple(path for path in _fields(deck) if path in seen),
        orphans=tuple(path for path in _fields(deck) if path not in seen),
    )
