"""Charts of a story's endings, threshold and strategies, for the book, artifacts and report."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..base.shares import permille
from ..base.words import some
from ..kernel.endings import Endings
from ..kernel.threshold import Setting
from ..measures.odds import Odds, caption_of
from ..measures.strategies import MixSweep, Trial
from .categories import bar_chart
from .charts import Chart
from .colours import GREY, ending_labels
from .plots import line_chart


def endings_chart(result: Endings, exact: Odds | None = None, *, caption: str = "") -> Chart:
    """Bars for each ending's share of a sample, and for any walks that did not finish.

    With `exact` odds, each bar gains its 95% interval and a mark at the exact value.

    >>> chart = lm.endings_chart(lm.endings(lm.sample(lm.load_story(), 4, "deterministic")))
    >>> chart.marks[0].label, chart.marks[0].value
    ('Keeper', 1000)
    """
    labels, fills = ending_labels(result.names)
    shares = {labels[ending]: share for ending, share in result.shares.items()}
    for outcome, walks in result.unfinished.items():
        if walks:
            label = f"({outcome.replace('_', ' ')})"
            shares[label], fills[label] = permille(walks, result.walks), GREY
    intervals = markers = None
    if exact is not None:
        intervals = {labels[e]: (1000 * a, 1000 * b) for e, (a, b) in result.intervals.items()}
        known = (exact.endings or {}).items()
        markers = {labels[e]: round(1000 * p, 3) for e, p in known if e in labels}
    return bar_chart(
        f"Endings of {some(result.walks, 'walk')}",
        shares,
        x="Share of walks (‰)",
        unit="‰",
        colours=fills,
        intervals=intervals,
        markers=markers,
        marker=caption_of(exact) if exact else "exact odds",
        interval="95% interval",
        caption=caption,
    )


def sweep_chart(settings: Iterable[Setting], threshold: int, *, caption: str = "") -> Chart:
    """The count of versions that warn at each threshold, with the one in use marked.

    >>> [mark.value for mark in lm.sweep_chart(lm.sweep([3, 1], 3, [0, 2, 4]), 2).marks]
    [2, 1, 0]
    """
    ordered = sorted(settings, key=lambda setting: setting.threshold)
    blind = [setting.threshold for setting in ordered if setting.blind]
    return line_chart(
        "Warnings as the threshold rises",
        {setting.threshold: setting.warned for setting in ordered},
        x="Threshold τ (broken declarations allowed)",
        y="Revisions that warn",
        x_ticks=[setting.threshold for setting in ordered],
        x_rules={f"τ = {threshold}": threshold},
        spans={"blind: the baseline passes": (blind[0], blind[-1])} if blind else None,
        caption=caption,
    )


def discovery_chart(trials: Mapping[str, Trial], *, caption: str = "") -> Chart:
    """The options taken so far against the number of walks, with a line for each strategy.

    >>> trials = lm.compare_strategies(lm.load_story(), 4, ["deterministic"])
    >>> len({mark.value for mark in lm.discovery_chart(trials).marks})
    1
    """
    return line_chart(
        "Options taken as the walks add up",
        {name: trial.curve() for name, trial in trials.items()},
        x="Walks (log scale)",
        y="Options taken at least once",
        style="step",
        log_x=True,
        caption=caption,
    )


def distributions_chart(
    results: Mapping[str, Endings], *, title: str = "Endings by strategy", caption: str = ""
) -> Chart:
    """One bar for each sample, split into the shares of its endings and of unfinished walks.

    >>> result = lm.endings(lm.sample(lm.load_story(), 2, "deterministic"))
    >>> lm.distributions_chart({"first option": result}).marks[0]
    Mark(series='Keeper', label='first option', value=1000)
    """
    shares, colours = _by_ending(results)
    return bar_chart(
        title, shares, x="Share of walks (‰)", stacked=True, colours=colours, caption=caption
    )


def mix_chart(swept: MixSweep, *, caption: str = "") -> Chart:
    """Each ending's share as one strategy takes over from another.

    >>> swept = lm.sweep_mixes(lm.load_story(), "random", "deterministic", [1000], walks=2)
    >>> lm.mix_chart(swept).marks[0].value
    1000
    """
    shares, colours = _by_ending({at: trial.endings for at, trial in swept.trials.items()})
    return line_chart(
        f"Endings from {swept.usual} to {swept.other}",
        shares,
        x=f"Choices left to {swept.other} (‰)",
        y="Share of walks (‰)",
        colours=colours,
        caption=caption,
    )


def _by_ending(
    results: Mapping[str, Endings] | Mapping[int, Endings],
) -> tuple[dict[str, Any], dict[str, str]]:
    # Samples of an ink story may each have found endings that the others did not.
    names = {ending: name for r in results.values() for ending, name in r.names.items()}
    labels, colours = ending_labels(names)
    shares = {
        label: {key: result.shares.get(ending, 0) for key, result in results.items()}
        for ending, label in labels.items()
    }
    left = {key: sum(result.unfinished.values()) for key, result in results.items()}
    if any(left.values()):
        shares["(unfinished)"] = {key: permille(left[key], r.walks) for key, r in results.items()}
    return shares, {"(unfinished)": GREY} | colours
