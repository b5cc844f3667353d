"""`ludometry schema`."""

from argparse import ArgumentParser, Namespace

from ludometry.base.files import json_text, write_text
from ludometry.base.ours import SEAL, sealed

from ... import arguments
from .. import console
from ..result import Result

USAGE = "story|deck|bible|revisions|expedition"
ABOUT = """\
Print a JSON Schema, for completion in an editor.

  ludometry schema story -o story.schema.json
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("kind", choices=USAGE.split("|"), metavar="KIND", help="the kind of file")
    about = "write it to this file instead"
    parser.add_argument("-o", "--output", type=arguments.path, metavar="FILE", help=about)


def run(args: Namespace) -> Result:
    from ...output.schema import json_schema

    text = sealed(json_text(json_schema(args.kind) | {"$comment": SEAL}))
    if args.output is None:
        console.write_file(text)
        return Result({})
    return Result({}, [f"Wrote {write_text(args.output, text)}."])
