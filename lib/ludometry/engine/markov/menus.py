"""The menus of a searched story, each with the moves that are made from it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...kernel.playable import Outline
from ..search.graph import Floats
from .state_graph import StateGraph


class MenuMoves(NamedTuple):
    """For each step, `moves` has its own and those of its twins, and how many share them."""

    node: str
    visits: float
    moves: dict[str, tuple[list[int], int]]

    def total(self, step: str, by_move: Floats) -> float:
        moves, sharers = self.moves[step]
        return float(by_move[moves].sum()) / sharers


def menus(state_graph: StateGraph, outline: Outline) -> Iterator[MenuMoves]:
    """In the story's order. Each has the options written in it, and any that were brought to it."""
    symmetries, visits = state_graph.symmetries, defaultdict[str, float](float)
    made: defaultdict[str, dict[str, list[int]]] = defaultdict(dict)
    for step in outline.options:
        made[outline.menu_of(step)][step] = []
    for location, flow in zip(state_graph.locations, state_graph.visits.tolist(), strict=True):
        visits[location.about] += flow * (location.kind == "menu")
    for number, transition in enumerate(state_graph.transitions):
        if (step := outline.option_of(transition.step or "")) in outline.options:
            made[state_graph.locations[transition.location].about].setdefault(step, []).append(
                number
            )
    for first in [
        first for first in made if first in outline.options and first not in outline.unchosen
    ]:
        own = ("option", first)
        alike = [name for _, name in symmetries.alike(own)] if symmetries.inside(own) else [first]
        moves = {}
        for step in dict.fromkeys([*made[first], *_brought(state_graph, made[first], alike)]):
            steps = [name for _, name in symmetries.alike(("option", step))]
            found = [n for menu in alike for twin in steps for n in made[menu].get(twin, ())]
            moves[step] = found, max(len(alike), len(steps))
        node = outline.options[first].node
        yield MenuMoves(node, sum(map(visits.__getitem__, alike)) / len(alike), moves)


def _brought(
    state_graph: StateGraph, steps: dict[str, list[int]], alike: list[str]
) -> Iterator[str]:
    """The twins of a hub's options, which the search may never have got as far as."""
    for step in steps if len(alike) == 1 else ():
        yield from (name for _, name in state_graph.symmetries.alike(("option", step)))
