"""What Python code can use, found through public names alone, since modules may move."""

import dataclasses
import inspect
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel

import ludometry as lm
from ludometry import notebook
from ludometry_tools import cli

#: Results whose type has no public name, or whose attributes show only on an instance.
REACHED = {
    "Outline": lambda: lm.sample(story(), 1).outline,
    "Choice": lambda: lm.sample(story(), 1).outline.options["bridge.pay"],
    "Scene": lambda: lm.replay(story(), []).last,
    "Beat": lambda: lm.replay(story(), ["bridge.pay"]).beats[0],
    "RhythmRow": lambda: lm.rhythm(lm.expedition(deck())).rows[0],
    "Stream": lambda: lm.Stream(1),
    "InkStory": lambda: lm.load_ink("last_ferry.ink.json"),
    "CheckFailed": lambda: raised(lm.enforce, [lm.hard("It holds", False)]),
    "InputError": lambda: raised(lm.load_story, "invalid.yaml"),
    "Problem": lambda: raised(lm.load_story, "invalid.yaml").problems[0],
    "Meta": lambda: story().meta,
    "Range": lambda: story().affinity,
    "Counter": lambda: story().counters["coins"],
    "Character": lambda: story().characters[0],
    "Affinity": lambda: story().characters[0].affinity,
    "World": lambda: story().world,
    "Rule": lambda: story().world.rules[0],
    "Lore": lambda: story().world.lore[0],
    "Node": lambda: story().node("gate"),
    "Option": lambda: story().option("gate.cross"),
    "Named": lambda: story().endings[0],
    "Metrics": lambda: story().metrics,
    "Params": lambda: deck().params,
    "Card": lambda: deck().cards["jab"],
    "Enemy": lambda: deck().enemy,
    "ExpeditionPlan": lambda: lm.load_expedition("expedition.json"),
    "Revision": lambda: lm.load_revisions("revisions.json")[0],
    "Edit": lambda: lm.load_revisions("revisions.json")[1].edits[0],
    "Samplers": lambda: lm.load_division("division.json").this_side,
    "PlayerModels": lambda: lm.load_division("division.json").other_side,
    "Ruling": lambda: lm.load_division("division.json").boundary[0],
}
#: The documented members of a class whose others serve the library itself.
ONLY = {
    "InkStory": {
        *("outline", "links", "lines", "warnings"),
        *("seed", "step_limit", "time_limit", "begin"),
    }
}
#: Made only by `explore` and `load_ink`, from parts that have no public name.
NO_CONSTRUCTOR = {"Explored", "InkStory"}
#: The machinery of validation.
INTERNAL = {"cross_check", "model_config"}
SPECIAL = {"__len__", "__iter__", "__getitem__", "_repr_html_"}


def story():
    return lm.load_story("story.yaml")


def deck():
    return lm.load_deck("deck.yaml")


def raised(function, argument):
    try:
        function(argument)
    except (lm.InputError, lm.CheckFailed) as error:
        return error
    raise AssertionError(f"{function.__name__} accepted {argument!r}")


def shown(value):
    """A default, in words that are the same on every machine and after a field is added."""
    if isinstance(value, Path):
        return f"CONFIG/{value.name}" if value.parent == lm.CONFIG else value.as_posix()
    if inspect.isroutine(value):
        return value.__name__
    if isinstance(value, BaseModel):
        return repr(value.model_dump(exclude_defaults=True))
    if dataclasses.is_dataclass(value):
        pairs = ((f, getattr(value, f.name)) for f in dataclasses.fields(value))
        given = ", ".join(f"{f.name}={shown(v)}" for f, v in pairs if v != f.default)
        return f"{type(value).__name__}({given})"
    if isinstance(value, set | frozenset):
        return f"set({sorted(value)})"
    return repr(dict(value) if isinstance(value, Mapping) else value)


def parameters(function):
    """The parts of a signature as Python writes them, such as ["deck", "*", "seed=None"]."""
    given = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    bare = [p.replace(default=p.empty, annotation=p.empty) for p in given]
    defaults = {p.name: f"={shown(p.default)}" for p in given if p.default is not p.empty}
    parts = str(inspect.Signature(bare))[1:-1].split(", ")
    return [part + defaults.get(part, "") for part in parts if part]


def constructor(cls):
    if not issubclass(cls, BaseModel):
        return parameters(cls)
    # A model's own signature says only **data until the model is first used.
    parts = ["*"]
    for name, field in cls.model_fields.items():
        default = field.get_default(call_default_factory=True)
        parts.append((field.alias or name) + ("" if field.is_required() else f"={shown(default)}"))
    return parts


def fields(cls):
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls) if field.name[0] != "_"]
    return list(getattr(cls, "model_fields", None) or getattr(cls, "_fields", ()))


def members(name, cls, instance):
    """The public attributes and methods, less those inherited from other libraries."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("ludometry")]
    found = {member for base in ours for member in vars(base)} | set(fields(cls))
    found |= set(getattr(instance, "__dict__", ()))
    public = {member for member in found if member[0] != "_" or member in SPECIAL} - INTERNAL
    return sorted(public & ONLY.get(name, public))


def describe_class(found, name, cls, instance=None):
    found["names"][name] = members(name, cls, instance)
    if name not in NO_CONSTRUCTOR and not getattr(cls, "_is_protocol", False):
        found["parameters"][name] = constructor(cls)
    for member in found["names"][name]:
        if member not in SPECIAL and callable(method := getattr(cls, member, None)):
            found["parameters"][f"{name}.{member}"] = parameters(method)
    if issubclass(cls, tuple):
        found["tuples"][name] = fields(cls)
    elif fields(cls):
        found["fields"][name] = fields(cls)
    if issubclass(cls, Exception):
        public = (b for b in cls.__mro__[1:] if b.__module__ == "builtins" or b.__name__ in dir(lm))
        found["bases"][name] = [base.__name__ for base in public if base is not object]


def describe():
    found = defaultdict(dict)
    for module, prefix in ((lm, ""), (notebook, "notebook.")):
        names = sorted(name for name in module.__all__ if hasattr(module, name))
        found["names"][module.__name__] = names
        for name in names:
            value = getattr(module, name)
            if inspect.isclass(value):
                describe_class(found, prefix + name, value)
            elif callable(value):
                found["parameters"][prefix + name] = parameters(value)
            else:
                found["constants"][prefix + name] = (
                    ["a path"] if isinstance(value, Path) else [*value]
                )
    found["parameters"]["cli.main"] = parameters(cli.main)
    for name, reach in REACHED.items():
        try:
            instance = reach()
        except Exception as error:  # so that one loss does not hide the others
            found["errors"][name] = f"{type(error).__name__}: {error}"
        else:
            describe_class(found, name, type(instance), instance)
    return found
