"""Sections 19 and 20, pointed at other games: what they say must be true of each."""

import json
import re
import shlex
import shutil
from contextlib import suppress

import pytest

import ludometry as lm
from ludometry import notebook as nb
from ludometry_tools.cli import main
from tests.book import pages
from tests.ludometry.spec.test_story_format_2 import both_ways
from tests.ludometry_tools.output.report import deck_sheet, games, sheets, story_sheet
from tests.ludometry_tools.output.report.sheets import DECK, STORY
from tests.tools import refresh


def of_the_samples():
    """Names that would betray a sentence or a table left over from the book's own games."""
    story, deck = lm.load_story(), lm.load_deck()
    named = [*story.characters, *story.endings, *deck.cards.values(), deck.enemy]
    return {"Fog Harbour", deck.meta.title, *(thing.name for thing in named if thing.name)}


SAMPLES = of_the_samples()


def readable(sheet):
    everything = f"{sheet.text} {sheet.tables}"
    assert not [name for name in SAMPLES if name in everything]
    assert not re.search(r"\b(None|nan|inf)\b|\de[-+]\d|\b1 (action|walk|defeat)s\b", sheet.text)
    return f"{sheet.text} {list(sheet.findings().values())}"


def story_page(data, folder, **options):
    sheet = sheets.run(STORY, data, folder, **options, **story_sheet.SETTINGS)
    story_sheet.check(sheet, data)
    return readable(sheet)


def deck_page(data, encounters, step, folder, **options):
    plan = {"ENCOUNTERS": encounters, "STEP": step}
    sheet = sheets.run(DECK, data, folder, **options, **plan, **deck_sheet.SETTINGS)
    deck_sheet.check(sheet, data, encounters, step)
    return readable(sheet)


STORY_VERDICTS = {
    "faulty": ["A dead end at cellar", "whole of 1500 milli-bits", "entropy would be 1000"],
    "hostile": ["Declarations broken: 2 of 2"],
    "one ending": ["no findings", "declares nothing", "no node settles"],
    "one node": ["Options taken: 0 of 0", "Nothing was edited"],
    "stuck at once": ["A dead end at a", "1000.0‰ are trapped"],
    "every walk loops": ["A loop with no way out", "floor of 1 is not met"],
    "wrong from the start": ["Declarations broken: 1 of 1"],
    "past the budget": ["with 1 undecided", "nothing to split"],
    "a tie": ["They split evenly"],
    "many traps": ["at b, c, d and elsewhere"],
    "one ending or a trap": ["know of only one", "whole of 1000 milli-bits", "would be 0"],
    "secret": ["<0.1‰ are trapped", "no node settles"],
    "long road": ["is ever trapped", "Walks cut off"],
    "affinity with no gate": ["under greedy"],
}
DECK_VERDICTS = {
    "one card": ["dry up under every policy", "keep: 4 of 8"],
    "no win": ["The deck does not win a battle", "No length passes"],
    "no defeat": ["The deck seldom loses", "keep: 8 of 8"],
    "no action": ["jab can never be played", "fail to start under every policy"],
    "no stakes": ["A win pays nothing"],
    "stalemate": ["Battles run out of turns"],
    "hostile": ["can never be played"],
    "a point short": ["deals any damage", "The most that a point buys"],
    "at the ceiling": ["On no card"],
}


@pytest.mark.parametrize("name", games.ODD_STORIES)
def test_section_19_is_true_of_an_odd_story(name, tmp_path):
    said = story_page(games.ODD_STORIES[name], tmp_path, draw=True)
    assert [verdict for verdict in STORY_VERDICTS[name] if verdict not in said] == []


@pytest.mark.parametrize("seed", range(12))
def test_section_19_is_true_of_a_generated_story(seed, tmp_path):
    story_page(games.tangled(seed), tmp_path)


@pytest.mark.parametrize("seed", range(5))
def test_section_19_takes_a_story_of_format_2(seed, tmp_path):
    story = both_ways(seed)[0]
    data = json.loads(story.model_dump_json(by_alias=True, exclude_defaults=True))
    sheet = sheets.run(STORY, data, tmp_path, draw=True, **story_sheet.SETTINGS)
    assert "Walks, out of 6." in readable(sheet)


def script_page(path, folder, **options):
    """The sheet, all its words, and the figures that it saved."""
    if path.name.endswith(".ink.json"):
        pytest.importorskip("bink")
    sheet = sheets.run(STORY, path, folder, **story_sheet.SETTINGS | options)
    return sheet, readable(sheet), json.loads((folder / "out" / "your_story.json").read_bytes())


def novel(folder, script):
    (game := folder / "novel" / "game").mkdir(parents=True)
    (game / "script.rpy").write_text(script, "utf-8")
    return game.parent


#: By hand. Family needs two favours and then sleep, as in 2 of the 24 orders of the choices.
#: To be put off, miss that, buy no ticket, hide, and throw under five.
TRAIN = {"family": 1 / 12, "put_off": 11 / 12 / 2 / 2 * 4 / 6, "border": 55 / 72}


@pytest.mark.parametrize("suffix", ["ink.json", "yarn", "rpy"])
def test_section_19_is_true_of_a_script(suffix, tmp_path):
    path = lm.CONFIG / f"night_train.{suffix}"
    path = novel(tmp_path, path.read_text("utf-8")) if suffix == "rpy" else path
    bible = games.saved({"ranges": {"trust": [0, 2], "coins": [0, 3]}}, tmp_path / "bible.json")
    sheet, said, saved = script_page(path, tmp_path, WALKS=1, BIBLE=str(bible))
    assert saved["exact_odds"] == pytest.approx(TRAIN)
    assert f"whole of {story_sheet.bits(TRAIN.values())} milli-bits" in said
    assert "of a possible 1584" in said  # three endings, though the one walk met one
    assert "met no dead end" in said and "guess" not in said
    assert "Declarations broken: 1 of 2." in said
    assert sheet.rows("Verdict")[0][3].startswith("compartment.ask-what")
    assert {row[2] for row in sheet.rows("Kind", "Id")} == {"missed by the sample"}
    assert not (tmp_path / "out" / "your_story_changes.html").exists()


def test_section_19_counts_the_walks_that_an_error_stops(tmp_path):
    script = 'label start:\n menu:\n  "Go":\n   return\n  "Divide":\n   $ x = 1 // 0\n   return\n'
    said = script_page(novel(tmp_path, script), tmp_path)[1]
    assert "500.0‰ are trapped or stopped by an error, at start." in said
    assert "whole of 1000 milli-bits" in said and "declares nothing" in said


def test_section_19_calls_nothing_exact_that_rests_on_a_guess(tmp_path):
    script = 'label start:\n $ name = renpy.input("Who?")\n if name == "Ann":\n  jump known\n'
    script += ' "No."\n return\nlabel known:\n "Yes."\n return\n'
    sheet, said, saved = script_page(novel(tmp_path, script), tmp_path, draw=True)
    assert [row[0] for row in sheet.rows("Guessed at")] == ["script.rpy:3"]
    assert "takes each guess as even" in said and "exact" not in said.lower()
    assert saved["odds_with_even_guesses"] == {"start": 0.5, "known": 0.5}
    assert "exact_odds" not in saved


def test_section_19_proves_nothing_from_part_of_a_search(tmp_path):
    sheet, said, saved = script_page(lm.CONFIG / "night_train.yarn", tmp_path, WALKS=1, STATES=1)
    assert "no exact odds" in said and "may have other endings" in said
    assert "met no dead end" not in said and saved["exact_odds"] is None
    statuses = {row[2] for row in sheet.rows("Kind", "Id")}
    assert "undecided" in statuses and "can never be reached" not in statuses


def test_section_19_takes_a_script_with_no_ending(tmp_path):
    script = 'label start:\n menu:\n  "Fall":\n   $ x = 1 // 0\n jump start\n'
    said = script_page(novel(tmp_path, script), tmp_path, draw=True)[1]
    assert "reached an ending: 0 of 20." in said and "No ending moves at all" in said


def test_section_20_counts_damage_in_effects_and_plays_the_spec_s_policy(tmp_path):
    effects = [{"damage": 4, "hits": 2}, {"damage": 1, "to": "self"}, {"block": 3}]
    data = games.deck({"broom": {"cost": 1, "effects": effects}}, enemyHp=16, maxTurns=2)
    data |= {"format": 2, "policy": "look-ahead"}
    sheet = sheets.run(DECK, data, tmp_path, RUNS=2, QUICK_RUNS=2, ENCOUNTERS=2, STEP=1, STRIDES=1)
    assert sheet.rows("Card") == [("broom", 1, 1, 8, 3, 1)]
    assert "With broom at 9 damage" in sheet.text
    # Two turns deal 16, which wins the first encounter and not the second.
    assert sheet.rows("Policy")[4][:3] == ("look-ahead", 1, 500)


def test_section_20_names_the_fight_that_needs_skill_if_best_play_wins_them_all(tmp_path):
    """Two jabs deal 6. The plain policies play the club, for 4, or play at random."""
    cards = {"club": {"cost": 2, "damage": 4}, "jab": {"cost": 1, "damage": 3}}
    data = games.deck(cards, enemyHp=3, energy=2, handSize=3, maxTurns=1)
    data["deck"] = ["club", "jab", "jab"]
    settings = {"RUNS": 2, "QUICK_RUNS": 200, "ENCOUNTERS": 2, "STEP": 3, "STRIDES": 1}
    said = sheets.run(DECK, data, tmp_path, **settings).text
    assert "the hardest fight is encounter 1. Best play wins it in 100%" in said


@pytest.mark.parametrize("name", games.ODD_DECKS)
def test_section_20_is_true_of_an_odd_deck(name, tmp_path):
    said = deck_page(games.ODD_DECKS[name], 8, 10, tmp_path, draw=True)
    assert [verdict for verdict in DECK_VERDICTS[name] if verdict not in said] == []


@pytest.mark.parametrize("seed", range(12))
def test_section_20_is_true_of_a_generated_deck(seed, tmp_path):
    deck_page(*games.dealt(seed), tmp_path)


def test_what_lies_past_the_step_limit_is_not_called_rare():
    page = lm.report(lm.load_story(games.long_road()), walks=10)
    (missed,) = [finding.detail for finding in page.findings if finding.topic == "missed"]
    assert "500.0‰" in missed and "step limit" in missed and "rare" not in missed


@pytest.mark.parametrize(
    ("data", "encounters", "step", "advice"),
    [
        (games.deck(enemyHp=100), 3, -10, "The weakest enemy has 80 health"),
        (games.deck(energy=0), 8, 4, "by action 0. Lower `punishHp`"),
        (games.deck(), 1, 4, "raise `enemyHp`"),
        (games.deck(enemyHp=100, punishHp=5), 1, 4, "only one defeat. That happens"),
    ],
)
def test_the_advice_fits_the_plan(data, encounters, step, advice):
    page = lm.report(lm.load_deck(data), encounters=encounters, step=step, runs=10)
    assert advice in " ".join(finding.detail for finding in games.singly(page))


#: So small that each list is cut to one item.
LEAST = {
    STORY: {"CONFIDENCE": 0.5, "BIBLE": {"ranges": {}}}
    | dict.fromkeys(["WALKS", "QUICK_WALKS", "ROWS", "NODES", "STATES"], 1),
    DECK: {"LIMIT": 0, "STEP": -1, "LEAST_GAIN": 0, "CEILING": 100}
    | dict.fromkeys(["RUNS", "QUICK_RUNS", "ROWS", "ENCOUNTERS", "STRIDES", "KINDS"], 1),
}


@pytest.mark.parametrize("page", LEAST, ids=["19", "20"])
def test_a_page_runs_to_its_end_with_every_setting_changed(page, tmp_path, monkeypatch):
    monkeypatch.setattr(nb, "claim", lambda _: suppress(Exception))  # which may lapse
    assert sorted(sheets.settings(page)[1:]) == sorted(LEAST[page])
    game = games.faulty() if page == STORY else games.deck()
    sheet = sheets.run(page, game, tmp_path, **LEAST[page])
    assert "Walks, out of 1." in sheet.text or sheet.rows("Version", "Density (‰)")


SMALL = {STORY: story_sheet.SETTINGS, DECK: {"RUNS": 5, "QUICK_RUNS": 5, "ENCOUNTERS": 2}}
both_pages = pytest.mark.parametrize("page", SMALL, ids=["19", "20"])


@both_pages
def test_after_a_failed_load_no_cell_goes_on_with_the_last_game(page, tmp_path):
    game = games.ODD_STORIES["a tie"] if page == STORY else games.deck()
    first = sheets.run(page, game, tmp_path, **SMALL[page])
    shutil.rmtree(tmp_path / "out")
    second = sheets.run(page, {"start": "nowhere"}, tmp_path, after=first, **SMALL[page])
    assert not (tmp_path / "out").exists() and not second.tables and not second.charts
    assert [said for said in second.sentences if not said.startswith("Gaps:")] == []  # of a log


@both_pages
def test_a_failed_load_shows_its_message_and_none_of_the_library(page, tmp_path):
    with pytest.raises(lm.InputError) as failure:
        sheets.run(page, {"start": "nowhere"}, tmp_path)
    assert failure.traceback[-1].name == "<module>"


@both_pages
def test_the_book_s_own_game_is_not_saved_over_an_author_s(page):
    text = re.search("Written to out/: .*", pages.expected(page).read_text("utf-8"))[0]
    assert "sample_" in text and "your_" not in text


@pytest.mark.parametrize(
    ("page", "kind"), [(STORY, "story"), (DECK, "deck"), (DECK, "run")], ids=["19", "20", "run"]
)
def test_the_commands_work_one_after_another(page, kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    lines = "".join(re.findall(r"(?s)```bash\n(.*?)```", text)).splitlines()
    file = re.search(r"ludometry new \w+ (\S+yaml)", text)[1]
    assert main(["new", kind, file]) == 0
    for program, *words in map(shlex.split, lines):
        if program == "cp":
            shutil.copy(*words[-2:])
        else:
            assert main([*words, "--walks" if page == STORY else "--runs", "20"]) == 0, words
    assert list(tmp_path.glob("*-changes.html"))


def test_section_20_takes_the_starter_deck(tmp_path):
    sheet = sheets.run(DECK, games.STARTERS / "deck.yaml", tmp_path, **deck_sheet.SETTINGS)
    assert "The Cellar: a hand of 4" in readable(sheet)


def test_the_starters_in_a_real_kernel_leave_an_author_s_reports_alone(tmp_path):
    (folder := tmp_path / "book").mkdir()
    starters = {"story": games.STARTERS / "story.yaml", "deck": games.STARTERS / "run.yaml"}
    values = {"WALKS": 200, "QUICK_WALKS": 20, "RUNS": 50, "QUICK_RUNS": 20, "KINDS": 1}
    for kind, starter in starters.items():
        shutil.copy(starter, tmp_path / f"{kind}.yaml")
        values[kind.upper()] = f"../{kind}.yaml"
    notebook = pages.with_sentences(pages.read(STORY))
    notebook.cells += pages.with_sentences(pages.read(DECK)).cells
    for cell in notebook.cells:
        cell.source = sheets.with_settings(cell.source, values)
    environment = pages.environment(STORY, tmp_path / "scratch")
    assert environment == pages.environment(DECK, tmp_path / "scratch")
    assert refresh.trouble(STORY, notebook, folder, **environment) == ""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = "\n".join(output.get("data", {}).get("text/html", "") for output in outputs)
    prose = "\n".join(cell.source for cell in notebook.cells)
    verdicts = ["The Toll Bridge: no findings", "is ever trapped", " is met by the exact"]
    verdicts += ["Down to the Cellar: a hand of 5", "Other effects", "The frustration budget"]
    assert [verdict for verdict in verdicts if verdict not in shown] == []
    assert not [name for name in SAMPLES if name in shown + prose]
    assert not (folder / "out").exists()
    for kind, starter in starters.items():
        report = (tmp_path / "scratch" / f"your_{kind}.html").read_text("utf-8")
        assert f"<h1>{lm.load_spec(starter).meta.title}</h1>" in report
