"""`ludometry export`."""

from argparse import ArgumentParser, Namespace

import ludometry as lm

from ... import arguments
from .. import console, flags
from ..games import refuse_other_formats
from ..result import Result

USAGE = "[STORY] --ink"
ABOUT = """\
Turn a story spec into ink that can be read, edited and played.

  ludometry export mine.yaml --ink -o mine.ink
"""


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "STORY", "a story spec")
    parser.add_argument("--ink", action="store_true", required=True, help="write ink source")
    about = "write it to this file (default: standard output)"
    parser.add_argument("-o", "--output", type=arguments.product, metavar="FILE", help=about)


def run(args: Namespace) -> Result:
    refuse_other_formats(args.file, "where a story spec was expected")
    source = args.file or lm.CONFIG / "story_spec.json"
    story = lm.load_story(source)
    try:
        text = lm.to_ink(story)
    except lm.InputError as error:
        raise lm.InputError(str(source), error.problems) from None
    if args.output is None:
        console.write_file(text)
        return Result({})
    return Result({}, [f"Wrote {lm.write_text(args.output, text, inputs=[source])}."])
