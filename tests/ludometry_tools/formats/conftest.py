import pytest

from tests.games.scripts.loading import renpy, yarn

__all__ = ["renpy", "yarn"]


@pytest.fixture(autouse=True)
def _short_hunts(monkeypatch):
    """What a search leaves undecided is hunted by walks, and these scripts have few ways to go."""
    monkeypatch.setattr("ludometry_tools.measures.reach._WALKS", 50)
