"""The `ludometry` command: a thin shell over the library, with one module for each command."""

import signal
import sys
from collections.abc import Sequence
from contextlib import suppress


def _end_grandchildren() -> None:
    """End the children of our children: a compiler may be a script that starts the real one."""
    # psutil comes only with the ink extra, and a process may end while we look at it.
    with suppress(Exception):
        import psutil

        for child in psutil.Process().children():
            for each in child.children(recursive=True):
                each.terminate()


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    stopped: list[int] = []

    def stop(number: int, _: object) -> None:
        # SIGTERM unwinds as Ctrl-C does, which ends child processes and deletes unfinished files.
        stopped.append(number)
        _end_grandchildren()
        raise KeyboardInterrupt

    # A program that calls this with arguments keeps its signals to itself.
    signals = [signal.SIGINT, signal.SIGTERM] if argv is None else []
    signals = [each for each in signals if signal.getsignal(each) != signal.SIG_IGN]
    try:
        for each in signals:
            signal.signal(each, stop)
        # Imports take most of a short run, so they too come after the handlers.
        from .running import run

        return run(sys.argv[1:] if argv is None else argv, stopped)
    except BaseException as error:
        # A library that is interrupted as it loads may raise an error of its own.
        if not (stopped or isinstance(error, KeyboardInterrupt)):
            raise
        print("interrupted", file=sys.stderr)
        return 128 + max(stopped, default=signal.SIGINT)
    finally:
        for each in signals:
            signal.signal(each, signal.SIG_DFL)
