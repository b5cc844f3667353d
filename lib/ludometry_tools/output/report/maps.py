"""The map of a story, or the reason that there is none."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from ludometry.base.words import a
from ludometry.draw.charts import Chart, Map
from ludometry.draw.map.graph import Edge, nearest_first
from ludometry.draw.map.story import marked, outline_map
from ludometry.kernel.playable import Outline
from ludometry.measures.coverage import traffic

from ...findings.facts import StoryFacts
from ...findings.stops import dead_ends
from .html import Part, folded, render

#: Past these a map is no longer something to read.
_MOST_NODES, _MOST_LINKS, _WIDEST = 100, 400, 1600
#: A story with more nodes than this is drawn by the wholes that they are parts of.
_MOST_PARTS = 30


def story_map(facts: StoryFacts) -> Iterator[Part]:
    chart = _chart(facts)
    if not isinstance(chart, Map) or chart.size[0] > _WIDEST:
        yield (
            "There is no map: the story is too wide or too tangled for one that could be read."
            " `lm.story_map(story, nodes=[...])` draws a part."
        )
    elif any(place.stub for place in chart.places):
        yield "The story is too large for one map."
        yield folded("The part nearest the start", render(chart))
    else:
        yield chart


def _chart(facts: StoryFacts) -> Chart | None:
    outline = _as_walked(facts)
    steps, noun = [step for _, _, step in outline.links], outline.noun
    box = {node: node for node in outline.nodes}
    flow, dead = None, []
    broken: dict[str, list[str]] = {}
    if None in steps or (facts.outline.links and len(steps) != len(outline.options)):
        if len(box) > _MOST_PARTS:
            box |= outline.parts
        outline = _by_boxes(outline, box)
        caption = (
            f"An arrow is {a(noun('link'))} as written, whether or not a walk took it. One that is"
            " worked out in play is not drawn."
        )
        if len(outline.nodes) < len(box):
            caption = f"A box stands for its parts too. {caption}"
    else:
        flow, walks = facts.exact.flow, len(facts.sample)
        width = "the exact number of times a random walk takes it"
        if facts.explored.guesses:
            width = "the number of times a random walk takes it, if every guess is even"
        if flow is None:
            flow = {step: times / walks for step, times in traffic(facts.sample).items()}
            width = "its traffic in the sample"
        caption = f"An arrow is {a(noun('option'))}, as wide as {width}."
        if facts.exact.loops:
            caption += " Nothing is counted inside a loop with no way out."
        dead = [item.id for item in facts.coverage.of("option", "never")]
        for declaration in facts.dissonance.broken if facts.dissonance else ():
            if declaration.path:
                broken.setdefault(declaration.path[-1], []).append(declaration.id)
    if not (nodes := _nearest(outline)):
        return None
    if len(nodes) < len(outline.nodes):
        caption = (
            f"Only the {len(nodes)} of {len(outline.nodes):,} nodes nearest the start. {caption}"
        )
    chart = outline_map(
        outline, flow, title=outline.title, nodes=nodes, dead=dead, broken=broken, caption=caption
    )
    reached = {box[i.id] for i in facts.coverage.of("node") if i.status in ("seen", "missed")}
    stuck = {box.get(finding.subject) or "" for finding in dead_ends(facts)}
    return marked(chart, stuck, set(outline.nodes) - reached)


def _as_walked(facts: StoryFacts) -> Outline:
    """The outline, with the links and the endings that it leaves out taken from the sample."""
    outline = facts.outline
    links: dict[tuple[str, str, str], None] = {}
    ended: dict[str, set[str]] = {}
    for walk in facts.sample.walks:
        if walk.ending is not None:
            ended.setdefault(walk.node, set()).add(walk.ending)
        steps = [] if outline.links else [outline.option_of(step) for step in walk.path]
        nodes = [outline.options[step].node if step in outline.options else "" for step in steps]
        for (source, target), step in zip(pairwise([*nodes, walk.node]), steps, strict=True):
            if source and target:
                links[source, target, step] = None
    finals = {node: min(names) for node, names in ended.items() if len(names) == 1}
    return replace(
        outline,
        endings=facts.endings.names,
        links=outline.links or tuple(links),
        finals={**finals, **outline.finals},
    )


def _by_boxes(outline: Outline, box: dict[str, str]) -> Outline:
    pairs = {(box.get(a, a), box.get(b, b)) for a, b, _ in outline.links}
    ends = {(box.get(node, node), ending) for node, ending in outline.finals.items()}
    shared = Counter(node for node, _ in ends)
    return replace(
        outline,
        nodes=tuple(dict.fromkeys(box.values())),
        start=box.get(outline.start or ""),
        links=tuple((a, b, None) for a, b in sorted(pairs) if a != b),
        finals={node: ending for node, ending in sorted(ends) if shared[node] == 1},
    )


def _nearest(outline: Outline) -> list[str]:
    """All the nodes if they are few enough, and otherwise those nearest the start."""
    if len(outline.nodes) <= _MOST_NODES and len(outline.links) <= _MOST_LINKS:
        return list(outline.nodes)
    edges = [Edge(source, target) for source, target, _ in outline.links]
    nodes = list(nearest_first(edges, [outline.start or outline.nodes[0]]))[: _MOST_NODES // 2]
    exits = Counter(edge.source for edge in edges)
    totals = accumulate(exits[node] for node in nodes)
    return [node for node, total in zip(nodes, totals, strict=True) if total <= _MOST_LINKS]
