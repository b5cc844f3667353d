"""Run every cell of every page, on this Python, on every build."""

import os
import sys
from pathlib import Path

import nbformat
import sphinx.builders
from myst_nb.core.execute.base import ExecutionError
from myst_nb.core.execute.inline import NotebookClientInline
from myst_nb.sphinx_ import SphinxNbRenderer
from sphinx.util.parallel import make_chunks

from . import collector

#: These keep nothing from the reading of an HTML page, but do not tell Sphinx so.
IDLE = {"sphinx_multitoc_numbering", "sphinx-mathjax-offline", "sphinx_jupyterbook_latex"}


def is_notebook(app, page):
    return "kernelspec" in app.env.metadata.get(page, {})


def executed(app, page):
    return nbformat.read(Path(app.env.mystnb_config.output_folder, f"{page}.ipynb"), as_version=4)


def catching_up(render):
    """myst-nb puts off a `remove-cell` until the next cell that it shows, and there may be none."""

    def run_then_render(renderer, token):
        client = renderer.nb_client
        client.code_cell_outputs(token.meta.get("index", len(client.notebook.cells) - 1))
        render(renderer, token)

    return run_then_render


def with_cause(run):
    """myst-nb names only the page, and an error from another process keeps only its own words."""

    def run_or_explain(client, index):
        try:
            return run(client, index)
        except ExecutionError as error:
            raise ExecutionError(f"{error}\n{error.__cause__}") from None

    return run_or_explain


def use_every_core(app):
    """Jupyter Book has no -j. Sphinx forks for this, which is safe only on Linux."""
    safe = (e.parallel_read_safe or name in IDLE for name, e in app.extensions.items())
    if sys.platform == "linux" and all(safe):
        # One to spare, since a worker waits idle while its kernel starts and stops.
        app.parallel = min(len(os.sched_getaffinity(0)) + 1, 4)
        # The cores are all busy, so a page would gain nothing from processes of its own.
        os.environ.setdefault("LOKY_MAX_CPU_COUNT", str(max(1, len(os.sched_getaffinity(0)) - 1)))
        for name in IDLE & app.extensions.keys():
            app.extensions[name].parallel_read_safe = True


def dealt(pages, workers):
    """Batches for Sphinx's workers, whose own would give all the slow, late sections to one.

    Sphinx starts the last of the waiting batches first, so the slow ones go at the end.
    """
    sections = sorted(page for page in pages if Path(page).name[0].isdigit())
    rest = [page for page in pages if page not in sections]
    return make_chunks(rest, workers) + [[page] for page in sections]


def every_page(app, env, added, changed, removed):
    """Sphinx cannot see that a page depends on `lib/` and `config/`."""
    return env.found_docs


def setup(app):
    os.environ["LUDOMETRY_PROGRESS"] = "0"
    os.environ["PYTHONSTARTUP"] = collector.__file__
    os.environ["JUPYTER_PATH"] = str(Path(sys.prefix, "share", "jupyter"))
    for name in ("render_nb_cell_markdown", "render_nb_finalise"):
        setattr(SphinxNbRenderer, name, catching_up(getattr(SphinxNbRenderer, name)))
    NotebookClientInline.code_cell_outputs = with_cause(NotebookClientInline.code_cell_outputs)
    sphinx.builders.make_chunks = dealt
    app.connect("builder-inited", use_every_core)
    app.connect("env-get-outdated", every_page)
