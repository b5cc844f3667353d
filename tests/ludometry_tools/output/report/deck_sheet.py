"""What section 20 must say of a deck, worked out with the reference battle alone."""

import re
from copy import deepcopy
from typing import NamedTuple

import pytest

from tests.games.decks import reference
from tests.games.decks.games import POLICIES

RUNS, QUICK_RUNS, KINDS, LIMIT = 40, 20, 3, 250
SETTINGS = {"RUNS": RUNS, "QUICK_RUNS": QUICK_RUNS, "KINDS": KINDS, "LIMIT": LIMIT}


class Trip(NamedTuple):
    wins: int
    actions: int
    dead: int
    dead_share: int
    #: The first encounter after the last win, and the action at which the budget runs out.
    dry_from: int
    out: int | None


def measure(data, fights):
    rules, level, spent, paid, dry_from, outs = data["params"], 0, 0, 0, 0, []
    for number, (won, actions) in enumerate(fights):
        spent, level = spent + actions, 0 if won else level + rules["punishHp"]
        if won:
            paid, dry_from = spent, number + 1
        if level >= max(1, rules["playerHp"] // 4):
            outs.append(spent)
    wins, share = sum(won for won, _ in fights), 1000 * (spent - paid) // max(spent, 1)
    return Trip(wins, spent, spent - paid, share, dry_from, min(outs, default=None))


def played(data, runs, encounters, step):
    modulus = reference.MODULUS
    seeds = [data["seed"] * pow(48271, 2000 * n, modulus) % modulus for n in range(runs)]
    return [
        measure(data, fights) for fights in reference.expeditions(data, seeds, encounters, step)
    ]


def median(trips, figure):
    return sorted(getattr(trip, figure) for trip in trips)[(len(trips) - 1) // 2]


def fate(trips):
    if not median(trips, "wins"):
        return "fail to start"
    return "dry up" if median(trips, "dead_share") > LIMIT else "last"


def figures(trips):
    out = 1000 * sum(trip.out is not None for trip in trips) // len(trips)
    return median(trips, "wins"), median(trips, "dead_share"), out


def check_findings(sheet, data, trips):
    found, winless = sheet.findings(), sum(not trip.wins for trip in trips)
    held = [data["cards"][card] for card in data["deck"]]
    playable = [card for card in held if card["cost"] <= data["params"]["energy"]]
    assert ("The deck does not win a battle" in found) == (winless == RUNS)
    assert ("The deck often wins nothing" in found) == (RUNS <= 2 * winless < 2 * RUNS)
    assert ("The rewards dry up" in found) == (fate(trips) == "dry up")
    details = " ".join(detail for _, _, detail in found.values())
    assert ("No card can be paid for" in details) == (not playable)
    harmless = bool(playable) and not any(card.get("damage") for card in playable)
    assert ("deals any damage" in details) == harmless
    passed = dict(sheet.rows("Check"))
    assert passed["the rewards last"] == (fate(trips[:1]) == "last")
    assert passed["the rewards last on most seeds"] == (fate(trips) == "last")


def check_one(sheet, data, trip, encounters, step):
    said = sheet.charts["Reward and punishment"].caption
    assert ("No card is played" in said) == (not trip.actions)
    assert (f"every action is dead: {trip.actions} of" in said) == (trip.actions > trip.wins == 0)
    assert ("The last encounter is won" in said) == (trip.dry_from == encounters)
    if 0 < trip.dry_from < encounters:
        health = data["params"]["enemyHp"] + trip.dry_from * step
        assert f"from encounter {trip.dry_from} on, where the enemy has {health} health" in said
        assert f"Dead actions: {trip.dead} of {trip.actions}." in said
    assert said.endswith("holds." if trip.out is None else f"runs out at action {trip.out}.")
    _, density, dead, point = sheet.rows("Version", "Density (‰)")[1]
    assert (density is None, dead) == (not trip.wins, trip.dead)
    assert point == (None if trip.dry_from == encounters else trip.dry_from)


def check_seeds(sheet, trips):
    said, dead = sheet.charts["Dead actions"].caption, [trip.dead for trip in trips]
    assert ("has no win" in said) == (fate(trips) == "fail to start")
    assert (f"exactly {dead[0]} with every seed" in said) == (len(set(dead)) == 1)
    if len(set(dead)) > 1:
        span = re.search(
            rf"median of {median(trips, 'dead')}, and are (.*) in at least nine", said
        )[1]
        ends = [int(number) for number in re.findall(r"\d+", span)]
        assert len(set(ends)) == len(ends)
        assert 10 * sum(ends[0] <= value <= ends[-1] for value in dead) >= 9 * RUNS
        assert f"at {dead[0]}, is {'' if ends[0] <= dead[0] <= ends[-1] else 'not '}typical" in said


def check_policies(sheet, data, *plan):
    trips = {policy: played(data | {"policy": policy}, QUICK_RUNS, *plan) for policy in POLICIES}
    assert sheet.rows("Policy") == [(policy, *figures(trips[policy])) for policy in POLICIES]
    said = {}
    for clause in re.search(r"the rewards (.*)\. The spec's policy", sheet.text)[1].split(
        "; they "
    ):
        verdict, some = clause.split(" under ")
        said |= dict.fromkeys(
            POLICIES if some == "every policy" else re.split(", | and ", some), verdict
        )
    assert said == {policy: fate(trips[policy]) for policy in POLICIES}


def check_steps(sheet, data, encounters, step):
    chart = sheet.charts["Dead share as the ramp steepens"]
    line = {mark.label: mark.value for mark in chart.marks if mark.series == "median"}
    trips = {tried: played(data, QUICK_RUNS, encounters, int(tried)) for tried in line}
    assert {0, step} <= line.keys()
    assert line == {tried: median(trips[tried], "dead_share") for tried in line}
    fates = {tried: fate(trips[tried]) for tried in line}
    steepest = max((tried for tried in line if fates[tried] == "last"), default=None)
    if encounters == 1:
        assert "the step changes nothing" in chart.caption and len(set(line.values())) == 1
    elif steepest is None:
        assert f"none of the steps tried, not even {min(line)}." in chart.caption
    elif steepest == max(line):
        assert f"last even at a step of {steepest}," in chart.caption
    else:
        assert f"{steepest} is the largest at which the rewards last" in chart.caption
    assert ("no win at any" in chart.caption) == (set(fates.values()) == {"fail to start"})


def sharpened(data, card):
    data = deepcopy(data)
    data["cards"][card]["damage"] = min(data["cards"][card].get("damage", 0) + 1, 10**9)
    return data


def check_cards(sheet, data, trips, *plan):
    def wins(data):
        return sum(trip.wins for trip in played(data, QUICK_RUNS, *plan))

    kinds, chart = list(dict.fromkeys(data["deck"])), sheet.charts["One more point of damage"]
    gains = {card: wins(sharpened(data, card)) - wins(data) for card in kinds[:KINDS]}
    bars = [gain / QUICK_RUNS for gain in sorted(gains.values(), reverse=True)]
    assert [mark.value for mark in chart.marks] == pytest.approx(bars)
    assert ("On no card" in chart.caption) == (bars[0] < 0.05)
    assert (f"not tried: {len(kinds) - KINDS} of {len(kinds)}." in chart.caption) == (
        len(kinds) > KINDS
    )
    best = max(gains, key=gains.get)
    name, edited = re.escape(best), sharpened(data, best)
    assert bars[0] < 0.05 or re.search(rf"{bars[0]:.2f} extra wins, on .*{name}", chart.caption)
    assert re.search(rf"With .*{name}\)? at {edited['cards'][best]['damage']} damage", sheet.text)
    assert sheet.rows("Version", "Median wins") == [
        ("As written", *figures(trips)),
        ("Edited", *figures(played(edited, RUNS, *plan))),
    ]


def check_lengths(sheet, data, encounters, step):
    lasting = [
        n for n in range(1, encounters + 1) if fate(played(data, QUICK_RUNS, n, step)) == "last"
    ]
    assert (
        f"keep: {lasting[-1]} of {encounters}." if lasting else "No length passes"
    ) in sheet.text


def check(sheet, data, *plan):
    data = {"seed": 1, "policy": POLICIES[0]} | data
    trips = played(data, RUNS, *plan)
    assert f"a hand of {min(data['params']['handSize'], len(data['deck']))}," in sheet.text
    check_findings(sheet, data, trips)
    check_one(sheet, data, trips[0], *plan)
    check_seeds(sheet, trips)
    check_policies(sheet, data, *plan)
    check_steps(sheet, data, *plan)
    check_cards(sheet, data, trips, *plan)
    check_lengths(sheet, data, *plan)
