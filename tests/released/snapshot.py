"""A snapshot: sections, each of which says one kind of thing about many subjects."""

import contextlib
import json
import shutil
import tempfile
from pathlib import Path

import yaml

from . import command, library

FOLDER = Path(__file__).with_name("snapshots")
FILES = Path(__file__).with_name("files")
LONG = 40


def take(parts=(library, command)):
    """Describe the importable library, working in a copy of `FILES`."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(FILES, ".", dirs_exist_ok=True)
        return {name: dict(found) for part in parts for name, found in part.describe().items()}


def written(snapshot):
    """YAML with a line for each subject, or for each entry of a long list."""
    lines = ["# Written by `python -m tests.released`. Never edit it."]
    for section, subjects in snapshot.items():
        lines += ["", f"{section}:"]
        for subject, value in sorted(subjects.items()):
            lines.append(f"  {json.dumps(subject)}:")
            if isinstance(value, list) and len(value) > LONG:
                lines += [f"    - {inline(entry)}" for entry in value]
            else:
                lines[-1] += f" {inline(value)}"
    return "\n".join(lines) + "\n"


def inline(value):
    listed = yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=10_000)
    return listed.strip()[1:-1]


def read(path):
    return yaml.safe_load(path.read_text("utf-8"))
