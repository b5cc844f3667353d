"""A chart drawn twice: by `xml.etree`, and by matplotlib as a preview."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import ludometry as lm

from ..draw.charts import Chart, Mark
from ..draw.svg.document import NARROW, drawing, least, written
from ..draw.svg.figure import framed, stylesheet
from ..output.html.markup import text
from .display import emit

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _image(figure: "Figure", layout: str = "") -> str:
    from ..draw.mpl.image import data_uri  # which loads matplotlib

    # `dark-light` tells the book's theme not to dim the image.
    classes = f"lm-preview dark-light {layout}".strip()
    hidden = ' style="display:none"' if layout == "lm-narrow" else ""
    source, alt = data_uri(figure), text(figure.get_label())
    return f'<img class="{classes}" src="{source}" alt="{alt}"{hidden}>'


def as_text(title: str, marks: Iterable[Mark]) -> str:
    """A chart as plain text, which tests compare: its title, and a line for each number."""
    rows = (
        " | ".join(f"{part:.9g}" if isinstance(part, float) else str(part) for part in mark)
        for mark in marks
    )
    return "\n".join([title, *rows])


def _tabs(chart: Chart, narrow: "Figure") -> str:
    previews = f"{_image(lm.preview(chart), 'lm-wide')}\n{_image(narrow, 'lm-narrow')}"
    # Radio buttons are grouped by their form, so every chart can use the same name.
    return f"""<form class="lm-tabs" autocomplete="off">
<label><input type="radio" name="view" value="svg" checked>xml.etree SVG</label>
<label><input type="radio" name="view" value="preview">matplotlib preview</label>
<div class="lm-first">{chart.html()}</div>
<div class="lm-second">{framed(previews, chart.caption)}</div>
</form>"""


def _pair(chart: Chart, narrow: "Figure") -> str:
    caption = f'\n<p class="lm-note">{text(chart.caption)}</p>' if chart.caption else ""
    return f"""<style data-ludometry>{stylesheet()}</style>
<div class="lm-pair">
<div><div class="lm-maker">xml.etree SVG</div>{framed(written(drawing(chart, NARROW)))}</div>
<div><div class="lm-maker">matplotlib preview</div>{framed(_image(narrow))}</div>
</div>{caption}"""


def show(chart: Chart, *, beside: bool = False) -> None:
    """Display a chart with its caption, and a tab for its matplotlib preview.

    With `beside`, the two stand side by side. A story map has no preview and is shown alone.
    As plain text, a chart is its title and the numbers that the preview plotted.

    >>> nb.show(lm.bar_chart("Walks", {"Home": 3, "Away": 1}))  # doctest: +ELLIPSIS
    Walks
    ...Home | 3
    ...Away | 1
    """
    if least(chart):
        emit(chart.html(), chart.title)
        return
    narrow = lm.preview(chart, width=NARROW)
    emit((_pair if beside else _tabs)(chart, narrow), as_text(chart.title, lm.plotted(narrow)))
