"""What a command found, and how that becomes output and an exit status."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ludometry.base import ours
from ludometry.base.checks import Check
from ludometry.base.files import json_text, write_all

from . import console

#: What `--out` calls a command's results, where that is not the command's own name.
_SAVED_AS = {
    "endings": ["nm_03_1_ending_entropy"],
    "dissonance": ["nm_09_3_threshold", "nm_09_3_perturb"],
    "rhythm": ["mech08_rhythm", "log_rhythm"],
}


@dataclass(frozen=True)
class Result:
    """`data` is for `--json`, `lines` for people and `save` for `--out`."""

    data: dict[str, Any]
    lines: Iterable[str] = ()
    checks: Sequence[Check] = ()
    #: Caveats, which are no warnings.
    notes: Sequence[str] = ()
    inputs: Sequence[Path] = ()
    save: Callable[[Path], Iterable[Path]] | None = None
    #: Whether a gate of the command's own has failed.
    failed: bool = False


def refuse_outputs(args: Namespace) -> None:
    """Refuse to replace a file of the user's now, so that nobody waits only to be told so."""
    if getattr(args, "out", None):
        for name in _SAVED_AS.get(args.command, [args.command]):
            ours.refuse_results(args.out, name)
    if getattr(args, "write_baseline", None):
        ours.refuse_other(args.write_baseline, "baseline")
    if args.command == "report":
        ours.refuse_other(args.output, "report")


def present(result: Result, args: Namespace) -> int:
    """Write the files and the output that the flags ask for, and return the exit status."""
    written: Iterable[Path] = ()
    if (folder := getattr(args, "out", None)) is not None:
        if result.save:
            written = result.save(folder)
        else:
            path = folder / f"{args.command}.json"
            written = write_all({path: json_text(result.data)}, result.inputs)
    if getattr(args, "json", False):
        console.write(json_text(result.data, ascii_only=not console.is_utf8()))
    else:
        console.write("".join(console.safe(line) + "\n" for line in result.lines))
    _warn(result)
    for path in written:
        console.tell(f"wrote {path}")
    unmet = (check.tier == "hard" or args.strict for check in result.checks if not check.passed)
    return int(result.failed or any(unmet))


def _warn(result: Result) -> None:
    for note in result.notes:
        console.tell(f"note: {note}")
    failed = [check for check in result.checks if not check.passed]
    for check in sorted(failed, key=lambda check: check.tier != "hard"):
        level = "failed" if check.tier == "hard" else "warning"
        console.tell(f"{level}: {check.evidence or 'not so'} (check: {check.claim})")
