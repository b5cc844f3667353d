"""What can be checked of each page without running it."""

import re

import nbformat
import pytest
import yaml

from tests.tools import tidy

from . import claims, pages, prose, settings
from .published import HEADLINES

every_page = pytest.mark.parametrize("page", pages.PAGES, ids=lambda page: page.stem)
every_notebook = pytest.mark.parametrize("page", pages.NOTEBOOKS, ids=lambda page: page.stem)

#: 400 KB, less the style rules, which are not recorded.
SLIDER_BYTES = 380_000

UNSTEADY = {
    "a path": r"(?<![\w:/<.])/(home|Users|tmp|var|root|usr|opt)/|\b[A-Z]:\\\w|site-packages"
    rf"|{re.escape(str(pages.ROOT))}[/\\]",
    "a timing": r"Wall time|CPU times|\b\d+\.\d+ ?(s|ms|seconds)\b",
    "a progress bar": r"\d%\||\d ?\w*/s\]",
    "a memory address": r" at 0x[0-9a-fA-F]+",
    "a numpy repr (use an f-string)": r"\bnp\.(u?int|float|str_|True_|False_)",
    "matplotlib's bytes": r"data:image/|figure_1",
}


def recorded(page):
    path = pages.expected(page)
    if not path.exists():
        pytest.fail(f"{page.name} has no expected outputs. Run {pages.how_to_refresh(page.stem)}.")
    return nbformat.read(path, as_version=4)


def shape(notebook):
    return [(cell.cell_type, cell.source, cell.metadata.get("tags", [])) for cell in notebook.cells]


def contents():
    toc = yaml.safe_load((pages.ROOT / "_toc.yml").read_text("utf-8"))
    return [toc["root"], *(c["file"] for part in toc["parts"] for c in part["chapters"])]


def entry(page):
    return page.relative_to(pages.ROOT).with_suffix("").as_posix()


@every_page
def test_the_contents_list_the_page(page):
    if entry(page) not in contents():
        pytest.fail(f"Add `- file: {entry(page)}` to _toc.yml, or the book leaves it out.", False)


def test_the_contents_list_nothing_else():
    assert not set(contents()) - set(map(entry, pages.PAGES)), "_toc.yml names a missing page"


def test_every_expected_notebook_has_its_page():
    orphans = set(pages.EXPECTED.glob("*.ipynb")) - set(map(pages.expected, pages.NOTEBOOKS))
    assert not orphans, "Run `make refresh`, which removes them."


@every_notebook
def test_in_step_with_its_expected_outputs(page):
    notebook = recorded(page)
    advice = f"{page.name} was edited since it was recorded. Run {pages.how_to_refresh(page.stem)},"
    advice += " which records it, or else names the sentences that the edit made untrue."
    assert shape(notebook) == shape(pages.with_sentences(pages.read(page))), advice
    # nbval compares nothing in a cell that was never run, or that asks it not to.
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        assert cell.execution_count, advice
        assert not re.search(r"(?i)nbval[-_]|PYTEST_VALIDATE", f"{cell.metadata} {cell.source}")


@every_notebook
def test_outputs_would_be_the_same_on_another_machine(page):
    for cell in recorded(page).cells:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            assert output.get("name") != "stderr", f"This cell warns:\n{cell.source}"
            assert "image/png" not in data, f"nbval cannot compare a PNG:\n{cell.source}"
            text = "\n".join(map(str, [output.get("text"), output.get("evalue"), *data.values()]))
            for what, pattern in UNSTEADY.items():
                match = re.search(pattern, text)
                assert not match, f"This cell shows {what}, {match[0]!r}:\n{cell.source}"


@every_notebook
def test_a_slider_adds_little_to_its_page(page):
    outputs = [output for cell in recorded(page).cells for output in cell.get("outputs", ())]
    for html in (output.get("data", {}).get("text/html", "") for output in outputs):
        if "lm-slider" in html:
            assert len(html.encode()) < SLIDER_BYTES, "Give this page's slider fewer values."


@every_page
def test_no_result_is_typed_into_the_prose(page):
    # The reference part defines formats and limits, so only the headline figures are barred there.
    strict = page.parent == pages.BOOK
    found = prose.typed(page.read_text("utf-8"), HEADLINES, strict=strict)
    for cell in pages.read(page).cells if pages.runs(page) else ():
        found += prose.typed_in_code(cell.source) if cell.cell_type == "code" else []
    if found:
        pytest.fail(
            f"{page.name} has typed numbers. Compute a result with {{eval}} (in code, an f-string);"
            " mark a definition or a cited figure as <data>1000</data>.\n"
            + "\n".join(f"  {number}: {' '.join(around.split())}" for number, around in found),
            pytrace=False,
        )


@every_notebook
def test_no_cell_rebinds_a_name_that_a_sentence_has_used(page):
    advice = "Rename these: JupyterLab fills in sentences after Run All, with a name's last value."
    assert not prose.rebound(pages.read(page).cells), advice


@every_notebook
def test_every_assertion_names_its_sentence(page):
    if faults := claims.faults(pages.read(page).cells, page.read_text("utf-8")):
        pytest.fail("\n".join([f"In {page.name}:", *faults]), pytrace=False)


@every_notebook
def test_a_setting_has_one_name(page):
    if found := settings.repeated(pages.read(page).cells):
        advice = "Give each a name, such as WALKS, and use it in every cell and sentence."
        pytest.fail(f"{page.name} types these more than once: {found}. {advice}", pytrace=False)


@every_page
def test_links_give_the_right_section_numbers(page):
    for words, address in prose.links(page.read_text("utf-8")):
        if section := prose.section_of(address):
            assert prose.numbers(words) in ([], [section]), f"{words!r} leads to {address}"


@every_page
def test_links_are_of_a_kind_that_jupyterlab_follows(page):
    roles = prose.roles(page.read_text("utf-8")) - {"eval"}
    assert not roles, "Write [section 6](06-story.md), or `lm.sample` for a name in the library."


@every_notebook
def test_passes_ruff_and_is_as_jupyterlab_would_save_it(page):
    if complaints := tidy.complaints(page):
        pytest.fail(complaints, pytrace=False)
