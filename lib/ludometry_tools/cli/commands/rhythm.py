"""`ludometry rhythm`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import ludometry as lm
from ludometry.base.files import artifact, write_all
from ludometry.base.words import clipped, listed, some

from .. import flags
from ..games import is_log, open_deck, open_log, title_of
from ..layout import MOST, bar, heading, number, rest, table
from ..result import Result

if TYPE_CHECKING:
    from ludometry.kernel.expedition import Stage

    from ...logs.logged import Logged

USAGE = "[DECK|LOG.csv]"
ABOUT = """\
How the rewards of a deck or a log are spaced, and where they dry up.

  ludometry rhythm mine.yaml --encounters 20 --step 3
  ludometry rhythm log.csv --by player,run --column won=result
"""


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "DECK", "a deck spec, or a log of play in CSV", "Ash Deck")
    for add in (flags.seed, flags.output, flags.expedition, flags.log):
        add(parser)


def run(args: Namespace) -> Result:
    if is_log(args.file):
        return _of_a_log(args)
    deck = open_deck(args)
    trip = lm.expedition(deck, encounters=args.encounters, step=args.step)
    beat, inputs = lm.rhythm(trip), [args.file] if args.file else []
    plan = f"{some(len(trip.ramp), 'encounter')} with a step of {trip.step}"
    policy = str(trip.deck.policy)
    policy += " (best play could not be solved)" * (policy != deck.policy)
    method = f"{'A run of ' * bool(trip.stages)}{plan}, played {policy} from seed {trip.seed}"
    title = f"{title_of(deck, args.file)}: reward rhythm"
    return Result(
        lm.rhythm_json(trip),
        [*heading(title, method), *_encounters(beat, trip.stages), "", *_figures(beat)],
        lm.rhythm_checks(trip),
        save=lambda folder: lm.write_deck_artifacts(trip, folder, inputs=inputs),
    )


def _of_a_log(args: Namespace) -> Result:
    from ludometry.output.deck import RHYTHM_COLUMNS

    from ...findings.log import log_findings
    from ...logs.logged import logged
    from ...output.log import log_json

    seen = logged(log := open_log(args))
    data, dry = log_json(seen), [f for f in log_findings(seen) if f.serious and f.topic == "dry"]

    def save(folder: Path) -> tuple[Path, ...]:
        rows = [(*key, *row) for key, book in seen.ledgers.items() for row in book.rhythm.rows]
        files = artifact(folder / "log_rhythm", data, ((*log.by, *RHYTHM_COLUMNS), rows))
        return write_all(files, [args.file])

    method = f"{some(sum(seen.reached), 'encounter')} in {some(len(log), 'run')}"
    method += f", told apart by {listed(log.by)}" if log.by else ""
    first = next(iter(seen.ledgers.values())).rhythm
    lines = _runs(seen) if len(log) > 1 else (*_encounters(first), "", *_figures(first))
    check = lm.soft("the rewards last", not dry, dry[0].detail if dry else "")
    return Result(
        data,
        [*heading(f"{args.file.name}: reward rhythm", method), *lines],
        [check],
        log.notes,
        save=save,
    )


def _runs(seen: Logged) -> Iterator[str]:
    rows = [[*seen.log.by, "encounters", "rewards", "actions", "dead", "break point", "gaps"]]
    for key, book in list(seen.ledgers.items())[:MOST]:
        beat, gaps = book.rhythm, clipped(", ".join(map(str, book.rhythm.gaps)), 30)
        figures = len(beat.rows), beat.rewards, beat.actions, beat.dead_actions, beat.break_point
        rows.append([*(clipped(value, 24) for value in key), *map(number, figures), gaps])
    yield from (*table("<" * len(seen.log.by) + ">>>>><", rows), *rest(len(seen.log)), "")
    rows = [["over the runs", "5th percentile", "median", "95th percentile"]]
    for name, each in seen.figures.items():
        spread = [
            number(n, "‰" * (name == "dead_share")) for n in (each.low, each.median, each.high)
        ]
        rows += [[name.replace("_", " "), *spread]] * (name != "overdrawn")
    yield from table("<>>>", rows)


def _encounters(beat: lm.Rhythm, stages: Sequence[Stage] = ()) -> list[str]:
    rows = [["encounter", "enemy HP", "result", "turn", "actions", "in all", "gold", "gap", ""]]
    longest = max(beat.gaps, default=0)
    for row in beat.rows:
        before = map(number, (row.encounter, row.enemy_hp))
        after = map(number, (row.turn, row.actions, row.cum_actions))
        reward = [number(row.gold), number(row.gap)] if row.rewarded else ["", ""]
        result = "won" if row.won else "lost"
        rows.append([*before, result, *after, *reward, bar(row.gap, longest, 14)])
    carried = [["health", "takes"], *([f"{a} to {b}", clipped(c or "", 20)] for a, b, c in stages)]
    for cells, more in zip(rows, carried if stages else (), strict=False):
        cells += more
    return table(">><>>>>><" + "><" * bool(stages), rows)


def _figures(beat: lm.Rhythm) -> list[str]:
    broke = "the last encounter pays"
    if beat.break_point is not None:
        health = beat.rows[beat.break_point].enemy_hp
        verb = "paid" if any(row.won for row in beat.rows[beat.break_point :]) else "won"
        broke = f"nothing is {verb} from {'there' if health is None else f'enemy HP {health}'} on"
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
