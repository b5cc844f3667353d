"""Checks on a division table, which says what the samplers are and are not evidence for."""

from collections.abc import Iterable, Sequence

from ..base.checks import Check, hard
from ..kernel.strategies import STRATEGIES
from ..spec.base import Model, field_types
from ..spec.division import Division, PlayerModels, Samplers

REQUIRED = tuple(name for name in field_types(Division) if name != "format")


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
        *(f"this_side.{name}" for name in missing_fields(side)),
        *(f"other_side.{name}" for name in missing_fields(table.other_side or PlayerModels())),
    ]
    described = with_lists("", missing=gaps) or "no field is missing"
    rulings = table.boundary or ()
    upheld = [repr(ruling.claim) for ruling in rulings if ruling.verdict]
    denied = with_lists(f"{len(rulings) - len(upheld)} of {len(rulings)} denied", upheld=upheld)
    return (
        hard("the required fields are present", not missing, with_lists(count, missing=missing)),
        hard("both sides are described", not gaps, described),
        _denies("samplers do not model motivation", "models_motivation", side),
        _denies("samplers do not type players", "does_player_typing", side),
        hard("the boundary denies its claims", bool(rulings) and not upheld, denied),
        _listed("some claims are forbidden", "forbidden_claims", table),
        _listed("some uses are allowed", "allowed_use", table),
        _names_exactly(side.strategies or (), tuple(strategies)),
    )


def missing_fields(part: Model) -> list[str]:
    return [name for name, value in part if value is None or not str(value).strip()]


def with_lists(lead: str, **lists: Sequence[str]) -> str:
    named = (f"{key.replace('_', ' ')}: {', '.join(v)}" for key, v in lists.items() if v)
    return "; ".join(filter(None, [lead, *named]))


def _denies(claim: str, flag: str, side: Samplers) -> Check:
    value = getattr(side, flag)
    return hard(claim, value is False, f"{flag} is {'missing' if value is None else value}".lower())


def _listed(claim: str, name: str, table: Division) -> Check:
    count = sum(bool(entry.strip()) for entry in getattr(table, name) or ())
    return hard(claim, count > 0, f"{count} in {name}")


def _names_exactly(declared: Sequence[str], expected: Sequence[str]) -> Check:
    faults = with_lists(
        "",
        missing=[name for name in expected if name not in declared],
        not_a_strategy=[name for name in declared if name not in expected],
        repeated=sorted({name for name in declared if declared.count(name) > 1}),
    )
    return hard("the table names exactly the strategies", not faults, faults or ", ".join(declared))
