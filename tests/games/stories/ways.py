"""Generated stories, and ways to send the engine down paths that only large stories take."""

from functools import cache

import ludometry as lm
from ludometry.engine.markov import loops, solvers
from ludometry.engine.search import sets, sweep, witness
from tests.games.stories.generate import tangle
from tests.games.stories.reference import Space

SEEDS = range(200)
SEARCHING = ["as usual", "small chunks and colliding digests"]
SOLVING = ["factors", "iteration", "elimination"]
SEEKING = ["a sweep for each", "one sweep for all"]

_DIGEST = sets._digest
_SETTINGS = {
    "as usual": [],
    "small chunks and colliding digests": [
        (sweep, "_CHUNK", 3),
        (sets, "_digest", lambda states: _DIGEST(states) % 2),
    ],
    "factors": [(loops, "_TERMS", 0)],
    "iteration": [(loops, "_TERMS", 0), (solvers, "_THIN", -1)],
    "elimination": [(loops, "_TERMS", 0), (solvers, "_UNACCOUNTED", 0)],
    "a sweep for each": [(witness, "_BREADTH_FIRST_STATES", 0)],
    "one sweep for all": [(witness, "_LONG_STORY", 0)],
}


@cache
def case(seed):
    """A story as the library loads it, and its states as the reference lists them."""
    data = tangle(seed)
    return lm.load_story(data), Space(data)


def force(monkeypatch, way):
    for setting in _SETTINGS[way]:
        monkeypatch.setattr(*setting)


def seeds(way):
    return SEEDS[:80] if way.startswith("small chunks") else SEEDS
