"""A deck's rhythm, its spread over seeds, and how it was all counted."""

from ludometry.base.words import known, listed, share, some
from ludometry.checks.deck import DEAD_LIMIT, part, runs_won
from ludometry.draw.deck import break_chart, dead_chart, gap_chart, ledger_chart, win_rate_chart
from ludometry.measures.seeds import Distribution
from ludometry.output.html.markup import Content
from ludometry.output.html.tables import DASH
from ludometry.spec.ramp import run_of

from ...findings.deck_facts import DeckFacts
from ...findings.runs import enemies_of
from .layout import Section, figure, folded, prose, table, terms

#: Past this many encounters, a bar for each is too thin to see.
MOST_CHARTED = 300


FIGURES = {
    "wins": "Wins",
    "first_defeat": "First defeat (encounter)",
    "break_point": "Break point (encounter)",
    "dead_actions": "Dead actions",
    "dead_share": "Dead share (‰)",
    "spread": "Spread (actions)",
    "overdrawn": "Overdrawn actions",
}


def distributions(facts: DeckFacts) -> dict[str, Distribution]:
    return {words: getattr(facts.seeds, name) for name, words in FIGURES.items()}


def figures(facts: DeckFacts) -> list[tuple[str, str, str]]:
    """The name, value and meaning of each figure of the deck's own expedition."""
    beat, strain = facts.ledger.rhythm, facts.ledger.frustration
    density = DASH if beat.density is None else f"{beat.density}‰"
    return [
        ("Wins", f"{beat.rewards} of {len(facts.trip.ramp)}", "Each is a reward."),
        ("Gold", str(beat.gold), "What the wins pay."),
        ("Actions", str(beat.actions), "Cards played."),
        ("Dead actions", str(beat.dead_actions), "Actions after the last reward."),
        ("Break point", known(beat.break_point), "The first encounter after the last reward."),
        ("Density", density, "Gold per thousand actions, up to the last reward."),
        ("Spread", known(beat.spread), "The longest gap between rewards less the shortest."),
        ("Inversions", str(beat.inversions), "Pairs of gaps in which the earlier is the longer."),
        ("Shape", beat.shape, "How the gaps move from one to the next."),
        (
            "Budget runs out",
            known(strain.out_action),
            "The action at which frustration reaches it.",
        ),
    ]


def rhythm_section(facts: DeckFacts) -> Section:
    beat = facts.ledger.rhythm
    content: list[Content] = [
        prose(
            f"One expedition, from seed {facts.trip.seed}. Of its {some(beat.actions, 'action')},"
            f" {beat.dead_actions:,} come after the last reward."
        )
    ]
    if beat.actions and len(beat.rows) <= MOST_CHARTED:
        caption = "Each encounter is as wide as its actions. Frustration mounts with each defeat."
        content.append(figure(ledger_chart(facts.ledger, caption=caption)))
        content.append(figure(gap_chart(beat)) if len(beat.gaps) > 1 else None)
    rows = (
        (
            str(row.encounter),
            known(row.enemy_hp),
            "won" if row.won else "lost",
            str(row.actions),
            str(row.gap) if row.rewarded else DASH,
            str(row.gold),
            f"{rate}‰",
        )
        for row, rate in zip(beat.rows, facts.seeds.win_rates, strict=False)
    )
    names = ["Encounter", "Enemy's health", "Result", "Actions", "Gap", "Gold", "Won over seeds"]
    content.append(table(["Figure", "Value", "Meaning"], figures(facts)))
    content.append(folded("Encounter by encounter", table(names, rows)))
    return Section("rhythm", "Rhythm", content)


def seeds_section(facts: DeckFacts) -> Section:
    seeds = facts.seeds
    rows = (
        (name, *map(str, (each.values[0], each.low, each.median, each.high)))
        for name, each in distributions(facts).items()
    )
    note = (
        f"An expedition that never loses, or never breaks, counts as {len(seeds.ramp)}."
        " Overdrawn actions come after the frustration budget has run out."
    )
    varies = len(set(seeds.win_rates)) > 1
    names = ["Figure", "Own seed", "5th percentile", "Median", "95th percentile"]
    content: list[Content] = [
        prose(f"The same design over {some(seeds.runs, 'expedition')}, each shuffled differently."),
        table(names, rows, note=note),
        figure(win_rate_chart(seeds)) if varies and len(seeds.ramp) <= MOST_CHARTED else None,
        figure(break_chart(seeds)) if len(seeds.break_point.counts) > 1 else None,
        figure(dead_chart(seeds, facts.ledger.rhythm))
        if len(seeds.dead_actions.counts) > 1
        else None,
    ]
    return Section("seeds", "Over seeds", content)


def run_section(facts: DeckFacts) -> list[Section]:
    """Nothing, unless the deck has a run."""
    many, deck = facts.many, facts.trip.deck
    if not (run_of(deck) and many and many._trips):
        return []
    rows = []
    for number, (turn, won, left) in enumerate(
        zip(many.turn.T, many.won.T, many._trips.health.T, strict=True)
    ):
        came, wins = int((turn > 0).sum()), int(won.sum())
        after = str(Distribution(tuple(left[won].tolist())).median) if wins else DASH
        shares = share(came, len(many)), share(wins, came) if came else DASH
        rows.append((str(number), enemies_of(facts, number), *shares, after))
    names = ["Encounter", "Enemies", "Runs that come to it", "Of those, won", "Median health left"]
    taken = [deck.cards[s.taken].called(s.taken) for s in facts.trip.stages if s.taken]
    said = f"Every encounter is won in {part(runs_won(facts.seeds), len(many))}."
    said += f" The deck's own run takes {listed(taken, 20) if taken else 'no card'}."
    return [Section("run", "The run", [prose(said), table(names, rows)])]


def method_section(facts: DeckFacts, compared: bool) -> Section:
    seeds = facts.seeds
    method = {
        "An expedition": f"{some(len(seeds.ramp), 'encounter')}, numbered from 0, each begun at"
        f" full health. The first enemy has {seeds.ramp[0]} health, and the step from each to the"
        f" next is {seeds.step}. A defeat does not end the expedition."
        if not (run := run_of(facts.trip.deck))
        else f"A run of {some(len(seeds.ramp), 'encounter')}, numbered from 0, with health and"
        f" cards carried over. Rewards are taken by the rule `{run.take}`. A defeat"
        + (" ends it." if run.afterDefeat == "end" else " restores full health, and it goes on."),
        "The sample": f"{some(seeds.runs, 'expedition')}, the first from seed {seeds.seed}. A share"
        " (‰) is a count per thousand, rounded down.",
        "The policy": f"Every card is chosen by `{seeds.policy}`.",
        "The limits": f"A defeat adds `punishHp` to frustration and a win clears it; the budget is"
        f" {seeds.budget}. Dead actions may be {DEAD_LIMIT}‰ of all actions. Both limits are"
        " conventions, not facts about people.",
        "The comparison": "Both versions were measured with the same settings. A mean counts as"
        " changed only if it moved by more than three standard errors, and a share only if its two"
        " 95% intervals do not overlap.",
        "These are proxies": "A policy never learns, tires or gives up. The figures serve to"
        " compare one version with the next. They do not say how people will play or feel.",
    }
    shown = (pair for pair in method.items() if compared or pair[0] != "The comparison")
    return Section("method", "How this was counted", [terms(shown)])
