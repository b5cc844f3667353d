"""Alt text, worked out from a chart's data."""

from dataclasses import replace
from typing import TypeVar

from ..base.words import some
from .charts import Bars, Chart, Heat, Map, Plot, Row, Scaled, Series, Timeline
from .text import clean, numeral

C = TypeVar("C", bound=Chart)
_MOST = 8


def described(chart: C, title: str, caption: str, alt: str) -> C:
    """The chart with these words made safe, and with alt text from its data if `alt` is empty."""
    title = clean(title)
    alt = clean(alt) or f"{title.rstrip('.')}. {_summary(chart)}".lstrip(". ")
    return replace(chart, title=title, caption=clean(caption), alt=alt)


def _summary(chart: Chart) -> str:
    if isinstance(chart, Row):
        return " ".join(part.alt for part in chart.charts[:_MOST]) or "No data."
    if isinstance(chart, Map):
        return _map(chart)
    if not chart.marks:
        return "No data."
    if isinstance(chart, Timeline):
        wins = sum(encounter.won for encounter in chart.encounters)
        facts = [f"{wins} won of {some(len(chart.encounters), 'encounter')}"]
        facts += [chart.dead.label] if chart.dead else []
        facts += [f"{guide.label} at {numeral(guide.start)}" for guide in chart.x_guides]
        return f"Timeline: {'; '.join(facts)}."
    assert isinstance(chart, Scaled)
    kind = "Bar chart" if isinstance(chart, Bars) else "Grid" if isinstance(chart, Heat) else "Plot"
    axes = " against ".join(filter(None, [chart.y, chart.x]))
    facts = [_series(chart, series) for series in chart.series[:_MOST] if series.data]
    if len(chart.series) > _MOST:
        facts.append(f"and {len(chart.series) - _MOST} more")
    guides = (*chart.rules, *(chart.x_guides if isinstance(chart, Plot) else ()))
    facts += [f"{g.label} at {numeral(g.start)}" for g in guides[:_MOST] if g.stop is None]
    return f"{kind}{axes and ' of '}{axes}: {'; '.join(facts)}."


def _map(chart: Map) -> str:
    nodes = sum(not place.stub for place in chart.places)
    facts = [f"Map of {some(nodes, 'node')} and {some(len(chart.links), 'option')}"]
    if chart.marks:
        facts.append("wider arrows are taken more often")
    for heading, names in {
        "endings": [name for name, _ in chart.endings],
        "dead ends": [place.name for place in chart.places if place.stuck],
        "dead options": [link.name for link in chart.links if link.dead],
        "declarations are broken at": [link.name for link in chart.links if link.broken],
        "highlighted": [link.name for link in chart.links if link.on_path],
    }.items():
        more = f" and {len(names) - _MOST} more" if len(names) > _MOST else ""
        if names:
            facts.append(f"{heading}: {', '.join(names[:_MOST])}{more}")
    return f"{'; '.join(facts)}. {chart.note}".strip()


def _series(chart: Scaled, series: Series) -> str:
    def say(index: int) -> str:
        datum = series.data[index]
        label, value = chart.label(datum), numeral(datum.value) + chart.unit
        return f"{label} {value}" if isinstance(label, str) else f"{value} at {numeral(label)}"

    values = [datum.value for datum in series.data]
    if len(values) <= _MOST:
        text = ", ".join(map(say, range(len(values))))
    else:
        low, high = say(values.index(min(values))), say(values.index(max(values)))
        text = f"{len(values)} values, lowest {low}, highest {high}"
    return f"{series.name} ({text})" if series.name else text
