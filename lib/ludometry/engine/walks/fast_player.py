"""A player for story specs that is fast by bit packing and memoisation.

A state is one integer with a field for each variable. A node looks at only a few fields, so
what it offers is worked out once for each of their combinations and then remembered; so is what
each option changes.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import accumulate, chain, islice
from typing import Any, TypeVar

from ...kernel.playable import Path, Scene, Walk
from ...kernel.rules import Move, after_effects, evaluate
from ...kernel.spec_player import SpecPlayer
from ...kernel.strategies import random
from ...kernel.stream import MODULUS, MULTIPLIER, Stream
from ...kernel.walks import walks_of
from ...spec.story import Story
from ..decks.lockstep import stream_states

T = TypeVar("T")
_MEMO_LIMIT = 50_000

#: An available option: its step id, the fields that its effects touch, what they add to the
#: state for each value of those fields, and the node it leads to.
_Exit = tuple[str, int, dict[int, int], int]


def numbers(seed: int) -> Iterator[int]:
    """The numbers of a stream without end, worked out a block at a time."""
    factors = stream_states(MULTIPLIER, 4096)

    def blocks(state: int) -> Iterator[list[int]]:
        while True:
            block = (factors * state % MODULUS).tolist()
            state = block[-1]
            yield block

    return chain.from_iterable(blocks(seed))


class _Memo(dict[int, T]):
    """A function's results by argument, emptied when full. Indexing is quicker than a call."""

    def __init__(self, work_out: Callable[[int], T]) -> None:
        self.work_out = work_out

    def __missing__(self, key: int) -> T:
        if len(self) >= _MEMO_LIMIT:
            self.clear()
        value = self[key] = self.work_out(key)
        return value


class FastPlayer(SpecPlayer):
    """A `SpecPlayer` that gives the same walks, only faster."""

    def __init__(self, story: Story) -> None:
        super().__init__(story)
        rules = self.rules
        shifts = accumulate((v.bits for v in rules.variables.values()), initial=0)
        self._fields = {
            name: (shift, (1 << v.bits) - 1, v.low)
            for (name, v), shift in zip(rules.variables.items(), shifts, strict=False)
        }
        #: The variable that each bit of a state belongs to.
        self.owners = [name for name, v in rules.variables.items() for _ in range(v.bits)]
        opening = rules.opening()
        self.start = sum((opening[n] - low) << shift for n, (shift, _, low) in self._fields.items())
        self.cast = self._mask(character.id for character in story.characters)
        self.affinity = _Memo(self._affinity)
        self.menus = [self._menu(moves) for moves in rules.exits]

    def values(self, state: int, names: Iterable[str]) -> dict[str, int]:
        """The named variables of a state."""
        values = {}
        for name in names:
            shift, mask, low = self._fields[name]
            values[name] = (state >> shift & mask) + low
        return values

    def _mask(self, names: Iterable[str]) -> int:
        return sum(self._fields[name][1] << self._fields[name][0] for name in names)

    def _menu(self, moves: tuple[Move, ...]) -> tuple[int, dict[int, list[_Exit]]]:
        reads = {name for move in moves for name in move.reads}
        # A hub has too many combinations to meet any twice, but each of its gates has few.
        exits = [(self._mask(m.reads), _Memo(partial(self._open, m)), self._exit(m)) for m in moves]

        def available(state: int) -> list[_Exit]:
            return [way for mask, gate, way in exits if gate[state & mask]]

        return self._mask(reads), _Memo(available)

    def _open(self, move: Move, state: int) -> int:
        return evaluate(move.condition, self.values(state, move.reads))

    def _exit(self, move: Move) -> _Exit:
        touched = {name for effect in move.effects for name in (effect.target, *effect.reads)}
        change = _Memo(partial(self._change, move, touched))
        return move.step, self._mask(touched), change, move.target

    def _change(self, move: Move, touched: set[str], state: int) -> int:
        before = self.values(state, touched)
        after = after_effects(move.effects, before, self.rules.variables)
        return sum((after[name] - before[name]) << self._fields[name][0] for name in touched)

    def _affinity(self, state: int) -> int:
        return sum(self.values(state, (c.id for c in self.spec.characters)).values())

    def begin(self, dice: int) -> "_FastRun":
        return _FastRun(self)

    def random_walks(self, seed: int, step_limit: int) -> Iterator[Walk]:
        """The walks of the `random` strategy, with the calls of the general loop written out."""
        if self.outline.unchosen:
            yield from walks_of(self, random, Stream(seed), step_limit)
        # A node with no gates offers the same to every state, so its list stands in for its memo.
        menus: list[tuple[int, Any]] = [(r, menu if r else menu[0]) for r, menu in self.menus]
        reads, menu = self.menus[self.rules.start]
        opening, draws = menu[self.start & reads], numbers(seed)
        while True:
            node, state, path = self.rules.start, self.start, []
            available: Any = opening
            for x in islice(draws, step_limit if opening else 0):
                step, touched, change, node = available[x % len(available)]
                path.append(step)
                if touched:
                    state += change[state & touched]
                reads, available = menus[node]
                if reads:
                    available = available[state & reads]
                if not available:
                    break
            yield self.stopped(tuple(path), node, bool(available))


class _Values(Mapping[str, object]):
    """The variables of a state, unpacked only as they are asked for."""

    def __init__(self, player: FastPlayer, state: int) -> None:
        self._player, self._state = player, state

    def __getitem__(self, name: str) -> object:
        value = self._player.values(self._state, [name])[name]
        return bool(value) if name in self._player.flags else value

    def __iter__(self) -> Iterator[str]:
        return iter(self._player.variables)

    def __len__(self) -> int:
        return len(self._player.variables)

    def __repr__(self) -> str:
        return repr(dict(self))

    def __or__(self, other: Mapping[str, object]) -> dict[str, object]:
        return {**self, **other}

    def changed_from(self, earlier: "_Values") -> dict[str, object]:
        names, bits = [], self._state ^ earlier._state
        while bits:
            names.append(self._player.owners[bits.bit_length() - 1])
            bits &= ~self._player._mask(names[-1:])
        return {name: self[name] for name in reversed(names) if name.isidentifier()}


class _FastRun:
    """A `Run` whose state is one packed integer."""

    def __init__(self, player: FastPlayer) -> None:
        self.player = player
        self._enter(player.rules.start, player.start)

    def _enter(self, node: int, state: int) -> None:
        self.node, self.state = node, state
        reads, menu = self.player.menus[node]
        self.exits = menu[state & reads]
        self.options = [way[0] for way in self.exits]

    @property
    def heard(self) -> tuple[int]:
        return (self.node,)

    def _after(self, index: int) -> int:
        _, touched, change, _ = self.exits[index]
        return self.state + change[self.state & touched]

    def take(self, index: int) -> None:
        self._enter(self.exits[index][3], self._after(index))

    def gain(self, index: int) -> int:
        affinity, cast = self.player.affinity, self.player.cast
        return affinity[self._after(index) & cast] - affinity[self.state & cast]

    def scene(self) -> Scene:
        return self.player.scene(self.node, _Values(self.player, self.state), self.options)

    def finish(self, path: Path) -> Walk:
        return self.player.stopped(path, self.node, bool(self.options))
