"""Atomic writes of text, JSON and CSV, in UTF-8 with LF line ends, never over a user's own file."""

import csv
import io
import json
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from .errors import InputError, bad_input
from .fingerprints import record, refuse_other, refuse_unrecorded, sealed_kind, utf8
from .samples import CONFIG
from .words import UNSAFE

#: An object of a JSON document.
Json = dict[str, Any]
#: A header, and rows.
Table = tuple[Iterable[str], Iterable[Iterable[Any]]]

_CONTROL = re.compile(f"[{UNSAFE}]")
_FORMULA = re.compile(r"\t|\s*[-+=@－＋＝＠]")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def refuse_inputs(path: str | Path, inputs: Iterable[str | Path]) -> None:
    """Raise `InputError` if `path` is one of `inputs` or a sample spec, under any name."""
    target = os.path.realpath(path)
    for source in (*inputs, *CONFIG.glob("*")):
        with suppress(OSError):
            if Path(source).samefile(target):
                cause = "this is an input, and inputs are never written over"
                raise bad_input(path, cause, "Choose another name.")


def write_text(path: str | Path, text: str, *, inputs: Iterable[str | Path] = ()) -> Path:
    """Save text as UTF-8, making any missing folders, and return the path.

    The file is replaced in one step, so an interrupted run leaves the old one whole. It is an
    `InputError` if the file cannot be written, or is one of `inputs` or of the sample specs.
    A report's `html` or the text of `to_ink` replaces only an earlier one that nobody has edited.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     lm.write_text(f"{folder}/out/note.txt", "fog").read_text(encoding="utf-8")
    'fog'
    """
    refuse_inputs(path, inputs)
    if kind := sealed_kind(text):
        refuse_other(Path(path), kind, text)
    _write({Path(path): text})
    return Path(path)


def write_all(texts: Mapping[Path, str | bytes], inputs: Iterable[str | Path]) -> tuple[Path, ...]:
    """Save the files of a result, which may replace only those of an earlier one."""
    inputs = tuple(inputs)
    for path, text in texts.items():
        refuse_inputs(path, inputs)
        refuse_unrecorded(path, text)
    _write(texts)
    for path, text in texts.items():
        with suppress(OSError):  # the result is saved, with or without its record
            record(path, text)
    return tuple(texts)


def _write(texts: Mapping[Path, str | bytes]) -> None:
    """Write temporary files, and rename them only once all have been written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, text in texts.items():
            if path.exists() and not path.is_file():  # A pipe or a device is written in place.
                path.write_bytes(utf8(text))
                continue
            target = Path(os.path.realpath(path))
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = target.with_name(f".{os.urandom(8).hex()}.tmp")
            with drafts[path].open("wb") as file:
                file.write(utf8(text))
                file.flush()
                os.fsync(file)
            with suppress(FileNotFoundError):
                shutil.copymode(target, drafts[path])
        for path, draft in drafts.items():
            draft.replace(os.path.realpath(path))
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def write_new(path: Path, text: str) -> None:
    """Save text under a name that nothing has yet."""
    if os.path.lexists(path):
        raise bad_input(path, "it already exists, and was left as it is", "Choose another name.")
    write_text(path, text)


def _unwritable(path: str | Path, error: OSError) -> InputError:
    reason = error.strerror or str(error)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a long name)
        reason = "it is a folder"
    elif isinstance(error, FileExistsError | NotADirectoryError):
        reason = "a file stands where its folder should be"
    return bad_input(path, f"cannot be written: {reason}", "Choose another place.")


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"JSON cannot hold a {type(value).__name__}")


def json_text(data: Any, *, ascii_only: bool = False) -> str:
    """Indented JSON that ends in a newline, with every control character escaped."""
    text = json.dumps(data, indent=2, ensure_ascii=ascii_only, allow_nan=False, default=_plain)
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def write_json(path: str | Path, data: Any, *, inputs: Iterable[str | Path] = ()) -> Path:
    """Save data as indented JSON, as safely as `write_text` does, and return the path.

    Tuples, sets, dataclasses, fractions and numpy values become their nearest JSON kind.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     print(lm.write_json(f"{folder}/a.json", {"wins": 3}).read_text(encoding="utf-8"))
    {
      "wins": 3
    }
    <BLANKLINE>
    """
    return write_text(path, json_text(data), inputs=inputs)


def _cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    text = _CONTROL.sub(lambda match: ascii(match[0])[1:-1], value.replace("\r\n", "\n"))
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def write_csv(
    path: str | Path,
    header: Iterable[str],
    rows: Iterable[Iterable[Any]],
    *,
    inputs: Iterable[str | Path] = (),
) -> Path:
    """Save a table as CSV, as safely as `write_text` does, and return the path.

    Text that a spreadsheet would run as a formula gains a leading apostrophe, control characters
    are spelt out, and `None` is an empty cell. Numbers, negative ones included, stay numbers.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     saved = lm.write_csv(f"{folder}/a.csv", ["card", "gain"], [["=SUM(A1)", -2]])
    ...     saved.read_text(encoding="utf-8").splitlines()
    ['card,gain', "'=SUM(A1),-2"]
    """
    return write_text(path, csv_text(header, rows), inputs=inputs)


def csv_text(header: Iterable[str], rows: Iterable[Iterable[Any]]) -> str:
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows(map(_cell, row) for row in (header, *rows))
    return table.getvalue()


def artifact(stem: Path, data: Any, table: Table | None, drawing: str = "") -> dict[Path, str]:
    """One result as the texts of its JSON and, if it has them, its CSV and its SVG."""
    texts = {".json": json_text(data), ".csv": table and csv_text(*table), ".svg": drawing}
    return {stem.with_suffix(suffix): text for suffix, text in texts.items() if text}
