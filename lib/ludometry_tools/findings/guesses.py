"""The guesses made about a script, grouped for display. As our limits, they are no findings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ludometry.base.graphs import grouped
from ludometry.base.words import code, listed, some
from ludometry.kernel.playable import Guess

from ..played.guesses import in_order
from .facts import StoryFacts
from .model import Finding

TITLE = "What we could not work out"
_SHOWN = 6


def guesses(facts: StoryFacts) -> tuple[Guess, ...]:
    """The guesses that could change an answer, each with its flags."""
    found = [*facts.exact.guesses, *_doubts(facts)]
    if facts.exact.reason:
        found += (guess for walk in facts.sample.walks for guess in walk.guesses)
    way_past = getattr(facts.game, "way_past", lambda place: ())
    return tuple(
        guess._replace(flags=guess.flags or way_past(guess.origin or guess.place))
        for guess in in_order(found)
    )


def _doubts(facts: StoryFacts) -> Iterator[Guess]:
    """What people can do and walks do not, where that leaves something undecided."""
    if not (doubts := facts.explored.doubts):
        return
    unseen = [(item.kind, item.id) for item in facts.coverage.of(status="unseen")]
    others = facts.exact.loops or facts.bible and facts.dissonance and facts.dissonance.undecided
    stated = {guess.why for guess in facts.exact.guesses}
    for why, places, ahead, flags in doubts:
        if why not in stated and (others or any(map(ahead, unseen))):
            yield from (Guess(why, place, flags, assumed=True) for place in places)


def causes(facts: StoryFacts) -> Iterator[Finding]:
    """Each reason for guessing, laid out as a note: where it arises, and where else it is felt."""
    for why, group in grouped((guess.why, guess) for guess in guesses(facts)).items():
        origin = group[0].origin or group[0].place
        _, *felt = dict.fromkeys([origin, *(each.place for each in group)])
        detail = f"It matters at {listed(map(facts.short, felt), _SHOWN)}." if felt else ""
        yield Finding("note", "guess", why, why, detail, places=(origin,), flags=group[0].flags)


def meaning(facts: StoryFacts) -> str:
    """What the guesses mean for the answers."""
    said = "These are limits of ours, and no sign of a mistake in the story."
    if facts.exact.reason:
        said += " Walks, and any bounds on the odds, treat each guess as 50:50."
    elif places := {guess.place for guess in facts.exact.guesses if not guess.assumed}:
        each = "this guess" if len(places) == 1 else f"each of these {len(places):,} guesses"
        said += f" The odds hold only if {each} is 50:50."
    if any(guess.assumed for guess in facts.exact.guesses):
        said += " Code whose effect we could not guess at is skipped, as if it did nothing."
    if facts.explored.doubts and (unseen := facts.coverage.of("node", "unseen")):
        names = listed((code(item.id) for item in unseen), _SHOWN)
        said += f" No walk reaches {names}, but a person might."
    return said


def resting_on(finding: Finding, guesses: Sequence[Guess], facts: StoryFacts) -> Finding:
    """A fault that needs a guess may be one that no player can meet, and so is a warning."""
    if not (lines := list(dict.fromkeys(facts.short(g.place) for g in guesses if not g.assumed))):
        return finding
    needs = f"It rests on {some(len(lines), 'guess', 'guesses')}, at {listed(lines, _SHOWN)}."
    return replace(finding, severity="warning", detail=f"{finding.detail} {needs}")
