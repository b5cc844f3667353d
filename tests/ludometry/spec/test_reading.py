"""Files as people save them."""

import json
import pickle
from pathlib import Path

import pytest
import yaml

import ludometry as lm
from ludometry.spec import limits
from ludometry.spec.decoding import read_text

YAML = """\
meta: {title: 1984, draft: 3, version: 1.10, date: 2026-01-01}
start: no
seed: 010
dialogue:
  - id: no
    text: on
    options:
      - {id: 007, text: 1.10, to: 1, if: true}
      - {text: 12:30, to: 1, if: False}
  - {id: 1, text: yes, ending: off, speaker: null, options: }
endings: [{id: off, name: 0x10}]
"""


@pytest.mark.parametrize("name", ["雾港 夜航.json", "spec.yaml", "spec.txt"])
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        ("utf-8", "\r\n"),
        ("utf-8", "\r"),
        ("utf-8-sig", "\n"),
        ("utf-16", "\r\n"),
        ("utf-16-le", "\n"),
        ("utf-16-be", "\n"),
        ("utf-32", "\n"),
    ],
)
def test_encodings_and_line_ends_change_nothing(tiny, saved, name, encoding, newline):
    tiny["meta"] = {"title": "雾港夜航 café 🌫"}
    tiny["flags"] += ["钥匙", "ключ"]
    tiny["dialogue"][0]["options"][0]["if"] = "钥匙 or not ключ"
    text = json.dumps(tiny, indent=1, ensure_ascii=False)
    if name.endswith("yaml"):
        text = yaml.safe_dump(tiny, allow_unicode=True)
    path = saved(text.replace("\n", newline).encode(encoding), name)
    assert lm.load_story(path) == lm.load_story(tiny)


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("雾港夜航", "gbk"), ("张三", "gbk"), ("café", "cp1252"), ("霧の港", "shift_jis")],
)
def test_a_legacy_encoding_is_refused_at_its_line(tiny, saved, refusal, title, encoding):
    text = json.dumps({"meta": {"title": title}} | tiny, indent=1, ensure_ascii=False)
    [line] = refusal(saved(text.encode(encoding)))
    assert "line 3" in line and "legacy encoding" in line and "UTF-8" in line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    ["«да»", "½°", "Сад", "€", "雾港夜航", "ééééééé", "─│┌┐└┘", "\x01\x02", "coding: cp1252 é"],
)
def test_utf_8_and_a_byte_order_mark_are_always_believed(saved, text, encoding):
    for whole in text, f"{text}\n-> END\n", f"player,won,actions\n{text},1,3\n":
        assert read_text(saved(whole.encode(encoding))) == whole


@pytest.mark.parametrize("stray", [b"\x81 ", b"\x81  ", b"\0", b"\0 "])
def test_a_damaged_file_is_not_taken_for_utf_16(saved, refusal, stray):
    [line] = refusal(saved(YAML.encode() + stray, "s.yaml"))
    assert "damaged" in line and "UTF-8" in line


def test_yaml_words_stay_as_written(saved):
    story = lm.load_story(saved(YAML, "s.yaml"))
    first, second = story.node("no").options
    assert (first.id, first.text, first.to, first.condition) == ("007", "1.10", "1", "true")
    assert (second.id, second.text, second.condition) == ("2", "12:30", "false")
    assert (story.node("no").text, story.node("1").text) == ("on", "yes")
    assert (story.endings[0].id, story.endings[0].name, story.seed) == ("off", "0x10", 10)
    assert story.meta.title == "1984"
    assert story.meta.model_extra == {"draft": 3, "version": "1.10", "date": "2026-01-01"}
    assert type(story.start) is str


@pytest.mark.parametrize("load", [lm.load_story, lm.load_deck])
def test_the_samples_read_the_same_as_yaml(saved, load):
    text = yaml.safe_dump(json.loads(load().model_dump_json()), allow_unicode=True)
    assert lm.load_spec(saved(text, "sample.yml")) == load()


def test_yaml_aliases_and_merges(saved):
    text = """
    start: a
    dialogue:
      - {id: a, options: [&leave {text: &bye Bye, to: b}, {<<: *leave, text: Go}]}
      - {id: b, text: *bye, ending: e}
    endings: [{id: e}]
    """
    story = lm.load_story(saved(text, "s.yaml"))
    assert [(o.text, o.to) for o in story.node("a").options] == [("Bye", "b"), ("Go", "b")]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(30))


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("s.json", "", "it is empty"),
        ("s.yaml", "# nothing\n", "it is empty"),
        ("s.json", '{"a": 1,\n}', "Remove the comma"),
        ("s.json", '{\n// note\n"a": 1}', "line 2: this is not valid JSON"),
        ("s.json", '{"a": 1，"b": 2}', "U+FF0C"),
        ("s.json", '{"a": [', "stops too soon"),
        ("s.json", "```json\n{}\n```", "Markdown fence"),
        ("s.json", "[" * 100_000, "nested deeper"),
        ("s.json", '{"seed": ' + "9" * 5000 + "}", "thousands of digits"),
        ("s.json", b"PK\x03\x04\0\0\0\0\0\x01", "not a text file"),
        ("s.json", '{"a": 1}'.encode("utf-16")[:-1], "cut short"),
        ("s.yaml", "[" * 100, "nested deeper"),
        ("s.yaml", BOMB, "YAML alias"),
        ("s.yaml", "a: &a [*a]", "refers to nothing"),
        ("s.yaml", "a:\n\tb: 1", "not tabs"),
        ("s.yaml", "text: He said: no", "in quotes"),
        ("s.yaml", "a: 1\n---\nb: 2", "line 3: a second YAML document"),
        ("s.yaml", "a: 1\nb: \x1b[31m", "line 2: YAML does not allow the character U+001B"),
        ("s.yaml", "if: !key", "write 'not'"),
        ("s.yaml", "if: ! key", "write 'not'"),
        ("s.yaml", "a: !!python/name:builtins.print", "a spec has no tags"),
        ("s.yaml", YAML + "start: 1\n", "line 12, field 'start': this key is given twice"),
        ("s.yaml", YAML.replace("text: on", "text: &c and more"), "reads &c as an anchor"),
        ("s.yaml", YAML.replace("010", "'10'"), "Remove the quotes"),
        ("s.yaml", YAML.replace("12:30", "Well, no"), "text with a comma"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_an_unreadable_file_names_its_cause(saved, refusal, name, content, expected):
    path = saved(content, name)
    [line] = refusal(path)
    assert line.startswith(f"{path}: ")
    assert expected in line


def test_paths_that_are_no_spec(tiny, saved, refusal):
    path = saved(tiny, "story.json")
    assert "no such file. Did you mean 'story.json'?" in refusal(path.with_name("stroy.json"))[0]
    assert "this is a folder" in refusal(path.parent)[0]
    assert "larger than the limit" in refusal(saved(b" " * (limits.FILE_BYTES + 1)))[0]


def test_three_fields_make_a_story_and_a_dead_end_is_allowed():
    data = {"$schema": "s.json", "start": 1, "dialogue": [{"id": 1}], "endings": [{"id": "e"}]}
    assert lm.sample(lm.load_story(data), 1).walks[0].outcome == "dead_end"


def test_specs_cannot_be_altered(tiny):
    story = lm.load_story(tiny | {"meta": {"tags": ["a"], "by": {"name": "b"}}})
    with pytest.raises(ValueError, match="frozen"):
        story.dialogue[0].text = "new"
    for mapping in (story.counters, story.meta.by, lm.load_deck().cards):
        with pytest.raises(TypeError, match="lm.changed"):
            mapping["new"] = 1
    assert story.meta.tags == ("a",)
    assert {pickle.loads(pickle.dumps(story)), story} == {story}


@pytest.mark.parametrize("kind", ["story", "deck"])
def test_the_starters_load(kind):
    assert lm.load_spec(Path(lm.__file__).parent / f"spec/starters/{kind}.yaml").kind == kind
