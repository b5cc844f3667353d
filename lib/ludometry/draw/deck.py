"""Charts of the deck measures. Each default caption is computed, and so true of any deck."""

from ..base.words import some
from ..kernel.battle import Battle
from ..kernel.frustration import Frustration
from ..kernel.rhythm import Rhythm
from ..measures.ledger import Ledger
from ..measures.seeds import OverSeeds
from .charts import Chart
from .plots import column_chart, histogram, line_chart, timeline


def battle_chart(fight: Battle, *, title: str = "One battle", caption: str = "") -> Chart:
    """Both sides' health at the start, and at the end of each turn.

    >>> lm.battle_chart(lm.battle(lm.load_deck(), enemy_hp=1)).caption
    'Won in 1 turn and 1 action.'
    """
    health = {
        "player": {0: fight.start[0]} | {turn.number: turn.player_hp for turn in fight.log},
        "enemy": {0: fight.start[1]} | {turn.number: turn.enemy_hp for turn in fight.log},
    }
    verdict = "Won" if fight.won else "Lost"
    usual = f"{verdict} in {some(len(fight.log), 'turn')} and {some(fight.actions, 'action')}."
    colours = {"player": "blue", "enemy": "red"}
    return line_chart(
        title, health, x="Turns played", y="Health", colours=colours, caption=caption or usual
    )


def rhythm_chart(beat: Rhythm, *, title: str = "Reward rhythm", caption: str = "") -> Chart:
    """Encounters end to end, each as wide as its actions: gold for a reward, red for a defeat.

    >>> lm.rhythm_chart(lm.rhythm([(True, 4, 10), (False, 6)])).caption
    '1 reward in 10 actions, with 6 dead actions at the end.'
    """
    bars = [(row.actions, row.rewarded, row.gold) for row in beat.rows]
    usual = (
        f"{some(beat.rewards, 'reward')} in {some(beat.actions, 'action')},"
        f" with {some(beat.dead_actions, 'dead action')} at the end."
    )
    return timeline(title, bars, loss=_loss(beat), caption=caption or usual)


def _loss(beat: Rhythm) -> str:
    unpaid = any(row.won and not row.rewarded for row in beat.rows)
    return "defeat or unpaid win" if unpaid else "defeat"


def gap_chart(beat: Rhythm, *, title: str = "The gaps", caption: str = "") -> Chart:
    """The gap before each reward, by the number of the encounter that paid it.

    >>> lm.gap_chart(lm.rhythm([(True, 4), (True, 6)])).caption
    'Gaps run from 4 to 6 actions. Shape: slowing.'
    """
    gaps = {row.encounter: row.gap for row in beat.rows if row.rewarded}
    usual = "There is no reward, and so no gap."
    if gaps:
        usual = f"Gaps run from {min(beat.gaps)} to {max(beat.gaps)} actions. Shape: {beat.shape}."
    return column_chart(
        title, gaps, x="Encounter", y="Gap (actions)", colours="gold", caption=caption or usual
    )


def frustration_chart(
    strain: Frustration, *, title: str = "Frustration", caption: str = ""
) -> Chart:
    """The level of frustration after each encounter, against the budget.

    >>> lm.frustration_chart(lm.frustration([(False, 5)], 9, cost=2)).caption
    'Frustration peaks at 2, and the budget of 9 holds.'
    """
    usual = f"Frustration peaks at {strain.peak}, and the budget of {strain.budget} holds."
    if strain.out_action is not None:
        usual = (
            f"The budget of {strain.budget} runs out in encounter {strain.out_encounter},"
            f" at action {strain.out_action}."
        )
    return column_chart(
        title,
        dict(enumerate(strain.levels)),
        x="Encounter",
        y="Frustration (HP)",
        colours="red",
        rules={"budget": strain.budget},
        caption=caption or usual,
    )


def ledger_chart(
    book: Ledger, *, title: str = "Reward and punishment", caption: str = "", unit: str = "HP"
) -> Chart:
    """Rewards above the axis of actions, the cost of defeats below it, and the budget's end.

    >>> lm.ledger_chart(lm.ledger([(True, 4), (False, 5), (False, 6)], 1, cost=1)).caption
    'Of 15 actions: 4 paid, 5 of grace and 6 overdrawn.'
    """
    rows, strain = book.rhythm.rows, book.frustration
    bars = [(r.actions, r.rewarded, r.gold if r.won or r.gold else strain.cost) for r in rows]
    ends = (row.cum_actions for row in rows)
    levels = {0: 0} | dict(zip(ends, strain.levels, strict=True))
    usual = (
        f"Of {some(book.rhythm.actions, 'action')}: {book.paid} paid, {book.grace} of grace"
        f" and {book.overdrawn} overdrawn."
    )
    return timeline(
        title,
        bars,
        loss=_loss(book.rhythm),
        x_rules={} if strain.out_action is None else {"budget runs out": strain.out_action},
        line={
            "frustration": levels,
            "budget": dict.fromkeys([0, book.rhythm.actions], strain.budget),
        },
        line_label=f"Frustration ({unit})",
        caption=caption or usual,
    )


def win_rate_chart(seeds: OverSeeds, *, title: str = "Win rates", caption: str = "") -> Chart:
    """The share of expeditions that win each encounter.

    >>> many = lm.expeditions(lm.load_deck(), 10, ramp=[1, 1000])
    >>> lm.win_rate_chart(lm.over_seeds(many)).caption
    'Over 10 expeditions, 1000‰ win the first encounter and 0‰ the last.'
    """
    usual = (
        f"Over {some(seeds.runs, 'expedition')}, {seeds.win_rates[0]}‰ win the first encounter"
        f" and {seeds.win_rates[-1]}‰ the last."
    )
    rates = dict(enumerate(seeds.win_rates))
    return column_chart(title, rates, x="Encounter", y="Win rate (‰)", caption=caption or usual)


def break_chart(seeds: OverSeeds, *, title: str = "The break point", caption: str = "") -> Chart:
    """How many expeditions break at each encounter. One past the last stands for no break.

    >>> many = lm.expeditions(lm.load_deck(), 10, ramp=[1, 1000])
    >>> lm.break_chart(lm.over_seeds(many)).marks
    (Mark(series='', label=1, value=10),)
    """
    points, never = seeds.break_point, len(seeds.ramp)
    usual = (
        f"Over {some(seeds.runs, 'expedition')} the median break point is {points.median},"
        f" and at least nine in ten are from {points.low} to {points.high}."
    )
    if points.median == never:
        unbroken = points.values.count(never)
        usual = f"Of {some(seeds.runs, 'expedition')}, {unbroken:,} never break."
    return histogram(
        title,
        points.values,
        x=f"Break point (encounter; {never} is no break)",
        y="Expeditions",
        caption=caption or usual,
    )


def dead_chart(
    seeds: OverSeeds, own: Rhythm | None = None, *, title: str = "Dead actions", caption: str = ""
) -> Chart:
    """A histogram of dead actions over seeds, with those of the `own` expedition marked.

    >>> many = lm.expeditions(lm.load_deck(), 10, ramp=[1])
    >>> lm.dead_chart(lm.over_seeds(many)).marks
    (Mark(series='', label=0, value=10),)
    """
    dead = seeds.dead_actions
    usual = (
        f"The median expedition has {some(dead.median, 'dead action')},"
        f" and at least nine in ten have from {dead.low} to {dead.high}."
    )
    return histogram(
        title,
        dead.values,
        x="Dead actions",
        y="Expeditions",
        x_rules={} if own is None else {"the spec's seed": own.dead_actions},
        caption=caption or usual,
    )
