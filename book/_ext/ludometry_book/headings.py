"""Name a heading in a link as JupyterLab does, so that one link works there and in the build."""


def anchor(title):
    return title.replace(" ", "-")
