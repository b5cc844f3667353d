"""Generated stories, and ways to send the engine down paths that only large stories take."""

import os
from functools import cache

import ludometry as lm
from ludometry.engine.markov import loops, solvers
from ludometry.engine.search import sets, sweep, witness
from tests.games.stories.generate import tangle
from tests.games.stories.reference import Space

#: Of the first 200: those that take the search down a branch which the first 40 do not, and those
#: that are large, are wide or break a stance.
_BRANCHING = 65, 67, 81, 94, 112, 120, 121, 137, 195
_RARE = 47, 52, 62, 78, 90, 100, 122, 139, 152, 155
SEEDS = sorted({*range(int(os.environ.get("LUDOMETRY_FUZZ", 40))), *_BRANCHING, *_RARE})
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
    """The stories on which a way makes a difference: only a loop needs a solver."""
    return filter(goes_back, SEEDS) if way in SOLVING else SEEDS


def goes_back(seed):
    """Whether some step leads to its own node or an earlier one, as one of every loop must."""
    space = case(seed)[1]
    places = [list(space.story.nodes).index(node) for node, _ in space.states]
    ways = zip(places, space.exits, strict=True)
    return any(places[to] <= place for place, exits in ways for to, _ in exits.values())
