"""Charts that set strategies side by side, shared by the book and its artifacts."""

from collections.abc import Mapping
from typing import Any

from ..base.shares import permille
from ..kernel.endings import Endings
from ..measures.strategies import MixSweep, Trial
from .categories import bar_chart
from .charts import Chart
from .colours import GREY, ending_labels
from .plots import line_chart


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
