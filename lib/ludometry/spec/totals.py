"""The rows of a log that sum up other rows, and are no encounters."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import add

from ..base.errors import Problem
from .logs import plain, refuse

_LABEL = re.compile(
    "(grand|sub)?totals?|sum|summary|overall|average|avg|mean|median|(gesamt)?(summe|ergebnis)"
    "|gesamt|totale|totaal|totalgénéral|合计|合計|总计|總計|小计|小計|共计|总和|总数|汇总|平均值?"
)


def totals_among(
    name: str, rows: Iterable[tuple[str, list[str]]], places: Mapping[str, int], by: Sequence[int]
) -> Iterator[str]:
    """The place of each row of totals. One that might as well be an encounter is an error."""
    summed = [places[each] for each in ("actions", "gold") if each in places]
    # The sums of all encounters so far and of those since the last totals, and then their number.
    whole = section = nothing = [0] * (len(summed) + 1)
    empty_before = set[int]()
    for where, cells in rows:
        numbers = [int(cells[n]) if re.fullmatch(r"\d{1,99}", cells[n]) else 0 for n in summed]
        # Gold may have been left out of the totals.
        given = numbers if cells[summed[-1]] else numbers[:1]
        matches = [sums[-1] for sums in (whole, section) if sums[: len(given)] == given]
        adds_up = max(matches, default=0)
        first = next(filter(None, cells))
        # "Total" is a label by itself, but "Ann total" is one only if its row adds up.
        labels = [first, *first.split(), *cells] if adds_up else [first]
        empty = {n for n in (0, *by, places["won"]) if not cells[n]}
        nameless = adds_up > 1 and not cells[places["won"]].isalpha()
        if (
            any(_LABEL.fullmatch(plain(each)) for each in labels)
            or nameless
            and empty - empty_before
        ):
            section = nothing
            yield where
            continue
        if nameless and empty.intersection(by):  # as merged cells are, too
            cause = "it may be a row of totals, since it adds up the rows above and has no name"
            refuse(name, [Problem(where, cause, "Delete it, or fill in its empty cells.")])
        empty_before |= empty
        whole, section = (list(map(add, sums, [*numbers, 1])) for sums in (whole, section))
