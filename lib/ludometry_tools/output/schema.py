"""JSON Schemas made from the models, for completion and checking in editors."""

import json
import re
from typing import Any

from ludometry.spec.base import File
from ludometry.spec.bible import Bible
from ludometry.spec.deck2 import Deck2
from ludometry.spec.expedition import ExpeditionPlan
from ludometry.spec.revisions import Revisions
from ludometry.spec.story2 import Story2

MODELS: dict[str, type[File]] = {
    "story": Story2,
    "deck": Deck2,
    "bible": Bible,
    "revisions": Revisions,
    "expedition": ExpeditionPlan,
}


def json_schema(kind: str) -> dict[str, Any]:
    """The schema of one of `MODELS`. It knows fields and types, but not what refers to what."""
    # The parts of a spec keep the names that they have in format 1.
    text = re.sub(
        r'(Params|Card|Deck|Option|Node|Story)2"',
        r'\1"',
        json.dumps(MODELS[kind].model_json_schema()),
    )
    schema = json.loads(text)
    schema["description"] = schema["description"].partition("\n")[0]
    schema["properties"]["$schema"] = {"type": "string", "description": "Where this schema is."}
    if kind == "story":
        # A node numbers the options that come without an id.
        for part in schema["$defs"]["Option"], schema["$defs"]["Outcome"]:
            part["required"].remove("id")
        schema["$defs"]["Option"]["anyOf"] = [{"required": ["to"]}, {"required": ["chance"]}]
        for name in "flags", "items":
            _also_by_name(schema["properties"][name], "boolean")
    if kind == "bible":
        says = schema["$defs"]["Fact"]["properties"]["says"]
        several = {key: says.pop(key) for key in sorted(says.keys() - {"title", "description"})}
        says["anyOf"] = [several, several["items"]]
    if kind == "deck":
        _also_by_name(schema["properties"]["deck"], "integer")
    # One schema serves both formats, since the second only adds to the first.
    schema["properties"]["format"]["minimum"] = 1
    for part in (schema, *schema.get("$defs", {}).values()):
        for name, field in part["properties"].items():
            if name not in (*part.get("required", ()), "$schema"):
                _allow_null(field)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _also_by_name(field: dict[str, Any], kind: str) -> None:
    """A list of names may be written as each name with a value."""
    listing = {key: field.pop(key) for key in sorted(field.keys() - {"title", "description"})}
    field["anyOf"] = [listing, {"type": "object", "additionalProperties": {"type": kind}}]


def _allow_null(field: dict[str, Any]) -> None:
    """The loader takes a null for a field that is left out."""
    if {"type": "null"} not in field.get("anyOf", ()):
        rules = field.keys() - {"title", "description", "default"}
        field["anyOf"] = [{key: field.pop(key) for key in sorted(rules)}, {"type": "null"}]
