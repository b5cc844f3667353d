import json

import pytest

import ludometry as lm


@pytest.fixture
def tiny():
    """The data of a valid story with one of everything."""
    return {
        "start": "door",
        "characters": [{"id": "ada", "faction": "red", "affinity": {"declared": [0, 2]}}],
        "flags": ["key"],
        "counters": {"coins": {"start": 1, "min": 0, "max": 3}},
        "world": {
            "factions": [{"id": "red"}, {"id": "blue"}],
            "enemies": [["red", "blue"]],
            "rules": [{"id": "lock", "forbids": "enter", "unless": "key"}],
            "lore": [{"id": "secret", "known_when": "ada > 0"}],
        },
        "dialogue": [
            {
                "id": "door",
                "speaker": "ada",
                "options": [{"id": "pay", "to": "hall", "if": "coins", "do": ["coins -= 1"]}],
            },
            {"id": "hall", "ending": "home"},
        ],
        "endings": [{"id": "home"}],
    }


@pytest.fixture
def saved(tmp_path):
    """Save bytes, text or data, and return the path."""

    def save(content, name="spec.json"):
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1, ensure_ascii=False)
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
        return path

    return save


@pytest.fixture
def refusal():
    """The lines of the error that loading a source must raise."""

    def lines(source, load=lm.load_story):
        with pytest.raises(lm.InputError) as caught:
            load(source)
        return str(caught.value).splitlines()

    return lines
