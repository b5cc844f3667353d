"""The numbers of a chart, read back out of its SVG."""

from os import PathLike
from pathlib import Path
from xml.etree.ElementTree import ParseError, fromstring

from ...base.errors import bad_input
from ..charts import Mark


def read_svg(source: str | PathLike[str]) -> tuple[Mark, ...]:
    """The marks of an SVG, given as text or as a path, in drawing order.

    A mark is an element with `data-value`. Its label is `data-label`, or the number in `data-x`;
    a long line lists all its points in those two attributes. An SVG without marks gives `()`.

    >>> lm.read_svg(lm.svg(lm.bar_chart("Endings", {"Home": 3})))
    (Mark(series='', label='Home', value=3),)
    """
    inline = isinstance(source, str) and source.lstrip("\ufeff \t\r\n").startswith("<")
    marks: list[Mark] = []
    try:
        root = fromstring(str(source).lstrip() if inline else Path(source).read_bytes())
        for element in root.iterfind(".//*[@data-value]"):
            values = _numbers(element.attrib["data-value"])
            named = [element.get("data-label", "")] * len(values)
            labels = _numbers(element.get("data-x", "")) or named
            series = element.get("data-series", "")
            marks += [Mark(series, *pair) for pair in zip(labels, values, strict=True)]  # type: ignore[arg-type]
    except (OSError, ParseError, ValueError) as error:
        name = "the SVG text" if inline else str(source)
        raise bad_input(name, f"cannot be read as a chart ({error})") from error
    return tuple(marks)


def _numbers(text: str) -> list[float]:
    return [int(word) if word.lstrip("-").isdigit() else float(word) for word in text.split()]
