"""What is said of an answer that rests on a guess, and of one that does not."""

import json

import pytest

import ludometry as lm
from ludometry_tools.cli import main
from tests.games.scripts.loading import findings, odds, status

ASK = "label start:\n    $ word = renpy.input('?')\n"
AGAIN = ASK + "    if not word:\n        'Say again?'\n        jump start\n"
FORK = "    if {}:\n        jump good\n    jump bad\n"
MENU = "    menu:\n        'a':\n            {}\n        'b':\n            jump bad\n"
ENDS = "title: good\n---\ngood\n===\ntitle: bad\n---\nbad\n===\n"


def run(capsys, *words):
    status = main([str(word) for word in words])
    return status, " ".join(capsys.readouterr().out.split())


def test_odds_name_the_guesses_that_move_them(renpy):
    found = lm.odds(renpy(AGAIN + FORK.format("word == 'fish'")))
    assert not found.exact and found.endings == pytest.approx({"good": 0.5, "bad": 0.5})
    [guess] = found.guesses
    assert (guess.place.line, guess.origin.line) == (6, 2) and "--external" in guess.flags


def test_a_prompt_that_asks_again_leaves_the_odds_exact(renpy):
    assert odds(renpy(AGAIN + MENU.format("jump good"))) == {"good": 0.5, "bad": 0.5}


def test_dice_before_a_guess_are_not_taken_for_it(renpy):
    text = ASK + "    $ n = renpy.random.randint(1, 4)\n    if word == 'x':\n        $ n += 4\n"
    assert odds(renpy(text + FORK.format("n % 4 == 0"))) == {"good": 0.25, "bad": 0.75}
    assert not lm.odds(renpy(text + FORK.format("n == 4"))).exact


def test_many_guesses_in_a_row_cost_the_search_little(renpy):
    tests = "".join(f"    if word == 'w{n}':\n        $ n += 1\n" for n in range(40))
    story = lm.explore(renpy("default n = 0\n" + ASK + tests + FORK.format("n == 40")))
    assert story.states < 2000 and lm.odds(story).endings["good"] == pytest.approx(2**-40)


def test_never_holds_whichever_way_the_guesses_go(renpy):
    text = "default n = 0\n" + ASK + "    if word == 'x':\n        $ n += 1\n"
    assert status(renpy(text + FORK.format("n > 1")), "good") == "never"
    assert status(renpy(text + FORK.format("n > 0 and word and False")), "good") == "never"
    assert status(renpy(text + FORK.format("n > 0")), "good") == "reachable"


def test_a_route_records_its_guesses_and_a_replay_follows_them(renpy):
    story = renpy(AGAIN + FORK.format("word == 'fish'"))
    for walk in lm.sample(story, 20).walks:
        assert lm.replay(story, walk.route).walk == walk and walk.guesses
    for ending in "good", "bad":
        found = lm.reach(story, ending)
        assert lm.replay(story, found.path).walk.ending == ending
        assert [guess.place.line for guess in found.guesses] == [3, 6]


@pytest.mark.parametrize(
    ("value", "use"),
    [
        ("renpy.input('?')", "if x:\n        'Hello.'"),
        ("renpy.input('?')", "$ y = 1 if x else 2"),
        ("1", "if x:\n        $ y = renpy.random.randint(1, 6)"),
    ],
)
def test_a_route_has_the_throws_that_hang_on_a_forgotten_variable(renpy, value, use):
    text = f"default x = 0\nlabel start:\n    $ x = {value}\n{MENU.format('pass')}    {use}\n"
    story = renpy(text + FORK.format("renpy.random.randint(1, 9) == 7"))
    assert lm.replay(story, lm.reach(story, "good").path).walk.ending == "good"


@pytest.mark.parametrize("test", ["n > 5", "5 < n", "n <= 5", "5 >= n"])
def test_the_values_suggested_lie_on_both_sides_of_a_test(renpy, test):
    text = "label start:\n    python:\n        with open('n') as file:\n            n = file\n"
    [guess] = lm.odds(renpy(text + FORK.format(test))).guesses
    assert guess.flags == ("--set", "n=5", "--set", "n=6")


def test_a_variable_called_start_is_not_taken_for_the_start(renpy):
    text = "default start = 0\nlabel start:\n" + FORK.format("start == 1")
    assert odds(renpy(text, variables={"start": [1, 2]})) == {"good": 0.5, "bad": 0.5}
    both = renpy(text, variables={"start": 1}, start=["start", "bad"])
    assert odds(both) == {"good": 0.5, "bad": 0.5}


def test_a_throw_past_the_limit_takes_no_face_of_a_route(renpy):
    throws = "$ for n in range(2001): x = renpy.random.randint(1, 1)"
    text = f"label start:\n    {throws}\n{MENU.format('pass')}"
    story = renpy(text + FORK.format("renpy.random.randint(1, 9) == 7"))
    assert lm.replay(story, lm.reach(story, "good").path).walk.ending == "good"


def test_a_flag_settles_a_guess(renpy):
    text = ASK + FORK.format("word == 'fish'")
    assert odds(renpy(text, externals={"renpy.input": "fish"})) == {"good": 1}
    assert odds(renpy(text, variables={"word": "fowl"})) == {"bad": 1}
    assert odds(renpy(text, pass_over="script.rpy:3")) == {"bad": 1}


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        (ASK + "    if word == 'x':\n        $ 1 / 0\n    jump good\n", "warning"),
        (AGAIN + MENU.format("jump nowhere"), "fault"),
        (ASK + "    if word:\n        call good\n" + MENU.format("jump nowhere"), "fault"),
    ],
)
def test_a_crash_is_a_warning_only_if_it_needs_a_guess(renpy, text, severity):
    [crash] = [finding for finding in findings(renpy(text)) if finding.topic == "error"]
    assert crash.severity == severity
    assert ("guess" in crash.detail) == (severity == "warning")


def test_so_is_a_loop_with_no_way_out(renpy):
    loop = "    menu again:\n        'a':\n            jump again\n"
    for text, severity in (AGAIN, "fault"), (ASK + "    if word:\n        jump good\n", "warning"):
        [found] = [f for f in findings(renpy(text + loop), step_limit=20) if f.topic == "loop"]
        assert found.severity == severity


def test_so_is_a_broken_declaration(renpy):
    bible = lm.load_bible({"lore": [{"id": "a", "says": "the heir", "known_when": "told"}]})
    line = "'You are the heir.'\n"
    for text, severity in (AGAIN + "    ", "fault"), (ASK + "    if word:\n        ", "warning"):
        story = renpy(f"default told = False\n{text}{line}    jump good\n")
        found = [f for f in findings(story, bible=bible) if f.topic == "declaration"]
        assert {finding.severity for finding in found} == {severity}


def test_a_yarn_variable_that_only_the_game_could_change(yarn):
    fork = "<<if {}>>\n<<jump good>>\n<<endif>>\n<<jump bad>>"
    text = "<<declare $room = 1>>\n" + fork.format("$room == 2")
    [guess] = lm.odds(yarn(text, ENDS)).guesses
    assert guess.flags == ("--set", "room=1", "--set", "room=2")
    assert odds(yarn(text, ENDS, variables={"room": 2})) == {"good": 1}
    price = "<<declare $price = 5>>\n<<set $gold to dice(10)>>\n" + fork.format("$gold > $price")
    assert odds(yarn(price, ENDS)) == {"good": 0.5, "bad": 0.5}


@pytest.mark.parametrize("version", [2, 3])
def test_a_yarn_function_that_differs_between_versions(yarn, tmp_path, version):
    (tmp_path / "a.yarnproject").write_text(json.dumps({"projectFileVersion": version}))
    between = "<<set $n to random_range(1, 2)>>\n<<if $n > 1 and $n < 2>>\n<<jump good>>\n<<endif>>"
    story = yarn(between + "\n<<jump bad>>", ENDS)
    assert lm.odds(story).exact == (version == 3)
    assert status(story, "good") == {2: "undecided", 3: "never"}[version]


def test_check_states_our_limits_once_after_the_findings(renpy, tmp_path, capsys):
    tests = "    if word == 'x':\n        jump nowhere\n" + FORK.format("word == 'fish'")
    renpy(ASK + "    if word == 'y':\n        'Odd.'\n" + tests)
    _, out = run(capsys, "check", tmp_path / "script.rpy")
    found, _, limits = out.partition("What we could not work out")
    assert "no label `nowhere`" in found and limits.count("what the player types") == 1
    assert "script.rpy:5" in limits and "script.rpy:7" in limits and "rpy:3" not in limits
    assert "--external renpy.input=VALUE" in limits


def test_and_only_those_that_could_change_an_answer(renpy):
    wording = "    if persistent.seen:\n        call good\n    $ persistent.seen = True\n"
    quiet = lm.report(renpy(AGAIN + wording + MENU.format("jump good")), walks=50)
    assert not quiet.guesses and not quiet.findings
    hidden = lm.report(renpy(AGAIN + wording + "    jump bad\n"), walks=50)
    assert [guess.flags for guess in hidden.guesses] == [("--set", "persistent.seen=true")]
    assert not [finding for finding in hidden.findings if finding.serious]


def test_no_command_calls_guessed_odds_exact(renpy, tmp_path, capsys):
    renpy(ASK + MENU.format("pass") + FORK.format("word == 'fish'"))
    path = tmp_path / "script.rpy"
    for command in ["endings"], ["choices"], ["reach", "good"], ["coverage"]:
        _, out = run(capsys, command[0], path, *command[1:])
        assert "exact" not in out and "guess" in out, command
    data = json.loads(run(capsys, "endings", path, "--json")[1])
    assert data["exact_distribution"] is None and data["guesses"][0]["line"] == 8
    assert data["guessed_distribution"] == pytest.approx({"good": 0.25, "bad": 0.75})


@pytest.mark.parametrize(("gate", "named"), [("day % 999 == 3", True), ("day % 999 >= 3", False)])
def test_walks_that_miss_the_only_day_on_which_the_story_ends_are_told_of(renpy, gate, named):
    story = renpy(
        "default day = 0\nlabel start:\n    $ day += 1\n    menu:\n        'Sleep':\n"
        f"            jump start\n        'Leave' if {gate}:\n            jump good\n"
    )
    found = lm.report(story, walks=200, step_limit=7, limits=lm.Limits(states=50)).findings
    [detail] = [each.detail for each in found if each.title == "Walks hit the step limit"]
    assert ("with `day` at 3" in detail) == named


@pytest.mark.parametrize(("least", "said"), [(3, True), (0, False)])
def test_check_says_what_a_proof_about_yarn_assumes(tmp_path, capsys, least, said):
    menu = f"-> Buy <<if $gold >= {least}>>\n    <<set $gold -= 3>>\n    <<jump good>>\n-> Leave\n"
    start = f"title: Start\n---\n<<declare $gold = 0>>\n<<give 5>>\n{menu}<<jump bad>>\n===\n"
    (tmp_path / "shop.yarn").write_text(start + ENDS)
    main(["check", str(tmp_path / "shop.yarn"), "--walks", "50"])
    assert ("the game sets no variable" in capsys.readouterr().err) == said
