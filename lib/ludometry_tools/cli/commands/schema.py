"""`ludometry schema`: the JSON Schema of one kind of file."""

from argparse import Namespace

from ludometry.base.files import json_text, write_text
from ludometry.base.fingerprints import SEAL, sealed

from ...output.schema import json_schema
from .. import console
from ..result import Result


def run(args: Namespace) -> Result:
    text = sealed(json_text(json_schema(args.kind) | {"$comment": SEAL}))
    if args.output is None:
        console.write_file(text)
        return Result()
    return Result(view=[[f"Wrote {write_text(args.output, text)}."]])
