"""Decks of format 2: generated ones, and a fight whose answers are known."""

import random

STATUSES = {
    "vulnerable": {"damageTaken": {"percent": 150}, "wearsOff": 1},
    "weak": {"damageDealt": {"percent": 75}, "wearsOff": 1},
    "strength": {"damageDealt": {"add": 1}},
    "poison": {"turnStart": [{"lose": 1}], "wearsOff": 1},
}


def known_fight(health):
    growl = {"block": 5, "effects": [{"apply": "strength", "stacks": 3, "to": "self"}]}
    expose = {"apply": "vulnerable", "stacks": 2, "to": "foe"}
    moves = [{"damage": 11}, {"damage": 7, "block": 5}, growl]
    return {
        "format": 2,
        "params": {"playerHp": 30, "energy": 3, "handSize": 5, "rewardGold": 1},
        "statuses": {name: STATUSES[name] for name in ("vulnerable", "strength")},
        "cards": {
            "cut": {"cost": 1, "damage": 6},
            "parry": {"cost": 1, "block": 5},
            "crack": {"cost": 2, "damage": 8, "effects": [expose]},
        },
        "deck": {"cut": 5, "parry": 4, "crack": 1},
        "enemies": {"worm": {"hp": health, "moves": moves}},
    }


def generated(seed, tiny=False):
    """Any rule may turn up. A `tiny` one has no run, and can be solved by trying everything."""
    rng = random.Random(seed)
    between, chance = rng.randint, lambda p: rng.random() < p
    cards = [f"c{n}" for n in range(between(2, 3 if tiny else 7))]
    names = [f"s{n}" for n in range(between(1, 2 if tiny else 4))]

    def effect(has_hand=True):
        verbs = ["damage"] * 3 + ["block", "heal", "lose", "apply", "apply", "add"]
        verb = rng.choice(verbs + ["draw", "draw", "energy"] * has_hand)
        aim = {"to": rng.choice(["self", "foe", "foe", "all"])}
        if verb == "apply":
            return {verb: rng.choice(names), "stacks": between(-1, 3), **aim}
        if verb == "add":
            pile = rng.choice(["draw", "discard", *["hand"] * has_hand])
            return {verb: rng.choice(cards), "pile": pile, "copies": between(1, 2 - tiny)}
        if verb in ("draw", "energy"):
            return {verb: between(1, 2)}
        hits = {"hits": between(2, 3)} if verb == "damage" and chance(0.3) else {}
        return {verb: between(0, 5), **hits, **(aim if chance(0.4) else {})}

    def deed(has_hand):
        own = {verb: between(1, 7) for verb, p in (("damage", 0.6), ("block", 0.3)) if chance(p)}
        return own | {"effects": [effect(has_hand) for _ in range(between(0, 2))]}

    def status():
        fields = [f for f in ("damageDealt", "damageTaken", "blockGained") if chance(0.4)]
        own = {
            f: {"add": between(-1, 2), "percent": rng.choice([50, 75, 100, 150])} for f in fields
        }
        own |= {f: [effect(f == "turnStart")] for f in ("turnStart", "turnEnd") if chance(0.35)}
        return own | {"wearsOff": rng.choice([0, 1, 1, 99])}

    def stacks():
        return {name: between(1, 2) for name in names if chance(0.2)}

    def enemy():
        weighted = chance(0.4)
        moves = [deed(False) | {"weight": between(1, 3)} if weighted else deed(False) for _ in "ab"]
        opening, hp = [deed(False)] * chance(0.3), between(3, 12 if tiny else 30)
        return {"hp": hp, "moves": moves, "opening": opening, "statuses": stacks()}

    def card():
        rare = {field: True for field, p in (("exhaust", 0.2), ("unplayable", 0.1)) if chance(p)}
        return deed(True) | rare | {"cost": between(tiny, 2)}

    params = {"playerHp": between(4, 12 if tiny else 50), "energy": between(1, 2 if tiny else 4)}
    params |= {"handSize": between(1, 2 if tiny else 5), "maxTurns": between(2, 3 if tiny else 9)}
    spec = {
        "format": 2,
        "params": params | {"rewardGold": 5, "punishHp": between(0, 9), "statuses": stacks()},
        "statuses": {name: status() for name in names},
        "cards": {name: card() for name in cards},
        "deck": rng.choices(cards, k=between(2, 4 if tiny else 11)),
        "enemies": {f"e{n}": enemy() for n in range(rng.choice([1, 1, 2, 3 - tiny]))},
    }
    if not tiny and chance(0.6):
        stops = [
            {"enemies": rng.choices(list(spec["enemies"]), k=between(1, 2)), "rest": between(0, 9)}
            | {"reward": chance(0.8), **({"gold": between(0, 9)} if chance(0.3) else {})}
            for _ in range(4)
        ]
        spec["run"] = {
            "encounters": stops,
            "rewards": rng.choices(cards, k=between(0, 5)),
            "offer": between(1, 3),
            "take": rng.choice(["random", "first-listed", "most-damage", "none"]),
            "afterDefeat": rng.choice(["end", "revive"]),
        }
    return spec
