"""Where each single value of a spec stands in its text, so that it can be rewritten in place."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from ludometry.base.graphs import grouped
from ludometry.spec import json_reader
from ludometry.spec.flaws import Route
from ludometry.spec.origin import Origin

#: An anchor or a tag, which is not part of the value.
_BEFORE = re.compile(r"(?:[&!]\S*\s+)*")


class TextSpan(NamedTuple):
    """The offsets of a `value` in a text. They take in its quotation marks, if on one line."""

    start: int
    end: int
    value: str


def spans(origin: Origin) -> dict[TextSpan, list[Route]]:
    """The values of a spec in the order of its text, each with every route that leads to it.

    There are several routes where a YAML alias or merge repeats a value.
    """
    found = grouped((_in_json if origin.is_json else _in_yaml)(origin.text))
    return dict(sorted(found.items()))


def _in_json(text: str) -> Iterator[tuple[TextSpan, Route]]:
    for route, match in json_reader.located(text):
        if (raw := match[2]) not in "[{":
            yield TextSpan(*match.span(2), json.loads(raw) if raw[0] == '"' else raw), route


def _in_yaml(text: str) -> Iterator[tuple[TextSpan, Route]]:
    def under(route: Route, node: Any) -> Iterator[tuple[TextSpan, Route]]:
        if isinstance(node, yaml.ScalarNode):
            raw = text[node.start_mark.index : node.end_mark.index].rstrip()
            end = node.start_mark.index + len(raw)
            yield (
                _as_laid_out(text, end - len(_BEFORE.sub("", raw, count=1)), end, node.value),
                route,
            )
        elif isinstance(node, yaml.SequenceNode):
            for n, item in enumerate(node.value):
                yield from under((*route, n), item)
        else:
            for key, item in node.value:
                yield from under((*route, key.value), item)

    return under((), next(node for node in yaml.compose_all(text, yaml.SafeLoader) if node.value))


def _as_laid_out(text: str, start: int, end: int, value: str) -> TextSpan:
    """A value over several lines is taken as it is laid out, if that has the same words."""
    raw = text[start:end]
    if "\n" in raw:
        first, last = start, end
        if raw[0] in "|>":
            first = end - len(raw.partition("\n")[2].lstrip())
        elif raw[0] in "'\"":
            first, last = start + 1, end - 1
        if text[first:last].split() == value.split():
            return TextSpan(first, last, text[first:last])
    return TextSpan(start, end, value)
