"""The walks that break a declaration, against counts made from their paths alone."""

import pytest

import ludometry as lm

STORY = lm.load_story()
WALKS = lm.sample(STORY, 600)


def numbers(test):
    return [n for n, walk in enumerate(WALKS.walks, 1) if test(set(walk.path))]


def test_counts_agree_with_the_paths():
    passes = {"watch.buy", "inquest.fair"}
    expected = {
        "curfew": numbers(lambda path: "curfew.ropewalk" in path and not path & passes),
        "helm": numbers(lambda path: {"wheelhouse.helm", "quay.pay"} <= path),
        "secret": numbers(lambda path: "saloon.accuse" in path and "guildhall.stall" not in path),
        "guild/church": numbers(lambda path: "guildhall.alms" in path),
    }
    found = {breach.id: (breach.walks, breach.first_walk) for breach in lm.breaches(STORY, WALKS)}
    for name, walks in expected.items():
        assert found[name] == (len(walks), walks[0])


def test_walks_break_just_what_the_search_says_is_broken():
    met = [breach.id for breach in lm.breaches(STORY, WALKS) if breach.walks]
    assert met == [declaration.id for declaration in lm.dissonance(STORY).broken]


@pytest.mark.parametrize(("start", "declared"), [(0, [0, 1]), (3, [-2, 2])])
def test_a_walk_counts_once_and_a_bad_start_counts(start, declared):
    swings = ["ann -= 1", "ann += 1", "ann -= 1"]
    nodes = [{"id": f"n{i}", "options": [{"to": f"n{i + 1}", "do": [swings[i]]}]} for i in range(3)]
    story = lm.load_story(
        {
            "start": "n0",
            "affinity": {"min": -2, "max": 3},
            "characters": [{"id": "ann", "affinity": {"start": start, "declared": declared}}],
            "dialogue": [*nodes, {"id": "n3", "ending": "end"}],
            "endings": [{"id": "end"}],
        }
    )
    assert lm.breaches(story, lm.sample(story, 4)) == (("domain", "ann", 4, 1),)


def test_a_sample_of_another_version_is_refused():
    with pytest.raises(ValueError, match="another story: 'curfew.ropewalk'"):
        lm.breaches(lm.edited(STORY, {"curfew.ropewalk": {"if": "night_pass"}}), WALKS)
