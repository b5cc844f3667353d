"""Run pages and record their outputs in tests/expected: python -m tests.tools.refresh [PAGE ...]"""

import os
import re
import sys
import tempfile
from difflib import SequenceMatcher

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, NbvalKernelspecManager
from nbval.plugin import get_sanitize_patterns

from tests.book import moved, pages, picture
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


def crash(notebook, folder, **environment):
    """Run a notebook, and say what stopped it; empty if nothing did."""
    try:
        execute(notebook, folder, **environment)
    except CellExecutionError as error:
        return f"{_COLOUR.sub('', str(error))}\nMend that cell, or undo your change."
    return ""


def lapsed(page, notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    return list(moved.lapsed(page, outputs))


def trouble(page, notebook, folder, **environment):
    """Run a page's notebook, and say what stopped it and which claims failed; empty if nothing."""
    return crash(notebook, folder, **environment) + moved.listing(lapsed(page, notebook))


def changes(page, notebook):
    """What moved since the page was recorded, in the cells that are still there and that ran."""
    if not pages.expected(page).exists():
        return []
    old, moves = nbformat.read(pages.expected(page), as_version=4), []
    ran = [cell for cell in notebook.cells if cell.get("execution_count")]
    before = [cell for cell in old.cells if cell.cell_type == "code"]
    sources = ([cell.source for cell in cells] for cells in (before, ran))
    for kind, i, j, k, m in SequenceMatcher(None, *sources, autojunk=False).get_opcodes():
        # A cell that was edited, as to change a setting, is held against the one in its place.
        if kind == "equal" or j - i == m - k:
            for cell, again in zip(before[i:j], ran[k:m], strict=True):
                moves += moved.in_cell(page, old, cell, again.outputs, edited=again.source)
    return moves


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
    chosen, texts, moves = pages.chosen(names), {}, []
    for page in chosen:
        notebook = pages.with_sentences(pages.read(page))
        # In the page's own folder, where JupyterLab and the build run it.
        with tempfile.TemporaryDirectory() as scratch:
            stopped = crash(notebook, page.parent, **pages.environment(page, scratch))
        if stopped:
            print(f"{stopped} To try this page alone, run {pages.how_to_refresh(page.stem)}.")
        else:
            print(f"{page.stem}: ran", flush=True)
            moves += changes(page, notebook)
            texts[page] = recorded(notebook).encode()
        moves += lapsed(page, notebook)
    if moves:
        print(f"\n{moved.listing(moves)}\n")
    elif len(texts) == len(chosen):
        print("No number moved.")
    untrue = any(move.kind == "claim" for move in moves)
    if untrue or len(texts) < len(chosen):
        print("Nothing was recorded.", moved.next_step(moves) if untrue else "")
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
    print("`git diff tests/expected` shows all that was recorded.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
