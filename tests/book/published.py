"""The published figures that are too distinctive to turn up in a text by chance."""

import json

from .pages import ROOT

PUBLISHED = json.loads((ROOT / "config" / "published.json").read_text("utf-8"))


def _distinctive(figures):
    return frozenset(str(figure) for figure in figures if figure > 100)


def _fitted():
    rhythm, endings = PUBLISHED["reward_rhythm"], PUBLISHED["ending_entropy"]
    figures = [
        *(rhythm[key] for key in ("actionsTotal", "densityPermille")),
        *(endings[key] for key in ("upper", "sampled", "enumerated", "normalized_permille")),
        *(endings[key] for key in ("floor_permille", "states")),
        *endings["shares_permille"],
        *(figure for row in endings["scale"] for figure in row[1:3]),
        PUBLISHED["warning_threshold"]["rate_permille"],
    ]
    return _distinctive(figures)


def _counts():
    endings = PUBLISHED["ending_entropy"]
    walks = [count for row in endings["scale"] for count in row[-1]]
    return _distinctive([endings["terminal_states"], *endings["terminal_counts"], *walks])


#: Those that the sample games were fitted to. The raw counts under them were not.
FITTED = _fitted()
HEADLINES = FITTED | _counts()
