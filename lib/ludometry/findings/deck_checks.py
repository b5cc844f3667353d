"""Hard checks and soft warnings for any deck."""

from ..base.checks import Check, hard, soft
from ..base.words import some
from ..kernel.battle import battle
from ..kernel.expedition import Expedition, expedition
from ..kernel.frustration import frustration
from ..kernel.rhythm import Rhythm, rhythm
from ..kernel.stream import advance
from ..measures.seeds import OverSeeds
from ..spec.deck import Deck

#: The share of dead actions, in permille, above which a design gets a warning. It is a policy.
DEAD_LIMIT = 250


def rhythm_checks(trip: Expedition, *, dead_limit: int = DEAD_LIMIT) -> tuple[Check, ...]:
    """Four hard checks that a rhythm means what it says, and two soft ones on the design.

    The hard checks play the battles again. The soft ones ask for gold, and for a win with dead
    actions of at most `dead_limit` permille.

    >>> trip = lm.expedition(lm.load_deck(), ramp=[10, 1000])
    >>> [check.claim for check in lm.enforce(lm.rhythm_checks(trip))]
    ['the rewards last']
    """
    beat = rhythm(trip)
    same = cards = dry = 0
    for number, (health, row) in enumerate(zip(trip.ramp, trip, strict=True)):
        seed = advance(trip.seed, number)
        fight = battle(trip.deck, seed=seed, enemy_hp=health)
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
        soft(
            "the expedition pays",
            beat.gold > 0,
            f"{beat.gold} gold from {some(beat.rewards, 'win')}",
        ),
        soft(
            "the rewards last",
            # With no card played, no action is dead either.
            beat.rewards > 0 and beat.dead_share <= dead_limit,
            f"{beat.dead_actions} of {some(beat.actions, 'action')} are dead:"
            f" {beat.dead_share}‰ against a limit of {dead_limit}‰"
            + ("" if beat.rewards else "; nothing is won"),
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
    strain = frustration(trip, seeds.budget if seeds and budget is None else budget)
    story = f"frustration peaks at {strain.peak} against a budget of {strain.budget}"
    if strain.out_action is not None:
        story += f", which runs out at action {strain.out_action}"
    checks = [
        *rhythm_checks(trip, dead_limit=dead_limit),
        soft("the frustration budget holds", strain.out_action is None, story),
        *_cards(trip.deck),
        _time(trip),
    ]
    if seeds is not None:
        runs, dead = some(seeds.runs, "expedition"), seeds.dead_share.median
        checks += [
            soft(
                "the rewards last on most seeds",
                seeds.wins.median > 0 and dead <= dead_limit,
                f"the median dead share of {runs} is {dead}‰ against a limit of {dead_limit}‰"
                + ("" if seeds.wins.median else "; at least half have no win"),
            ),
            soft(
                "the frustration budget holds on most seeds",
                seeds.out_share <= 500,
                f"a budget of {seeds.budget} runs out in {seeds.out_share}‰ of {runs}",
            ),
        ]
    return tuple(checks)


def _grain(trip: Expedition, beat: Rhythm) -> Check:
    grain = trip.deck.params.rewardGold
    # Copied unchecked, so that a grain at its upper limit can still be raised.
    params = trip.deck.params.model_copy(update={"rewardGold": grain + 1})
    richer = trip.deck.model_copy(update={"params": params})
    gold = rhythm(expedition(richer, ramp=trip.ramp, seed=trip.seed)).gold
    return hard(
        "the grain is consumed",
        (beat.gold, gold) == (beat.rewards * grain, beat.rewards * (grain + 1)),
        f"{some(beat.rewards, 'win')}: {beat.gold} gold at a rewardGold of {grain},"
        f" and {gold} at {grain + 1}",
    )


def _break(beat: Rhythm) -> str:
    if beat.break_point is None:
        return "there is none: the last encounter is won"
    health = beat.rows[beat.break_point].enemy_hp
    return f"nothing is won from encounter {beat.break_point} on, whose enemy has {health} health"


def _cards(deck: Deck) -> list[Check]:
    energy, held = deck.params.energy, dict.fromkeys(deck.deck)
    dear = [f"{c} costs {deck.cards[c].cost}" for c in held if deck.cards[c].cost > energy]
    unused = [card for card in deck.cards if card not in held]
    return [
        soft(
            "every card can be played",
            not dear,
            f"{', '.join(dear) or 'no card costs more'}; a turn has {energy} energy",
        ),
        soft(
            "every card is in the deck",
            not unused,
            f"the deck has no copy of {', '.join(unused)}"
            if unused
            else f"{some(len(held), 'kind')} in a deck of {len(deck.deck)}",
        ),
    ]


def _time(trip: Expedition) -> Check:
    limit = trip.deck.params.maxTurns
    long = [e for e in trip if e.turn is not None and e.turn > limit]
    stalled = sum(battle(trip.deck, seed=e.seed, enemy_hp=e.enemy_hp).player_hp > 0 for e in long)
    return soft(
        "no battle runs out of turns",
        not stalled,
        f"{stalled} of {some(len(trip), 'battle')} undecided after {some(limit, 'turn')}",
    )
