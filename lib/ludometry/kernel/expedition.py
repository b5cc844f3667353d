"""An expedition: one deck against a row of enemies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import index

from ..base.kinds import need
from ..base.progress import progress
from ..spec.deck import Deck
from ..spec.logs import Encounter
from ..spec.ramp import plan_ramp
from .battle import battle
from .stream import Stream


@dataclass(frozen=True)
class Expedition:
    """A sequence of `Encounter` values, with the deck and the ramp of enemy health behind them."""

    deck: Deck = field(repr=False)
    seed: int
    #: `None` when the ramp was given enemy by enemy.
    step: int | None
    ramp: tuple[int, ...]
    encounters: tuple[Encounter, ...] = field(repr=False)

    def __iter__(self) -> Iterator[Encounter]:
        return iter(self.encounters)

    def __len__(self) -> int:
        return len(self.encounters)

    def __getitem__(self, number: int) -> Encounter:
        return self.encounters[number]


def expedition(
    deck: Deck,
    *,
    encounters: int | None = None,
    step: int | None = None,
    ramp: Iterable[int] | None = None,
    seed: int | None = None,
) -> Expedition:
    """Fight a row of battles, each at full health, and pay `rewardGold` for every win.

    Encounter k, counted from 0, has an enemy of `enemyHp + k * step` health, and the seed of
    the one before it advanced once. `encounters` and `step` default to the sample expedition
    file; `ramp`, a list of enemy healths, replaces both. A defeat does not end the expedition.

    >>> trip = lm.expedition(lm.load_deck(), ramp=[10, 1000])
    >>> [encounter.won for encounter in trip]
    [True, False]
    """
    need("deck", deck)
    step, healths = plan_ramp(deck, encounters, step, ramp)
    seed = deck.seed if seed is None else index(seed)
    stream, played = Stream(seed), []
    with progress("encounters", len(healths)) as advance:
        for health in healths:
            fight = battle(deck, seed=stream.state, enemy_hp=health)
            gold = deck.params.rewardGold if fight.won else 0
            played.append(
                Encounter(fight.won, fight.actions, gold, stream.state, health, fight.turn)
            )
            stream.next()
            advance(1)
    return Expedition(deck, seed, step, healths, tuple(played))
