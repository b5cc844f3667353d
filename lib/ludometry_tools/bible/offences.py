"""Every option that breaks a declaration, where `dissonance` stops at the nearest."""

from collections.abc import Iterable

from ludometry.engine.limits import Limits
from ludometry.engine.search.goals import Goal
from ludometry.engine.search.witness import each_witness
from ludometry.kernel.declarations import claims
from ludometry.kernel.playable import Path
from ludometry.kernel.rules import rules_of
from ludometry.measures.dissonance import Declaration
from ludometry.measures.states import budgeted
from ludometry.spec.story import Story


def offences(
    story: Story, broken: Iterable[Declaration], limits: Limits
) -> dict[Declaration, dict[str, Path | None]]:
    """For each broken declaration, a path through each step that breaks it; None if undecided."""
    rules, limits = rules_of(story), budgeted(story, limits)
    tests = {(claim.kind, claim.id): claim.tests for claim in claims(story, rules)}
    found: dict[Declaration, dict[str, Path | None]]
    found = {d: {d.path[-1]: d.path} if d.path else {} for d in broken}
    asked = {
        Goal(move, test, rules.variables): d
        for d, known in found.items()
        for move, test in tests[d.kind, d.id].items()
        if move.step not in known
    }
    for goal, path in each_witness(rules, list(asked), limits).items():
        found[asked[goal]][goal.move.step] = path
    return found
