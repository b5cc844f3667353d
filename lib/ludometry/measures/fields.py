"""Which fields of a deck a run really reads, found by watching it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from ..kernel.battle import battle
from ..spec.deck import Card, Deck, Enemy, Params


def _paths(prefix: str, names: Any) -> list[str]:
    return [prefix + name for name in names if not name.startswith("name")]


# Titles and display names are left out: no rule should read them.
_FIELDS = (
    "seed",
    *_paths("params.", Params.model_fields),
    *_paths("cards.*.", Card.model_fields),
    "deck",
    *_paths("enemy.", Enemy.model_fields),
    "policy",
)


@dataclass(frozen=True)
class FieldUse:
    """The fields of a spec that a run looked at, and its orphans: those that it did not."""

    read: tuple[str, ...]
    orphans: tuple[str, ...]


class _Watched:
    """Stands in for a part of a spec, and notes each field that is taken from it."""

    def __init__(self, part: Any, path: str, seen: set[str]) -> None:
        self._part, self._path, self._seen = part, path, seen

    def __getattr__(self, name: str) -> Any:
        value, path = getattr(self._part, name), self._path + name
        if callable(value):
            raise TypeError("a watched spec cannot be copied: change it first, then watch it")
        self._seen.add(path)
        if path == "cards":
            return {key: _Watched(card, "cards.*.", self._seen) for key, card in value.items()}
        if isinstance(value, Params | Enemy):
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
        read=tuple(path for path in _FIELDS if path in seen),
        orphans=tuple(path for path in _FIELDS if path not in seen),
    )
