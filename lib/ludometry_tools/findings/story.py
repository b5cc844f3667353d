"""Every claim about a story with its findings, and the self-checks that show them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import cast

from ludometry.base.checks import Check, hard, soft
from ludometry.base.errors import InputError
from ludometry.base.words import listed
from ludometry.engine.abilities import spec_of
from ludometry.engine.limits import Limits
from ludometry.engine.walks.sampling import playable, replay
from ludometry.kernel.playable import Playable
from ludometry.kernel.threshold import Setting
from ludometry.kernel.walks import Sample
from ludometry.measures.dissonance import Dissonance
from ludometry.measures.odds import caption_of
from ludometry.measures.states import DEFAULT_LIMITS
from ludometry.measures.study import EndingStudy
from ludometry.spec.bible import Bible
from ludometry.spec.story import Story

from . import bible, stops
from .agreement import odds_agree, proofs_agree
from .facts import StoryFacts
from .model import Finding, Verdict, as_checks, none_of
from .puzzles import excused, puzzles
from .reach import AVOIDED, UNREACHED, Reach, behind_the_avoided
from .variety import entropy_floor


def story_verdicts(facts: StoryFacts) -> Iterator[Check | Verdict]:
    """Those that hold for any format: on endings, on coverage and on the bible."""
    yield from coverage_verdicts(facts, facts.floor)
    if result := facts.dissonance:
        found = bible.broken(result, facts)
        yield from _bible_verdicts(facts.game, result, facts.threshold, found)


def coverage_verdicts(facts: StoryFacts, floor: int | None = None) -> Iterator[Check | Verdict]:
    """What can never be reached or, where that is unknown, what was not."""
    reach = Reach(facts)
    lost = list(excused(facts, reach.findings()))
    yield from ending_verdicts(facts, floor, lost)
    yield from proofs_agree(facts)
    for kind in ("ending", "node", "option"):
        never, unseen = ([i.id for i in facts.coverage.of(kind, s)] for s in ("never", "unseen"))
        if never or not (facts.exact.reason or unseen):
            yield none_of(f"every {kind} can be reached", lost, "nothing leads to", never)
        if (facts.exact.reason or unseen) and kind != "ending":
            unseen = [id for id in unseen if not reach.avoided(kind, id)]
            yield none_of(f"every {kind} is sampled", lost, "no walk reached", unseen)


def ending_verdicts(
    facts: StoryFacts, floor: int | None, lost: Sequence[Finding] = ()
) -> Iterator[Check | Verdict]:
    """Those that need only a sample and the exact odds. `lost` is what `Reach` found."""
    result, exact, walks = facts.endings, facts.exact, len(facts.sample)
    yield hard("every walk is counted", result.walks == walks, f"{result.walks:,} of {walks:,}")
    if result.entropy is not None:
        within = result.entropy <= result.upper_bound
        evidence = f"{result.entropy} against {result.upper_bound} milli-bits"
        yield hard("entropy is within its upper bound", within, evidence)
    hurried = list(stops.hurried(facts))
    if facts.sample.cut_short:
        evidence = f"{facts.sample.cut_short} at {walks:,} of {facts.sample.requested:,} walks"
        yield Verdict("the sample is complete", hurried, evidence)
    endings = [finding for finding in lost if finding.id.startswith(UNREACHED["ending"])]
    avoided = {finding.id for finding in endings if finding.topic == AVOIDED}
    avoided |= {UNREACHED["ending"] + name for name in behind_the_avoided(facts)}
    listed_ = (name for name in result.unsampled if name in facts.outline.endings)
    unsampled = [name for name in listed_ if UNREACHED["ending"] + name not in avoided]
    yield none_of("every ending is sampled", endings, "no walk reached", unsampled)
    if floor is not None:
        yield entropy_floor(facts, floor, endings[0].id if endings else "")
    errors, dead, loops = stops.errors(facts), [*stops.dead_ends(facts)], [*stops.loops(facts)]
    causes = _unfinished(facts, errors)
    yield Verdict(
        "every walk reaches an ending",
        [*errors, *puzzles(facts), *dead, *loops, *stops.capped(facts), *hurried],
        "; ".join(causes) or f"all {walks:,}",
        bool(causes),
    )
    if facts.countable and (large := list(stops.too_large(facts))):
        yield Verdict("the exact odds are known", large, exact.reason or "")
    if unmet := [error for error in errors if not error.seen]:
        yield none_of(
            "no playthrough fails", unmet, "a playthrough fails with", [e.subject for e in unmet]
        )
    yield from odds_agree(facts)
    if exact.endings is not None:
        traps = (*(exact.dead_ends or ()), *(exact.loops or ()), *(exact.errors or ()))
        total = sum(exact.endings.values()) + sum(trap.odds for trap in traps)
        yield hard(
            f"the {caption_of(exact)} add up to 1",
            math.isclose(total, 1, abs_tol=1e-9),
            f"{total:.9f}",
        )
        yield none_of("there is no dead end", dead, "stuck at", [f.subject for f in dead])
        yield none_of(
            "every loop has a way out", loops, "no way out of", [f.subject for f in loops]
        )


def _unfinished(facts: StoryFacts, errors: Sequence[Finding]) -> list[str]:
    sample, counts = facts.sample, facts.endings.unfinished
    limit = f"the limit of {sample.step_limit:,} steps"
    causes = [
        (counts["dead_end"], "stopped at a dead end"),
        (
            counts["step_limit"],
            f"hit {'the limit on the sample' if stops.cut_off(sample)[1] else limit}",
        ),
        (counts.get("not_understood"), "came to something that is not understood"),
        *((error.seen, f"failed with: {error.subject}") for error in errors),
    ]
    return [f"{count:,} of {len(sample):,} {cause}" for count, cause in causes if count]


def heard(facts: StoryFacts) -> Iterator[Verdict]:
    """What the story's own runtime warns of, and whatever else its format has to say."""
    if hasattr(facts.game, "own_verdicts"):
        yield from facts.game.own_verdicts(facts)
    elif found := stops.warnings(facts):
        yield Verdict("the story gives no warning in play", found, listed(f.subject for f in found))


def _bible_verdicts(
    story: Story | Playable, result: Dissonance, threshold: int, broken: Sequence[Finding] = ()
) -> Iterator[Check | Verdict]:
    evidence = f"{len(result.broken)} of {result.base} broken, threshold {threshold}"
    if result.broken:
        evidence += ": " + listed((f"{d.kind} {d.id}" for d in result.broken), 12)
    if result.undecided:
        evidence += f"; {len(result.undecided)} undecided"
    spec = spec_of(story)
    idle, undecided = (
        list(bible.idle(spec, result)) if spec else [],
        list(bible.undecided(spec, result)),
    )
    forbids = {rule.id: rule.forbids for rule in (spec.world.rules if spec else ())}
    tags = [f"{forbids[finding.subject]} (rule {finding.subject})" for finding in idle]
    reasons = [f"{d.kind} {d.id} ({d.reason})" for d in result.undecided]
    yield _never(
        "every witness replays", [d.id for d in result.broken if not _plays(story, d.path)]
    )
    if spec:
        yield none_of("every forbidden tag is on some option", idle, "no option is tagged", tags)
    if any(d.audit for d in result.declarations):
        lacking = [f"{name} ({d.kind} {d.id})" for d in result.declarations for name in d.missing]
        found = list(bible.missing(result))
        yield none_of("all that the bible names is in the story", found, "it lacks", lacking)
    yield none_of("every declaration is decided", undecided, "undecided:", reasons)
    over = result.warns(threshold) is not False
    yield Verdict("the residual is within the threshold", [*broken, *undecided], evidence, over)


def _plays(story: Story | Playable, path: Iterable[str] | None) -> bool:
    try:
        replay(story, path or ())
    except InputError:
        return False
    return True


def _never(claim: str, offenders: Sequence[str], words: str = "") -> Check:
    return hard(claim, not offenders, words + listed(offenders) if offenders else "no exception")


def story_checks(
    story: Story | Playable,
    sample: Sample,
    *,
    threshold: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
    bible: Bible | None = None,
) -> tuple[Check, ...]:
    """Every check on a story's endings, coverage and declarations. It counts no states.

    >>> story = lm.load_story()
    >>> checks = lm.story_checks(story, lm.sample(story, 5))
    >>> "every ending is sampled" in [check.claim for check in lm.enforce(checks)]
    True
    """
    facts = StoryFacts(playable(story), sample, limits, threshold, bible=bible)
    return as_checks(story_verdicts(facts))


def ending_checks(study: EndingStudy) -> tuple[Check, ...]:
    """The checks on the sampled, enumerated and exact endings of a story.

    >>> story = lm.load_story()
    >>> study = lm.study_endings(story, lm.sample(story, 2000), lm.Limits(states=1000))
    >>> [check.claim for check in lm.enforce(lm.ending_checks(study))]
    ['the exact odds are known', 'every state is counted']
    """
    # A study does not keep its story, which only the wording of a finding would need.
    facts = StoryFacts(cast(Playable, None), study.sample, study=study)
    checks = list(as_checks(ending_verdicts(facts, study.floor)))
    counted, exact = study.enumerated, study.exact.endings
    if study.searchable:
        evidence = counted.reason or f"{counted.states:,} states"
        checks.append(soft("every state is counted", not counted.reason, evidence))
    if counted.terminal is not None and exact is not None:
        stray = [e for e, states in counted.terminal.items() if exact[e] and not states]
        checks.append(_never("every ending with odds has a terminal state", stray))
    return tuple(checks)


def dissonance_checks(
    story: Story | Playable, result: Dissonance, threshold: int | None = None
) -> tuple[Check, ...]:
    """The checks on a story's declarations, at a threshold or the default one.

    >>> story = lm.load_story()
    >>> lm.enforce(lm.dissonance_checks(story, lm.dissonance(story), threshold=100))
    ()
    """
    threshold = result.threshold if threshold is None else threshold
    return as_checks(_bible_verdicts(story, result, threshold))


def sweep_checks(settings: Iterable[Setting]) -> tuple[Check, ...]:
    """A higher threshold must never warn more, and each blind threshold is a soft warning.

    >>> [c.evidence for c in lm.enforce(lm.sweep_checks(lm.sweep([3, 0], 3, [2, 3])))]
    ['the baseline passes']
    """
    ordered = sorted(settings, key=lambda setting: setting.threshold)
    rises = [f"τ = {b.threshold}" for a, b in pairwise(ordered) if b.warned > a.warned]
    return (
        _never("warnings never rise with the threshold", rises, "they rise at "),
        *(
            soft(
                f"the alarm can sound at τ = {s.threshold}",
                not s.blind,
                "the baseline passes" if s.blind else f"{s.warned} warn",
            )
            for s in ordered
        ),
    )
