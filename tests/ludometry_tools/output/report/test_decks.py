"""The report on a deck."""

import pytest

import ludometry as lm
from tests.ludometry_tools.output.report import games
from tests.ludometry_tools.output.report.games import rows, soup, topics, words


def report(data, runs=50, **options):
    return lm.report(lm.load_deck(data), runs=runs, **options)


def test_a_deck_worked_out_by_hand():
    # The player falls to the fourth attack, having dealt 40: wins against 10 to 40, then defeats.
    page = report(games.deck(), encounters=8, step=10)
    assert topics(page) == [("warning", "dry", ""), ("warning", "budget", "")]
    dry, budget = page.findings
    assert "from encounter 4 on, where the enemy has 50 health" in dry.detail
    assert f"{1000 * 16 // 26}‰ of the actions" in dry.detail
    assert "3 defeats" in budget.detail and "by action 22" in budget.detail
    assert [row[-2:] for row in rows(page, "#finding-1")][-1] == ["0", "10"]
    assert ["Dead actions", "16", "16", "16", "16"] in rows(page, "#seeds")
    assert [s["id"] for s in soup(page).select("section")] == [
        "findings",
        "rhythm",
        "seeds",
        "method",
    ]


def test_the_sample_deck_shows_its_own_rhythm():
    beat = lm.rhythm(lm.expedition(lm.load_deck()))
    figures = {row[0]: row[1] for row in rows(lm.report(lm.load_deck(), runs=50), "#rhythm")}
    assert (figures["Density"], figures["Dead actions"]) == (
        f"{beat.density}‰",
        str(beat.dead_actions),
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("no win", ["no win", "dry", "budget"]),
        ("no defeat", ["no defeat"]),
        ("no action", ["no win", "unplayable card", "budget"]),
        ("no stakes", ["no gold", "dry"]),
        ("stalemate", ["no win", "dry", "budget", "turns"]),
    ],
)
def test_odd_decks(name, expected):
    found = games.singly(report(games.ODD_DECKS[name]))
    assert sorted(finding.topic for finding in found) == sorted(expected)


def test_a_card_left_out_is_named():
    data = games.deck({"jab": {"cost": 1, "damage": 99}, "spare": {"cost": 1}}) | {"deck": ["jab"]}
    assert "defines spare" in words(report(data), "#findings")


def test_one_unlucky_seed_is_only_a_note():
    deck = lm.load_deck()
    many = lm.expeditions(deck, 200, step=2)
    unlucky = next(many[n].seed for n in range(200) if lm.rhythm(many[n]).dead_share > 250)
    page = lm.report(deck, step=2, seed=unlucky, runs=200)
    assert ("note", "dry", "") in topics(page)
    assert all(finding.severity == "note" for finding in page.findings)


def test_the_budget_is_counted_as_the_library_counts_it():
    deck = lm.load_deck()
    page = lm.report(deck, step=3, budget=13, runs=1000)
    seeds = lm.over_seeds(lm.expeditions(deck, 1000, step=3), 13)
    assert 500 < seeds.out_share < 1000
    assert [f.seen for f in page.findings if f.topic == "budget"] == [seeds.out_share]


def test_long_expeditions_and_long_battles_make_a_page_of_sensible_size():
    assert len(report(games.deck(), 2, encounters=5000).html) < 400_000
    endless = report(games.deck({"lid": {"cost": 1, "block": 9}}, maxTurns=2000), 2, encounters=2)
    assert "of 2,000 turns" in words(endless) and len(endless.html) < 150_000


def test_text_stays_text():
    page = report(games.ODD_DECKS["hostile"])
    assert not soup(page).select("script, b")
    assert f"{games.SHOWN} can never be played" in words(page, "#findings")
