"""Targets: the bounds that a game's figures are to lie within, and their parser."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ludometry.base.errors import InputError, Problem
from ludometry.spec.hints import did_you_mean

_TARGET = re.compile(r"\s*(.+?)\s*(>=|<=|==?|[<>≥≤])\s*([0-9]{1,9}(?:\.[0-9]{1,9})?)\s*(‰?)\s*")
#: What rounding may add to a figure, in permille.
_EPSILON = 1e-6

Figures = Mapping[str, float]


@dataclass(frozen=True)
class Target:
    """A figure, and the `least` and `most` that it may be, in permille."""

    name: str
    least: float
    most: float

    def __str__(self) -> str:
        if self.least <= 0 or self.most >= 1000:
            side, bound = ("most", self.most) if self.least <= 0 else ("least", self.least)
            return f"{self.name} at {side} {round(bound, 4):g}‰"
        return f"{self.name} from {self.least:g} to {self.most:g}‰"

    def error(self, figures: Figures) -> float:
        """How far above it a figure is; below, if negative."""
        value = figures.get(self.name, 0.0)
        return value - min(max(value, self.least - _EPSILON), self.most + _EPSILON)


def _is_fraction(parts: re.Match[str]) -> bool:
    """Whether a target looks like a share of 1, as `win=0.7` and `win=1` do."""
    _, sign, number, unit = parts.groups()
    at_all = number == "1" and sign[0] != "="
    return 0 < float(number) <= 1 and not unit and not at_all


def parsed(
    written: Iterable[str], within: float, names: Mapping[str, str], noun: str, source: str
) -> tuple[Target, ...]:
    """Targets from their text. `names` has each that may be used, with the figure it means."""
    found, problems = dict[str, Target](), []
    known = {name.casefold(): figure for name, figure in names.items()} | dict(names)
    for text in written:
        if not (parts := _TARGET.fullmatch(text)) or float(parts[3]) > 1000 or _is_fraction(parts):
            fix = "Write NAME=150, NAME>=150 or NAME<=150, in permille from 0 to 1000:"
            fix += " 70% or 0.7 is 700. For one in a thousand or less, add the sign: 0.7‰."
            problems.append(Problem("target", f"{text!r} is no target", fix))
        elif not (name := known.get(parts[1]) or known.get(parts[1].casefold())):
            fix = did_you_mean(parts[1], dict.fromkeys(names.values()))
            problems.append(Problem("target", f"there is no {noun} {parts[1]!r}", fix))
        else:
            sign, value = parts[2], float(parts[3])
            old = found.get(name, Target(name, 0, 1000))
            strict = -2 * _EPSILON if sign in ("<", ">") else 0.0
            gap = within if sign[0] == "=" else strict
            least = 0 if sign[0] in "<≤" else value - gap
            most = 1000 if sign[0] in ">≥" else value + gap
            found[name] = both = Target(name, max(old.least, least), min(old.most, most))
            if both.least > both.most:
                problems.append(
                    Problem("target", f"nothing could meet all that is asked of {name}")
                )
    if not (found or problems):
        problems.append(Problem("target", "none is given", "Write one, as in NAME=150."))
    if noun == "ending" and sum(target.least for target in found.values()) > 1000 + _EPSILON:
        problems.append(Problem("target", "these endings would add up to more than 1000‰"))
    if problems:
        raise InputError(source, problems)
    return tuple(found.values())
