"""`ludometry report`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

import ludometry as lm

from ...base import arguments
from ...base.files import refuse_inputs
from .. import flags
from ..games import Opened, given, open_any
from ..result import Result, refuse_other

USAGE = "[FILE] -o FILE.html"
ABOUT = """\
Write one HTML page about a story or a deck, to send to your team.

The page needs no other file and no network. Findings come first, worst first.

  ludometry report mine.yaml -o mine.html
  ludometry report mine.yaml --against old.yaml -o changes.html
"""


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "FILE", "a story spec, an ink story or a deck spec")
    about = "where to write the page (default: report.html)"
    parser.add_argument(
        "-o", "--output", type=arguments.product, default="report.html", metavar="FILE", help=about
    )
    about = "an earlier version, to show what has changed since"
    parser.add_argument("--against", type=arguments.path, metavar="OLD", help=about)
    about = "print the findings as one JSON object"
    parser.add_argument("--json", action="store_true", help=about)
    flags.any_game(parser)


def run(args: Namespace) -> Result:
    from ...output.report.page import report

    paths = [args.file, *([args.against] if args.against else [])]
    opened = [open_any(args, path) for path in paths]
    inputs = [path for path in paths if path]
    inputs += [path for game in opened if isinstance(game, Opened) for path in game.inputs]
    refuse_inputs(args.output, inputs)
    if args.output.suffix.lower() not in (".html", ".htm"):
        refuse_other(args.output, b"<html", "a web page")
    game, *older = (game.story if isinstance(game, Opened) else game for game in opened)
    names = ("walks", "strategy", "seed", "step_limit", "encounters", "step", "runs", "budget")
    options: dict[str, Any] = given(args, threshold="tau", **{name: name for name in names})
    if isinstance(opened[0], Opened):
        options |= {"limits": opened[0].limits, "flags": opened[0].replay_flags}
    page = report(
        game,
        against=older[0] if older else None,
        name=str(args.file or ""),
        against_name=str(args.against or ""),
        seconds=args.seconds or flags.SECONDS,
        **options,
    )
    path = lm.write_text(args.output, page.html, inputs=inputs)
    findings = [
        {"severity": f.severity, "title": f.title, "detail": f.detail, "path": f.path}
        for f in page.findings
    ]
    return Result({"report": str(path), "findings": findings}, [f"Wrote {path}: {page.summary}."])
