"""What the kernel does not define, held to the plain interpreter on generated stories."""

from collections import Counter
from importlib import import_module

import pytest

import ludometry as lm
from tests.games.stories import ways
from tests.games.stories.ways import SEEDS, case


def stopped(space):
    return [state for state, exits in enumerate(space.exits) if not exits]


def test_the_generator_makes_every_kind_of_trouble():
    kinds = Counter()
    for story, space in map(case, SEEDS):
        kinds["dead end"] += any(not space.ending(state) for state in stopped(space))
        kinds["no way out"] += len(space.leading_to(stopped(space))) < len(space.states)
        kinds["wide"] += any(values.get("w69") for _, values in space.states)
        kinds["large"] += len(space.states) > 50
        kinds.update(kind for kind, _ in space.shortest_breaks())
        kinds["kept"] += len(space.shortest_breaks()) < len(story.characters) + 3
    assert len(kinds) == 9 and min(kinds.values()) >= 5, kinds


def check_traps(seed, explored):
    space, exact = case(seed)[1], lm.odds(explored)
    stuck = [state for state in stopped(space) if not space.ending(state)]
    assert {trap.nodes[0] for trap in exact.dead_ends} == {space.states[s][0] for s in stuck}
    for trap in exact.dead_ends:
        here = {state for state in stuck if space.states[state][0] == trap.nodes[0]}
        expected = 1 if 0 in here else space.chance(lambda _, to, here=here: to in here)
        assert trap.odds == pytest.approx(expected, abs=1e-9), seed
        assert space.follow(trap.path) in here
        assert len(trap.path) == min(space.depth[state] for state in here), seed
    hopeful = space.leading_to(stopped(space))
    doomed = space.chance(lambda _, to: to not in hopeful)
    assert sum(trap.odds for trap in exact.loops) == pytest.approx(doomed, abs=1e-9), seed
    for trap in exact.loops:
        assert space.follow(trap.path) not in hopeful
        assert space.states[space.follow(trap.path)][0] in trap.nodes


@pytest.mark.parametrize("way", ways.SEARCHING + ways.SOLVING)
def test_traps_and_decisions(monkeypatch, way):
    ways.force(monkeypatch, way)
    for seed in ways.seeds(way):
        explored = lm.explore(case(seed)[0])
        check_traps(seed, explored)
        check_decisions(seed, explored)


def test_shortest_paths():
    for story, space in map(case, SEEDS):
        depths = {}
        for state in filter(space.ending, stopped(space)):
            depths.setdefault(space.ending(state), space.depth[state])
        paths = lm.shortest_paths(story)
        assert {ending: len(path) for ending, path in paths.items()} == depths
        assert all(space.ending(space.follow(path)) == ending for ending, path in paths.items())


def test_the_way_to_each_node_and_through_each_step():
    for story, space in map(case, SEEDS):
        explored, nodes, steps = lm.explore(story), {}, {}
        for (node, _), depth, exits in zip(space.states, space.depth, space.exits, strict=True):
            nodes.setdefault(node, depth)
            steps = dict.fromkeys(exits, depth + 1) | steps
        for node, depth in nodes.items():
            path = explored.way_to(("node", node))
            assert (len(path), space.states[space.follow(path)][0]) == (depth, node)
        for step, depth in steps.items():
            *before, last = explored.way_to(("option", step))
            assert (len(before) + 1, last) == (depth, step)
            assert step in space.exits[space.follow(before)]


def test_coverage():
    for seed in SEEDS:
        story, space = case(seed)
        sample = lm.sample(story, 1, step_limit=2)
        covered = lm.coverage(story, sample)
        assert {item.id for item in covered.of("option", "seen")} == set(sample.walks[0].path)
        reachable = {
            "node": {node for node, _ in space.states},
            "option": {step for exits in space.exits for step in exits},
            "ending": set(map(space.ending, stopped(space))),
        }
        for item in covered.items:
            assert (item.status != "never") == (item.id in reachable[item.kind]), seed
            if item.status == "missed":
                assert item.odds == pytest.approx(chance_of(space, item), abs=1e-9), seed


def chance_of(space, item):
    def wanted(step, to):
        return (
            item.id
            == {"node": space.states[to][0], "option": step, "ending": space.ending(to)}[item.kind]
        )

    return space.chance(wanted)


def check_decisions(seed, explored):
    """They add up to the entropy."""
    odds, parts = list(lm.odds(explored).endings.values()), lm.decisions(explored)
    whole = lm.entropy([*odds, max(0, 1 - sum(odds))])
    assert whole - len(parts) <= sum(part.milli_bits for part in parts) <= whole, seed


def test_an_answer_under_a_tight_budget_is_right_or_unknown(monkeypatch):
    undecided = 0
    monkeypatch.setattr(import_module("ludometry.measures.dissonance"), "_WALKS", 1)
    for seed in SEEDS:
        story, space = case(seed)
        broken = space.shortest_breaks()
        for declaration in lm.dissonance(story, lm.Limits(states=4)).declarations:
            undecided += declaration.status == "undecided"
            if declaration.status != "undecided":
                is_broken = (declaration.kind, declaration.id) in broken
                assert (declaration.status == "broken") == is_broken, seed
                space.follow(declaration.path or ())
        counted = lm.enumerate_states(story, lm.Limits(states=4))
        assert counted.states == (len(space.states) if len(space.states) <= 4 else None)
    assert undecided
