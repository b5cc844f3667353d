"""Reading a user's file as text, with its encoding detected by `charset_normalizer`."""

import math
import os
import re
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import InputError, Problem, bad_input
from . import limits
from .hints import did_you_mean

# Left to choose among all the encodings that it knows, the detector misreads short files.
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_UNICODE = ["ascii", "utf_8", *_WIDE]
#: What spreadsheets save in. These are for logs alone: a wrong guess garbles only a player's name
#: there, while in a story it could hide a phrase from its bible.
LEGACY = ("gb18030", "cp1252")
#: The detector's own default for how much of a text may look like noise.
_MOST_CHAOS = 0.2


def read_text(path: str | Path, limit: int = limits.FILE_BYTES, also: Sequence[str] = ()) -> str:
    """A file's text, with LF line ends and no byte-order mark, or else an `InputError`.

    The file is in a form of Unicode, or in one of the encodings named by `also`.
    """
    text, _ = _decoded(path, limit, also)
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(path: str | Path, limit: int, also: Sequence[str] = ()) -> tuple[str, str]:
    """A file's text, and the name of its encoding."""
    from charset_normalizer import from_bytes

    content = _content(path, limit)
    matches = from_bytes(
        content,
        cp_isolation=[*_UNICODE, *also],
        threshold=math.inf,  # or it drops valid UTF-8 that looks like noise, as symbols do
        language_threshold=1,  # or a log's English headings outvote its Chinese names
        preemptive_behaviour=False,  # or a line of a story can pass for a declared encoding
    )
    sure = [match for match in matches if match.bom or "utf_8" in match.could_be_from_charset]
    likely = [match for match in matches if match.chaos < _MOST_CHAOS or match.encoding in also]
    for match in sure + likely:
        if "\0" not in (text := content.decode(match.encoding)):
            return text, match.encoding.replace("ascii", "utf_8")
    readable = re.split("[\0\ufffd]", content.decode(errors="replace"))[0]
    cause = (
        "this is not a text file in UTF-8: it is in a legacy encoding such as GBK,"
        " or is damaged or cut short"
    )
    line = readable.count("\n") + 1
    raise InputError(
        str(path), [Problem(f"line {line}", cause, "Save it as plain text, in UTF-8.")]
    )


def _content(path: str | Path, limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        nearby = [other.name for other in Path(path).parent.glob("*.*")]
        fix = did_you_mean(Path(path).name, nearby, "Check the name and the folder.")
        raise bad_input(path, "there is no such file", fix) from None
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where this returns False)
            raise bad_input(path, "this is a folder", "Name a file inside it.") from None
        reason = getattr(error, "strerror", None) or error
        raise bad_input(path, f"it cannot be read: {reason}") from None
    if len(content) > limit:
        cause = f"it is larger than the limit of {limit / 10**6:g} MB"
        raise bad_input(path, cause, "Check that it is the right file.")
    return content


def resaved(path: Path, text: str) -> bytes:
    """A changed copy of a file's text, with the file's own encoding and line ends."""
    raw, encoding = _decoded(path, path.stat().st_size)
    body = raw.lstrip("\ufeff")
    parts = re.split(r"(\r\n|\r|\n)", body.rstrip("\x1a"))
    ends, new = [*parts[1::2], ""], text.split("\n")
    if len(new) != len(ends):
        ends = [ends[0] or "\n"] * (len(new) - 1) + [""]
    lines = "".join(line + end for line, end in zip(new, ends, strict=True))
    return (raw[: len(raw) - len(body)] + lines + body[len(body.rstrip("\x1a")) :]).encode(encoding)
