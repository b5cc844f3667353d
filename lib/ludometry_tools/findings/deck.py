"""A deck's findings, beside the library's checks. What only a few seeds show is a note."""

from collections.abc import Iterator

from ludometry.base.checks import Check
from ludometry.base.shares import near
from ludometry.base.words import some
from ludometry.checks import deck as checks
from ludometry.checks.cards import card_checks, unplayable_cards, unused_cards
from ludometry.checks.deck import DEAD_LIMIT, part, runs_won
from ludometry.kernel.cards import battle_rules
from ludometry.kernel.expedition import pay
from ludometry.kernel.frustration import frustration
from ludometry.measures.seeds import OverSeeds
from ludometry.spec.ramp import run_of

from .deck_facts import MOST, SOME, DeckFacts, sampled
from .effects import effect_results
from .model import Finding
from .runs import run_findings
from .strong import strong_cards


def deck_results(facts: DeckFacts) -> Iterator[Check | Finding]:
    """Every check on a deck and every kind of finding. A new kind is added here."""
    trip, seeds = facts.trip, facts.seeds
    yield from checks.rhythm_checks(trip)
    if not any(pay(trip.deck, number) for number in range(len(trip.ramp))):
        detail = "`rewardGold` is 0 or missing. Each win still counts as a reward in the rhythm."
        places = facts.field("params", "rewardGold")
        yield Finding("warning", "no gold", "", "A win pays nothing", detail, places=places)
    if seeds.wins.median:
        yield from run_findings(facts, seeds)
    else:
        yield _no_win(facts, seeds)
    dry = [run for run, dead in enumerate(seeds.dead_share.values) if dead > DEAD_LIMIT]
    if _worth_a_note(dry, seeds):
        yield _dry(facts, seeds, dry)
    yield from _no_defeat(facts, seeds)
    yield checks.budget_check(trip, facts.budget)
    out = [run for run, ran_out in enumerate(seeds._ran_out) if ran_out]
    if _worth_a_note(out, seeds):
        yield _budget(facts, seeds, out)
    yield from card_checks(trip.deck)
    yield from _cards(facts)
    yield from effect_results(facts)
    yield from _stalls(facts)
    yield from checks.seed_checks(trip.deck, seeds)
    yield from strong_cards(facts)


def _worth_a_note(runs: list[int], seeds: OverSeeds) -> bool:
    """Whether some expeditions are more than a few, or include the deck's own."""
    return 0 in runs or len(runs) >= SOME * seeds.runs


def _no_defeat(facts: DeckFacts, seeds: OverSeeds) -> Iterator[Finding]:
    # A run is meant to be won more often than an expedition is meant to be won whole.
    count, most = runs_won(seeds), 0.9 if run_of(facts.trip.deck) else MOST
    if count > most * seeds.runs:
        harder = "steepen the ramp (`--step`)" if seeds.ramp[1:] else "raise `enemyHp`"
        harder = harder if facts.trip.deck.params.enemyHp else "strengthen the enemies"
        yield Finding(
            "note",
            "no defeat",
            "",
            "The deck seldom loses",
            f"In {part(count, seeds.runs)} the {seeds.policy} policy wins every battle, up to an"
            f" enemy of {max(seeds.ramp)} health. If the expedition is meant to push back,"
            f" {harder}.",
            places=facts.enemy(len(seeds.ramp) - 1),
            seen=count,
            marginal=near(count, seeds.runs, most),
        )


def _no_win(facts: DeckFacts, seeds: OverSeeds) -> Finding:
    deck, count, places = (
        facts.trip.deck,
        seeds.wins.values.count(0),
        facts.field("params", "energy"),
    )
    cards = map(battle_rules(deck).cards.__getitem__, deck.deck)
    playable = [card for card in cards if card.cost is not None and card.cost <= deck.params.energy]
    if not playable:
        why = "No card can be paid for: raise `energy`, or lower the costs."
    elif all(effect.verb == "block" for card in playable for effect in card.effects):
        why = "No card that can be paid for deals any damage."
    else:
        which, health = ("first", seeds.ramp[0]) if run_of(deck) else ("weakest", min(seeds.ramp))
        why = f"The {which} enemy has {health} health: weaken it, or strengthen the cards."
        places = facts.enemy()
    title = "does not win a battle" if count == seeds.runs else "often wins nothing"
    found = Finding(
        "fault",
        "no win",
        "",
        f"The deck {title}",
        f"In {part(count, seeds.runs)} the {seeds.policy} policy loses every battle. {why}",
        seen=count,
        places=places,
        **facts.shown(seeds.wins.values.index(0), 0),
    )
    return sampled(found, seeds.runs)


def _dry(facts: DeckFacts, seeds: OverSeeds, dry: list[int]) -> Finding:
    points, median, limit = seeds.break_point.values, seeds.dead_share.median, DEAD_LIMIT
    often, run = part(len(dry), seeds.runs), dry[0]
    detail = (
        f"More than {limit}‰ of the actions come after the last reward in {often}. With the deck's"
        f" own seed it is {seeds.dead_share.values[0]}‰, and the median is {median}‰."
    )
    if usual := median > limit:
        middle = seeds.break_point.median
        point = min(middle, len(seeds.ramp) - 1)
        ease = "Flatten the ramp" if seeds.ramp[-1] > seeds.ramp[0] else "Lower the step"
        ease = "Ease that encounter" if run_of(facts.trip.deck) else f"{ease} (`--step`)"
        run = min(dry, key=lambda n: abs(points[n] - middle))
        detail = (
            f"In the median expedition nothing is won from encounter {point} on, where the enemy"
            f" has {seeds.ramp[point]} health, and {median}‰ of the actions come after the last"
            f" reward. The limit is {limit}‰, and it is exceeded in {often}. {ease},"
            " end the expedition sooner (`--encounters`) or strengthen the cards."
        )
    found = Finding(
        "warning",
        "dry",
        "",
        "The rewards dry up",
        detail,
        seen=len(dry),
        places=facts.enemy(min(points[run], len(seeds.ramp) - 1)),
        cause="no win",
        **facts.shown(run, points[run]),
    )
    return sampled(found, seeds.runs, usual)


def _budget(facts: DeckFacts, seeds: OverSeeds, out: list[int]) -> Finding:
    cost = facts.trip.deck.params.punishHp
    first = frustration(facts.many[out[0]], seeds.budget)
    defeats = -(-seeds.budget // max(cost, 1))  # rounded up
    takes = f"{defeats:,} defeats with no win between" if defeats > 1 else "only one defeat"
    fix = "Lower"
    if defeats > 1 and seeds.wins.median:
        fix = "Put an easy encounter into the run of defeats, or lower"
    found = Finding(
        "warning",
        "budget",
        "",
        "The frustration budget runs out",
        f"A defeat costs {cost} health and the budget is {seeds.budget}, so it takes {takes}. That"
        f" happens in {part(len(out), seeds.runs)}, and in the first of them by action"
        f" {first.out_action}. {fix} `punishHp`.",
        seen=len(out),
        places=facts.field("params", "punishHp"),
        cause="no win",
        **facts.shown(out[0], first.out_encounter or 0),
    )
    return sampled(found, seeds.runs, seeds.out_share > 1000 * MOST)


def _cards(facts: DeckFacts) -> Iterator[Finding]:
    deck = facts.trip.deck
    for id in unplayable_cards(deck):
        detail = (
            f"It costs {deck.cards[id].cost} and a turn has {deck.params.energy} energy, so it only"
            " takes up room in the hand."
        )
        if copies := deck.deck.count(id):
            detail += f" The deck has {some(copies, 'copy', 'copies')}."
        if deck.format > 1:
            detail += " If that is meant, write `unplayable: true`."
        title = f"{deck.cards[id].called(id)} can never be played"
        yield Finding(
            "fault", "unplayable card", id, title, detail, places=facts.field("cards", id)
        )
    for id in unused_cards(deck):
        name = deck.cards[id].called(id)
        detail = f"`cards` defines {name}, and `deck` holds no copy."
        if deck.format > 1:
            detail += " Nothing offers or adds one."
        title = f"The deck leaves out {name}"
        yield Finding("warning", "unused cards", id, title, detail, places=facts.field("cards", id))


def _stalls(facts: DeckFacts) -> Iterator[Check | Finding]:
    firsts = (next(checks.stalled(trip), None) for trip in facts.watched)
    stalls = [(run, first) for run, first in enumerate(firsts) if first is not None]
    count, runs = len(stalls), len(facts.watched)
    yield checks.stall_check(facts.trip, count > MOST * runs)
    if not stalls:
        return
    found = Finding(
        "warning",
        "turns",
        "",
        "Battles run out of turns",
        f"In {part(count, runs)} there is a battle with both sides still standing after"
        f" {some(facts.trip.deck.params.maxTurns, 'turn')}. It counts as a defeat."
        " Raise `maxTurns`, or either side's damage.",
        seen=count,
        places=facts.field("params", "maxTurns"),
        **facts.shown(*stalls[0]),
    )
    yield sampled(found, runs, count > MOST * runs)
