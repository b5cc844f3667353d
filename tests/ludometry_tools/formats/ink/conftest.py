"""Stories compiled on the spot, and the corpus."""

import os
from importlib.util import find_spec
from textwrap import dedent

import pytest

import ludometry as lm
from ludometry_tools.formats.ink.compiler import find_compiler
from tests.ludometry_tools.formats.ink.support import compiled


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session", autouse=True)
def bink():
    if not find_spec("bink"):
        missing("No ink runtime: pip install -e .[ink]")


@pytest.fixture(scope="session")
def inkjs(compiler):
    if "compile.js" not in " ".join(find_compiler()):
        pytest.skip("The compiler in use is not inkjs.")


@pytest.fixture(scope="session")
def compiler():
    if not find_compiler():
        missing("No ink compiler: npm install --no-save --prefix .venv inkjs@2.4.0")


@pytest.fixture
def ink(compiler, tmp_path):
    """Load a story from its source text."""

    def load(source, **options):
        path = tmp_path / "story.ink"
        path.write_text(dedent(source).lstrip("\n"), encoding="utf-8")
        return lm.load_ink(path, **options)

    return load


@pytest.fixture(scope="session")
def corpus():
    """The compiled file of a corpus story. A corpus that is named must be whole."""
    if compiled("the-intercept") is None:
        pytest.skip("Set LUDOMETRY_CORPUS to test on other people's ink stories.")
    return compiled
