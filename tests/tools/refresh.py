"""Run pages and record their outputs in tests/expected: python -m tests.tools.refresh [PAGE ...]"""

import os
import re
import sys

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, NbvalKernelspecManager
from nbval.plugin import get_sanitize_patterns

from tests.book import claims, pages, picture
from tests.book.rerun import SANITISE

_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def execute(notebook, folder, **environment):
    """Run a notebook in `folder`, on this Python whatever kernels are installed."""
    manager = AsyncKernelManager(
        kernel_name=CURRENT_ENV_KERNEL_NAME, kernel_spec_manager=NbvalKernelspecManager()
    )
    client = NotebookClient(notebook, manager, record_timing=False, coalesce_streams=True)
    client.extra_arguments = ["--log-level=ERROR"]
    client.execute(
        cwd=str(folder),
        env=os.environ | {"LUDOMETRY_PROGRESS": "0"} | environment,
        cleanup_kc=True,
    )


def trouble(page, notebook, folder, **environment):
    """Run a page's notebook, and say which claims failed and what stopped it; empty if nothing."""
    stopped = ""
    try:
        execute(notebook, folder, **environment)
    except CellExecutionError as error:
        stopped = f"{_COLOUR.sub('', str(error))}\nMend that cell, or undo your change.\n"
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    return claims.failed(page, outputs) + stopped


def recorded(notebook):
    """The text of a notebook that has run, as it is kept: the same on every run."""
    patterns = get_sanitize_patterns(SANITISE.read_text("utf-8"))
    # Without ids and running counts, a new cell changes only its own lines of the file.
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec}
    notebook.nbformat_minor = 4
    for cell in notebook.cells:
        del cell["id"]
        for part in (cell, *cell.get("outputs", ())):
            if "execution_count" in part:
                part.execution_count = 1
            if "traceback" in part:
                part.traceback = []
            for kind, content in part.get("data", {}).items():
                for pattern, replacement in patterns if isinstance(content, str) else ():
                    content = re.sub(pattern, replacement, content)
                part.data[kind] = content
    return nbformat.writes(notebook) + "\n"


def main(names):
    chosen, texts = pages.chosen(names), {}
    for page in chosen:
        notebook = pages.with_sentences(pages.read(page))
        # In the page's own folder, where JupyterLab and the build run it.
        if found := trouble(page, notebook, page.parent):
            print(f"{found}\nTo try this page alone, run {pages.how_to_refresh(page.stem)}.")
        else:
            texts[page] = recorded(notebook).encode()
            print(f"{page.stem}: ran", flush=True)
    if len(texts) < len(chosen):
        print("Nothing was recorded. Do as it says above, then refresh again.")
        return 1
    pages.EXPECTED.mkdir(exist_ok=True)
    for page, text in texts.items():
        target = pages.expected(page)
        if not target.exists() or target.read_bytes() != text:
            target.write_bytes(text)
            print(f"{page.stem}: recorded")
    if not names:
        picture.PATH.write_text(picture.drawn(), "utf-8", newline="\n")
        for orphan in set(pages.EXPECTED.glob("*.ipynb")) - set(
            map(pages.expected, pages.NOTEBOOKS)
        ):
            orphan.unlink()
            print(f"{orphan.stem}: removed, as its page is gone")
    print("Read the changes before you commit them: git diff tests/expected")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
