"""From the files and flags on a command line to something to measure."""

from __future__ import annotations

import os
import shlex
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ludometry as lm

from ..base.errors import InputError, Problem
from . import flags


def given(args: Namespace, **names: str) -> dict[str, Any]:
    """The value of each flag that was given, under the library's name for it."""
    values = {name: getattr(args, flag, None) for name, flag in names.items()}
    return {name: value for name, value in values.items() if value is not None}


def _refuse_flags(args: Namespace, path: Path, kind: str, *unused: Iterable[str]) -> None:
    names = [name for group in unused for name in group if getattr(args, name, None) is not None]
    if names:
        cause, options = f"it does not apply to {kind}", map(flags.spelt, names)
        raise InputError(str(path), [Problem(o, cause, "Leave it out.") for o in options])


def is_ink(path: Path) -> bool:
    # Looking inside a pipe would use it up.
    if path.suffix.lower() in (".yaml", ".yml") or not os.path.isfile(path):  # noqa: PTH113
        return path.suffix.lower() == ".ink"
    from ..formats.ink.detect import is_ink

    return is_ink(path)


def refuse_ink(path: Path | None, cause: str) -> None:
    """Stop a command that cannot take an ink story, before any compiler is looked for."""
    if path is not None and is_ink(path):
        fix = "For ink, use endings, coverage, replay, check or report."
        raise InputError(str(path), [Problem("", f"this is an ink story, {cause}", fix)])


@dataclass(frozen=True)
class Opened:
    """A story, spec or ink, with the files that it came from and the flags that came with it."""

    story: lm.Story | lm.InkStory
    title: str
    inputs: tuple[Path, ...]
    args: Namespace

    @property
    def limits(self) -> lm.Limits:
        return lm.Limits(**given(self.args, states="state_budget", megabytes="megabytes"))

    def sample(self) -> lm.Sample:
        walks = flags.WALKS if isinstance(self.story, lm.Story) else flags.INK_WALKS
        names = ("walks", "strategy", "seed", "step_limit", "seconds")
        chosen = given(self.args, **{name: name for name in names})
        defaults: dict[str, Any] = {"walks": walks, "seconds": flags.SECONDS}
        return lm.sample(self.story, **defaults | chosen)

    def ink_checks(self, sample: lm.Sample) -> tuple[lm.Check, ...]:
        return () if isinstance(self.story, lm.Story) else lm.ink_checks(self.story, sample)

    def notes(self, sample: lm.Sample) -> tuple[str, ...]:
        return () if isinstance(self.story, lm.Story) else lm.ink_notes(self.story, sample)

    @property
    def replay_flags(self) -> list[str]:
        """The ink flags that were given, which a replay needs in order to go the same way."""
        words = []
        for name, value in given(self.args, **{name: name for name in flags.FOR_INK}).items():
            for each in value if isinstance(value, list) else [value]:
                words.append(flags.spelt(name))
                if each is not True:
                    words.append("=".join(each) if isinstance(each, tuple) else str(each))
        return words

    def replay_command(self, route: Iterable[str]) -> str:
        """The command that plays a path again."""
        words = [] if self.args.file is None else [str(self.args.file), *self.replay_flags]
        steps = list(route)
        words += ["--", *steps] if any(step.startswith("-") for step in steps) else steps
        return " ".join(["ludometry replay", *map(quoted, words)])


def quoted(word: str) -> str:
    """A word as the shell needs it. Letters of any script need no quotes."""
    if all(c.isalnum() or c in "_-.=/:,~" for c in word) and word[:1] not in ("", "~"):
        return word
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)


def _open_ink(args: Namespace, path: Path) -> Opened:
    from ..formats.ink.sources import gather
    from ..formats.ink.values import literal

    _refuse_flags(args, path, "an ink story", flags.FOR_SPECS, flags.FOR_DECKS)
    same = ("ending_tag", "ending_variable", "ending_line", "start", "affinity", "patience")
    story = lm.load_ink(
        path,
        variables=dict(args.set or ()),
        externals={name: literal(value) for name, value in args.external or ()},
        **given(args, ending_knots="ending_knot", **{name: name for name in same}),
    )
    sources = gather(path).values() if path.suffix.lower() == ".ink" else ()
    included = (path.parent / source.name.replace("\\", "/") for source in sources)
    return Opened(story, story.outline.title, (path, *included), args)


def _opened(args: Namespace, path: Path, story: lm.Story) -> Opened:
    _refuse_flags(args, path, "a story spec", flags.FOR_INK, flags.FOR_DECKS)
    return Opened(story, title_of(story, path), (path,), args)


def _with_policy(args: Namespace, path: Path, deck: lm.Deck) -> lm.Deck:
    _refuse_flags(args, path, "a deck", flags.FOR_INK, flags.FOR_SPECS, flags.FOR_STORIES)
    try:
        return lm.changed(deck, **given(args, policy="policy", seed="seed"))
    except InputError as error:
        raise InputError(
            "--policy", [Problem("", p.cause, p.fix) for p in error.problems]
        ) from None


def title_of(spec: lm.Story | lm.Deck, path: Path | None) -> str:
    titled = "title" in spec.meta.model_fields_set and spec.meta.title.strip()
    return spec.meta.title if titled or path is None else path.name


def open_story(args: Namespace) -> Opened:
    path = args.file or lm.CONFIG / "story_spec.json"
    return _open_ink(args, path) if is_ink(path) else _opened(args, path, lm.load_story(path))


def open_deck(args: Namespace) -> lm.Deck:
    refuse_ink(args.file, "where a deck was expected")
    path = args.file or lm.CONFIG / "play_spec.json"
    return _with_policy(args, path, lm.load_deck(path))


def open_any(args: Namespace, path: Path | None) -> Opened | lm.Deck:
    path = path or lm.CONFIG / "story_spec.json"
    if is_ink(path):
        return _open_ink(args, path)
    spec = lm.load_spec(path)
    return (
        _opened(args, path, spec) if isinstance(spec, lm.Story) else _with_policy(args, path, spec)
    )
