"""Every claim about a deck, with its findings. One seed alone can raise only a note."""

from collections.abc import Iterator
from itertools import islice

from ludometry.base.shares import near
from ludometry.base.words import some
from ludometry.kernel.cards import battle_rules
from ludometry.kernel.expedition import Expedition, pay
from ludometry.kernel.frustration import frustration
from ludometry.measures.seeds import OverSeeds
from ludometry.spec.ramp import run_of

from .cards import card_verdicts
from .deck_facts import MOST, SOME, DeckFacts, part, sampled
from .model import Finding, Verdict
from .runs import cut_short, run_findings, runs_won
from .strong import strong_cards

#: How many expeditions are searched for a battle that runs out of turns.
_WATCHED = 200


def deck_verdicts(facts: DeckFacts) -> Iterator[Verdict]:
    """The first two are on the rhythm alone, and the last two on the seeds."""
    beat, strain, seeds = facts.ledger.rhythm, facts.ledger.frustration, facts.seeds
    rewards, ended = [*run_findings(facts), *_rewards(facts, seeds)], cut_short(facts)
    budget = list(_budget(facts, seeds))
    paid, limit = f"{beat.gold} gold from {some(beat.rewards, 'win')}", facts.dead_limit
    unpaid = [*_gold(facts), *(f for f in rewards if f.topic == "no win")]
    yield Verdict("the expedition pays", unpaid, paid, not beat.gold)
    why = f"; a defeat ends the run at encounter {len(facts.trip) - 1}" if ended[0] else ""
    why = why if beat.rewards else "; nothing is won"
    yield Verdict(
        "the rewards last",
        rewards,
        f"{beat.dead_actions} of {some(beat.actions, 'action')} are dead: {beat.dead_share}‰"
        f" against a limit of {limit}‰{why}",
        # With no card played, or after a run has ended, no action is dead either.
        bool(why) or beat.dead_share > limit,
    )
    story = f"frustration peaks at {strain.peak} against a budget of {strain.budget}"
    if strain.out_action is not None:
        story += f", which runs out at action {strain.out_action}"
    yield Verdict("the frustration budget holds", budget, story, strain.out_action is not None)
    yield from card_verdicts(facts)
    yield _stalls(facts)
    runs = some(seeds.runs, "expedition")
    dead = f"the median dead share of {runs} is {seeds.dead_share.median}‰"
    dead += f" against a limit of {limit}‰"
    dead += "" if seeds.wins.median else "; at least half have no win"
    if lost := 2 * sum(ended) > seeds.runs:
        dead += f"; a defeat ends {part(sum(ended), seeds.runs)}"
    found = [*rewards, *strong_cards(facts)]
    yield Verdict("the rewards last on most seeds", found, dead, lost or None)
    out = f"a budget of {seeds.budget} runs out in {seeds.out_share}‰ of {runs}"
    yield Verdict("the frustration budget holds on most seeds", budget, out)


def _gold(facts: DeckFacts) -> Iterator[Finding]:
    if not any(pay(facts.trip.deck, number) for number in range(len(facts.trip.ramp))):
        detail = "`rewardGold` is 0 or missing. Each win still counts as a reward in the rhythm."
        places = facts.field("params", "rewardGold")
        yield Finding("warning", "no gold", "", "A win pays nothing", detail, places=places)


def _rewards(facts: DeckFacts, seeds: OverSeeds) -> Iterator[Finding]:
    if seeds.wins.median == 0:
        yield _no_win(facts, seeds)
    dry = [n for n, dead in enumerate(seeds.dead_share.values) if dead > facts.dead_limit]
    if dry and (dry[0] == 0 or len(dry) >= SOME * seeds.runs):
        yield _dry(facts, seeds, dry)
    # A run is meant to be won more often than an expedition is meant to be won whole.
    count, most = runs_won(facts), 0.9 if run_of(facts.trip.deck) else MOST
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
    deck, count, field = facts.trip.deck, seeds.wins.values.count(0), "energy"
    cards = map(battle_rules(deck).cards.__getitem__, deck.deck)
    playable = [card for card in cards if card.cost is not None and card.cost <= deck.params.energy]
    if not playable:
        why = "No card can be paid for: raise `energy`, or lower the costs."
    elif all(effect.verb == "block" for card in playable for effect in card.effects):
        why = "No card that can be paid for deals any damage."
    else:
        field, (which, health) = (
            "",
            ("first", seeds.ramp[0]) if run_of(deck) else ("weakest", min(seeds.ramp)),
        )
        why = f"The {which} enemy has {health} health: weaken it, or strengthen the cards."
    title = "does not win a battle" if count == seeds.runs else "often wins nothing"
    return Finding(
        "fault",
        "no win",
        "",
        f"The deck {title}",
        f"In {part(count, seeds.runs)} the {seeds.policy} policy loses every battle. {why}",
        places=facts.field("params", field) if field else facts.enemy(),
        **facts.shown(seeds.wins.values.index(0), 0),
        **sampled(count, seeds.runs),
    )


def _dry(facts: DeckFacts, seeds: OverSeeds, dry: list[int]) -> Finding:
    points, median, limit = seeds.break_point.values, seeds.dead_share.median, facts.dead_limit
    usual, often, run = median > limit, part(len(dry), seeds.runs), dry[0]
    detail = (
        f"More than {limit}‰ of the actions come after the last reward in {often}. With the deck's"
        f" own seed it is {seeds.dead_share.values[0]}‰, and the median is {median}‰."
    )
    if usual:
        point = min(seeds.break_point.median, len(seeds.ramp) - 1)
        ease = "Flatten the ramp" if seeds.ramp[-1] > seeds.ramp[0] else "Lower the step"
        ease = "Ease that encounter" if run_of(facts.trip.deck) else f"{ease} (`--step`)"
        run = min(dry, key=lambda n: abs(points[n] - seeds.break_point.median))
        detail = (
            f"In the median expedition nothing is won from encounter {point} on, where the enemy"
            f" has {seeds.ramp[point]} health, and {median}‰ of the actions come after the last"
            f" reward. The limit is {limit}‰, and it is exceeded in {often}. {ease},"
            " end the expedition sooner (`--encounters`) or strengthen the cards."
        )
    return Finding(
        "warning" if usual else "note",
        "dry",
        "",
        "The rewards dry up" + ("" if usual else " on some seeds"),
        detail,
        places=facts.enemy(min(points[run], len(seeds.ramp) - 1)),
        cause="no win",
        **facts.shown(run, points[run]),
        **sampled(len(dry), seeds.runs, usual),
    )


def _budget(facts: DeckFacts, seeds: OverSeeds) -> Iterator[Finding]:
    out = [number for number, ran_out in enumerate(seeds._ran_out) if ran_out]
    if not out or (out[0] and len(out) < SOME * seeds.runs):
        return
    usual, cost = seeds.out_share > 1000 * MOST, facts.trip.deck.params.punishHp
    first = frustration(facts.many[out[0]] if facts.many else facts.trip, seeds.budget)
    defeats, fix = -(-seeds.budget // max(cost, 1)), "Lower"
    takes = f"{defeats:,} defeats with no win between" if defeats > 1 else "only one defeat"
    if defeats > 1 and seeds.wins.median:
        fix = "Put an easy encounter into the run of defeats, or lower"
    yield Finding(
        "warning" if usual else "note",
        "budget",
        "",
        "The frustration budget runs out" + ("" if usual else " on some seeds"),
        f"A defeat costs {cost} health and the budget is {seeds.budget}, so it takes {takes}. That"
        f" happens in {part(len(out), seeds.runs)}, and in the first of them by action"
        f" {first.out_action}. {fix} `punishHp`.",
        places=facts.field("params", "punishHp"),
        cause="no win",
        **facts.shown(out[0], first.out_encounter or 0),
        **sampled(len(out), seeds.runs, usual),
    )


def _stalls(facts: DeckFacts) -> Verdict:
    limit, trip = facts.trip.deck.params.maxTurns, facts.trip

    def stalled(played: Expedition) -> Iterator[int]:
        for number, e in enumerate(played):
            late = e.turn is not None and e.turn > limit
            if late and played.battle(number).player_hp > 0:
                yield number

    watched, late = 1, {0: trip}
    if many := facts.many:
        watched, last_turns = min(len(many), _WATCHED), many.turn[:_WATCHED].max(axis=1).tolist()
        late = {run: many[run] for run, turn in enumerate(last_turns) if turn > limit}
    stalls = [(run, n) for run, played in late.items() for n in islice(stalled(played), 1)]
    turns, most = some(limit, "turn"), 2 * len(stalls) > watched
    found = [
        Finding(
            "warning" if most else "note",
            "turns",
            "",
            "Battles run out of turns" + ("" if most else " on some seeds"),
            f"In {part(len(stalls), watched)} there is a battle with both sides still standing"
            f" after {turns}. It counts as a defeat. Raise `maxTurns`, or either side's damage.",
            places=facts.field("params", "maxTurns"),
            **sampled(len(stalls), watched, most),
            **facts.shown(*first),
        )
        for first in stalls[:1]
    ]
    own = len(list(stalled(trip)))
    evidence = f"{own:,} of {some(len(trip), 'battle')} undecided after {turns}"
    return Verdict("no battle runs out of turns", found, evidence, bool(own or most))
