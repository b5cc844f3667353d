"""The kinds of value that a flag takes."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path


def whole(low: int, high: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        try:
            if low <= (value := int(text)) <= high:
                return value
        except ValueError:
            pass
        raise ArgumentTypeError(f"expected a whole number from {low} to {high}, not {text!r}")

    return convert


def duration(text: str) -> float:
    try:
        if (value := float(text)) > 0:
            return value
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number of seconds above 0, not {text!r}")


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
