"""All the findings about a deck, worst first. One seed alone can raise only a note."""

from collections.abc import Iterator

import numpy as np

from ..base.words import listed, share, some
from ..kernel.battle import Battle, battle
from ..kernel.frustration import frustration
from ..spec.deck import Deck
from .deck_checks import DEAD_LIMIT
from .facts import DeckFacts
from .model import Finding, Severity, worst_first


def deck_findings(facts: DeckFacts) -> tuple[Finding, ...]:
    return worst_first(
        [*_rewards(facts), *_cards(facts.trip.deck), *_budget(facts), *_stalls(facts)]
    )


def rates(facts: DeckFacts) -> dict[str, int]:
    """For each topic that rests on the seeds, how many expeditions show it."""
    seeds = facts.seeds
    return {
        "no win": seeds.wins.values.count(0),
        "no defeat": seeds.wins.values.count(len(seeds.ramp)),
        "dry": sum(dead > DEAD_LIMIT for dead in seeds.dead_share.values),
        "budget": int(_ran_out(facts).sum()),
    }


def _ran_out(facts: DeckFacts) -> np.ndarray:
    """Which expeditions have enough defeats in a row to use up the budget."""
    streak = longest = np.zeros(len(facts.many), int)
    for won in facts.many.won.T:
        streak = np.where(won, 0, streak + 1)
        longest = np.maximum(longest, streak)
    return longest * facts.trip.deck.params.punishHp >= facts.seeds.budget


def _shown(facts: DeckFacts, run: int, encounter: int) -> tuple[str, Battle]:
    fight = facts.many[run][encounter]
    whose = "the deck's own expedition" if run == 0 else "one such expedition"
    mark = f"Encounter {encounter} of {whose} (battle seed {fight.seed})"
    return mark, battle(facts.trip.deck, seed=fight.seed, enemy_hp=fight.enemy_hp)


def _most(facts: DeckFacts, count: int) -> str:
    runs = len(facts.many)
    part = "every one" if count == runs else share(count, runs)
    return f"{part} of {some(runs, 'expedition')}"


def _rewards(facts: DeckFacts) -> Iterator[Finding]:
    seeds, beat, count = facts.seeds, facts.ledger.rhythm, rates(facts)
    if not facts.trip.deck.params.rewardGold:
        detail = "`rewardGold` is 0 or missing. Each win still counts as a reward in the rhythm."
        yield Finding("warning", "no gold", "", "A win pays nothing", detail)
    if seeds.wins.median == 0:
        yield _no_win(facts, count["no win"])
    elif seeds.dead_share.median > DEAD_LIMIT:
        point = min(seeds.break_point.median, len(seeds.ramp) - 1)
        ease = "Flatten the ramp" if seeds.ramp[-1] > seeds.ramp[0] else "Lower the step"
        detail = (
            f"In the median expedition nothing is won from encounter {point} on, where the enemy"
            f" has {seeds.ramp[point]} health, and {seeds.dead_share.median}‰ of the actions come"
            f" after the last reward. The limit is {DEAD_LIMIT}‰, and it is exceeded in"
            f" {_most(facts, count['dry'])}. {ease} (`--step`), end the expedition"
            " sooner (`--encounters`) or strengthen the cards."
        )
        yield _dry(facts, "warning", "The rewards dry up", detail)
    elif beat.dead_share > DEAD_LIMIT:
        detail = (
            f"With the deck's own seed {beat.dead_share}‰ of the actions come after the last"
            f" reward, against a limit of {DEAD_LIMIT}‰. The median is {seeds.dead_share.median}‰,"
            f" and the limit is exceeded in {_most(facts, count['dry'])}."
        )
        yield _dry(facts, "note", "The rewards dry up on some seeds", detail)
    if 2 * count["no defeat"] > seeds.runs:
        harder = "steepen the ramp (`--step`)" if seeds.ramp[1:] else "raise `enemyHp`"
        detail = (
            f"In {_most(facts, count['no defeat'])} the {seeds.policy} policy wins every battle, up"
            f" to an enemy of {max(seeds.ramp)} health. If the expedition is meant to push back,"
            f" {harder}."
        )
        title = "The deck seldom loses"
        yield Finding("note", "no defeat", "", title, detail, seen=count["no defeat"])


def _no_win(facts: DeckFacts, count: int) -> Finding:
    seeds, deck = facts.seeds, facts.trip.deck
    playable = [card for name in deck.deck if (card := deck.cards[name]).cost <= deck.params.energy]
    if not playable:
        why = "No card can be paid for: raise `energy`, or lower the costs."
    elif not any(card.damage for card in playable):
        why = "No card that can be paid for deals any damage."
    else:
        why = f"The weakest enemy has {min(seeds.ramp)} health: weaken it, or strengthen the cards."
    detail = f"In {_most(facts, count)} the {seeds.policy} policy loses every battle. {why}"
    title = (
        "The deck does not win a battle" if count == seeds.runs else "The deck often wins nothing"
    )
    shown = _shown(facts, seeds.wins.values.index(0), 0)
    return Finding("fault", "no win", "", title, detail, None, *shown, count)


def _dry(facts: DeckFacts, severity: Severity, title: str, detail: str) -> Finding:
    points, usual = facts.seeds.break_point.values, facts.seeds.break_point.median
    dry = [n for n, dead in enumerate(facts.seeds.dead_share.values) if dead > DEAD_LIMIT]
    run = 0 if severity == "note" else min(dry, key=lambda n: abs(points[n] - usual))
    shown = _shown(facts, run, points[run])
    return Finding(severity, "dry", "", title, detail, None, *shown, rates(facts)["dry"])


def _budget(facts: DeckFacts) -> Iterator[Finding]:
    seeds, out = facts.seeds, _ran_out(facts)
    usual, count = seeds.out_share > 500, int(out.sum())
    if usual or out[0]:
        run = int(out.argmax())
        strain = frustration(facts.many[run], seeds.budget)
        defeats = -(-strain.budget // strain.cost)
        takes = f"{defeats:,} defeats with no win between" if defeats > 1 else "only one defeat"
        fix = "Lower"
        if defeats > 1 and seeds.wins.median:
            fix = "Put an easy encounter into the run of defeats, or lower"
        detail = (
            f"A defeat costs {strain.cost} health and the budget is {strain.budget}, so it takes"
            f" {takes}. That happens in {_most(facts, count)}, and in the first of them by action"
            f" {strain.out_action}. {fix} `punishHp`."
        )
        title = "The frustration budget runs out" + ("" if usual else " on some seeds")
        shown = _shown(facts, run, strain.out_encounter or 0)
        severity: Severity = "warning" if usual else "note"
        yield Finding(severity, "budget", "", title, detail, None, *shown, count)


def _cards(deck: Deck) -> Iterator[Finding]:
    energy, held = deck.params.energy, dict.fromkeys(deck.deck)
    for name in held:
        if (card := deck.cards[name]).cost > energy:
            detail = (
                f"It costs {card.cost} and a turn has {energy} energy, so it only takes up room in"
                f" the hand. The deck has {some(deck.deck.count(name), 'copy', 'copies')}."
            )
            title = f"{card.name or name} can never be played"
            yield Finding("fault", "unplayable card", name, title, detail)
    if unused := [card.name or name for name, card in deck.cards.items() if name not in held]:
        title = f"The deck leaves out {some(len(unused), 'kind')} of card"
        detail = f"`cards` defines {listed(unused, 12)}, and `deck` holds no copy."
        yield Finding("warning", "unused cards", "", title, detail)


def _stalls(facts: DeckFacts) -> Iterator[Finding]:
    limit = facts.trip.deck.params.maxTurns
    long = (n for n, e in enumerate(facts.trip) if e.turn is not None and e.turn > limit)
    fights = (_shown(facts, 0, encounter) for encounter in long)
    if stalled := [shown for shown in fights if shown[1].player_hp > 0]:
        detail = (
            f"With the deck's own seed, both sides are still standing after {some(limit, 'turn')}"
            f" in {len(stalled):,} of {some(len(facts.trip), 'battle')}. These count as defeats."
            " Raise `maxTurns`, or the damage on either side."
        )
        title = "Battles run out of turns"
        yield Finding("warning", "turns", "", title, detail, None, *stalled[0], len(stalled))
