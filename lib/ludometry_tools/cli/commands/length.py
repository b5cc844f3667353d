"""`ludometry length`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

import ludometry as lm
from ludometry.base.words import clipped, listed, share, some
from ludometry.kernel.walks import unrolled

from ... import arguments
from .. import flags
from ..games import Opened, open_story
from ..layout import MOST, bar, heading, paragraph, rest, table
from ..result import Result

if TYPE_CHECKING:
    from ...measures.length import Length
    from ...measures.plans import Plan, Playthrough

USAGE = "[STORY]"
ABOUT = """\
How long a playthrough is, how much of the script it shows, and a test plan.

Chinese and Japanese are counted in characters, and the rest in words. The plan is a
few playthroughs that between them take every option, and see every ending, that can
be reached.

  ludometry length mine.ink
  ludometry length mine.yaml --pace 150 --out results
"""
_MOST_COSTLY = 10


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "STORY", flags.stories())
    about = "how much is read in a minute (default: 200 words, or 300 characters)"
    parser.add_argument("--pace", type=arguments.number(1, 10**5), metavar="N", help=about)
    flags.output(parser, strict=False)
    for add in (flags.seed, flags.sampling, flags.search, flags.formats, flags.settings):
        add(parser)


def run(args: Namespace) -> Result:
    from ...output.deciding import length_json

    opened = open_story(args)
    found = lm.length(opened.game, pace=args.pace, limits=opened.limits, **opened.sampling)
    lines = [
        *heading(*opened.heading("length", found.sample)),
        *_sizes(opened, found),
        *_costly(found),
        *_plan(opened, found.plan),
    ]
    notes = () if found.whole else ["this format lists no text, so the script is what walks met"]
    return Result(length_json(found), lines, (), notes, opened.inputs)


def _sizes(opened: Opened, found: Length) -> Iterator[str]:
    names, unit = opened.game.outline.endings, found.unit
    yield f"The script has {found.script:,} {unit}. Minutes are at {found.pace:g} {unit} each."
    spans = [(clipped(names.get(e, e), 36), span) for e, span in found.by_ending.items()]
    rows = [["ending", "walks", unit, "least", "most", "minutes"]]
    for name, span in [*spans[:MOST], *[("(any)", found.playthrough)] * (len(spans) != 1)]:
        counts = (span.walks, span.size, span.least, span.most, span.minutes) if span else (0,)
        rows.append([name, *(f"{n:,}" for n in counts), *["-"] * (5 - len(counts))])
    yield from ("", *table("<>>>>>", rows), *rest(len(spans)))
    if stopped := sum(walk.ending is None for walk in found.sample.walks):
        yield f"  {some(stopped, 'walk')} reached no ending; `ludometry check` says why."
    yield from ("", "The share of the script that has been seen")
    seen = enumerate(found.seen, 1)
    yield from table(
        "<><", [(f"after {some(n, 'playthrough')}", f"{s}‰", bar(s, 1000)) for n, s in seen]
    )


def _costly(found: Length) -> Iterator[str]:
    walks = len(found.sample)
    seldom = [each for each in found.costly if each.walks < walks][:_MOST_COSTLY]
    if not seldom:
        return
    rows = [("where", str(found.unit), "seen by", "begins")]
    for each in seldom:
        place = each.place
        where = place.seen_from(place.file) if place and place.line else clipped(each.node, 30)
        seen = share(each.walks, walks) if each.walks else "no walk"
        rows.append((where, f"{each.size:,}", seen, clipped(each.text, 50)))
    yield from ("", "The text that costs most for how seldom it is seen", *table("<>><", rows))


def _plan(opened: Opened, plan: Plan) -> Iterator[str]:
    noun = opened.game.outline.noun("option")
    if plan.playthroughs:
        size = some(len(plan.playthroughs), "playthrough")
        yield ""
        yield f"Test plan: {size} for {some(plan.taken, noun)}. A * marks each when first taken."
    for number, each in enumerate(plan.playthroughs, 1):
        yield from ("", *_playthrough(opened, number, each))
    for steps, said in (
        (plan.never, "never on offer"),
        (plan.undecided, "no way found, and no proof"),
    ):
        yield from ("", *paragraph(f"Left out ({said}): {listed(steps, MOST)}.")) if steps else ()


def _playthrough(opened: Opened, number: int, each: Playthrough) -> Iterator[str]:
    outline, new = opened.game.outline, set(each.new)
    end = (
        outline.endings.get(each.ending or "", each.ending) or f"({each.outcome.replace('_', ' ')})"
    )
    yield f"Playthrough {number}, to {clipped(end)}"
    rows = []
    for beat in lm.replay(opened.game, each.path).beats:
        option = outline.option_of(beat.step)
        chance = "(by chance) " * (option in outline.unchosen)
        if not chance or len(beat.scene.options) > 1:
            words = chance + clipped(beat.choice.strip() or beat.step, 60)
            rows.append(("*" * (option in new), clipped(beat.scene.node, 30), words))
        new.discard(option)
    yield from table("<<<", rows)
    if unrolled(each.path)[1] != each.path:
        yield f"  It depends on dice: {arguments.replay_command(opened.words, each.path)}"
