"""A bible beside an ink story."""

import pytest

import ludometry as lm

HEAD = 'VAR known = false\nVAR doc = "will"\nVAR n = 0\nLIST bag = forgery, rope\n'


def lore(*says, when="known"):
    return lm.load_bible({"lore": [{"id": "will", "says": list(says), "known_when": when}]})


def verdict(story, bible):
    (found,) = lm.dissonance(story, bible=bible).declarations
    assert found.path is None or lm.replay(story, found.path)
    return found.status


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("The FORGED  Will.", "broken"),
        ("The forged willow. An unforged will.", "kept"),
        ("~ known = true\nThe forged will.", "kept"),
        ("The forged will.\n~ known = true", "broken"),
        ("{known: The forged will.}", "kept"),
        ("The forged {doc}.", "broken"),
        ('~ doc = "coin"\nThe forged {doc}.', "kept"),
        ("The <i>forged</i> will.", "broken"),
        ("The *forged*<br>[b]{doc}[/b].", "broken"),
        ("The forged [shake rate=20]will[/shake].", "broken"),
        ("The <i>forged</i> willow.", "kept"),
        ("The for<>\nged will.", "broken"),
        (
            "The forged {n: will|coin}.\n* [A]\n  ~ n = 1\n* [B]\n- The forged {n: will|coin}.",
            "broken",
        ),
        ("~ bag += forgery\nYou hold {bag}.", "broken"),
        ("~ bag += rope\nYou hold {bag}.", "kept"),
        ("* [A forgery?]\n  ~ known = true", "broken"),
        ("* {known} A forgery[?]!\n* [Go]", "kept"),
        ("* [The forged {doc}]", "broken"),
        ("Quiet. # forgery", "kept"),
        ('~ doc = "a {tell()}"\n~ known = true\n{doc}', "kept"),
        ("{tell()}", "broken"),
        ("{~Rain|Sun|A forgery}.", "broken"),
        ("{RANDOM(1, 500) == 77: A forgery.}", "broken"),
        ("- (t) {Once|Twice|A forgery}.\n+ [On] -> t\n+ [Go]", "broken"),
    ],
)
def test_a_phrase_counts_where_it_is_shown(ink, source, status):
    story = ink(f"{HEAD}{source}\n- -> END\n== function tell\nforgery")
    assert verdict(story, lore("forged will", "forgery")) == status


@pytest.mark.parametrize(("start", "status"), [(0, "kept"), (1, "broken")])
def test_a_function_that_may_return_nothing_is_heard(ink, start, status):
    source = f'{HEAD}~ n = {start}\nA {{f()}}. -> END\n== function f\n{{n:\n~ return "forgery"\n}}'
    assert verdict(ink(source), lore("forgery")) == status


def test_chinese_needs_no_spaces_and_apostrophes_may_curl(ink):
    assert verdict(ink(HEAD + "他说遗嘱是假的。"), lore("遗嘱")) == "broken"
    assert verdict(ink(HEAD + "Ida’s girl."), lore("ida's girl")) == "broken"


@pytest.mark.parametrize(
    "place", ["study.desk", "desk", "study.open-it", "study.seen", "study.drawer"]
)
def test_visited_takes_a_stitch_a_label_or_a_step(ink, inkjs, place):
    source = """
        * [Study] -> study
        * {SKIP} [Skip] -> end
        == study
        * (desk) [Open it] -> drawer
        = drawer
        - (seen) -> end
        == end
        A forgery.
        -> END
        """
    for skip, status in ("false", "kept"), ("true", "broken"):
        assert (
            verdict(ink(source.replace("SKIP", skip)), lore("forgery", when=f"visited({place})"))
            == status
        )


@pytest.mark.parametrize(
    ("way", "status"),
    [
        ("-> streets", "broken"),
        ("-> streets.square", "broken"),
        ("<- streets\n-> DONE", "broken"),
        ("~ temp to = -> streets.square\n-> to", "broken"),
        ("~ temp to = -> home\n~ temp other = -> streets\n-> to", "kept"),
        ("-> door ->", "broken"),
        ("~ known = true\n-> streets", "kept"),
    ],
)
def test_a_place_is_entered_only_from_outside(ink, way, status):
    rest = (
        "== streets\n~ known = false\n-> square\n= square\n-> END\n== home\n-> END"
        "\n== door\n->-> streets"
    )
    bible = lm.load_bible({"rules": [{"id": "curfew", "enters": "streets", "unless": "known"}]})
    assert verdict(ink(f"{HEAD}{way}\n{rest}"), bible) == status


def test_a_game_that_enters_a_knot_can_break_its_rule(ink):
    bible = lm.load_bible({"rules": [{"id": "shut", "enters": "shop", "unless": "visited(inn)"}]})
    story = ink("-> DONE\n== shop\n-> DONE\n== inn\n-> DONE")
    assert verdict(story, bible) == "kept"
    assert lm.dissonance(lm.entered(story, "*"), bible=bible).broken[0].path == ("enter:shop",)


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("Blood. # crime", "broken"),
        ("Blood. # Crime: theft {n}", "broken"),
        ("Blood. # crimes", "kept"),
        ("{n: Blood. # crime}", "kept"),
        ("* [Steal # crime]", "broken"),
        ("* {known} Steal # crime\n* [Go]", "kept"),
        ('~ doc = "crime"\nBlood. # {doc}', "undecided"),
    ],
)
def test_a_tag_on_a_line_or_a_choice(ink, source, status):
    bible = lm.load_bible({"rules": [{"id": "law", "forbids": "crime", "unless": "known"}]})
    assert verdict(ink(f"{HEAD}{source}\n- -> END"), bible) == status


def test_a_range_is_judged_at_rest_and_an_endless_one_hides_nothing(ink, monkeypatch):
    # The search in arrays follows the endless one for so many laps before it gives up.
    monkeypatch.setattr("ludometry_tools.played.lowered.search._LAPS", 200)
    bible = lm.load_bible({"ranges": {"n": [0, 3]}})
    loop = HEAD + "- (t)\n+ [Up]\n  ~ n += 2\n  {}\n+ [Down]\n  ~ n = MAX(n - 1, 0)\n- -> t"
    assert verdict(ink(loop.replace("{}", "~ n = MIN(n, 3)")), bible) == "kept"
    both = lm.load_bible(bible.model_dump() | lore("forgery").model_dump(include={"lore"}))
    story = ink(
        loop.replace(
            "{}", "* * [Learn]\n  ~ known = true\n+ + [Not]\n- - {not known: -> t} A forgery."
        )
    )
    found = lm.dissonance(story, bible=both)
    assert [(d.status, len(d.path or ())) for d in found.declarations] == [
        ("broken", 3),
        ("kept", 0),
    ]


def test_what_the_story_lacks_is_reported_at_its_line(ink, tmp_path):
    (tmp_path / "bible.yaml").write_text(
        "lore:\n- {id: a, says: unsaid, known_when: known}"
        "\n- {id: b, says: Rain, known_when: knwon}\n"
        "rules:\n- {id: c, enters: nowhere}\n- {id: d, forbids: sin, unless: 'has(bag, rop)'}\n"
        "ranges: {doc: [0, 1]}\n"
    )
    story, bible = ink(HEAD + "Rain."), lm.load_bible(tmp_path / "bible.yaml")
    found = {
        d.id: (d.status, len(d.missing)) for d in lm.dissonance(story, bible=bible).declarations
    }
    assert found == {"a": ("kept", 1)} | dict.fromkeys(["b", "c", "d", "doc"], ("undecided", 1))
    told = [
        f for f in lm.report(story, walks=2, bible=bible).findings if f.topic == "not in the story"
    ]
    assert sorted(f.places[0].line for f in told) == [2, 3, 5, 6, 7]
    assert any("Did you mean `known`?" in finding.detail for finding in told)


def test_past_the_budget_a_sampled_walk_is_a_witness():
    story = lm.load_ink(lm.CONFIG / "telling_the_bees.ink.json")
    bible, sample = lm.load_bible(lm.CONFIG / "telling_the_bees.bible.yaml"), lm.sample(story, 100)
    found = lm.dissonance(story, lm.Limits(states=5, seconds=60), bible=bible, sample=sample)
    (slip,) = found.broken
    assert (
        slip.path[0].startswith("dice=") and "her daughter" in lm.replay(story, slip.path).last.text
    )
    assert found.residual is None
    told = sum(
        "onion" in b.scene.text for walk in sample.walks for b in lm.replay(story, walk.route).beats
    )
    assert lm.breaches(story, sample, bible=bible)[-1].walks == told


@pytest.mark.parametrize("value", ["0.0000001", "10000000000.0 * 10000000000.0"])
def test_a_float_that_prints_with_an_exponent_is_a_number(ink, value):
    story = ink(f"VAR t = 1.0\n* [A]\n~ t = {value}\n- \n* [B] -> END")
    assert verdict(story, lm.load_bible({"ranges": {"t": [1, 3]}})) == "broken"


def test_a_tag_that_a_function_adds_to_a_choice(ink):
    story = ink("* [Steal {mark()}] -> END\n== function mark\nit # crime")
    assert verdict(story, lm.load_bible({"rules": [{"id": "x", "forbids": "crime"}]})) == "broken"
