"""The map of a story spec."""

from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import TYPE_CHECKING, SupportsFloat

from ...base.errors import InputError, Problem
from ...spec.story import Story
from ..charts import Chart
from ..colours import ending_colours
from .graph import graph_map

if TYPE_CHECKING:
    from ...measures.dissonance import Declaration


def story_map(
    story: Story,
    *,
    flow: Mapping[str, SupportsFloat] | None = None,
    dead: Collection[str] = (),
    broken: "Mapping[str, str | Iterable[str]] | Iterable[Declaration]" = (),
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
    alone. An unknown name is an `InputError`.

    >>> part = lm.story_map(lm.load_story(), nodes=["quay"], flow={})
    >>> [mark.value for mark in part.marks]
    [0, 0]
    """
    steps = {f"{n.id}.{o.id}": (n.id, o.to) for n in story.dialogue for o in n.options}
    every = [node.id for node in story.dialogue]
    path, part = tuple(path), every if nodes is None else list(nodes)
    broken = broken if isinstance(broken, Mapping) else _by_step(broken)
    layers = {"flow": flow or (), "dead": sorted(dead), "broken": broken, "path": path}
    problems = [p for name, given in layers.items() for p in _unknown(name, given, steps, "step")]
    problems += _unknown("nodes", part, set(every), "node")
    if problems:
        raise InputError(story.meta.title, problems)
    colours, labels = ending_colours(story), [ending.label for ending in story.endings]
    names = {e.id: e.label + f" ({e.id})" * (labels.count(e.label) > 1) for e in story.endings}
    return graph_map(
        story.meta.title if title is None else title,
        [(*ends, None if flow is None else flow.get(s, 0), s) for s, ends in steps.items()],
        start=story.start,
        nodes=part,
        endings={n.id: names[e] for e in names for n in story.dialogue if n.ending == e},
        colours={name: colours[ending] for ending, name in names.items()},
        dead=dead,
        broken=broken,
        path=path,
        caption=caption,
        alt=alt,
    )


def _by_step(declarations: "Iterable[Declaration]") -> dict[str, list[str]]:
    labels: dict[str, list[str]] = {}
    for declaration in declarations:
        if declaration.path:
            label = f"{declaration.kind}: {declaration.id}"
            labels.setdefault(declaration.path[-1], []).append(label)
    return labels


def _unknown(place: str, given: Iterable[str], known: Collection[str], kind: str) -> list[Problem]:
    problems = []
    for name in given:
        if name not in known:
            near = get_close_matches(name, sorted(known), 1)
            fix = f"Did you mean {near[0]!r}?" if near else ""
            problems.append(Problem(place, f"the story has no {kind} {name!r}", fix))
    return problems
