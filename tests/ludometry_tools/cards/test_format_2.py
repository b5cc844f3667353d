"""Format 2 is played three ways: by the kernel, on arrays, and by a plain reading of its page."""

import numpy as np
import pytest

import ludometry as lm
from ludometry.kernel.cards import CardKind, battle_rules
from ludometry_tools.cards import parallel, runs
from tests.games.decks import plain
from tests.games.decks.builders import generated, known_fight

PLAN = {"encounters": 4, "step": 2}


def rows_of(trip):
    fights = [trip.battle(number) for number in range(len(trip))]
    taken = [stage.taken for stage in trip.stages] or [None] * len(trip)
    return [
        (f.won, f.turn, f.actions, f.player_hp, f.endless, card)
        for f, card in zip(fights, taken, strict=True)
    ]


@pytest.mark.parametrize("seed", range(120))
def test_the_three_agree(seed):
    spec = generated(seed) | {"policy": lm.POLICIES[seed % 4]}
    deck = lm.load_deck(spec)
    many = lm.expeditions(deck, 6, **PLAN)
    seen = lm.over_seeds(many)
    for run, start in enumerate(many.seeds[:, 0].tolist()):
        trip = lm.expedition(deck, seed=start, **PLAN)
        expected = plain.expedition(spec, start, **PLAN)
        assert rows_of(trip) == expected and many[run] == trip
        assert many._trips.endless[run].sum() == sum(row[4] for row in expected)
        book = lm.ledger(trip)
        assert seen.dead_share.values[run] == book.rhythm.dead_share
        assert seen.overdrawn.values[run] == book.overdrawn
        assert seen._ran_out[run] == (book.frustration.out_action is not None)


@pytest.mark.parametrize("seed", range(16))
def test_the_look_ahead_chooses_alike_alone_and_in_bulk(seed):
    deck = lm.load_deck(generated(seed) | {"policy": "look-ahead"})
    many = lm.expeditions(deck, 5, encounters=2)
    assert many[3] == lm.expedition(deck, encounters=2, seed=many[3].seed)


@pytest.mark.parametrize("policy", lm.POLICIES)
def test_format_1_is_the_same_game_as_format_2(policy):
    old = lm.changed(lm.load_deck(), policy=policy)
    one, two = (lm.expeditions(deck, 300) for deck in (old, lm.changed(old, format=2)))
    assert two.deck.format == 2
    assert all(np.array_equal(getattr(one, a), getattr(two, a)) for a in ("won", "turn", "actions"))


def test_more_cores_change_nothing(monkeypatch):
    deck = lm.load_deck(known_fight(40))
    alone = lm.expeditions(deck, 200)
    monkeypatch.delenv("LOKY_MAX_CPU_COUNT", raising=False)
    monkeypatch.setattr(parallel, "WORTH_SHARING", 0)
    monkeypatch.setattr(runs, "_BLOCK", 500)
    assert np.array_equal(lm.expeditions(deck, 200).actions, alone.actions)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("policy", ["random", "look-ahead"])
def test_a_ban_is_the_same_as_an_unplayable_card_and_spares_other_decks(policy, seed):
    rules = battle_rules(lm.load_deck(generated(seed)))._replace(turns=4)
    card, seeds = rules.deck[0], np.arange(1, 11).reshape(10, 1)
    dead = CardKind(rules.cards[card].written.model_copy(update={"unplayable": True}))
    ramp = [sum(enemy.hp for enemy in rules.enemies())]
    versions = rules._replace(cards={**rules.cards, card: dead}), rules
    apart = [runs.play_expeditions(each, policy, ramp, seeds) for each in versions]
    decks = (*rules.deck, runs.Ban(card)), rules.deck
    assert np.array_equal(
        runs.play_expeditions(rules, policy, ramp, seeds, decks), np.hstack(apart)
    )
