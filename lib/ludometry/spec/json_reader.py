"""A JSON parser that catches repeated keys, and a scanner that finds each value's line."""

import json
import re
from typing import Any

from .flaws import Flaw, Route, repeated_key
from .values import Refused, plain, too_deep

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}\n]|[^][{}\s,:"]+')


def parse(text: str) -> tuple[Any, list[Flaw]]:
    """The data, and a flaw for each repeated key."""
    repeats = False

    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal repeats
        found = dict(pairs)
        repeats = repeats or len(found) < len(pairs)
        return found

    try:
        data = json.loads(text, object_pairs_hook=fields)
    except json.JSONDecodeError as error:
        what = error.msg.removesuffix(" at").removesuffix(" starting")
        cause = f"this is not valid JSON ({what[0].lower()}{what[1:]} at column {error.colno})"
        raise Refused(cause, _advice(text, error), error.lineno) from None
    except RecursionError:
        raise too_deep() from None
    except ValueError:
        raise Refused("it holds a number with thousands of digits", "Shorten it.") from None
    return plain(data), scan(text)[1] if repeats else []


def _advice(text: str, error: json.JSONDecodeError) -> str:
    before, after = text[: error.pos].rstrip()[-1:], text[error.pos : error.pos + 5]
    if not after.strip():
        return "The file stops too soon: look for a missing closing bracket."
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments. Remove it, or write the spec in YAML."
    if "trailing comma" in error.msg or (before == "," and after[0] in "]}"):
        return "Remove the comma before the closing bracket."
    if after[0] in "'‘’“”「":
        return 'Use straight double quotes (").'
    if not after[0].isascii():
        return f"Retype {after[0]!r} (U+{ord(after[0]):04X}) in plain ASCII, or put it in quotes."
    if after.startswith(("True", "False", "None")):
        return "Write true, false and null in lower case."
    if "control character" in error.msg:
        return "Close the quotes on this line, or write a line break as \\n."
    if "escape" in error.msg:
        return "Write a backslash as \\\\."
    if "delimiter" in error.msg:
        return 'Look just before for a missing comma or colon, or a " that should be \\".'
    if "Extra data" in error.msg:
        return "A file holds one spec: look for a closing bracket too many."
    return "Put names and text in double quotes. If this is YAML, end the file's name in .yaml."


def scan(
    text: str, spans: dict[Route, tuple[int, int]] | None = None
) -> tuple[dict[Route, int], list[Flaw]]:
    """The line of each value in valid JSON, and a flaw for each repeated key.

    Given `spans`, it puts there where each single value starts and ends.
    """
    lines: dict[Route, int] = {}
    flaws: list[Flaw] = []
    # For each open bracket: its route, whether it is a list, and its keys so far with their lines.
    stack: list[tuple[Route, bool, dict[str | int, int]]] = []
    route: Route = ()
    line, after_key = 1, False
    for found in _TOKEN.finditer(text):
        if (token := found[0]) == "\n":
            line += 1
            continue
        if token in "]}":
            stack.pop()
            continue
        if stack and not after_key:
            parent, is_list, seen = stack[-1]
            key: str | int = len(seen)
            if not is_list:
                key = json.loads(token) if "\\" in token else token[1:-1]
            route = (*parent, key)
            if key in seen:
                flaws.append(repeated_key(route, line, seen[key]))
            lines[route] = seen[key] = line
            if not is_list:
                after_key = True
                continue
        after_key = False
        if token in "[{":
            stack.append((route, token == "[", {}))
        elif spans is not None:
            spans[route] = found.span()
    return lines, flaws
