"""What Ren'Py can do, we never call never; and odds that we call exact are Ren'Py's.

LUDOMETRY_SCREENPLAYS sets how many games are made.
"""

import os

import pytest

import ludometry as lm
from tests.games.scripts.screenplays import ENDINGS, screenplay, second_playthrough

from .clicks import SCREENS, clicked, need_display

#: Between them, these make every pick that the writer of the games can make.
FEW = [0, 10, 11, 15, 17, 18, 24, 25, 26, 31, 37, 45, 47, 50]
SEEDS = range(int(os.environ.get("LUDOMETRY_SCREENPLAYS", 0))) or FEW


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    need_display()
    scripts = {f"g{seed}.rpy": screenplay(seed) + second_playthrough(seed) for seed in SEEDS}
    starts = [f"g{seed}_start" for seed in SEEDS]
    starts += [f"g{seed}_again" for seed in SEEDS if screenplay(seed).count("persistent") > 3]
    return clicked(tmp_path_factory.mktemp("screenplays"), scripts, starts)


def test_generated_games(engine, tmp_path):
    exact = nevers = 0
    for seed in SEEDS:
        (path := tmp_path / "game.rpy").write_text(screenplay(seed) + SCREENS)
        story = lm.explore(lm.load_renpy(path, start=f"g{seed}_start"), lm.Limits(states=300))
        theirs, again = engine[f"g{seed}_start"], engine.get(f"g{seed}_again", {})
        odds = lm.odds(story)
        assert theirs.keys() <= {*ENDINGS, "long"}, seed
        assert not [error for error in odds.errors or () if not error.guesses], seed
        for ending in ENDINGS:
            if lm.reach(story, f"g{seed}_{ending}").status == "never":
                assert ending not in theirs and ending not in again, (seed, ending)
                nevers += 1
            if odds.exact:
                ours = odds.endings.get(f"g{seed}_{ending}", 0)
                assert -1e-9 < ours - theirs[ending] < theirs["long"] + 1e-9, (seed, ending)
        exact += odds.exact
    # To claim nothing would pass all of the above.
    assert exact >= len(SEEDS) / 4 and nevers >= len(SEEDS) / 4, (exact, nevers)
