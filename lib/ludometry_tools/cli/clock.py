"""`--seconds`: the one way in which the clock can change what a command finds."""

import math
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace

from ludometry.base.checks import soft
from ludometry.base.work import Budget

from .result import Result

#: The seconds that a command's usual work takes at most, about.
_USUAL = 60


def timed(run: Callable[[Namespace], Result], args: Namespace) -> Result:
    """Run a command. If `--seconds` cuts it short, it says so and fails as a gate."""
    seconds = getattr(args, "seconds", None)
    effort = max(1, (seconds or 0) / _USUAL)
    if args.command in ("reach", "dissonance"):
        effort *= 2  # They take no sample of their own, so their search can have its work.
    with Budget(math.inf, seconds, effort) as args.clock:
        result = run(args)
    if not args.clock.timed_out:
        return result
    evidence = (
        f"--seconds {seconds:g} cut this run short, so it may have missed faults, and another"
        " machine would give other figures. Leave --seconds out for a full run"
    )
    return replace(
        result,
        data=result.data | {"cut_short": True},
        checks=[*result.checks, soft("the run was finished", False, evidence)],
        failed=result.failed or args.command == "check",
    )
