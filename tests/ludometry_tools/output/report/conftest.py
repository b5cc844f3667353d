import pytest

import ludometry as lm
from tests.ludometry_tools.formats.ink.conftest import compiler, corpus, ink  # noqa: F401


@pytest.fixture(scope="session")
def harbour():
    return lm.report(lm.load_story(), walks=500)


@pytest.fixture(scope="session")
def mended():
    story = lm.load_story()
    return lm.report(lm.revised(story, lm.load_revisions()[-1]), story, walks=500)


@pytest.fixture(scope="session")
def ferry():
    pytest.importorskip("bink")
    return lm.report(lm.load_ink(), walks=500)
