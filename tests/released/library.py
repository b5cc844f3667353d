"""What the manual shows of the library: public names, their arguments, and results' fields.

All is found through `lm` and `nb`, since modules may move.
"""

import dataclasses
import inspect
import re
import typing
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel

import ludometry as lm
from ludometry import notebook as nb

CHECKOUT = Path(lm.__file__).parents[2]
#: The classes that the manual has its readers make. Other constructors are free.
MADE = "Choice Distribution Encounter InputError Limits Outline Place Scene Stream Walk"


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


def is_ours(cls):
    return inspect.isclass(cls) and cls.__module__.startswith("ludometry")


def members(cls):
    """The public fields, properties and methods, less those inherited from other libraries."""
    bases = filter(is_ours, cls.__mro__)
    found = {name for base in bases for name in (*vars(base), *inspect.get_annotations(base))}
    return {name for name in found if not name.startswith("_")}


def classes_in(hint):
    """Our classes in a type, such as the `Row` of `tuple[Row, ...] | None`."""
    inner = {cls for argument in typing.get_args(hint) for cls in classes_in(argument)}
    return inner | {hint} if is_ours(hint) else inner


def result_members(function):
    """The members of a result whose class has no public name, and of the like within it."""
    waiting, seen = classes_in(inspect.signature(function).return_annotation), set()
    while waiting:
        cls = waiting.pop()
        if cls not in seen and getattr(lm, cls.__name__, None) is not cls:
            seen.add(cls)
            for hint in inspect.get_annotations(cls).values():
                waiting |= classes_in(hint)
    return {name for cls in seen for name in members(cls)}


def mentioned(value):
    """The names that a docstring sets in backticks, or reads as attributes in its examples."""
    return set(re.findall(r"(?<=[`.])\w+", inspect.getdoc(value) or ""))


def attributes_read():
    """Every attribute that the manual's pages read."""
    pages = [CHECKOUT / "README.md", *CHECKOUT.glob("book/**/*.md")]
    return {name for page in pages for name in re.findall(r"\.(\w+)", page.read_text("utf-8"))}


def describe(documented_only=False):
    """The sections `names` and `parameters` of a record.

    The API page lists the members of a public class. Of a spec, and of a result with no public
    name, a member is documented only if a docstring or a page speaks of it.
    """
    names, signatures = {}, {}
    read = attributes_read() if documented_only else set()

    def shown_of(owner, found):
        return sorted(found & (mentioned(owner) | read) if documented_only else found)

    for prefix, module in ("lm", lm), ("nb", nb):
        names[prefix] = sorted(module.__all__)
        for name in names[prefix]:
            value, path = getattr(module, name), f"{prefix}.{name}"
            if inspect.isclass(value):
                if issubclass(value, BaseModel):
                    names[path] = shown_of(value, members(value))
                elif name == "InkStory" and documented_only:  # its methods serve the search
                    names[path] = sorted(members(value) & mentioned(value))
                else:
                    names[path] = sorted(members(value))
                for member in names[path]:
                    if inspect.isfunction(method := getattr(value, member, None)):
                        signatures[f"{path}.{member}"] = parameters(method)
                if name in MADE.split():
                    signatures[path] = parameters(value)
            elif callable(value):
                signatures[path] = parameters(value)
                if fields := shown_of(value, result_members(value)):
                    names[f"the result of {path}"] = fields
            elif not isinstance(value, Path):
                names[path] = list(value)
    return {"names": names, "parameters": signatures}
