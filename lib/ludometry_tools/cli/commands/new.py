"""`ludometry new`."""

import json
from argparse import ArgumentParser, Namespace
from importlib.resources import files

from ludometry.base.errors import InputError, Problem
from ludometry.base.files import write_new

from ... import arguments
from ..result import Result

USAGE = "story|deck|run|bible PATH"
ABOUT = """\
Write a small spec or bible to start from.

A deck is one plain battle. A run is a deck-builder, with statuses and rewards.

It never replaces a file. End the name in .yaml for a starter with comments that
explain each field; JSON cannot hold them.

  ludometry new story mine.yaml
"""
_NOTE = "A starter to make your own. The YAML starter is the same, with comments on each field."


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("kind", choices=("story", "deck", "run", "bible"), help="what to start")
    parser.add_argument("file", type=arguments.path, metavar="PATH", help="where to write it")


def run(args: Namespace) -> Result:
    suffix, name = args.file.suffix.lower(), arguments.quoted(str(args.file))
    if suffix == ".ink":
        problem = Problem("", "a starter is a spec, not ink", "End the name in .yaml or .json.")
        raise InputError(str(args.file), [problem])
    text = (files("ludometry.spec") / "starters" / f"{args.kind}.yaml").read_text("utf-8")
    if suffix == ".json":
        import yaml

        data = yaml.safe_load(text)
        data["meta"]["note"] = _NOTE
        text = json.dumps(data, indent=2) + "\n"
    elif args.file.name.isprintable():
        text = text.replace("THIS_FILE", arguments.quoted(args.file.name))
    write_new(args.file, text)
    name = f"STORY --bible {name}" if args.kind == "bible" else name
    lines = [f"Wrote {args.file}. Edit it, and then try:", f"  ludometry check {name}"]
    return Result({}, [*lines, f"  ludometry report {name} -o report.html"])
