"""Places in a user's files, and the error raised for input that cannot be used."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Place(NamedTuple):
    """A file, as it was named when it was loaded, and a line of it, from 1, if that is known.

    >>> print(lm.Place("tale.yaml", 12))
    tale.yaml:12
    """

    file: str
    line: int | None = None

    def seen_from(self, main: str) -> str:
        """As `str` has it, but from the folder of another file."""
        with suppress(ValueError):  # on another drive
            return str(Place(os.path.relpath(self.file, Path(main).parent), self.line))
        return str(self)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True)
class Problem:
    """One thing wrong with an input: the place, the cause and, if known, a likely fix."""

    place: str
    cause: str
    fix: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, [self.place and f"{self.place}:", f"{self.cause}.", self.fix]))


class InputError(ValueError):
    """Input that cannot be used. `problems` lists everything found wrong with `source`."""

    def __init__(self, source: str, problems: Iterable[Problem]) -> None:
        self.source = source
        self.problems = tuple(problems)
        super().__init__("\n".join(f"{source}: {problem}" for problem in self.problems))


def bad_input(source: str | Path, cause: str, fix: str = "", place: str = "") -> InputError:
    """An `InputError` with one problem."""
    return InputError(str(source), [Problem(place, cause, fix)])
