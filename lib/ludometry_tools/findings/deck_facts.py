"""The measurements that a deck's findings are drawn from."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.shares import near
from ludometry.engine.decks.expeditions import Expeditions
from ludometry.kernel.expedition import Expedition
from ludometry.measures.ledger import Ledger, ledger
from ludometry.measures.seeds import OverSeeds, over_seeds
from ludometry.spec.ramp import run_of

from .model import Finding

#: What happens in most expeditions is a warning, and in this share of them a note.
MOST, SOME = 0.5, 0.05
#: So many expeditions are looked at battle by battle.
_WATCHED = 200


@dataclass(frozen=True)
class DeckFacts:
    """Many expeditions of a deck, whose file is called `name`, and their figures."""

    many: Expeditions
    budget: int | None = None
    name: str = ""

    @cached_property
    def watched(self) -> list[Expedition]:
        return [self.many[run] for run in range(min(len(self.many), _WATCHED))]

    @property
    def trip(self) -> Expedition:
        """The expedition from the deck's own seed."""
        return self.watched[0]

    @cached_property
    def ledger(self) -> Ledger:
        return ledger(self.trip, self.budget)

    @cached_property
    def seeds(self) -> OverSeeds:
        return over_seeds(self.many, self.budget)

    def field(self, *route: str | int) -> tuple[Place, ...]:
        """Where a field of the deck is written."""
        place = self.trip.deck._origin.place(*route) or (self.name and Place(self.name))
        return (place,) if place else ()

    def enemy(self, encounter: int = 0) -> tuple[Place, ...]:
        """Where the strength of an encounter is written."""
        deck = self.trip.deck
        if run_of(deck):
            return self.field("run", "encounters", encounter)
        alone = ("params", "enemyHp") if deck.params.enemyHp else ("enemy", "hp")
        return self.field(*alone) if deck.enemy else self.field("enemies")

    def shown(self, run: int, encounter: int) -> dict[str, Any]:
        """The fields of a finding that show one battle."""
        trip = self.many[run]
        encounter = min(encounter, len(trip) - 1)
        whose = "one such expedition" if run else "the deck's own expedition"
        return {
            "mark": f"Encounter {encounter} of {whose} (battle seed {trip[encounter].seed})",
            "battle": trip.battle(encounter),
        }


def sampled(finding: Finding, runs: int, usual: bool = True) -> Finding:
    """A finding `seen` in some of so many expeditions. Unless that is `usual`, it is a note."""
    count = finding.seen or 0
    marginal = near(count, runs, MOST)
    if not usual:
        finding = replace(finding, severity="note", title=f"{finding.title} on some seeds")
        marginal = marginal or count < SOME * runs or near(count, runs, SOME)
    return replace(finding, marginal=marginal)
