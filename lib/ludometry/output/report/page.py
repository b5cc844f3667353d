"""A game measured, and the result put on one page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...base.errors import InputError, Problem
from ...base.words import some
from ...engine.expeditions import expeditions
from ...engine.limits import Limits
from ...engine.play import sample
from ...findings.deck import deck_findings
from ...findings.facts import DeckFacts, StoryFacts
from ...findings.model import Finding, summary
from ...findings.story import story_findings
from ...kernel.playable import Playable
from ...kernel.strategies import Strategy
from ...measures.states import DEFAULT_LIMITS
from ...spec.deck import Deck
from ...spec.load import load_story
from ...spec.ramp import plan_ramp
from ...spec.story import Story
from ..html.markup import Content
from . import deck_sections, story_sections
from .cards import findings_section
from .changes import Turnover
from .coverage_section import coverage_section, ranges_section
from .deck_changes import deck_changes
from .layout import Section, document
from .maps import map_section
from .playthroughs import transcript, turns
from .story_changes import story_changes

_SPEC_WALKS, _INK_WALKS = 20_000, 2000
#: By default a deck gets so many expeditions, or as many as fit in so many battles.
_RUNS, _BATTLES = 10_000, 2_000_000


@dataclass(frozen=True)
class Report:
    """A whole `html` page, its `findings` worst first, and a `summary` of them in one line.

    >>> lm.report(lm.load_deck(), encounters=1, runs=10).html[:15]
    '<!DOCTYPE html>'
    """

    summary: str
    findings: tuple[Finding, ...] = field(repr=False)
    html: str = field(repr=False)


def report(
    game: Story | Deck | Playable,
    against: Story | Deck | Playable | None = None,
    *,
    name: str = "",
    against_name: str = "",
    flags: Sequence[str] = (),
    walks: int | None = None,
    strategy: str | Strategy = "random",
    seed: int | None = None,
    step_limit: int | None = None,
    seconds: float | None = None,
    threshold: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
    encounters: int | None = None,
    step: int | None = None,
    runs: int | None = None,
    budget: int | None = None,
) -> Report:
    """Measure a story or a deck, and make one page of it that needs no other file and no network.

    With `against`, an older version of the same kind, the page opens with what the edit changed.
    `name` and `against_name` are the files as the page should call them; `name` and `flags` also
    go into its `ludometry replay` commands. A story takes the arguments of `sample` (by default
    20,000 walks, or 2,000 for ink), a `threshold` and `limits`. A deck takes those of
    `expeditions`, and a frustration `budget`. The same arguments give the same page, unless a time
    limit cuts the sample short.

    >>> story = lm.load_story()
    >>> gated = lm.edited(story, {"curfew.ropewalk": {"if": "night_pass"}})
    >>> lm.report(gated, against=story, walks=100).summary.split("; ")[1]
    '1 finding gone and none new'
    """
    kind = _kind(game)
    if against is not None and _kind(against) != kind:
        cause = f"it is {_kind(against)}, which cannot be compared with {kind}"
        fix = "Give an older version of the same game."
        raise InputError(against_name or "against", [Problem("", cause, fix)])
    about = " · ".join(filter(None, [f"Ludometry report on {kind}", name]))
    if against is not None:
        about += f" · compared with {against_name or 'an earlier version'}"

    def of_deck(deck: Deck) -> DeckFacts:
        most = min(_RUNS, _BATTLES // len(plan_ramp(deck, encounters, step, None)[1]))
        count = most if runs is None else runs
        many = expeditions(deck, count, encounters=encounters, step=step, seed=seed)
        return DeckFacts(many, budget)

    def of_story(story: Story | Playable) -> StoryFacts:
        usual = _SPEC_WALKS if isinstance(story, Story) else _INK_WALKS
        count = usual if walks is None else walks
        taken = sample(story, count, strategy, seed=seed, step_limit=step_limit, seconds=seconds)
        return StoryFacts(story, taken, limits, threshold)

    if isinstance(game, Deck):
        return _deck(of_deck(game), of_deck(against) if isinstance(against, Deck) else None, about)
    old = None if against is None or isinstance(against, Deck) else of_story(against)
    facts = of_story(game)
    return _story(facts, old, about, [*_file(facts, name), *(flags or _flags(facts))])


def _kind(game: Story | Deck | Playable) -> str:
    if isinstance(game, Deck | Story):
        return f"a {game.kind}"
    if not hasattr(game, "outline"):
        raise TypeError(f"a report needs a loaded story or deck, not {game!r}")
    return "an ink story"


def _file(facts: StoryFacts, name: str) -> list[str]:
    """How a command names the story. With no file, it plays the book's sample."""
    if name:
        return [name]
    if facts.ink:
        return [Path(facts.ink.source).name]
    return [] if facts.story == load_story() else ["STORY"]


def _flags(facts: StoryFacts) -> Iterator[str]:
    """What a replay of ink must be told if the caller has not said, with the values left blank."""
    if facts.ink:
        setup = facts.ink.setup
        yield from ("--start", setup.start) if setup.start else ()
        for name in setup.variables:
            yield from ("--set", f"{name}=VALUE")
        for name in (name for name in setup.externals if name not in setup.idle):
            yield from ("--external", f"{name}=VALUE")


def _story(facts: StoryFacts, old: StoryFacts | None, about: str, words: list[str]) -> Report:
    def evidence(finding: Finding) -> Content:
        if finding.path is None:
            return None
        return transcript(facts, finding.path, words, finding.mark, urgent=finding.topic == "error")

    findings, outline = story_findings(facts), facts.sample.outline
    clear = "No dead end, no loop without a way out, nothing out of reach and nothing contradicted."
    if facts.exact.reason:
        clear = "Every walk reached an ending, and between them they took every choice."
    sections = [
        findings_section(findings, evidence, clear),
        map_section(facts),
        story_sections.endings_section(facts, words),
        coverage_section(facts),
        ranges_section(facts)
        if facts.dissonance is None
        else story_sections.dissonance_section(facts.dissonance, facts.threshold),
        story_sections.method_section(facts, old is not None),
    ]
    changes = story_changes(old, facts, findings) if old else None
    size = f"{some(len(outline.nodes), 'node')}, {some(len(outline.options), 'option')}"
    if facts.ink:
        size = some(len(outline.options), "choice")
    about += f" · {size}, {some(len(facts.sample), 'walk')}"
    return _page(outline.title, about, findings, changes, sections)


def _deck(facts: DeckFacts, old: DeckFacts | None, about: str) -> Report:
    def evidence(finding: Finding) -> Content:
        return turns(facts.trip.deck, finding.battle, finding.mark) if finding.battle else None

    findings = deck_findings(facts)
    clear = "The rewards last, the frustration budget holds, and every card can be played."
    sections = [
        findings_section(findings, evidence, clear),
        deck_sections.rhythm_section(facts),
        deck_sections.seeds_section(facts),
        deck_sections.method_section(facts, old is not None),
    ]
    changes = deck_changes(old, facts, findings) if old else None
    about += f" · {some(len(facts.trip.deck.deck), 'card')}, {some(len(facts.many), 'expedition')}"
    return _page(facts.trip.deck.meta.title, about, findings, changes, sections)


def _page(
    title: str,
    about: str,
    findings: tuple[Finding, ...],
    changes: tuple[Turnover, Section] | None,
    sections: list[Section],
) -> Report:
    said = summary(findings)
    if changes:
        said, sections = f"{said} now; {changes[0].summary}", [changes[1], *sections]
    return Report(said, findings, document(title, about, f"{said.capitalize()}.", sections))
