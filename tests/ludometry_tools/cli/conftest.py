import json
import os
import subprocess
import sys
from typing import NamedTuple

import pytest

from ludometry_tools.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run the command in this process, in a folder that holds the two starters."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LUDOMETRY_DEBUG", "1")
    monkeypatch.setenv("COLUMNS", "100")

    def command(line, *more):
        try:
            status = main([*line.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    command("new story story.yaml")
    command("new deck deck.yaml")
    return command


@pytest.fixture
def edit(run, tmp_path):
    """Change a starter as its author would."""

    def replace(name, old, new):
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert old in text
        (tmp_path / name).write_text(text.replace(old, new), encoding="utf-8")

    return replace


@pytest.fixture
def spawn(run):
    """Start the command as a process of its own. Any that is left running is ended."""
    started = []

    def start(line, *, env=None, python=(), **streams):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("LUDOMETRY_")}
        started.append(
            subprocess.Popen(
                [sys.executable, *python, "-m", "ludometry", *line.split()],
                env=inherited | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
                **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
            )
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
