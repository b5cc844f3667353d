"""A game measured, and the result put on one page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ludometry.base.errors import InputError, Problem
from ludometry.base.words import some
from ludometry.base.work import OUT_OF_TIME
from ludometry.engine.abilities import main_file, spec_of
from ludometry.engine.limits import Limits
from ludometry.engine.walks.sampling import playable
from ludometry.kernel.playable import Guess, Playable
from ludometry.kernel.strategies import Strategy
from ludometry.measures.states import DEFAULT_LIMITS
from ludometry.output.html.markup import Content, el
from ludometry.spec.bible import Bible
from ludometry.spec.deck import Deck
from ludometry.spec.load import load_story
from ludometry.spec.story import Story

from ...arguments import check_command
from ...findings.assess import Assessment, assess_deck, assess_story, kind_of, refuse_unlike
from ...findings.compare import Changes, compare, record
from ...findings.deck_facts import DeckFacts
from ...findings.facts import StoryFacts
from ...findings.guesses import guesses
from ...findings.model import Finding, summary
from ...findings.runs import lead
from ...logs.logged import logged
from ...logs.sheets import Runs
from . import deck_sections, story_sections
from .cards import changed_findings, findings_section
from .coverage_section import coverage_section, ranges_section
from .deciding import choices_section, length_section
from .deck_changes import deck_changes
from .layout import Section, document, prose
from .log_page import log_page
from .maps import map_section
from .playthroughs import transcript, turns
from .story_changes import story_changes


@dataclass(frozen=True)
class Report:
    """A whole `html` page, its `findings` worst first, and a `summary` of them in one line.

    >>> lm.report(lm.load_deck(), encounters=1, runs=10).html[:15]
    '<!DOCTYPE html>'
    """

    summary: str
    findings: tuple[Finding, ...] = field(repr=False)
    html: str = field(repr=False)
    #: What we could not work out about a script, where that could change an answer.
    guesses: tuple[Guess, ...] = field(default=(), repr=False)


def report(
    game: Story | Deck | Playable | Runs,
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
    avoid: str | Iterable[str] = (),
    bible: Bible | None = None,
) -> Report:
    """Measure a story, a deck or a log, and make one page that needs no other file or network.

    With `against`, an older version of the same kind, the page opens with what the edit changed.
    `name` and `against_name` are the files as the page should call them; `name` and `flags` also
    go into its `ludometry replay` commands. A story takes the arguments of `sample` (by default
    20,000 walks of a spec, or 2,000), a `threshold`, `limits` and a `bible`. A deck takes those
    of `expeditions`, and a frustration `budget`, which for a log from `load_log` counts defeats.
    The same arguments give the same page, unless `seconds` cut the sample or the search short.

    >>> story = lm.load_story()
    >>> gated = lm.edited(story, {"curfew.ropewalk": {"if": "night_pass"}})
    >>> lm.report(gated, against=story, walks=100).summary.split("; ")[1]
    '1 finding gone and none new'
    """
    if isinstance(game, Runs):
        if against is not None:
            problem = Problem("", "a log cannot be compared", "Make a report on each.")
            raise InputError(against_name or "against", [problem])
        return Report(*log_page(logged(game, budget), name or game.name))
    if against is not None:
        refuse_unlike(game, against, against_name or "against")

    def judged(each: Story | Deck | Playable, file: str) -> Assessment[Any]:
        if isinstance(each, Deck):
            return assess_deck(each, file, runs, encounters, step, seed, budget)
        sampling = walks, strategy, seed, step_limit, seconds
        return assess_story(each, file, *sampling, threshold, limits, avoid, bible)

    old = None if against is None else judged(against, against_name)
    words = [] if isinstance(game, Deck) else [*_file(game, name), *(flags or _flags(game))]
    return page_of(judged(game, name), old, name, against_name, words)[0]


def _file(story: Story | Playable, name: str) -> list[str]:
    """How a command names the story. With no file, it plays the book's sample."""
    if name:
        return [name]
    if spec := spec_of(story):
        return [] if spec == load_story() else ["STORY"]
    return [Path(main_file(story, "STORY")).name]


def _flags(story: Story | Playable) -> Sequence[str]:
    return getattr(playable(story), "replay_flags", ())


def page_of(
    now: Assessment[Any], old: Assessment[Any] | None, name: str, old_name: str, words: list[str]
) -> tuple[Report, Changes | None]:
    """The page, and the changes that it opens with. `words` name the story in a command."""
    about = [f"Ludometry report on {kind_of(now.game)}", name]
    is_deck, findings, changes = isinstance(now.facts, DeckFacts), now.findings, None
    title, size, sections = _deck(now, bool(old)) if is_deck else _story(now, bool(old), words)
    first = lead(now.facts, old and old.facts)
    said = "; ".join(filter(None, [first, summary(findings)]))
    if old:
        refuse_unlike(now.game, old.game, old_name)
        changes = compare(record(old), record(now))
        figures = (deck_changes if is_deck else story_changes)(old.facts, now.facts)
        content = [first and prose(f"{first}."), *changed_findings(changes, findings), *figures]
        sections.insert(0, Section("changes", "What changed", content))
        about.append(f"compared with {old_name or 'an earlier version'}")
        partly = not is_deck and now.facts.exact.reason
        said += f" now{', not searched whole' if partly else ''}; {changes.summary}"
    if any(_timed_out(each.facts) for each in (now, old) if each and not is_deck):
        said += "; the time limit cut this run short"
    html = document(
        title, " · ".join(filter(None, [*about, size])), f"{said.capitalize()}.", sections
    )
    return Report(said, findings, html, () if is_deck else guesses(now.facts)), changes


def _timed_out(facts: StoryFacts) -> bool:
    undecided = facts.dissonance.undecided if facts.dissonance else ()
    reasons = facts.sample.cut_short, facts.exact.reason, *(d.reason for d in undecided)
    return any(OUT_OF_TIME in reason for reason in reasons if reason)


def _story(
    now: Assessment[StoryFacts], compared: bool, words: list[str]
) -> tuple[str, str, list[Section]]:
    def evidence(finding: Finding) -> Content:
        if finding.flags:
            return el("pre", el("code", check_command(words, finding.flags)))
        if finding.path is None:
            return None
        return transcript(facts, finding.path, words, finding.mark, urgent=finding.topic == "error")

    facts, outline = now.facts, now.facts.outline
    clear = "No dead end, no loop without a way out, nothing out of reach and nothing contradicted."
    if facts.exact.reason:
        clear = f"Every walk reached an ending, and they took every {outline.noun('option')}."
    elif facts.dissonance is None:
        clear = "No error, no loop without a way out and nothing out of reach."
    sections = [
        findings_section(now.findings, evidence, facts.short, clear),
        *story_sections.guesses_section(facts, words),
        map_section(facts),
        story_sections.endings_section(facts, words),
        coverage_section(facts),
        *choices_section(facts),
        *length_section(facts),
        *ranges_section(facts),
        *story_sections.dissonance_section(facts),
        story_sections.method_section(facts, compared),
    ]
    size = [
        some(len(outline.nodes), outline.noun("node"), outline.nouns.get("nodes", "")),
        some(len(outline.options), outline.noun("option")),
        some(len(facts.sample), "walk"),
    ]
    return outline.title, ", ".join(size), sections


def _deck(now: Assessment[DeckFacts], compared: bool) -> tuple[str, str, list[Section]]:
    def evidence(finding: Finding) -> Content:
        return turns(deck, finding.battle, finding.mark) if finding.battle else None

    facts, deck = now.facts, now.facts.trip.deck
    clear = (
        "In at least 19 expeditions of 20 few actions come after the last reward, and in as many"
        " the frustration budget holds. Every card can be played."
    )
    sections = [
        findings_section(now.findings, evidence, lambda place: place.seen_from(place.file), clear),
        *deck_sections.run_section(facts),
        deck_sections.rhythm_section(facts),
        deck_sections.seeds_section(facts),
        deck_sections.method_section(facts, compared),
    ]
    size = f"{some(len(deck.deck), 'card')}, {some(facts.seeds.runs, 'expedition')}"
    return deck.meta.heading(), size, sections
