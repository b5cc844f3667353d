"""A fixed way to pick among items of different LISTs that have the same value.

bink leaves such a tie in LIST_MIN, LIST_MAX or LIST_RANDOM to the order of a hash table, which
changes from run to run. So each pick is followed by a call to a function written here in compiled
ink, which takes the item of the first LIST, or for LIST_RANDOM rolls the story's dice again.
"""

from collections.abc import Mapping
from typing import Any

_FIRST, _ANY = "$first of tied", "$any of tied"
#: The function that follows each picking instruction. It is given the list and the item picked.
SETTLERS = {"LIST_MIN": _FIRST, "LIST_MAX": _FIRST, "lrnd": _ANY}
_PICKED, _TIED, _PART, _LEFT = ({"VAR?": f"${name}"} for name in ("picked", "tied", "part", "left"))


def settlers(lists: Mapping[str, Mapping[str, int]]) -> dict[str, list[Any]]:
    """The two functions, for a story with these LISTs."""
    return {
        _FIRST: _settler(lists, [1]),
        _ANY: _settler(lists, [1, _TIED, "LIST_COUNT", "rnd"]),
    }


def _settler(lists: Mapping[str, Mapping[str, int]], position: list[Any]) -> list[Any]:
    search = ["ev", *position, {"temp=": "$left"}]
    for origin, items in lists.items():
        whole = {"list": {f"{origin}.{item}": value for item, value in items.items()}}
        search += [_TIED, whole, "L^", {"temp=": "$part"}]
        search += [_LEFT, _PART, "LIST_COUNT", "-", "du", {"temp=": "$left"}, 0, "<="]
        search += [{"->": ".^.^.found", "c": True}]
    return [
        *({"temp=": "$picked"}, "ev", _PICKED, "LIST_VALUE", "du", "range", {"temp=": "$tied"}),
        *(_TIED, "LIST_COUNT", 1, ">", "/ev", {"->": ".^.search", "c": True}),
        *("ev", _PICKED, "/ev", "~ret"),
        {
            "search": [*search, _PICKED, "/ev", "~ret", None],
            "found": [_PART, "LIST_MIN", "/ev", "~ret", None],
        },
    ]
