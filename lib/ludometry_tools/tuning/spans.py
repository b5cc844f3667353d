"""Where each single value of a spec stands in its text, so that it can be rewritten in place."""

import json
import re
from typing import Any, NamedTuple

import yaml

from ludometry.spec import json_reader
from ludometry.spec.flaws import Route

#: An anchor or a tag, which is not part of the value.
_BEFORE = re.compile(r"(?:[&!]\S*\s+)*")


class Span(NamedTuple):
    """From the value's first character to its last, with any quotation marks on one line."""

    start: int
    end: int
    value: str


def spans(text: str, is_json: bool) -> dict[Route, Span]:
    """What an alias or a merge repeats has the same span under each of its routes."""
    if is_json:
        found: dict[Route, tuple[int, int]] = {}
        json_reader.scan(text, spans=found)
        raws = {route: text[start:end] for route, (start, end) in found.items()}
        return {
            r: Span(*found[r], json.loads(raw) if raw[0] == '"' else raw) for r, raw in raws.items()
        }
    documents = [node for node in yaml.compose_all(text, yaml.SafeLoader) if node.value]
    waiting: list[tuple[Route, Any]] = [((), documents[0])]
    own = dict[Route, Span]()
    while waiting:
        route, node = waiting.pop()
        if isinstance(node, yaml.ScalarNode):
            raw = text[node.start_mark.index : node.end_mark.index]
            start = node.start_mark.index + len(raw) - len(_BEFORE.sub("", raw, count=1))
            own[route] = _folded(text, start, node.start_mark.index + len(raw.rstrip()), node.value)
        elif isinstance(node, yaml.SequenceNode):
            waiting += [((*route, n), item) for n, item in enumerate(node.value)][::-1]
        else:
            waiting += [((*route, key.value), item) for key, item in node.value][::-1]
    return own


def _folded(text: str, start: int, end: int, value: str) -> Span:
    """A value over several lines is taken as it is laid out, if that has the same words."""
    raw = text[start:end]
    if "\n" in raw:
        first, last = start, end
        if raw[0] in "|>":
            first = end - len(raw.partition("\n")[2].lstrip())
        elif raw[0] in "'\"":
            first, last = start + 1, end - 1
        if text[first:last].split() == value.split():
            return Span(first, last, text[first:last])
    return Span(start, end, value)
