import json
import os
import subprocess
import sys
from typing import NamedTuple

import pytest

from ludometry_tools.cli import main, parser
from ludometry_tools.formats.registry import FORMATS


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(scope="session")
def parsers():
    """Stands in for `build`, which takes longer than most commands and goes only by the formats."""
    build, formats, built = parser.build, dict(FORMATS), parser.build()
    return lambda: built if formats == FORMATS else build()


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, parsers):
    """Run the command in this process, in a folder that holds the two starters."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LUDOMETRY_DEBUG", "1")
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setattr(parser, "build", parsers)

    def command(line, *more):
        try:
            status = main([*line.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    command("new story story.yaml")
    command("new deck deck.yaml")
    return command


@pytest.fixture(autouse=True)
def _brief_trials(monkeypatch):
    """Choose among policies by few battles, since no test here minds which is chosen."""
    monkeypatch.setattr("ludometry_tools.cards.selection._SCREENING", 8)
    monkeypatch.setattr("ludometry_tools.cards.selection._CONFIRMING", 30)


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
