"""The map of a story, from its outline."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, SupportsFloat

from ...base.errors import InputError, Problem
from ...base.graphs import grouped
from ...engine.abilities import spec_of
from ...engine.walks.sampling import playable
from ...kernel.playable import DICE, ROLLS, Outline, Playable
from ...measures.dissonance import Declaration
from ...spec.hints import did_you_mean
from ...spec.normal_form import flattened
from ...spec.story import Story
from ..alt import described
from ..charts import Chart, Map
from ..colours import ending_labels
from .graph import graph_map


def story_map(
    story: Story | Playable,
    *,
    flow: Mapping[str, SupportsFloat] | None = None,
    dead: Collection[str] = (),
    broken: Mapping[str, str | Iterable[str]] | Iterable[Declaration] = (),
    path: Iterable[str] = (),
    nodes: Iterable[str] | None = None,
    title: str | None = None,
    caption: str = "",
    alt: str = "",
) -> Chart:
    """A story from top to bottom: a box for each node and an arrow for each option.

    Each further argument adds a layer and moves nothing. `flow` is the expected number of times
    that a walk takes each step, drawn as width; a step left out has none. `dead` steps are never
    available. `broken` is a dissonance's `broken`, each marked at the last step of its witness,
    or labels by step. `path` is a playthrough to highlight, and `nodes` draws a part of the story
    alone. An unknown name is an `InputError`. For a story that is no spec, the arrows are the
    `links` of its outline, so an option that stays within its node has none.

    >>> part = lm.story_map(lm.load_story(), nodes=["quay"], flow={})
    >>> [mark.value for mark in part.marks]
    [0, 0]
    """
    outline, spec = playable(story).outline, spec_of(story)
    path, part = tuple(path), outline.nodes if nodes is None else list(nodes)
    broken = broken if isinstance(broken, Mapping) else by_step(broken)
    layers = {"flow": flow or (), "dead": sorted(dead), "broken": broken, "path": path}
    problems = [
        Problem(layer, f"the story has no step {step!r}", did_you_mean(step, outline.options))
        for layer, steps in layers.items()
        for step in steps
        if outline.option_of(step) not in outline.options and not step.startswith((DICE, ROLLS))
    ]
    problems += [
        Problem("nodes", f"the story has no node {node!r}", did_you_mean(node, outline.nodes))
        for node in sorted(set(part) - set(outline.nodes))
    ]
    if problems:
        raise InputError(outline.title, problems)
    words = {"title": outline.title if title is None else title, "caption": caption, "alt": alt}
    stuck = [site.id for site in flattened(spec) if not (site.steps or site.ending)] if spec else ()
    taken = map(outline.option_of, path)
    chart = outline_map(outline, flow, nodes=part, dead=dead, broken=broken, path=taken, **words)
    return marked(chart, stuck, alt=alt)


def outline_map(outline: Outline, flow: Mapping[str, SupportsFloat] | None, **layers: Any) -> Chart:
    """The map of an outline. `layers` are passed to `graph_map`."""
    endings = *outline.endings, *outline.finals.values()
    names, colours = ending_labels({each: outline.endings.get(each, each) for each in endings})
    order = {ending: number for number, ending in enumerate(names)}
    finals = sorted(outline.finals.items(), key=lambda final: order[final[1]])
    return graph_map(
        edges=[
            (source, target, None if flow is None or not step else flow.get(step, 0), step or "")
            for source, target, step in outline.links
        ],
        start=outline.start or next(iter(outline.nodes), None),
        endings={node: names[ending] for node, ending in finals},
        colours=colours,
        **layers,
    )


def marked(
    chart: Chart, stuck: Collection[str], unreached: Collection[str] | None = None, alt: str = ""
) -> Chart:
    """A map with its dead ends marked and, if they are known, exactly its `unreached` nodes."""
    assert isinstance(chart, Map)
    places = tuple(
        place._replace(
            stuck=place.name in stuck and not place.stub,
            unreached=place.unreached if unreached is None else place.name in unreached,
        )
        for place in chart.places
    )
    return described(replace(chart, places=places), chart.title, chart.caption, alt)


def by_step(declarations: Iterable[Declaration]) -> dict[str, list[str]]:
    """The labels of some broken declarations, by the last step of each one's witness."""
    return grouped((d.path[-1], f"{d.kind}: {d.id}") for d in declarations if d.path)
