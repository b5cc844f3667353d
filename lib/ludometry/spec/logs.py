"""A log of play, as rows of any shape, checked and turned into `Encounter` values."""

import re
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from os import PathLike
from typing import Any, NamedTuple, TypeAlias

from ..base.errors import InputError, Problem, bad_input
from ..base.words import a

#: An `Expedition`, a pandas table, or rows that are mappings or `(won, actions, gold)` tuples.
Log: TypeAlias = Iterable[Any]

# Among them are TRUE and FALSE as spreadsheets write them in other languages.
_WON = "true yes won win victory 1 1.0 y w t wahr vrai verdadero verdadeiro vero waar 是 胜 胜利"
_LOST = "false no lost loss lose defeat died 0 0.0 n l f falsch faux falso onwaar 否 负 败 失败"
VERDICTS = dict.fromkeys(_WON.split(), True) | dict.fromkeys(_LOST.split(), False)
#: The plain name of a column that tells one run from another.
GROUPING = re.compile(
    "(id|uid|name|nom)?(player|user|tester|playtester|participant|account|profile|run|session"
    "|playthrough|spieler|joueur|jugador|玩家|用户|用戶|使用者|账号|帐号|帳號|测试者|测试员|測試者"
    "|会话|會話|周目)(id|uid|uuid|guid|key|name|number|num|no|nr|index|idx|编号|編號|序号|号|名"
    "|名称|名稱|名字|姓名|昵称|暱稱|数)?|uid|steamid|deviceid|nickname|姓名|昵称|暱稱"
)
#: 1,200 and 1.200 are each twelve hundred in one country, and a little over one in another.
AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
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


class Priced(tuple[Encounter, ...]):
    """The encounters of a log that records what its wins paid, so that 0 gold means no reward."""


@lru_cache(maxsize=1024)
def plain(name: object) -> str:
    """Headers vary: enemy_hp, enemyHp and "Enemy HP" are one column."""
    return "".join(filter(str.isalnum, str(name))).lower()


def encounters_of(log: Log, gold: int = 0) -> tuple[Encounter, ...]:
    """The log as checked `Encounter` values. A win with no gold recorded is paid `gold`."""
    if isinstance(played := getattr(log, "encounters", None), tuple):  # an expedition's own
        return played
    if isinstance(log, Priced):
        return log
    if isinstance(log, str | bytes | PathLike):
        fix = "Read the file first, with lm.load_log or pandas.read_csv."
        raise bad_input("log", "this is a file name, and a log is rows", fix)
    if isinstance(log, Mapping) and hasattr(log, "by"):  # as load_log gives it
        if len(log) > 1:
            fix = "Measure each, as in `for run in log.values()`, or give them all to lm.report."
            raise bad_input("log", f"it holds {len(log):,} runs", fix)
        return encounters_of(*log.values())
    rows = log.to_dict("records") if hasattr(log, "columns") and hasattr(log, "to_dict") else log
    if not isinstance(rows, Iterable) or hasattr(rows, "seed") or hasattr(rows, "seeds"):
        cause = f"this is {'None' if log is None else a(type(log).__name__)}, and a log is rows"
        raise bad_input("log", cause, f"{_SHAPE} Or play a deck with lm.expedition.")
    encounters: list[Encounter] = []
    problems: list[Problem] = []
    whose: set[tuple[str, ...]] = set()
    priced = False
    for number, row in enumerate(rows):
        try:
            encounter, says_gold = encounter_of(row, gold)
            encounters.append(encounter)
            priced |= says_gold
            named = row.items() if isinstance(row, Mapping) else ()
            whose.add(tuple(str(cell) for name, cell in named if GROUPING.fullmatch(plain(name))))
        except ValueError as error:
            problems.append(Problem(f"encounter {number}", *error.args))
    if not encounters and not problems:
        problems.append(Problem("", "there are no encounters", _SHAPE))
    refuse("log", problems)
    if len(whose) > 1:
        cause = f"this log joins {len(whose):,} players or runs into one, with gaps that span them"
        warnings.warn(f"{cause}. Part them with lm.load_log.", stacklevel=3)
    return Priced(encounters) if priced else tuple(encounters)


def refuse(name: str, problems: list[Problem]) -> None:
    if len(problems) > 10:
        problems[10:] = [Problem("", f"and {len(problems) - 10} more rows have problems")]
    if problems:
        raise InputError(name, problems)


def encounter_of(row: Any, gold: int) -> tuple[Encounter, bool]:
    """A row as an encounter, and whether it is a win whose pay is recorded."""
    ours = isinstance(row, Encounter)  # whose gold is 0 if none was given
    if hasattr(row, "_asdict"):
        row = row._asdict()
    if not isinstance(row, Mapping):
        if isinstance(row, str) or not isinstance(row, Iterable):
            raise ValueError(f"{row!r} is not a row", _SHAPE)
        row = dict(zip(Encounter._fields, row, strict=False))
    cells = {plain(name): cell for name, cell in row.items()}
    cells = {name: cell for name, cell in cells.items() if str(cell).strip().lower() not in _BLANK}
    if missing := [name for name in ("won", "actions") if name not in cells]:
        raise ValueError(f"no value for {' or '.join(missing)}", _SHAPE)
    if (won := VERDICTS.get(str(cells["won"]).strip().lower())) is None:
        raise ValueError(f"won is {cells['won']!r}", "Write true or false.")
    actions, paid = _count("actions", cells["actions"]), cells.get("gold", gold if won else 0)
    # The measures do not need these, so a game whose seeds are text loses nothing but the column.
    extras = (_optional(cells.get(name)) for name in ("seed", "enemyhp", "turn"))
    says_gold = won and (bool(paid) if ours else "gold" in cells)
    return Encounter(won, actions, _count("gold", paid), *extras), says_gold


def _optional(cell: Any) -> int | None:
    with suppress(ArithmeticError, ValueError):
        number = Decimal(str(cell))
        if number >= 0 and number.adjusted() < 100 and number == int(number):
            return int(number)
    return None


def _count(name: str, cell: Any) -> int:
    if isinstance(cell, str) and AMBIGUOUS.fullmatch(cell):
        cause = f"{name} is {cell!r}, which is ambiguous: the mark may be for thousands or decimals"
        raise ValueError(cause, "Save the column as whole numbers, with no marks in them.")
    if (number := _optional(cell)) is None:
        raise ValueError(f"{name} is {cell!r}", "Write a whole number, 0 or more.")
    return number
