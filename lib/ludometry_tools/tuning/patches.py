"""Patching: a game's files as text, with edits spliced in and all else left as it was."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml

from ludometry.base.errors import Place
from ludometry.base.graphs import grouped
from ludometry.spec.base import File
from ludometry.spec.origin import Origin

from .knobs import KnobEdit, SourceSnippet, rewritten, spliced

Texts = Mapping[str, str]


@dataclass(frozen=True)
class LineChange:
    """A hunk of a diff: the lines at a `place`, `before` an edit and `after` it."""

    place: Place
    before: str
    after: str


def origin_of(spec: File) -> Origin:
    """The file of a spec. One that came from no file is written out as YAML."""
    if spec._origin.file:
        return spec._origin
    data = json.loads(spec.model_dump_json(by_alias=True, exclude_defaults=True))
    text = yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=10**6)
    return Origin(f"<{spec.kind}>.yaml", text)


def by_snippet(edits: Iterable[KnobEdit]) -> dict[SourceSnippet, list[KnobEdit]]:
    return grouped((edit.knob.snippet, edit) for edit in edits)


def _replacements(texts: Texts, edits: Iterable[KnobEdit]) -> dict[str, list[tuple[int, int, str]]]:
    found = []
    for logic, own in by_snippet(edits).items():
        raw, new = texts[logic.place.file][logic.start : logic.end], rewritten(logic, own)
        if raw[1:-1] == logic.text and raw[0] in "'\"":
            new = raw[0] + new + raw[-1]
        elif raw != logic.text:  # It has escapes.
            new = json.dumps(new.strip(), ensure_ascii=False)
        found.append((logic.place.file, (logic.start, logic.end, new)))
    return grouped(sorted(found))


def patched(texts: Texts, edits: Iterable[KnobEdit]) -> dict[str, str]:
    """The files that some edits change. All else in them is as it was."""
    found = _replacements(texts, edits).items()
    return {file: spliced(texts[file], 0, len(texts[file]), own) for file, own in found}


def changes(texts: Texts, edits: Iterable[KnobEdit]) -> Iterator[LineChange]:
    """The lines that some edits change, by file and line."""
    for file, own in _replacements(texts, edits).items():
        text = texts[file]
        lines = grouped((text.rfind("\n", 0, each[0]) + 1, each) for each in own)
        for start, some in lines.items():
            end = (text + "\n").index("\n", some[-1][1])
            place = Place(file, text.count("\n", 0, start) + 1)
            yield LineChange(place, text[start:end], spliced(text, start, end, some))


def root_of(main: Path, files: Iterable[str]) -> str:
    """The folder that holds all of a script."""
    folders = [main if main.is_dir() else main.parent, *(Path(file).parent for file in files)]
    return os.path.commonpath([os.path.abspath(folder) for folder in folders])  # noqa: PTH100
