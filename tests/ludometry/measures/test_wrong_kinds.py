"""A measure that is given the wrong kind of thing says what it needs."""

import pandas as pd
import pytest

import ludometry as lm

DECK, STORY = lm.load_deck(), lm.load_story()
SAMPLE, ROWS = lm.sample(STORY, 2), [{"won": True, "actions": 3}]
CHECKED = lm.Dissonance(())
THINGS = {
    "nothing": None,
    "a file name": "tale.yaml",
    "rows": ROWS,
    "a table": pd.DataFrame(ROWS),
    "a deck": DECK,
    "an expedition": lm.expedition(DECK, encounters=2),
    "expeditions": lm.expeditions(DECK, 2, encounters=2),
    "a story": STORY,
    "a sample": SAMPLE,
    "endings": lm.endings(SAMPLE),
}
#: By what is needed: the words that name its maker, and a call that lacks it.
CALLS = {
    ("a deck", "lm.load_deck"): [lm.battle, lm.expedition, lm.expeditions, lm.win_rate],
    ("expeditions", "lm.expeditions"): [lm.over_seeds],
    ("a story", "lm.load_story"): [
        *(lm.sample, lm.enumerate_states, lm.explore, lm.odds, lm.shortest_paths, lm.chance),
        *(lm.branches, lm.decisions, lm.dissonance, lm.compare_strategies, lm.sweep_mixes),
        lambda story: lm.replay(story, []),
        lambda story: lm.versions(story, lm.load_revisions()),
        *(
            lambda story, measure=measure: measure(story, SAMPLE)
            for measure in (lm.coverage, lm.breaches, lm.study_endings, lm.final_values)
        ),
    ],
    ("a sample", "lm.sample"): [
        *(lm.endings, lm.stops, lm.ranges, lm.traffic),
        *(
            lambda sample, measure=measure: measure(STORY, sample)
            for measure in (lm.coverage, lm.breaches, lm.study_endings, lm.final_values)
        ),
    ],
    ("endings", "lm.endings"): [lambda side: lm.distance({"home": 1}, side)],
    ("a dissonance", "lm.dissonance"): [
        lambda before: lm.difference(before, CHECKED),
        lambda after: lm.difference(CHECKED, after),
    ],
    ("limits", "lm.Limits"): [
        lambda limits, measure=measure: measure(STORY, limits)
        for measure in (lm.enumerate_states, lm.explore, lm.dissonance)
    ],
}


@pytest.mark.parametrize(("right", "maker"), CALLS)
def test_the_error_names_what_makes_the_right_kind(right, maker):
    for call in CALLS[right, maker]:
        for name in THINGS.keys() - {right}:
            with pytest.raises(TypeError, match=f"this needs .*{maker}.*, not "):
                call(THINGS[name])


def test_a_log_is_sent_to_the_measure_that_takes_one():
    with pytest.raises(TypeError, match="not a DataFrame. .* a log, use lm.ledger"):
        lm.over_seeds(THINGS["a table"])


@pytest.mark.parametrize("measure", [lm.rhythm, lm.frustration, lm.ledger])
@pytest.mark.parametrize("name", ["nothing", "a deck", "expeditions", "a story", "a sample"])
def test_what_is_neither_an_expedition_nor_a_log(measure, name):
    with pytest.raises(lm.InputError, match="^log: .*lm.expedition") as refused:
        measure(THINGS[name])
    assert len(refused.value.problems) == 1
