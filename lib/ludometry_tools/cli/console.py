"""Standard output and error: any encoding, and no control characters from a user's text."""

import errno
import os
import re
import sys
from contextlib import suppress
from typing import TextIO

from ludometry.base.errors import bad_input
from ludometry.base.words import UNSAFE

_UNSAFE = re.compile(f"[\t\n{UNSAFE}]")
_PLAIN = {"‰": "/1000", "█": "#", "─": "-", "τ": "tau", "…": "...", "–": "-", "—": "--"}
_PLAIN |= {"‘": "'", "’": "'", "“": '"', "”": '"'}


def _encoding(stream: TextIO | None) -> str:
    return getattr(stream, "encoding", None) or "utf-8"


def is_utf8() -> bool:
    """Whether standard output takes UTF-8."""
    return _encoding(sys.stdout).lower().replace("-", "") == "utf8"


def safe(text: str, stream: TextIO | None = None) -> str:
    """One line that a stream, by default standard output, can show as nothing but text."""
    text = _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
    encoding = _encoding(stream or sys.stdout)
    for fancy, plain in _PLAIN.items():
        if fancy in text and not fancy.encode(encoding, "ignore"):
            text = text.replace(fancy, plain)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def write(text: str) -> None:
    """Put text that is already safe on standard output."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise BrokenPipeError from None
        abandon(sys.stdout)
        raise bad_input("standard output", f"cannot be written: {error.strerror}") from None


def write_file(text: str) -> None:
    """Put a file's content on standard output: exactly, in UTF-8, unless that is a terminal."""
    if hasattr(sys.stdout, "reconfigure") and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        write(text)
    else:
        write("\n".join(map(safe, text.split("\n"))))


def tell(line: str) -> None:
    """Put a line on standard error. If nobody is listening, the work goes on."""
    if sys.stderr is not None:
        try:
            print(safe(line, sys.stderr), file=sys.stderr, flush=True)
        except OSError:
            abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Point a broken stream at nothing, or Python would complain of it again on exit."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
