"""One run of a command: its guards, its time limit, and the exit status when it fails."""

import atexit
import gc
import math
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from importlib import import_module

from ludometry.base.checks import soft
from ludometry.base.errors import InputError
from ludometry.base.fingerprints import refuse_other
from ludometry.base.work import Budget

from ..formats.registry import readers_fault
from . import console
from .grammar import COMMANDS
from .overwriting import refuse_results
from .parser import parse
from .result import Result, present

UNUSABLE, CRASHED, PIPE_CLOSED = 2, 3, 141
#: About the most seconds that a command's usual work takes. More `--seconds` allow more work.
_USUAL_SECONDS = 60


def run(argv: Sequence[str], stopped: Sequence[int]) -> int:
    """The exit status. `stopped` gains the number of each signal that asks the command to stop."""
    # Walks make many objects and no cycles, and the collector would search them all in vain.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        args = parse(argv)
        _refuse_outputs(args)
        with ExitStack() as args.opened:
            return present(_run_timed(args), args)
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
        if place := readers_fault(error):
            console.tell(f"error: {place}: your format raised {type(error).__name__}: {error}")
            return UNUSABLE
        console.tell(f"error: ludometry itself failed ({type(error).__name__}: {error}).")
        console.tell("This is a bug. Set LUDOMETRY_DEBUG=1 to see where it happened.")
        return CRASHED


def _refuse_outputs(args: Namespace) -> None:
    """Refuse to replace a file of the user's now, so that nobody waits only to be told so."""
    command = COMMANDS[args.command]
    if args.out:
        for name in command.results or [args.command]:
            refuse_results(args.out, name)
    for name, kind in command.products.items():
        if path := getattr(args, name):
            refuse_other(path, kind)


def _run_timed(args: Namespace) -> Result:
    """Run the command. `--seconds` is the one way in which the clock can change what it finds."""
    module = import_module(f"{__package__}.commands.{args.command}")
    effort = COMMANDS[args.command].effort * max(1, (args.seconds or 0) / _USUAL_SECONDS)
    with Budget(math.inf, args.seconds, effort) as args.clock:
        result: Result = module.run(args)
    if not args.clock.timed_out:
        return result
    evidence = (
        f"--seconds {args.seconds:g} cut this run short, so it may have missed faults, and another"
        " machine would give other figures. Leave --seconds out for a full run"
    )
    checks = [*result.checks, soft("the run was finished", False, evidence)]
    return replace(result, data=result.data | {"cut_short": True}, checks=checks)
