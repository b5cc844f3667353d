"""The author's loop, in a real JupyterLab on loopback that `make lab` has started."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

import ludometry as lm

from . import pages, prose
from .toy import HEADER, Toy

SECTION, REAL = "book/01-walks.md", pages.named("08")[0]
SLOW = f"""{HEADER}
Go to [an exercise]({REAL.name}#Was-our-small-sample-unlucky?).

```{{code-cell}} ipython3
import time
from pathlib import Path

from ludometry.base.progress import progress

with progress("laps") as advance:
    while not Path("enough").exists():
        advance(1)
        time.sleep(0.05)
print("All " + "done.")
```
"""


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.2)
    return result


@pytest.fixture(scope="module")
def lab(chromium, tmp_path_factory):
    """The toy project, and a tab on its JupyterLab, for a user who has no settings yet."""
    if os.name != "posix" or not shutil.which("make"):
        pytest.skip("This test starts JupyterLab with make.")
    toy, home = Toy.create(tmp_path_factory.mktemp("lab")), tmp_path_factory.mktemp("home")
    (toy.root / ".venv").symlink_to(sys.prefix)
    shutil.copy(REAL, toy.root / "book")
    (toy.root / "book" / "slow.md").write_text(SLOW, "utf-8")
    # Now, since the file browser looks for new files only every ten seconds.
    (toy.root / "book" / "prices.json").write_text('{"lantern": 731}', "utf-8")
    (toy.root / "lib" / "debugpy.py").unlink()  # since JupyterLab talks to the debugger
    flags = "--no-browser --allow-root --ip=127.0.0.1 --port=0"
    environment = {k: v for k, v in toy.environment.items() if not k.startswith(("JUPY", "XDG"))}
    # As in a terminal where the environment has not been activated.
    folders = [f for f in os.get_exec_path() if not shutil.which("ludometry", path=f)]
    environment["PATH"] = os.pathsep.join(folders)
    server = subprocess.Popen(
        ["make", "--old-file=.venv/installed", "lab", f"ARGS={flags}"],
        cwd=toy.root,
        env=environment | {"HOME": str(home), "JUPYTER_RUNTIME_DIR": str(home / "run")},
        stdin=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        note = eventually(lambda: next(home.glob("run/jpserver-*-open.html"), None))
        running = json.loads(next(note.parent.glob("jpserver-*.json")).read_text("utf-8"))
        tab = chromium.new_page(viewport={"width": 1400, "height": 1000})
        tab.set_default_timeout(120_000)
        tab.route(re.compile(f"^(?!{re.escape(running['url'])})"), lambda route: route.abort())
        tab.goto(f"{running['url']}lab?token={running['token']}")
        yield toy, tab
        tab.close()
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait(60)


def current(tab, name):
    """The notebook of this name, once it is in front and its kernel is ready."""
    tab.locator(".lm-TabBar-tab.jp-mod-current", has_text=name).wait_for()
    notebook = tab.get_by_role("tabpanel", name=name)
    tab.get_by_text("Python 3 (ipykernel) | Idle").or_(tab.get_by_role("dialog")).first.wait_for()
    assert not tab.get_by_role("dialog").count()
    return notebook


def open_file(tab, name):
    tab.locator(".jp-DirListing-item", has_text=name).dblclick()
    return current(tab, name)


def menu(tab, title, command):
    tab.locator(".lm-MenuBar-item", has_text=title).click()
    tab.locator(f".lm-Menu-item[data-command='{command}']").click()


def test_a_full_section_with_a_number_changed_runs_to_its_end(lab):
    toy, tab = lab
    toy.edit(f"book/{REAL.name}", "WALKS = 20_000", "WALKS = 30_000")
    notebook = open_file(tab, REAL.name)
    menu(tab, "Run", "runmenu:run-all")  # at once, before JupyterLab has had time to draw it all
    cells = pages.read(REAL).cells
    last = sum(cell.cell_type == "code" for cell in cells)
    notebook.locator(".jp-InputPrompt", has_text=f"[{last}]").wait_for(state="attached")
    sentences = [cell for cell in cells if cell.cell_type == "markdown"]
    expressions = {e for cell in sentences for e in prose.evaluated(cell.source) if "." in e}

    def shown():
        return " ".join(notebook.locator(".jp-MarkdownOutput, .myst").all_text_contents())

    entropy = lm.endings(lm.sample(lm.load_story(), 30_000)).entropy
    eventually(lambda: f"At {entropy} milli-bits" in shown())
    eventually(lambda: not [e for e in expressions if e in shown()])
    notices = " ".join(notebook.locator(".lm-lapsed").all_text_contents())
    assert "no longer holds" in notices and "pinned" in notices
    assert not notebook.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()
    notebook.get_by_role("slider").press("ArrowLeft")
    entropy = lm.endings(lm.sample(lm.load_story(), 50)).entropy
    expect(notebook.get_by_text(f"The entropy is {entropy} milli-bits. Endings")).to_be_visible()


def test_a_slow_cell_shows_its_progress_and_leaves_no_trace(lab):
    toy, tab = lab
    notebook = open_file(tab, "slow.md")
    menu(tab, "Run", "runmenu:run-all")
    notebook.get_by_text(" laps [").wait_for()
    (toy.root / "book" / "enough").touch()
    notebook.get_by_text("All done.").wait_for()
    assert notebook.locator(".jp-OutputArea-output:visible").all_inner_texts() == ["All done.\n"]


def test_a_link_opens_its_page_at_its_heading(lab):
    _, tab = lab
    open_file(tab, "slow.md").get_by_role("link", name="an exercise").click()
    expect(
        current(tab, REAL.name).locator("h3", has_text="Was our small sample unlucky?")
    ).to_be_in_viewport(timeout=120_000)


def test_a_section_opens_runs_and_saves_only_the_edit(lab):
    toy, tab = lab
    before = toy.read(SECTION)
    notebook = open_file(tab, "01-walks.md")
    notebook.locator(".cm-line", has_text="change = None").click()
    tab.keyboard.press("End")
    tab.keyboard.type("  # spent")
    menu(tab, "Run", "runmenu:run-all")
    notebook.get_by_text("There are plenty.").wait_for(state="attached")
    eventually(lambda: "A lantern costs 731 coins" in notebook.text_content())
    menu(tab, "File", "docmanager:save")
    eventually(lambda: "spent" in toy.read(SECTION))
    assert toy.read(SECTION) == before.replace("change = None", "change = None  # spent")
    assert not [*toy.root.glob("book/*.ipynb"), *toy.root.glob("tests/expected/*")]


def test_a_page_that_is_no_notebook_asks_nothing_and_stays_plain(lab):
    toy, tab = lab
    before = toy.read("book/plain.md")
    notebook = open_file(tab, "plain.md")
    notebook.locator(".cm-line", has_text="print(x)").click()
    tab.keyboard.press("End")
    tab.keyboard.type("  # shown")
    menu(tab, "File", "docmanager:save")
    eventually(lambda: "shown" in toy.read("book/plain.md"))
    assert toy.read("book/plain.md") == before.replace("print(x)", "print(x)  # shown")


def test_a_json_file_opens_in_the_editor(lab):
    toy, tab = lab
    tab.locator(".jp-DirListing-item", has_text="prices.json").dblclick()
    tab.locator(".jp-FileEditor .cm-line", has_text="lantern").click()
    tab.keyboard.press("End")
    tab.keyboard.press("ArrowLeft")
    tab.keyboard.type("0")
    menu(tab, "File", "docmanager:save")
    eventually(lambda: toy.read("book/prices.json") == '{"lantern": 7310}')


def test_the_terminal_has_the_command(lab):
    toy, tab = lab
    tab.keyboard.press("Control+Shift+L")
    tab.locator(".jp-LauncherCard:visible", has_text="Terminal").click()
    tab.locator(".jp-Terminal .xterm-screen").click()
    tab.keyboard.type("cd ..; ludometry new story mine.yaml; touch typed\n")
    eventually((toy.root / "typed").exists)
    assert (toy.root / "mine.yaml").exists()
