"""A progress bar for long work, shown on a terminal and in JupyterLab."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

QUIET_SECONDS = 1.0


def _in_notebook() -> bool:
    return "ipykernel" in sys.modules and import_module("IPython").get_ipython() is not None


def _watched() -> bool:
    if os.environ.get("LUDOMETRY_PROGRESS") == "0":
        return False
    return _in_notebook() or (sys.stderr is not None and sys.stderr.isatty())


class _Display:
    """A file-like line of a cell's output, which is rewritten in place and is gone once blank.

    A bar on standard error would leave JupyterLab's red band behind.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        self._line = import_module("IPython.display").display({}, raw=True, display_id=True)

    def write(self, text: str) -> None:
        self._line.update({"text/plain": text.strip()} if text.strip() else {}, raw=True)

    def flush(self) -> None:
        pass


@contextmanager
def progress(unit: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each amount of work done. Quick work shows nothing."""
    show_at = time.monotonic() + QUIET_SECONDS if _watched() else float("inf")
    bar: Any = None
    done = 0

    def advance(amount: int) -> None:
        nonlocal bar, done
        done += amount
        if bar is not None:
            bar.update(amount)
        elif time.monotonic() >= show_at:
            from tqdm import tqdm

            file: Any = _Display() if _in_notebook() else None
            bar = tqdm(total=total, initial=done, unit=f" {unit}", leave=False, file=file)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()
