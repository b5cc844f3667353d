"""A run that begins by settling the values that a game may give its story.

Each is a step of its own, so a strategy chooses among them and a path records them.
"""

import copy
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, cast

from ludometry.kernel.playable import Path, Run, Scene, Walk

_NODE = "(before the story)"


class Varied:
    """`choices` has the values of each name, and `start` begins a run with one of each."""

    def __init__(
        self, choices: Mapping[str, Sequence[str]], start: Callable[[dict[str, str]], Run]
    ) -> None:
        self._open, self._start = list(choices.items()), start
        self._picked: dict[str, str] = {}
        self._run: Run | None = None

    @property
    def options(self) -> Sequence[str]:
        return self._run.options if self._run else [f"with:{words}" for words in self._offered()]

    def _offered(self) -> tuple[str, ...]:
        name, values = self._open[0]
        return tuple(f"{name}={value}" for value in values)

    def take(self, index: int) -> None:
        if self._run:
            return self._run.take(index)
        name, values = self._open.pop(0)
        self._picked[name] = values[index]
        self._run = None if self._open else self._start(self._picked)
        return None

    def gain(self, index: int) -> float:
        return self._run.gain(index) if self._run else 0

    def scene(self) -> Scene:
        return self._run.scene() if self._run else Scene(_NODE, "", self._offered(), {})

    def finish(self, path: Path) -> Walk:
        return self._run.finish(path) if self._run else Walk(path, "step_limit", _NODE)

    def copy(self) -> "Varied":
        twin = copy.copy(self)
        twin._open, twin._picked = list(self._open), dict(self._picked)
        twin._run = self._run and self.__getattr__("copy")()
        return twin

    @property
    def key(self) -> Hashable:
        return cast(Hashable, self.__getattr__("key")) if self._run else tuple(self._picked.items())

    def __getattr__(self, ability: str) -> Any:
        return getattr(self.__dict__.get("_run"), ability)
