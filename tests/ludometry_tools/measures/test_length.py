"""Length and the test plan: stories counted by hand, and generated ones against every state."""

import itertools

import pytest

import ludometry as lm
from ludometry_tools.measures.length import size_of
from tests.games.scripts.loading import renpy, yarn  # noqa: F401
from tests.games.stories.generate import hub, tangle
from tests.games.stories.reference import Space
from tests.ludometry_tools.cli.test_own_format import HOUSE, Rooms
from tests.ludometry_tools.formats.ink.conftest import compiler, ink  # noqa: F401


def fork(word="word ", short=10, long=90):
    """Twenty words, two options of one word each, and then one of two endings."""
    ways = [{"text": word, "to": to} for to in ("short", "long")]
    nodes = [{"id": "start", "text": 20 * word, "options": ways}]
    nodes += [
        {"id": n, "text": size * word, "ending": n}
        for n, size in [("short", short), ("long", long)]
    ]
    endings = [{"id": "short"}, {"id": "long"}]
    return lm.load_story({"start": "start", "dialogue": nodes, "endings": endings})


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("It's half-past nine — go!", (4, 0)),
        ("… -- *", (0, 0)),
        ("<i>Two</i> words", (2, 0)),
        ("灯塔熄灭了。", (0, 5)),
        ("さようなら、Edda さん", (1, 7)),
        ("등대가 꺼졌다", (2, 0)),
    ],
)
def test_what_is_counted(text, size):
    assert size_of(text) == size


def test_a_fork_by_hand():
    found = lm.length(fork(), 400)
    short, long = found.by_ending["short"], found.by_ending["long"]
    assert (found.unit, found.script, found.whole) == ("words", 122, True)
    assert (short.size, short.least, short.most, long.size) == (32, 32, 32, 112)
    assert long.minutes == round(112 / 200, 1) and short.walks + long.walks == 400
    for k, seen in enumerate(found.seen, 1):
        assert seen == pytest.approx(1000 * (22 + 100 * (1 - 0.5**k)) / 122, abs=35)
    assert [stretch.node for stretch in found.costly] == ["long", "start", "short"]
    assert lm.length(fork(), 400, pace=56).by_ending["long"].minutes == 2


def test_the_share_seen_is_the_mean_over_every_pick_of_walks():
    found = lm.length(fork(), 7)
    ends = [walk.ending for walk in found.sample.walks]
    for k, seen in enumerate(found.seen, 1):
        picks = list(itertools.combinations(ends, k))
        words = sum(22 + 10 * ("short" in each) + 90 * ("long" in each) for each in picks)
        assert seen == 1000 * words // (122 * len(picks))


def test_chinese_goes_by_characters():
    found = lm.length(fork("雾", long=578), 50)
    assert (found.unit, found.script, found.pace) == ("characters", 610, 300)
    assert found.by_ending["long"].minutes == 2


def test_a_scene_counts_each_time_and_the_script_once():
    ways = [{"id": "again", "once": True, "to": "a"}, {"to": "b"}]
    nodes = [{"id": "a", "text": "one two three", "options": ways}, {"id": "b", "ending": "b"}]
    found = lm.length(lm.load_story({"start": "a", "dialogue": nodes, "endings": [{"id": "b"}]}))
    assert (found.script, found.playthrough.least, found.playthrough.most) == (3, 3, 6)
    assert found.seen == (1000,) * 5


def test_the_same_words_in_three_languages(ink, yarn, renpy):  # noqa: F811
    in_ink = "One two.\n* [Left] Three four five.\n* [Right]\n- {false: Never said here.}\n-> END"
    in_yarn = "One two.\n-> Left\n    Three four five.\n-> Right\nNever said here. <<if false>>"
    in_renpy = """label start:
            'One {b}two{/b}.'
            menu:
                'Left':
                    'Three four five.'
                'Right':
                    pass
            if False:
                'Never said here.'
            return"""
    for story in ink(in_ink), yarn(in_yarn), renpy(in_renpy):
        found = lm.length(story, 40)
        assert (found.script, found.playthrough.least, found.playthrough.most) == (10, 4, 7)
        assert (found.costly[0].size, found.costly[0].walks) == (3, 0)
        assert len(found.plan.playthroughs) == 2


def test_a_format_that_lists_no_text(tmp_path):
    (path := tmp_path / "house.rooms").write_text(HOUSE, "utf-8")
    found = lm.length(Rooms(path), 100)
    assert not found.whole and found.script >= found.playthrough.least > 0


@pytest.mark.parametrize("seed", range(60))
def test_the_plan_takes_all_that_can_be_taken(seed):
    data = tangle(seed)
    graph, story = Space(data), lm.load_story(data)
    steps = {step for exits in graph.exits for step in exits}
    plan = lm.length(story, 3, step_limit=60).plan
    assert {step for each in plan.playthroughs for step in each.path} == steps
    assert not plan.undecided and steps.isdisjoint(plan.never) and plan.taken == len(steps)
    endings = {graph.ending(state) for state in range(len(graph.states))} - {None}
    assert {lm.replay(story, each.path).walk.ending for each in plan.playthroughs} >= endings


def test_the_plan_is_short_and_has_what_no_walk_finds():
    assert len(lm.length(lm.load_story(hub()), 100).plan.playthroughs) == 2
    bees = lm.load_ink(lm.CONFIG / "telling_the_bees.ink.json", ending_tag="ending")
    found = lm.length(bees, 100)
    assert found.by_ending["heir"] is None and found.plan.never and not found.plan.undecided
    endings = [lm.replay(bees, each.path).walk.ending for each in found.plan.playthroughs]
    assert "heir" in endings and endings == [each.ending for each in found.plan.playthroughs]
