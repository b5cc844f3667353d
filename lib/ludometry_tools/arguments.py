"""The kinds of value that a flag takes, as argparse types, and the quoting of command lines."""

import math
import os
import shlex
from argparse import ArgumentTypeError
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path


def _within(
    kind: Callable[[str], float], low: float, high: float, wanted: str
) -> Callable[[str], float]:
    def convert(text: str) -> float:
        with suppress(ValueError):
            if low <= (value := kind(text)) <= high:
                return value
        raise ArgumentTypeError(f"expected {wanted}, not {text!r}")

    return convert


def whole(low: int, high: int) -> Callable[[str], float]:
    return _within(int, low, high, f"a whole number from {low} to {high}")


def number(low: float, high: float) -> Callable[[str], float]:
    return _within(float, low, high, f"a number from {low} to {high}")


duration = _within(float, math.ulp(0), math.inf, "a number of seconds above 0")


def assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    return name.strip(), value


def path(text: str) -> Path:
    # An unset variable in a script must not quietly stand for the sample or for this folder.
    if not text:
        raise ArgumentTypeError("the path is empty")
    return Path(text)


def product(text: str) -> Path:
    """A path to write a page or ink to, which must not look like a spec."""
    if path(text).suffix.lower() in (".json", ".yaml", ".yml"):
        raise ArgumentTypeError(f"{text!r} is a name for a spec, and no spec is written over")
    return Path(text)


def quoted(word: str) -> str:
    """A word as the shell needs it. Letters of any script need no quotes."""
    if all(c.isalnum() or c in "_-.=/:,~" for c in word) and word[:1] not in ("", "~"):
        return word
    return '"' + word.replace('"', '""') + '"' if os.name == "nt" else shlex.quote(word)


def replay_command(words: Sequence[str], path: Sequence[str]) -> str:
    """The command that plays a path again, given the words that name the story."""
    steps = ["--", *path] if any(step.startswith("-") for step in path) else path
    return " ".join(["ludometry replay", *map(quoted, [*words, *steps])])


def check_command(words: Sequence[str], flags: Sequence[str]) -> str:
    return " ".join(["ludometry check", *map(quoted, [*words, *flags])])
