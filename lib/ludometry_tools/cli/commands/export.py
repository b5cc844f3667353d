"""`ludometry export`: a story spec as ink source."""

from argparse import Namespace

import ludometry as lm

from .. import console
from ..games import refuse_scripts
from ..result import Result


def run(args: Namespace) -> Result:
    refuse_scripts(args.file, "where a story spec was expected")
    source = args.file or lm.CONFIG / "story_spec.json"
    story = lm.load_story(source)
    try:
        text = lm.to_ink(story)
    except lm.InputError as error:
        raise lm.InputError(str(source), error.problems) from None
    if args.output is None:
        console.write_file(text)
        return Result()
    return Result(view=[[f"Wrote {lm.write_text(args.output, text, inputs=[source])}."]])
