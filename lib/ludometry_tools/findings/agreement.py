"""Hard checks that the search and the sample, which share no code but the runtime, agree."""

import math
from collections.abc import Iterator

from ludometry.base.checks import Check, hard
from ludometry.base.words import listed, per_thousand
from ludometry.measures.odds import bounds_of, caption_of, was_searched

from .facts import StoryFacts

#: A share this surprising, in nats, comes up by chance less than once in ten billion times.
_IMPOSSIBLE = 24


def odds_agree(facts: StoryFacts) -> Iterator[Check]:
    """Each ending's count, with some of the walks that were cut off, must be a possible one."""
    exact, result, total = facts.exact, facts.endings, len(facts.sample)
    if facts.sample.strategy != "random" or exact.reason and exact.bounds is None:
        return
    wrong, cut = [], result.unfinished["step_limit"] + result.unfinished.get("not_understood", 0)
    for ending, count in result.counts.items():
        least, most = bounds_of(exact, ending) or [(exact.endings or {}).get(ending, 0.0)] * 2
        low, high = count / total, (count + cut) / total
        surprise = _surprise(low, most) if low > most else _surprise(high, least) * (high < least)
        if total * surprise > _IMPOSSIBLE:
            wrong.append(f"{ending} in {count:,} of {total:,} walks, at {per_thousand(most)}")
    claim = (
        f"the sample agrees with the {'bounds on the odds' if exact.reason else caption_of(exact)}"
    )
    yield hard(claim, not wrong, listed(wrong) if wrong else "within chance")


def _surprise(share: float, odds: float) -> float:
    """The divergence of a share from its odds, which bounds its chance (Chernoff)."""
    odds = min(max(odds, 1e-300), 1 - 1e-9)
    return sum(a * math.log(a / b) for a, b in ((share, odds), (1 - share, 1 - odds)) if a)


def proofs_agree(facts: StoryFacts) -> Iterator[Check]:
    if facts.spec and facts.exact.reason or not was_searched(facts.exact):
        return  # each proof would be a search of its own
    seen = [(item.kind, item.id) for item in facts.coverage.of(status="seen")]
    wrong = [
        f"{k} {name}" for (k, name), able in facts.explored.reachable(seen).items() if not able
    ]
    yield hard(
        "the search allows all that the sample met",
        not wrong,
        listed(wrong) if wrong else "no exception",
    )
