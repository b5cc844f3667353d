"""`ludometry reach`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

import ludometry as lm
from ludometry.base.errors import Problem
from ludometry.base.words import clipped, one_in, quoted, some
from ludometry.engine.abilities import gate_of, provisos_of
from ludometry.kernel.walks import unrolled

from ... import arguments
from ...formats.registry import FORMATS
from .. import flags
from ..findings import rested_on, with_flag
from ..games import Opened, open_story
from ..layout import MOST, heading, paragraph, rest, table
from ..result import Result

if TYPE_CHECKING:
    from ...measures.reach import Reach

USAGE = "[STORY] PLACE"
ABOUT = """\
A path to one place in a story, or a proof that there is none.

A place is a node, a step id or an ending. If neither a path nor a proof is found
within the limits, the answer is "undecided".

  ludometry reach hearing.case
  ludometry reach mine.ink cellar.trapdoor
  ludometry reach mine.yaml ending:secret --strict
"""


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "STORY", flags.stories())
    about = "a node, a step id or an ending; write ending:NAME if a node has that name too"
    parser.add_argument("place", metavar="PLACE", help=about)
    for add in (flags.seconds, flags.output, flags.search, flags.formats, flags.settings):
        add(parser)


def run(args: Namespace) -> Result:
    from ludometry.output.endings import guesses_json

    suffixes = (suffix for each in FORMATS.values() for suffix in each.suffixes)
    if args.file is None and args.place.lower().endswith((".yaml", ".yml", ".json", *suffixes)):
        fix = "Name a node, a step id or an ending after it."
        raise lm.InputError(args.place, [Problem("", "no place is given", fix)])
    opened = open_story(args)
    found = lm.reach(opened.game, args.place, opened.limits)
    noun = opened.game.outline.noun(found.kind)
    check = lm.soft(f"{found.id} can be reached", found.status == "reachable", found.status)
    lines = [
        *heading(f"{opened.title}: the {noun} {clipped(found.id, 80)}"),
        *_answer(opened, found),
    ]
    notes = provisos_of(opened.game) if found.status == "never" else ()
    data = asdict(found) | {"guesses": guesses_json(found.guesses)}
    return Result(data, lines, [check] * args.strict, notes, opened.inputs)


def _answer(opened: Opened, found: Reach) -> Iterator[str]:
    if found.status == "never":
        yield from paragraph("Never: it is proved that no playthrough comes there.")
        yield from _shut(opened, found.shut)
    elif found.path is None:
        why = with_flag(found.reason or "")
        yield from paragraph(f"Undecided: no path was found and no proof, since {why}")
    else:
        beats, steps = lm.replay(opened.game, found.path).beats, unrolled(found.path)[1]
        said = f"Reachable in {some(len(steps), 'step')}"
        said += ", or perhaps fewer." if found.reason and steps else "."
        if found.odds:
            said += f" It is met by {one_in(found.odds)}"
            said += "." if found.exact else ", if every guess is even."
        yield from paragraph(said)
        rows = [(clipped(beat.step), clipped(beat.choice, 44)) for beat in beats]
        yield from ("", *table("<<", rows[:MOST]), *rest(len(rows))) if rows else ()
        yield from rested_on(found.guesses)
        yield from ("", arguments.replay_command(opened.words, found.path))


def _shut(opened: Opened, steps: Sequence[str]) -> Iterator[str]:
    game = opened.game
    for step in steps[:MOST]:
        words = game.outline.options[step].text.strip()
        said = f"The {game.outline.noun('option')} {step}" + f" ({quoted(words)})" * bool(words)
        gate = gate_of(game, step)
        needs = f" Its condition is: {clipped(gate, 400)}" if gate else ""
        yield from paragraph(f"{said} is never on offer.{needs}", "  ")
    yield from rest(len(steps))
