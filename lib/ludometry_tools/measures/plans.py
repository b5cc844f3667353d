"""A test plan: a few playthroughs that between them take every option and see every ending.

This is greedy set cover over a sample's walks, each improved by random local search.
"""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ludometry.base.work import Budget, spend
from ludometry.engine.limits import Limits
from ludometry.engine.result import SearchResult
from ludometry.kernel.playable import Outcome, Path, Playable, Walk
from ludometry.kernel.walks import Sample, unrolled

#: How many variations on a playthrough are tried, and how readily each kind leaves its guide.
_TRIES, _BOLDNESS = 45, (1.0, 0.5, 0.15)
_POOL = 3000
#: Sets an ending apart from the steps, among what is to be covered.
_ENDING = "\0"


@dataclass(frozen=True)
class Playthrough:
    """One playthrough: its `path` for `replay`, and the `new` options that no earlier one takes."""

    path: Path
    outcome: Outcome
    ending: str | None
    new: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
class Plan:
    """A test plan. What its `playthroughs` leave out is proved `never` on offer, or `undecided`."""

    playthroughs: tuple[Playthrough, ...] = field(repr=False)
    taken: int
    never: tuple[str, ...]
    undecided: tuple[str, ...]


def plan(explored: SearchResult, sample: Sample, limits: Limits) -> Plan:
    """A short plan, if not the shortest. Each playthrough is built round the rarest option left."""
    game = explored.game
    planner = _Planner(game, sample, limits.budget())
    missed = [("option", step) for step in game.outline.options if not planner.counts[step]]
    endings = explored.state_graph.endings if explored.state_graph else explored.endings_found
    ends = [("ending", e) for e in endings if not planner.counts[_ENDING + e]]
    known = {**explored.reachable(missed), **dict.fromkeys(ends, True)}
    for kind, name in (*missed, *ends):
        key = _ENDING + name if kind == "ending" else name
        if known.get((kind, name)) and not planner.counts[key]:
            planner.keep(planner.completed(explored.way_to((kind, name))))
    playthroughs, seen = [], set[str]()
    for walk in planner.cover():
        new = [step for step in dict.fromkeys(planner.steps(walk.path)) if step not in seen]
        seen.update(new)
        playthroughs.append(Playthrough(walk.route, walk.outcome, walk.ending, tuple(new)))
    left = [label for label in missed if label[1] not in seen]
    never = tuple(label[1] for label in left if label in known)
    undecided = tuple(label[1] for label in left if label not in known)
    return Plan(tuple(playthroughs), len(seen), never, undecided)


class _Planner:
    """A `pool` of walks, with `counts` of how many cover each option and ending."""

    def __init__(self, game: Playable, sample: Sample, budget: Budget) -> None:
        self.game, self.outline, self.budget = game, game.outline, budget
        self.rng, self.limit = random.Random(sample.seed), sample.step_limit
        self.pool, self.counts = list[tuple[Walk, frozenset[str]]](), Counter[str]()
        for number, walk in enumerate(sample.walks):
            if number < _POOL or not all(map(self.counts.__getitem__, self.covered(walk))):
                self.keep(walk)

    def steps(self, path: Iterable[str]) -> list[str]:
        return [s for s in map(self.outline.option_of, path) if s in self.outline.options]

    def covered(self, walk: Walk) -> frozenset[str]:
        ends = [] if walk.ending is None else [_ENDING + walk.ending]
        return frozenset([*self.steps(walk.path), *ends])

    def keep(self, walk: Walk) -> None:
        self.pool.append((walk, steps := self.covered(walk)))
        self.counts.update(steps)

    def completed(self, route: Path) -> Walk:
        """A route, played on to an ending if a few tries find one."""
        dice, path = unrolled(route)
        fresh = {step for step in self.outline.options if not self.counts[step]}
        for _ in range(5):
            walk = self._played(dice, path, (), fresh, 1.0)
            if walk.outcome == "ending" or self.budget.passed():
                break
        return walk

    def _played(self, dice: int, start: Path, guide: Path, wanted: set[str], bold: float) -> Walk:
        """After its `start` it follows a `guide` while it can, and turns aside for the `wanted`."""
        run, path, ahead, wanted = self.game.begin(dice), list[str](), list(guide), set(wanted)
        while (options := list(run.options)) and len(path) < max(self.limit, len(start)):
            new = [step for step in options if step in wanted]
            led = next((step for step in ahead if step in options), None)
            if len(path) < len(start):
                step = start[len(path)]
            elif led and (led in new and bold < 1 or not new or self.rng.random() > bold):
                step = led
            else:
                # What the guide takes may well lead on, so it is left until last.
                step = self.rng.choice([s for s in new if s != led] or new or options)
            if step in ahead:
                ahead.remove(step)
            spend(6 + len(ahead) // 20)
            wanted.discard(step)
            path.append(step)
            run.take(options.index(step))
        return run.finish(tuple(path))

    def cover(self) -> list[Walk]:
        left, chosen = set(+self.counts), list[tuple[Walk, frozenset[str]]]()
        while left:
            rarest = min(left, key=lambda step: (self.counts[step], step))
            chosen.append(best := self._best(rarest, left))
            left -= best[1]
        uses = Counter(step for _, steps in chosen for step in steps)
        for each in chosen[::-1]:
            if all(uses[step] > 1 for step in each[1]):
                chosen.remove(each)
                uses.subtract(each[1])
        return [walk for walk, _ in chosen]

    def _best(self, rarest: str, left: set[str]) -> tuple[Walk, frozenset[str]]:
        def worth(each: tuple[Walk, frozenset[str]]) -> tuple[bool, bool, int, int]:
            walk, steps = each
            return rarest in steps, walk.outcome != "step_limit", len(steps & left), -len(walk.path)

        best = max((each for each in self.pool if rarest in each[1]), key=worth)
        for number in range(_TRIES):
            if left <= best[1] and number or self.budget.passed():
                break
            guide = best[0]
            # Every other try keeps the way to the rarest, which a turning might lose.
            steps = [*map(self.outline.option_of, guide.path)]
            cut = steps.index(rarest) + 1 if number % 2 and rarest in steps else 0
            bold = _BOLDNESS[number % len(_BOLDNESS)]
            walk = self._played(guide.dice, guide.path[:cut], guide.path[cut:], left, bold)
            best = max(best, (walk, self.covered(walk)), key=worth)
        return best
