"""Rules that hold across lib/: imports run one way, and no published result is written there."""

import ast
import graphlib
import importlib.util
import re
from functools import cache

import pytest

from . import prose
from .pages import ROOT
from .published import HEADLINES

LIB = ROOT / "lib"

#: A layer imports from itself and from the rows above its own. `tools` is the seam, through which
#: the library calls the tools when it is handed something that only they can play.
LAYERS = [
    {"ludometry.base", "ludometry.tools"},
    {"ludometry.spec"},
    {"ludometry.kernel"},
    {"ludometry.engine"},
    {"ludometry.measures"},
    {"ludometry.checks"},
    {"ludometry.draw"},
    {"ludometry.output"},
    {"ludometry.notebook"},
    {"ludometry_tools.arguments", "ludometry_tools.file_types", "ludometry_tools.engine"},
    {"ludometry_tools.bible"},
    {"ludometry_tools.played"},
    {"ludometry_tools.cards", "ludometry_tools.logs"},
    {"ludometry_tools.measures"},
    {"ludometry_tools.findings"},
    {"ludometry_tools.tuning"},
    {"ludometry_tools.formats"},
    {"ludometry_tools.output"},
    {"ludometry_tools.cli"},
    {"ludometry.__main__"},
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names}

SOURCES = {
    ".".join(path.relative_to(LIB).with_suffix("").parts): path.read_text("utf-8")
    for path in sorted(set(LIB.rglob("*.py")) - set(LIB.glob("*/__init__.py")))
}


@cache
def imports(module, source):
    """All of ours that a module, named as in `ludometry.draw.__init__`, imports anywhere."""
    package, imported = module.rpartition(".")[0], []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            imported += [f"{base}.{alias.name}" for alias in node.names]
    return [name for name in imported if name.startswith("ludometry")]


def layer_of(name):
    return ".".join(name.split(".")[:2])


def upward_imports(module, source):
    layer = layer_of(module)

    def allowed(name):
        target = layer_of(name)
        if target not in RANK:  # a package's flat names, which reach every layer
            return layer in ("ludometry.tools", "ludometry.notebook", "ludometry_tools.cli")
        return target == layer or RANK[target] < RANK[layer]

    return [name for name in imports(module, source) if not allowed(name)]


def test_imports_run_one_way():
    found = {}
    for module, source in SOURCES.items():
        assert layer_of(module) in RANK, f"Give {module} a place in LAYERS."
        if upward := upward_imports(module, source):
            found[module] = upward
    assert not found


def modules_imported(module):
    names = imports(module, SOURCES[module])
    return {m for name in names for m in (name, name.rpartition(".")[0]) if m in SOURCES}


def test_no_files_import_each_other_in_a_circle():
    graph = {module: modules_imported(module) for module in SOURCES}
    assert "ludometry.kernel.state" in graph["ludometry.kernel.battle"]
    graphlib.TopologicalSorter(graph).prepare()


def test_only_the_registry_reaches_into_a_format():
    def leaf(module):
        parts = module.split(".")
        return parts[2] if parts[1] == "formats" and len(parts) > 3 else ""

    shared = {("yarn", "script"), ("renpy", "script")}  # the one player under both
    pairs = ((m, leaf(to)) for m in SOURCES for to in modules_imported(m))
    reaching = {m for m, to in pairs if to not in ("", leaf(m)) and (leaf(m), to) not in shared}
    assert reaching == {"ludometry_tools.formats.registry"}


@pytest.mark.parametrize(
    "source",
    [
        "from ..draw import charts",
        "from .. import draw",
        "import ludometry as lm",
        "import ludometry_tools",
        "from ludometry_tools.cards import solver",
        "def late():\n    from ludometry.measures.odds import odds",
    ],
)
def test_an_upward_import_is_found(source):
    assert upward_imports("ludometry.kernel.walks", source)


def test_the_maintainers_page_names_every_layer_and_only_files_that_exist():
    page = (ROOT / "book/reference/architecture.md").read_text("utf-8")
    paths = re.findall(r"`((?:ludometry\w*|tests|book)/[\w/.]*)`", page)
    assert len(paths) > 30
    assert not [path for path in paths if not (LIB / path).exists() and not (ROOT / path).exists()]
    folders = {path.parent.name for path in LIB.glob("*/*/__init__.py")}
    assert folders == set(re.findall(r"<code>(\w+)</code>", page))


def headlines_in(text):
    return HEADLINES.intersection(prose.numbers(text.replace("_", "")))


def test_no_published_headline_is_a_literal():
    files = [p for p in LIB.rglob("*") if p.is_file() and "__pycache__" not in p.parts]
    found = {p.name: headlines_in(p.read_text("utf-8")) for p in files}
    assert not {name: figures for name, figures in found.items() if figures}


def test_a_headline_is_found_however_it_is_written():
    states = max(map(int, HEADLINES))
    for text in (f"N = {states}", f"N = {states:_}", f"# {states:,} states"):
        assert headlines_in(text) == {str(states)}
