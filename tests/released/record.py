"""A release's record: a YAML file of sections, each with one line for each of its subjects."""

import contextlib
import json
import shutil
import tempfile
from pathlib import Path

import yaml

FOLDER = Path(__file__).with_name("records")
FILES = Path(__file__).with_name("files")


@contextlib.contextmanager
def among_the_files():
    """Work in a temporary copy of the saved files, since commands write beside them."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(FILES, ".", dirs_exist_ok=True)
        yield


def write(path, sections):
    lines = ["# Written by `python -m tests.released`. Never edit it."]
    for section, subjects in sections.items():
        lines += ["", f"{section}:"]
        lines += [f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in subjects.items()]
    path.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


def read(release):
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load((FOLDER / f"{release}.yaml").read_text("utf-8"), loader)
