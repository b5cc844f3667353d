"""`ludometry endings`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import ludometry as lm
from ludometry.base.words import between, clipped, per_thousand, some
from ludometry.measures.odds import bounds_of, caption_of

from .. import flags
from ..findings import said, troubles, with_flag
from ..games import open_story
from ..layout import MOST, bar, heading, number, paragraph, rest, table
from ..result import Result

USAGE = "[STORY]"
ABOUT = """\
How often each ending is reached, and the entropy of them all.

Samples the story and finds its exact odds, or bounds on them. A spec's states are
also counted.

  ludometry endings mine.yaml --walks 5000
  ludometry endings mine.ink --ending-tag ending
"""
_UNFINISHED = {"dead_end": "(dead end)", "step_limit": "(cut off)", "error": "(error)"}
_UNFINISHED |= {"not_understood": "(not understood)"}


def configure(parser: ArgumentParser) -> None:
    flags.any_story(parser)


def run(args: Namespace) -> Result:
    from ludometry.output.endings import endings_json

    from ...findings.facts import StoryFacts

    opened = open_story(args)
    sample = lm.sample(opened.game, **opened.sampling)
    facts = StoryFacts(opened.game, sample, opened.limits, name=str(opened.path))
    study = lm.study_endings(facts.explored, sample, opened.limits)
    checks, notes = said(facts)
    return Result(
        endings_json(study),
        [
            *heading(*opened.heading("endings", sample)),
            *_shares(study),
            "",
            *_entropies(study),
            *troubles(facts, opened.words),
        ],
        lm.ending_checks(study) + checks,
        notes,
        save=lambda folder: lm.write_endings(folder, study, inputs=opened.inputs),
    )


def _shares(study: lm.EndingStudy) -> Iterator[str]:
    sampled, exact, terminal = study.sampled, study.exact.endings, study.enumerated.terminal
    intervals = sampled.intervals if study.sample.independent else {}
    most = max([*sampled.counts.values(), *sampled.unfinished.values()])

    def counts(name: str, walks: int) -> list[str]:
        share = number(lm.permille(walks, sampled.walks), "‰")
        return [clipped(name, 36), f"{walks:,}", share, bar(walks, most, 14)]

    odds = {ending: per_thousand(chance) for ending, chance in (exact or {}).items()}
    odds |= {e: between(*span) for e in sampled.counts if (span := bounds_of(study.exact, e))}
    heading = "odds lie within" if study.exact.reason else caption_of(study.exact)
    extra = (("95% interval", intervals), (heading, odds), ("terminal states", terminal))
    rows = [["ending", "walks", "share", "", *(name if known else "" for name, known in extra)]]
    for ending, walks in list(sampled.counts.items())[:MOST]:
        interval = "–".join(f"{1000 * bound:.1f}" for bound in intervals.get(ending, ()))
        rows.append(
            [
                *counts(sampled.names[ending], walks),
                interval and interval + "‰",
                odds.get(ending, ""),
                f"{terminal[ending]:,}" if terminal else "",
            ]
        )
    traps = {"dead_end": study.exact.dead_ends, "error": study.exact.errors}
    traps["step_limit"] = study.exact.loops
    for kind, walks in sampled.unfinished.items():
        lost = sum(trap.odds for trap in traps.get(kind) or ())
        if walks or lost:
            rows.append(
                [*counts(_UNFINISHED[kind], walks), "", per_thousand(lost) if lost else "", ""]
            )
    yield from table("<>><>>>", rows)
    yield from rest(len(sampled.counts))


def _entropies(study: lm.EndingStudy) -> Iterator[str]:
    sampled, states, exact = study.sampled, study.enumerated, study.exact
    about = "no walk reached an ending"
    if sampled.entropy is not None:
        about = "over the walks that ended"
    if sampled.normalised is not None:
        about = f"{sampled.normalised}‰ of the upper bound"
    if study.floor is not None:
        about += f"; the spec's floor is {study.floor}"
    single = "reaches no ending"
    if (ending := study.single.ending) is not None:
        single = f"ends in {clipped(sampled.names.get(ending, ending), 36)}"
    rows = [
        ("upper bound", sampled.upper_bound, f"{some(len(sampled.counts), 'ending')}, if even"),
        ("single path", lm.entropy([1]), f"always taking the first option {single}"),
        ("sampled", sampled.entropy, about),
    ]
    if not exact.reason:
        name = "exact" if exact.exact else "guessed"
        rows.append((name, exact.entropy, "with every available option equally likely"))
    if states.states is not None:
        about = f"{some(states.terminal_states or 0, 'terminal state')} of {states.states:,} in all"
        rows.append(("enumerated", states.entropy, about))
    yield "Entropy, in milli-bits"
    yield from table("<><", [(name, number(value), note) for name, value, note in rows])
    missing: dict[str, list[str]] = {}
    for name, reason in (("exact", exact.reason), ("enumerated", states.reason)):
        if reason and (name == "exact" or study.searchable):
            missing.setdefault(reason, []).append(name)
    for reason, names in missing.items():
        yield from paragraph(f"No {' or '.join(names)} figure, since {with_flag(reason)}", "  ")
