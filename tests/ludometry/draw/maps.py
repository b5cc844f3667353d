"""Maps of the sample story and of awkward graphs."""

from functools import cache

import ludometry as lm
from tests.ludometry.draw.gallery import CHINESE, HOSTILE, LONG


@cache
def fog_harbour():
    story = lm.load_story()
    flow = lm.odds(story).flow
    steps = [f"{node.id}.{option.id}" for node in story.dialogue for option in node.options]
    dead = [step for step in steps if not flow.get(step)]
    return story, {"flow": flow, "dead": dead, "broken": lm.dissonance(story).broken}


@cache
def maps():
    story, layers = fog_harbour()
    loops = [("a", "a", 2.5), ("a", "a", 0.5), ("a", "b", 1), ("b", "a", 0.3), ("b", "c", 0.7)]
    names = [HOSTILE, LONG, CHINESE, "W" * 80]
    many = [("a", "b", 1 / 70, f"option {n}") for n in range(70)]
    return {
        "whole": lm.story_map(story, **layers, caption="Most walks keep to the middle."),
        "part": lm.story_map(story, **layers, nodes=["curfew", "patrol", "ropewalk", "roofs"]),
        "single": lm.graph_map("One node", [], start="only", endings={"only": "Home"}),
        "nothing": lm.graph_map("No nodes", []),
        "loops": lm.graph_map(
            "Loops",
            [*loops, ("island", "c", 0)],
            start="a",
            endings={"c": "Home"},
            broken={"a → a": "rule: stay put"},
            path=["a → b", "b → c"],
        ),
        "hostile": lm.graph_map(
            HOSTILE,
            [(a, b, 1, a + b) for a in names for b in names],
            endings={LONG: HOSTILE, CHINESE: LONG},
            broken={LONG + LONG: names},
            dead=[HOSTILE + LONG],
        ),
        "parallel": lm.graph_map("Parallel", many, broken={edge[3]: "rule: x" for edge in many}),
        "fan": lm.graph_map("Fan", [("hub", f"scene {n}") for n in range(30)], start="hub"),
    }
