"""`ludometry report`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import ludometry as lm

from ... import arguments
from .. import flags
from ..games import Opened, inputs_of, is_log, judged, open_any, open_log
from ..result import Result

USAGE = "[FILE] -o FILE.html"
ABOUT = """\
Write one HTML page about a story, a deck or a log, to send to your team.

The page needs no other file and no network. Findings come first, worst first.

  ludometry report mine.yaml -o mine.html
  ludometry report mine.yaml --against old.yaml -o changes.html
  ludometry report log.csv --by player,run -o log.html
"""


def configure(parser: ArgumentParser) -> None:
    about = "where to write the page (default: report.html)"
    parser.add_argument(
        "-o", "--output", type=arguments.product, default="report.html", metavar="FILE", help=about
    )
    about = "an earlier version, to show what has changed since"
    parser.add_argument("--against", type=arguments.path, metavar="OLD", help=about)
    about = "print the findings as one JSON object"
    parser.add_argument("--json", action="store_true", help=about)
    flags.any_game(parser)
    flags.log(parser)


def run(args: Namespace) -> Result:
    from ...output.findings import changes_json, findings_json
    from ...output.report.page import page_of

    logged = is_log(args.file) and not args.against
    games = [open_any(args, p) for p in (args.file, *filter(None, [args.against])) if not logged]
    inputs = [args.file] if logged else [path for game in games for path in inputs_of(game)]
    notes: tuple[str, ...] = ()
    if logged:
        log = open_log(args)
        page, changes, notes = lm.report(log, budget=args.budget), None, log.notes
    else:
        now, *older = (judged(args, game) for game in games)
        words = games[0].words if isinstance(games[0], Opened) else []
        names = str(args.file or ""), str(args.against or "")
        page, changes = page_of(now, older[0] if older else None, *names, words)
    path = lm.write_text(args.output, page.html, inputs=inputs)
    data = {"findings": findings_json(page.findings), "changes": changes_json(changes)}
    return Result({"report": str(path)} | data, [f"Wrote {path}: {page.summary}."], notes=notes)
