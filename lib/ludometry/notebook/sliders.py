"""A result behind a slider. Every frame is made beforehand, so dragging needs no kernel."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..draw.categories import on_one_scale
from ..draw.charts import Chart
from ..draw.svg.figure import drawings, framed, stylesheet
from ..output.html.markup import Html, el, lines
from .charts import as_text
from .display import emit
from .tables import laid_out

#: Shows the frame at the handle's position. As an attribute it needs no id to find its own slider.
_ON_INPUT = (
    "for (const stack of this.form.querySelectorAll('.lm-frames'))"
    " [...stack.children].forEach((frame, n) => frame.classList.toggle('lm-now', n == this.value));"
    " this.ariaValueText = this.form.querySelector('.lm-now').textContent"
)


def slider(
    label: str, values: Iterable[float], frame: Callable[[Any], tuple[Any, str]], *, start: float
) -> None:
    """Display a slider that moves a setting through `values`, and what it gives at each.

    `frame(value)` returns a chart, or the rows of a table as mappings, and a sentence that reads
    it. It is called now, once for each value, so the page needs no kernel. The charts are put on
    one scale. `start` is where the slider stands at first, and what is shown on paper.

    >>> def shop(price):
    ...     return [{"Cards": 60 // price}], f"At {price} gold, a purse buys {60 // price}."
    >>> nb.slider("Price", [10, 20], shop, start=20)
    Price 10: Cards
    Price 10: 6
    Price 10: At 10 gold, a purse buys 6.
    Price 20: Cards
    Price 20: 3
    Price 20: At 20 gold, a purse buys 3.
    """
    values = sorted({*values, start})
    names, first = [f"{value:,}" for value in values], values.index(start)
    results, sentences = zip(*map(frame, values), strict=True)
    if isinstance(results[0], Chart):
        shown = [(framed(drawings(c)), as_text(c.title, c.marks)) for c in on_one_scale(results)]
    else:
        shown = [laid_out(rows, None, {}) for rows in results]

    def stack(tag: str, frames: Sequence[str | Html], **attributes: str) -> Html:
        each = (
            el(f"{tag}.lm-start.lm-now" if n == first else tag, content)
            for n, content in enumerate(frames)
        )
        return el(f"{tag}.lm-frames", lines(each), **attributes)

    handle = Html(
        f'<input type="range" max="{len(values) - 1}" value="{first}"'
        f' aria-valuetext="{names[first]}" data-lm-suppress-shortcuts oninput="{_ON_INPUT}">'
    )
    form = el(
        "form.lm-slider",
        el("label", el("span", f"{label}:"), stack("b", names), handle),
        stack("div", [Html(html) for html, _ in shown]),
        stack("span", sentences, **{"aria-live": "polite"}),
        autocomplete="off",
    )
    plain = (
        f"{label} {name}: {line.strip()}"
        for name, (_, text), sentence in zip(names, shown, sentences, strict=True)
        for line in [*text.splitlines(), sentence]
    )
    emit(f"<style data-ludometry>{stylesheet()}</style>\n{form.source}", "\n".join(plain))
