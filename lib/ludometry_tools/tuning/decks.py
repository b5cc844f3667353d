"""A deck as something to tune: its numbers, its win rate and its dead share."""

import math
from collections.abc import Sequence
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.shares import interval
from ludometry.base.work import spend
from ludometry.engine.decks.expeditions import expeditions
from ludometry.engine.decks.figures import figures
from ludometry.spec import edit
from ludometry.spec.deck import Deck
from ludometry.spec.flaws import Route
from ludometry.spec.ramp import run_of

from ..findings.assess import SLOWER, Assessment, assess_deck
from .knobs import Knob, SourceSnippet, knobs_of
from .patches import Texts, origin_of
from .spans import spans
from .tunable import Measurement, Tunable, independent_seed

#: The expeditions of an estimate, of a confirmation and of a check, under a quick policy.
_ESTIMATE, _CONFIRM, _CHECK = 4000, 40_000, 2000
#: No figure depends on these, or they are no part of the design.
_FIXED = {"format", "seed", "meta", "name", "name_zh", "id", "maxTurns"}
_FIXED |= {"rewardGold", "gold", "punishHp"}


class TunableDeck(Tunable):
    """A deck, whose figures are its `win` rate and its `dead` share."""

    noun = "figure"

    def __init__(self, deck: Deck, seed: int | None, runs: int | None, **plan: Any) -> None:
        self.game, self.seed, self.plan = deck, seed or deck.seed, plan
        origin = origin_of(deck)
        self.texts = {origin.file: origin.text}
        self.names = {"win": "win", "dead": "dead"}
        self.runs = runs or max(_CONFIRM // SLOWER.get(deck.policy, 1), 1000)
        self.knobs = []
        for (start, end, value), routes in spans(origin).items():
            names = frozenset(name for route in routes for name in _names(route))
            if value.isdecimal() and _FIXED.isdisjoint(names) and origin.text[start:end] == value:
                place = Place(origin.file, origin.text.count("\n", 0, start) + 1)
                self.knobs += knobs_of(SourceSnippet(place, start, end, value, "number", names), {})
        self._wanted = set(self.names)

    def ranked(self, wanted: Sequence[str]) -> list[Knob]:
        """The knobs in the file's order. From now on, an estimate has only these figures."""
        self._wanted = set(wanted)
        return self.knobs

    def loaded(self, changed: Texts) -> Deck:
        deck = super().loaded(changed)
        played: Deck = edit.changed(deck, policy=self.game.policy, seed=self.seed)
        played._origin = deck._origin
        return played

    def _sampled(self, deck: Deck, runs: int, seed: int, wanted: set[str]) -> Measurement:
        """The figures of some expeditions. A win is of the file's fight, or of a whole run."""
        whole = run_of(deck) is not None
        plan: Any = self.plan if whole or "dead" in wanted else {"encounters": 1}
        many = expeditions(deck, runs, seed=seed, **plan)
        spend(_work(deck, many.won.size))
        wins = int((many.won.all(axis=1) if whole else many.won[:, 0]).sum())
        found = {"win": 1000 * wins / runs}
        low, high = interval(wins, runs)
        spread = {"win": (1000 * low, 1000 * high)}
        if "dead" in wanted:
            shares = figures(many, 1, 1, None)["dead_share"]
            found["dead"] = mean = float(shares.mean())
            reach = 1.96 * shares.std() / math.sqrt(runs)
            spread["dead"] = max(0.0, float(mean - reach)), min(1000.0, float(mean + reach))
        return Measurement(found, runs, spread)

    def estimate(self, game: Deck) -> Measurement:
        runs = max(self.runs * _ESTIMATE // _CONFIRM, min(self.runs, 300))
        return self._sampled(game, runs, game.seed, self._wanted)

    def measured(self, game: Deck) -> Measurement:
        return self._sampled(game, self.runs, independent_seed(game.seed), set(self.names))

    def assessed(self, game: Deck) -> Assessment[Any]:
        runs = max(self.runs * _CHECK // _CONFIRM, min(self.runs, 100))
        assessment = assess_deck(game, runs=runs, **self.plan)
        spend(_work(game, runs * len(assessment.facts.trip.encounters)))
        return assessment


def _work(deck: Deck, battles: int) -> int:
    return 2000 + battles * SLOWER.get(deck.policy, 1 if deck.format == 1 else 5)


def _names(route: Route) -> set[str]:
    """Every stretch of a route's keys, such as `cards.strike` and `strike.damage`."""
    parts = [str(part + 1) if isinstance(part, int) else part for part in route]
    runs = (parts[a:b] for b in range(len(parts) + 1) for a in range(b))
    return {".".join(run) for run in runs if not run[0].isdecimal()}
