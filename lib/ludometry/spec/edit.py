"""Changed copies of specs, validated like any other. The original is never touched."""

from collections.abc import Mapping
from typing import Any

from ..base.kinds import need
from .base import File
from .document import Document, read
from .flaws import Flaw, Route, place
from .hints import did_you_mean, shown
from .revisions import Revision
from .story import Story
from .validate import F, examine, validated


def _merged(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    merged = old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return {key: value for key, value in merged.items() if value is not None or key not in old}


def _dumped(spec: File) -> dict[str, Any]:
    """A spec as data. A story loses its `format`, so that an edit can bring in format 2."""
    return spec.model_dump(by_alias=True, exclude={"format"} if isinstance(spec, Story) else None)


def changed(spec: F, /, **fields: Any) -> F:
    """A copy of a story or a deck with some fields changed, named as they are in its file.

    A dictionary is merged into the one that it replaces, at any depth, and `None` removes a
    field. Anything else, a list included, replaces the old value whole. A result that would not
    load from a file is an `InputError`.

    >>> deck = lm.changed(lm.load_deck(), seed=7, cards={"strike": {"damage": 9}})
    >>> deck.seed, deck.cards["strike"].damage, deck.cards["strike"].cost
    (7, 9, 1)
    """
    need("file", spec)
    name = f"changed {spec.kind}"
    data = _merged(_dumped(spec), read(fields, name).data)
    return validated(type(spec), Document(name, data))


def _options(data: dict[str, Any]) -> dict[str, tuple[Route, dict[str, Any]]]:
    return {
        f"{node['id']}.{option['id']}": (("dialogue", n, "options", o), option)
        for n, node in enumerate(data["dialogue"])
        for o, option in enumerate(node["options"])
    }


def _unknown(route: Route, noun: str, name: str, known: Mapping[str, Any]) -> Flaw:
    advice = "Name it as NODE_ID.OPTION_ID." if noun == "option" else ""
    cause = f"the story has no {noun} {shown(name)}"
    return Flaw(route, cause, lambda: did_you_mean(name, known, advice))


def edited(story: Story, options: Mapping[str, Mapping[str, Any] | None]) -> Story:
    """A copy of a story with some options changed, each named by its step.

    A value replaces the whole of its field (`if`, `do`, `to`, `once` and so on), and
    `None` removes the field. `None` in place of the fields removes the option itself. A result
    that would not load from a file is an `InputError`.

    >>> story = lm.edited(lm.load_story(), {"quay.pay": {"if": "coins >= 2", "do": None}})
    >>> story.option("quay.pay").condition, story.option("quay.pay").effects
    ('coins >= 2', ())
    """
    need("spec", story, "A story in another format is edited in its own source.")
    data, name = _dumped(story), "edited story"
    targets, flaws = _options(data), []
    for step, fields in read(options, name).data.items():
        if step not in targets:
            flaws.append(_unknown((), "option", step, targets))
        elif fields is None:
            targets[step][1].clear()
        elif isinstance(fields, dict):
            targets[step][1].update(fields)
        else:
            cause = f"expected a set of fields for {shown(step)}, found {shown(fields)}"
            flaws.append(Flaw((), cause, "Write {'if': ..., 'do': [...]}."))
    for node in data["dialogue"]:
        node["options"] = [option for option in node["options"] if option]
    return validated(Story, Document(name, data, tuple(flaws)))


def apply(story: Story, revision: Revision) -> tuple[Story | None, list[Flaw]]:
    """The revised story and its flaws, each placed at the edit that caused it."""
    if not revision.edits:
        return story, []
    data = _dumped(story)
    cast = {c["id"]: (("characters", n), c) for n, c in enumerate(data["characters"])}
    targets: dict[str, Mapping[str, tuple[Route, dict[str, Any]]]]
    targets = {"option": _options(data), "character": cast}
    set_by: dict[Route, Route] = {}
    flaws = []
    for index, edit in enumerate(revision.edits):
        noun = "character" if edit.option is None else "option"
        name = getattr(edit, noun) or ""
        if name not in targets[noun]:
            flaws.append(_unknown(("edits", index, noun), noun, name, targets[noun]))
            continue
        route, target = targets[noun][name]
        for field, value in edit.set.items():
            target[field] = value
            set_by[(*route, field)] = ("edits", index, "set", field)
    result, found = examine(Story, data)
    for flaw in found:
        depth = next((n for n in (3, 5) if flaw.route[:n] in set_by), None)
        if depth is None:
            cause = f"it breaks {place(data, flaw.route)}: {flaw.cause}"
            flaws.append(Flaw(("edits",), cause, flaw.fix))
        else:
            flaws.append(flaw._replace(route=set_by[flaw.route[:depth]] + flaw.route[depth:]))
    return result, flaws


def revised(story: Story, revision: Revision) -> Story:
    """A copy of a story with a revision's edits made, in order.

    An edit that does not fit the story is an `InputError` that names the revision and the edit.

    >>> revisions = {revision.id: revision for revision in lm.load_revisions()}
    >>> lm.revised(lm.load_story(), revisions["gate_curfew"]).option("curfew.ropewalk").condition
    'night_pass'
    """
    need("spec", story)
    result, flaws = apply(story, revision)
    if result is None or flaws:
        raise Document(f"revision {shown(revision.id)}", None).error(flaws)
    return result
