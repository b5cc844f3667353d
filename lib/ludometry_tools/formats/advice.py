"""Advice on naming the endings, for any format that has a `Naming`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ludometry.base.checks import Check, soft
from ludometry.base.graphs import reached
from ludometry.base.words import listed
from ludometry.kernel.playable import Walk

from ..findings.facts import StoryFacts
from ..findings.model import Finding
from .naming import UNNAMED

#: How many names a sentence of advice lists.
SHOWN = 5


def every_ending_named(facts: StoryFacts) -> Iterator[Check | Finding]:
    """The claim that no walk ends without meeting something that names its ending."""
    claim = "every ending has a name"
    nodes = Counter(walk.node for walk in facts.sample.walks if walk.ending == UNNAMED)
    if not nodes:
        yield soft(claim, True)
        return
    evidence = f"{nodes.total()} walks count as {UNNAMED}; they ended in {listed(nodes, SHOWN)}"
    title = "Some walks end with no named ending"
    places = facts.places("node", *nodes)
    yield soft(claim, False, evidence)
    yield Finding(
        "warning", "naming", claim, title, f"{evidence}.", seen=nodes.total(), places=places
    )


def likely_endings(facts: StoryFacts, ended: Sequence[Walk], fewest: int) -> list[str]:
    """The nearest nodes before the closing one that `fewest` walks or more enter, but not all."""
    entered = Counter(node for walk in ended for node in walk.passed)
    distances = reached([ended[0].node], lambda node: facts.ways_in.get(node, ()))
    before = filter(distances.get, facts.outline.nodes)
    forks = [node for node in before if fewest <= entered[node] < len(ended)]
    least = min(map(distances.__getitem__, forks), default=0)
    nearest = [node for node in forks if distances[node] == least]
    return nearest if 1 < len(nearest) <= 2 * SHOWN else []
