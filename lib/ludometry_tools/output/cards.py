"""Skill and the worth of cards, as JSON and as rows for a CSV file."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..measures.skill import Fight, Rate, Skill
from ..measures.worth import CardWorth, Change, Worth

Json = dict[str, Any]
SKILL_COLUMNS = ("encounter", "enemy_hp", "play", "win_probability", "low", "high", "exact")
WORTH_COLUMNS = ("card", "play", "change", "wins", "low", "high")


def _rates(rates: Mapping[str, Rate]) -> Json:
    return {
        name: {"win_probability": r.value, "interval": [r.low, r.high], "exact": r.exact}
        for name, r in rates.items()
    }


def _fight(fight: Fight) -> Json:
    return {
        "encounter": fight.encounter,
        "enemies": list(fight.enemies),
        "enemy_hp": fight.enemy_hp,
        "best_win_probability": fight.best.value,
        "best_is": "exact" if fight.best.exact else "lower bound",
        "best_interval": [fight.best.low, fight.best.high],
        "reason": fight.reason,
        "policies": _rates(fight.policies),
    }


def skill_json(found: Skill) -> Json:
    """The file's own fight, and then every one."""
    ramp = list(map(_fight, found.fights))
    whole = _rates(found.whole) or None
    return ramp[0] | {"runs": found.runs, "seed": found.seed, "ramp": ramp, "whole_run": whole}


def skill_rows(found: Skill) -> Iterator[tuple[Any, ...]]:
    for fight in found.fights:
        for name, rate in {"best": fight.best, **fight.policies}.items():
            yield fight.encounter, fight.enemy_hp, name, *rate


def _change(change: Change | None) -> Json | None:
    return change and {"wins": change.value, "interval": [change.low, change.high]}


def _worth(worth: Worth) -> Json:
    return {name: _change(change) for name, change in worth._asdict().items()}


def worth_json(found: CardWorth) -> Json:
    plain = "good_play", "naive_play", "reason", "seed", "encounters", "saturated"
    both = {"runs": found.runs, "health": found.health, "wins": found.wins}
    return {name: getattr(found, name) for name in plain} | {
        **{name: {"good": good, "naive": naive} for name, (good, naive) in both.items()},
        "cards": {
            card: {"good": _worth(worth), "naive": _worth(found.naive[card])}
            for card, worth in found.good.items()
        },
        "idle": list(found.idle),
        "always_taken": list(found.always_taken),
        "leaned_on": list(found.leaned_on),
        "favoured": list(found.favoured),
        "pairs": [
            {"cards": list(pair.cards), "gain": _change(pair.gain), "beyond": _change(pair.beyond)}
            for pair in found.pairs
        ],
    }


def worth_rows(found: CardWorth) -> Iterator[tuple[Any, ...]]:
    for card in found.good:
        for play, worth in ("good", found.good[card]), ("naive", found.naive[card]):
            yield from ((card, play, n, *change) for n, change in worth._asdict().items() if change)
