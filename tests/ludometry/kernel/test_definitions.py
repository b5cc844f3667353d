"""The kernel gives the answers of the tests' own references, which share no code with it."""

import ast
import re
from collections import Counter
from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given, settings

import ludometry as lm
from ludometry import kernel
from ludometry.kernel import exact
from ludometry.kernel.declarations import claims
from ludometry.kernel.rules import rules_of
from ludometry.kernel.spec_player import SpecPlayer
from ludometry.kernel.strategies import STRATEGIES
from ludometry.kernel.walks import walks_of
from tests.book.pages import ROOT
from tests.games.decks import reference
from tests.games.decks.games import POLICIES, specs
from tests.games.stories.generate import spec
from tests.games.stories.ways import SEEDS, case


def test_the_kernel_is_plain_python_and_reads_in_the_order_that_it_gives():
    order, folder = re.findall(r"`(\w+)`", kernel.__doc__), Path(kernel.__file__).parent
    assert sorted([*order, "__init__"]) == sorted(path.stem for path in folder.glob("*.py"))
    for place, name in enumerate(order):
        source = (folder / f"{name}.py").read_text("utf-8")
        assert not re.search("numpy|scipy", source), name
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ImportFrom) and node.level == 1:
                assert node.module in order[:place], f"{name} needs {node.module}"


@pytest.mark.parametrize("policy", POLICIES)
@settings(derandomize=True, deadline=None, max_examples=60)
@given(spec=specs())
def test_battles_and_expeditions(policy, spec):
    spec |= {"policy": policy}
    deck = lm.load_deck(spec)
    got = lm.battle(deck)
    assert (got.won, got.turn, got.actions, got.player_hp, got.enemy_hp) == reference.battle(
        spec, reference.cards_of(spec), spec["seed"], spec["params"]["enemyHp"]
    )
    trip = [(e.won, e.actions) for e in lm.expedition(deck, encounters=3, step=5)]
    assert [trip] == reference.expeditions(spec, [spec["seed"]], 3, 5)


def greedy(story, values, option, taken):
    after = story.after(option, values)
    return after["a"] + after["b"]


SCORES = {"random": None, "greedy": greedy, "cover": lambda story, values, option, taken: -taken}


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_walks(strategy):
    for seed in SEEDS:
        story, space = case(seed)
        walks = walks_of(SpecPlayer(story), STRATEGIES[strategy], lm.Stream(story.seed), 12)
        got = [(walk.path, walk.ending or walk.outcome) for walk in islice(walks, 8)]
        assert got == space.story.walks(8, 12, SCORES[strategy]), seed


def test_states_and_the_paths_to_them():
    for seed in SEEDS:
        story, space = case(seed)
        rules = rules_of(story)
        paths = exact.reachable(rules)
        assert [(rules.nodes[node], dict(values)) for node, values in paths] == space.states, seed
        assert list(map(len, paths.values())) == space.depth, seed
        assert list(map(space.follow, paths.values())) == list(range(len(paths))), seed


def test_odds():
    for seed in SEEDS:
        story, space = case(seed)
        odds = Counter(exact.ending_odds(rules_of(story)))
        for ending in story.endings:
            expected = space.chance(lambda _, to, s=space, e=ending: s.ending(to) == e.id)
            assert float(odds[ending.id]) == pytest.approx(expected, abs=1e-9), seed


def test_odds_by_hand():
    # p = 1/2 + p/6. The rest stops at the hut or circles in the reeds.
    marsh = {
        "cross": [("home",), ("marsh",)],
        "marsh": [("cross",), ("hut",), ("reeds",)],
        "hut": [],
        "reeds": [("reeds",)],
    }
    assert exact.ending_odds(rules_of(lm.load_story(spec(marsh)))) == {"home": Fraction(3, 5)}
    over = {"start": "a", "dialogue": [{"id": "a", "ending": "e"}], "endings": [{"id": "e"}]}
    assert exact.ending_odds(rules_of(lm.load_story(over))) == {"e": 1}


def test_witnesses():
    for seed in SEEDS:
        story, space = case(seed)
        rules = rules_of(story)
        paths = {(c.kind, c.id): exact.witness(c, rules) for c in claims(story, rules)}
        lengths = {key: len(path) for key, path in paths.items() if path is not None}
        assert lengths == space.shortest_breaks(), seed
        for key, path in paths.items():
            assert not path or key in space.exits[space.follow(path[:-1])][path[-1]][1], seed


def test_the_page_prints_every_file_in_that_order():
    page = (ROOT / "book/reference/kernel.md").read_text("utf-8")
    printed = re.findall(r"literalinclude} .*/kernel/(\w+)", page)
    assert printed == re.findall(r"`(\w+)`", kernel.__doc__)
