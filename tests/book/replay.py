"""Build the book from the outputs that nbval has just checked, so that a test run runs a page once.

The outputs are whole, and are of this run. A page that nbval has not passed, in the form that it
now has, is executed as in `make book`.
"""

import json
import os
from collections import defaultdict, deque
from pathlib import Path

import nbformat

from . import pages, prose

#: Names the folder of outputs, for every worker of a run and for the build that one of them starts.
FOLDER = "LUDOMETRY_RERUNS"
BUILD = "import tests.book.early, tests.book.replay as r; r.build()"


def _file(page):
    return Path(os.environ[FOLDER], f"{page.stem}.json")


def keep(page, cells):
    """Save the source and the outputs of each code cell of a page."""
    draft = _file(page).with_suffix(".part")
    draft.write_text(json.dumps(cells), "utf-8")
    draft.replace(_file(page))


def kept(page):
    """The outputs of each of a page's own code cells and the values of each {eval}, or None."""
    if not _file(page).exists():
        return None
    ran = json.loads(_file(page).read_text("utf-8"))
    whole = pages.with_sentences(pages.read(page)).cells
    code = [(n, cell) for n, cell in enumerate(whole) if cell.cell_type == "code"]
    if [source for source, _ in ran] != [cell.source for _, cell in code]:
        return None
    own, values = [], defaultdict(deque)
    for (n, cell), (_, outputs) in zip(code, ran, strict=True):
        if cell.metadata.get("tags") != ["sentences"]:
            own.append(list(map(nbformat.from_dict, outputs)))
            continue
        lines = "".join(output["text"] for output in outputs).splitlines()
        for text, line in zip(prose.evaluated(whole[n - 1].source), lines, strict=True):
            values[text].append(line.removeprefix(f"{text} -> "))
    return own, values


def build():
    """The `jupyter-book` command, with a stand-in for the kernel of each page that was kept."""
    import myst_nb.sphinx_
    from ipykernel.ipkernel import IPythonKernel
    from jupyter_book.cli.main import main
    from myst_nb.core.execute import NotebookClientBase, create_client

    class Replay(NotebookClientBase):
        def start_client(self):
            outputs, self.values = kept(self.path)
            self.notebook.metadata.language_info = IPythonKernel.language_info
            cells = [cell for cell in self.notebook.cells if cell.cell_type == "code"]
            for count, (cell, own) in enumerate(zip(cells, outputs, strict=True), 1):
                cell.execution_count, cell.outputs = count, own

        def eval_variable(self, name):
            data = {"text/plain": self.values[name.strip()].popleft()}
            return [nbformat.v4.new_output("execute_result", data)]

    def client(notebook, source, config, logger, *more):
        if kept(Path(source)):
            return Replay(notebook, Path(source), config, logger)
        return create_client(notebook, source, config, logger, *more)

    myst_nb.sphinx_.create_client = client
    main()
