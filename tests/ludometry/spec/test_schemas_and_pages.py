"""The JSON Schemas and the reference pages keep in step with the models."""

import re

import jsonschema
import pytest
import yaml

import ludometry as lm
from ludometry.spec import expressions, limits
from ludometry_tools.output.schema import MODELS, json_schema
from tests.book.pages import ROOT

PAGES = ROOT / "book/reference"
SAMPLES = {
    "story": ("story_spec.json", "story-format.md"),
    "deck": ("play_spec.json", "deck-format.md"),
    "bible": ("telling_the_bees.bible.yaml", "bible-format.md"),
    "revisions": ("story_revisions.json", "story-format.md"),
    "expedition": ("expedition.json", "files.md"),
}


def page(name):
    return (PAGES / name).read_text(encoding="utf-8")


def fields(kind):
    schema = json_schema(kind)
    for model in (schema, *schema.get("$defs", {}).values()):
        yield from model["properties"].items()


@pytest.mark.parametrize("kind", MODELS)
def test_a_schema_takes_its_sample_and_refuses_a_slip(kind):
    data = yaml.safe_load((lm.CONFIG / SAMPLES[kind][0]).read_bytes()) | {"$schema": "s.json"}
    jsonschema.validate(data, json_schema(kind))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data | {"sead": 1}, json_schema(kind))


@pytest.mark.parametrize("kind", MODELS)
def test_every_field_is_described_in_the_schema_and_named_on_its_page(kind):
    text = page(SAMPLES[kind][1]) + page("files.md") + page("run-format.md") * (kind == "deck")
    quoted = " ".join(re.findall(r"`[^`\n]+`", text))
    for name, field in fields(kind):
        assert field["description"]
        assert re.search(rf"(?<!\w){re.escape(name)}\b", quoted), name


@pytest.mark.parametrize(("kind", "name"), [("story", "story"), ("deck", "deck"), ("deck", "run")])
def test_the_first_example_on_a_page_loads_and_fits_the_schema(saved, kind, name):
    example = re.search(r"```yaml\n(.*?)```", page(f"{name}-format.md"), re.DOTALL)[1]
    assert lm.load_spec(saved(example, "example.yaml")).kind == kind
    jsonschema.validate(yaml.safe_load(example), json_schema(kind))


def test_the_example_revision_fits_the_sample(saved):
    example = re.findall(r"```yaml\n(.*?)```", page("story-format.md"), re.DOTALL)[-1]
    assert lm.load_revisions(saved(example, "r.yaml"), lm.load_story())


def test_the_page_states_every_limit():
    table = page("files.md").partition("## Limits")[2]
    values = [value for name, value in vars(limits).items() if name.isupper()]
    for value in (*values, expressions.MAX_LENGTH, expressions.MAX_NESTING):
        assert re.search(rf"(?<![\d,]){value:,}(?!,?\d)", table), value
