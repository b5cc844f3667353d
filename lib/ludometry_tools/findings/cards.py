"""What is wrong with a deck's cards: some cannot be played, and some need never stop."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ludometry.base.words import listed, some
from ludometry.kernel.battle import Battle, play
from ludometry.kernel.cards import BattleRules, CardKind, Effects, EnemyKind, battle_rules
from ludometry.kernel.policies import by_merit
from ludometry.kernel.state import BattleState, CardPlay
from ludometry.kernel.stream import Stream
from ludometry.spec.limits import AMOUNT, PLAYS
from ludometry.spec.ramp import run_of

from .deck_facts import DeckFacts, part
from .model import Finding, Verdict

#: The decks of so many expeditions are tried on a dummy, for so many turns.
_DECKS, _TURNS = 200, 8
#: A card that is played so often in one turn is part of what keeps it going.
_AGAIN = 5


def card_verdicts(facts: DeckFacts) -> Iterator[Verdict]:
    deck, rules, dear, unused = facts.trip.deck, battle_rules(facts.trip.deck), [], []
    run, effects = run_of(deck), [effect for each in _every_effect(rules) for effect in each]
    met = {*deck.deck, *(run.rewards if run else ()), *(e.name for e in effects if e.verb == "add")}
    given = (effect for status in rules.statuses.values() for effect in status.start)
    gains = any(e.verb == "energy" for e in given) or any(
        _gain(card) > 0 for card in rules.cards.values() if card.cost is not None
    )
    for id, card in deck.cards.items():
        name, places, copies = card.called(id), facts.field("cards", id), deck.deck.count(id)
        if id not in met:
            title, detail = f"The deck leaves out {name}", f"`cards` defines {name}, and `deck`"
            detail += " holds no copy." + " Nothing offers or adds one." * (deck.format > 1)
            unused.append(Finding("warning", "unused cards", id, title, detail, places=places))
        elif (rules.cards[id].cost or 0) > deck.params.energy and not gains:
            title = f"{name} can never be played"
            detail = (
                f"It costs {card.cost} and a turn has {deck.params.energy} energy, so it only takes"
                " up room in the hand."
            )
            detail += f" The deck has {some(copies, 'copy', 'copies')}." * bool(copies)
            detail += " If that is meant, write `unplayable: true`." * (deck.format > 1)
            dear.append(Finding("fault", "unplayable card", id, title, detail, places=places))
    costs = ", ".join(f"{f.subject} costs {deck.cards[f.subject].cost}" for f in dear)
    none = "some effect gives more" if gains else "no card costs more"
    yield Verdict(
        "every card can be played", dear, f"{costs or none}; a turn has {rules.energy} energy"
    )
    evidence = f"{some(len(set(deck.deck)), 'kind')} in a deck of {len(deck.deck)}"
    if unused:
        evidence = f"the deck has no copy of {listed((f.subject for f in unused), 12)}"
    yield Verdict("every card is in the deck", unused, evidence)
    if idle := list(_idle_parts(facts, rules)):
        yield Verdict("every enemy and status is used", idle, listed(f.subject for f in idle))
    if any(_refills(card) for card in rules.cards.values()):
        # Where every card costs more than it gives, the energy runs out first.
        free = any(card.cost is not None and _gain(card) >= 0 for card in rules.cards.values())
        found = list(_endless(facts, rules)) if free or gains or rules.energy > PLAYS else []
        yield Verdict(
            "every turn comes to an end", found, found[0].title if found else "none found"
        )


def _every_effect(rules: BattleRules) -> Iterator[Effects]:
    yield from (card.effects for card in rules.cards.values())
    yield from (status.start + status.end for status in rules.statuses.values())
    yield from (move for fight in rules.fights for enemy in fight for move in enemy.moves)


def _gain(card: CardKind) -> int:
    return sum(e.amount for e in card.effects if e.verb == "energy") - (card.cost or 0)


def _idle_parts(facts: DeckFacts, rules: BattleRules) -> Iterator[Finding]:
    """Enemies that are never fought, and statuses that nobody is ever given."""
    foes = [enemy for fight in rules.fights for enemy in fight]
    applied = {e.name for each in _every_effect(rules) for e in each if e.verb == "apply"}
    applied |= {*dict(rules.stacks), *(name for enemy in foes for name in dict(enemy.stacks))}
    used = {"enemies": {enemy.id for enemy in foes}, "statuses": applied}
    titles = {"enemies": "No encounter has {}", "statuses": "Nothing applies {}"}
    for field, title in titles.items():
        for id, written in getattr(facts.trip.deck, field, {}).items():
            if id not in used[field]:
                said = title.format(written.called(id)), f"`{field}` defines it, to no effect."
                yield Finding(
                    "warning", f"unused {field}", id, *said, places=facts.field(field, id)
                )


def _refills(card: CardKind) -> int:
    return sum(e.amount for e in card.effects if e.verb == "draw" or e.pile == "hand")


def _spinning(state: BattleState, stream: Stream) -> CardPlay | None:
    """A policy that only wants the turn to go on. What would clog the piles stays in the hand."""

    def merit(card: CardKind) -> tuple[int, ...]:
        gain = _gain(card)
        return bool(_refills(card) or gain > 0 or card.exhaust), gain > 0, _refills(card), gain

    move = by_merit(state, merit)
    return move if merit(state.rules.cards[state.hand[move.card]])[0] else None


def _endless(facts: DeckFacts, rules: BattleRules) -> Iterator[Finding]:
    many, deck = facts.many, facts.trip.deck
    trips = [many[run] for run in range(min(len(many), _DECKS))] if many else [facts.trip]
    shown: list[tuple[str, dict[str, Any]]] = []
    if many and many._trips and (stopped := many._trips.endless.any(axis=1)).any():
        run = int(stopped.argmax())
        often = part(int(stopped.sum()), len(many))
        how = f"The {facts.seeds.policy} policy comes upon such a turn in {often}."
        shown.append((how, facts.shown(run, int(many._trips.endless[run].argmax()))))
    dummy, brief = [EnemyKind("dummy", AMOUNT, ((),))], rules._replace(turns=_TURNS)
    for trip, last in [(trip, last) for last in (False, True) for trip in trips]:
        cards = trip.cards((len(trip) - 1) * last)
        fight = play(brief, dummy, rules.hp, cards, trip.seed, _spinning)
        if fight.endless:
            taken = [deck.cards[card].called(card) for card in cards[len(deck.deck) :]]
            whose = f"A run that has taken {listed(taken, 12)}" if taken else "The starting deck"
            mark = "Against a dummy, which does nothing"
            shown.append((f"{whose} can do it.", {"mark": mark, "battle": fight}))
        if len(shown) > _AGAIN * (1 + last):
            if last:
                break
            del shown[-1]
    known: list[set[str]] = []
    loops = [(_loop(fields["battle"]), how, fields) for how, fields in shown]
    for ids, how, fields in sorted(loops, key=lambda each: len(each[0])):
        # Other cards ride along on a loop, and do not make it a new one.
        if not any(smaller <= set(ids) for smaller in known):
            known.append(set(ids))
            names = listed(deck.cards[card].called(card) for card in ids)
            yield Finding(
                "warning",
                "endless turn",
                "/".join(ids),
                f"A turn need never end: {names}",
                f"It was stopped after {PLAYS} cards, with more to play. {how} To end it, raise a"
                " cost, draw less, or have one of the cards exhaust.",
                places=tuple(place for card in ids for place in facts.field("cards", card)),
                **fields,
            )


def _loop(fight: Battle) -> list[str]:
    """The cards that keep the longest turn going."""
    played = Counter(max(fight.log, key=lambda turn: len(turn.played)).played)
    return sorted(card for card, times in played.items() if times >= _AGAIN) or sorted(played)
