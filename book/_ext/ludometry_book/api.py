"""The `api` directive, which documents public names from their docstrings.

Its content names modules or packages, of the library or of the tools. Each public name goes to the
directive that names its module most closely, so `measures` collects what no `measures.x` has.
"""

import ast
import inspect
import re
import textwrap
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel
from sphinx.pycode import ModuleAnalyzer
from sphinx.util.docutils import SphinxDirective

import ludometry

LIB = Path(ludometry.__file__).parents[1]


def listed(package, index):
    """The module that defines each name that an index file imports."""
    tree = ast.parse((LIB / package.replace(".", "/") / index).read_text("utf-8"))
    imports = (node for node in tree.body if isinstance(node, ast.ImportFrom))
    return {alias.name: f"{package}.{node.module}" for node in imports for alias in node.names}


def public_names():
    """(the module that a reader imports, the name, the module that defines it)"""
    tools = listed("ludometry_tools", "__init__.pyi")
    for name, module in listed("ludometry", "__init__.pyi").items():
        yield "ludometry", name, tools.get(name, module)
    for name, module in listed("ludometry.notebook", "__init__.py").items():
        yield "ludometry.notebook", name, module


def closest(module, places):
    inner = module.partition(".")[2]
    return max((p for p in places if f"{inner}.".startswith(f"{p}.")), key=len, default=None)


def markdown(docstring):
    """A docstring, with its examples fenced."""
    text = re.sub(r" *# doctest:.*", "", docstring or "")
    return re.sub(r"(?m)^>>> .*(\n.+)*", r"```pycon\n\g<0>\n```", text)


def signature(function):
    """As written in the source, so that a default path is not this machine's."""
    node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    for place in ast.walk(node.args):
        if isinstance(place, ast.Tuple):  # Sphinx cannot read a default such as (A, *B)
            place.elts = [
                ast.Constant(...) if isinstance(e, ast.Starred) else e for e in place.elts
            ]
    arguments = re.sub(r"^self(, )?", "", ast.unparse(node.args))
    returns = ast.unparse(node.returns).strip("'") if node.returns else "None"
    return f"({arguments})" + ("" if returns == "None" else f" -> {returns}")


def comments(module):
    """The `#:` comments of a module, by (class, name)."""
    found = ModuleAnalyzer.for_module(module).find_attr_docs()
    return {key: " ".join(lines).strip() for key, lines in found.items()}


def members(cls):
    """A line for each field, property and method of a class and of its bases in the library."""
    if issubclass(cls, BaseModel):  # a spec, whose fields have a page of their own
        return []
    rows = {}
    for base in reversed([c for c in cls.__mro__ if c.__module__.startswith("ludometry")]):
        notes = comments(base.__module__)
        for node in ast.parse(inspect.getsource(base)).body[0].body:
            if isinstance(node, ast.AnnAssign):
                name, kind = node.target.id, ast.unparse(node.annotation).strip("'")
                rows[name] = f"`{name}: {kind}`", notes.get((base.__name__, name), "")
            elif isinstance(node, ast.FunctionDef):
                member = getattr(base, node.name, None)
                call = signature(member).split(" -> ")[0] if inspect.isfunction(member) else ""
                note = (ast.get_docstring(node) or "").split("\n\n")[0]
                rows[node.name] = f"`{node.name}{call}`", " ".join(note.split())
    public = [row for name, row in rows.items() if not name.startswith("_")]
    return [f"- {head} – {note}" if note else f"- {head}" for head, note in public]


def entry(home, name, module):
    value = getattr(import_module(home), name)
    if inspect.isclass(value):
        call = signature(value.__init__) if is_written(vars(value).get("__init__")) else ""
        kind, body = "class", "\n".join([markdown(inspect.getdoc(value)), "", *members(value)])
    elif callable(value):
        kind, call, body = "function", signature(value), markdown(inspect.getdoc(value))
    else:
        kind, call, body = "data", "", comments(module).get(("", name), "")
    return f"````{{py:{kind}}} {name}{call}\n:module: {home}\n\n{body}\n````\n"


def is_written(function):
    """Whether a function has a source, unlike those that dataclasses make."""
    return inspect.isfunction(function) and Path(function.__code__.co_filename).is_relative_to(LIB)


def is_type(item):
    return item[1][0].isupper()


class Api(SphinxDirective):
    has_content = True

    def run(self):
        page = Path(self.env.doc2path(self.env.docname)).read_text("utf-8")
        claimed = " ".join(re.findall(r"(?s)```\{api\}(.*?)```", page)).split()
        found = [
            item
            for place in " ".join(self.content).split()
            for item in public_names()
            if closest(item[2], claimed) == place
        ]
        found.sort(key=is_type)  # functions first: they are what a reader comes looking for
        links = " ".join(f"{{py:obj}}`{name} <{home}.{name}>`" for home, name, _ in found)
        index = f"```{{container}} api-index\n{links}\n```\n"
        return self.parse_text_to_nodes("\n".join([index, *(entry(*item) for item in found)]))


def setup(app):
    app.add_directive("api", Api)
