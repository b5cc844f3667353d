"""Apply ruff to the pages' cells, and write each page as JupyterLab would save it.

python -m tests.tools.tidy [--check] [PAGE ...]
"""

import difflib
import subprocess
import sys

import jupytext
import nbformat
from ruff import find_ruff_bin

from tests.book import pages


def _ruff(page, notebook_text, *arguments):
    name = str(page.with_suffix(".ipynb"))
    return subprocess.run(
        [find_ruff_bin(), *arguments, "--quiet", "--stdin-filename", name],
        input=notebook_text,
        capture_output=True,
        encoding="utf-8",
        cwd=pages.ROOT,
    )


def _is_generated(cell):
    return "sentences" in cell.metadata.get("tags", ())


def _for_ruff(page):
    """With the sentences' expressions, so that a name used only in prose counts as used."""
    notebook = pages.with_sentences(pages.read(page))
    for cell in filter(_is_generated, notebook.cells):
        cell.source = "\n".join(f"{line}  # noqa" for line in cell.source.splitlines()[1:])
    notebook.metadata["language_info"] = {"name": "python"}
    return nbformat.writes(notebook)


def tidied(page):
    """The text of a page once ruff has fixed and formatted its cells."""
    text = _for_ruff(page)
    for command in (["check", "--fix-only"], ["format"]):
        text = _ruff(page, text, *command).stdout or text
    notebook = pages.read(page)
    cells = [cell for cell in nbformat.reads(text, 4).cells if not _is_generated(cell)]
    for cell, tidy in zip(notebook.cells, cells, strict=True):
        cell.source = tidy.source
    text = jupytext.writes(notebook, fmt="md:myst", config=pages.JUPYTEXT)
    return text.rstrip("\n") + "\n"


def complaints(page):
    """What ruff finds in a page, and what tidying would change; empty if all is well."""
    checked = _ruff(page, _for_ruff(page), "check", "--output-format=concise")
    found = checked.stdout + checked.stderr if checked.returncode else ""
    before, after = page.read_text("utf-8").splitlines(True), tidied(page).splitlines(True)
    if diff := "".join(difflib.unified_diff(before, after, page.name, "tidied", n=1)):
        found += f"{diff}Run `make tidy PAGE={page.stem}`.\n"
    return found


def main(arguments):
    found = ""
    for page in pages.chosen([name for name in arguments if name != "--check"]):
        if "--check" not in arguments and (text := tidied(page)) != page.read_text("utf-8"):
            page.write_text(text, "utf-8", newline="\n")
            print(f"{page.stem}: tidied")
        found += complaints(page)
    print(found, end="")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
