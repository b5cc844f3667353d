"""A phrase counts as whole words within one line, however the line was put together."""

import random
import re

import pytest

import ludometry as lm

from .test_bible import lore, verdict

HEAD = 'VAR known = false\nVAR n = 2\nVAR doc = "will"\n'
FUNCTIONS = """
== function key()
key
== function forged()
forged
== function two()
he forged
will
== function late()
{n > 5: no}
boards
== function glued()
<>boards
"""


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("You see {n} key{n > 1:boards|board} on the desk.", "kept"),
        ("This is the sword he forged\nWill you take it?", "kept"),
        ("A {n:mon|don}key.", "kept"),
        ("A key<>\nboard.", "kept"),
        ("A <b>key</b>board.", "kept"),
        ("A {key()}board.", "kept"),
        ("{two()}", "kept"),
        ("Room 451{n}.", "kept"),
        ("Room {450 + n - 1}.", "broken"),
        ("A key{n > 2:boards}.", "broken"),
        ("A key\nboard.", "broken"),
        ("A key<br>board.", "broken"),
        ("He forged\n<> will.", "broken"),
        ("The forged <color={doc}>will</color>.", "broken"),
        ("The {forged()} {doc}.", "broken"),
        ("A <b>{key()}</b>\n~ known = true\nThe {key()}.", "broken"),
        ("~ known = true\nA {key()} here\n~ known = false\n<b>{key()}</b> again.", "broken"),
        ("A key<size={n}> here</size>.\nAnd <size={n}>key</size>.", "broken"),
        ("A <size={n}>key</size>board.", "kept"),
        ("A key{n:boards}.\n~ known = true\nThe key.", "kept"),
        ("~ known = true\nA key{n:boards}.\n~ known = false\nThe key.", "broken"),
        ("* [A]\n* [B]\n  ~ n = 0\n- \n* [On]\n- A key{n:boards}.", "broken"),
    ],
)
def test_ink(ink, source, status):
    story = ink(f"{HEAD}{source}\n* [Go] Done.\n- -> END{FUNCTIONS}")
    assert verdict(story, lore("key", "forged will", "451")) == status


@pytest.mark.parametrize(
    ("phrase", "words"),
    [
        ("key", ["key", "key", "boards", "mon", "{key()}", "{late()}", "{glued()}", "{doc}"]),
        ("forged will", ["forged ", "forged", "will", " will", "{forged()}", "{doc}", "{two()}"]),
    ],
)
def test_a_phrase_is_found_just_where_the_runtime_prints_it(ink, phrase, words):
    dice = random.Random(1)

    def piece():
        word, other = dice.choices([*words, "<>", " "], k=2)
        return dice.choice([word, word, f"{{n:{word}|{other}}}", f"{{n:{word}}}", f"{word}\n"])

    scenes = ["".join(piece() for _ in range(4)) for _ in range(60)]
    source = HEAD + "* [A]\n* [B]\n  ~ n = 0\n- \n"
    source += "".join(f"* [S{n}]\n{scene}\n-> END\n" for n, scene in enumerate(scenes))
    story = ink(source + FUNCTIONS)
    first, second, *steps = story.outline.options
    printed = {
        step
        for step in steps
        for before in (first, second)
        if re.search(rf"\b{phrase}\b", lm.replay(story, [before, step]).last.text)
    }
    (found,) = lm.dissonance(story, bible=lore(phrase)).declarations
    assert 5 < len(printed) < 55
    # A function's line is one place, whichever scene calls it.
    calls = {step for step, scene in zip(steps, scenes, strict=True) if "()" in scene}
    assert printed - calls <= {each.path[-1] for each in found.audit.violations} <= printed
    for step in sorted(calls)[:6]:
        alone = HEAD + "* [A]\n* [B]\n  ~ n = 0\n- \n* [S]\n" + scenes[steps.index(step)]
        status = verdict(ink(f"{alone}\n-> END{FUNCTIONS}"), lore(phrase))
        assert status == ("broken" if step in printed else "kept")


def spec(text):
    node = {"id": "a", "text": text, "ending": "e"}
    return {"start": "a", "flags": ["known"], "dialogue": [node], "endings": [{"id": "e"}]}


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("The sword he forged\nWill you take it?", "kept"),
        ("The sword he forged\n\nwill do.", "kept"),
        ("It was the forged\nwill, wrapped.", "broken"),
        ("Ask Captain\nHarrow.", "broken"),
        ("<i>Key</i>boards.", "kept"),
        ("The <i>key</i>.", "broken"),
        ("Press the [B]key.", "broken"),
    ],
)
def test_a_spec(text, status):
    bible = lore("key", "forged will", "Captain Harrow")
    assert verdict(lm.load_story(spec(text)), bible) == status


@pytest.mark.parametrize(
    ("yarn", "renpy", "status"),
    [
        ("A key{$end}.", '"A key[end]."', "kept"),
        ("A [b]key[/b]board.", '"A {b}key{/b}board."', "kept"),
        ("He forged\nWill you?", '"He forged"\n    "Will you?"', "kept"),
        ("He forged\nwill you?", '"He forged\\nWill you?"', "kept"),
        ("A key{$none}.", '"A key[none]."', "broken"),
        ("The [b]forged[/b] {$doc}.", '"The {b}forged{/b} [doc]."', "broken"),
        ("He forged [c={$end}]will[/c].", '"He forged {font=[end]}will{/font}."', "broken"),
        ("The for{$none}ged will.", '"The for[none]ged will."', "broken"),
    ],
)
def test_yarn_and_renpy(tmp_path, yarn, renpy, status):
    values = {"end": '"boards"', "none": '""', "doc": '"will"', "known": "0"}
    declared = "".join(f"<<declare ${name} = {value}>>\n" for name, value in values.items())
    (tmp_path / "a.yarn").write_text(f"title: Start\n---\n{declared}{yarn}\n===\n")
    declared = "".join(f"default {name} = {value}\n" for name, value in values.items())
    (tmp_path / "a.rpy").write_text(f"{declared}label start:\n    {renpy}\n    return\n")
    for story in lm.load_yarn(tmp_path / "a.yarn"), lm.load_renpy(tmp_path / "a.rpy"):
        assert verdict(story, lore("key", "forged will")) == status
