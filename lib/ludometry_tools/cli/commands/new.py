"""`ludometry new`: a starter spec or bible."""

import json
from argparse import Namespace
from importlib.resources import files

from ludometry.base.errors import bad_input
from ludometry.base.files import write_new

from ...arguments import quoted
from ..result import Result

_NOTE = "A starter to make your own. The YAML starter is the same, with comments on each field."


def run(args: Namespace) -> Result:
    suffix, name = args.file.suffix.lower(), quoted(str(args.file))
    if suffix == ".ink":
        raise bad_input(
            args.file, "a starter is a spec, not ink", "End the name in .yaml or .json."
        )
    text = (files("ludometry.spec") / "starters" / f"{args.kind}.yaml").read_text("utf-8")
    if suffix == ".json":
        import yaml

        data = yaml.safe_load(text)
        data["meta"]["note"] = _NOTE
        text = json.dumps(data, indent=2) + "\n"
    elif args.file.name.isprintable():
        text = text.replace("THIS_FILE", quoted(args.file.name))
    write_new(args.file, text)
    if args.kind == "bible":
        name = f"STORY --bible {name}"
    lines = [
        f"Wrote {args.file}. Edit it, and then try:",
        f"  ludometry check {name}",
        f"  ludometry report {name} -o report.html",
    ]
    return Result(view=[lines])
