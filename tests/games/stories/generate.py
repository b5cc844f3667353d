"""Generated stories, as plain data: small tangles for property tests, and large ones."""

import random


def spec(dialogue, **fields):
    """A story from {node: [(target, condition, effects...), ...]}. Other targets are endings."""
    nodes = [
        {"id": node, "options": [option(n, *way) for n, way in enumerate(ways, 1)]}
        for node, ways in dialogue.items()
    ]
    endings = sorted({way[0] for ways in dialogue.values() for way in ways} - dialogue.keys())
    return {
        "seed": 7,
        "start": nodes[0]["id"],
        "dialogue": nodes + [{"id": ending, "ending": ending} for ending in endings],
        "endings": [{"id": ending} for ending in endings or ["unreached"]],
        **fields,
    }


def option(number, to, condition=None, *effects):
    return {"id": str(number), "to": to, "do": list(effects)} | (
        {"if": condition} if condition else {}
    )


def counter(low, high, start):
    return {"min": low, "max": high, "start": start}


def cast(*names, declared=(-1, 1)):
    return [{"id": n, "affinity": {"start": 0, "declared": list(declared)}} for n in names]


def tangle(seed):
    """A small story with loops, dead ends and clamping; some are wide, or overflow 64 bits."""
    rng = random.Random(seed)
    flags, counters = ["f", "g", "旗"], {"n": counter(-1, 2, rng.randint(-1, 2))}
    numbers = ["a", "b", "n"]
    wide = rng.random() < 0.35
    if wide:
        counters |= {f"big{i}": counter(-(10**12), 10**12, 10**12 - i) for i in range(3)}
        flags += [f"w{i}" for i in range(70)]

    def expression(depth, names):
        if not depth or rng.random() < 0.25:
            return rng.choice([*names, *names, "0", "1", "2", "-1", "true", "false"])
        a, b, c = (expression(depth - 1, names) for _ in range(3))
        sign = rng.choice(["+", "-", "*", "<", "<=", ">", ">=", "==", "!=", "and", "or", "or"])
        forms = [f"({a} {sign} {b})"] * 5 + [f"(not {a})", f"-{a}", f"({a} <= {b} < {c})"]
        return rng.choice(forms)

    def condition():
        if wide and rng.random() < 0.4:
            huge = "big0 * big1 * big2 - big2 * big1 * big0 + big0 * big1 > n * big2 * big2"
            return rng.choice([huge, " or ".join(flags[3:]), "big0 + big1 < big2"])
        return expression(2, flags[:3] + numbers)

    def effects():
        found = []
        for _ in range(rng.choice([0, 1, 1, 2, 3])):
            target, sign = rng.choice(flags[:3] + numbers * 2), rng.choice(["=", "+=", "+=", "-="])
            found.append(f"{target} {sign} {rng.choice(['1', expression(1, flags[:3] + numbers)])}")
        if wide and rng.random() < 0.3:
            found += [f"{flag} = f" for flag in flags[3:]]
            found += [f"big{i} = big{i} * big{i} * (n - 1)" for i in range(3)]
        return found

    size, backwards = rng.randint(1, 7), rng.choice([0, 0.15, 0.5])
    names = [f"n{i}" for i in range(size)] + ["good", "bad"]

    def target(here):
        return rng.choice(names[: here + 1] if rng.random() < backwards else names[here + 1 :][:3])

    story = spec(
        {
            names[here]: [
                (target(here), condition() if rng.random() < 0.45 else None, *effects())
                for _ in range(rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 3, 4]) or (here == 0))
            ]
            for here in range(size)
        },
        seed=rng.randint(1, 2147483646),
        flags=flags,
        counters=counters,
        affinity={"min": -1, "max": 2},
        characters=[
            {
                "id": name,
                "faction": side,
                "affinity": {
                    "start": rng.choice([0, 0, 0, 1, 2]),
                    "declared": [rng.randint(-1, 0), rng.randint(1, 2)],
                },
            }
            for name, side in [("a", "east"), ("b", "west")]
        ],
        world={
            "factions": [{"id": "east"}, {"id": "west"}],
            "enemies": [["east", "west"]],
            "rules": [{"id": "law", "text": "Law.", "forbids": "crime", "unless": condition()}],
            "lore": [{"id": "fact", "text": "Fact.", "known_when": condition()}],
        },
    )
    for node in story["dialogue"]:
        for way in node.get("options", []):
            way["tags"] = ["crime"] * (rng.random() < 0.25)
            way["mentions"] = ["fact"] * (rng.random() < 0.25)
    return story


def saga(chapters=40, seed=1):
    """A long story: 25 nodes and 5 flags to a chapter, with two affinities and a purse throughout.

    Each chapter has a hub to return to, a rule and a piece of lore, some of them left unguarded.
    """
    rng = random.Random(seed)
    dialogue, flags, marks = {}, [], {}
    world = {"factions": [{"id": "east"}, {"id": "west"}], "enemies": [["east", "west"]]}
    world |= {"rules": [], "lore": []}

    def nudge():
        return f"{rng.choice(['ana', 'bo', 'purse'])} {rng.choice(['+=', '-='])} 1"

    for chapter in range(chapters):
        node = [f"c{chapter}_{i}" for i in range(25)] + [f"c{chapter + 1}_0"]
        flag = [f"c{chapter}_flag{i}" for i in range(5)]
        flags += flag
        last = 22 if chapter == chapters - 1 else 25
        for i in range(last):
            ways = [(node[i + 1], None)]
            if i < 5:
                ways.append((node[i + 1], None, f"{flag[i]} = true", nudge()))
            elif i == 8:
                ways.append((node[6], f"not {flag[0]}", f"{flag[0]} = true"))
            elif i == 11:
                ways.append((node[10], "purse >= 1", nudge()))
            else:
                gate = rng.choice([rng.choice(flag), f"{rng.choice(flag)} and ana + bo >= 0"])
                ways.append((node[min(i + 2, last)], gate, nudge()))
            dialogue[node[i]] = ways
        # Whether the rule holds depends on the hub, so it takes a search to tell.
        dialogue[node[9]][0] = (node[10], None, *[f"{flag[1]} = true"] * (chapter % 3 > 0))
        dialogue[node[9]][1] = (node[10], flag[1])
        marks[node[20]], marks[node[21]] = {"tags": [flag[1]]}, {"mentions": [flag[2]]}
        dialogue[node[21]][1] = (node[22], flag[2 + chapter % 2])
        world["rules"].append({"id": flag[1], "forbids": flag[1], "unless": flag[1]})
        world["lore"].append({"id": flag[2], "known_when": flag[2]})
    dialogue[node[22]] = [
        ("rich", "purse >= 2"),
        ("loved", "ana + bo >= 1"),
        ("rich", "ana < bo"),
        ("loved", "ana >= bo"),
    ]
    characters = cast("ana", declared=(-1, 2)) + cast("bo", declared=(-2, 2))
    story = spec(
        dialogue,
        flags=flags,
        counters={"purse": counter(0, 3, 1)},
        affinity={"min": -2, "max": 2},
        characters=[c | {"faction": f} for c, f in zip(characters, ["east", "west"], strict=True)],
        world=world,
    )
    for entry in story["dialogue"]:
        if entry["id"] in marks:
            entry["options"][1] |= marks[entry["id"]]
    return story


def with_prologue(story, ways):
    """The story after a choice of `ways` origins, which multiplies its states by that number."""
    options = [option(n + 1, story["start"], None, f"origin = {n}") for n in range(ways)]
    return story | {
        "start": "prologue",
        "counters": story["counters"] | {"origin": counter(0, ways, 0)},
        "dialogue": [{"id": "prologue", "options": options}, *story["dialogue"]],
    }


def hub(topics=60, keys=5):
    """A menu of once-only topics and a way out, after which the first few decide the ending."""
    flags = [f"t{n}" for n in range(topics)]
    dialogue = {"hub": [*((f"on_{t}", f"not {t}", f"{t} = true") for t in flags), ("out", None)]}
    dialogue |= {f"on_{flag}": [("hub", None)] for flag in flags}
    dialogue["out"] = [("good", " and ".join(flags[:keys])), ("bad", None)]
    return spec(dialogue, flags=flags)


def hub_in_ink(topics=60, keys=5):
    lines = [f"* (t{n}) [Topic {n}] We spoke of thing {n}. -> hub" for n in range(topics)]
    gate = " and ".join(f"hub.t{n}" for n in range(keys))
    out = f"=== out\n+ {{{gate}}} [Good] -> good\n+ [Bad] -> bad\n"
    ends = "=== good\nGood.\n-> END\n=== bad\nBad.\n-> END\n"
    return "\n".join(["-> hub", "=== hub", *lines, "+ [Leave] -> out", out + ends])


def crowd(seed):
    """A hub of topics that are nearly alike, with wide counters that mostly go one way."""
    rng = random.Random(seed)
    flags = [f"t{n}" for n in range(6)]

    def gate():
        tests = [
            f"{name} {sign} {rng.randint(0, 5)}" for name in "ab" for sign in ("<", ">=", "==")
        ]
        return rng.choice([None, None, *rng.sample(tests, 3), "a + b > 4", rng.choice(flags)])

    def effects():
        return rng.choice(
            [[], [], ["a += 1"], ["a += 2"], ["b -= 1"], ["b -= 1", "a += 1"], ["a = b"]]
        )

    def shape():
        back = rng.choice(["hub", "hub", "hub", "out", "good"])
        ways = [
            (back, rng.choice([None, None, gate()]), *effects()) for _ in range(rng.randint(1, 2))
        ]
        return rng.choice([None, None, gate()]), effects(), ways

    shapes, dialogue = [shape(), shape()], {"hub": []}
    for flag in flags:
        shared, done, ways = shapes[rng.random() < 0.3]
        latch = rng.choice([*[f"{flag} = true"] * 30, f"{flag} = a > 1", f"{flag} = false"])
        dialogue["hub"].append((f"on_{flag}", f"not {flag} and ({shared or 1})", latch, *done))
        aside = (f"on_{flag}", f"not more_{flag}", f"more_{flag} = true")
        dialogue[f"on_{flag}"] = [*ways, *[aside] * (seed % 5 == 0)]
    dialogue["hub"].append(("out", gate()))
    for here, later in ("out", "late"), ("late", "last"):
        dialogue[here] = [(later, None, *effects()), (later, gate(), *effects())]
    dialogue["last"] = [("good", gate()), ("bad", gate()), ("good", f"a >= {rng.randint(3, 9)}")]
    world = {"rules": [{"id": "law", "forbids": "crime", "unless": gate() or "false"}]}
    counters = {"a": counter(0, 16, 0), "b": counter(-9, 9, 4)}
    flags += [f"more_{flag}" for flag in flags]
    story = spec(dialogue, flags=flags, counters=counters, world=world, characters=[])
    for way in (way for node in story["dialogue"] for way in node.get("options", [])):
        way["tags"] = ["crime"] * (rng.random() < 0.08)
    return story
