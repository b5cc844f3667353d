"""The artifact of a division table and its lint."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from ..base.checks import Check
from ..base.files import write_json
from ..measures.division import REQUIRED, missing_fields
from ..spec.division import Division, Samplers


def write_division(
    folder: str | Path,
    table: Division,
    checks: Iterable[Check],
    *,
    inputs: Iterable[str | Path] = (),
) -> Path:
    """Write a division table, its counts and the checks made on it as `nm_11_3_division.json`.

    Failed checks are written too. Nothing is written over one of `inputs`.

    >>> table = lm.load_division()
    >>> lm.write_division("out", table, lm.lint_division(table)).name
    'nm_11_3_division.json'
    """
    checks = tuple(checks)
    data = {
        "strategies": (table.this_side or Samplers()).strategies or (),
        "required_fields": len(REQUIRED),
        "fields_present": len(REQUIRED) - len(missing_fields(table)),
        "boundary_entries": len(table.boundary or ()),
        "forbidden_claims": len(table.forbidden_claims or ()),
        "allowed_uses": len(table.allowed_use or ()),
        "passed": bool(checks) and all(check.passed for check in checks),
        "checks": [asdict(check) for check in checks],
        "table": table.model_dump(),
    }
    return write_json(Path(folder, "nm_11_3_division.json"), data, inputs=inputs)
