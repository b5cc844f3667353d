"""The lint of a division table, and its cross-check against the artifacts of real runs."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ..base.checks import Check, hard
from ..base.errors import InputError
from ..kernel.strategies import BASELINE, STRATEGIES
from ..spec.base import Model, field_types
from ..spec.decoding import read_text
from ..spec.division import Division, PlayerModels, Samplers
from ..spec.document import read

REQUIRED = tuple(name for name in field_types(Division) if name != "format")
COVERAGE_ARTIFACT = "nm_11_1_sim_player_strategy.csv"
DISTRIBUTION_ARTIFACT = "nm_11_2_strategy_distribution.json"


def lint_division(
    table: Division, strategies: Iterable[str] = tuple(STRATEGIES)
) -> tuple[Check, ...]:
    """The hard checks on a division table by itself.

    Every field is there, both flags are false, the boundary denies each of its claims, neither
    list is empty, and the table names exactly `strategies`: by default the library's three.

    >>> checks = lm.lint_division(lm.changed(lm.load_division(), title=None))
    >>> [check.evidence for check in checks if not check.passed]
    ['5 of 6 fields; missing: title']
    """
    missing, side = missing_fields(table), table.this_side or Samplers()
    count = f"{len(REQUIRED) - len(missing)} of {len(REQUIRED)} fields"
    gaps = [
        *(f"this_side.{name}" for name in _missing(side)),
        *(f"other_side.{name}" for name in _missing(table.other_side or PlayerModels())),
    ]
    rulings = table.boundary or ()
    upheld = [repr(ruling.claim) for ruling in rulings if ruling.verdict]
    denied = f"{len(rulings) - len(upheld)} of {len(rulings)} denied"
    return (
        hard("the required fields are present", not missing, _with(count, missing=missing)),
        hard(
            "both sides are described", not gaps, _with("", missing=gaps) or "no field is missing"
        ),
        _denies("samplers do not model motivation", "models_motivation", side),
        _denies("samplers do not type players", "does_player_typing", side),
        hard(
            "the boundary denies its claims",
            bool(rulings) and not upheld,
            _with(denied, upheld=upheld),
        ),
        _listed("some claims are forbidden", "forbidden_claims", table),
        _listed("some uses are allowed", "allowed_use", table),
        _names_exactly(side.strategies or (), tuple(strategies)),
    )


def missing_fields(table: Division) -> list[str]:
    """The required fields that a table lacks."""
    return _missing(table)


def _missing(part: Model) -> list[str]:
    return [name for name, value in part if value is None or not str(value).strip()]


def _with(lead: str, **lists: Sequence[str]) -> str:
    named = (f"{key.replace('_', ' ')}: {', '.join(v)}" for key, v in lists.items() if v)
    return "; ".join(filter(None, [lead, *named]))


def _denies(claim: str, flag: str, side: Samplers) -> Check:
    value = getattr(side, flag)
    return hard(claim, value is False, f"{flag} is {'missing' if value is None else value}".lower())


def _listed(claim: str, name: str, table: Division) -> Check:
    count = sum(bool(entry.strip()) for entry in getattr(table, name) or ())
    return hard(claim, count > 0, f"{count} in {name}")


def _names_exactly(declared: Sequence[str], expected: Sequence[str]) -> Check:
    faults = _with(
        "",
        missing=[name for name in expected if name not in declared],
        not_a_strategy=[name for name in declared if name not in expected],
        repeated=sorted({name for name in declared if declared.count(name) > 1}),
    )
    return hard("the table names exactly the strategies", not faults, faults or ", ".join(declared))


def cross_check_division(table: Division, folder: str | Path) -> tuple[Check, ...]:
    """Two hard checks that the strategies which were run are those that the table declares.

    They read the files that `write_strategies` and `write_distributions` left in `folder`. The
    baseline `deterministic` is no strategy and is passed over. A file that is missing or cannot be
    read fails its check, which names it.

    >>> lm.cross_check_division(lm.load_division(), "nowhere")[0].evidence
    'nm_11_1_sim_player_strategy.csv is missing; lm.write_strategies makes it'
    """
    declared = (table.this_side or Samplers()).strategies or ()
    coverage, distribution = Path(folder, COVERAGE_ARTIFACT), Path(folder, DISTRIBUTION_ARTIFACT)
    return (
        _agrees("coverage", declared, coverage, _csv_rows, "write_strategies"),
        _agrees("distribution", declared, distribution, _json_rows, "write_distributions"),
    )


def _csv_rows(path: Path) -> object:
    return list(csv.DictReader(io.StringIO(read_text(path))))


def _json_rows(path: Path) -> object:
    data = read(path).data
    return data.get("rows") if isinstance(data, dict) else None


def _agrees(
    what: str, declared: Sequence[str], path: Path, rows_of: Callable[[Path], object], maker: str
) -> Check:
    claim = f"the {what} artifact has the declared strategies"
    if not path.exists():
        return hard(claim, False, f"{path.name} is missing; lm.{maker} makes it")
    try:
        rows = rows_of(path)
    except (InputError, csv.Error) as error:
        cause = error.problems[0] if isinstance(error, InputError) else error
        return hard(claim, False, f"{path.name} cannot be read: {cause}")
    if not isinstance(rows, list):
        return hard(claim, False, f"{path.name} has no list called rows")
    found: dict[str, None] = {}
    for number, row in enumerate(rows, 1):
        name = row.get("strategy") if isinstance(row, dict) else None
        if not name or not isinstance(name, str):
            return hard(claim, False, f"{path.name} names no strategy in row {number}")
        if name != BASELINE:
            found[name] = None
    faults = _with(
        "",
        undeclared=[name for name in found if name not in declared],
        declared_but_not_run=[name for name in declared if name not in found],
    )
    evidence = faults or ", ".join(found) or "no strategy"
    return hard(claim, bool(found) and not faults, f"{evidence} in {path.name}")
