"""`ludometry replay`."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import ludometry as lm
from ludometry.base.words import clipped, settings

from ...formats.registry import FORMATS
from .. import flags
from ..findings import rested_on
from ..games import open_story
from ..layout import heading, paragraph, table
from ..result import Result

USAGE = "[STORY] STEP..."
ABOUT = """\
Play a path again, in the story's own words.

A step is NODE_ID.OPTION_ID, as the other commands print them. If the story goes on
after the last step, the options on offer are listed, so you can also explore.

  ludometry replay grave.spade bequest.keep
  ludometry replay mine.yaml bridge.pay gate.cross
"""


def configure(parser: ArgumentParser) -> None:
    about = f"{flags.stories()} (default: the book's Fog Harbour), then the steps"
    parser.add_argument("words", nargs="*", metavar="[STORY] STEP", help=about)
    flags.output(parser, strict=False)
    flags.formats(parser)
    flags.settings(parser)


def _is_file(word: str) -> bool:
    others = (suffix for each in FORMATS.values() for suffix in each.suffixes)
    suffixed = word.lower().endswith((".json", ".yaml", ".yml", *others))
    return suffixed or Path(word).name != word or os.path.lexists(word)


def split(args: Namespace) -> None:
    """Take the story from the front of the steps, if it is there."""
    args.file = Path(args.words.pop(0)) if args.words and _is_file(args.words[0]) else None


def run(args: Namespace) -> Result:
    from ludometry.output.endings import guesses_json

    opened, steps = open_story(args), args.words
    try:
        transcript = lm.replay(opened.game, steps)
    except lm.InputError as error:
        raise lm.InputError(str(args.file or opened.title), error.problems) from None
    # The scene has the words of the options on offer, but only a run has their steps.
    game, onward = opened.game, list[str]()
    again = game.begin(transcript.walk.dice)
    for step in transcript.walk.path:
        again.take(again.options.index(step))
    # What nobody chooses is played on, unless it goes round.
    while len(again.options) == 1 and again.options[0] in game.outline.unchosen.keys() - onward:
        onward.append(again.options[0])
        again.take(0)
    transcript = lm.replay(game, [*transcript.walk.route, *onward]) if onward else transcript
    walk, last = transcript.walk, transcript.last
    offered = dict(zip(again.options, last.options, strict=True))
    data: dict[str, Any] = {
        "steps": [
            {
                "node": beat.scene.node,
                "text": beat.scene.text,
                "step": beat.step,
                "choice": beat.choice,
                "changes": beat.changes,
            }
            for beat in transcript.beats
        ],
        "last": {"node": last.node, "text": last.text, "options": offered, "values": last.values},
        "outcome": "unfinished" if offered else walk.outcome,
        "ending": walk.ending,
        "error": walk.error,
        "guesses": guesses_json(walk.guesses),
    }
    ending = game.outline.endings.get(walk.ending or "", walk.ending)
    lines = [*heading(opened.title), *_story(transcript), *_close(transcript, ending, offered)]
    lines += rested_on(walk.guesses)
    return Result(data, lines, inputs=opened.inputs)


def _story(transcript: lm.Transcript) -> Iterator[str]:
    for beat in transcript.beats:
        yield from paragraph(beat.scene.text or f"({beat.scene.node})")
        yield from paragraph(f"{beat.choice}  [{beat.step}]", "    ", "  > ")
        yield from paragraph(settings(beat.changes), "    ")
        yield ""
    yield from (*paragraph(transcript.last.text or f"({transcript.last.node})"), "")


def _close(transcript: lm.Transcript, ending: str | None, offered: Mapping[str, str]) -> list[str]:
    if offered:
        return ["Next, one of:", *table("<<", [(s, clipped(t, 70)) for s, t in offered.items()])]
    if transcript.walk.error:
        kind = transcript.walk.outcome.replace("_", " ").capitalize()
        return paragraph(f"{kind}: {transcript.walk.error}")
    if ending is not None:
        return paragraph(f"Ending: {ending}")
    return [f"Dead end: nothing is on offer at {transcript.last.node}."]
