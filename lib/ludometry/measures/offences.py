"""Every option that breaks a declaration, where `dissonance` stops at the nearest."""

from collections.abc import Iterable
from dataclasses import replace

from ..engine.goals import Goal
from ..engine.limits import Limits
from ..engine.witness import witnesses
from ..kernel.declarations import claims
from ..kernel.playable import Path
from ..kernel.rules import rules_of
from ..spec.story import Story
from .dissonance import Declaration
from .states import budgeted

#: There is a search for each option, so each gets less than the whole budget.
_MOST_STATES = 500_000


def offences(
    story: Story, broken: Iterable[Declaration], limits: Limits
) -> dict[Declaration, dict[str, Path | None]]:
    """For each broken declaration, a path through each step that breaks it; None if undecided."""
    rules, limits = rules_of(story), budgeted(story, limits)
    tests = {(claim.kind, claim.id): claim.tests for claim in claims(story, rules)}
    found: dict[Declaration, dict[str, Path | None]]
    found = {d: {d.path[-1]: d.path} if d.path else {} for d in broken}
    asked = [
        (d, Goal(move, test, rules.variables))
        for d, known in found.items()
        for move, test in tests[d.kind, d.id]
        if move.step not in known
    ]
    limits = replace(limits, states=limits.at_most(_MOST_STATES))
    answers = witnesses(rules, [[goal] for _, goal in asked], limits)
    for (d, goal), answer in zip(asked, answers, strict=True):
        if answer.path:
            found[d][goal.move.step] = tuple(move.step for move in answer.path)
        elif answer.cut_short:
            found[d][goal.move.step] = None
    return found
