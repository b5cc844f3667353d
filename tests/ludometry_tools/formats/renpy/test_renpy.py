"""Ren'Py as people write it, and what is said of what we do not understand."""

import pytest

import ludometry as lm
from tests.games.scripts.loading import findings, odds, status

FORK = "\n    if {}:\n        jump good\n    jump bad\n"


def test_a_game_folder(tmp_path):
    (tmp_path / "game" / "tl" / "french").mkdir(parents=True)
    (tmp_path / "game" / "novel-1.0-dists").mkdir()
    files = {
        "tl/french/a.rpy": "label start:\n    broken (",
        "novel-1.0-dists/b.rpy": "label start:\n    return",
        "b.rpy": "\ufeffdefine 小明 = Character('[名字]')\r\ndefault 名字 = '明'\r\n"
        "label start:\r\n"
        '    scene bg with fade\r\n    小明 happy @ sad "{b}你好{/b}" with hpunch\r\n'
        "    call .next(2) from _c\r\n"
        "    jump expression 'end' + str(_return)\r\nlabel .next(n):\r\n    return twice(n)\r\n",
        "c_ren.py": 'import x\n"""renpy\ninit python:\n"""\ndef twice(n):\n    return 2 * n\n',
        "d.rpy": 'label end4:\n    """One.\n\n    Two."""\n',
    }
    for name, text in files.items():
        (tmp_path / "game" / name).write_bytes(text.encode())
    for path in tmp_path, tmp_path / "game":
        played = lm.replay(lm.load_renpy(path), [])
        assert (played.last.text, played.walk.ending) == ("明: 你好\nOne.\nTwo.", "end4")
    alone = lm.sample(lm.load_renpy(tmp_path / "game" / "b.rpy"), 1).walks[0]
    assert alone.outcome == "not_understood" or alone.guesses


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("label start\n    return", 1, "expected a colon"),
        ("label start:\n    'a'\n      'b'", 3, "takes no block"),
        ("label start:\n        'a'\n    'b'", 3, "indentation matches no line"),
        ("label start:\n\t'a'", 2, "a tab"),
        ('label start:\n    e "a\n    e "b"\n    e "c"', 2, "never closed"),
        ("label start:\n    $ x = (1,\n    return", 2, "never closed"),
        ("label start:\n    if x\n        return", 2, "colon is missing"),
        ("label start:\n    if x = 1:\n        return", 2, "not valid Python"),
        ("label start:\n    else:\n        return", 2, "follows no `if`"),
        ("label start:\n    menu:\n        'a'\n            return", 3, "colon is missing"),
        ("label start:\n    'a':\n        return", 2, "in no menu"),
        ("label start:\n    x = 1", 2, "begin it with $"),
        ("label start:\n    jmup good", 2, "Did you mean `jump`"),
        ("label start:\n    jump", 2, "the name of a label"),
        ("label start:\n    python:\n        x = 1\n\n        y = = 2", 5, "not valid Python"),
        ("label good:\n    return", 3, "defined twice"),
    ],
)
def test_a_syntax_error_has_its_line_and_cause(renpy, text, line, words):
    with pytest.raises(lm.InputError, match=f"script.rpy: line {line}: ") as error:
        renpy(text)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("jump god", "there is no label `god`"),
        ("$ trust += 1", "name 'trust' is not defined"),
        ('"Hello, [nmae]."', "name 'nmae' is not defined"),
        ('eileen "Hello."', "name 'eileen' is not defined"),
        ("call good(1)", "takes no arguments"),
        ("call screen nowhere", "there is no screen"),
        ("jump start", "goes round for ever"),
    ],
)
def test_what_would_stop_the_game_is_a_fault(renpy, line, words):
    worst = findings(renpy(f"label start:\n    {line}"))[0]
    assert (worst.severity, worst.odds) == ("fault", 1) and words in worst.title
    assert worst.places[0].line in (1, 2)


@pytest.mark.parametrize(
    ("lines", "test", "flags", "options"),
    [
        (
            "$ h = time.time()",
            "h > 5",
            ("--external", "time.time=VALUE"),
            {"externals": {"time.time": 6}},
        ),
        ("$ mine.act()", "True", ("--external", "mine.act=VALUE"), {"externals": {"mine.act": 0}}),
        ("wobble it", "True", ("--pass-over", "wobble"), {"pass_over": "wobble"}),
        ("$ h = 1j", "h", ("--set", "h=true"), {"variables": {"h": True}}),
        (
            "$ l = [0]; heapq.heappush(l, 1)",
            "len(l)",
            ("--external",),
            {"pass_over": "script.rpy:6"},
        ),
        ("call screen toy", "True", ("--pass-over", "script.rpy:7"), {"pass_over": "script.rpy:7"}),
    ],
)
def test_what_is_unknown_is_never_the_authors_fault(renpy, lines, test, flags, options):
    head = "init python:\n    import time, heapq, mine\nscreen toy:\n    drag dragged print\n"
    if "heapq" in lines:
        options = {"externals": {"heapq.heappush": 0}}
    text = f"{head}\nlabel start:\n    {lines}" + FORK.format(test)
    story = renpy(text)
    guess = lm.report(story, walks=50).guesses[0]
    assert set(flags) <= set(guess.flags) and guess.place.line in (4, 7, 8)
    assert not any(finding.severity == "fault" for finding in findings(story))
    assert not lm.odds(story).exact and status(story, "good") == "reachable"
    assert odds(renpy(text, **options)) == {"good": 1}


def test_what_decides_nothing_is_passed_over(renpy):
    story = renpy("""
        init python:
            import datetime
            class Snow(renpy.Displayable):
                pass
        label start:
            $ hour, snow = datetime.datetime.now().hour, Snow()
            $ renpy.music.play("a.ogg")
            if hour > 12:
                "Good evening. It is [hour]."
            menu:
                "a":
                    jump good
                "b":
                    jump bad""")
    assert odds(story) == {"good": 0.5, "bad": 0.5} and not findings(story)


def test_a_later_playthrough_is_not_called_impossible(renpy):
    text = "label start:\n    if persistent.seen:\n        jump good\n"
    text += "    $ persistent.seen = True\n    jump bad"
    story = renpy(text)
    assert odds(story) == {"bad": 1} and status(story, "good") == "undecided"
    assert not any(finding.serious for finding in findings(story))
    assert odds(renpy(text, variables={"persistent.seen": [True, False]})) == {
        "good": 0.5,
        "bad": 0.5,
    }
    assert status(renpy(text.replace("$ persistent.seen = True", "pass")), "good") == "never"


SCREENS = """
    default key = False
    default left = 3
    screen door(label):
        for name in ["bad"]:
            textbutton name action Jump(name)
        use shelf
        if key:
            imagebutton:
                idle "door"
                action [Play("sound", "x"), Return(label)]
        textbutton "Help" action Show("help_page")
    screen shelf():
        textbutton _("Take") action SetVariable("key", True) sensitive not key
    screen clock:
        timer 1 repeat True action If(left > 0, SetVariable("left", left - 1), Jump("bad"))
    screen help_page:
        textbutton "Close" action Hide()
    """


def test_a_called_screen_is_a_menu(renpy):
    story = renpy(
        SCREENS
        + "\n    label start:\n        call screen door('good')\n        jump expression _return"
    )
    assert odds(story) == {"good": 0.25, "bad": 0.75}
    assert lm.replay(story, ["screen:shelf.take"]).last.options == ("bad", "label")


def test_a_button_whose_action_has_a_condition_goes_by_its_words(renpy):
    story = renpy("""
        default tired = True
        screen day():
            button:
                text "Sleep"
                if tired:
                    action Jump("good")
        label start:
            call screen day""")
    assert list(story.outline.options) == ["screen:day.sleep"]


def test_a_shown_screen_can_be_pressed_while_the_story_waits(renpy):
    start = SCREENS + "\n    label start:\n        show screen "
    story = renpy(
        start
        + "shelf\n        'Well?'\n        hide screen shelf\n"
        + "        if key:\n            jump good\n        jump bad"
    )
    assert lm.odds(story).endings == {"good": 0.5, "bad": 0.5} and lm.odds(story).guesses
    timed = renpy(start + "clock\n        menu:\n            'Run':\n                jump good")
    assert lm.odds(timed).endings.keys() == {"good", "bad"} and lm.odds(timed).guesses


def test_walks_do_not_pass_a_line_under_a_modal_screen(renpy):
    story = renpy("""
        screen pop():
            modal True
            textbutton "OK" action Jump("good")
        label start:
            show screen pop
            "Well?"
            jump bad""")
    assert odds(story) == {"good": 1} and status(story, "bad") == "undecided"


def test_what_only_an_overlay_or_the_main_menu_leads_to_is_not_called_impossible(renpy):
    story = renpy("""
        init python:
            config.overlay_screens.append("hud")
        screen hud:
            textbutton "Map" action Jump("good")
        screen main_menu:
            textbutton "Extras" action Start("extras")
        label splashscreen:
            return
        label extras:
            return
        label start:
            jump bad""")
    assert story.outline.nodes == ("start", "good", "bad") and status(story, "good") == "undecided"
    assert not any(finding.serious for finding in findings(story))


def test_a_function_that_the_engine_calls_makes_its_variables_unknown(renpy):
    head = "init python:\n    def count(*a, **k):\n        store.n += 1\n"
    head += "    config.label_callback = count\n"
    [guess] = lm.odds(renpy(head + "default n = 0\nlabel start:" + FORK.format("n > 0"))).guesses
    assert guess.origin.line == 4 and "--set" in guess.flags


def test_a_list_that_is_only_added_to_costs_the_search_nothing(renpy):
    menus = "".join(
        f"    menu:\n        'a':\n            $ log.append({n})\n        'b':\n            pass\n"
        for n in range(40)
    )
    assert lm.explore(renpy(f"default log = []\nlabel start:\n{menus}")).states < 50


def test_a_bible(renpy):
    story = renpy("""
        default read = False
        default gold = 0
        default bag = []
        default thing = "will"
        label start:
            menu:
                "Read it":
                    $ read = True
                    $ bag.append("pass")
                "Sell it":
                    $ gold += 9
            "The {i}forged{/i} [thing]."
            if read:
                "A poisoned cup."
                jump good
            jump bad""")
    lore = [
        {"id": name, "says": name, "known_when": "read"} for name in ("forged will", "poisoned cup")
    ]
    lore = [fact | {"id": fact["id"].split()[1]} for fact in lore]
    rules = [
        {"id": "in", "enters": "good", "unless": "has(bag, pass)"},
        {"id": "out", "enters": "bad", "unless": "visited(start.read-it)"},
    ]
    bible = lm.load_bible({"lore": lore, "rules": rules, "ranges": {"gold": [0, 5]}})
    found = lm.dissonance(story, bible=bible)
    assert {d.id: d.path for d in found.broken} == dict.fromkeys(
        ["gold", "out", "will"], ("start.sell-it",)
    )
    assert not found.undecided


@pytest.mark.parametrize(
    ("button", "ending"), [('textbutton "On" action Jump("good")', "good"), ("null", "start")]
)
def test_a_key_that_quits_is_an_ending_only_where_nothing_else_goes_on(renpy, button, ending):
    screen = f'screen hub():\n    key "K_ESCAPE" action MainMenu()\n    {button}\n'
    story = renpy(screen + "label start:\n    call screen hub\n")
    assert {walk.ending for walk in lm.sample(story, 20).walks} == {ending}


def test_a_key_that_does_more_than_quit_is_pressed(renpy):
    story = renpy(
        """
        default how = "stayed"
        screen hub():
            key "K_ESCAPE" action [SetVariable("how", "fled"), MainMenu()]
            textbutton "On" action Return()
        label start:
            call screen hub
            return
        """,
        ending_variable="how",
    )
    assert {walk.ending for walk in lm.sample(story, 20).walks} == {"stayed", "fled"}


@pytest.mark.parametrize(
    ("before_play", "exact"),
    [
        ("renpy.load_module('patches')", False),
        ("try:\n        renpy.load_module('patches')\n    except IOError:\n        pass", False),
        ("config.label_overrides.update({'bad': 'good'})", False),
        ("config.label_callback = lambda *_: renpy.load_module('patches')", False),
        ("config.label_callback = renpy.mystery", False),
        ("config.label_callback = renpy.partial(renpy.load_module, 'patches')", False),
        ("def beep(*a, **k): renpy.load_module('patches')\n    Character(callback=beep)", False),
        ("def beep(*a, **k): renpy.sound.play('a.ogg')\n    Character(callback=beep)", True),
        ("bubble.properties = {'padding': bubble.frame}", True),
        ("config.has_autosave = not renpy.mobile", True),
        ("config.version = renpy.version_only", True),
        ("dusk = im.matrix.tint(1, 1, 0.5)", True),
        ("config.layers.insert(config.layers.index('screens'), 'weather')", True),
        ("style.note.set_parent(style.default)", True),
        ("define.move_transitions('dash', 0.2)", True),
        ("@gui.variant\n    def small():\n        gui.text_size = 30", True),
    ],
)
def test_odds_are_not_exact_past_an_unknown_call_before_play(renpy, before_play, exact):
    story = renpy(f"init python:\n    {before_play}\nlabel start:" + FORK.format("False"))
    assert lm.odds(story).exact is exact


def test_a_character_may_go_by_a_word_of_pythons(renpy):
    story = renpy('define del = Character("Delia")\nlabel start:\n    del "Hi."\n    jump good\n')
    played = lm.replay(story, [])
    assert (played.last.text, played.walk.ending) == ("Delia: Hi.", "good")


def test_a_screen_whose_list_becomes_unknown_as_it_is_drawn(renpy):
    story = renpy(
        """default doors = [["bad"], ["bad"], ["good"]]
screen hall():
    for door in doors:
        textbutton door[0] action Return(door[0])
    $ nearest = doors[renpy.get_mouse_pos()[0]]
label start:
    call screen hall
    if _return == "good":
        jump good
    jump bad
"""
    )
    assert set(lm.shortest_paths(story)) == {"good", "bad"}


REPLAYED = """default persistent.lap = 1
label start:
    if {test}:
        jump true_end
    if persistent.proud:
        "Again."
    $ persistent.cleared = persistent.proud = True
    $ persistent.lap += 1
    jump normal_end
label normal_end:
    return
label true_end:
    return
"""


@pytest.mark.parametrize(
    ("test", "name", "values"),
    [
        ("persistent.cleared", "persistent.cleared", [True]),
        ("persistent.lap > 1", "persistent.lap", [2]),
        ("persistent.lap == 2 or persistent.lap == 4", "persistent.lap", [1, 2, 4]),
    ],
)
def test_what_needs_a_later_playthrough_comes_with_flags_that_reach_it(
    tmp_path, test, name, values
):
    (path := tmp_path / "script.rpy").write_text(REPLAYED.format(test=test))
    (note,) = lm.report(lm.load_renpy(path), walks=20).findings
    assert note.title == "1 ending may need a later playthrough" and "true_end" in note.detail
    assert note.flags[1::2] == tuple(f"{name}={value}".lower() for value in values)
    later = lm.load_renpy(path, variables={name: values})
    assert lm.odds(later).endings["true_end"] > 0
    assert lm.reach(later, "normal_end").status != "never"
    assert not lm.report(later, walks=20).findings
