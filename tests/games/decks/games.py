"""Decks for the tests: small ones written out, and generated ones."""

from hypothesis import strategies as st

POLICIES = ["first-affordable", "highest-damage", "block-when-threatened", "random"]


def toy(cards=None, deck=("hit",), intents=(1,), policy="first-affordable", **params):
    """A spec in which, unless told otherwise, one card a turn deals 5 damage."""
    usual = {"playerHp": 10, "enemyHp": 10, "energy": 1, "handSize": 1, "maxTurns": 20}
    return {
        "format": 1,
        "seed": 7,
        "params": usual | {"rewardGold": 3, "punishHp": 1} | params,
        "cards": cards or {"hit": {"cost": 1, "damage": 5, "block": 0}},
        "deck": list(deck),
        "enemy": {"intents": list(intents)},
        "policy": policy,
    }


@st.composite
def specs(draw):
    # The scales put sums on both sides of the edges of 8-, 16- and 32-bit integers.
    scale = draw(st.sampled_from([1, 1, 1, 7, 1800, 50_000]))
    amount = st.integers(0, 18).map(lambda n: n * scale)
    health = st.integers(1, 18).map(lambda n: n * scale) | st.integers(1, 127)
    card = st.fixed_dictionaries({"cost": st.integers(0, 4), "damage": amount, "block": amount})
    cards = {f"c{i}": c for i, c in enumerate(draw(st.lists(card, min_size=1, max_size=7)))}
    spec = toy(
        cards,
        draw(st.lists(st.sampled_from(list(cards)), min_size=1, max_size=24)),
        draw(st.lists(amount, min_size=1, max_size=4)),
        playerHp=draw(health),
        enemyHp=draw(health),
        energy=draw(st.integers(0, 9)),
        handSize=draw(st.integers(1, 9)),
        maxTurns=draw(st.integers(1, 12)),
        punishHp=draw(st.integers(0, 5)),
    )
    return spec | {"seed": draw(st.integers(1, 2147483646))}
