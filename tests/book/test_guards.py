"""The expected outputs really guard the book: each kind of drift fails, and says what to do."""

import json
import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from . import replay
from .test_build import article
from .toy import CHART, NO_OTHER, Toy

PAGE, RECORD = "book/01-walks.md", "tests/expected/01-walks.ipynb"
ADVICE = "make refresh PAGE=01-walks"


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    toy = Toy.create(tmp_path_factory.mktemp("recorded"))
    # From a cold start, so that the later ones must repeat what a process unlike theirs recorded.
    done = Toy(toy.root, warm=False).refresh("1")
    assert done.returncode == 0, done.stdout
    return toy


@pytest.fixture
def toy(recorded, tmp_path):
    yield (toy := recorded.copy(tmp_path / "a 雾港 copy"))
    shutil.rmtree(toy.root)  # now, while its thousand files are quick to remove


@pytest.fixture
def chartless(toy):
    """The toy without the cell that loads matplotlib, which takes longer than all the others."""
    toy.edit(PAGE, CHART, "")
    record = nbformat.read(toy.root / RECORD, as_version=4)
    record.cells = [cell for cell in record.cells if "nb.show" not in cell.source]
    nbformat.write(record, toy.root / RECORD)
    return toy


def failures(done):
    """How many tests failed, having checked that the run says what to do."""
    assert done.returncode == 1 and ADVICE in done.stdout, done.stdout
    return int(re.search(r"(\d+) (cells )?failed", done.stdout.splitlines()[-1])[1])


def test_an_untouched_page_passes_elsewhere_and_its_outputs_build_the_same_page(toy, tmp_path):
    # Neither what matplotlib writes nor the styles are compared.
    toy.edit("lib/ludometry/draw/mpl/image.py", 'hashsalt": "ludometry"', 'hashsalt": "other"')
    toy.edit("lib/ludometry/output/html/outputs.css", "0.9em", "0.8em")
    folder = {replay.FOLDER: str(tmp_path)}
    done = toy.test(**folder)
    assert done.returncode == 0 and "01-walks.ipynb ....." in done.stdout, done.stdout
    (toy.root / "book/02-another.md").write_text(NO_OTHER, "utf-8")
    assert toy.build("-W").returncode == 0
    executed = article(toy)
    toy.edit("config/toy.json", "731", "732")  # which would show if the page were run again
    assert toy.python("-c", replay.BUILD, "build", ".", "--all", "-W", **folder).returncode == 0
    assert article(toy) == executed


def test_refreshing_one_page_runs_no_other(recorded):
    assert (recorded.root / "out").is_dir()
    assert not (recorded.root / "another-ran").exists()
    assert not (recorded.root / "tests/expected/02-another.ipynb").exists()


def test_a_full_refresh_repeats_itself_and_removes_orphans(toy):
    before, orphan = toy.read(RECORD), toy.root / "tests/expected/03-gone.ipynb"
    orphan.write_text(before, "utf-8")
    assert toy.refresh().returncode == 0
    assert toy.read(RECORD) == before
    assert (toy.root / "another-ran").exists() and not orphan.exists()


def test_each_changed_number_fails_its_cell_until_it_is_recorded(toy):
    """From a seed, deep in a table, in a sentence and in a chart."""
    seed = json.loads(toy.read("config/story_spec.json"))["seed"]
    toy.edit("config/story_spec.json", f'"seed": {seed}', f'"seed": {seed + 1}')
    for old, new in [("842", "843"), ("731", "732"), ('"oil": 3', '"oil": 4')]:
        toy.edit("config/toy.json", old, new)
    done = toy.test("tests/expected")
    assert failures(done) == 4
    line = toy.read(PAGE).split("A lantern")[0].count("\n") + 1
    listed = [row for row in done.stdout.splitlines() if row.startswith(f"{PAGE}:")]
    assert listed[0] == f"{PAGE}:{line}: “A lantern costs [731] coins, which is more”: 731 → 732"
    assert re.search(r"“The walks take (\d+) steps.”: \1 → \d+$", listed[1])
    assert listed[2].endswith("row “100”, column “Value”: 842 → 843")
    assert listed[3].endswith("chart “Stock”, at “Oil”: 3 → 4")
    assert len(listed) == 4 and "<td" not in done.stdout
    # The page also reads a file of the author's, from where JupyterLab would.
    (toy.root / "mine.yaml").write_text("Mine", "utf-8")
    toy.edit(PAGE, "change = None", 'nb.say(open("../mine.yaml").read())')
    done = toy.refresh("walks")
    assert done.returncode == 0 and set(listed[::2]) < set(done.stdout.splitlines()), done.stdout
    assert toy.test("tests/expected").returncode == 0


def test_the_numbers_that_matplotlib_plots_are_compared(toy):
    other = 'lm.preview(lm.bar_chart("Stock", {"Oil": 9, "Rope": 5}))'
    toy.edit("lib/ludometry/notebook/charts.py", "lm.plotted(narrow)", f"lm.plotted({other})")
    done = toy.test("tests/expected")
    assert failures(done) == 1 and "at “Oil”: 3 → 9" in done.stdout, done.stdout


def test_an_edit_to_prose_or_to_code_without_a_refresh_fails(toy):
    for name, edit in ("prose", ("A lantern", "A lamp")), ("code", ("range(200)", "range(201)")):
        for file in PAGE, RECORD:
            shutil.copy(toy.root / file, toy.root / file.replace("walks", name))
        toy.edit(PAGE.replace("walks", name), *edit)
    done = toy.test("tests/book/test_pages.py", "-k", "in_step")
    assert done.returncode == 1 and "2 failed, 1 passed" in done.stdout, done.stdout
    assert all(ADVICE.replace("walks", name) in done.stdout for name in ("prose", "code"))


@pytest.mark.usefixtures("chartless")
def test_each_rule_for_a_page_fails_one_that_breaks_it(toy):
    toy.edit("_toc.yml", "      - file: book/01-walks\n", "")
    toy.edit(PAGE, "which is more\nthan oil", "{ref}`unlike oil <oil>`")
    toy.edit(PAGE, "row == 100", "row == 200")
    toy.edit(PAGE, "{eval}`price`", "731")
    toy.edit(PAGE, "change = None", "print( nb.OUT )")
    assert toy.refresh("01").returncode == 0
    said = toy.test("tests/book/test_pages.py").stdout
    assert "731: A lantern costs 731" in said and "shows a path" in said, said
    assert "Add `- file: book/01-walks` to _toc.yml" in said and "more than once: [200]" in said
    assert "does not say “which is more than oil”" in said and "Write [section 6]" in said
    assert "make tidy PAGE=01-walks" in said
    assert toy.python("-m", "tests.tools.tidy").returncode == 0
    assert "print(nb.OUT)" in toy.read(PAGE)


@pytest.mark.usefixtures("chartless")
def test_a_claim_that_no_longer_holds_fails_in_words(toy):
    before, line = toy.read(RECORD), toy.read(PAGE).split("A lantern")[0].count("\n") + 1
    toy.edit("config/toy.json", "731", "2")
    for done in (toy.refresh("01"), toy.test("tests/expected")):
        assert done.returncode == 1, done.stdout
        assert f"{PAGE}:{line}: This no longer holds: “which is more than oil”" in done.stdout
        assert "price is 2" in done.stdout and "Reword each sentence" in done.stdout
        assert "731 → 2" in done.stdout
    assert toy.read(RECORD) == before


@pytest.mark.usefixtures("chartless")
def test_a_pinned_figure_is_marked_and_no_refresh_is_advised(toy):
    toy.edit(PAGE, 'than oil")', 'than oil", pinned=True)')
    toy.edit(RECORD, r"than oil\")", r"than oil\", pinned=True)")
    toy.edit("config/toy.json", "731", "2")
    # With no folder of its own, this pytest would stop to clear away those of earlier runs.
    on_a_worker = "-n", "1", "--basetemp", "scratch"
    for done in (toy.refresh("01"), toy.test("tests/expected", *on_a_worker)):
        assert done.returncode == 1 and "[pinned] This no longer holds" in done.stdout
        assert "Undo the change" in done.stdout and "make refresh" not in done.stdout


def test_the_install_test_has_only_the_wheel_and_an_early_section_not_even_its_tools(toy):
    installed = (
        "import os, ludometry as lm\n"
        "assert os.listdir() == [] and 'packages' in lm.CONFIG.parts\n"
        "assert (lm.CONFIG / 'toy.json').is_file()"
    )
    cells = [new_code_cell(installed), new_code_cell("load = lm.load_yarn")]
    nbformat.write(new_notebook(cells=cells), toy.root / RECORD)
    done = toy.test("tests/expected", LUDOMETRY_INSTALL_TEST="1")
    assert "1 failed, 1 passed" in done.stdout, done.stdout
    assert done.returncode == 1 and "must run on lib/ludometry alone" in done.stdout


def test_a_failed_refresh_records_no_page(toy):
    before = toy.read(RECORD)
    toy.edit(PAGE, "import json", "1 / 0")
    picture = toy.root / "book/_static/endings.svg"
    picture.unlink()
    done = toy.refresh()
    assert done.returncode == 1 and "ZeroDivisionError" in done.stdout and ADVICE in done.stdout
    assert not picture.exists() and not (toy.root / "tests/expected/02-another.ipynb").exists()
    assert toy.read(RECORD) == before
    assert "There are: 01-walks" in toy.refresh("99").stdout
