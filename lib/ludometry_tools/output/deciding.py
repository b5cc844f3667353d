"""Choices, length and proposed edits, as plain data for JSON."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from ludometry.base.errors import Place
from ludometry.output.endings import guesses_json

from ..measures.choices import Choices
from ..measures.length import Length
from ..tuning.proposals import Proposal, Tuning
from .findings import findings_json


def _at(place: Place | None) -> dict[str, Any]:
    return {"file": place and place.file, "line": place and place.line}


def choices_json(found: Choices, locate: Callable[[str], Place | None]) -> dict[str, Any]:
    """`locate` finds an option by its step."""
    menus = [
        vars(menu)
        | _at(locate(menu.options[0].step))
        | {"options": [vars(option) for option in menu.options]}
        for menu in found.menus
    ]
    own = {ending: list(map(asdict, each)) for ending, each in (found.closings or {}).items()}
    closings = None if found.closings is None else own
    return vars(found) | {
        "menus": menus,
        "closings": closings,
        "guesses": guesses_json(found.guesses),
    }


def length_json(found: Length) -> dict[str, Any]:
    sample = found.sample
    return {
        "unit": found.unit,
        "pace": found.pace,
        "script": found.script,
        "whole": found.whole,
        "playthrough": found.playthrough and asdict(found.playthrough),
        "by_ending": {ending: span and asdict(span) for ending, span in found.by_ending.items()},
        "seen_permille": found.seen,
        "costly": [
            {key: value for key, value in vars(each).items() if key != "place"} | _at(each.place)
            for each in found.costly
        ],
        "plan": asdict(found.plan),
        "strategy": sample.strategy,
        "seed": sample.seed,
        "sample_n": len(sample),
    }


def _proposal(each: Proposal) -> dict[str, Any]:
    return {
        "edits": each.edits,
        "changes": [_at(c.place) | {"before": c.before, "after": c.after} for c in each.changes],
        "figures": each.figures,
        "intervals": each.intervals,
        "trials": each.trials,
        "adds": findings_json(each.adds),
    }


def tuning_json(found: Tuning) -> dict[str, Any]:
    return vars(found) | {
        "targets": list(map(asdict, found.targets)),
        "before": _proposal(found.before),
        "proposals": list(map(_proposal, found.proposals)),
        "refused": list(map(_proposal, found.refused)),
        "nearest": found.nearest and _proposal(found.nearest),
    }
