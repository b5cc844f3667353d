"""Parsed JSON or YAML, or a dictionary, that has not been validated yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeAlias

from .. import tools
from ..base.errors import InputError, Problem
from . import json_reader, limits
from .decoding import read_text
from .flaws import Flaw, place
from .origin import Origin
from .values import Refused, plain

Source: TypeAlias = str | Path | Mapping[str, Any]


@dataclass(frozen=True)
class Document:
    """Unvalidated data, with its name in errors, its origin, and the flaws found in parsing it."""

    name: str
    data: Any
    flaws: tuple[Flaw, ...] = ()
    origin: Origin = Origin()

    def error(self, flaws: Sequence[Flaw]) -> InputError:
        """The error that reports these flaws, in the order of the file."""
        placed = [(flaw.line or self.origin.line(flaw.route), flaw) for flaw in flaws]
        problems = []
        for line, flaw in sorted(placed, key=itemgetter(0))[: limits.PROBLEMS]:
            where = [f"line {line}" if line else "", place(self.data, flaw.route)]
            fix = flaw.fix if isinstance(flaw.fix, str) else flaw.fix()
            problems.append(Problem(", ".join(filter(None, where)), flaw.cause, fix))
        if (more := len(flaws) - len(problems)) > 0:
            problems.append(Problem("", f"and at least {more:,} more", "Mend these first."))
        return InputError(self.name, problems)


def read(source: Source | Document, name: str = "spec", text: str | None = None) -> Document:
    """Read a JSON or YAML file, or copy a dictionary, which errors will call `name`.

    With `text`, that is taken to be what the file holds.
    """
    if isinstance(source, Document):
        return source
    try:
        if isinstance(source, str | PathLike):
            name = fspath(source)
            if text is None and Path(name).suffix.lower() not in (".yaml", ".yml", ".json"):
                tools.refuse_foreign(Path(name))
            return _parsed(name, read_text(source) if text is None else text)
        return Document(name, plain(source))
    except Refused as refusal:
        flaw = Flaw((), refusal.cause, refusal.fix, refusal.line)
        raise Document(name, None).error([flaw]) from None


def _parsed(name: str, text: str) -> Document:
    suffix = Path(name).suffix.lower()
    if not text.strip():
        return Document(name, None)
    if suffix == ".ink":
        raise Refused("this is an ink story, not a spec", "In Python, open it with lm.load_ink.")
    if text.lstrip().startswith("```"):
        raise Refused("it begins with a Markdown fence", "Remove the lines of backticks.")
    is_json = suffix == ".json" or (suffix not in (".yaml", ".yml") and text.lstrip()[0] == "{")
    if is_json:
        data, flaws = json_reader.parse(text)
    else:
        from . import yaml_reader

        data, _, flaws = yaml_reader.parse(text)
        data = plain(data)
    return Document(name, data, tuple(flaws), Origin(name, text, is_json))
