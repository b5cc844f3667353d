"""The optional abilities of a story that several modules ask for, each with its default.

A reader's own format has no base class, so an ability beyond `Playable` is asked for by its name.
One that has a single user is asked for there. The manual's "Your own format" lists the public ones.
"""

from collections.abc import Sequence
from pathlib import Path

from ..base.errors import Place
from ..kernel.playable import Playable
from ..spec.story import Story


def spec_of(story: Story | Playable) -> Story | None:
    """The spec behind a story, if there is one."""
    spec = getattr(story, "spec", story)
    return spec if isinstance(spec, Story) else None


def files_of(game: object) -> list[Path]:
    """The files that a story was read from, the main one first."""
    return list(map(Path, getattr(game, "files", ())))


def main_file(game: object, otherwise: str) -> str:
    """The name of a story's main file."""
    return str(next(iter(files_of(game)), otherwise))


def locate(game: Playable, kind: str, name: str) -> Place | None:
    """Where a node, an option or an ending is written."""
    return game.locate(kind, name) if hasattr(game, "locate") else None


def gate_of(game: Playable, step: str) -> str | None:
    """The condition of an option, as text."""
    return game.gate(step) if hasattr(game, "gate") else None


def usual_walks(game: Playable) -> int:
    """The size of a sample, unless the user says otherwise."""
    return int(getattr(game, "walks", 2000))


def provisos_of(game: Playable) -> Sequence[str]:
    """What a proof about a story takes for granted, in sentences."""
    return getattr(game, "provisos", ())
