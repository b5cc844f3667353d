"""Hard checks and soft warnings, as values."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from .words import listed


@dataclass(frozen=True)
class Check:
    """A claim, and whether it holds. A failed hard check stops a run; a failed soft one warns."""

    tier: Literal["hard", "soft"]
    claim: str
    passed: bool
    evidence: str = ""


class CheckFailed(AssertionError):
    """Raised by `enforce`; `checks` holds the hard checks that failed."""

    def __init__(self, checks: Iterable[Check]) -> None:
        self.checks = tuple(checks)
        super().__init__("\n".join(f"failed: {c.claim} ({c.evidence})" for c in self.checks))


def hard(claim: str, passed: bool, evidence: str = "") -> Check:
    """Record an invariant: something that must hold for the figures to mean anything.

    >>> lm.hard("the shares add up", 600 + 400 == 1000).passed
    True
    """
    return Check("hard", claim, bool(passed), evidence)


def soft(claim: str, passed: bool, evidence: str = "") -> Check:
    """Record a design expectation, whose failure is a warning.

    >>> lm.soft("every ending is seen", False, "Truth is not").tier
    'soft'
    """
    return Check("soft", claim, bool(passed), evidence)


def none_of(
    claim: str, exceptions: Sequence[str], words: str = "", tier: Literal["hard", "soft"] = "soft"
) -> Check:
    """A claim that holds if it has no exceptions. The evidence lists them, after some `words`."""
    evidence = f"{words} {listed(exceptions, 12)}".lstrip() if exceptions else "no exception"
    return Check(tier, claim, not exceptions, evidence)


def enforce(checks: Iterable[Check]) -> tuple[Check, ...]:
    """Raise `CheckFailed` if a hard check failed; otherwise return the soft warnings.

    >>> [c.claim for c in lm.enforce([lm.hard("a", True), lm.soft("b", False)])]
    ['b']
    """
    failed = tuple(check for check in checks if not check.passed)
    if fatal := [check for check in failed if check.tier == "hard"]:
        raise CheckFailed(fatal)
    return failed
