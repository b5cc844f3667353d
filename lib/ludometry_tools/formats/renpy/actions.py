"""The actions of buttons, which are values until they are carried out."""

import ast
from collections.abc import Iterator
from typing import Any

from ludometry.base.words import code

from ..script.program import Leave
from ..script.values import Unknown
from .python import known
from .python.interpreter import Interpreter
from .python.library import leave
from .python.objects import SCREENS, Invocation, Reference, ShownScreen
from .python.points_to import path_of

_SOMETIMES = (*known.WRAPPERS, "AddToSet", "RemoveFromSet")


def _each(action: Any, depth: int = 0) -> Iterator[Any]:
    if type(action) in (list, tuple) and depth < 5:
        yield from (each for part in action[:100] for each in _each(part, depth + 1))
    elif action is not None:
        yield action


def always_able(written: Any) -> bool:
    """Whether an action need not be worked out until its button is pressed."""
    paths = map(path_of, getattr(written, "elts", [written]))
    return all(known.is_engines(path) and path not in _SOMETIMES for path in paths)


def is_able(run: Interpreter, action: Any) -> bool:
    """Whether a button with this action can be pressed."""
    parts = [each for each in _each(action) if not _does_nothing(each)]
    for each in parts:
        if isinstance(each, Unknown):
            each.puzzle()
        if isinstance(each, Invocation) and each.kind == "able":
            return run.decide(each.args[0])
    sets = [each for each in parts if getattr(each, "kind", "") in ("AddToSet", "RemoveFromSet")]
    there = ((run.decide(run.operate("in", *e.args[1::-1])), e.kind) for e in sets if e.args[1:])
    return action is not None and all(found != (kind == "AddToSet") for found, kind in there)


def _does_nothing(action: Any) -> bool:
    harmless = isinstance(action, Reference) and action.path in known.HARMLESS
    return harmless and action.path not in ("renpy.curry", "renpy.partial")


def perform(run: Interpreter, action: Any, shown: ShownScreen | None = None) -> tuple[Any, ...]:
    """If it ends the wait, gives the value with which."""
    result: tuple[Any, ...] = ()
    for each in _each(action):
        if isinstance(each, Invocation) and (known.is_action(each.kind) or each.kind == "able"):
            try:
                result = _act(run, each, shown) or result
            except (LookupError, TypeError, ValueError):
                raise run.puzzle(f"we do not work out {code(each.kind)} like this") from None
        elif not _does_nothing(each):
            result = _result(run, run.call(each, [], {})) or result
    return result


def _result(run: Interpreter, value: Any) -> tuple[Any, ...]:
    """A function that gives anything ends the wait. The engine's own give nothing."""
    if isinstance(value, Unknown):
        return (value,) if not isinstance(value, Reference) and run.guess(value) else ()
    return () if value is None else (value,)


def _act(run: Interpreter, action: Invocation, shown: ShownScreen | None) -> tuple[Any, ...]:
    kind, args, keywords = action.kind, list(action.args), dict(action.keywords)
    first = args[0] if args else keywords.pop("label", keywords.pop("screen", None))
    up = run.m.store[SCREENS]
    if kind == "Return":
        value = keywords.get("value", first)
        return (True if value is None else value,)
    if kind == "Function":
        keywords.pop("_update_screens", None)
        return _result(run, run.call(args[0], args[1:], keywords))
    if kind in ("Jump", "Call"):
        leave(kind.lower(), run, first, *args[1:], **keywords)
    elif kind in known.QUITTING:
        raise Leave("end")
    elif kind == "Hide" or kind == "ToggleScreen" and any(s.name == first for s in up):
        name = shown.tag if first is None and shown else first
        run.screens.hide(run, name, keywords.get("_layer"))
    elif kind in known.SHOWING:
        keywords.pop("transition", None)
        run.screens.show(run, first, args[2:], keywords | {"_transient": kind == "ShowTransient"})
    elif kind in known.MEMBERSHIP:
        held, value = args
        there = run.decide(run.operate("in", value, held))
        if kind != ("AddToSet" if there else "RemoveFromSet") and not isinstance(held, Unknown):
            method = "remove" if there else "add" if type(held) is set else "append"
            run.call(run.attribute(held, method), [value], {})
    elif (found := known.SETTERS.fullmatch(kind)) and found[2] in ("Variable", "Field", "Dict"):
        _set(run, found[1], found[2], args, keywords)
    return ()


def _set(run: Interpreter, verb: str, what: str, args: list[Any], keywords: dict[str, Any]) -> None:
    owner: Any = Invocation("namespace", ("",)) if what == "Variable" else args.pop(0)
    key, *args = args
    variable = what == "Variable" and key in run.env.bound
    read: Any = run.item if what == "Dict" else run.attribute
    if what != "Dict" and not variable:
        *path, key = str(key).split(".")
        if what == "Variable" and path and path[0] in known.SETTINGS:
            return
        for name in path:
            owner = run.attribute(owner, name)
    if verb == "Set":
        value = args[0] if args else keywords["value"]
    elif verb == "Increment":
        value = run.operate("+", read(owner, key), args[0] if args else keywords.get("amount", 1))
    elif verb == "Toggle" and not (args or keywords):
        value = not run.decide(read(owner, key))
    else:
        raise ValueError
    if variable:
        run.assign(ast.Name(key), value)
    else:
        (run.set_item if what == "Dict" else run.set_attribute)(owner, key, value)
