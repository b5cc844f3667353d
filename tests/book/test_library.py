"""Rules that hold across lib/: imports run one way, and no published result is written there."""

import ast
import importlib.util

import pytest

from . import prose
from .pages import ROOT
from .published import HEADLINES

PACKAGE = ROOT / "lib" / "ludometry"

#: A layer imports from itself and from the rows above its own.
LAYERS = [
    {"base"},
    {"spec"},
    {"kernel"},
    {"engine"},
    {"measures"},
    {"findings"},
    {"formats"},
    {"draw"},
    {"output"},
    {"cli", "notebook"},
    {"__main__"},
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names}


def upward_imports(module, source):
    """What a module, named as in `measures.rhythm` or `draw.__init__`, should not import."""
    layer, package = module.split(".")[0], f"ludometry.{module}".rpartition(".")[0]
    imported = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            imported += [f"{base}.{alias.name}" for alias in node.names]

    def allowed(name):
        target = (name + ".").split(".")[1]
        if target not in RANK:  # the package's flat names, which reach every layer
            return RANK[layer] >= RANK["cli"]
        return target == layer or RANK[target] < RANK[layer]

    return [name for name in imported if name.split(".")[0] == "ludometry" and not allowed(name)]


def test_imports_run_one_way():
    found = {}
    for path in sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}):
        module = ".".join(path.relative_to(PACKAGE).with_suffix("").parts)
        assert module.split(".")[0] in RANK, f"Give {module} a place in LAYERS."
        if upward := upward_imports(module, path.read_text("utf-8")):
            found[module] = upward
    assert not found


@pytest.mark.parametrize(
    "source",
    [
        "from ..draw import charts",
        "from .. import draw",
        "import ludometry as lm",
        "def late():\n    from ludometry.measures.odds import odds",
    ],
)
def test_an_upward_import_is_found(source):
    assert upward_imports("kernel.walks", source)


def headlines_in(text):
    return HEADLINES.intersection(prose.numbers(text.replace("_", "")))


def test_no_published_headline_is_a_literal():
    files = [p for p in PACKAGE.rglob("*") if p.is_file() and "__pycache__" not in p.parts]
    found = {p.name: headlines_in(p.read_text("utf-8")) for p in files}
    assert not {name: figures for name, figures in found.items() if figures}


def test_a_headline_is_found_however_it_is_written():
    states = max(map(int, HEADLINES))
    for text in (f"N = {states}", f"N = {states:_}", f"# {states:,} states"):
        assert headlines_in(text) == {str(states)}
