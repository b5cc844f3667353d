"""Charts of a story's measures, shared by the book, the artifacts and the report."""

from collections.abc import Iterable

from ..base.shares import permille
from ..base.words import some
from ..kernel.endings import Endings
from ..kernel.threshold import Setting
from ..measures.odds import Odds, caption_of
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
