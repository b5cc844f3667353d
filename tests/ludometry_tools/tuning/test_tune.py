"""Tuning: answers known by hand, planted edits, and what a copy must keep."""

import copy
import json
import random
import re

import pytest

import ludometry as lm
from ludometry.engine.walks.sampling import playable
from ludometry.kernel.rules import rules_of
from ludometry_tools.findings.assess import assess_facts
from ludometry_tools.findings.facts import StoryFacts
from ludometry_tools.formats.ink.knobs import logic_in
from ludometry_tools.tuning.knobs import KnobEdit
from ludometry_tools.tuning.patches import patched
from ludometry_tools.tuning.stories import TunableStory
from ludometry_tools.tuning.vector_walks import vector_walks
from tests.games.stories.generate import counter, spec, tangle
from tests.ludometry_tools.formats.ink.conftest import compiler  # noqa: F401

#: Three tosses of a coin, of which two must fall well: so the door is opened by half the walks.
TOSSES = """\
# A comment with a 2 in it.
start: a
counters:
  n: {start: 0, min: 0, max: 3}   # heads
dialogue:
  - {id: a, options: [{to: b, do: [n += 1]}, {to: b}]}
  - {id: b, options: [{to: c, do: [n += 1]}, {to: c}]}
  - {id: c, options: [{to: door, do: [n += 1]}, {to: door}]}
  - id: door
    text: 门上写着 2.
    options:
      - {id: open, if:   "n >= 2", to: in}    # the gate
      - {id: leave, to: out}
  - {id: in, ending: in}
  - {id: out, ending: out}
endings: [{id: in, name: Inside}, {id: out}]
"""


@pytest.fixture
def tosses(tmp_path):
    def load(text=TOSSES, encoding="utf-8", name="tosses.yaml"):
        (path := tmp_path / name).write_bytes(text.encode(encoding))
        return lm.load_story(path)

    return load


def tuned(game, targets, **options):
    return lm.tune(game, targets, **options)


def test_a_gate_known_by_hand(tosses):
    found = tuned(tosses(), "in=437.5", within=0.01, vary="door")
    (best,) = found.proposals
    (change,) = best.changes
    assert found.before.figures == {"in": 250, "out": 750} and best.trials is None
    assert best.figures == pytest.approx({"in": 437.5, "out": 562.5})
    assert (change.place.line, change.after) == (12, change.before.replace(">= 2", ">= 1"))
    assert lm.odds(best.game).endings["in"] == pytest.approx(7 / 16)


def test_bounds_names_and_a_target_that_is_met(tosses):
    assert tuned(tosses(), ["Inside<=100", "out>=1"]).proposals[0].figures["in"] <= 100
    assert [each.edits for each in tuned(tosses(), {"in": 255}).proposals] == [0]


def test_what_is_kept_is_not_touched(tosses):
    for keep in "door", "door.open", "conditions", "tosses.yaml:12", "d*":
        found = tuned(tosses(), "in>=400", keep=keep)
        assert found.proposals
        assert 12 not in {change.place.line for each in found.proposals for change in each.changes}
    assert "nothing that may be edited" in tuned(tosses(), "in>=400", keep="n").reason


def test_an_edit_that_loses_an_ending_is_refused_and_the_nearest_is_shown(tosses):
    found = tuned(tosses(), "in=0", within=0, vary="door")
    assert not found.proposals and found.finished and found.reason
    assert found.refused[0].figures["in"] == 0 and found.refused[0].adds
    assert found.nearest.figures["in"] == pytest.approx(62.5) and not found.nearest.adds


def test_an_edit_that_breaks_the_bible_is_refused(tosses):
    rule = "world: {rules: [{id: heads, forbids: enter, unless: n >= 2}]}\n"
    found = tuned(tosses(TOSSES.replace("to: in}", "to: in, tags: [enter]}") + rule), "in>=400")
    assert found.proposals
    assert all(lm.dissonance(each.game).residual == 0 for each in found.proposals)
    assert any("heads" in finding.id for each in found.refused for finding in each.adds)


def test_time_runs_out():
    found = lm.tune(lm.load_story(), "truth=900", seconds=0.01)
    assert not (found.proposals or found.finished) and "ran out of time" in found.reason


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"targets": "inn=5"}, "no ending 'inn'"),
        ({"targets": "in~5"}, "is no target"),
        ({"targets": "in=1001"}, "is no target"),
        ({"targets": []}, "none is given"),
        ({"targets": ["in>=600", "out>=600"]}, "more than 1000"),
        ({"targets": ["in>=600", "in<=500"]}, "nothing could meet"),
        ({"targets": "in=5", "vary": "dor"}, "door"),
    ],
)
def test_bad_input(tosses, options, words):
    with pytest.raises(lm.InputError, match=f"(?s)tosses.yaml.*{words}"):
        lm.tune(tosses(), **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_copy_differs_by_the_edit_alone(tosses, tmp_path, encoding, newline):
    text = TOSSES.replace("\n", newline)
    best = tuned(tosses(text, encoding), "in=437", vary="door").proposals[0]
    best.save(tmp_path / "tuned.yaml")
    assert (tmp_path / "tuned.yaml").read_bytes() == text.replace(">= 2", ">= 1").encode(encoding)
    (tmp_path / "notes.yaml").write_text("mine: true")
    for name in "tosses.yaml", "notes.yaml", "tuned.json":
        with pytest.raises(lm.InputError):
            best.save(tmp_path / name)
    assert (tmp_path / "tosses.yaml").read_bytes() == text.encode(encoding)
    assert (tmp_path / "notes.yaml").read_text() == "mine: true"


def test_weights_and_flags_of_format_2(tmp_path):
    chance = [{"weight": 7, "to": "in"}, {"weight": 3, "to": "out"}]
    ways = [{"if": "lucky", "to": "in"}, {"chance": chance}]
    data = spec({"a": [("in",), ("out",)]}, flags={"lucky": True})
    data["dialogue"][0]["options"] = ways
    (path := tmp_path / "a.json").write_text(json.dumps(data, indent=1))
    best = tuned(lm.load_story(path), "in=750", within=0.01).proposals[0]
    best.save(tmp_path / "b.json")
    assert lm.odds(lm.load_story(tmp_path / "b.json")).endings["in"] == pytest.approx(0.75)
    assert best.edits == 1


@pytest.mark.parametrize("suffix", ["ink", "yarn", "rpy"])
def test_the_night_train_in_each_language(tmp_path, suffix, compiler):  # noqa: F811
    load = {"ink": lm.load_ink, "yarn": lm.load_yarn, "rpy": lm.load_renpy}[suffix]
    source = lm.CONFIG / f"night_train.{suffix}"
    best = tuned(load(source), "family>=150", vary="trust", offers=1).proposals[0]
    best.save(path := tmp_path / source.name)
    lines = zip(*(each.read_text("utf-8").splitlines() for each in (source, path)), strict=True)
    assert sum(old != new for old, new in lines) == best.edits == 1
    odds = lm.odds(load(path)).endings
    assert {e: 1000 * p for e, p in odds.items()} == pytest.approx(dict(best.figures))
    assert odds["family"] >= 0.15


def test_a_folder_is_copied_whole(tmp_path):
    first, rest = (lm.CONFIG / "night_train.yarn").read_text("utf-8").split("title: guard")
    (game := tmp_path / "game" / "late").mkdir(parents=True)
    (game / "b.yarn").write_text("title: guard" + rest, "utf-8")
    (game.parent / "a.yarn").write_text(first, "utf-8")
    best = tuned(lm.load_yarn(game.parent), "family>=150", vary="guard").proposals[0]
    assert best.changes[0].place == lm.Place(str(game / "b.yarn"), 4)
    with pytest.raises(lm.InputError, match="inside the game"):
        best.save(game / "copy")
    best.save(tmp_path / "copy")
    assert (tmp_path / "copy" / "a.yarn").read_text("utf-8") == first
    assert lm.odds(lm.load_yarn(tmp_path / "copy")).endings["family"] >= 0.15


def ladder(rng):
    """A story with no loop and no dead end, whose last gates decide among three endings."""

    def gate():
        tests = [f"{rng.choice('ab')} {rng.choice(['>=', '<='])} {rng.randint(1, 4)}" for _ in "12"]
        return rng.choice([tests[0], " and ".join(tests), " or ".join(tests)])

    def effect():
        return f"{rng.choice('ab')} {rng.choice(['+=', '+=', '-='])} {rng.randint(1, 2)}"

    dialogue = {
        f"n{n}": [
            (f"n{n + 1}", rng.choice([None, gate()]) if i else None, effect()) for i in (0, 1, 0)
        ]
        for n in range(4)
    }
    dialogue["n4"] = [("good", gate()), ("bad", gate()), ("dull",)]
    return spec(dialogue, counters={name: counter(0, 6, rng.randint(1, 3)) for name in "ab"})


def faults(data):
    """The faults and warnings of a report, without drawing its page."""
    sample = lm.sample(story := lm.load_story(data), 500)
    return {f.id for f in assess_facts(StoryFacts(playable(story), sample)).findings if f.serious}


def planted(seed):
    """A story, and the odds of `good` after one edit that does no harm and moves them well."""
    rng = random.Random(seed)
    while True:
        after = copy.deepcopy(data := ladder(rng))
        way = rng.choice([way for node in after["dialogue"] for way in node.get("options", [])])
        holder, key = (way, "if") if "if" in way else (way["do"], 0)
        if not holder:
            continue
        nudged = re.sub(
            r"\d", lambda n: str(abs(int(n[0]) + rng.choice([-1, 1, 2]))), holder[key], count=1
        )
        holder[key] = rng.choice([nudged, nudged, holder[key].split(" and ")[0]])
        was, now = (1000 * lm.odds(lm.load_story(d)).endings["good"] for d in (data, after))
        if abs(now - was) > 20 and faults(after) <= faults(data):
            return data, now


@pytest.mark.parametrize("seed", range(15))
def test_one_planted_edit_is_enough(seed):
    data, wanted = planted(seed)
    found = tuned(lm.load_story(data), f"good={wanted:.3f}", within=1)
    assert found.proposals[0].edits == 1
    known = faults(data)
    for each in found.proposals:
        assert 1000 * lm.odds(each.game).endings["good"] == pytest.approx(wanted, abs=1.001)
        assert faults(json.loads(each.game.model_dump_json(by_alias=True))) <= known


@pytest.mark.parametrize("seed", range(25))
def test_the_quick_roads_agree_with_the_slow(seed):
    story, rng = lm.load_story(tangle(seed)), random.Random(seed)
    counts, walks = vector_walks(rules_of(story), 4000, seed + 1)[0], 4000
    for ending, odds in lm.odds(story).endings.items():
        assert counts[ending] / walks == pytest.approx(odds, abs=0.04)
    tunable = TunableStory(story, None, lm.Limits(), None, "")
    for knob in rng.sample(tunable.knobs, min(5, len(tunable.knobs))):
        if knob.snippet.role != "start":
            edits = [KnobEdit(knob, 1)]
            assert tunable.with_edits(edits) == tunable.loaded(patched(tunable.texts, edits))


def test_a_deck_is_confirmed_on_seeds_of_its_own():
    deck = lm.load_deck()
    best = tuned(deck, "win=700", within=30, vary="enemyHp").proposals[0]
    assert best.edits == 1 and best.intervals["win"][0] < best.figures["win"]
    assert best.game.params.enemyHp > deck.params.enemyHp and best.game.cards == deck.cards
    assert lm.win_rate(lm.changed(best.game, seed=99)) == pytest.approx(700, abs=60)
    kinder = tuned(deck, "dead<=100", vary="playerHp", runs=2000).proposals[0]
    assert kinder.game.params.playerHp > deck.params.playerHp and kinder.figures["dead"] <= 100


@pytest.mark.parametrize("gate", [">-  # why\n{0}n >= 2\n{0}and true", '"n >= 2\n{0}and true"'])
def test_a_condition_over_several_lines_keeps_its_layout(tosses, tmp_path, gate):
    option = f"- id: open\n        to: in\n        if: {gate.format(' ' * 10)}"
    text = TOSSES.replace('- {id: open, if:   "n >= 2", to: in}    # the gate', option)
    tuned(tosses(text), "in=437", vary="door").proposals[0].save(tmp_path / "tuned.yaml")
    assert (tmp_path / "tuned.yaml").read_text("utf-8") == text.replace(">= 2", ">= 1")


def test_what_an_alias_repeats_is_kept_wherever_it_is_kept(tosses):
    text = TOSSES.replace("[n += 1]", "&up [n += 1]", 1).replace("do: [n += 1]", "do: *up")
    assert tuned(tosses(text), "in=437", vary="effects", keep="in").proposals
    assert not tuned(tosses(text), "in=437", vary="effects", keep="b").proposals


def test_a_variable_that_only_a_function_reads(tmp_path):
    (path := tmp_path / "a.rpy").write_text(
        "default luck = 3\ninit python:\n    def lucky():\n"
        "        return renpy.random.randint(1, 10) <= luck\n"
        "label start:\n    if lucky():\n        jump good\n    return\nlabel good:\n    return\n"
    )
    best = tuned(lm.load_renpy(path), "good=500").proposals[0]
    assert [change.after for change in best.changes] == ["default luck = 5"]
    with pytest.raises(lm.InputError, match="no ending 'god'"):
        tuned(lm.load_renpy(path), "god=500")


def test_a_sequence_in_ink_is_no_condition():
    text = "{ shuffle:\n- Day 1: rain.\n}\n{\n- n > 1: Yes.\n}\n{ n > 2: So.}"
    assert [text[start:end] for start, end, _ in logic_in(text)] == ["n > 1", "n > 2"]


def test_an_ending_that_nothing_reaches_yet(tmp_path):
    (path := tmp_path / "a.rpy").write_text(
        "default n = 1\nlabel start:\n    if n >= 2:\n        jump good\n    return\n"
        "label good:\n    call credits\n    return\nlabel credits:\n    return\n"
    )
    found = tuned(lm.load_renpy(path), "good>=400")
    assert found.before.figures["good"] == 0 and found.proposals[0].figures["good"] == 1000


def test_a_node_that_walks_only_pass_through_is_no_target():
    with pytest.raises(lm.InputError, match="no ending 'platform'"):
        tuned(lm.load_renpy(), "platform<=100")
