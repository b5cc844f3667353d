"""Values given from outside a story, for its variables and its external functions."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

from ...base.errors import Problem
from ...spec.hints import did_you_mean
from .program import GLOBALS, INTEGERS, Container, printable
from .survey import Survey

Kind: TypeAlias = Literal["number", "truth", "text", "list", "divert"]


def literal(text: str) -> bool | int | float | str:
    """What a value typed on a command line means: true, false, a number, or else text."""
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if re.fullmatch(r"[-+]?[0-9]{1,30}", text):
        return int(text)
    return float(text) if re.fullmatch(r"[-+]?[0-9]*\.[0-9]+", text) else text


def unknown(place: str, kind: str, name: str, known: Iterable[str]) -> Problem:
    """The problem of a name that the story does not have."""
    names = list(known)
    some = f"It has {', '.join(names[:12]) or 'none'}{', and more' * (len(names) > 12)}."
    fix = did_you_mean(name, names, some)
    return Problem(place, f"the story has no {kind} called {name!r}", fix)


def declared(root: Container) -> dict[str, Kind]:
    """The global variables, each with the kind of value that it starts with."""
    content = root.named[GLOBALS].content if GLOBALS in root.named else []
    return {
        item["VAR="]: _kind(value)
        for value, item in zip(content, content[1:], strict=False)
        if isinstance(item, dict) and "VAR=" in item
    }


def _kind(value: Any) -> Kind:
    if isinstance(value, dict):
        return "divert" if "^->" in value else "list"
    return "truth" if isinstance(value, bool) else "text" if value == "/str" else "number"


def starting(
    survey: Survey, given: Mapping[str, object], problems: list[Problem]
) -> dict[str, Any]:
    """Given values of variables, as the instructions that push them."""
    kinds, pushed = declared(survey.program.root), {}
    for name, value in given.items():
        if name not in kinds:
            problems.append(unknown("variables", "variable", name, kinds))
            continue
        try:
            pushed[name] = _convert(survey, name, kinds[name], value)
        except ValueError as error:
            problems.append(Problem(f"variable {name}", str(error)))
    return pushed


def answers(
    survey: Survey, given: Mapping[str, object], problems: list[Problem]
) -> tuple[dict[str, Any], tuple[str, ...]]:
    """What each external with no fallback in use returns; and those that are left to do nothing."""
    used: dict[str, bool] = {}
    for container in survey.program.root.descend():
        for item, after in zip(container.content, [*container.content[1:], None], strict=False):
            if isinstance(item, dict) and "x()" in item:
                used[item["x()"]] = used.get(item["x()"], False) or after != "pop"
    pushed = {}
    for name, value in given.items():
        if name not in used:
            problems.append(unknown("externals", "external function", name, used))
            continue
        try:
            pushed[name] = "void" if value is None else _plain(value)
        except ValueError as error:
            problems.append(Problem(f"external {name}", str(error)))
    unbound = [name for name in used if name not in given and name not in survey.functions]
    for name in filter(used.get, unbound):
        cause = "the story uses its result, and it has no ink fallback"
        fix = (
            f"Write `=== function {name}` in the story, or give a value: "
            f"--external {name}=0, or externals={{{name!r}: 0}} in Python."
        )
        problems.append(Problem(f"external {name}", cause, fix))
    return pushed | dict.fromkeys(unbound, "void"), tuple(unbound)


def _plain(value: object) -> Any:
    if isinstance(value, str):
        return f"^{printable(value)}"
    if isinstance(value, int) and not INTEGERS[0] <= value <= INTEGERS[-1]:
        raise ValueError(f"{value} does not fit ink's 32-bit integers")
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise ValueError(f"{value!r} is not a number, text, true or false")


def _convert(survey: Survey, name: str, kind: Kind, value: object) -> Any:
    if kind == "list":
        return _list(survey.program.lists, name, value)
    if kind == "divert":
        target = str(value).removeprefix("->").strip()
        if target not in survey.nodes:
            raise ValueError(f"it holds a divert, and {value!r} is no knot or stitch")
        return {"^->": target}
    if kind != "text" and isinstance(value, str) and isinstance(value := literal(value), str):
        wanted = "a number" if kind == "number" else "true or false"
        raise ValueError(f"it holds {wanted}, not {value!r}")
    return _plain(value)


def _list(lists: Mapping[str, Mapping[str, int]], name: str, value: object) -> dict[str, Any]:
    if isinstance(value, str):
        value = value.strip("() ").replace(",", " ").split()
    if not isinstance(value, Iterable):
        raise ValueError(f"it holds items of a LIST, not {value!r}")
    known = {f"{origin}.{item}": n for origin, items in lists.items() for item, n in items.items()}
    chosen = {}
    for item in map(str, value):
        found = [full for full in known if item in (full, full.partition(".")[2])]
        found = [full for full in found if full == f"{name}.{item}"] or found
        if not found:
            raise ValueError(f"no LIST has an item called {item!r}")
        if len(found) > 1:
            raise ValueError(f"{item!r} could be {' or '.join(found)}")
        chosen[found[0]] = known[found[0]]
    return {"list": chosen}
