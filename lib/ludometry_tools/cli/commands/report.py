"""`ludometry report`: one HTML page about a story, a deck or a log."""

from argparse import Namespace

import ludometry as lm

from ...output.report.page import page_of
from ..findings import assess, changes_json, findings_json
from ..games import OpenStory, is_log, open_any, open_log
from ..result import Result


def run(args: Namespace) -> Result:
    notes: tuple[str, ...] = ()
    if is_log(args.file) and not args.against:
        log = open_log(args)
        page, changes, notes = lm.report(log, budget=args.budget), None, log.notes
    else:
        game = open_any(args, args.file)
        older = open_any(args, args.against) if args.against else None
        words = game.words if isinstance(game, OpenStory) else []
        names = str(args.file or ""), str(args.against or "")
        page, changes = page_of(
            assess(args, game), assess(args, older) if older else None, *names, words
        )
    path = lm.write_text(args.output, page.html, inputs=args.inputs)
    data = {
        "report": str(path),
        "findings": findings_json(page.findings),
        "changes": changes_json(changes),
    }
    return Result(data, [[f"Wrote {path}: {page.summary}."]], notes=notes)
