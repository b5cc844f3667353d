"""Hard checks and soft warnings about a story."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from ..base.checks import Check, hard, soft
from ..base.errors import InputError
from ..engine.limits import Limits
from ..engine.play import replay
from ..kernel.endings import endings, stops
from ..kernel.playable import Playable
from ..kernel.threshold import Setting
from ..kernel.walks import Sample
from ..measures.coverage import Coverage, coverage
from ..measures.dissonance import Dissonance, dissonance
from ..measures.odds import Odds, odds
from ..measures.states import DEFAULT_LIMITS, explore
from ..measures.study import EndingStudy, entropy_floor
from ..spec.story import Story

_MOST_LISTED = 12


def story_checks(
    story: Story | Playable,
    sample: Sample,
    *,
    threshold: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> tuple[Check, ...]:
    """Every check on a story's endings, coverage and declarations. It counts no states.

    >>> story = lm.load_story()
    >>> checks = lm.story_checks(story, lm.sample(story, 5))
    >>> "every ending is sampled" in [check.claim for check in lm.enforce(checks)]
    True
    """
    explored = explore(story, limits)
    exact = odds(explored)
    checks = [
        *sample_checks(sample, entropy_floor(story)),
        *odds_checks(exact),
        *coverage_checks(coverage(explored, sample)),
    ]
    if isinstance(story, Story):
        checks += dissonance_checks(story, dissonance(story, limits), threshold)
    return tuple(checks)


def ending_checks(study: EndingStudy) -> tuple[Check, ...]:
    """The checks on the sampled, enumerated and exact endings of a story.

    >>> story = lm.load_story()
    >>> study = lm.study_endings(story, lm.sample(story, 2000), lm.Limits(states=1000))
    >>> [check.claim for check in lm.enforce(lm.ending_checks(study))]
    ['the exact odds are known', 'every state is counted']
    """
    checks = [*sample_checks(study.sample, study.floor), *odds_checks(study.exact)]
    counted, exact = study.enumerated, study.exact.endings
    if study.searchable:
        evidence = counted.reason or f"{counted.states:,} states"
        checks.append(soft("every state is counted", not counted.reason, evidence))
    if counted.terminal is not None and exact is not None:
        stray = [e for e, states in counted.terminal.items() if exact[e] and not states]
        checks.append(_none("every ending with odds has a terminal state", stray, hard))
    return tuple(checks)


def sample_checks(sample: Sample, floor: int | None) -> Iterator[Check]:
    """The checks that need only a sample."""
    result, walks = endings(sample), len(sample)
    yield hard("every walk is counted", result.walks == walks, f"{result.walks:,} of {walks:,}")
    if result.entropy is not None:
        evidence = f"{result.entropy} against {result.upper_bound} milli-bits"
        yield hard(
            "entropy is within its upper bound", result.entropy <= result.upper_bound, evidence
        )
    if walks < sample.requested:
        yield soft(
            "the sample is complete",
            False,
            f"time ran out at {walks:,} of {sample.requested:,} walks",
        )
    yield _none("every ending is sampled", result.unsampled, detail="no walk reached ")
    if floor is not None:
        evidence = f"{result.entropy} against {floor} milli-bits"
        evidence = "no walk reached an ending" if result.entropy is None else evidence
        yield soft("entropy reaches its floor", (result.entropy or 0) >= floor, evidence)
    stuck, cut = result.unfinished["dead_end"], result.unfinished["step_limit"]
    causes = [f"{stuck:,} of {walks:,} stopped at a dead end"] if stuck else []
    if cut:
        limit = f"the limit of {sample.step_limit:,} steps"
        if any(w.outcome == "step_limit" and len(w.path) < sample.step_limit for w in sample.walks):
            limit = "the time limit"
        causes.append(f"{cut:,} of {walks:,} hit {limit}")
    if result.unfinished["error"]:
        errors = (stop for stop in stops(sample) if stop.outcome == "error")
        causes += [f"{stop.walks:,} of {walks:,} failed with: {stop.what}" for stop in errors]
    yield soft("every walk reaches an ending", not causes, "; ".join(causes) or f"all {walks:,}")


def odds_checks(exact: Odds) -> Iterator[Check]:
    """The checks on exact odds. An ink story has none."""
    if exact.endings is None or exact.dead_ends is None or exact.loops is None:
        if "only be sampled" not in (exact.reason or ""):
            yield soft("the exact odds are known", False, exact.reason or "")
        return
    total = sum(exact.endings.values()) + sum(t.odds for t in exact.dead_ends + exact.loops)
    yield hard("the exact odds add up to 1", math.isclose(total, 1, abs_tol=1e-9), f"{total:.9f}")
    yield _none(
        "there is no dead end", [trap.nodes[0] for trap in exact.dead_ends], detail="stuck at "
    )
    loops = ["/".join(trap.nodes) for trap in exact.loops]
    yield _none("every loop has a way out", loops, detail="no way out of ")


def coverage_checks(covered: Coverage) -> Iterator[Check]:
    """Warn of what can never be reached or, where that is unknown, of what was not."""
    for kind in ("ending", "node", "option"):
        if covered.reason is None:
            never = [item.id for item in covered.of(kind, "never")]
            yield _none(f"every {kind} can be reached", never, detail="nothing leads to ")
        elif kind != "ending":
            unseen = [item.id for item in covered.of(kind, "unseen")]
            yield _none(f"every {kind} is sampled", unseen, detail="no walk reached ")


def dissonance_checks(
    story: Story, result: Dissonance, threshold: int | None = None
) -> tuple[Check, ...]:
    """The checks on a story's declarations, at a threshold or the default one.

    >>> story = lm.load_story()
    >>> lm.enforce(lm.dissonance_checks(story, lm.dissonance(story), threshold=100))
    ()
    """
    threshold = result.threshold if threshold is None else threshold
    unplayable = [d.id for d in result.broken if not _replays(story, d.path or ())]
    evidence = f"{len(result.broken)} of {result.base} broken, threshold {threshold}"
    if result.broken:
        evidence += ": " + _listed([f"{d.kind} {d.id}" for d in result.broken])
    if result.undecided:
        evidence += f"; {len(result.undecided)} undecided"
    undecided = [f"{d.kind} {d.id} ({d.reason})" for d in result.undecided]
    tags = {tag for node in story.dialogue for option in node.options for tag in option.tags}
    # Such a rule is kept only because nothing can break it, and a misspelt tag is the usual cause.
    idle = [f"{r.forbids} (rule {r.id})" for r in story.world.rules if r.forbids not in tags]
    return (
        _none("every witness replays", unplayable, hard),
        _none("every forbidden tag is on some option", idle, detail="no option is tagged "),
        _none("every declaration is decided", undecided, detail="undecided: "),
        soft("the residual is within the threshold", result.warns(threshold) is False, evidence),
    )


def sweep_checks(settings: Iterable[Setting]) -> tuple[Check, ...]:
    """A higher threshold must never warn more, and each blind threshold is a soft warning.

    >>> [c.evidence for c in lm.enforce(lm.sweep_checks(lm.sweep([3, 0], 3, [2, 3])))]
    ['the baseline passes']
    """
    ordered = sorted(settings, key=lambda setting: setting.threshold)
    rises = [f"τ = {b.threshold}" for a, b in pairwise(ordered) if b.warned > a.warned]
    return (
        _none("warnings never rise with the threshold", rises, hard, "they rise at "),
        *(
            soft(
                f"the alarm can sound at τ = {s.threshold}",
                not s.blind,
                "the baseline passes" if s.blind else f"{s.warned} warn",
            )
            for s in ordered
        ),
    )


def _replays(story: Story, path: Iterable[str]) -> bool:
    try:
        replay(story, path)
    except InputError:
        return False
    return True


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _none(
    claim: str,
    offenders: Sequence[str],
    tier: Callable[[str, bool, str], Check] = soft,
    detail: str = "",
) -> Check:
    return tier(claim, not offenders, detail + _listed(offenders) if offenders else "no exception")
