"""Findings on the runs of a deck-builder: how many are won, and where the rest end."""

from collections.abc import Iterator

from ludometry.base.shares import near
from ludometry.base.words import listed, share, some
from ludometry.checks.deck import HARDLY, part, runs_won
from ludometry.measures.seeds import OverSeeds
from ludometry.spec.ramp import line_ups, run_of

from .deck_facts import DeckFacts, sampled
from .model import Finding, told_apart

#: In a smaller sample than this, to win no run may be only bad luck.
_FEWEST = 100
_ASK = "`ludometry skill` says whether better play gets through."


def lead(now: object, old: object = None) -> str:
    """The first thing to say of a run, beside an `old` version if any. Empty for other games."""
    if not (isinstance(now, DeckFacts) and (run := run_of(now.trip.deck))):
        return ""
    said = f"{share(runs_won(now.seeds), now.seeds.runs)} of runs won by {now.seeds.policy}"
    if len(now.seeds.ramp) < len(run.encounters):
        said += f" (in {len(now.seeds.ramp)} of its {len(run.encounters)} fights)"
    if isinstance(old, DeckFacts) and run_of(old.trip.deck):
        said += f", against {share(runs_won(old.seeds), old.seeds.runs)} before"
        if old.seeds.policy != now.seeds.policy:
            said += f" by {old.seeds.policy}"
    return said


def enemies_of(facts: DeckFacts, encounter: int) -> str:
    rows = line_ups(facts.trip.deck)
    return listed((foe.called(id) for id, foe, _ in rows[encounter % len(rows)]), 8)


def run_findings(facts: DeckFacts, seeds: OverSeeds) -> Iterator[Finding]:
    if not (run := run_of(facts.trip.deck)):
        return
    ends, last, won = seeds.first_defeat, len(seeds.ramp) - 1, runs_won(seeds)
    if won <= HARDLY * seeds.runs:
        usual = min(ends.median, last)
        yield Finding(
            "warning",
            "unwon",
            "",
            "Hardly any run is won" if won else "No run is won",
            f"The {seeds.policy} policy wins every encounter in {won:,} of"
            f" {some(seeds.runs, 'run')}. The median run first falls at encounter {usual},"
            f" against {enemies_of(facts, usual)}. {_ASK}",
            places=facts.enemy(usual),
            seen=seeds.runs - won,
            marginal=near(won, seeds.runs, HARDLY) if won else seeds.runs < _FEWEST,
        )
    if run.afterDefeat != "end":
        return
    # A run that ends has few dead actions, however much of the game it never sees.
    early = sum(number < last for number in ends.values)
    if 2 * early > seeds.runs:
        found = Finding(
            "warning",
            "early end",
            "",
            "Most runs end early",
            f"The {seeds.policy} policy falls before the last encounter in"
            f" {part(early, seeds.runs)}, so its rewards do not last. {_ASK}",
            seen=early,
            places=facts.enemy(ends.median),
            cause="unwon",
        )
        yield sampled(found, seeds.runs)
    wall = ends.mode
    if wall <= last and 2 * (count := ends.counts[wall]) > seeds.runs:
        first = ends.values.index(wall)
        found = Finding(
            "note",
            "wall",
            told_apart("+".join(stop.enemies) for stop in run.encounters)[wall],
            f"Most runs end at encounter {wall}, against {enemies_of(facts, wall)}",
            f"The {seeds.policy} policy falls there in {part(count, seeds.runs)}. The first of"
            f" those arrives with {facts.many[first].stages[wall].before:,} health. {_ASK}",
            seen=count,
            places=facts.enemy(wall),
            **facts.shown(first, wall),
        )
        yield sampled(found, seeds.runs)
