"""From the files and flags on a command line to something to measure."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ludometry as lm
from ludometry.base.errors import InputError, Problem
from ludometry.base.words import a, some
from ludometry.engine.abilities import files_of, locate, usual_walks

from ..formats.registry import FORMATS, Format, format_of
from . import flags

if TYPE_CHECKING:
    from ludometry.spec.bible import Bible

    from ..findings.assess import Assessment
    from ..logs.sheets import Runs

_SAMPLING = ("walks", "strategy", "seed", "step_limit", "avoid")


def given(args: Namespace, *same: str, **names: str) -> dict[str, Any]:
    """The value of each flag that was given, under the library's name for it."""
    names |= {name: name for name in same}
    values = {name: getattr(args, flag, None) for name, flag in names.items()}
    return {name: value for name, value in values.items() if value is not None}


def _own_flags(*formats: Format) -> list[str]:
    return list(dict.fromkeys(flags.dest(flag) for each in formats for flag in each.flags))


def _refuse_flags(args: Namespace, path: Path, kind: str, taken: Iterable[str]) -> None:
    every = (
        *_own_flags(*FORMATS.values()),
        *flags.FOR_STORIES,
        *flags.FOR_DECKS,
        *flags.FOR_DRIVEN,
        *flags.FOR_LOGS,
        "seed",
    )
    taken = [*taken, *["seed"] * (kind != "a log")]
    if names := [name for name in given(args, *every) if name not in taken]:
        cause, options = f"it does not apply to {kind}", map(flags.spelt, names)
        raise InputError(str(path), [Problem(o, cause, "Leave it out.") for o in options])


def refuse_other_formats(path: Path | None, cause: str, fix: str = "") -> None:
    """Stop a command that takes only a spec, before any compiler is looked for."""
    if path is not None and (found := format_of(path)):
        fix = fix or f"For {found.name}, use check, report, endings, coverage, reach or replay."
        raise InputError(str(path), [Problem("", f"this is {a(found.name)} story, {cause}", fix)])


@dataclass(frozen=True)
class Opened:
    """A story of any format, with the file and the flags that it came with."""

    game: lm.Playable
    title: str
    path: Path
    args: Namespace

    @property
    def inputs(self) -> tuple[Path, ...]:
        settings = given(self.args, "settings", "bible").values()
        return (self.path, *files_of(self.game), *settings)

    @property
    def limits(self) -> lm.Limits:
        return limits_from_flags(self.args)

    def locate(self, step: str) -> lm.Place | None:
        """Where an option is written, if the format can tell."""
        return locate(self.game, "option", step)

    @cached_property
    def bible(self) -> Bible | None:
        path = getattr(self.args, "bible", None)
        return lm.load_bible(path) if path else None

    @property
    def sampling(self) -> dict[str, Any]:
        return {"walks": usual_walks(self.game)} | given(self.args, *_SAMPLING)

    @property
    def words(self) -> list[str]:
        """The file and its format's flags, which a replay needs in order to go the same way."""
        words = [] if self.args.file is None else [str(self.path)]
        for name, value in given(
            self.args, *_own_flags(*FORMATS.values()), *flags.FOR_DRIVEN
        ).items():
            for each in value if isinstance(value, list) else [value]:
                words.append(flags.spelt(name))
                if not isinstance(each, bool):
                    words.append("=".join(each) if isinstance(each, tuple) else str(each))
        typed = getattr(self.args, "typed_settings", None)
        return [*words, "--settings", str(typed)] if typed else words

    def heading(self, what: str, sample: lm.Sample) -> tuple[str, str]:
        """A title, and how the sample was made."""
        strategy, comma, avoiding = sample.strategy.partition(",")
        made = some(len(sample), f"{strategy} walk")
        if len(sample) < sample.requested:
            made += f" of the {sample.requested:,} asked for"
        return f"{self.title}: {what}", f"{made}{comma}{avoiding}, from seed {sample.seed}"


def _open_other(args: Namespace, path: Path, found: Format) -> Opened:
    own = _own_flags(found)
    _refuse_flags(
        args, path, f"{a(found.name)} story", (*own, *flags.FOR_STORIES, *flags.FOR_DRIVEN)
    )
    if getattr(args, "tau", None) is not None and not args.bible:
        cause = f"it does not apply to {a(found.name)} story that has no bible"
        raise InputError(str(path), [Problem("--tau", cause, "Give --bible too, or leave it out.")])
    try:
        game = found.load(path, **given(args, *own))
    except (OSError, UnicodeError) as error:
        cause = f"it cannot be read: {getattr(error, 'strerror', None) or error}"
        raise InputError(str(path), [Problem("", cause)]) from None
    except InputError:
        raise
    except ValueError as error:
        raise InputError(str(path), [Problem("", str(error).rstrip("."))]) from error
    if hasattr(game, "close"):
        args.opened.callback(game.close)
    if getattr(args, "entry", None):
        game = lm.entered(game, args.entry)
    return Opened(game, game.outline.title, path, args)


def _opened(args: Namespace, path: Path, story: lm.Story) -> Opened:
    from ludometry.engine.walks.sampling import playable

    _refuse_flags(args, path, "a story spec", flags.FOR_STORIES)
    return Opened(playable(story), title_of(story, path), path, args)


def _with_policy(args: Namespace, path: Path, deck: lm.Deck) -> lm.Deck:
    solving = ("state_budget", "megabytes") * (args.command in ("skill", "cards"))
    timed = ("seconds",) * (args.command == "tune")
    _refuse_flags(args, path, "a deck", (*flags.FOR_DECKS, *solving, *timed))
    try:
        played = lm.changed(deck, **given(args, "policy", "seed"))
    except InputError as error:
        raise InputError(
            "--policy", [Problem("", p.cause, p.fix) for p in error.problems]
        ) from None
    played._origin = deck._origin
    return played


def title_of(spec: lm.Story | lm.Deck, path: Path | None) -> str:
    titled = {"title", "title_zh"} & spec.meta.model_fields_set and spec.meta.heading().strip()
    return spec.meta.heading() if titled or path is None else path.name


def is_log(path: Path | None) -> bool:
    from ..logs import sheets

    return sheets.is_log(path) and not (path and format_of(path))


def open_log(args: Namespace) -> Runs:
    _refuse_flags(args, args.file, "a log", (*flags.FOR_LOGS, "budget"))
    columns = dict(pair for pairs in args.column or () for pair in pairs)
    return lm.load_log(args.file, args.by, columns=columns)


def _refuse_logs(path: Path | None) -> None:
    if is_log(path):
        problem = Problem("", "this is a log of play", "Give it to rhythm or report, by itself.")
        raise InputError(str(path), [problem])


def limits_from_flags(args: Namespace) -> lm.Limits:
    return lm.Limits(**given(args, "megabytes", states="state_budget"))


def open_story(args: Namespace) -> Opened:
    _refuse_logs(args.file)
    path = args.file or lm.CONFIG / "story_spec.json"
    if found := format_of(path):
        return _open_other(args, path, found)
    return _opened(args, path, lm.load_story(path))


def open_deck(args: Namespace) -> lm.Deck:
    _refuse_logs(args.file)
    refuse_other_formats(args.file, "where a deck was expected")
    path = args.file or lm.CONFIG / "play_spec.json"
    return _with_policy(args, path, lm.load_deck(path))


def open_any(args: Namespace, path: Path | None) -> Opened | lm.Deck:
    _refuse_logs(path)
    path = path or lm.CONFIG / "story_spec.json"
    if found := format_of(path):
        return _open_other(args, path, found)
    spec = lm.load_spec(path)
    if isinstance(spec, lm.Deck):
        return _with_policy(args, path, spec)
    return _opened(args, path, spec)


def judged(args: Namespace, game: Opened | lm.Deck) -> Assessment[Any]:
    """A game measured as the flags say, in the same way for `check` and for `report`."""
    from ..findings.assess import assess_deck, assess_story

    if isinstance(game, Opened):
        rules: dict[str, Any] = {"threshold": args.tau, "limits": game.limits, "bible": game.bible}
        return assess_story(game.game, str(game.path), **game.sampling, **rules)
    return assess_deck(game, **given(args, "runs", "encounters", "step", "budget"))


def inputs_of(game: Opened | lm.Deck) -> tuple[Path, ...]:
    return game.inputs if isinstance(game, Opened) else (Path(game._origin.file),)
