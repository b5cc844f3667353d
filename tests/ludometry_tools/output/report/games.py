"""Small games whose faults are known by construction, and odd ones."""

import json
import random
from functools import lru_cache

from bs4 import BeautifulSoup

import ludometry as lm
from tests.games.decks.games import POLICIES
from tests.games.stories.generate import cast, counter, spec, tangle

STARTERS = lm.CONFIG.parent / "lib" / "ludometry" / "spec" / "starters"
HOSTILE = "<script>alert(1)</script> & $x$ `y` </style>\x07\u202e"
SHOWN = "<script>alert(1)</script> & $x$ `y` </style>\ufffd\ufffd"


def faulty():
    """A quarter each: two endings, a dead end and a loop. A third ending is locked away."""
    story = spec(
        {
            "hall": [("home",), ("away",), ("cellar",), ("maze",), ("vault", "key")],
            "cellar": [("home", "key")],
            "maze": [("deeper",)],
            "deeper": [("maze",)],
        },
        flags=["key"],
        metrics={"ending_entropy_min_milli_bits": 1500},
    )
    story["dialogue"][1]["text"] = "The door swings shut behind you."
    return story


def hostile():
    """Markup in every place where a story has words, and a finding that quotes each."""
    story = spec(
        {"a": [("b", None, "ann += 2"), ("<b>&", None), ("x", "key")], "b": [("x",), ("y",)]},
        meta={"title": HOSTILE},
        flags=["key"],
        characters=[{"id": "ann", "name": HOSTILE, "affinity": {"declared": [0, 1]}}],
        world={"rules": [{"id": "<i>", "text": HOSTILE, "forbids": "<u>"}]},
    )
    for node in story["dialogue"]:
        node["text"] = HOSTILE
        for option in node.get("options", ()):
            option |= {"text": HOSTILE, "tags": ["<u>"]}
    story["endings"] = [ending | {"name": HOSTILE} for ending in story["endings"]]
    return story


def past_the_budget():
    return spec(
        {
            "well": [
                ("well", None, "n += 1"),
                ("well", None, "n += 2"),
                ("out",),
                ("deep", "n > 90"),
            ]
        },
        counters={"n": counter(0, 99, 0)},
        world={"rules": [{"id": "dry", "forbids": "dive"}]},
        metrics={"state_budget": 5},
    ) | {"meta": {"title": "The Well"}}


def undecided():
    story = past_the_budget()
    story["dialogue"][0]["options"][3]["tags"] = ["dive"]
    return story


def secret():
    """A trap and an ending, each behind twenty coin tosses."""
    tosses = {f"t{n}": [(f"t{n + 1}",), ("home",)] for n in range(19)}
    return spec(tosses | {"t19": [("throne",), ("pit",)], "pit": []})


def long_road():
    """The far ending is as likely as the near one, and takes more steps than a walk is given."""
    return spec(
        {
            "fork": [("near",), ("road",)],
            "road": [("road", "n < 1100", "n += 1"), ("far", "n == 1100")],
        },
        counters={"n": counter(0, 1100, 0)},
    )


def tangled(seed):
    """A generated story, which may have a floor, or too small a budget."""
    rng, story = random.Random(seed), tangle(seed)
    metrics = {
        "ending_entropy_min_milli_bits": rng.choice([0, 1, 900]),
        "state_budget": rng.choice([2, 1000, 1000]),
    }
    return story | {"metrics": {key: metrics[key] for key in metrics if rng.random() < 0.5}}


ODD_STORIES = {
    "faulty": faulty(),
    "hostile": hostile(),
    "one ending": spec({"a": [("end",), ("end",)]}),
    "one node": {"start": "a", "dialogue": [{"id": "a", "ending": "a"}], "endings": [{"id": "a"}]},
    "stuck at once": {"start": "a", "dialogue": [{"id": "a"}], "endings": [{"id": "never"}]},
    "every walk loops": spec({"a": [("a",)]}, metrics={"ending_entropy_min_milli_bits": 1}),
    "wrong from the start": spec(
        {"a": [("x",), ("y",)]},
        characters=[{"id": "ann", "affinity": {"start": 5, "declared": [0, 1]}}],
    ),
    "past the budget": undecided(),
    "a tie": spec({"a": [("x",), ("y",)]}, seed=19),  # ten each of the first twenty walks
    "many traps": spec({"a": [(n,) for n in "bcdexy"], "b": [], "c": [], "d": [], "e": []}),
    "one ending or a trap": spec({"a": [("end",), ("pit",)], "pit": []}),
    "secret": secret(),
    "long road": long_road(),
    "affinity with no gate": spec(
        {"a": [("x", None, "ann += 1"), ("y",)]},
        characters=cast("ann"),
        affinity={"min": -1, "max": 1},
    ),
}


def deck(cards=None, intents=(5,), **params):
    """With one card, which a turn plays once, every figure can be worked out by hand."""
    cards = cards or {"jab": {"cost": 1, "damage": 10}}
    rules = {"playerHp": 20, "enemyHp": 10, "energy": 1, "handSize": 1, "maxTurns": 30}
    return {
        "params": rules | {"rewardGold": 5, "punishHp": 2} | params,
        "cards": cards,
        "deck": list(cards),
        "enemy": {"intents": list(intents)},
    }


ODD_DECKS = {
    "one card": deck(),
    "no win": deck(enemyHp=1000),
    "no defeat": deck(playerHp=1000),
    "no action": deck(energy=0),
    "no stakes": deck(rewardGold=0, punishHp=0),
    "stalemate": deck({"lid": {"cost": 1, "block": 9}}),
    "hostile": deck(
        {"<b>": {"name": HOSTILE, "cost": 1, "damage": 9}, "$x$": {"name": HOSTILE, "cost": 9}},
        handSize=2,
    )
    | {"meta": {"title": HOSTILE}},
    "a point short": deck({"tap": {"cost": 1}, "pat": {"cost": 1}}, enemyHp=1, handSize=5),
    "at the ceiling": deck({"doom": {"cost": 1, "damage": 10**9}}, rewardGold=10**9),
}


def dealt(seed):
    """A generated deck, and the encounters and step of an expedition for it."""
    rng = random.Random(seed)
    cards = {
        f"c{n}": {
            "cost": rng.randint(0, 3),
            "damage": rng.choice([0, 2, 5, 5, 9]),
            "block": rng.choice([0, 0, 4]),
        }
        for n in range(rng.randint(1, 5))
    }
    data = deck(
        cards,
        rng.choices(range(9), k=rng.randint(1, 3)),
        playerHp=rng.choice([1, 3, 10, 20]),
        enemyHp=rng.randint(1, 25),
        energy=rng.choice([0, 1, 2, 3, 3, 4]),
        handSize=rng.randint(1, 4),
        maxTurns=rng.choice([1, 4, 8]),
        rewardGold=rng.choice([0, 5]),
        punishHp=rng.choice([0, 1, 3]),
    )
    data |= {
        "deck": rng.choices(list(cards), k=rng.randint(1, 8)),
        "policy": rng.choice(POLICIES),
        "seed": rng.randint(1, 2147483646),
    }
    encounters, step = rng.choice([1, 2, 4, 6]), rng.choice([-3, -1, 0, 1, 4, 7])
    data["params"]["enemyHp"] += max(0, -step) * encounters
    return data, encounters, step


def saved(data, path):
    path.write_text(json.dumps(data), "utf-8")
    return path


@lru_cache(maxsize=4)
def _parsed(html):
    return BeautifulSoup(html, "html.parser")


def soup(page):
    return _parsed(page.html)


def words(page, selector="body"):
    return " ".join(soup(page).select_one(selector).get_text().split())


def rows(page, selector):
    """The cells of every table row under a selector."""
    found = soup(page).select(f"{selector} tbody tr")
    return [[cell.get_text().strip() for cell in row.select("td")] for row in found]


def singly(page):
    """Each finding, with those that are stated together taken apart."""
    return [part for finding in page.findings for part in finding.parts or [finding]]


def topics(page):
    return [(finding.severity, finding.topic, finding.subject) for finding in page.findings]
