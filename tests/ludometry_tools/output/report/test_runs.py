"""The report on a run: how many are won, where they end, and a card that is far too strong."""

import re
from pathlib import Path

import pytest
import yaml

import ludometry as lm
from tests.ludometry_tools.cards.test_good_play import CASES
from tests.ludometry_tools.output.report import games, sheets
from tests.ludometry_tools.output.report.games import rows, words
from tests.ludometry_tools.output.report.test_worksheets import DECK

STARTER = lm.load_deck(Path(lm.__file__).parent / "spec" / "starters" / "run.yaml")


def found(deck, **more):
    return {finding.id: finding for finding in games.singly(lm.report(deck, runs=200, **more))}


def test_a_run_that_nobody_wins_is_a_warning_and_heads_the_comparison():
    hopeless = lm.changed(STARTER, enemies={"lodger": {"hp": 900}})
    assert found(hopeless)["unwon"].severity == "warning" and "unwon" not in found(STARTER)
    before = 1000 * lm.expeditions(STARTER, 200).won[:, -1].mean()
    page = lm.report(hopeless, against=STARTER, runs=200)
    lead = f"0‰ of runs won by block-when-threatened, against {before:.0f}‰ before"
    assert page.summary.startswith(lead) and lead in words(page, "#changes")
    row = rows(page, "#changes")[0]
    assert row[:4] == ["Runs won (‰)", f"{before:.1f}", "0.0", f"−{before:.1f}"]


def test_a_run_that_nobody_wins_is_a_warning_though_the_player_is_revived():
    deck = lm.changed(STARTER, enemies={"spider": {"hp": 900}}, run={"afterDefeat": "revive"})
    assert "encounter 1, against Spider" in found(deck)["unwon"].detail


def test_a_comparison_names_both_policies_if_they_differ():
    page = lm.report(lm.changed(STARTER, policy="random"), against=STARTER, runs=20)
    assert re.search("by random, against .* before by block-when-threatened", page.summary)


@pytest.mark.parametrize("killer", ["spider", "lodger"])
def test_the_rewards_of_a_run_that_is_cut_short_do_not_last(killer):
    # It falls in the first turn of that fight, so hardly any action is dead.
    deadly = {"opening": [{"damage": 999}]}
    deck = lm.changed(STARTER, enemies={killer: deadly, "rat": {"hp": 40}})
    seeds = lm.over_seeds(lm.expeditions(deck, 50))
    assert seeds.dead_share.median <= 250
    failed = [c.claim for c in lm.deck_checks(lm.expedition(deck), seeds) if not c.passed]
    assert {"the rewards last", "the rewards last on most seeds"} <= set(failed)
    assert ("early end" in found(deck)) == (killer == "spider")


@pytest.mark.parametrize(
    "cards",
    [
        {},
        {"broom": {"effects": [{"damage": 40, "hits": 2, "to": "all"}]}},
        {"shove": {"damage": 99}},
        {"bait": {"effects": [{"apply": "poison", "stacks": 30, "to": "foe"}]}},
        {"bait": {"damage": 50}, "lamp": {"damage": 50}},
    ],
)
def test_a_card_that_is_far_too_strong_is_named(cards):
    every = found(lm.changed(STARTER, cards=cards), name="mine.yaml").values()
    strong = [finding for finding in every if finding.topic == "strong card"]
    assert {finding.subject for finding in strong} == set(cards)
    assert all("`ludometry cards mine.yaml`" in finding.detail for finding in strong)


def test_the_worksheet_gives_a_run_as_it_is_played(tmp_path):
    data = yaml.safe_load((CASES / "strong-reward.yaml").read_bytes())
    sheet = sheets.run(DECK, data, tmp_path, RUNS=200, QUICK_RUNS=1000, KINDS=1)
    assert re.search(
        r"encounter 3\. Best play wins it in at least \d\d% of runs, and the best of the four in"
        r" about [678]\d%",
        sheet.text,
    )
    assert re.search("are cut short under first-affordable, highest-damage and random", sheet.text)
