"""Detection of the rows of totals in a log, by their labels and by running sums."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ludometry.base.errors import bad_input
from ludometry.spec.logs import VERDICTS, plain

_LABEL = re.compile(
    "(grand|sub)?totals?|sum|summary|overall|average|avg|mean|median|(gesamt)?(summe|ergebnis)"
    "|gesamt|totale|totaal|totalgénéral|合计|合計|总计|總計|小计|小計|共计|总和|总数|汇总|平均值?"
)


@dataclass
class _Sums:
    """The running totals of some encounters."""

    rows: int = 0
    won: int = 0
    actions: int = 0
    gold: int = 0
    #: Whether results are written as words, which a spreadsheet's SUM takes for 0.
    worded: bool = False

    def add(self, row: Mapping[str, str]) -> None:
        self.rows += 1
        self.worded |= row["won"].isalpha()
        self.won += VERDICTS.get(row["won"].lower(), False)
        self.actions += _number(row["actions"])
        self.gold += _number(row.get("gold", ""))

    def are_in(self, row: Mapping[str, str]) -> bool:
        """Whether a row holds these totals. It may leave out the wins and the gold."""
        optional = ("gold",) if self.worded else ("won", "gold")
        given = [name for name in optional if row.get(name)]
        return all(row[name] == str(getattr(self, name)) for name in ("actions", *given))


def _number(cell: str) -> int:
    return int(cell) if re.fullmatch(r"\d{1,99}", cell) else 0


def _is_label(cell: str) -> bool:
    return bool(_LABEL.fullmatch(plain(cell)))


def totals_among(
    name: str, rows: Iterable[tuple[str, list[str]]], places: Mapping[str, int], by: Sequence[int]
) -> Iterator[str]:
    """The place of each row of totals. One that might as well be an encounter is an error."""
    whole, section, empty_before = _Sums(), _Sums(), set[int]()
    for where, cells in rows:
        row = {field: cells[n] for field, n in places.items()}
        first = next(filter(None, cells))
        empty = {n for n in (0, *by, places["won"]) if not cells[n]}
        summed = max((sums.rows for sums in (whole, section) if sums.are_in(row)), default=0)
        doubt = ""
        if row["won"].lower() in VERDICTS and row["won"].isalpha():
            is_total = False  # no sum comes to "true"
        elif _is_label(first):
            is_total = summed > 0 or row["won"] not in VERDICTS
            doubt = f"it begins with {first!r}, but does not add up the rows above"
        elif summed > 1:
            named = plain(first) == "all" or any(map(_is_label, (*first.split(), *cells)))
            is_total = named or bool(empty - empty_before)
            if empty.intersection(by):  # as merged cells are, too
                doubt = "it adds up the rows above and has no name"
        else:
            is_total = summed == 1 and _is_label(first.split()[-1])  # as in "Ann Total"
        if is_total:
            section = _Sums()
            yield where
            continue
        if doubt:
            fix = "Delete it, or if it is an encounter, write its result as true or false."
            raise bad_input(name, f"it may be a row of totals, since {doubt}", fix, where)
        empty_before |= empty
        whole.add(row)
        section.add(row)
