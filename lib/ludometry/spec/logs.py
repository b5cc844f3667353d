"""Encounters from a log of play, in whichever shape the log comes."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from os import PathLike
from typing import Any, NamedTuple, TypeAlias

from ..base.errors import InputError, Problem
from ..base.words import a

#: An `Expedition`, a pandas table, or rows that are mappings or `(won, actions, gold)` tuples.
Log: TypeAlias = Iterable[Any]

_VERDICTS = dict.fromkeys(["true", "yes", "won", "win", "1", "1.0"], True)
_VERDICTS |= dict.fromkeys(["false", "no", "lost", "loss", "0", "0.0"], False)
_BLANK = ("", "none", "nan", "<na>")
_SHAPE = "Give one row for each encounter, with won, actions and, if you have it, gold."


class Encounter(NamedTuple):
    """One battle of an expedition. A log of real play need only have the first three fields.

    >>> lm.Encounter(won=False, actions=12).gold
    0
    """

    won: bool
    actions: int
    gold: int = 0
    seed: int | None = None
    enemy_hp: int | None = None
    turn: int | None = None


def encounters_of(log: Log, gold: int = 0) -> tuple[Encounter, ...]:
    """The log as checked `Encounter` values. A win with no gold recorded is paid `gold`."""
    if isinstance(played := getattr(log, "encounters", None), tuple):  # an expedition's own
        return played
    if isinstance(log, str | bytes | PathLike):
        fix = "Read the file first, with pandas.read_csv for example."
        raise InputError("log", [Problem("", "this is a file name, and a log is rows", fix)])
    rows = log.to_dict("records") if hasattr(log, "columns") and hasattr(log, "to_dict") else log
    if not isinstance(rows, Iterable) or hasattr(rows, "seed") or hasattr(rows, "seeds"):
        cause = f"this is {'None' if log is None else a(type(log).__name__)}, and a log is rows"
        raise InputError(
            "log", [Problem("", cause, f"{_SHAPE} Or play a deck with lm.expedition.")]
        )
    encounters: list[Encounter] = []
    problems: list[Problem] = []
    for number, row in enumerate(rows):
        try:
            encounters.append(_encounter(row, gold))
        except ValueError as error:
            problems.append(Problem(f"encounter {number}", *error.args))
    if not encounters and not problems:
        problems.append(Problem("", "there are no encounters", _SHAPE))
    if len(problems) > 10:
        problems[10:] = [Problem("", f"and {len(problems) - 10} more rows have problems")]
    if problems:
        raise InputError("log", problems)
    return tuple(encounters)


def _encounter(row: Any, gold: int) -> Encounter:
    if hasattr(row, "_asdict"):
        row = row._asdict()
    if not isinstance(row, Mapping):
        if isinstance(row, str) or not isinstance(row, Iterable):
            raise ValueError(f"{row!r} is not a row", _SHAPE)
        row = dict(zip(Encounter._fields, row, strict=False))
    # Headers vary: enemy_hp, enemyHp and "Enemy HP" are one column.
    cells = {"".join(filter(str.isalnum, str(name))).lower(): cell for name, cell in row.items()}
    cells = {name: cell for name, cell in cells.items() if str(cell).strip().lower() not in _BLANK}
    if missing := [name for name in ("won", "actions") if name not in cells]:
        raise ValueError(f"no value for {' or '.join(missing)}", _SHAPE)
    if (won := _VERDICTS.get(str(cells["won"]).strip().lower())) is None:
        raise ValueError(f"won is {cells['won']!r}", "Write true or false.")
    actions, paid = _count("actions", cells["actions"]), cells.get("gold", gold if won else 0)
    # The measures do not need these, so a game whose seeds are text loses nothing but the column.
    extras = (_optional(cells.get(name)) for name in ("seed", "enemyhp", "turn"))
    return Encounter(won, actions, _count("gold", paid), *extras)


def _optional(cell: Any) -> int | None:
    with suppress(ArithmeticError, ValueError):
        number = Decimal(str(cell))
        if number >= 0 and number.adjusted() < 100 and number == int(number):
            return int(number)
    return None


def _count(name: str, cell: Any) -> int:
    if (number := _optional(cell)) is None:
        raise ValueError(f"{name} is {cell!r}", "Write a whole number, 0 or more.")
    return number
