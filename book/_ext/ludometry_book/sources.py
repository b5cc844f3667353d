"""Link each API entry to its source, by telling viewcode what it cannot find by itself."""

import ast

from sphinx.pycode import ModuleAnalyzer

from .api import public_names


def defining_module(app, home, name):
    """A constant does not know its module."""
    return {(h, n): module for h, n, module in public_names()}.get((home, name))


def definitions(app, module):
    """A module's text, and the lines of each definition. viewcode would leave out constants."""
    analyzer = ModuleAnalyzer.for_module(module)
    analyzer.find_tags()
    constants = {
        target.id: ("other", node.lineno, node.end_lineno)
        for node in ast.parse(analyzer.code).body
        if isinstance(node, ast.Assign | ast.AnnAssign)
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        if isinstance(target, ast.Name)
    }
    return analyzer.code, constants | analyzer.tags


def setup(app):
    app.setup_extension("sphinx.ext.viewcode")
    app.connect("viewcode-follow-imported", defining_module)
    app.connect("viewcode-find-source", definitions)
