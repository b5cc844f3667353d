"""Which of a story's declarations its own rules can break, and which walks do break them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..base.kinds import need
from ..base.shares import permille
from ..engine.limits import Limits
from ..engine.seek import Answer, Goal
from ..engine.witness import witnesses
from ..kernel.declarations import Claim, DeclarationKind, claims, passes
from ..kernel.playable import Path
from ..kernel.rules import after_effects, evaluate, rules_of
from ..kernel.threshold import default_threshold, warns
from ..kernel.walks import Sample
from ..spec.story import Story
from .states import DEFAULT_LIMITS, budgeted


@dataclass(frozen=True)
class Declaration:
    """Something the bible says, and whether it is `kept`, `broken` or `undecided`.

    A broken one has a shortest `path` that ends with the offending step. `reason` says why the
    search stopped early: the declaration is then undecided, or its path may not be the shortest.
    """

    kind: DeclarationKind
    id: str
    text: str
    status: Literal["kept", "broken", "undecided"]
    path: Path | None = None
    reason: str | None = None


@dataclass(frozen=True)
class Dissonance:
    """The verdict on each declaration of a story, and the figures that follow from them."""

    declarations: tuple[Declaration, ...]

    @property
    def broken(self) -> tuple[Declaration, ...]:
        """The declarations shown to be broken."""
        return tuple(d for d in self.declarations if d.status == "broken")

    @property
    def undecided(self) -> tuple[Declaration, ...]:
        """The declarations that the search could not settle within its limits."""
        return tuple(d for d in self.declarations if d.status == "undecided")

    @property
    def base(self) -> int:
        """The number of declarations."""
        return len(self.declarations)

    def count(self, kind: DeclarationKind) -> int:
        """The number of declarations of one kind: `domain`, `rule`, `lore` or `stance`."""
        return sum(d.kind == kind for d in self.declarations)

    @property
    def residual(self) -> int | None:
        """The number broken; None while any is undecided."""
        return None if self.undecided else len(self.broken)

    @property
    def rate(self) -> int | None:
        """The residual in permille of the base; 0 where nothing is declared."""
        return None if self.residual is None else permille(self.residual, self.base)

    @property
    def threshold(self) -> int:
        """The default threshold for this base."""
        return default_threshold(self.base)

    def warns(self, threshold: int | None = None) -> bool | None:
        """Whether the residual is above a threshold; None if that hangs on what is undecided."""
        threshold = self.threshold if threshold is None else threshold
        at_least = warns(len(self.broken), threshold)
        at_most = warns(len(self.broken) + len(self.undecided), threshold)
        return at_least if at_least == at_most else None


def dissonance(story: Story, limits: Limits = DEFAULT_LIMITS) -> Dissonance:
    """Check every declaration of a story against every state that it can reach.

    >>> result = lm.dissonance(lm.load_story())
    >>> {d.id: d.path[-1] for d in result.broken}["curfew"]
    'curfew.ropewalk'
    """
    need("spec", story)
    rules = rules_of(story)
    declared = list(claims(story, rules))
    questions = [
        [Goal(*test, rules.variables) for test in claim.tests.items() if not claim.false_at_start]
        for claim in declared
    ]
    answers = witnesses(rules, questions, budgeted(story, limits))
    return Dissonance(tuple(map(_verdict, declared, answers)))


def _verdict(claim: Claim, answer: Answer) -> Declaration:
    about = claim.kind, claim.id, claim.text
    if claim.false_at_start:
        return Declaration(*about, "broken", ())
    if answer.path is not None:
        return Declaration(*about, "broken", tuple(m.step for m in answer.path), answer.cut_short)
    return Declaration(*about, "undecided" if answer.cut_short else "kept", None, answer.cut_short)


class Breach(NamedTuple):
    """How many `walks` broke a declaration, and the number, from 1, of the first that did."""

    kind: DeclarationKind
    id: str
    walks: int
    first_walk: int | None


def breaches(story: Story, sample: Sample) -> tuple[Breach, ...]:
    """For each declaration of a story, count the walks of a sample that take an offending step.

    A walk counts once however often it offends, and not at all if it was only offered the step.
    A count of 0 does not show that a declaration is kept; `dissonance` can.

    >>> story = lm.load_story()
    >>> found = lm.breaches(story, lm.sample(story, 3, "deterministic"))
    >>> {breach.id: breach.walks for breach in found if breach.kind == "rule"}
    {'curfew': 3, 'crypt': 0, 'flame': 0, 'helm': 0}
    """
    need("spec", story)
    need("sample", sample)
    rules = rules_of(story)
    declared = list(claims(story, rules))
    moves = {move.step: move for move in rules.moves}
    tested = {move: [n for n, c in enumerate(declared) if move in c.tests] for move in rules.moves}
    offenders: list[set[int]] = [set() for _ in declared]
    for number, walk in enumerate(sample.walks, 1):
        values = rules.opening()
        broken = {index for index, claim in enumerate(declared) if claim.false_at_start}
        for step in walk.path:
            if (move := moves.get(step)) is None or not evaluate(move.condition, values):
                raise ValueError(f"this is a sample of another story: {step!r} is not available")
            later = after_effects(move.effects, values, rules.variables) if move.effects else values
            broken.update(n for n in tested[move] if passes(declared[n].tests[move], values, later))
            values = later
        for index in broken:
            offenders[index].add(number)
    return tuple(
        Breach(claim.kind, claim.id, len(walks), min(walks, default=None))
        for claim, walks in zip(declared, offenders, strict=True)
    )
