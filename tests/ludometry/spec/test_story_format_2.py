"""Format 2, against the same stories spelt out the long way in format 1."""

import copy
import random
from fractions import Fraction

import pytest

import ludometry as lm
from ludometry.kernel.exact import ending_odds
from ludometry.kernel.rules import rules_of
from ludometry.kernel.spec_player import SpecPlayer
from tests.games.stories.generate import tangle
from tests.ludometry_tools.formats.ink.conftest import compiler, ink  # noqa: F401

LOCK = {
    "start": "yard",
    "flags": {"awake": True, "seen": False},
    "counters": {"noise": {"min": 0, "max": 3}},
    "dialogue": [
        {"id": "yard", "text": "Dusk.", "do": ["noise += 1"], "to": "door"},
        {
            "id": "door",
            "options": [
                {
                    "id": "pick",
                    "once": True,
                    "if": "awake",
                    "chance": [
                        {"id": "gives", "weight": 7, "to": "hall", "text": "Note: it gives."},
                        {"id": "holds", "weight": 3, "to": "yard"},
                    ],
                },
                {"id": "leave", "to": "street"},
            ],
        },
        {"id": "hall", "ending": "in", "tags": ["trespass"], "mentions": ["safe"]},
        {"id": "street", "ending": "out"},
    ],
    "endings": [{"id": "in"}, {"id": "out"}],
    "world": {"lore": [{"id": "safe", "known_when": "awake"}]},
}


def test_a_lock_by_hand():
    story = lm.load_story(LOCK)
    assert story.format == 2
    assert lm.odds(story).endings == pytest.approx({"in": 0.35, "out": 0.65})
    assert ending_odds(rules_of(story))["in"] == Fraction(7, 20)
    played = lm.replay(story, ["door.pick", "door.pick.holds", "door.leave"])
    assert [beat.step for beat in played.beats][::3] == ["yard.next", "yard.next"]
    assert dict(played.last.values) == {"awake": True, "seen": False, "noise": 2}
    with pytest.raises(lm.InputError, match="'door.pick' is not available"):
        lm.replay(story, ["door.pick", "door.pick.holds", "door.pick"])


@pytest.mark.parametrize("strategy", ["random", "greedy", "cover", "seek", "deterministic"])
def test_no_strategy_chooses_how_a_chance_falls(strategy):
    taken = lm.traffic(lm.sample(lm.load_story(LOCK), 3000, strategy))
    assert taken["door.pick.gives"] / taken["door.pick"] == pytest.approx(0.7, abs=0.04)


def test_a_node_can_break_the_bible():
    world = {
        "rules": [{"id": "law", "forbids": "trespass", "unless": "noise > 1"}],
        "lore": [{"id": "safe", "known_when": "awake"}],
    }
    story = lm.load_story(LOCK | {"world": world})
    assert {d.id: d.status for d in lm.dissonance(story).declarations} == {
        "law": "broken",
        "safe": "kept",
    }
    assert "The law rule is broken at hall" in lm.report(story, walks=50).findings[0].title
    beside = lm.load_bible({"rules": [{"id": "own", "forbids": "trespass"}]})
    assert [d.id for d in lm.dissonance(story, bible=beside).broken] == ["law", "own"]
    begun = lm.report(lm.changed(story, start="hall"), against=story, walks=5)
    assert "The law rule is broken at hall" in [finding.title for finding in begun.findings]


@pytest.mark.parametrize(
    ("node", "words"),
    [
        ({"to": "door", "ending": "in"}, "both an ending and 'to'"),
        ({"to": "dor"}, "there is no node 'dor'"),
        ({"options": [{"once": True}]}, "field 'to': it is missing"),
        ({"options": [{"to": "door", "chance": [{"to": "door"}]}]}, "both 'to' and 'chance'"),
        ({"chance": [{"weight": 0.7, "to": "door"}]}, "outcome 1, field 'weight'"),
        ({"chance": [{"id": "a", "to": "door"}] * 2}, "an earlier outcome"),
        ({"to": "door", "do": ["nose += 1"]}, "there is no variable 'nose'"),
        ({"to": "door", "mentions": ["sofa"]}, "there is no lore 'sofa'"),
    ],
)
def test_what_is_refused(node, words):
    with pytest.raises(lm.InputError, match=words):
        lm.load_story(LOCK | {"dialogue": [{"id": "yard", **node}, *LOCK["dialogue"][1:]]})


def test_format_1_says_what_to_write_and_an_edit_needs_no_telling():
    with pytest.raises(lm.InputError, match="Write format: 2"):
        lm.load_story(LOCK | {"format": 1})
    fog = lm.load_story()
    assert lm.changed(fog) == fog and lm.edited(fog, {"quay.pay": {"once": True}}).format == 2
    assert lm.changed(lm.load_story(LOCK)) == lm.load_story(LOCK)


def both_ways(seed, chances=True):
    """A generated story with all that format 2 adds, and its longhand."""
    rng, short = random.Random(seed), tangle(seed)
    names = [node["id"] for node in short["dialogue"]]
    long, doings = copy.deepcopy(short), ["a += 1", "n -= 1", "f = not g"]
    entering = {name: rng.sample(doings, rng.randint(0, 1)) for name in names[1:]}
    for node, plain in zip(short["dialogue"], list(long["dialogue"]), strict=True):
        node["do"] = entering.get(node["id"], [])
        if "options" in node and rng.random() < 0.2:
            del node["options"]
            node["to"] = rng.choice(names[names.index(node["id"]) + 1 :] or names)
            plain["options"] = [{"id": "next", "to": node["to"], "do": []}]
        for option, same in zip(node.get("options", ()), plain.get("options", ()), strict=False):
            step = f"{node['id']}_{option['id']}"
            if rng.random() < 0.3:
                option["once"] = True
                long["flags"].append(step)
                same["if"] = f"not {step} and ({same.get('if', 'true')})"
                same["do"].append(f"{step} = true")
            if chances and rng.random() < 0.3:
                ways = [{"to": to, "do": [rng.choice(doings)]} for to in (option.pop("to"), "bad")]
                ways = [way for way in ways if way["to"] in names]
                option["chance"] = [way | {"weight": rng.randint(1, 3)} for way in ways]
                copies = [o for o in option["chance"] for _ in range(o["weight"])]
                options = [
                    {"id": str(n), "to": o["to"], "do": o["do"]} for n, o in enumerate(copies)
                ]
                long["dialogue"].append({"id": step, "options": options})
                same["to"] = step
    for option in (option for node in long["dialogue"] for option in node.get("options", ())):
        option["do"] = option["do"] + entering.get(option["to"], [])
    return lm.load_story(short), long


@pytest.mark.parametrize("seed", range(40))
def test_a_story_and_its_longhand_agree(seed):
    story, data = both_ways(seed)
    long = lm.load_story(data)
    assert long.format == 1
    assert lm.odds(story).endings == pytest.approx(lm.odds(long).endings, abs=1e-9)
    assert lm.enumerate_states(story).states == lm.enumerate_states(long).states
    verdicts = [[d.status for d in lm.dissonance(each).declarations] for each in (story, long)]
    assert verdicts[0] == verdicts[1]
    sample = lm.sample(story, 100, step_limit=40)
    assert sample.walks == lm.sample(SpecPlayer(story), 100, step_limit=40).walks
    assert all(check.passed for check in lm.story_checks(story, sample) if check.tier == "hard")


def test_a_hub_of_chances_that_differ_only_in_their_odds():
    def topic(n):
        ways = [{"weight": 1 + n % 2, "to": "hub"}, {"to": "bad"}]
        return {"once": True, "chance": ways}

    hub = {"id": "hub", "options": [*map(topic, range(6)), {"to": "good"}]}
    ends = [{"id": name, "ending": name} for name in ("good", "bad")]
    story = lm.load_story(
        {"start": "hub", "dialogue": [hub, *ends], "endings": [{"id": "good"}, {"id": "bad"}]}
    )
    assert lm.explore(story).states < 64
    assert lm.odds(story).endings == pytest.approx(ending_odds(rules_of(story)))


def test_the_export_keeps_step(ink):  # noqa: F811
    story = lm.load_story(LOCK)
    assert lm.odds(ink(lm.to_ink(story), ending_tag="ending")).endings == pytest.approx(
        {"in": 0.35, "out": 0.65}
    )
    for seed in range(12):
        story, _ = both_ways(seed, chances=False)
        if "big0" not in story.counters:
            exported = ink(lm.to_ink(story), ending_tag="ending")
            ours = lm.sample(story, 30, step_limit=50).walks
            theirs = lm.sample(exported, 30, seed=story.seed, step_limit=50).walks
            if all(walk.outcome != "step_limit" for walk in (*ours, *theirs)):
                assert [walk.ending for walk in ours] == [walk.ending for walk in theirs]
