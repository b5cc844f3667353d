"""The values that a script's variables can hold, and the two exceptions that stop a playthrough."""

import copy
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from operator import length_hint
from typing import Any, NoReturn

from ludometry.base.errors import Place
from ludometry.base.words import clipped
from ludometry.base.work import spend
from ludometry.kernel.playable import Guess

SCALARS = frozenset({int, bool, str, float, type(None)})


class Failure(Exception):
    """A runtime error that the script's own engine would raise too. Advice may follow its text."""


class NotUnderstood(Exception):
    """A line whose effect we cannot work out. If it is `wild`, that could be anything."""

    def __init__(self, why: "str | Unknown", wild: bool = False) -> None:
        self.unknown = why if isinstance(why, Unknown) else Unknown(why)
        self.wild = wild


class Opaque:
    """A value on which every operator of Python's is refused, so that none gives a false answer."""

    def not_understood(self, *_: object) -> NoReturn:
        raise NotImplementedError

    def _refuse(self, *_: object) -> Any:
        self.not_understood()

    __bool__ = __len__ = __iter__ = __index__ = __float__ = __contains__ = __hash__ = _refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __str__ = __repr__ = __format__ = _refuse
    __add__ = __radd__ = __abs__ = __round__ = __getitem__ = _refuse


class Immutable:
    """A value that never changes, and so is shared by every run."""

    def __deepcopy__(self, memo: object) -> "Immutable":
        return self


class Mutable:
    """A value of a format's own, which is copied with a run and keyed by its attributes."""


class Unknown(Opaque, Immutable):
    """A value that we cannot work out. Where the story's course depends on it, we guess.

    `why` says where it comes from, and `flags` would give it a value. What is `typed` comes from
    the player's keyboard, and so is not the story's own words.
    """

    def __init__(
        self, why: str, flags: Sequence[str] = (), place: Place | None = None, typed: bool = False
    ) -> None:
        self.why = why
        self.flags = tuple(flags)
        self.place = place
        self.typed = typed

    def guessed_at(self, place: Place) -> Guess:
        return Guess(self.why, place, self.flags, self.place)

    def not_understood(self, *_: object) -> NoReturn:
        raise NotUnderstood(self)

    def derived(self) -> "Unknown":
        """Any value that is made from this one."""
        return self


class OverlayStore(dict[str, Any]):
    """An overlay of the variables that differ from those of a `base`, which many runs share."""

    __slots__ = ("base",)

    def __init__(self, own: Mapping[str, Any], base: Mapping[str, Any]) -> None:
        super().__init__(own)
        self.base = base

    def __missing__(self, name: str) -> Any:
        return self.base[name]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self.base

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401 (this is `get`)

    def copy(self) -> "OverlayStore":
        return OverlayStore(self, self.base)


def first_unknown(values: Iterable[Any]) -> Unknown | None:
    """The unknown result of an operation on some values, if any of them is unknown."""
    return next((value.derived() for value in values if isinstance(value, Unknown)), None)


def changeable(value: Any) -> bool:
    """Whether a value, or anything in it, is mutable."""
    if type(value) is tuple:
        return any(map(changeable, value))
    return type(value) not in SCALARS and not isinstance(value, Immutable)


def copied(store: dict[str, Any], beside: Any = None) -> tuple[dict[str, Any], Any]:
    """A deep copy of some variables, and of what is `beside` them, in which aliases are kept."""
    own = {name: v for name, v in store.items() if type(v) not in SCALARS and changeable(v)}
    if own or beside:
        copies: dict[int, Any] = {}
        own, beside = copy.deepcopy((own, beside), copies)
        # This pays for a search's key too, which goes through the same values.
        spend(sum(5 + 2 * length_hint(each) for each in copies.values()))
    made = store.copy()
    made.update(own)
    return made, beside


def inside(value: Any) -> Collection[Any]:
    """The values directly inside a value."""
    if isinstance(value, Mutable):
        return vars(value).values()
    if isinstance(value, dict):
        return [part for pair in value.items() for part in pair]
    return value if type(value) in (list, tuple, set) else ()


def objects(values: Iterable[Any]) -> Iterator[int]:
    """The identity of everything that could be changed by way of some values."""
    seen, queue = set[int](), list(values)
    for value in queue:
        if type(value) in SCALARS or isinstance(value, Immutable) or id(value) in seen:
            continue
        seen.add(id(value))
        queue += inside(value)
        if type(value) is not tuple:
            yield id(value)


def frozen(value: Any, seen: dict[int, int]) -> Hashable:
    """A hashable key, equal for two values only if nothing can tell them apart.

    `seen` numbers the mutable objects met so far, so that aliasing is part of the key.
    """
    kind: Any = type(value)
    if kind in SCALARS:
        return (kind, repr(value)) if kind in (bool, float) else value
    if isinstance(value, Immutable):
        return (Unknown, value.why, value.place) if isinstance(value, Unknown) else value
    if kind is not tuple:
        if id(value) in seen:
            return id, seen[id(value)]
        seen[id(value)] = len(seen)
    parts = (frozen(part, seen) for part in inside(value))
    return kind, (
        frozenset(parts) if kind is set and SCALARS.issuperset(map(type, value)) else tuple(parts)
    )


def shown(value: Any, depth: int = 3) -> Any:
    """A value as a transcript has it: itself, if it is plain, and otherwise a few words."""
    if type(value) in SCALARS:
        return value
    if isinstance(value, Opaque):
        return "(not known)"
    if not depth or isinstance(value, Immutable):
        return "…"
    fields = value if isinstance(value, dict) else getattr(value, "fields", None)
    if fields is not None:
        pairs = list(fields.items())[:20]
        words = [f"{shown(k, depth - 1)}: {shown(v, depth - 1)}" for k, v in pairs]
        return clipped("{" + ", ".join(words) + "}", 200)
    words = [str(shown(part, depth - 1)) for part in list(inside(value))[:1000]]
    return clipped("[" + ", ".join(sorted(words) if type(value) is set else words) + "]", 200)
