"""How many runs of a deck-builder are won, and where the rest end."""

from collections.abc import Iterator

from ludometry.base.shares import near
from ludometry.base.words import listed, share, some
from ludometry.spec.deck2 import Run
from ludometry.spec.ramp import line_ups, run_of

from .deck_facts import DeckFacts, part, sampled
from .model import Finding, told_apart

#: A run is hardly ever won if no more than this share are. It is a convention.
_HARDLY = 0.005
#: In a smaller sample than this, to win no run may be only bad luck.
_FEWEST = 100
_ASK = "`ludometry skill` says whether better play gets through."


def runs_won(facts: DeckFacts) -> int:
    """How many win every encounter."""
    return facts.seeds.wins.values.count(len(facts.seeds.ramp))


def lead(now: object, old: object = None) -> str:
    """The first thing to say of a run, beside an `old` version if any. Empty for other games."""
    if not (isinstance(now, DeckFacts) and (run := run_of(now.trip.deck))):
        return ""
    said = f"{share(runs_won(now), now.seeds.runs)} of runs won by {now.seeds.policy}"
    if len(now.seeds.ramp) < len(run.encounters):
        said += f" (in {len(now.seeds.ramp)} of its {len(run.encounters)} fights)"
    if isinstance(old, DeckFacts) and run_of(old.trip.deck):
        said += f", against {share(runs_won(old), old.seeds.runs)} before"
        if old.seeds.policy != now.seeds.policy:
            said += f" by {old.seeds.policy}"
    return said


def cut_short(facts: DeckFacts) -> list[bool]:
    """For each expedition, whether it is a run that a defeat ended."""
    run, length = run_of(facts.trip.deck), len(facts.seeds.ramp)
    ends = run is not None and run.afterDefeat == "end"
    return [ends and wins < length for wins in facts.seeds.wins.values]


def enemies_of(facts: DeckFacts, encounter: int) -> str:
    rows = line_ups(facts.trip.deck)
    return listed((foe.called(id) for id, foe, _ in rows[encounter % len(rows)]), 8)


def run_findings(facts: DeckFacts) -> Iterator[Finding]:
    if (run := run_of(facts.trip.deck)) and facts.seeds.wins.median:
        yield from _unwon(facts)
        if run.afterDefeat == "end":
            yield from _early(facts)
            yield from _wall(facts, run)


def _unwon(facts: DeckFacts) -> Iterator[Finding]:
    seeds, last = facts.seeds, len(facts.seeds.ramp) - 1
    count = runs_won(facts)
    if count <= _HARDLY * seeds.runs:
        usual = min(seeds.first_defeat.median, last)
        yield Finding(
            "warning",
            "unwon",
            "",
            "Hardly any run is won" if count else "No run is won",
            f"The {seeds.policy} policy wins every encounter in {count:,} of"
            f" {some(seeds.runs, 'run')}. The median run first falls at encounter {usual},"
            f" against {enemies_of(facts, usual)}. {_ASK}",
            places=facts.enemy(usual),
            seen=seeds.runs - count,
            marginal=near(count, seeds.runs, _HARDLY) if count else seeds.runs < _FEWEST,
        )


def _early(facts: DeckFacts) -> Iterator[Finding]:
    """A run that ends has few dead actions, however much of the game it never sees."""
    seeds, last = facts.seeds, len(facts.seeds.ramp) - 1
    count = sum(number < last for number in seeds.first_defeat.values)
    if 2 * count > seeds.runs:
        yield Finding(
            "warning",
            "early end",
            "",
            "Most runs end early",
            f"The {seeds.policy} policy falls before the last encounter in"
            f" {part(count, seeds.runs)}, so its rewards do not last. {_ASK}",
            places=facts.enemy(seeds.first_defeat.median),
            cause="unwon",
            **sampled(count, seeds.runs),
        )


def _wall(facts: DeckFacts, run: Run) -> Iterator[Finding]:
    """One encounter that ends most runs."""
    seeds = facts.seeds
    ends, length = seeds.first_defeat, len(seeds.ramp)
    number, count = ends.mode, ends.counts[ends.mode]
    if number < length and 2 * count > seeds.runs:
        first = ends.values.index(number)
        trip = facts.many[first] if facts.many else facts.trip
        arrives = trip.stages[min(number, len(trip) - 1)].before
        yield Finding(
            "note",
            "wall",
            told_apart("+".join(stop.enemies) for stop in run.encounters)[number],
            f"Most runs end at encounter {number}, against {enemies_of(facts, number)}",
            f"The {seeds.policy} policy falls there in {part(count, seeds.runs)}. The first of"
            f" those arrives with {arrives:,} health. {_ASK}",
            places=facts.enemy(number),
            **facts.shown(first, number),
            **sampled(count, seeds.runs),
        )
