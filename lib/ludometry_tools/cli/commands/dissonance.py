"""`ludometry dissonance`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

import ludometry as lm
from ludometry.base.words import clipped, quoted, settings, some
from ludometry.engine.abilities import provisos_of
from ludometry.kernel.walks import unrolled

from ... import arguments
from .. import flags
from ..findings import with_flag
from ..games import Opened, open_story, refuse_other_formats
from ..layout import MOST, heading, number, paragraph, rest, table
from ..result import Result

USAGE = "[STORY]"
ABOUT = """\
Where a story contradicts its bible, with a path to each place.

A spec can hold its own bible. Any story can have one in a file beside it.

  ludometry dissonance mine.yaml --tau 0
  ludometry dissonance mine.yaml --revisions fixes.yaml
  ludometry dissonance mine.ink --bible bible.yaml
"""
_VERDICTS = {True: "warns", False: "passes", None: "is undecided"}


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "STORY", flags.stories(), "Fog Harbour, with its revisions")
    about = "also judge each revision of a spec in this file"
    parser.add_argument("--revisions", type=arguments.path, metavar="FILE", help=about)
    for add in (flags.bible, flags.tau, flags.seconds, flags.output, flags.search):
        add(parser)
    flags.formats(parser)
    flags.settings(parser)


def run(args: Namespace) -> Result:
    from ludometry.engine.abilities import spec_of
    from ludometry.output.dissonance import dissonance_json

    if args.revisions:
        refuse_other_formats(args.file, "to which revisions cannot be applied")
    if not args.bible:
        fix = "Start a bible with `ludometry new bible bible.yaml`, and give it with --bible."
        refuse_other_formats(args.file, "which has no declarations of its own", fix)
    opened = open_story(args)
    story, source, bible = spec_of(opened.game), args.revisions, opened.bible
    if source is None and args.file is None:
        source = lm.CONFIG / "story_revisions.json"
    revisions = lm.load_revisions(source, story) if source else ()
    inputs = (*opened.inputs, source) if source else opened.inputs
    found = lm.dissonance(opened.game, opened.limits, bible=bible)
    versions = lm.versions(story, revisions, opened.limits, bible=bible) if story else ()
    tau = found.threshold if args.tau is None else args.tau
    open_ended = ", ".join(v.id for v in versions if v.dissonance.undecided)
    decided = lm.soft("every revision is decided", not open_ended, f"undecided: {open_ended}")
    return Result(
        dissonance_json(found, versions, tau),
        [
            *heading(f"{opened.title}: dissonance", _summary(found, tau)),
            *_kinds(found),
            *_broken(opened, found),
            *_revisions(found, versions, tau),
        ],
        (*lm.dissonance_checks(opened.game, found, tau), decided),
        provisos_of(opened.game) if len(found.broken) < found.base else (),
        save=lambda folder: lm.write_dissonance(folder, found, versions, tau, inputs=inputs),
    )


def _summary(found: lm.Dissonance, tau: int) -> str:
    if not found.base:
        return "The story declares nothing: it has no ranges, rules, lore or enemies."
    broken = f"{len(found.broken)} of {some(found.base, 'declaration')} broken"
    detail = f" and {len(found.undecided)} undecided" if found.undecided else f" ({found.rate}‰)"
    return f"{broken}{detail}. At a threshold of {tau}, the story {_VERDICTS[found.warns(tau)]}."


def _kinds(found: lm.Dissonance) -> list[str]:
    verdicts = ["broken", "kept", *(["undecided"] if found.undecided else [])]
    rows: list[tuple[object, ...]] = [("", "declared", *verdicts)]
    for kind in ("domain", "rule", "lore", "stance"):
        statuses: list[str] = [d.status for d in found.declarations if d.kind == kind]
        rows.append((kind, len(statuses), *map(statuses.count, verdicts)))
    return table("<>" + ">" * len(verdicts), rows)


def _broken(opened: Opened, found: lm.Dissonance) -> Iterator[str]:
    flawed = found.broken + found.undecided
    for d in flawed[:MOST]:
        yield from ("", f"{d.status.capitalize()}: {d.kind} {d.id}", *paragraph(d.text, "  "))
        if d.path is None:
            yield from paragraph(f"No answer, since {with_flag(d.reason or '')}", "  ")
            continue
        outline, steps = opened.game.outline, unrolled(d.path)[1]
        if steps:
            choice = outline.options.get(outline.option_of(steps[-1]))
            text = clipped(choice.text, 200) if choice else ""
            where = f"Step {len(steps)}, {steps[-1]}" + (f": “{text}”" if text else "")
            yield from paragraph(where + (" (a shorter path may exist)" if d.reason else ""), "  ")
        else:
            yield "  It is broken from the start."
        if d.audit:
            v = d.audit.violations[0]
            node, words, step, place, answers = v.node, v.words, v.step, v.place, v.answers
            said = f": {quoted(words)}" if words and d.kind == "lore" and not step else ""
            state = f", with {settings(dict(answers))}" if answers else ""
            yield from paragraph(
                f"In {node or 'the opening'}{f' ({place})' if place else ''}{said}{state}", "  "
            )
        if d.path or d.audit:
            yield f"  {arguments.replay_command(opened.words, d.path)}"
    yield from rest(len(flawed))


def _revisions(found: lm.Dissonance, versions: Sequence[lm.Version], tau: int) -> Iterator[str]:
    rows = [("revision", "residual", "verdict", "change")]
    for version in versions:
        after, change = version.dissonance, lm.difference(found, version.dissonance)
        verbs = {"breaks": change.broke, "mends": change.mended, "drops": change.dropped}
        what = "; ".join(f"{v} {', '.join(d.id for d in ds)}" for v, ds in verbs.items() if ds)
        verdict = _VERDICTS[after.warns(tau)].removeprefix("is ")
        rows.append((clipped(version.id, 30), number(after.residual), verdict, clipped(what, 56)))
    if versions:
        yield from ("", *table("<><<", rows))
