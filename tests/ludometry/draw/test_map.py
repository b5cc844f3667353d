"""The story map: everything is on it, nothing collides, and layers move nothing."""

import random
from itertools import combinations
from xml.etree import ElementTree as ET

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludometry as lm
from ludometry.draw.map.layout import layout
from tests.games.stories.generate import saga
from tests.ludometry.draw.maps import fog_harbour

STORY, LAYERS = fog_harbour()


def words(chart):
    return [text.text for text in ET.fromstring(lm.svg(chart)).iterfind(".//{*}text")]


def gap(place, point):
    """How far a point lies outside a node's box."""
    return max(abs(point[i] - place.centre[i]) - place.size[i] / 2 for i in (0, 1))


def check_geometry(chart):
    for a, b in combinations(chart.places, 2):
        assert any(abs(a.centre[i] - b.centre[i]) >= (a.size[i] + b.size[i]) / 2 for i in (0, 1))
    routed = [tuple(sorted(route[:2])) for route in chart.routes]
    assert sorted(routed) == sorted({tuple(sorted((k.source, k.target))) for k in chart.links})
    for upper, lower, curve in chart.routes:
        assert gap(chart.places[upper], curve[0]) < 3 and gap(chart.places[lower], curve[-1]) < 3


def test_fog_harbour_fits_a_column_with_every_node_and_mark_named():
    chart = lm.story_map(STORY, **LAYERS)
    check_geometry(chart)
    assert float(ET.fromstring(lm.svg(chart)).get("width")) <= 750
    marked = [*LAYERS["dead"], *(declaration.path[-1] for declaration in LAYERS["broken"])]
    named = [*(node.id for node in STORY.dialogue), *(e.label for e in STORY.endings), *marked]
    assert LAYERS["dead"] and {*named, "rule: curfew", "never available"} <= set(words(chart))
    colours = lm.ending_colours(STORY)
    fills = {place.name: place.fill for place in chart.places}
    assert fills == {node.id: colours.get(node.ending) for node in STORY.dialogue}


def test_width_is_flow():
    chart = lm.graph_map("", [("a", "b", 0.8), ("a", "b", 0.2), ("b", "c", 0.4)])
    lines = ET.fromstring(lm.svg(chart)).findall(".//*[@data-value]")
    per_flow = [float(line.get("stroke-width")) / float(line.get("data-value")) for line in lines]
    assert per_flow == pytest.approx([per_flow[0]] * 3)
    read = {m.label: m.value for m in lm.read_svg(lm.svg(lm.story_map(STORY, **LAYERS)))}
    assert read == pytest.approx(dict.fromkeys(LAYERS["dead"], 0) | dict(LAYERS["flow"]))


def test_layers_move_nothing():
    path = lm.sample(STORY, 1).walks[0].path
    bare, full = lm.story_map(STORY), lm.story_map(STORY, **LAYERS, path=path)
    assert bare.routes == full.routes and bare.marks == ()
    assert {link.name for link in full.links if link.on_path} == set(path)


def test_a_part_ends_in_stubs():
    chart = lm.story_map(STORY, nodes=["curfew", "patrol"])
    assert {place.name for place in chart.places if place.stub} == {"ropewalk", "roofs", "gangway"}


def test_a_node_that_nothing_reaches_is_shown_as_such():
    chart = lm.graph_map("", [("a", "b", 1), ("a", "c", 0), ("d", "b", 0)], start="a")
    assert {place.name for place in chart.places if place.unreached} == {"c", "d"}
    assert "not reached" in words(chart)


def test_a_misspelt_step_is_named():
    with pytest.raises(lm.InputError, match="no step 'grave.spaed'. Did you mean 'grave.spade'"):
        lm.story_map(STORY, dead=["grave.spaed"])
    with pytest.raises(TypeError, match="no matplotlib preview"):
        lm.preview(lm.story_map(STORY))


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(st.tuples(*[st.sampled_from("aaabcdefghijkl")] * 2), max_size=45))
def test_any_small_graph_is_drawn_whole_and_the_same_each_time(pairs):
    edges = [(a, b, 0.5, str(n)) for n, (a, b) in enumerate(pairs)]
    chart = lm.graph_map("", edges, start="a", dead=["0"])
    check_geometry(chart)
    assert sorted(lm.read_svg(lm.svg(chart))) == sorted(("flow", e[3], 0.5) for e in edges)
    layout.cache_clear()
    assert lm.graph_map("", edges, start="a", dead=["0"]) == chart


def test_a_thousand_nodes_are_drawn_whole():
    story = lm.load_story(saga())
    chart = lm.story_map(story)
    assert len(chart.places) == len(story.dialogue) >= 1000 and not chart.note
    assert {node.id for node in story.dialogue} <= set(words(chart))


def test_a_tangle_is_cut_and_says_so():
    dice = random.Random(1)
    edges = [(str(n), str(dice.randrange(1000))) for n in range(1000) for _ in range(3)]
    chart = lm.graph_map("", edges, start="0")
    assert "of 1000 nodes nearest the start" in chart.alt
    assert chart.note in words(chart) and len(chart.places) > 50
