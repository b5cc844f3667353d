"""The book's own Sphinx extension."""

from . import api, claims, downloads, layout, names, running, search, sources


def setup(app):
    for part in (api, claims, downloads, layout, names, running, search, sources):
        part.setup(app)
    app.add_css_file("navigation.css", priority=900)
    app.add_js_file("drawers.js", loading_method="defer")
    return {"parallel_read_safe": True, "parallel_write_safe": True}
