"""The package, installed as a reader would install it: outside the checkout, with no Jupyter."""

import os
import re
import shlex
import shutil
import subprocess
import venv
from pathlib import Path

import pytest

from tests.book.pages import ROOT

README = ROOT / "README.md"

pytestmark = pytest.mark.skipif(
    os.environ.get("LUDOMETRY_INSTALL_TEST") != "1",
    reason="it downloads the dependencies; set LUDOMETRY_INSTALL_TEST=1 to run it",
)


def call(folder, *command):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, check=False)
    assert done.returncode == 0, (done.stdout + done.stderr).decode("utf-8", "replace")
    return done.stdout.decode("utf-8", "replace")


def project_files():
    """What a commit of the working tree would hold."""
    listing = call(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return [Path(name) for name in listing.split("\0") if (ROOT / name).is_file()]


def committed_copy(folder):
    for name in project_files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for words in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        call(folder, "git", *words)
    return folder


def use(desk, command):
    assert "1714" in call(desk, command, "endings").split()
    call(desk, command, "report", "-o", "story.html")
    assert "Fog Harbour" in (desk / "story.html").read_text(encoding="utf-8")
    call(desk, command, "new", "deck", "mine.yaml")
    call(desk, command, "report", "mine.yaml", "-o", "deck.html")
    assert "The Cellar" in (desk / "deck.html").read_text(encoding="utf-8")


def test_an_installed_copy_works(tmp_path):
    """From a wheel, then by the README's line for git, with the pip that this Python ships."""
    source, gone = committed_copy(tmp_path / "source"), tmp_path / "gone"
    venv.create(tmp_path / "venv", with_pip=True)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [scripts / "python", "-m", "pip"]

    def install(route, *arguments):
        desk = tmp_path / route
        desk.mkdir()
        call(desk, *pip, "install", "--no-compile", *arguments)
        source.rename(gone)
        use(desk, scripts / "ludometry")
        gone.rename(source)
        return call(desk, *pip, "list").lower()

    call(source, *pip, "wheel", "--no-deps", "-w", tmp_path, ".")
    installed = install("wheel", *tmp_path.glob("*.whl"))
    assert not [name for name in ("jupyter", "ipython", "bink") if name in installed]
    call(tmp_path, *pip, "uninstall", "--yes", "ludometry")

    [line] = re.findall(r"pip install ([^`\n]*git\+URL[^`\n]*)", README.read_text("utf-8"))
    install("git", *(word.replace("URL", source.as_uri()) for word in shlex.split(line)))
    ferry = ROOT / "config" / "last_ferry.ink.json"
    assert "wedding" in call(tmp_path, scripts / "ludometry", "endings", ferry, "--walks", "50")


def test_the_samples_stand_once():
    samples = {path.name for path in (ROOT / "config").iterdir()}
    folders = {path.parent for path in project_files() if path.name in samples}
    assert folders - {Path("tests/released/files")} == {Path("config")}  # those are as released
