"""The map of a story, or the reason that there is none."""

from collections.abc import Iterable
from dataclasses import replace

from ...base.words import some
from ...draw.charts import Chart
from ...draw.colours import ending_colours
from ...draw.map.graph import graph_map
from ...draw.map.story import story_map
from ...draw.map.values import Map
from ...findings.facts import StoryFacts
from ...measures.coverage import traffic
from ...spec.story import Story
from .layout import Section, figure, folded, prose

#: Past these a map is no longer something to read.
_MOST_NODES, _MOST_LINKS, _WIDEST = 100, 400, 1600
#: An ink story with more knots and stitches than this is drawn by its knots.
_MOST_STITCHES = 30


def map_section(facts: StoryFacts) -> Section:
    chart = _of_spec(facts.spec, facts) if facts.spec else _of_ink(facts)
    if isinstance(chart, Map) and chart.size[0] <= _WIDEST:
        if not any(place.stub for place in chart.places):
            return Section("map", "Map", [figure(chart)])
        opening = folded("The part nearest the start", figure(chart))
        return Section("map", "Map", [prose("The story is too large for one map."), opening])
    said = "There is no map: the story is too wide or too tangled for one that could be read."
    if facts.spec:
        said += " `lm.story_map(story, nodes=[...])` draws any part of it."
    return Section("map", "Map", [prose(said)])


def _nearest(start: str, links: Iterable[tuple[str, str]], every: Iterable[str]) -> list[str]:
    """All the nodes if they are few enough, and otherwise those nearest the start."""
    nodes, links = list(every), list(links)
    if len(nodes) <= _MOST_NODES and len(links) <= _MOST_LINKS:
        return nodes
    onward: dict[str, list[str]] = {}
    for source, target in links:
        onward.setdefault(source, []).append(target)
    queue, taken, room = [start], list[str](), _MOST_LINKS
    for node in queue:
        room -= len(onward.get(node, ()))
        if room < 0 or len(taken) == _MOST_NODES // 2:
            break
        taken.append(node)
        queue += [target for target in dict.fromkeys(onward.get(node, ())) if target not in queue]
    return taken


def _marked(chart: Chart, unreached: set[str]) -> Chart:
    """A map guesses from its arrows what is not reached, and here we know."""
    if not isinstance(chart, Map):
        return chart
    places = tuple(place._replace(unreached=place.name in unreached) for place in chart.places)
    return replace(chart, places=places)


def _of_spec(story: Story, facts: StoryFacts) -> Chart | None:
    links = [(node.id, option.to) for node in story.dialogue for option in node.options]
    if not (nodes := _nearest(story.start, links, facts.sample.outline.nodes)):
        return None
    broken: dict[str, list[str]] = {}
    for declaration in facts.dissonance.broken if facts.dissonance else ():
        if declaration.path:
            broken.setdefault(declaration.path[-1], []).append(declaration.id)
    flow, walks = facts.exact.flow, len(facts.sample)
    caption = "An arrow is an option, as wide as the exact number of times a random walk takes it."
    if flow is None:
        flow = {step: times / walks for step, times in traffic(facts.sample).items()}
        caption = "An arrow is an option, as wide as its traffic in the sample."
    elif facts.exact.loops:
        caption += " Nothing is counted inside a loop with no way out."
    if len(nodes) < len(story.dialogue):
        caption = (
            f"Only the {len(nodes)} of {len(story.dialogue):,} nodes nearest the start. {caption}"
        )
    dead = [item.id for item in facts.coverage.of("option", "never")]
    chart = story_map(story, flow=flow, dead=dead, broken=broken, nodes=nodes, caption=caption)
    return _marked(
        chart, {i.id for i in facts.coverage.of("node") if i.status in ("never", "unseen")}
    )


def _of_ink(facts: StoryFacts) -> Chart | None:
    outline = facts.sample.outline
    whole = len(outline.nodes) <= _MOST_STITCHES
    box = {node: node if whole else node.partition(".")[0] for node in outline.nodes}
    entered = {box[node] for node in box if facts.entered(node)}
    pairs = ((box.get(a, a), box.get(b, b)) for b, ways in facts.ways_in.items() for a in ways)
    links = sorted({(a, b) for a, b in pairs if a != b})
    start = box.get(outline.start or next(iter(box), ""))
    every = dict.fromkeys(box.values())
    if start is None or not (nodes := _nearest(start, links, every)):
        return None
    ended: dict[str, set[str]] = {}
    for walk in facts.sample.walks:
        if walk.ending is not None:
            ended.setdefault(box.get(walk.node, walk.node), set()).add(walk.ending)
    colours = ending_colours(list(facts.endings.names))
    caption = (
        f"A box is a knot{' or a stitch' if whole else ', with its stitches'}, and an arrow is a"
        " divert, tunnel or thread as written, whether or not a walk took it. Diverts through"
        " variables are not drawn."
    )
    if len(nodes) < len(every):
        caption = (
            f"Only the {len(nodes)} of {some(len(every), 'knot')} nearest the start. {caption}"
        )
    chart = graph_map(
        outline.title,
        links,
        start=start,
        nodes=nodes,
        endings={node: min(names) for node, names in ended.items() if len(names) == 1},
        colours=colours,
        caption=caption,
    )
    return _marked(chart, every.keys() - entered)
