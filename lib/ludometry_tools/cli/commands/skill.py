"""`ludometry skill`."""

from __future__ import annotations

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import ludometry as lm
from ludometry.base.files import artifact, write_all
from ludometry.base.words import between, clipped, listed, per_thousand, some

from .. import flags
from ..findings import with_flag
from ..games import given, limits_from_flags, open_deck, title_of
from ..layout import MOST, bar, heading, paragraph, rest, table
from ..result import Result

if TYPE_CHECKING:
    from ...measures.skill import Rate, Skill

USAGE = "[DECK]"
ABOUT = """\
How often best play wins, beside the policies.

Best play is exact where a fight can be solved, and otherwise a lower bound. It never
sees the order of the draw pile.

  ludometry skill mine.yaml
  ludometry skill mine.yaml --encounters 1 --json
"""


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "DECK", "a deck spec", "Ash Deck")
    flags.seed(parser)
    flags.output(parser, strict=False)
    flags.expedition(parser, runs=True, policy=False)
    flags.solver(parser)
    parser.set_defaults(strict=False)


def run(args: Namespace) -> Result:
    from ...output.cards import SKILL_COLUMNS, skill_json, skill_rows

    deck = open_deck(args)
    found = lm.skill(
        deck, limits=limits_from_flags(args), **given(args, "runs", "encounters", "step")
    )
    data, inputs = skill_json(found), [args.file] if args.file else []

    def save(folder: Path) -> tuple[Path, ...]:
        return write_all(
            artifact(folder / "skill", data, (SKILL_COLUMNS, skill_rows(found))), inputs
        )

    each = "run" if found.whole else "expedition"
    method = f"{some(found.runs, each)} for each policy, from seed {found.seed}"
    title = f"{title_of(deck, args.file)}: what skill is worth"
    return Result(data, [*heading(title, method), *_lines(found)], save=save)


def _rates(rates: dict[str, Rate]) -> list[str]:
    rows = [("play", "wins", "", "95% interval")]
    for name, rate in sorted(rates.items(), key=lambda each: -each[1].value):
        span = "exact" if rate.exact else between(rate.low, rate.high)
        rows.append((name, per_thousand(rate.value), bar(rate.value, 1, 14), span))
    return table("<><>", rows)


def _permille(chance: float) -> int:
    return int(1000 * chance + 1e-9)


def _lines(found: Skill) -> Iterator[str]:
    first = found.fights[0]
    if found.whole:
        yield from ("The whole run, with every encounter won", *_rates(dict(found.whole)))
        yield from ("  A run is not solved. Best play wins at least as often as these.", "")
    yield f"The first fight, against {first.enemy_hp:,} health"
    yield from _rates(
        {"best" if first.best.exact else "best, at least": first.best, **first.policies}
    )
    if found.fights[1:]:
        played = "The share of all runs that win each fight, with health and cards carried over (‰)"
        yield from ("", played if found.whole else "Along the ramp (wins, ‰)")
        names = [name.removeprefix("look-").partition("-")[0] for name in first.policies]
        rows = [["encounter", "enemies" * bool(found.whole), "health", "best", *names]]
        for fight in found.fights[:MOST]:
            best = f"{'' if fight.best.exact else '≥'}{_permille(fight.best.low)}"
            rates = (str(_permille(rate.value)) for rate in fight.policies.values())
            enemies = clipped(" + ".join(fight.enemies), 24) * bool(found.whole)
            rows.append([str(fight.encounter), enemies, str(fight.enemy_hp), best, *rates])
        yield from (*table("><" + ">" * (len(names) + 2), rows), *rest(len(found.fights)))
        every = (rate for fight in found.fights for rate in fight.policies.values())
        widest = max(max(rate.high - rate.value, rate.value - rate.low) for rate in every)
        yield f"  Each policy's 95% interval is within ±{math.ceil(1000 * widest)}‰."
    if unsolved := [fight for fight in found.fights if fight.reason]:
        which = listed((str(fight.encounter) for fight in unsolved), 4)
        why = with_flag(unsolved[0].reason or "")
        yield ""
        yield from paragraph(
            f"Best play is only a lower bound in encounter{'s' * bool(unsolved[1:])} {which}: the"
            " sampled rate of whichever policy did best, or after ≥ the low end of its 95%"
            f" interval. That is because {why}"
        )
