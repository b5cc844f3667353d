"""A path, played again as something to read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..base.errors import InputError, Problem
from .playable import DICE, Path, Playable, Scene, Walk


class Beat(NamedTuple):
    """A scene, the option taken in it, and the new value of each variable that changed."""

    scene: Scene
    step: str
    choice: str
    changes: Mapping[str, object]


@dataclass(frozen=True)
class Transcript:
    """A playthrough in the story's own words. `last` is the scene in which it stops."""

    beats: tuple[Beat, ...]
    last: Scene
    walk: Walk


def played(game: Playable, steps: Path, dice: int = 0) -> Transcript:
    """Take some steps from the start, and note what each one changes."""
    if steps and (rolled := re.fullmatch(rf"{DICE}([0-9]{{1,10}})", steps[0])):
        dice, steps = int(rolled[1]), steps[1:]
    run, beats = game.begin(dice), []
    scene = run.scene()
    for number, step in enumerate(steps, 1):
        if step not in run.options:
            offered = ", ".join(run.options)
            fix = f"Choose from {offered}." if offered else "The story has stopped by then."
            cause = f"{step!r} is not available at {scene.node!r}"
            raise InputError(game.outline.title, [Problem(f"step {number}", cause, fix)])
        index = run.options.index(step)
        run.take(index)
        after = run.scene()
        changes = {k: v for k, v in after.values.items() if scene.values.get(k) != v}
        beats.append(Beat(scene, step, scene.options[index], changes))
        scene = after
    return Transcript(tuple(beats), scene, run.finish(steps))
