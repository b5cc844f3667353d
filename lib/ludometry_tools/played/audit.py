"""A bible held against a story that has to be played: by a search, and then by a sample."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ludometry.base.work import Budget
from ludometry.engine.analysis.control_flow import Contradicted, Label, Unclear
from ludometry.engine.limits import Limits
from ludometry.engine.markov.state_graph import Transition
from ludometry.engine.walks.sampling import sample as take_sample
from ludometry.kernel.playable import Guess, Path, Playable, Walk

from ..bible.assertions import Assertion, Missing, Seen, Violation
from .guesses import avoidable, made
from .result import PlayedResult
from .search import search
from .space import Space, space_of

#: A variable that has left its range may go on for ever, so it is not watched for long after.
_PATIENCE = 2000
#: The most places at which one declaration is shown to be broken.
_MOST_BREAKS = 200
_WALKS = 2000


class Break(NamedTuple):
    """A route that ends with an offence, and the answers to the declaration's test there."""

    offence: Violation
    path: Path
    answers: tuple[tuple[str, object], ...]


@dataclass
class Audit:
    """With no `breaks` and no `reason`, it is kept. With both, a shorter path may exist."""

    breaks: list[Break] = field(default_factory=list)
    #: For each break that a playthrough comes to only by guesses, those on its path.
    guesses: dict[Violation, tuple[Guess, ...]] = field(default_factory=dict)
    reason: str | None = "it was not searched"
    missing: list[Missing] = field(default_factory=list)


def audited(
    game: Playable, watched: Sequence[Assertion], limits: Limits, walks: Sequence[Walk] | None
) -> dict[Assertion, Audit]:
    """What is left open is searched again by itself, since fewer questions need fewer states."""
    audits, budget = {each: Audit() for each in watched}, limits.played_budget()
    pending = list(watched)
    try:
        while pending:
            space = space_of(game, pending)
            for each in pending:
                audits[each].missing = space.missing(each, None)
            known = [each for each in pending if not any(m.blinds for m in audits[each].missing)]
            if known == pending:
                with budget.share(0.7):
                    known = _search(space, limits, audits)
            pending, before = known, pending
            if pending == before:
                break
    except Unclear as error:
        if isinstance(error, Contradicted):
            pending = [each for each in watched if not audits[each].breaks]
        for each in pending:
            audits[each].reason = str(error)
    if pending := [each for each in pending if audits[each].reason]:
        if walks is None:
            with limits.budget(1 / 4):
                walks = take_sample(game, _WALKS).walks
        _follow(game, pending, walks, limits.budget(1 / 2), audits)
    return audits


def _search(space: Space, limits: Limits, audits: dict[Assertion, Audit]) -> list[Assertion]:
    """Gives those that are still undecided."""
    ahead = space.ahead(None)
    for each in space.watched:
        if not ahead(("watched", each)):
            audits[each].reason = space.unsure(each)
    if not any(ahead(("watched", each)) for each in space.watched):
        return []
    found = search(space, limits, _out_of_range)
    seen = [about for kind, about in found.part.moves if kind == "broken"]
    pending, state_graph = [], found.part
    for each in space.watched:
        audit = audits[each]
        ways = [
            (found.part.transitions_to(("broken", s)), s) for s in seen if s.offence.watched is each
        ]
        ways.sort(
            key=lambda way: (len(way[0]) + bool(way[1].offence.step), str(way[1].offence[1:]))
        )
        audit.breaks = [
            _shown(space, *way) for way in ways[: 1 if each.kind == "domain" else _MOST_BREAKS]
        ]
        for turns, one in ways[: len(audit.breaks)]:
            moves = [
                m
                for _, s in ways
                if s.offence == one.offence
                for m in state_graph.moves["broken", s]
            ]
            if made(turns) and avoidable(
                state_graph, np.isin(state_graph.graph.steps.moves, moves)
            ):
                audit.guesses[one.offence] = made(turns)
        if ways:
            audit.reason = found.reason if _may_be_nearer(found, len(ways[0][0])) else None
        elif found.ahead(("watched", each)):
            audit.reason = found.reason or found.doubts[0].why
            pending.append(each)
        else:
            audit.reason = space.unsure(each)
        if not found.reason:
            audit.missing = space.missing(each, set(found.part.moves))
    return pending


def _out_of_range(met: set[Label], states: int) -> bool:
    asked = states > _PATIENCE and not states % 16
    return asked and any(k == "broken" and s.offence.watched.kind == "domain" for k, s in met)


def _may_be_nearer(found: PlayedResult, turns: int) -> bool:
    unsearched = found.part.where(lambda spot: spot.kind == "open")
    return bool((found.part.paths.depth[unsearched] < turns).any())


def _shown(space: Space, turns: list[Transition], seen: Seen) -> Break:
    step = seen.offence.step
    path, met = space.played([*turns, *([Transition(step, frozenset(), 0)] if step else [])])
    again = [about for kind, about in met[len(turns) - 1] if kind == "broken" and about == seen]
    if not again:
        raise RuntimeError(f"a path that should break {seen.offence.watched.id} does not")
    return Break(seen.offence, path, again[0].answers)


def _follow(
    game: Playable,
    watched: Sequence[Assertion],
    walks: Sequence[Walk],
    budget: Budget,
    audits: dict[Assertion, Audit],
) -> None:
    try:
        space = space_of(game, watched)
    except Unclear:
        return
    shortest, met = dict[Violation, Break](), set[Label]()
    for walk in walks:
        for found in breaks_in(space, walk, met):
            guesses = audits[found.offence.watched].guesses
            guesses[found.offence] = guesses.get(found.offence, walk.guesses) and walk.guesses
            if len(found.path) < len(shortest.setdefault(found.offence, found).path):
                shortest[found.offence] = found
        if budget.passed():
            break
    for each in watched:
        own = (found for found in shortest.values() if found.offence.watched is each)
        breaks = sorted(own, key=lambda found: len(found.path))
        audits[each].breaks = breaks[: 1 if each.kind == "domain" else _MOST_BREAKS]
        audits[each].missing = [
            m for m in space.missing(each, met) if m.blinds or m in audits[each].missing
        ]


def breaks_in(space: Space, walk: Walk, met: set[Label] | None = None) -> Iterator[Break]:
    """What one walk of a sample breaks, by what it is told and by the options that it takes."""
    run = space.sampled(walk.dice)
    for length, step in enumerate((*walk.path, None)):
        labels = space.met(run)
        if met is not None:
            met |= labels
        for seen in (about for kind, about in labels if kind == "broken"):
            own = seen.offence.step
            if own is None or step and own == space.outline.option_of(step):
                path = walk._replace(path=walk.path[: length + bool(own)]).route
                yield Break(seen.offence, path, seen.answers)
        if step is not None:
            if step not in run.options:
                raise ValueError(f"this is a sample of another story: {step!r} is not available")
            run.take(run.options.index(step))
