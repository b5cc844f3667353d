"""Runs each Python command of a toy in a fork of one process that has done the slow imports.

A command such as `python -m pytest` spends most of its time importing other people's packages.
Nothing of the project's is imported here, so each command finds the toy's own files, as edited.
"""

import gc
import importlib
import json
import os
import runpy
import sys
from pathlib import Path

#: No pytest plugin, since pytest warns of one that it did not import itself.
SLOW = (
    *("bs4", "IPython", "jupytext", "nbclient", "nbformat", "numpy", "pydantic", "pytest"),
    *("jupyter_book.cli.main", "jupyter_book.sphinx", "myst_nb.sphinx_ext", "sphinx_book_theme"),
    *("sphinx.builders.html", "sphinx.builders.latex", "sphinxcontrib.bibtex"),
)


def next_command():
    """Fork for each line of input, and answer with the exit status. Returns only in a fork."""
    for line in sys.stdin:
        if not (child := os.fork()):
            return json.loads(line)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    sys.exit()


def run(arguments, folder, environment, log):
    """Become `python -m MODULE ...` or `python -c CODE ...`."""
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with Path(os.devnull).open() as nothing, Path(log).open("w") as output:
        for file, descriptor in (nothing, 0), (output, 1), (output, 2):
            os.dup2(file.fileno(), descriptor)
    sys.path[:0] = folder, environment["PYTHONPATH"]
    flag, program, *rest = arguments
    sys.argv = [flag, *rest]
    if flag == "-m":
        runpy.run_module(program, run_name="__main__", alter_sys=True)
    else:
        exec(program, {"__name__": "__main__"})


if __name__ == "__main__":
    gc.set_threshold(100_000)
    sys.modules["rfc3987_syntax"] = None  # as in the toy's lib/
    for name in SLOW:
        importlib.import_module(name)
    for name in importlib.import_module("sphinx.application").builtin_extensions:
        importlib.import_module(name)
    gc.freeze()
    run(*next_command())
