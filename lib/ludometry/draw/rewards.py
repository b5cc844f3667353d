"""The reward timeline."""

from collections.abc import Iterable

from ..base.words import some
from . import inputs
from .alt import described
from .charts import Chart, Encounter, Guide, Plot, Style, Timeline
from .inputs import Data, number
from .plots import line_chart
from .text import clean


def timeline(
    title: str,
    encounters: Iterable[tuple[float, bool, float]],
    *,
    x: str = "Cumulative actions (cards played)",
    y: str = "Gold",
    loss: str = "defeat",
    x_rules: Data | None = None,
    line: Data | None = None,
    line_label: str = "",
    line_style: Style = "step",
    caption: str = "",
    alt: str = "",
) -> Chart:
    """Encounters laid end to end, from one (actions, won, amount) for each.

    A win is a gold bar above the axis and a loss a red bar below it, as wide as its actions and
    as tall as its amount: the reward, or the cost. The actions after the last win are marked as
    dead. `line`, `{action: value}` or several by name, is drawn underneath on the same axis.

    >>> lm.timeline("Run", [(4, True, 10), (6, False, 0)]).alt
    'Run. Timeline: 1 won of 2 encounters; 6 dead actions.'
    """
    laid: list[Encounter] = []
    total = paid = 0.0
    for actions, won, amount in encounters:
        if number(actions) < 0:
            raise ValueError(f"an encounter cannot take {actions} actions")
        start, total = number(total), number(total + actions)
        laid.append(Encounter(start, total, bool(won), abs(number(amount))))
        paid = total if won else paid
    guides = inputs.guides(x_rules)
    ends = [0, total, *inputs.places(guides)]
    panel = None if line is None else line_chart("", line, x=x, y=line_label, style=line_style)
    assert isinstance(panel, Plot | None)
    ends += panel.x_limits if panel else ()
    dead = Guide(some(number(round(total - paid, 2)), "dead action"), paid, total)
    chart = Timeline(
        encounters=tuple(laid),
        x=clean(x),
        y=clean(y),
        loss=clean(loss),
        x_limits=inputs.extent(ends),
        x_guides=guides,
        dead=dead if total > paid else None,
        line=panel,
    )
    return described(chart, title, caption, alt)
