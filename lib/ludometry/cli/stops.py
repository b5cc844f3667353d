"""What the story commands share: how a sample was made, and where it went wrong."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import ludometry as lm

from ..base.words import clipped, per_thousand, some
from .games import Opened
from .layout import MOST, paragraph, rest, table


def method(sample: lm.Sample) -> str:
    made = some(len(sample), f"{sample.strategy} walk")
    if len(sample) < sample.requested:
        made += f" of the {sample.requested:,} asked for"
    return f"{made}, from seed {sample.seed}"


class Route(NamedTuple):
    """Something wrong with a story, and the path that shows it."""

    kind: str
    what: str
    path: Sequence[str]


def routes(sample: lm.Sample, exact: lm.Odds) -> Iterator[Route]:
    """Each dead end, endless loop and error."""
    for trap in exact.dead_ends or ():
        what = f"Dead end at {trap.nodes[0]}, with odds of {per_thousand(trap.odds)}"
        yield Route("dead_end", what, trap.path)
    for trap in exact.loops or ():
        what = f"No way out of {clipped(', '.join(trap.nodes))}: {per_thousand(trap.odds)}"
        yield Route("endless_loop", what, trap.path)
    for stop in lm.stops(sample):
        often = f"in {stop.walks:,} of {some(len(sample), 'walk')}"
        if stop.outcome == "error":
            yield Route("error", f"Error {often}: {stop.what}", stop.path)
        elif stop.outcome == "dead_end" and exact.dead_ends is None:
            yield Route("dead_end", f"Dead end at {stop.what}, {often}", stop.path)


def replays(opened: Opened, found: Sequence[Route]) -> Iterator[str]:
    """Each route, with the command that plays it."""
    for route in found[:MOST]:
        yield from ("", *paragraph(route.what), f"  {opened.replay_command(route.path)}")
    yield from rest(len(found))


def troubles(opened: Opened, sample: lm.Sample, exact: lm.Odds) -> Iterator[str]:
    """The routes to whatever stops a walk, then where walks were cut off."""
    yield from replays(opened, list(routes(sample, exact)))
    stops, walks = lm.stops(sample), f"of {some(len(sample), 'walk')}"
    if cut := [stop for stop in stops if stop.outcome == "step_limit"]:
        yield from ("", f"Cut off unfinished in {sum(stop.walks for stop in cut):,} {walks}, at:")
        yield from table("<>", [(clipped(stop.what), f"{stop.walks:,}") for stop in cut[:5]])
        yield from rest(len(cut), 5)
