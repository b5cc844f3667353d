"""A reader of play logs from CSV files and tables, which groups their rows into runs."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from ludometry.base.errors import InputError, Problem, bad_input
from ludometry.base.words import a, clipped, listed
from ludometry.spec.decoding import LEGACY, read_text
from ludometry.spec.hints import did_you_mean, shown
from ludometry.spec.logs import AMBIGUOUS, GROUPING, Encounter, Priced, encounter_of, plain, refuse
from ludometry.spec.values import FrozenDict, Refused

from ..file_types import SPEC, refuse_foreign
from .totals import totals_among

SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
WORKBOOKS = (".xlsx", ".xls", ".xlsm", ".ods", ".numbers")
FIELDS = ("won", "actions", "gold", "seed", "enemy_hp", "turn")
_BYTES, _TITLE_ROWS = 200_000_000, 30
#: A whole number with its thousands marked, or with decimals that are all zero.
_DRESSED = re.compile(r"([1-9]\d{0,2}([,.'’ \xa0\u202f])\d{3}(?:\2\d{3})*|\d+)(?:(?!\2)[.,]0+)?")

Rows = Iterator[tuple[str, Sequence[Any]]]


@dataclass(frozen=True)
class Runs(Mapping[tuple[str, ...], tuple[Encounter, ...]]):
    """A mapping from a run's values in the columns `by` to its encounters.

    `notes` says which rows and columns were left out.
    """

    name: str
    by: tuple[str, ...]
    _runs: Mapping[tuple[str, ...], tuple[Encounter, ...]] = field(repr=False)
    notes: tuple[str, ...] = field(default=(), repr=False)

    def __getitem__(self, key: tuple[str, ...]) -> tuple[Encounter, ...]:
        return self._runs[key]

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return iter(self._runs)

    def __len__(self) -> int:
        return len(self._runs)


def is_log(path: Path | None) -> bool:
    """Whether a file is a log and not a spec. A `.txt` is one only if it has tabs."""
    if path is None or (suffix := path.suffix.lower()) not in SUFFIXES + WORKBOOKS:
        return False
    if not path.is_file():
        return suffix != ".txt"
    try:
        text = read_text(path, _BYTES, also=LEGACY)
        if suffix == ".txt":
            refuse_foreign(path)
    except (InputError, Refused):
        return suffix != ".txt"
    return not SPEC.search(text) and (suffix != ".txt" or bool(re.search(r"\S\t", text[:4000])))


def load_log(
    source: str | Path | Iterable[Any],
    by: str | Iterable[str] | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    gold: int = 0,
) -> Runs:
    """Read a CSV file, a pandas table or a list of mappings, with a row for each encounter.

    It gives a mapping with the encounters of each run, for `rhythm`, `frustration` or `ledger`;
    `report` takes it whole. Runs are told apart `by` some columns: by default, any with a name
    like `player`, `user_id`, `run` or `session`. `columns` has your names for ours, as in
    `{"won": "result"}`. A win whose gold is not recorded is paid `gold`. Totals are left out.

    >>> rows = [{"player": name, "won": True, "cards": 5} for name in ("ann", "bo", "ann")]
    >>> log = lm.load_log(rows, columns={"actions": "cards"})
    >>> {key: lm.rhythm(run).gaps for key, run in log.items()}
    {('ann',): (5, 5), ('bo',): (5,)}
    """
    name = fspath(source) if isinstance(source, str | PathLike) else "log"
    ours = {plain(each): each for each in FIELDS}
    for each in columns or ():
        if plain(each) not in ours:
            cause = f"a log has no field {shown(each)} to find a column for"
            raise bad_input(name, cause, did_you_mean(each, FIELDS))
    given = {ours[plain(each)]: theirs for each, theirs in (columns or {}).items()}
    wanted = {each: each for each in FIELDS} | given
    if isinstance(source, str | PathLike):
        header, rows, mark = _sheet(name, [plain(wanted[each]) for each in FIELDS[:2]])
    else:
        header, rows = _table(source)
        mark = ","
    known = [plain(cell) for cell in header]
    notes = []
    if by is None:
        read = {plain(each) for each in wanted.values()}
        others = [str(cell).strip() for cell in header if plain(cell) not in {"", *read}]
        by = [each for each in others if GROUPING.fullmatch(plain(each))]
        if unread := [shown(each) for each in others if each not in by]:
            how = f"told apart by {listed(by)}" if by else "not told apart"
            notes.append(
                f"Runs are {how}. If a column that was not read ({listed(unread, 8)}) names a"
                " player or a run, list it in --by."
            )
    by = [each.strip() for each in (by.split(",") if isinstance(by, str) else by) if each.strip()]
    used = (f for f in FIELDS if f in (*FIELDS[:2], *given) or (f == "gold" and f in known))
    needed = [(f, wanted[f]) for f in used] + [("", b) for b in by]
    refuse(name, [p for each in needed for p in _lacking(*each, header, known)])
    places = {f: known.index(plain(c)) for f, c in wanted.items() if plain(c) in known}
    keys = [known.index(plain(each)) for each in by]
    filled = [(where, cells) for where, cells in _cells(rows, header, places) if any(cells)]
    _plain_numbers([cells for _, cells in filled], places.values(), mark)
    naming = [n for n in keys if any(cells[n] for _, cells in filled)]
    totals = dict.fromkeys(totals_among(name, filled, places, naming))
    kept = [(where, cells) for where, cells in filled if where not in totals]
    runs = _parted(name, kept, len(header), places, keys, gold)
    if totals:
        notes.append(f"Left out as totals, and not encounters: {listed(totals, 8)}.")
    return Runs(name, tuple(by), FrozenDict(runs), tuple(notes))  # type: ignore[arg-type]


def _lacking(ours: str, column: str, header: Sequence[Any], known: list[str]) -> Iterator[Problem]:
    names = [clipped(str(cell), 30) for cell in header if str(cell).strip()]
    if (count := known.count(plain(column))) > 1:
        yield Problem("", f"{count} columns are called {shown(column)}", "Rename all but one.")
    elif not count:
        fix = f"The columns are {listed(names, 20)}."
        if ours:
            fix += f" Say which it is, as in --column {ours}=NAME."
        yield Problem("", f"there is no column {shown(column)}", fix)


def _cells(
    rows: Rows, header: Sequence[Any], places: Mapping[str, int]
) -> Iterator[tuple[str, list[str]]]:
    """Each row as text, at least as wide as the header. Repeats of the header are left out."""
    for where, row in rows:
        cells = [_text(cell) for cell in row] + [""] * (len(header) - len(row))
        if any(plain(cells[n]) != plain(header[n]) for n in places.values()):
            yield where, cells


def _plain_numbers(rows: list[list[str]], columns: Iterable[int], mark: str) -> None:
    """Strip numbers to their digits. One that is ambiguous stays as it is, and will be refused."""
    for n in columns:
        # Where commas part the cells they also mark thousands, and where semicolons do, points do.
        thousands = {",": ",", ";": "."}.get(mark)
        if mark == ";" and rows[1:] and all(row[n][-4:-3] == "." for row in rows if row[n]):
            thousands = None  # just what a program writes when it gives three decimals
        for row in rows:
            found = None if row[n].isdecimal() else _DRESSED.fullmatch(row[n])
            if found and (row[n][-4:-3] == thousands or not AMBIGUOUS.fullmatch(row[n])):
                row[n] = re.sub(r"\D", "", found[1])


def _parted(
    name: str,
    rows: Sequence[tuple[str, list[str]]],
    width: int,
    places: Mapping[str, int],
    by: Sequence[int],
    gold: int,
) -> dict[tuple[str, ...], tuple[Encounter, ...]]:
    runs: dict[tuple[str, ...], list[Encounter]] = {}
    problems: list[Problem] = []
    named: Counter[tuple[str, ...]] = Counter()
    spellings: dict[str, tuple[str, ...]] = {}
    key = ("",) * len(by)
    priced = False
    parts = sum(any(cells[n] for _, cells in rows) for n in by)
    for where, cells in rows:
        # Merged cells are saved in their first row alone, and so name a run just once.
        key = tuple(cells[n] or before for n, before in zip(by, key, strict=True))
        key = spellings.setdefault(unicodedata.normalize("NFKC", "\n".join(key)).casefold(), key)
        in_full = sum(bool(cells[n]) for n in by) == parts
        named[key] += in_full
        try:
            if any(cells[width:]):
                raise ValueError("it has more cells than the header", "Quote any that has a comma.")
            if not in_full and (named[key] > 1 or sum(map(bool, key)) < parts):
                raise ValueError("it does not say whose run it is", "Fill in its empty cells.")
            encounter, says_gold = encounter_of({f: cells[n] for f, n in places.items()}, gold)
            runs.setdefault(key, []).append(encounter)
            priced |= says_gold
        except ValueError as error:
            problems.append(Problem(where, *error.args))
    if not runs and not problems:
        problems.append(Problem("", "there are no encounters", "Give one row for each."))
    refuse(name, problems)
    return {key: Priced(run) if priced else tuple(run) for key, run in runs.items()}


def _text(cell: Any) -> str:
    text = str(cell).strip()
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", text)
    return "" if text.lower() in ("none", "nan", "<na>") else text.removesuffix(".0")


def _table(source: Any) -> tuple[Sequence[Any], Rows]:
    records = source.to_dict("records") if hasattr(source, "columns") else source
    records = list(records) if isinstance(records, Iterable) else [records]
    if odd := [row for row in records if not isinstance(row, Mapping)]:
        cause = f"a row is {a(type(odd[0]).__name__)}, which has no names for its columns"
        raise bad_input("log", cause, "Give a file, a pandas table or mappings.")
    header = list(dict.fromkeys(name for row in records for name in row)) or list(FIELDS)
    return header, ((f"row {n}", [*map(row.get, header)]) for n, row in enumerate(records))


def _sheet(name: str, needed: list[str]) -> tuple[Sequence[Any], Rows, str]:
    """A CSV file's header, rows and delimiter.

    The header is the first row to name the columns needed, or else the first of the widest.
    """
    if name.lower().endswith(WORKBOOKS):
        raise bad_input(name, "this is a workbook", "Save the sheet as CSV.")
    text = read_text(name, _BYTES, also=LEGACY)
    candidates = []
    for mark in ",;\t|":
        for number, (_, row) in enumerate(islice(_rows(name, text[:50_000], mark), _TITLE_ROWS)):
            named = sum(each in map(plain, row) for each in needed)
            candidates.append((named, sum(bool(cell.strip()) for cell in row), -number, mark))
    if not candidates or not max(candidates)[1]:
        raise bad_input(name, "it is empty", "Give one row for each encounter.")
    *_, above, mark = max(candidates)
    rows = _rows(name, text, mark, strict=True)
    _, header = next(islice(rows, -above, None))
    return header, rows, mark


def _rows(name: str, text: str, mark: str, strict: bool = False) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            yield f"line {line}", row
            line = reader.line_num + 1
    except csv.Error as error:
        cause, fix = f"it cannot be read as CSV: {error}", "Look for a stray quotation mark."
        raise bad_input(name, cause, fix, f"line {line}") from None
