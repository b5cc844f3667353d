"""Work budgets: limits that count operations, so that a result never depends on the clock.

Whatever plays or searches a game calls `spend`. A charge depends only on the game, never on a cache
or a clock, and is set so that a unit takes about a microsecond on the benchmarks' machine.
"""

import copy
import math
import threading
import time

#: The units of work that take about a second.
SECOND = 1_000_000
OUT_OF_WORK, OUT_OF_TIME = "passed its work budget", "ran out of time"


class _Meter(threading.local):
    """The work done so far by one thread, and its innermost budget."""

    work = 0
    enclosing: "Budget | None" = None


_meter = _Meter()


def spend(work: int) -> None:
    """Count some work against every budget of this thread."""
    _meter.work += work


class Budget:
    """A limit on the `work` of one job from now on, and on its `seconds` if the user has set any.

    A user who allows more seconds than the work would take gets more work too. A budget that is
    made within `with another:` ends no later than that one, and takes over its `effort`, by which
    the work is multiplied.
    """

    def __init__(self, work: float, seconds: float | None = None, effort: float = 1) -> None:
        self._outer = outer = _meter.enclosing
        self.effort: float = max(effort, outer.effort if outer else 1)
        self._start = _meter.work
        self._work: float = max(work * self.effort, (seconds or 0) * SECOND)
        self._deadline: float = math.inf if seconds is None else time.monotonic() + seconds
        if outer:
            self._work = min(self._work, outer._left())
            self._deadline = min(self._deadline, outer._deadline)
        #: Whether this job, or one within it, has had to stop for its seconds.
        self.timed_out = False

    def share(self, part: float) -> "Budget":
        """A part of the work that is left, for a job that must leave some to those after it."""
        smaller = copy.copy(self)
        smaller._start, smaller._work = _meter.work, part * self._left()
        return smaller

    def passed(self) -> str:
        """Why the job has to stop, in words that follow its name; empty while it may go on."""
        if self._left() < 0:
            return OUT_OF_WORK
        return OUT_OF_TIME if self._late() else ""

    def _left(self) -> float:
        return self._work - (_meter.work - self._start)

    def _late(self) -> bool:
        if self._deadline < math.inf and time.monotonic() > self._deadline:
            self.timed_out = True
            if self._outer:
                self._outer._late()
        return self.timed_out

    def __enter__(self) -> "Budget":
        _meter.enclosing = self
        return self

    def __exit__(self, *error: object) -> None:
        _meter.enclosing = self._outer


def out_of_time() -> bool:
    """Whether the user's seconds are up, for a job whose work has bounds of its own."""
    return _meter.enclosing is not None and _meter.enclosing._late()
