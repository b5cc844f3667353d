"""The book's own Sphinx extension."""


def setup(app):
    # Imported here, so that `quotations` can be had without Sphinx.
    from . import api, claims, downloads, layout, names, running, search, sources

    for part in (api, claims, downloads, layout, names, running, search, sources):
        part.setup(app)
    app.add_css_file("navigation.css", priority=900)
    app.add_js_file("drawers.js", loading_method="defer")
    return {"parallel_read_safe": True, "parallel_write_safe": True}
