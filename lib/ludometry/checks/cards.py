"""Checks that each of a deck's cards is used and can be paid for."""

from collections.abc import Iterator

from ..base.checks import Check, soft
from ..base.words import listed, some
from ..kernel.cards import BattleRules, CardKind, battle_rules
from ..spec.deck import Deck
from ..spec.ramp import run_of


def card_checks(deck: Deck) -> Iterator[Check]:
    costs = ", ".join(f"{id} costs {deck.cards[id].cost}" for id in unplayable_cards(deck))
    none = "some effect gives more" if gains_energy(battle_rules(deck)) else "no card costs more"
    evidence = f"{costs or none}; a turn has {deck.params.energy} energy"
    yield soft("every card can be played", not costs, evidence)
    evidence = f"{some(len(set(deck.deck)), 'kind')} in a deck of {len(deck.deck)}"
    if unused := unused_cards(deck):
        evidence = f"the deck has no copy of {listed(unused, 12)}"
    yield soft("every card is in the deck", not unused, evidence)


def unused_cards(deck: Deck) -> list[str]:
    """The cards that are not in the deck, and that nothing offers or adds."""
    run = run_of(deck)
    met = {*deck.deck, *(run.rewards if run else ()), *named_by("add", battle_rules(deck))}
    return [id for id in deck.cards if id not in met]


def unplayable_cards(deck: Deck) -> list[str]:
    """The cards in use that cost more than any turn has."""
    rules, unused = battle_rules(deck), unused_cards(deck)
    dear = (id for id in deck.cards if (rules.cards[id].cost or 0) > rules.energy)
    return [] if gains_energy(rules) else [id for id in dear if id not in unused]


def named_by(verb: str, rules: BattleRules) -> set[str]:
    """What the effects with one verb name, in any card, status or enemy's move."""
    lists = [card.effects for card in rules.cards.values()]
    lists += [status.start + status.end for status in rules.statuses.values()]
    lists += [move for fight in rules.fights for enemy in fight for move in enemy.moves]
    return {effect.name for effects in lists for effect in effects if effect.verb == verb}


def net_energy(card: CardKind) -> int:
    return sum(e.amount for e in card.effects if e.verb == "energy") - (card.cost or 0)


def gains_energy(rules: BattleRules) -> bool:
    """Whether a turn can have more energy than it begins with."""
    if any(e.verb == "energy" for status in rules.statuses.values() for e in status.start):
        return True
    return any(card.cost is not None and net_energy(card) > 0 for card in rules.cards.values())
