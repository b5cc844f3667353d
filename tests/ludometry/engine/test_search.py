"""The engine's search gives the counts, odds and residual that the kernel defines."""

from collections import Counter
from functools import cache

import pytest

import ludometry as lm
from ludometry.kernel import exact
from ludometry.kernel.declarations import claims, passes
from ludometry.kernel.rules import rules_of
from ludometry.kernel.spec_player import SpecPlayer
from tests.games.stories import ways
from tests.games.stories.ways import SEEDS, case


@cache
def defined(seed):
    """A story's rules, its declarations, the odds of its endings and its witnesses."""
    story = case(seed)[0]
    rules = rules_of(story)
    declared = list(claims(story, rules))
    return rules, declared, exact.ending_odds(rules), [exact.witness(c, rules) for c in declared]


@pytest.mark.parametrize("way", ways.SEARCHING)
def test_state_counts(monkeypatch, way):
    ways.force(monkeypatch, way)
    for seed in ways.seeds(way):
        rules, counted = defined(seed)[0], lm.enumerate_states(case(seed)[0])
        nodes = [state.node for state in exact.reachable(rules)]
        assert counted.states == len(nodes), seed
        assert Counter(counted.by_node) == Counter(rules.nodes[node] for node in nodes), seed
        assert Counter(counted.terminal) == Counter(filter(None, (rules.endings[n] for n in nodes)))


@pytest.mark.parametrize("way", ways.SEARCHING + ways.SOLVING)
def test_odds(monkeypatch, way):
    ways.force(monkeypatch, way)
    for seed in ways.seeds(way):
        story, odds = case(seed)[0], defined(seed)[2]
        expected = {ending.id: float(odds.get(ending.id, 0)) for ending in story.endings}
        assert dict(lm.odds(story).endings) == pytest.approx(expected, abs=1e-9), seed


def offences(story, claim, path):
    """Whether each step of a path breaks a declaration, as the kernel plays it."""
    tests, run = {move.step: test for move, test in claim.tests.items()}, SpecPlayer(story).begin(0)
    for step in path:
        before = run.values
        run.take(run.options.index(step))
        yield step in tests and passes(tests[step], before, run.values)


@pytest.mark.parametrize("way", ["as usual", *ways.SEEKING])
def test_the_residual_and_its_witnesses(monkeypatch, way):
    ways.force(monkeypatch, way)
    for seed in SEEDS:
        story, (_, declared, _, paths) = case(seed)[0], defined(seed)
        result = lm.dissonance(story)
        assert result.residual == sum(path is not None for path in paths), seed
        for verdict, claim, path in zip(result.declarations, declared, paths, strict=True):
            assert verdict.status == ("kept" if path is None else "broken"), seed
            assert len(verdict.path or ()) == len(path or ()), seed
            assert not path or list(offences(story, claim, verdict.path))[-1], seed


def test_breaches():
    for seed in SEEDS:
        story = case(seed)[0]
        sample = lm.sample(story, 5, step_limit=8)
        for breach, claim in zip(lm.breaches(story, sample), defined(seed)[1], strict=True):
            broke = [
                number
                for number, walk in enumerate(sample.walks, 1)
                if claim.false_at_start or any(offences(story, claim, walk.path))
            ]
            assert (breach.walks, breach.first_walk) == (len(broke), min(broke, default=None)), seed
