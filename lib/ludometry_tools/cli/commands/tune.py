"""`ludometry tune`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ludometry as lm
from ludometry.base.errors import Problem
from ludometry.base.files import refuse_inputs
from ludometry.base.words import between, clipped, listed, per_thousand, some
from ludometry.engine.abilities import files_of

from ... import arguments
from .. import flags
from ..games import Opened, given, inputs_of, open_any, title_of
from ..layout import MOST, heading, paragraph, rest, table
from ..result import Result

if TYPE_CHECKING:
    from ...tuning.patches import LineChange
    from ...tuning.proposals import Proposal, Tuning

USAGE = "[FILE] --target NAME=N"
ABOUT = """\
Find the smallest edits that meet a target, and add no fault or warning.

A target is in permille: an ending of a story, or the win rate or dead share of a deck.
The file is never changed. Read an edit before you take it: a number can be met by
making the game worse.

  ludometry tune mine.yaml --target truth=150 -o tuned.yaml
  ludometry tune mine.ink --target "truth>=100" --target "jail<=50" --keep evidence
  ludometry tune deck.yaml --target win=700 --policy random
"""
_OFFERS, _WIDEST = 3, 160


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "FILE", f"a deck spec, {flags.stories()}")
    add = parser.add_argument_group("what to look for").add_argument
    about = "NAME=N, NAME>=N or NAME<=N, with quotes round the last two (repeatable)"
    add("--target", action="append", required=True, metavar="NAME=N", help=about)
    about = "how near to an = is near enough, in permille (default: 10)"
    add("--within", type=arguments.number(0, 1000), metavar="N", help=about)
    about = "edit only this variable, node, step, field or FILE:LINE; * matches (repeatable)"
    add("--vary", action="append", metavar="NAME", help=about)
    add("--keep", action="append", metavar="NAME", help="never edit this (repeatable)")
    about = "write a copy with a proposal's edits; a folder, if the game is several files"
    add("-o", "--output", type=arguments.path, metavar="FILE", help=about)
    about = "which proposal -o writes (default: 1)"
    add("--pick", type=arguments.whole(1, _OFFERS), metavar="N", help=about)
    flags.seconds(parser)
    flags.output(parser, strict=False)
    flags.expedition(parser, runs=True)
    for each in (flags.seed, flags.bible, flags.search, flags.formats, flags.settings):
        each(parser)


def run(args: Namespace) -> Result:
    from ...output.deciding import tuning_json

    opened = open_any(args, args.file)
    inputs, story = inputs_of(opened), isinstance(opened, Opened)
    if args.output:
        _refuse_early(args.output, opened)
    elif args.pick:
        raise lm.InputError("--pick", [Problem("", "nothing is to be written", "Give -o too.")])
    chosen = given(args, "within", "vary", "keep", "seed", "encounters", "step", "runs", "seconds")
    if isinstance(opened, Opened):
        game: Any = opened.game
        title, names = opened.title, game.outline.endings
        chosen |= {"limits": opened.limits, "bible": opened.bible}
    else:
        game, title, names = opened, title_of(opened, args.file), {}
    found = lm.tune(game, args.target, offers=_OFFERS, **chosen)
    trial = "random walk" if story else "expedition"
    about = f"{some(found.tried, 'version')} tried" + ("" if story else f", played {game.policy}")
    lines = heading(f"{title}: {listed(map(str, found.targets))}", about)
    lines += _lines(found, names, trial)
    written, pick = tuple[Path, ...](), args.pick or 1
    if args.output and pick <= len(found.proposals):
        written = found.proposals[pick - 1].save(args.output)
        lines += ["", f"Wrote {args.output}" + f", with proposal {pick}." * bool(found.tried)]
        if args.settings:
            lines.append(f"To measure it as this was, give it --settings {args.settings}")
    elif args.output:
        lines += ["", f"There is no proposal {pick}, so {args.output} was not written."]
    data = tuning_json(found) | {"written": list(map(str, written))}
    return Result(data, lines, inputs=inputs, failed=pick > len(found.proposals))


def _refuse_early(path: Path, opened: Opened | lm.Deck) -> None:
    """So that nobody waits for a search whose result cannot be saved."""
    from ...tuning.proposals import copies_at

    refuse_inputs(path, inputs := inputs_of(opened))
    files = files_of(getattr(opened, "game", None)) or inputs[:1]
    if written := [str(file) for file in files if file.is_file()]:
        copies_at(path, files[0], written)


def _lines(found: Tuning, names: Mapping[str, str], trial: str) -> Iterator[str]:
    def shown(title: str, each: Proposal) -> Iterator[str]:
        yield f"{title}: {some(each.edits, 'edit')}"
        yield from (line for change in each.changes for line in _diff(change))
        for finding in each.adds[:2]:
            yield from paragraph(f"It adds a {finding.severity}: {finding.title}", "    ", "  ")
        yield from ("", *_figures(found.before, each, names, trial), "")

    if found.proposals and not found.proposals[0].edits:
        yield from ("It meets that already.", *_figures(found.before, None, names, trial))
        return
    for number, each in enumerate(found.proposals, 1):
        yield from shown(f"Proposal {number}", each)
    if not found.proposals:
        yield from (*paragraph(f"Nothing was found: {found.reason}."), "")
        yield from shown("The nearest", found.nearest) if found.nearest else ()
        if not found.nearest:
            yield from (
                "The nearest is the game as it is.",
                *_figures(found.before, None, names, trial),
                "",
            )
    least = min((each.edits for each in found.proposals), default=10**9)
    for each in found.refused[: 1 if found.proposals else _OFFERS]:
        if each.edits < least and each != found.nearest:
            yield from shown("Refused, though it meets the target", each)
    if not found.finished:
        yield "The search was cut short. A longer one, such as --seconds 600, may do better."
    else:
        yield (
            "Play an edit before you take it."
            if found.proposals
            else "Try a wider --within or --vary."
        )


def _diff(change: LineChange) -> Iterator[str]:
    """Of a very long line, the part where the two differ."""
    before, after = change.before.strip(), change.after.strip()
    same = next((n for n, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), 0)
    cut = max(0, same - _WIDEST // 2) if max(len(before), len(after)) > 4 * _WIDEST else 0
    yield f"{change.place}:"
    for sign, text in ("-", before), ("+", after):
        for line in ("…" * bool(cut) + text[cut:]).splitlines():
            yield f"  {sign} {clipped(line, 4 * _WIDEST)}"


def _figures(
    before: Proposal, after: Proposal | None, names: Mapping[str, str], trial: str
) -> Iterator[str]:
    last, every = (
        after or before,
        list(dict.fromkeys([*before.figures, *(after or before).figures])),
    )
    rows = [("", "now", "then" * bool(after), "95% interval" * bool(last.trials))]
    for name in every[:MOST]:
        span = (last.intervals or {}).get(name)
        rows.append(
            (
                clipped(names.get(name, name), 36),
                per_thousand(before.figures.get(name, 0) / 1000),
                per_thousand(after.figures.get(name, 0) / 1000) if after else "",
                between(span[0] / 1000, span[1] / 1000) if span else "",
            )
        )
    yield from (*table("<>>>", rows), *rest(len(every)))
    yield (
        f"  From {some(last.trials, trial)}, on fresh seeds."
        if last.trials
        else "  These are exact."
    )
