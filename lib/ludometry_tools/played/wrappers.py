"""The base of runs that wrap another run to add something to it."""

import copy
from typing import Any, Self


class RunWrapper:
    """A proxy for a run. Whatever a subclass does not define is looked up on the `run`."""

    run: Any

    def copy(self) -> Self:
        other = copy.copy(self)
        other.run = self.run.copy()
        return other

    def __getattr__(self, name: str) -> Any:
        # While it is being copied, it has no `run` yet.
        return getattr(self.__dict__.get("run"), name)
