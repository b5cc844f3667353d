"""The command as a process: terminals, pipes, signals, encodings and imports."""

import json
import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

import ludometry as lm

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX terminals and signals")


def read_terminal(terminal, until=None):
    seen = b""
    while not (until and re.search(until, seen)):
        assert select.select([terminal], [], [], 60)[0], seen
        try:
            chunk = os.read(terminal, 4096)
        except OSError:
            chunk = b""
        if not chunk:
            break
        seen += chunk
    return seen


@posix
@pytest.mark.parametrize("story", ["story_spec.json", "last_ferry.ink.json"])
def test_a_terminal_shows_progress_and_ctrl_c_stops_cleanly(spawn, tmp_path, story):
    import pty
    import termios

    if "ink" in story:
        pytest.importorskip("bink")
    (tmp_path / story).write_bytes((lm.CONFIG / story).read_bytes())
    terminal, device = pty.openpty()
    termios.tcsetwinsize(device, (24, 80))
    process = spawn(
        f"endings {story} --walks 1000000 --strategy cover --out out",
        stderr=device,
        # A test run started in the background would otherwise pass on "ignore Ctrl-C".
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(device)
    assert b"/1000000" in read_terminal(terminal, rb"/1000000")
    process.send_signal(signal.SIGINT)
    assert read_terminal(terminal).split()[-1] == b"interrupted"
    os.close(terminal)
    assert (process.wait(), process.stdout.read()) == (130, b"")
    assert not (tmp_path / "out").exists()


@posix
@pytest.mark.parametrize("line", ["rhythm", "--help"])
def test_a_closed_pipe_ends_it_silently(spawn, line):
    reader, writer = os.pipe()
    os.close(reader)
    process = spawn(line, stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == (b"", 141)


@posix
def test_a_spec_can_come_through_a_pipe(spawn, tmp_path):
    process = spawn("check /dev/stdin --walks 500 --strict", stdin=subprocess.PIPE)
    assert process.communicate((tmp_path / "story.yaml").read_bytes())[1] == b""
    assert process.returncode == 0


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
def test_a_console_that_is_not_utf8(spawn, edit, encoding):
    edit("deck.yaml", "The Cellar", "雾港 🌫")
    env = {"PYTHONIOENCODING": encoding}
    text, data = spawn("rhythm deck.yaml", env=env), spawn("rhythm deck.yaml --json", env=env)
    assert ("雾港" if encoding == "gbk" else r"\u96fe\u6e2f") in text.stdout.read().decode(encoding)
    assert json.loads(data.stdout.read().decode("ascii"))["title"] == "雾港 🌫"
    assert (text.wait(), data.wait()) == (0, 0)


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("--help", "numpy pydantic"),
        ("endings --walks 9 --out out", "yaml scipy"),
        ("rhythm --out out", "yaml scipy"),
        ("check story.yaml --walks 9", ""),
        ("report story.yaml --walks 9", ""),
    ],
)
def test_a_command_imports_only_what_it_uses(spawn, line, unused):
    process = spawn(line, python=["-X", "importtime"])
    imported = set(re.findall(r"\| +(\w+)", process.communicate()[1].decode("utf-8")))
    assert process.returncode == 0
    assert "argparse" in imported
    assert not imported & {"pandas", "matplotlib", "IPython", "bink", *unused.split()}


def test_slow_work_is_quiet_where_ipykernel_is_imported_and_not_running(monkeypatch, capsys):
    pytest.importorskip("ipykernel")
    monkeypatch.delenv("LUDOMETRY_PROGRESS")
    monkeypatch.setattr("ludometry.base.progress.QUIET_SECONDS", 0)
    assert len(lm.sample(lm.load_story(), 10)) == 10
    assert capsys.readouterr() == ("", "")


def children_of(process, count):
    import psutil

    while len(children := psutil.Process(process.pid).children(recursive=True)) < count:
        assert process.poll() is None, process.communicate()
        time.sleep(0.02)
    return children


def assert_all_end(children):
    import psutil

    for child in children:
        with suppress(psutil.NoSuchProcess):
            for _ in range(600):
                if child.status() == psutil.STATUS_ZOMBIE:
                    break
                time.sleep(0.05)
            assert child.status() == psutil.STATUS_ZOMBIE


def hears_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


SHARE_AT_ONCE = "import ludometry_tools.cards.parallel as parallel; parallel.WORTH_SHARING = 0"


@posix
@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="one core starts no workers")
@pytest.mark.parametrize(("name", "whole_group"), [("TERM", False), ("KILL", False), ("INT", True)])
def test_no_worker_outlives_the_command(name, whole_group, monkeypatch):
    monkeypatch.delenv("LOKY_MAX_CPU_COUNT", raising=False)
    code = f"{SHARE_AT_ONCE}; from ludometry_tools.cli import main; raise SystemExit(main())"
    line = [sys.executable, "-c", code, "cards", lm.CONFIG / "salt_road.yaml"]
    options = {"start_new_session": True, "preexec_fn": hears_ctrl_c}
    with subprocess.Popen(line, stderr=subprocess.PIPE, **options) as process:
        children = children_of(process, 4)  # two of them only keep track of the others
        (os.killpg if whole_group else os.kill)(process.pid, signal.Signals[f"SIG{name}"])
        assert b"Traceback" not in process.communicate(timeout=120)[1]
    assert process.returncode == {"TERM": 143, "KILL": -9, "INT": 130}[name]
    assert_all_end(children)


@posix
def test_sigterm_ends_the_compiler_and_deletes_its_folder(spawn, tmp_path):
    (compiler := tmp_path / "slow").write_text("#!/bin/sh\nsleep 100\ntrue\n")
    compiler.chmod(0o755)
    (tmp_path / "tale.ink").write_text("Hello. -> END\n")
    (scratch := tmp_path / "scratch").mkdir()
    env = {"LUDOMETRY_INK_COMPILER": str(compiler), "TMPDIR": str(scratch)}
    process = spawn("check tale.ink", env=env)
    children = children_of(process, 2)
    process.terminate()
    assert (process.communicate()[1], process.returncode) == (b"interrupted\n", 143)
    assert_all_end(children)
    assert not list(scratch.iterdir())


@posix
@pytest.mark.parametrize("module", ["lazy_loader", "dataclasses", "argparse", "pydantic"])
@pytest.mark.parametrize("becomes", ["raise", "raise ImportError"])
def test_ctrl_c_during_an_import_prints_no_traceback(module, becomes):
    code = f"""if True:
        import runpy, signal, sys
        def interrupt(event, args):
            if event == "import" and args[0] == "{module}":
                try:
                    signal.raise_signal(signal.SIGINT)
                except KeyboardInterrupt:
                    {becomes}
        sys.addaudithook(interrupt)
        runpy.run_module("ludometry", run_name="__main__")
    """
    line = [sys.executable, "-c", code, "rhythm"]
    done = subprocess.run(line, capture_output=True, preexec_fn=hears_ctrl_c)
    assert (done.stderr, done.returncode) == (b"interrupted\n", 130)
