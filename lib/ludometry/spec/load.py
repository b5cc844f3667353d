"""The public loaders: specs from JSON or YAML files, or from dictionaries."""

from typing import Any

from ..base.samples import CONFIG
from .base import File
from .bible import Bible
from .deck import Deck
from .document import Document, Source, read
from .edit import apply
from .expedition import ExpeditionPlan
from .revisions import Revision, Revisions
from .story import Story
from .validate import F, examine, kind_of, misfit, validated


def load_model(model: type[F], source: Source | Document) -> F:
    """Load any kind of file, or raise `InputError` with every problem in it."""
    return validated(model, read(source, model.kind))


def load_story(source: Source = CONFIG / "story_spec.json") -> Story:
    """Load a story from a JSON or YAML file or from a dictionary; by default, Fog Harbour.

    If it cannot be used, the `InputError` lists every problem, each with its place, its cause
    and a likely fix.

    >>> story = lm.load_story({
    ...     "start": "door",
    ...     "dialogue": [
    ...         {"id": "door", "options": [{"text": "Knock.", "to": "hall"}]},
    ...         {"id": "hall", "ending": "home"},
    ...     ],
    ...     "endings": [{"id": "home"}],
    ... })
    >>> story.option("door.1").to
    'hall'
    """
    return load_model(Story, source)


def load_deck(source: Source = CONFIG / "play_spec.json") -> Deck:
    """Load a deck from a JSON or YAML file or from a dictionary; by default, Ash Deck.

    If it cannot be used, the `InputError` lists every problem.

    >>> lm.load_deck().enemy.name
    'Kiln Warden'
    """
    return load_model(Deck, source)


def load_spec(source: Source | Document) -> Story | Deck:
    """Load a story or a deck, whichever the source holds. Anything else is an `InputError`.

    >>> lm.load_spec(lm.CONFIG / "play_spec.json").kind
    'deck'
    """
    document = read(source)
    if kind_of(document.data) == Story.kind:
        return validated(Story, document)
    if kind_of(document.data) == Deck.kind:
        return validated(Deck, document)
    newer = [flaw for flaw in examine(File, document.data)[1] if flaw.route == ("format",)]
    raise document.error(newer or [misfit(document.data, "story or a deck")])


def load_revisions(
    source: Source = CONFIG / "story_revisions.json", story: Story | None = None
) -> tuple[Revision, ...]:
    """Load a list of revisions; by default, those of Fog Harbour. `revised` applies one.

    Given the `story`, it also tries each revision on it, so that one `InputError` lists every
    edit that does not fit, with its line.

    >>> lm.load_revisions()[0].id
    'base'
    """
    document = read(source, Revisions.kind)
    loaded, flaws = examine(Revisions, document.data)
    if story is not None and loaded is not None:
        for index, revision in enumerate(loaded.revisions):
            misfits = apply(story, revision)[1]
            flaws += [f._replace(route=("revisions", index, *f.route)) for f in misfits]
    if loaded is None or flaws or document.flaws:
        raise document.error([*document.flaws, *flaws])
    return loaded.revisions


def load_bible(source: Source) -> Bible:
    """Load a bible from a JSON or YAML file or from a dictionary, for a story of any format.

    `dissonance`, `breaches`, `story_checks` and `report` take it as their `bible`.

    >>> lm.load_bible({"ranges": {"coins": [0, 5]}}).ranges["coins"]
    (0, 5)
    """
    return load_model(Bible, source)


def load_expedition(source: Source = CONFIG / "expedition.json") -> ExpeditionPlan:
    """Load an expedition's `encounters` and `difficultyStep`; by default, the book's.

    >>> lm.load_expedition({"encounters": 3, "difficultyStep": 10}).encounters
    3
    """
    return load_model(ExpeditionPlan, source)


def load_published() -> dict[str, Any]:
    """The published figures that the samples were fitted to. They are only ever compared with.

    >>> isinstance(lm.load_published(), dict)
    True
    """
    return dict(read(CONFIG / "published.json").data)
