"""Fail the build if a claim no longer holds, at the line of its sentence."""

from pathlib import Path

from sphinx.util import logging

from .quotations import lapses
from .running import executed, is_notebook


def refuse_lapses(app, env):
    for page in (page for page in sorted(env.found_docs) if is_notebook(app, page)):
        outputs = [out for cell in executed(app, page).cells for out in cell.get("outputs", ())]
        for line, notice in lapses(Path(env.doc2path(page)), outputs):
            logging.getLogger(__name__).error("%s", notice, location=(page, line))
            app.statuscode = 1  # even without -W


def setup(app):
    app.connect("env-updated", refuse_lapses)
