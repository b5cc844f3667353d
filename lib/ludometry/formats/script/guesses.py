"""TEMPORARY home of what moves to the kernel and the engine."""

from typing import NamedTuple

from ...base.errors import Place

ONWARD = ""
PICKED = -1


class Guess(NamedTuple):
    why: str
    place: Place
    flags: tuple[str, ...] = ()
    origin: Place | None = None
    assumed: bool = False


class Fork(NamedTuple):
    guess: Guess
    throw: int
