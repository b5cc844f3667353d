"""The SVG renderer of a heat map."""

from ..charts import Heat
from ..colours import SOFT
from ..text import numeral, shorten, widest, wrap
from .canvas import LINE, SIZE, Box, Canvas, attach_marks


def draw(canvas: Canvas, chart: Heat) -> float:
    names = [wrap(series.name, canvas.width * 0.3, SIZE) for series in chart.series]
    corner = wrap(chart.y, canvas.width * 0.3, SIZE)
    left = widest([line for name in (*names, corner) for line in name], SIZE) + 10
    room = canvas.width - left
    texts = [numeral(mark.value) + chart.unit for mark in chart.marks]
    words = [word for label in chart.labels for word in label.split()]
    least = max(widest(texts, SIZE), min(widest(words, SIZE), 80), 16) + 7
    # Columns that do not fit go on to further blocks, of about equal size.
    blocks = -(-len(chart.labels) // max(1, int(room // least)))
    across = -(-len(chart.labels) // blocks)
    width = min(room / across, max(least, 104))
    height = 38 if any(len(name) > 1 for name in names) else 30

    title = wrap(chart.x, room, SIZE)
    middle = left + max(across * width, widest(title, SIZE)) / 2
    canvas.lines(title, middle, len(title) * LINE / 2, "middle", SOFT)
    top = len(title) * LINE + 2.0
    corners = {}
    for first in range(0, len(chart.labels), across):
        heads = [wrap(label, width - 6, SIZE, 3) for label in chart.labels[first : first + across]]
        top += max(map(len, [*heads, corner])) * LINE + 4
        canvas.lines(corner, left - 9, top - 3 - len(corner) * LINE / 2, "end", SOFT)
        for column, head in enumerate(heads):
            x = left + column * width
            canvas.lines(head, x + width / 2, top - 3 - len(head) * LINE / 2, "middle")
            corners[first + column] = x, top
        for row, name in enumerate(names):
            canvas.lines(name, left - 9, top + (row + 0.5) * height, "end")
        top += len(names) * height + 10
    for row, series in enumerate(chart.series):
        for datum in series.data:
            x, y = corners[int(datum.at)]
            y += row * height
            fill, inset = chart.shade(datum.value), 2 if datum.edge else 1
            box = Box(x + inset, y + inset, x + width - inset, y + height - inset)
            cell = canvas.rect(box, fill, rx=2, stroke=datum.edge, stroke_width=datum.edge and 2.5)
            attach_marks(cell, chart.mark(series, datum))
            text = shorten(numeral(datum.value) + chart.unit, width - 2, SIZE)
            canvas.label(text, x + width / 2, y + height / 2, fill)
    return top - 8
