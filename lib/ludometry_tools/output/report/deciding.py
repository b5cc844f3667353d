"""What a story's choices can change, and how long it is."""

from collections.abc import Iterator

from ludometry.base.words import clipped, listed, per_thousand, share, some
from ludometry.engine.walks.sampling import sample
from ludometry.output.html.markup import Content, Html, el, lines
from ludometry.output.html.stories import part
from ludometry.output.html.tables import DASH

from ...findings.facts import StoryFacts
from ...measures.choices import VERDICTS, Choices, Menu, choices
from ...measures.length import reading_of
from ...played.recording import TextRecorder
from .layout import Section, folded, prose, table

#: The sections have samples of their own, of at most this share of the page's, and this size.
_SHARE, _WALKS = 8, 2000
_MOST_OPTIONS, _MOST_COSTLY = 8, 8


def _walks(facts: StoryFacts) -> int:
    return min(_WALKS, max(len(facts.sample) // _SHARE, min(len(facts.sample), 100)))


def _where(node: str, line: str) -> Html:
    return el("span", clipped(node, 80), " ", part("span.lm-detail", line))


def choices_section(facts: StoryFacts) -> list[Section]:
    """Nothing for a story that was not searched whole, of which little could be proved."""
    if facts.explored.reason:
        return []
    found = choices(facts.explored, facts.limits)
    if not found.menus:
        return []
    counts = ((words, f"{len(found.of(v)):,}") for v, words in VERDICTS.items() if found.of(v))
    note = "`ludometry choices` gives the odds of each ending after each option."
    content: list[Content] = [table(["A choice", "Menus"], counts), prose(note)]
    if found.unread:
        content.append(el("p", f"Set and never read: {listed(found.unread, 100)}."))
    return [Section("choices", "Choices", [*content, *_menus(facts, found)])]


def _menus(facts: StoryFacts, found: Choices) -> Iterator[Content]:
    def row(menu: Menu) -> tuple[str | Html, ...]:
        words = [clipped(option.text.strip() or option.step, 80) for option in menu.options]
        if len(words) > _MOST_OPTIONS:
            words[_MOST_OPTIONS:] = [f"and {len(words) - _MOST_OPTIONS:,} more"]
        place = _where(menu.node, facts.line("option", menu.options[0].step))
        last = {
            "ending": per_thousand(menu.sway or 0),
            "text": listed(menu.remembered or [DASH], 4),
        }
        options = el("ul", lines(el("li", each) for each in words))
        return (place, options, last[menu.changes]) if menu.changes in last else (place, options)

    sway = "Sway: how far apart its options put the odds of one ending, on an average visit."
    for verdict, words in VERDICTS.items():
        menus = sorted(found.of(verdict), key=lambda menu: -round(menu.sway or 0, 9))
        names = [
            "Menu",
            "Options",
            *{"ending": ["Sway"], "text": ["Remembered in"]}.get(verdict, []),
        ]
        if listing := table(names, map(row, menus), note=sway * (verdict == "ending")):
            yield folded(f"{words}: {some(len(menus), 'menu')}", listing)


def length_section(facts: StoryFacts) -> list[Section]:
    """Nothing for a story with no text."""
    heard, first = TextRecorder(facts.game), facts.sample
    with facts.limits.budget(1 / 4):
        taken = sample(heard, _walks(facts), seed=first.seed, step_limit=first.step_limit)
    found = reading_of(facts.explored, heard, taken, None)
    if not (found.script and found.playthrough):
        return []
    unit, usually, walks = found.unit, found.playthrough, len(taken)
    said = (
        f"{'The script has' if found.whole else 'The walks met'} {found.script:,} {unit}. Over"
        f" {some(walks, 'random walk')}, a playthrough has {usually.size:,} on average, which is"
        f" {usually.minutes:g} minutes at {found.pace:g} a minute. One playthrough shows"
        f" {found.seen[0]}‰ of the text, and five show {found.seen[-1]}‰. `ludometry length` adds"
        " a test plan."
    )
    spans = (
        (clipped(facts.endings.names.get(ending, ending), 200), *(f"{n:,}" for n in figures))
        for ending, span in found.by_ending.items()
        if span
        for figures in [(span.walks, span.size, span.least, span.most, span.minutes)]
    )
    seldom = (
        (
            _where(each.node, facts.short(each.place) if each.place and each.place.line else ""),
            clipped(each.text, 100),
            f"{each.size:,}",
            share(each.walks, walks) if each.walks else "no walk",
        )
        for each in [each for each in found.costly if each.walks < walks][:_MOST_COSTLY]
    )
    names = ["Ending", "Walks", unit.capitalize(), "Least", "Most", "Minutes"]
    costly = table(["Where", "Begins", unit.capitalize(), "Seen by"], seldom)
    dearest = costly and folded("The text that costs most for how seldom it is seen", costly)
    stopped = sum(walk.ending is None for walk in taken.walks)
    note = f"{some(stopped, 'walk')} reached no ending." if stopped else ""
    return [Section("length", "Length", [prose(said), table(names, spans, note=note), dearest])]
