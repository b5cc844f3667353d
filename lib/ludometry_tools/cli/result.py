"""A command's result, and how it becomes output, saved files and an exit status."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import Any

from ludometry.base.checks import Check
from ludometry.base.errors import Place
from ludometry.base.files import Json, Table, artifact, json_text, write_all

from . import console
from .terminal import Printable, render


@dataclass(frozen=True)
class Result:
    """What a command found: `data` for `--json` and `--out`, and a `view` for people."""

    data: Json = field(default_factory=dict)
    view: Sequence[Printable] = ()
    checks: Sequence[Check] = ()
    #: Caveats, which are no warnings.
    notes: Sequence[str] = ()
    #: A header and rows, which `--out` saves as CSV beside the JSON.
    table: Table | None = None
    #: The name of those files, if it is not the command's.
    name: str = ""
    #: The library's own saver, if it has one. It is called with the folder and `inputs=`.
    save: Callable[..., Iterable[Path]] | None = None
    #: Whether a gate of the command's own has failed.
    failed: bool = False


def place_json(place: Place | None) -> Json:
    return {"file": place and place.file, "line": place and place.line}


def placed_json(record: Any) -> Json:
    """The fields of a record, with its `place` as a file and a line."""
    fields = dict(vars(record))
    return place_json(fields.pop("place")) | fields


def present(result: Result, args: Namespace) -> int:
    """Write the files and the output that the flags ask for, and return the exit status."""
    written = _save(result, args) if args.out else ()
    if args.json:
        console.write(json_text(result.data, ascii_only=not console.is_utf8()))
    else:
        console.write(render(result.view))
    for note in result.notes:
        console.tell(f"note: {note}")
    unmet = sorted((check for check in result.checks if not check.passed), key=attrgetter("tier"))
    for check in unmet:
        level = "failed" if check.tier == "hard" else "warning"
        console.tell(f"{level}: {check.evidence or 'not so'} (check: {check.claim})")
    for path in written:
        console.tell(f"wrote {path}")
    return 1 if result.failed or any(args.strict or check.tier == "hard" for check in unmet) else 0


def _save(result: Result, args: Namespace) -> Iterable[Path]:
    if result.save:
        return result.save(args.out, inputs=args.inputs)
    stem = args.out / (result.name or args.command)
    return write_all(artifact(stem, result.data, result.table), args.inputs)
