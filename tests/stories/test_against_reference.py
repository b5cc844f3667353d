"""Generated stories give the same answers as the plain interpreter."""

from collections import Counter
from functools import cache

import pytest

import ludometry as lm
from ludometry.engine import loops, sets, solvers, sweep, witness
from ludometry.kernel import strategies
from tests.stories.generate import tangle
from tests.stories.reference import Reference, Space

SEEDS = range(200)


@cache
def case(seed):
    data = tangle(seed)
    return lm.load_story(data), Space(data)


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


def greedy(story, values, option, taken):
    after = story.after(option, values)
    return after["a"] + after["b"]


@pytest.mark.parametrize(
    ("strategy", "score"),
    [
        ("random", None),
        (lambda *args: strategies.random(*args), None),
        ("greedy", greedy),
        ("cover", lambda story, values, option, taken: -taken),
    ],
    ids=["random", "random by the general loop", "greedy", "cover"],
)
def test_samples(strategy, score):
    for seed in SEEDS:
        walks = lm.sample(case(seed)[0], 8, strategy, step_limit=12).walks
        expected = Reference(tangle(seed)).walks(8, 12, score)
        assert [(walk.path, walk.ending or walk.outcome) for walk in walks] == expected, seed


def check_counts(seed):
    story, space = case(seed)
    counted = lm.enumerate_states(story)
    assert Counter(counted.by_node) == Counter(node for node, _ in space.states), seed
    assert Counter(counted.terminal) == Counter(filter(None, map(space.ending, stopped(space))))


def check_odds(seed):
    story, space = case(seed)
    exact = lm.odds(story)
    for ending, odds in exact.endings.items():
        expected = space.chance(lambda _, to, ending=ending: space.ending(to) == ending)
        assert odds == pytest.approx(expected, abs=1e-9), seed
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


def check_declarations(seed):
    story, space = case(seed)
    result = lm.dissonance(story)
    assert not result.undecided
    assert {(d.kind, d.id): len(d.path) for d in result.broken} == space.shortest_breaks(), seed
    for broken in result.broken:
        if broken.path:
            _, breaks = space.exits[space.follow(broken.path[:-1])][broken.path[-1]]
            assert (broken.kind, broken.id) in breaks, seed


@pytest.mark.parametrize("check", [check_counts, check_odds, check_declarations])
def test_exact_answers(check):
    for seed in SEEDS:
        check(seed)


@pytest.mark.parametrize("limit", ["_NEARBY_STATES", "_LONG_STORY"], ids=["each", "together"])
def test_declarations_by_sweeping(monkeypatch, limit):
    monkeypatch.setattr(witness, limit, 0)
    for seed in SEEDS:
        check_declarations(seed)


@pytest.mark.parametrize("solver", ["factors", "iteration", "elimination"])
def test_each_solver_of_loops(monkeypatch, solver):
    monkeypatch.setattr(loops, "_POURS", 0)
    if solver == "iteration":
        monkeypatch.setattr(solvers, "_THIN", -1)
    if solver == "elimination":
        monkeypatch.setattr(solvers, "_UNACCOUNTED", 0)
    for seed in SEEDS:
        check_odds(seed)
        check_decisions(seed)


def test_small_chunks_and_colliding_digests(monkeypatch):
    digest = sets._digest
    monkeypatch.setattr(sweep, "_CHUNK", 3)
    monkeypatch.setattr(sets, "_digest", lambda states: digest(states) % 2)
    for seed in SEEDS[:80]:
        check_counts(seed)
        check_odds(seed)


def test_shortest_paths():
    for story, space in map(case, SEEDS):
        depths = {}
        for state in filter(space.ending, stopped(space)):
            depths.setdefault(space.ending(state), space.depth[state])
        paths = lm.shortest_paths(story)
        assert {ending: len(path) for ending, path in paths.items()} == depths
        assert all(space.ending(space.follow(path)) == ending for ending, path in paths.items())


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


def check_decisions(seed):
    story, _ = case(seed)
    explored = lm.explore(story)
    odds, parts = list(lm.odds(explored).endings.values()), lm.decisions(explored)
    whole = lm.entropy([*odds, max(0, 1 - sum(odds))])
    assert whole - len(parts) <= sum(part.milli_bits for part in parts) <= whole, seed


def test_decisions_add_up_to_the_entropy():
    for seed in SEEDS:
        check_decisions(seed)


def test_an_answer_under_a_tight_budget_is_right_or_unknown():
    undecided = 0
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
