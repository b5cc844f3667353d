"""A spec's own declarations and those of a bible beside it, followed along a path."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from ludometry.kernel.declarations import Claim, claims, passes
from ludometry.kernel.playable import Path, Walk
from ludometry.kernel.rules import Move, after_effects, evaluate
from ludometry.spec.story import Story

from ..played.audit import Break
from .assertions import Assertion, Missing
from .declared import Declared, declared, missing, rules_for, variable_of


class Claims:
    """A bible's declaration takes the place of the spec's own of the same kind and id."""

    def __init__(self, story: Story, watched: Sequence[Assertion]) -> None:
        self.missing: dict[Assertion, list[Missing]] = {w: list(missing(story, w)) for w in watched}
        known = [each for each in watched if not any(m.blinds for m in self.missing[each])]
        self.rules = rules_for(story, known)
        self.beside: dict[Assertion, Declared] = {w: declared(story, self.rules, w) for w in known}
        replaced = {(each.kind, each.id) for each in watched}
        self.own = [c for c in claims(story, self.rules) if (c.kind, c.id) not in replaced]
        self.all: list[Claim] = [*self.own, *(each.claim for each in self.beside.values())]

    @cached_property
    def _tested(self) -> Mapping[str, tuple[Move, list[int]]]:
        return {
            move.step: (move, [n for n, claim in enumerate(self.all) if move in claim.tests])
            for move in self.rules.moves
        }

    def broken_along(self, path: Path) -> Iterator[tuple[int, int]]:
        """The number of each claim that a path breaks, and after how many steps."""
        yield from ((n, 0) for n, claim in enumerate(self.all) if claim.false_at_start)
        values = self.rules.opening()
        for length, step in enumerate(path, 1):
            move, tested = self._tested.get(step, (None, ()))
            if move is None or not evaluate(move.condition, values):
                raise ValueError(f"this is a sample of another story: {step!r} is not available")
            later = (
                after_effects(move.effects, values, self.rules.variables)
                if move.effects
                else values
            )
            yield from (
                (n, length) for n in tested if passes(self.all[n].tests[move], values, later)
            )
            values = later

    def shortest_in(self, walks: Iterable[Walk], wanted: set[int]) -> dict[int, Path]:
        """For each of some claims, the shortest start of a walk that breaks it, if any does."""
        steps = {move.step for number in wanted for move in self.all[number].tests}
        found: dict[int, Path] = {}
        for walk in walks:
            longest = max(map(len, found.values())) if wanted <= found.keys() else None
            if not steps.isdisjoint(path := walk.path[:longest]):
                for number, length in self.broken_along(path):
                    if number in wanted and length < len(found.setdefault(number, path[:length])):
                        found[number] = path[:length]
        return found

    def breaks(self, each: Assertion, path: Path) -> Iterator[Break]:
        """How the last step of a path breaks a declaration of the bible."""
        before = later = self.rules.opening()
        for step in path:
            move = self._tested[step][0]
            before, later = later, after_effects(move.effects, later, self.rules.variables)
        for offence, late in self.beside[each].offences[path[-1] if path else ""]:
            values = later if late else before
            asked = {ask: values[variable_of(ask)] for ask in each.asks.values()}
            flags = {
                ask: bool(v)
                for ask, v in asked.items()
                if self.rules.variables[variable_of(ask)][:2] == (0, 1)
            }
            if (answers := each.broken_by((asked | flags).__getitem__)) is not None:
                yield Break(offence, path, answers)
