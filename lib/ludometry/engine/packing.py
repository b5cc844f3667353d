"""States as rows of bits.

Each variable has a field in a 64-bit word, which holds zero while the variable has its starting
value. A variable needs its field only from the first stage that uses it to the last that
remembers it, so the flags of chapter nine can live where those of chapter one did. An array of
states is `int64` when one word is enough, and otherwise has one opaque item of several words
for each state.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..kernel.rules import Variable

States: TypeAlias = NDArray[Any]
#: A variable or an expression in many states: an array, or one number if it is the same in all.
Column: TypeAlias = Any

_WORD_BITS = 63  # The sign bit stays clear.


class Field(NamedTuple):
    """Where a variable is kept."""

    word: int
    shift: int
    mask: int
    variable: Variable

    def read(self, states: States) -> Column:
        low, _, start = self.variable
        values = words(states)[:, self.word] & self.mask
        if self.shift:
            values >>= self.shift
        if start != low:
            values ^= start - low
        if low:
            values += low
        return values

    def encode(self, values: Column) -> Column:
        low, _, start = self.variable
        bits = values - low if low else values
        return (bits ^ start - low if start != low else bits) << self.shift


def words(states: States) -> NDArray[np.int64]:
    """A view of the states with one row each and a column for each word."""
    return states.view(np.int64).reshape(-1, states.itemsize // 8)


def state_type(width: int) -> np.dtype[Any]:
    """The type of an array of states that are `width` words wide."""
    return np.dtype(np.int64 if width == 1 else f"V{8 * width}")


def allot(
    variables: Mapping[str, Variable], spans: Mapping[str, tuple[int, int]]
) -> dict[str, Field]:
    """Give each variable a field, sharing bits where the spans of stages do not overlap."""
    slots: list[list[str]] = []
    for name in sorted(spans, key=lambda name: (spans[name], name)):
        for slot in slots:
            if (
                spans[slot[-1]][1] < spans[name][0]
                and variables[slot[0]].bits >= variables[name].bits
            ):
                slot.append(name)
                break
        else:
            slots.append([name])
    fields: dict[str, Field] = {}
    word = shift = 0
    # The longest-lived go in the lowest bits, so states get smaller as the story forgets.
    for slot in sorted(slots, key=lambda slot: -spans[slot[-1]][1]):
        bits = variables[slot[0]].bits
        if shift + bits > _WORD_BITS:
            word, shift = word + 1, 0
        mask = (1 << bits) - 1 << shift
        fields |= {name: Field(word, shift, mask, variables[name]) for name in slot}
        shift += bits
    return fields
