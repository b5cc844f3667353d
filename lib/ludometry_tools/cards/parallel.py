"""A parallel map on joblib, which starts processes only if there is enough work for them."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")
#: About twice what it takes to start a process.
WORTH_SHARING = 2.0


def parallel_map(work: Callable[..., T], jobs: Sequence[tuple[Any, ...]]) -> Iterator[T]:
    """The results in order. The clock decides where they are worked out, and nothing else."""
    spent = 0.0
    for done, job in enumerate(jobs):
        if done and len(jobs) - done > 1 and spent / done * (len(jobs) - done) > WORTH_SHARING:
            from joblib import Parallel, delayed

            pool = Parallel(
                -1,
                return_as="generator",
                max_nbytes=None,
                initializer=_exit_with,
                initargs=(os.getpid(),),
            )
            with warnings.catch_warnings():
                # A caller that has seen enough may well leave the rest undone.
                warnings.filterwarnings("ignore", r"\d+ tasks", UserWarning)
                with _ctrl_c_held():
                    results = pool(delayed(work)(*job) for job in jobs[done:])
                yield from results
            return
        began = time.perf_counter()
        result = work(*job)
        spent += time.perf_counter() - began
        yield result


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Workers that start meanwhile never hear Ctrl-C, which would make each print a traceback."""
    if os.name != "posix":
        yield
        return
    from multiprocessing import resource_tracker

    from joblib.externals.loky.backend import resource_tracker as lokys_tracker

    # Each of these lifts the hold when it starts, so they start first.
    resource_tracker.ensure_running()
    lokys_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _exit_with(parent: int) -> None:
    """End this worker when the process that wants its results ends, however that comes about."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
