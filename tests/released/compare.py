"""What a release offered and today's code does not, in words. An addition is no loss."""

from typing import NamedTuple


class Parameter(NamedTuple):
    #: None if it can only be given by name.
    position: int | None
    by_name: bool
    default: str | None


def parsed(parts):
    found, positional = {}, True
    for index, part in enumerate(part for part in parts if part != "/"):
        name, equals, default = part.partition("=")
        positional = positional and name[0] != "*"
        by_name = "/" not in parts[parts.index(part) :]
        if name != "*":
            found[name] = Parameter(
                index if positional else None, by_name, default if equals else None
            )
    return found


def parameters(old, new):
    old, new = parsed(old), parsed(new)
    for name, was in old.items():
        if (now := new.get(name)) is None:
            yield f"has lost the parameter {name}"
            continue
        if was.position is not None and now.position != was.position:
            yield f"no longer takes {name} as argument {was.position + 1}"
        if was.by_name and not now.by_name:
            yield f"no longer takes {name} by name"
        if was.default is not None and now.default != was.default:
            yield f"had {name}={was.default}, and now has {now.default or 'no default'}"
    for name, now in new.items():
        if name not in old and now.default is None and name[0] != "*":
            yield f"has a new parameter, {name}, with no default"


def entries(old, new):
    return [f"has lost {entry}" for entry in old if entry not in new]


def at_the_start(old, new):
    if new[: len(old)] != old:
        yield f"began with {', '.join(old)}, and now has {', '.join(new)}"


def same(old, new):
    if old != new:
        yield f"gave {old}, and now gives {new}"


#: By section of a record: what a message calls its subjects, and the rule that holds them.
RULES = {
    "names": ("{}", entries),
    "parameters": ("{}()", parameters),
    "flags": ("the command {}", entries),
    "keys": ("the JSON of {}", entries),
    "files": ("the --out folder of `{}`", entries),
    "columns": ("the CSV header of `{}`", at_the_start),
    "statuses": ("as its exit status, `{}`", same),
}


def losses(old, new):
    """What has been lost from the sections of `old` that `new` describes."""
    found = []
    for section, subjects in new.items():
        label, rule = RULES[section]
        for subject, was in old[section].items():
            changes = rule(was, subjects[subject]) if subject in subjects else ["is gone"]
            found += [f"{label.format(subject)} {change}" for change in changes]
    return found
