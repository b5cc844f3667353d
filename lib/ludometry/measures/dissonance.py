"""The residual: how many of a story's declarations its own rules can break."""

from dataclasses import dataclass
from typing import Literal

from ..base.shares import permille
from ..engine.goals import Goal
from ..engine.limits import Limits
from ..engine.play import spec_of
from ..engine.seek import Answer
from ..engine.witness import witnesses
from ..kernel.declarations import Claim, DeclarationKind, claims
from ..kernel.playable import Path
from ..kernel.rules import rules_of
from ..kernel.threshold import default_threshold, warns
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
    if spec_of(story) is not story:
        raise TypeError("only a story spec has declarations to check")
    rules = rules_of(story)
    declared = list(claims(story, rules))
    questions = [
        [Goal(*test, rules.variables) for test in claim.tests if not claim.false_at_start]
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
