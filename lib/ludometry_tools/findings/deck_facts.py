"""All that the rules ask about a deck."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.shares import near
from ludometry.base.words import share, some
from ludometry.engine.decks.expeditions import Expeditions
from ludometry.kernel.expedition import Expedition
from ludometry.measures.ledger import Ledger, ledger
from ludometry.measures.seeds import OverSeeds
from ludometry.spec.ramp import run_of

#: The share of dead actions, in permille, above which a design gets a warning. It is a policy.
DEAD_LIMIT = 250
#: What happens in most expeditions is a warning, and in this share of them a note.
MOST, SOME = 0.5, 0.05


@dataclass(frozen=True)
class DeckFacts:
    """A deck's own expedition, and the figures of `many`, of which it is the first."""

    trip: Expedition
    seeds: OverSeeds
    many: Expeditions | None = None
    budget: int | None = None
    dead_limit: int = DEAD_LIMIT
    name: str = ""

    @cached_property
    def ledger(self) -> Ledger:
        return ledger(self.trip, self.budget)

    def field(self, *route: str | int) -> tuple[Place, ...]:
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
        """The fields of a finding that show one battle, if its expedition is at hand."""
        if run and not self.many:
            return {}
        trip = self.many[run] if run and self.many else self.trip
        encounter = min(encounter, len(trip) - 1)
        whose = "one such expedition" if run else "the deck's own expedition"
        return {
            "mark": f"Encounter {encounter} of {whose} (battle seed {trip[encounter].seed})",
            "battle": trip.battle(encounter),
        }


def part(count: int, runs: int) -> str:
    return f"{'every one' if count == runs else share(count, runs)} of {some(runs, 'expedition')}"


def sampled(count: int, runs: int, most: bool = True) -> dict[str, Any]:
    """The fields of a finding that says `count` expeditions are most of them, or only some."""
    slight = not most and (count < SOME * runs or near(count, runs, SOME))
    return {"seen": count, "marginal": slight or near(count, runs, MOST)}
