"""What section 19 must say of a story, worked out with the reference interpreter alone."""

import math
import re
from collections import Counter
from functools import cache

import pytest

from tests.games.stories.reference import Space
from tests.ludometry_tools.output.report.games import HOSTILE, SHOWN

WALKS, QUICK_WALKS, ROWS, NODES = 20, 6, 15, 3
SETTINGS = {"WALKS": WALKS, "QUICK_WALKS": QUICK_WALKS, "ROWS": ROWS, "NODES": NODES}


def bits(weights):
    weights = [weight for weight in weights if weight > 1e-15]
    return int(1e-6 - 1000 * sum(w / sum(weights) * math.log2(w / sum(weights)) for w in weights))


def greedy(story, values, option, taken):
    after = story.after(option, values)
    return sum(after[c["id"]] - values[c["id"]] for c in story.spec.get("characters", []))


def cover(story, values, option, taken):
    return -taken


class Facts:
    def __init__(self, data):
        cast = [c | {"affinity": {"start": 0} | c["affinity"]} for c in data.get("characters", [])]
        world = data.get("world", {})
        world = world | {"rules": [{"unless": "false"} | rule for rule in world.get("rules", [])]}
        usual = {"seed": 1, "affinity": {"min": -100, "max": 100}, "metrics": {}}
        self.data = data = usual | data | {"characters": cast, "world": world}
        self.space = space = Space(data)
        given = {ending["id"]: ending.get("name", ending["id"]) for ending in data["endings"]}
        distinct = len(set(given.values())) == len(given)
        self.names = {e: name if distinct else f"{name} ({e})" for e, name in given.items()}
        self.steps = [
            f"{n['id']}.{o['id']}" for n in data["dialogue"] for o in n.get("options", [])
        ]
        self.walks = space.story.walks(WALKS)
        self.stops = Counter(stop for _, stop in self.walks)
        states = range(len(space.states))
        self.lost = set(states) - space.leading_to([s for s in states if space.ending(s)])
        self.odds = {ending: self.chance({"ending": ending}) for ending in self.names}
        self.trapped = 1.0 if 0 in self.lost else space.chance(lambda _, to: to in self.lost)

    def chance(self, wanted):
        def there(state):
            return wanted.items() <= self.space.story.nodes[self.space.states[state][0]].items()

        return 1.0 if there(0) else self.space.chance(lambda _, to: there(to))


def assert_reads_as(shown, odds):
    """A share may be rounded, but never to nothing or to everything."""
    if shown in ("0.0‰", "1000.0‰"):
        assert odds == pytest.approx(float(shown[:-1]) / 1000, abs=1e-12)
    elif shown[0] in "<>":
        assert 0 < odds < 1e-4 if shown == "<0.1‰" else 1 - 1e-4 < odds < 1
    else:
        assert float(shown[:-1]) == pytest.approx(1000 * odds, abs=0.0501)


def check_traps(sheet, facts):
    assert ("No playthrough is ever trapped" in sheet.text) == (not facts.lost)
    if facts.lost:
        share, places = re.search(
            r"walks, (\S+) are trapped, at (.*?)\.( |\n)", sheet.text
        ).groups()[:2]
        assert_reads_as(share, facts.trapped)
        named = [place for place in re.split(", | and ", places) if place != "elsewhere"]
        assert len(set(named)) == len(named) <= NODES
        assert set(named) <= {facts.space.states[state][0] for state in facts.lost}
        assert len(named) == NODES or "elsewhere" not in places


def check_endings(sheet, facts):
    counts = {name: facts.stops[ending] for ending, name in facts.names.items()}
    said = sheet.charts[f"Endings of {WALKS} walks"].caption.replace(SHOWN, HOSTILE)
    ended = sum(counts.values())
    assert f"reached an ending: {ended} of {WALKS}." in said
    assert ("no entropy" in said) == (not ended)
    assert ("only one" in said) == (ended > 0 and len(counts) == 1)
    several = ended > 0 and len(counts) > 1
    assert ("split evenly" in said) == (several and len(set(counts.values())) == 1)
    if len(set(counts.values())) > 1:
        top, most, bottom, least = re.search(
            r"from (.*) \((\d+)\) to (.*) \((\d+)\)", said
        ).groups()
        assert counts[top] == int(most) == max(counts.values())
        assert counts[bottom] == int(least) == min(counts.values())
    entropy = f"is {bits(counts.values())} milli-bits, of a possible {bits([1] * len(counts))}."
    assert (entropy in said) == several
    floor = facts.data["metrics"].get("ending_entropy_min_milli_bits")
    assert ("floor" in said) == (floor is not None)
    assert ("is not met" in said) == (bits(counts.values()) < (floor or 0))


def parts_of(facts):
    """Each node's part of the entropy, by following the odds forward a step at a time."""
    space = facts.space

    @cache
    def prospects(state):
        onward = [prospects(to) for to, _ in space.exits[state].values() if state not in facts.lost]
        if not onward:
            return {space.ending(state): 1.0}
        return {e: sum(p.get(e, 0) for p in onward) / len(onward) for e in set().union(*onward)}

    def doubt(state):
        return -1000 * sum(p * math.log2(p) for p in prospects(state).values())

    parts, here = Counter(), {0: 1.0}
    while here:
        before, here = here, Counter()
        for state in before.keys() - facts.lost:
            for to, _ in space.exits[state].values():
                flow = before[state] / len(space.exits[state])
                parts[space.states[state][0]] += flow * (doubt(state) - doubt(to))
                here[to] += flow
    return parts


def check_parts(sheet, facts):
    whole = bits([*facts.odds.values(), facts.trapped])
    assert int(re.search(r"whole (?:of|is) (\d+) milli-bits", sheet.text)[1]) == whole
    shown = {node: part for node, part, _ in sheet.rows("Node", "Settles (milli-bits)")}
    assert sum(shown.values()) <= whole
    assert ("no node settles" in sheet.text) == (not shown)
    without = f"trapped walks, the entropy would be {bits(facts.odds.values())}."
    assert (without in sheet.text) == bool(shown and facts.lost)
    try:
        parts = parts_of(facts)
    except RecursionError:  # the story can come round again, which this way cannot sum
        return
    largest = [part for _, part in parts.most_common(NODES) if part > 1 - 1e-6]
    assert list(shown.values()) == [int(part + 1e-6) for part in largest]
    assert all(int(parts[node] + 1e-6) == part for node, part in shown.items())


def check_gaps(sheet, facts, exact):
    story, taken = facts.space.story, {step for path, _ in facts.walks for step in path}
    to = {
        f"{n}.{o['id']}": o["to"]
        for n, node in story.nodes.items()
        for o in node.get("options", [])
    }
    entered = {facts.data["start"], *map(to.get, taken)}
    odds = {
        ("option", s): facts.space.chance(lambda step, _, s=s: step == s) for s in to.keys() - taken
    }
    odds |= {("node", node): facts.chance({"id": node}) for node in story.nodes.keys() - entered}
    odds |= {("ending", e): facts.odds[e] for e in facts.names if not facts.stops[e]}
    assert f"Options taken: {len(taken)} of {len(to)}." in sheet.text
    assert ("saw every node" in sheet.text) == (not odds)
    cut = f"cut off at the limit of 1,000 steps: {facts.stops['step_limit']}."
    assert cut in sheet.text if facts.stops["step_limit"] else "cut off" not in sheet.text
    rows = sheet.rows("Kind", "Id")
    assert len(rows) == min(len(odds), ROWS)
    assert len(odds) <= ROWS or f"And {len(odds) - ROWS} more." in sheet.text
    for kind, name, status, needed in rows:
        chance = odds[kind, name]
        known = "missed by the sample" if chance else "can never be reached"
        assert status == known or status == "undecided" and not exact
        assert (needed is None) == (not exact or not chance)
        if needed:
            assert (1 - chance) ** needed <= 0.05 + 1e-9 and (1 - chance) ** (
                needed - 1
            ) > 0.05 - 1e-9


def check_bible(sheet, facts):
    world, breaks = facts.data["world"], facts.space.shortest_breaks()
    base = len(facts.data["characters"]) + sum(
        len(world.get(k, ())) for k in ("rules", "lore", "enemies")
    )
    assert ("declares nothing" in sheet.text) == (not base)
    if not base:
        return
    broken, undecided, side = re.search(
        rf"broken: (\d+) of {base}(?:, with (\d+) undecided)?\."
        rf" That is (.*) the default threshold of {base // 4}\.",
        sheet.text,
    ).groups("0")
    assert int(broken) <= len(breaks) <= int(broken) + int(undecided)
    assert (
        side == ("over" if len(breaks) > base // 4 else "within")
        or int(undecided)
        and side == "perhaps over"
    )
    rows = sheet.rows("Verdict", "Kind")
    assert Counter(row[0] for row in rows) == Counter(broken=int(broken), undecided=int(undecided))
    assert [row[3] for row in rows].count("the start") == list(breaks.values()).count(0)
    found = {
        (step, kind)
        for exits in facts.space.exits
        for step, (_, all_) in exits.items()
        for kind, _ in all_
    }
    assert all((at, kind) in found for _, kind, _, at in rows if at not in (None, "the start"))


def check_edit(sheet, facts, exact):
    assert ("Nothing was edited" in sheet.text) == (not facts.steps)
    cut = re.search(r"Edited: (.*)\. With", sheet.text)[1] if facts.steps else None
    breaking = [row[3] for row in sheet.rows("Verdict", "Kind") if row[3] in facts.steps]
    assert cut == [*breaking, *facts.steps[-1:], None][0]
    dialogue = [
        node | {"options": [o for o in node.get("options", []) if f"{node['id']}.{o['id']}" != cut]}
        for node in facts.data["dialogue"]
    ]
    rows = {name: odds for name, *odds in sheet.rows("Ending", "Exact odds before")}
    assert ("no exact odds to compare" in sheet.text) == (not rows)
    assert exact or not rows
    if rows:
        after = Facts(facts.data | {"dialogue": dialogue})
        assert ("(trapped)" in rows) == bool(facts.lost or after.lost)
        for column, version in enumerate([facts, after]):
            assert_reads_as(rows.get("(trapped)", ["0.0‰"] * 2)[column], version.trapped)
            for ending, name in facts.names.items():
                assert_reads_as(rows[name][column], version.odds[ending])


def check_strategies(sheet, facts):
    stops = {
        name: Counter(stop for _, stop in facts.space.story.walks(QUICK_WALKS, score=score))
        for name, score in {"random": None, "greedy": greedy, "cover": cover}.items()
    }
    counts = {name: [each[e] for each in stops.values()] for e, name in facts.names.items()}
    rest = [QUICK_WALKS - sum(column) for column in zip(*counts.values(), strict=True)]
    shown = {name: row for name, *row in sheet.rows("Ending", *stops)}
    assert shown == counts | ({"(no ending)": rest} if any(rest) else {})
    widest = max(abs(count - row[0]) for row in counts.values() for count in row)
    assert ("No ending moves at all" in sheet.text) == (not widest)
    if widest:
        name, strategy = re.search(
            rf"further than (.*), by {widest} under (\w+)", sheet.text
        ).groups()
        assert abs(counts[name][list(stops).index(strategy)] - counts[name][0]) == widest


def check(sheet, data):
    facts, exact = Facts(data), "There are no exact odds, because" not in sheet.text
    assert exact or len(facts.space.states) > facts.data["metrics"]["state_budget"]
    assert ("nothing to split" in sheet.text) == (not exact)
    if exact:
        check_traps(sheet, facts)
        check_parts(sheet, facts)
    else:
        assert "trapped" not in sheet.text
    check_endings(sheet, facts)
    check_gaps(sheet, facts, exact)
    check_bible(sheet, facts)
    check_edit(sheet, facts, exact)
    check_strategies(sheet, facts)
