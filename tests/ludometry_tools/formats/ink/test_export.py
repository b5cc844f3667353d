"""Specs written as ink play as the specs do, which tests both engines."""

import os

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import ludometry as lm
from tests.ludometry_tools.formats.ink.support import endings, own_checks

HOSTILE = [
    "-> END <- a <> b --> <-> <<>>",
    "// not a comment /* nor this */ /// http://x",
    "{a|b} [c] # d \\ e\\",
    *("* one", "+ two", "- three", "=== four", "~ five", "(six)", "...seven", '"eight"'),
    *(
        "VAR x = 1",
        "INCLUDE secrets.ink",
        "TODO: nine",
        "EXTERNAL f()",
        "LIST l = a",
        "CONST c = 1",
    ),
    "else: <script>&amp; $x$ =SUM(A1) 雾港 🌫 -",
]
NAMES = [
    *("END", "DONE", "VAR", "TODO", "temp", "return", "function", "else", "mod", "has", "MIN"),
    *("not_yet", "notes", "true_love", "falsehood", "temp_x", "return_x", "order", "android"),
    *("model", "hasp", "refund", "functional", "VARIABLE", "LISTEN", "INCLUDED", "TODOS", "s", "b"),
    *("雾港", "ひらがな", "ไทย", "é", "_"),
]


def spec(dialogue, **fields):
    ids = dict.fromkeys(node["ending"] for node in dialogue if "ending" in node)
    data = {"start": dialogue[0]["id"], "dialogue": dialogue, "endings": [{"id": i} for i in ids]}
    return lm.load_story(data | fields)


def assert_same_play(story, exported, walks, strategy="random", step_limit=None):
    """The two take the same options, by position, with the same values, to the same outcome."""
    ours, theirs = (
        lm.sample(game, walks, strategy, seed=story.seed, step_limit=step_limit)
        for game in (story, exported)
    )
    steps = dict(zip(ours.outline.options, real_options(exported), strict=True))
    for a, b in zip(ours.walks, theirs.walks, strict=True):
        assert tuple(map(steps.get, a.path)) == b.path
        assert b.outcome == ("error" if a.outcome == "dead_end" else a.outcome)
        assert b.error is None or "ran out of content" in b.error
    for a, b in zip(ours.walks[:10], theirs.walks, strict=False):
        left, right = lm.replay(story, a.route).last, lm.replay(exported, b.route).last
        assert sorted(map(repr, left.values.values())) == sorted(map(repr, right.values.values()))
    return ours, theirs


def real_options(exported):
    return [
        step for step, choice in exported.outline.options.items() if choice.text != "A dead end."
    ]


def test_fog_harbour_takes_the_same_walks_in_ink(ink):
    story = lm.load_story()
    exported = ink(lm.to_ink(story))
    ours, theirs = assert_same_play(story, exported, 300)
    assert [walk.ending for walk in ours.walks] == [walk.ending for walk in theirs.walks]
    # Some options are rarer than that, so each gets one of the book's 20,000 walks that takes it.
    steps = dict(zip(ours.outline.options, real_options(exported), strict=True))
    taking = {step: walk for walk in lm.sample(story).walks for step in walk.path}
    for walk in set(taking.values()):
        assert lm.replay(exported, map(steps.get, walk.path)).walk.ending == walk.ending
    assert all(check.passed for check in own_checks(exported, theirs))


@pytest.mark.parametrize("strategy", ["greedy", "cover", "deterministic"])
def test_every_strategy_walks_fog_harbour_alike_in_ink(ink, strategy):
    story = lm.load_story()
    exported = ink(lm.to_ink(story), affinity=[character.id for character in story.characters])
    ours, theirs = assert_same_play(story, exported, 60, strategy)
    assert endings(ours) == endings(theirs)


def test_text_stays_text(ink):
    options = [{"text": text, "to": "z"} for text in [*HOSTILE, "two\nlines", "", "bell\a"]]
    dialogue = [
        {"id": "a", "text": "\n".join(HOSTILE), "options": options},
        {"id": "z", "ending": "x // {y} # z"},
    ]
    story = spec(dialogue, meta={"title": "*/ A\nB # {c}"})
    exported = ink(lm.to_ink(story), ending_tag="ending")
    scene = lm.replay(exported, []).last
    assert scene.text.splitlines() == HOSTILE
    assert scene.options == (*HOSTILE, "two lines", str(len(options) - 1), "bell\ufffd")
    assert exported.outline.title == "*/ A B # {c}"
    assert endings(lm.sample(exported, 5)) == {"x // {y} # z": 5}


def test_any_name_will_do(ink):
    ids = [*NAMES, "1", "a b", "a-b", "a_b", "🌫"]
    dialogue = [
        {
            "id": here,
            "options": [
                {"to": there, "if": f"{name} >= 0 and not {name} > 5", "do": [f"{name} += 1"]},
                {"to": there, "if": f"not {name}", "do": [f"{name} = {name} + {name} + 2"]},
            ],
        }
        for here, there, name in zip(ids, ids[1:], NAMES * 2, strict=False)
    ]
    counters = {name: {"min": 0, "max": 9} for name in NAMES}
    story = spec([*dialogue, {"id": ids[-1], "ending": "END"}], counters=counters)
    assert_same_play(story, ink(lm.to_ink(story)), 10)


@pytest.mark.parametrize(
    ("top", "option", "place"),
    [
        (2**31, {}, "variable n"),
        (2**31 - 1, {"do": ["n += 1"]}, "option a.1"),
        (50_000, {"if": "n * n > 4"}, "option a.1"),
        (1, {"if": "n < 3000000000"}, "option a.1"),
    ],
)
def test_numbers_past_32_bits_are_refused(top, option, place):
    dialogue = [{"id": "a", "options": [{"to": "z", **option}]}, {"id": "z", "ending": "z"}]
    with pytest.raises(lm.InputError, match=f"{place}: .*ink's integers stop at"):
        lm.to_ink(spec(dialogue, counters={"n": {"min": 0, "max": top}}))


VARIABLES = ["ann", "flag", "item", "n", "m"]
OPERATORS = ["+", "-", "*", "==", "!=", "<", "<=", ">", ">=", "and", "or"]


def expression(random, depth=2):
    if depth == 0 or random.random() < 0.2:
        return random.choice([*VARIABLES, *VARIABLES, "0", "1", "2", "-3", "true", "false"])
    text = f"({expression(random, depth - 1)})"
    if random.random() < 0.25:
        return random.choice(["not ", "-"]) + text
    for _ in range(random.randint(1, 2)):
        text += f" {random.choice(OPERATORS)} ({expression(random, depth - 1)})"
    return text


def option(random, ids):
    effects = [
        f"{random.choice(VARIABLES)} {random.choice(['=', '+=', '-='])} {expression(random)}"
        for _ in range(random.randint(0, 2))
    ]
    condition = {"if": expression(random)} if random.random() < 0.6 else {}
    return {"to": random.choice(ids), "do": effects, **condition}


@settings(
    derandomize=True,
    deadline=None,
    max_examples=int(os.environ.get("LUDOMETRY_FUZZ", 60)) // 10,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.randoms(use_true_random=True))
def test_generated_stories_with_loops_clamping_and_dead_ends_play_alike(ink, random):
    ids = [f"n{number}" for number in range(10)]
    dialogue = [
        {"id": name, "options": [option(random, [*ids, "z"]) for _ in range(random.randint(2, 5))]}
        for name in ids[:-1]
    ]
    story = spec(
        [*dialogue, {"id": ids[-1]}, {"id": "z", "ending": "over"}],
        affinity={"min": -2, "max": 3},
        characters=[{"id": "ann", "affinity": {"start": 1, "declared": [0, 2]}}],
        flags=["flag"],
        items=["item"],
        counters={"n": {"min": -4, "max": 4}, "m": {"start": 3, "min": 2, "max": 5}},
    )
    assert_same_play(story, ink(lm.to_ink(story)), 60, step_limit=25)
