"""The book's pages, and the notebook that is recorded for each one that runs."""

import sys
from copy import deepcopy
from functools import cache
from pathlib import Path

import jupytext
import nbformat
from jupytext.config import load_jupytext_configuration_file

from .prose import evaluated

ROOT = Path(__file__).resolve().parents[2]
BOOK = ROOT / "book"
EXPECTED = ROOT / "tests" / "expected"
JUPYTEXT = load_jupytext_configuration_file(str(ROOT / "pyproject.toml"))

PAGES = sorted(
    page
    for page in BOOK.rglob("*.md")
    if not any(part.startswith(("_", ".")) for part in page.relative_to(BOOK).parts)
)


def runs(page):
    """Whether a page is a notebook, which its header says."""
    text = page.read_text("utf-8")
    return text.startswith("---\n") and "format_name: myst" in text.split("\n---\n")[0]


NOTEBOOKS = [page for page in PAGES if runs(page)]


def named(name, pages=PAGES):
    """The pages that `8`, `08`, `ending-entropy` or `book/08-ending-entropy.md` could mean."""
    stem = Path(name).stem
    stem = stem.zfill(2) if stem.isdigit() else stem
    return [page for page in pages if stem in (page.stem, *page.stem.split("-", 1))]


def environment(page, scratch):
    """What a test or a refresh sets, so that a worksheet leaves the reports in out/ alone."""
    worksheet = page.stem in ("19-your-story", "20-your-deck")
    return {"LUDOMETRY_OUT": str(scratch)} if worksheet else {}


def chosen(names):
    """The notebooks named on a command line; all of them if none is."""
    for name in names:
        if not named(name, NOTEBOOKS):
            known = ", ".join(page.stem for page in NOTEBOOKS)
            sys.exit(f"No page with code is called {name!r}. There are: {known}")
    return [page for name in names for page in named(name, NOTEBOOKS)] or NOTEBOOKS


def expected(page):
    return EXPECTED / f"{page.stem}.ipynb"


@cache
def _parsed(text):
    return jupytext.reads(text, fmt="md:myst", config=JUPYTEXT)


def read(page):
    return deepcopy(_parsed(page.read_text("utf-8")))


def with_sentences(notebook):
    """nbval runs no prose, so follow each Markdown cell with code that prints its {eval} values."""
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type == "markdown" and (expressions := evaluated(cell.source)):
            lines = [f"print({text!r}, '->', repr(({text})))" for text in expressions]
            source = "\n".join(["# The values in the sentences above", *lines])
            cells.append(nbformat.v4.new_code_cell(source, metadata={"tags": ["sentences"]}))
    notebook.cells = cells
    return notebook


def address(page):
    return page.relative_to(ROOT).as_posix()


def how_to_refresh(stem=None):
    if stem is None:
        return "`make refresh` (or `python -m tests.tools.refresh`)"
    return f"`make refresh PAGE={stem}` (or `python -m tests.tools.refresh {stem}`)"
