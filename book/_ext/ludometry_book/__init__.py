"""The book's own Sphinx extension."""

from . import api, claims, downloads, layout, running


def setup(app):
    for part in (api, claims, downloads, layout, running):
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
