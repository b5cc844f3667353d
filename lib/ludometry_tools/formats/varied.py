"""A run that begins with menus for the values that a game may give its story.

Each is a step of its own, so a strategy chooses among them and a path records them.
"""

import copy
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, cast

from ludometry.kernel.playable import Path, Run, Scene, Walk

_NODE = "(before the story)"


class Varied:
    """A wrapper round a run, which first offers the values of each name as a menu.

    `choices` has each name's values by their spellings. `start` begins the run with one of each.
    """

    def __init__(
        self, choices: Mapping[str, Mapping[str, Any]], start: Callable[[dict[str, Any]], Run]
    ) -> None:
        self._choices, self._start = choices, start
        self._picked: tuple[tuple[str, str], ...] = ()
        self._run: Run | None = None

    @property
    def options(self) -> Sequence[str]:
        return self._run.options if self._run else [f"with:{words}" for words in self._offered()]

    def _asked(self) -> str:
        return list(self._choices)[len(self._picked)]

    def _offered(self) -> tuple[str, ...]:
        name = self._asked()
        return tuple(f"{name}={value}" for value in self._choices[name])

    def take(self, index: int) -> None:
        if self._run:
            self._run.take(index)
            return
        choices, name = self._choices, self._asked()
        self._picked += ((name, list(choices[name])[index]),)
        if len(self._picked) == len(choices):
            self._run = self._start({name: choices[name][words] for name, words in self._picked})

    def gain(self, index: int) -> float:
        return self._run.gain(index) if self._run else 0

    def scene(self) -> Scene:
        return self._run.scene() if self._run else Scene(_NODE, "", self._offered(), {})

    def finish(self, path: Path) -> Walk:
        return self._run.finish(path) if self._run else Walk(path, "step_limit", _NODE)

    def copy(self) -> "Varied":
        clone = copy.copy(self)
        clone._run = self._run and self.__getattr__("copy")()
        return clone

    @property
    def key(self) -> Hashable:
        return cast(Hashable, self.__getattr__("key")) if self._run else self._picked

    def __getattr__(self, ability: str) -> Any:
        return getattr(self.__dict__.get("_run"), ability)
