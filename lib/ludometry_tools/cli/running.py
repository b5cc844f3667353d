"""One run of a command, and what is said when it fails."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack

from ludometry.base.errors import InputError

from . import console
from .parser import parse
from .result import present, refuse_outputs

UNUSABLE, CRASHED, PIPE_CLOSED = 2, 3, 141


def run(argv: Sequence[str], stopped: Sequence[int]) -> int:
    """The exit status. `stopped` gains the number of each signal that asks the command to stop."""
    # Walks make many objects and no cycles, and the collector would search them all in vain.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        args = parse(argv)
        refuse_outputs(args)
        with ExitStack() as args.opened:
            return present(args.run(args), args)
    except InputError as error:
        for problem in error.problems:
            console.tell(f"error: {error.source}: {problem}")
        return UNUSABLE
    except BrokenPipeError:
        console.abandon(sys.stdout)
        return PIPE_CLOSED
    except MemoryError:
        console.tell("error: out of memory. Lower --walks, --step-limit or --megabytes.")
        return CRASHED
    except Exception as error:
        if stopped or os.environ.get("LUDOMETRY_DEBUG"):
            raise
        from ..formats.registry import readers_fault

        if place := readers_fault(error):
            console.tell(f"error: {place}: your format raised {type(error).__name__}: {error}")
            return UNUSABLE
        console.tell(f"error: ludometry itself failed ({type(error).__name__}: {error}).")
        console.tell("This is a bug. Set LUDOMETRY_DEBUG=1 to see where it happened.")
        return CRASHED
