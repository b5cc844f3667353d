"""A story's endings and dissonance, and how it was all counted."""

from collections.abc import Iterator, Sequence

from ludometry.base.words import between, bounds, clipped, listed, per_thousand, share, some
from ludometry.draw.story import endings_chart
from ludometry.measures.odds import bounds_of, caption_of, was_searched
from ludometry.output.html.markup import Content, el
from ludometry.output.html.tables import DASH

from ...arguments import check_command
from ...findings.facts import StoryFacts
from ...findings.guesses import TITLE, by_cause, guesses, meaning
from .layout import Section, figure, folded, prose, table, terms
from .playthroughs import transcript

UNFINISHED = {"dead_end": "(dead end)", "step_limit": "(step limit)", "error": "(error)"}
UNFINISHED |= {"not_understood": "(not understood)"}
_MOST_CHARTED, _MOST_PLAYED = 24, 12
_STRATEGIES = {
    "random": "Every available option is equally likely.",
    "greedy": "Each step takes the option with the largest immediate gain in affinity.",
    "cover": "Each step takes the option least taken so far, so the walks are not independent and"
    " the intervals are only a guide.",
    "seek": "Each walk goes back to where something new was met, and tries on from there. That"
    " finds content, and the shares of endings mean little.",
    "deterministic": "Each step takes the first available option.",
}


def guesses_section(facts: StoryFacts, words: Sequence[str]) -> Iterator[Section]:
    """What we could not work out, if that could change an answer."""
    if causes := by_cause(guesses(facts)):
        items = []
        for why, place, felt, flags in causes:
            counts = f" It matters at {listed(map(facts.short, felt), 6)}." if felt else ""
            command = el("pre", el("code", check_command(words, flags))) if flags else None
            items.append(el("li", prose(f"`{facts.short(place)}`: {why}.{counts}"), command))
        yield Section("guesses", TITLE, [prose(meaning(facts)), el("ul", items)])


def endings_section(facts: StoryFacts, words: Sequence[str]) -> Section:
    result, exact, total = facts.endings, facts.exact, len(facts.sample)
    content: list[Content] = [prose(_variety(facts))]
    if len(result.counts) <= _MOST_CHARTED:
        # The exact odds are those of random walks, so they say nothing of another strategy's bars.
        comparable = exact if facts.sample.strategy == "random" else None
        content.append(figure(endings_chart(result, comparable)))
    bounded = exact.bounds is not None
    known = {ending: per_thousand(p) for ending, p in (exact.endings or {}).items()}
    known |= {e: between(*span) for e in result.counts if (span := bounds_of(exact, e))}
    odds = [known.get(ending, DASH) for ending in result.counts]
    counted = list(zip(result.names.values(), result.counts.values(), odds, strict=True))
    traps = {"dead_end": exact.dead_ends, "step_limit": exact.loops, "error": exact.errors}
    for outcome, count in result.unfinished.items():
        lost = sum(trap.odds for trap in traps.get(outcome) or ())
        if count or lost:
            counted.append((UNFINISHED[outcome], count, per_thousand(lost) if lost else DASH))
    names = ["Ending", "Walks", "Share", "95% interval"]
    names += (
        ["Odds lie within"] if bounded else [] if exact.reason else [caption_of(exact).capitalize()]
    )
    rows = (
        (clipped(name, 200), f"{n:,}", share(n, total), bounds(n, total), chance)[: len(names)]
        for name, n, chance in counted
    )
    note = f"The {caption_of(exact)} beside (step limit) are those of a loop with no way out."
    if bounded:
        note = f"The search lost sight of {per_thousand(exact.unsettled or 0)} of random walks."
    content.append(table(names, rows, note=note if exact.loops or bounded else ""))
    if reached := [ending for ending in result.counts if ending in facts.ways_to_end]:
        found = " found" if exact.reason else ""
        first = f"the first {_MOST_PLAYED} endings" if reached[_MOST_PLAYED:] else "each ending"
        content.append(el("h3", f"The shortest way{found} to {first}"))
    for ending in reached[:_MOST_PLAYED]:
        path = facts.ways_to_end[ending]
        steps = sum(bool(facts.sample.outline.option_of(step)) for step in path)
        summary = f"{clipped(result.names[ending], 200)}: {some(steps, 'step')}"
        content.append(folded(summary, transcript(facts, path, words)))
    return Section("endings", "Endings", content)


def _variety(facts: StoryFacts) -> str:
    result, floor = facts.endings, facts.floor
    if result.entropy is None:
        return "No walk reached an ending, so there is no entropy to give."
    if len(result.counts) == 1:
        return "Every walk that ended came to the same ending, so the entropy is 0."
    said = (
        f"The entropy of the endings is {result.entropy} milli-bits: as much variety as"
        f" {2 ** (result.entropy / 1000):.1f} equally likely endings would give. With"
        f" {some(len(result.counts), 'ending')} the most possible is {result.upper_bound}."
    )
    if facts.exact.reason and not facts.sample.outline.endings:
        said += " An ending that no walk reached may be missing from that count."
    if facts.exact.entropy is not None and facts.exact.exact:
        said += f" The exact figure for random walks is {facts.exact.entropy}."
    return said if floor is None else f"{said} The spec asks for at least {floor}."


def dissonance_section(facts: StoryFacts) -> list[Section]:
    """Nothing, for a story with no bible."""
    result, threshold = facts.dissonance, facts.threshold
    if result is None:
        return []
    if not result.base:
        said = (
            "The story declares nothing, so nothing can contradict it. Write rules, lore and"
            " ranges, in the spec or in a bible beside it (`ludometry new bible`), and each is"
            " checked against every playthrough."
        )
        return [Section("dissonance", "Dissonance", [prose(said)])]
    verdict = {
        True: f"That is over the threshold of {threshold}.",
        False: f"That is within the threshold of {threshold}.",
        None: f"Whether that is within the threshold of {threshold} cannot be told.",
    }[result.warns(threshold)]
    open_ = f", and {len(result.undecided):,} could not be decided" if result.undecided else ""
    said = (
        f"Of {some(result.base, 'declaration')} in the story's bible, {len(result.broken):,} can be"
        f" broken in play{open_}. {verdict}"
    )
    ordered = sorted(result.declarations, key=lambda d: _STYLES_ORDER.index(d.status))
    rows = (
        (d.status, d.kind, d.id, clipped(d.text, 300) or DASH, d.path[-1] if d.path else DASH)
        for d in ordered
    )
    styles = {n: _STYLES[d.status] for n, d in enumerate(ordered)}
    note = "The step given ends a shortest playthrough. The findings name every other."
    names = ["Verdict", "Kind", "Id", "Declaration", "Broken at"]
    listing = table(names, rows, styles, note if result.broken else "")
    return [Section("dissonance", "Dissonance", [prose(said), listing])]


_STYLES = {"broken": "lm-fail", "undecided": "lm-warning", "kept": "lm-pass"}
_STYLES_ORDER = list(_STYLES)


def method_section(facts: StoryFacts, compared: bool) -> Section:
    return Section("method", "How this was counted", [terms(_method(facts, compared))])


def _method(facts: StoryFacts, compared: bool) -> Iterator[tuple[str, str]]:
    sample = facts.sample
    asked = f" of the {sample.requested:,} asked for" if len(sample) < sample.requested else ""
    yield (
        "The sample",
        f"{some(len(sample), 'walk')}{asked}, from seed {sample.seed}, of at most"
        f" {some(sample.step_limit, 'step')} each. A walk is one simulated playthrough. A share"
        " (‰) is a count per thousand walks, rounded down, and its interval is Wilson's.",
    )
    yield (
        "The strategy",
        f"`{sample.strategy}`. {_STRATEGIES.get(sample.strategy.partition(',')[0], '')}",
    )
    if not was_searched(facts.exact):
        yield "Not available", f"Exact odds, and what is out of reach: {facts.exact.reason}."
    elif facts.exact.reason:
        yield (
            "Not available",
            f"Exact odds: {facts.exact.reason}. What is called unreachable has still been proved"
            " so, what is called missed has a path, and the rest is undecided.",
        )
    else:
        yield (
            "The exact figures" if facts.exact.exact else "The search",
            "Odds, dead ends, loops, what is out of reach and the declarations come from a search"
            " of every playthrough, and do not depend on the sample. Odds take every available"
            " option as equally likely" + ("." if facts.spec else ", and dice as fair."),
        )
    if not facts.spec and was_searched(facts.exact):
        yield (
            "What a proof assumes",
            "The story is played by itself, with the flags given. If its game sets a variable or"
            " sends it somewhere in a way that those do not say, more may be within reach.",
        )
    if facts.dissonance is None:
        yield "Dissonance", "Not measured, since no bible was given (`--bible`)."
    if naming := getattr(facts.game, "ending_rule", ""):
        yield "Endings", naming
    if facts.notes:
        yield "Caveats", " ".join(facts.notes)
    if compared:
        yield (
            "The comparison",
            "Both versions were measured with the same settings. A sampled figure counts as changed"
            " only if its two 95% intervals do not overlap. A new fault always counts, since a"
            " playthrough or a proof shows it. An old one is gone only if play still comes to its"
            " place.",
        )
    yield (
        "These are proxies",
        "A walk does not read, want or remember anything. The figures show what the story allows,"
        " and serve to compare one version with the next. They do not say what people will choose"
        " or whether the story is good.",
    )
