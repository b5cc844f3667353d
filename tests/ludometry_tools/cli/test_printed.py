"""The commands that the book prints work as they are copied, one after another."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import ludometry as lm
from ludometry_tools.formats.story import PlayedStory
from tests.book.pages import BOOK, ROOT
from tests.ludometry_tools.formats.ink.conftest import compiler  # noqa: F401

FORMATS = ["story-format", "deck-format", "logs", "ink", "yarn", "renpy"]
SECTIONS = ["21", "22", "23", "24", "25"]
#: Added to the commands that would otherwise play for a long time.
BRIEFLY = {"cards": ["--runs", "9", "--encounters", "2"], "skill": ["--runs", "9"]}
INK = """\
* [Go down] -> cellar
* [Stay up] -> wedding
=== cellar ===
It is dark.
-> END
=== wedding ===
The bells ring.
-> END
"""


def blocks(page, language="console|bash|sh"):
    return re.findall(rf"(?ms)^```(?:{language})\n(.*?)^```", page.read_text("utf-8"))


def type_in(run, block):
    """Run each line of a block, all of which must succeed."""
    for line in block.splitlines():
        program, *words = shlex.split(line, comments=True)
        if "pip install" not in line:
            assert program == "ludometry", line
            done = run("", *words, *BRIEFLY.get(words[0], []))
            assert done.status == 0, f"{line}\n{done.out}{done.err}"


@pytest.fixture
def games(run, monkeypatch):
    """Put a small game at each path where the pages expect the author's own."""
    for sample, path in [
        ("last_ferry.ink.json", "game.ink.json"),
        ("night_train.ink.json", "my_story.ink.json"),
        ("night_train.yarn", "Dialogue/train.yarn"),
        ("night_train.rpy", "my_novel/game/script.rpy"),
    ]:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(lm.CONFIG / sample, path)
    Path("mine.ink").write_text(INK, "utf-8")
    Path("bible.yaml").write_text("rules: [{id: stay, enters: cellar}]", "utf-8")
    Path("log.csv").write_text(blocks(BOOK / "reference/logs.md", "text")[0], "utf-8")
    Path("deck.yaml").unlink()  # the README writes its own
    monkeypatch.setattr(PlayedStory, "walks", 20, raising=False)


@pytest.mark.parametrize("name", FORMATS)
def test_the_first_page_leads_to_an_install_line_and_commands_that_work(run, games, name):
    assert f"](reference/{name}.md)" in (BOOK / "intro.md").read_text("utf-8")
    block = blocks(BOOK / f"reference/{name}.md")[0]
    clone = '"path/to/clone[ink]"' if name == "ink" else "path/to/clone"
    assert block.startswith(f"python -m pip install {clone}\nludometry ")
    if name == "ink":
        pytest.importorskip("bink")
    type_in(run, block)


def test_the_page_on_loops_has_an_install_line_to_copy():
    assert blocks(BOOK / "reference/loops.md")[0] == "python -m pip install path/to/clone\n"


@pytest.mark.usefixtures("games", "compiler")
def test_the_closing_commands_of_the_sections_work_in_order(run):
    pytest.importorskip("bink")
    for number in SECTIONS:
        [page] = BOOK.glob(f"{number}-*.md")
        type_in(run, blocks(page)[-1])


def test_the_readmes_commands_work_in_order(run, games):
    pytest.importorskip("bink")
    found = [block for block in blocks(ROOT / "README.md") if "ludometry " in block]
    assert found
    type_in(run, "".join(found))


def test_no_block_has_a_prompt_that_would_be_copied_with_it():
    for page in BOOK.rglob("*.md"):
        assert not re.search(r"(?m)^\$ ", "".join(blocks(page))), page.name
