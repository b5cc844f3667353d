"""Findings as lines of text, each led by a `file:line:` that an editor can jump to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import ludometry as lm
from ludometry.base.words import clipped, listed, some

from ..arguments import check_command, quoted, replay_command
from .layout import MOST, paragraph, rest, table

if TYPE_CHECKING:
    from ..findings.facts import StoryFacts

_MOST_PARTS = 8


def headline(finding: lm.Finding, label: str = "", file: object = None) -> str:
    """At its first place, unless that is in an older version and so a `file` stands in."""
    place = file or next(iter(finding.places), "")
    words = [str(place), label or finding.severity, clipped(finding.title, 300)]
    return ": ".join(filter(None, words))


def in_full(findings: Iterable[lm.Finding], words: Sequence[str], label: str = "") -> Iterator[str]:
    """Each with its detail, its other places and the command that plays it."""
    for finding in findings:
        yield headline(finding, f"{label} {finding.severity}".strip())
        yield from paragraph(finding.detail, "    ")
        if finding.serious:
            parts = finding.parts or (finding,)
            told = {place for part in parts[1:] for place in part.places[:1]}
            also = [f"{at}: also: here too" for at in parts[0].places[1:] if at not in told]
            also += [headline(part, "also") for part in parts[1:]]
            yield from (*also[:_MOST_PARTS], *rest(len(also), _MOST_PARTS))
        if finding.flags:
            yield f"    {check_command(words, finding.flags)}"
        if finding.path is not None:
            yield f"    {replay_command(words, finding.path)}"
        yield ""


def unsettled(facts: StoryFacts, words: Sequence[str]) -> Iterator[str]:
    """The guesses that could change an answer, each cause once."""
    from ..findings.guesses import TITLE, by_cause, guesses, meaning

    if causes := by_cause(guesses(facts)):
        yield from (TITLE, *paragraph(meaning(facts), "    "))
        for why, place, felt, flags in causes[:MOST]:
            yield f"{place}: not known: {clipped(why, 300)}"
            if felt:
                yield from paragraph(f"It matters at {listed(map(facts.short, felt), 6)}.", "    ")
            if flags:
                yield f"    {check_command(words, flags)}"
        yield from (*rest(len(causes)), "")


def rested_on(guesses: Sequence[lm.Guess]) -> Iterator[str]:
    """The guesses of one playthrough."""
    if guesses:
        yield from ("", "This playthrough rests on what we could not work out:")
        yield from (f"{each.place}: guess: {clipped(each.why, 300)}" for each in guesses[:MOST])
        yield from rest(len(guesses))


def said(facts: StoryFacts) -> tuple[tuple[lm.Check, ...], list[str]]:
    """What a story's format has to say of a sample, as checks and as notes that fail none."""
    from ..findings.assess import Assessment
    from ..findings.entries import suggestion, unlinked
    from ..findings.story import heard

    advice = Assessment(facts, tuple(heard(facts)))
    found = [finding for finding in advice.singly if not finding.serious]
    found += [suggestion(facts, nodes)] if (nodes := unlinked(facts)) else []
    notes = [
        " ".join([f"{f.title}. {f.detail}", *(["Try:", *map(quoted, f.flags)] if f.flags else ())])
        for f in found
    ]
    return advice.checks, [*facts.notes, *notes]


def with_flag(reason: str) -> str:
    """Why a search stopped, as the end of a sentence, and then the flag for that limit."""
    from ..findings.stops import limit_flag

    flag = limit_flag(reason).strip("`")
    return f"{reason}. That limit is set by {flag}." if flag else f"{reason}."


def troubles(facts: StoryFacts, words: Sequence[str]) -> Iterator[str]:
    """Whatever stops a walk, and then where walks were cut off."""
    from ..findings import stops

    if found := [*stops.dead_ends(facts), *stops.loops(facts), *stops.errors(facts)]:
        yield from ("", *list(in_full(found[:MOST], words))[:-1], *rest(len(found)))
    if cut := [stop for stop in facts.stops if stop.outcome == "step_limit"]:
        walks = f"{sum(stop.walks for stop in cut):,} of {some(len(facts.sample), 'walk')}"
        yield from ("", f"Cut off unfinished in {walks}, at:")
        yield from table("<>", [(clipped(stop.what), f"{stop.walks:,}") for stop in cut[:5]])
        yield from rest(len(cut), 5)
    if guessed := list(unsettled(facts, words)):
        yield from ("", *guessed[:-1])
