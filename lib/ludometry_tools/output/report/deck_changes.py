"""What an edit did to a deck."""

import math
from collections.abc import Iterator

import numpy as np

from ludometry.base.words import some
from ludometry.draw.categories import side_by_side
from ludometry.draw.deck import rhythm_chart
from ludometry.draw.plots import line_chart
from ludometry.measures.seeds import Distribution
from ludometry.output.html.markup import Content, el
from ludometry.output.html.tables import DASH
from ludometry.spec.ramp import run_of

from ...findings.deck_facts import DeckFacts
from .deck_sections import MOST_CHARTED, distributions, figures
from .edits import edits
from .layout import figure, prose, table

#: Fewer expeditions than this give no standard error to rely on.
_FEWEST = 30


def deck_changes(old: DeckFacts, new: DeckFacts) -> Iterator[Content]:
    yield from (*_over_seeds(old, new), *_own_seed(old, new), *edits(old.trip.deck, new.trip.deck))


def _shift(before: Distribution, after: Distribution) -> tuple[str, str, str]:
    """The two means, and their difference if chance does not explain it."""
    old, new = np.array(before.values), np.array(after.values)
    moved = float(new.mean() - old.mean())
    # Taken as independent: shared seeds only make the true error smaller than this.
    error = math.sqrt(old.var() / len(old) + new.var() / len(new))
    verdict = "within chance"
    if before == after:
        verdict = "none"
    elif abs(moved) > 3 * error and min(len(old), len(new)) >= _FEWEST:
        verdict = f"{moved:+.{1 if abs(moved) >= 0.1 else 3}f}".replace("-", "−")
    return f"{old.mean():.1f}", f"{new.mean():.1f}", verdict


def _whole(facts: DeckFacts) -> Distribution:
    """A thousand for each run that is won, so that the mean is their share."""
    length = len(facts.seeds.ramp)
    return Distribution(tuple(1000 * (wins == length) for wins in facts.seeds.wins.values))


def _over_seeds(old: DeckFacts, new: DeckFacts) -> Iterator[Content]:
    rows, was = list[tuple[str, ...]](), distributions(old)
    if run_of(old.trip.deck) and run_of(new.trip.deck):
        rows.append(("Runs won (‰)", *_shift(_whole(old), _whole(new)), DASH, DASH))
    for name, now in distributions(new).items():
        spans = (f"{each.low}–{each.high}" for each in (was[name], now))
        rows.append((name, *_shift(was[name], now), *spans))
    names = ["Figure", "Mean before", "Mean now", "Change", "Range before", "Range now"]
    marked = {n: "lm-marked" for n, row in enumerate(rows) if row[3][0] in "+−"}
    note = (
        f"{some(new.seeds.runs, 'expedition')} of each version."
        " A range runs from the 5th percentile to the 95th."
    )
    yield el("h3", "Over seeds")
    yield table(names, rows, marked, note)
    if len(new.trip) <= MOST_CHARTED:
        versions = {"before": old, "now": new}
        yield figure(
            line_chart(
                "Win rates",
                {name: dict(enumerate(facts.seeds.win_rates)) for name, facts in versions.items()},
                x="Encounter",
                y="Win rate (‰)",
                colours={"before": "grey", "now": "blue"},
            )
        )


def _own_seed(old: DeckFacts, new: DeckFacts) -> Iterator[Content]:
    yield el("h3", "The rhythm of one expedition")
    if old.ledger == new.ledger:
        yield prose("The deck's own expedition plays out as it did.")
        return
    yield prose("One seed of each version. A difference here may be only the shuffle.")
    if len(new.trip) <= MOST_CHARTED:
        pair = {"Before": old, "Now": new}
        charts = [rhythm_chart(facts.ledger.rhythm, title=name) for name, facts in pair.items()]
        yield figure(side_by_side("Reward rhythm", charts, columns=1))
    rows = ((a[0], a[1], b[1]) for a, b in zip(figures(old), figures(new), strict=True))
    yield table(["Figure", "Before", "Now"], rows)
