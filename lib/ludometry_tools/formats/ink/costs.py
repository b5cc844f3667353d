"""A cost model for what ink's runtime does unseen: tests, threads and calls that print nothing.

The runtime keeps no count of its instructions. So a block is charged for its length whenever it is
seen to have run, by a count of visits or by the mark of its menu.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from .probes import CLOSE, MENU, OPEN
from .program import Container, Site

_MENU = re.compile(f"{OPEN}{MENU}([0-9]+){CLOSE}")
#: The work of carrying one tunnel that has not returned through one turn.
_FRAME = 10


def _length(container: Container) -> int:
    """Its instructions, without the branches that are reached only by a jump."""
    return sum(_length(item) if isinstance(item, Container) else 1 for item in container.content)


class CostModel:
    """The cost in work of each visit to a `counted` container, and of each menu among `sites`."""

    def __init__(self, counted: Iterable[Container], sites: Sequence[Site]) -> None:
        length = cache(_length)
        self._visits = {container.path: length(container) // 2 for container in counted}
        self._menus = [length(container.block) // 2 for container, _ in sites]

    def of_visits(self, counts: Mapping[str, int]) -> int:
        return sum(count * self._visits.get(path, 0) for path, count in counts.items())

    def of_menus(self, printed: str) -> int:
        return sum(self._menus[int(number)] for number in _MENU.findall(printed))


def cost_of_stack(state: Mapping[str, Any]) -> int:
    """What the call stacks of a saved state add to each turn."""
    threads = (t for flow in state.get("flows", {}).values() for t in flow["callstack"]["threads"])
    return _FRAME * sum(len(thread["callstack"]) - 1 for thread in threads)
