"""All the findings about a story, worst first."""

from collections.abc import Iterator

from ..base.words import listed, some
from .bible import bible_findings
from .facts import StoryFacts
from .model import Finding, worst_first
from .reach import exact_findings, missed_options
from .stops import failures, limits_hit
from .unseen import unseen
from .variety import variety


def story_findings(facts: StoryFacts) -> tuple[Finding, ...]:
    """Within a severity: what stops a playthrough, what contradicts the bible, what is not seen."""
    found = list(failures(facts))
    if facts.spec:
        found += () if facts.exact.reason else exact_findings(facts.spec, facts)
        found += bible_findings(facts.spec, facts)
    for more in (limits_hit, variety, missed_options, unseen, _ink):
        found += more(facts)
    return worst_first(found)


def _ink(facts: StoryFacts) -> Iterator[Finding]:
    if facts.ink is None:
        return
    from ..formats.ink.advice import ink_checks

    if warnings := facts.ink.warnings:
        title = f"The compiler gave {some(len(warnings), 'warning')}"
        yield Finding("warning", "compiler", "", title, listed(warnings, 20))
    titles = {
        "the endings can be told apart": "Every walk that ended counts as the same ending",
        "the story begins": "The story ends before it begins",
        "every ending has a name": "Some walks end with no named ending",
    }
    for check in ink_checks(facts.ink, facts.sample):
        if check.claim in titles and not check.passed:
            detail = f"{check.evidence[0].upper()}{check.evidence[1:]}."
            yield Finding("note", "naming", check.claim, titles[check.claim], detail, seen=0)
