"""A deck's self-checks: that its figures mean what they say, and then its verdicts."""

from itertools import islice

from ludometry.base.checks import Check, hard
from ludometry.base.shares import need_permille
from ludometry.base.words import some
from ludometry.engine.decks.expeditions import only
from ludometry.kernel.expedition import Expedition, battle_seed, travel
from ludometry.kernel.rhythm import Rhythm, rhythm
from ludometry.measures.seeds import OverSeeds, over_seeds
from ludometry.spec.ramp import run_of

from .deck import deck_verdicts
from .deck_facts import DEAD_LIMIT, DeckFacts
from .model import as_checks


def rhythm_checks(trip: Expedition, *, dead_limit: int = DEAD_LIMIT) -> tuple[Check, ...]:
    """Four hard checks that a rhythm means what it says, and two soft ones on the design.

    The hard checks play the battles again. The soft ones ask for gold, and for a win with dead
    actions of at most `dead_limit` permille.

    >>> trip = lm.expedition(lm.load_deck(), ramp=[10, 1000])
    >>> [check.claim for check in lm.enforce(lm.rhythm_checks(trip))]
    ['the rewards last']
    """
    need_permille("dead_limit", dead_limit)
    checks = audits(trip)
    verdicts = deck_verdicts(DeckFacts(trip, _alone(trip), dead_limit=dead_limit))
    return (*checks, *as_checks(islice(verdicts, 2)))


def audits(trip: Expedition) -> tuple[Check, ...]:
    """The hard checks."""
    if not isinstance(trip, Expedition):
        raise TypeError(
            "these checks play the battles again, so they need an expedition, not a log"
        )
    beat = rhythm(trip)
    same = cards = dry = 0
    for number, (health, row) in enumerate(zip(trip.ramp, trip, strict=False)):
        seed, fight = battle_seed(trip.deck, trip.seed, number), trip.battle(number)
        same += row == (fight.won, fight.actions, row.gold, seed, health, fight.turn)
        cards += sum(len(turn.played) for turn in fight.log)
        dry = 0 if fight.won else dry + 1
    return (
        _grain(trip, beat),
        hard(
            "positions are reproducible",
            same == len(trip),
            f"{same} of {some(len(trip), 'encounter')} came out the same when played alone",
        ),
        hard(
            "the interval has a unit",
            sum(beat.gaps) + beat.dead_actions == cards,
            f"{sum(beat.gaps)} actions in gaps and {beat.dead_actions} dead;"
            f" {some(cards, 'card')} in the battle logs",
        ),
        hard(
            "the break is reported",
            beat.break_point == (len(trip) - dry if dry else None),
            _break(beat),
        ),
    )


def deck_checks(
    trip: Expedition,
    seeds: OverSeeds | None = None,
    *,
    budget: int | None = None,
    dead_limit: int = DEAD_LIMIT,
) -> tuple[Check, ...]:
    """Every check on a deck and its expedition: those of `rhythm_checks`, and further soft ones.

    They ask that the frustration budget holds, that each card is in the deck and can be paid
    for, and that no battle runs out of turns. Given `seeds`, they also ask that the rewards last
    and the budget holds in at least half of those expeditions.

    >>> tired = lm.changed(lm.load_deck(), params={"energy": 1})
    >>> warnings = lm.enforce(lm.deck_checks(lm.expedition(tired, ramp=[10])))
    >>> [check.claim for check in warnings]
    ['every card can be played']
    """
    need_permille("dead_limit", dead_limit)
    checks, budget = audits(trip), seeds.budget if seeds and budget is None else budget
    facts = DeckFacts(trip, seeds or _alone(trip, budget), None, budget, dead_limit)
    return (*checks, *as_checks(list(deck_verdicts(facts))[: None if seeds else -2]))


def _alone(trip: Expedition, budget: int | None = None) -> OverSeeds:
    return over_seeds(only(trip), budget)


def _grain(trip: Expedition, beat: Rhythm) -> Check:
    grain = trip.deck.params.rewardGold
    # Copied unchecked, so that a grain at its upper limit can still be raised.
    params = trip.deck.params.model_copy(update={"rewardGold": grain + 1})
    richer = trip.deck.model_copy(update={"params": params})
    gold = rhythm(travel(richer, None, trip.ramp, trip.seed, trip._chooser)).gold
    # An encounter of a run may name its own gold.
    run, wins = run_of(trip.deck), [number for number, e in enumerate(trip) if e.won]
    own = [run.encounters[number].gold if run else None for number in wins]
    usual, other = own.count(None), sum(filter(None, own))
    return hard(
        "the grain is consumed",
        (beat.gold, gold) == (other + usual * grain, other + usual * (grain + 1)),
        f"{some(beat.rewards, 'win')}: {beat.gold} gold at a rewardGold of {grain},"
        f" and {gold} at {grain + 1}",
    )


def _break(beat: Rhythm) -> str:
    if beat.break_point is None:
        return "there is none: the last encounter is won"
    health = beat.rows[beat.break_point].enemy_hp
    return f"nothing is won from encounter {beat.break_point} on, whose enemy has {health} health"
