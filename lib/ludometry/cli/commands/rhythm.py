"""`ludometry rhythm`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import ludometry as lm

from ...base.words import clipped, some
from .. import flags
from ..games import open_deck, title_of
from ..layout import bar, heading, number, table
from ..result import Result

USAGE = "[DECK]"
ABOUT = """\
How a deck's rewards are spaced, and where they dry up.

  ludometry rhythm mine.yaml --encounters 20 --step 3
"""


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "DECK", "a deck spec", "Ash Deck")
    for add in (flags.seed, flags.output, flags.expedition):
        add(parser)


def run(args: Namespace) -> Result:
    deck = open_deck(args)
    trip = lm.expedition(deck, encounters=args.encounters, step=args.step)
    beat, inputs = lm.rhythm(trip), [args.file] if args.file else []
    method = (
        f"{some(len(trip), 'encounter')} with a step of {trip.step},"
        f" played {deck.policy} from seed {trip.seed}"
    )
    title = f"{title_of(deck, args.file)}: reward rhythm"
    return Result(
        lm.rhythm_json(trip),
        [*heading(title, method), *_encounters(beat), "", *_figures(beat)],
        lm.rhythm_checks(trip),
        save=lambda folder: lm.write_deck_artifacts(trip, folder, inputs=inputs),
    )


def _encounters(beat: lm.Rhythm) -> list[str]:
    rows = [["encounter", "enemy HP", "result", "turn", "actions", "in all", "gold", "gap", ""]]
    longest = max(beat.gaps, default=0)
    for row in beat.rows:
        before = map(number, (row.encounter, row.enemy_hp))
        after = map(number, (row.turn, row.actions, row.cum_actions))
        reward = [number(row.gold), number(row.gap)] if row.rewarded else ["", ""]
        result = "won" if row.won else "lost"
        rows.append([*before, result, *after, *reward, bar(row.gap, longest, 14)])
    return table(">><>>>>><", rows)


def _figures(beat: lm.Rhythm) -> list[str]:
    broke = "the last encounter pays"
    if beat.break_point is not None:
        broke = f"nothing is won from enemy HP {beat.rows[beat.break_point].enemy_hp} on"
    gaps = clipped(", ".join(map(str, beat.gaps))) or "none"
    rows = [
        ("rewards", number(beat.rewards), f"{beat.gold:,} gold in all"),
        ("dead actions", number(beat.dead_actions), f"of {beat.actions:,}, or {beat.dead_share}‰"),
        ("break point", number(beat.break_point), broke),
        ("density", number(beat.density, "‰"), "gold per action, up to the last reward"),
        ("spread", number(beat.spread), f"gaps: {gaps}"),
        ("inversions", number(beat.inversions), f"shape: {beat.shape}"),
    ]
    return table("<><", rows)
