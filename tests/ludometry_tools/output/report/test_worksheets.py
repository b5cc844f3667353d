"""Sections 19 and 20, pointed at other games: what they say must be true of each."""

import json
import re
from contextlib import suppress

import pytest

import ludometry as lm
from ludometry import notebook as nb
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
    "one ending or a trap": ["lists only one", "whole of 1000 milli-bits", "would be 0"],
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


@pytest.mark.parametrize("seed", range(20))
def test_section_19_is_true_of_a_generated_story(seed, tmp_path):
    story_page(games.tangled(seed), tmp_path)


@pytest.mark.parametrize("seed", range(8))
def test_section_19_takes_a_story_of_format_2(seed, tmp_path):
    story = both_ways(seed)[0]
    data = json.loads(story.model_dump_json(by_alias=True, exclude_defaults=True))
    sheet = sheets.run(STORY, data, tmp_path, draw=True, **story_sheet.SETTINGS)
    assert "Walks, out of 6." in readable(sheet)


@pytest.mark.parametrize("name", games.ODD_DECKS)
def test_section_20_is_true_of_an_odd_deck(name, tmp_path):
    said = deck_page(games.ODD_DECKS[name], 8, 10, tmp_path, draw=True)
    assert [verdict for verdict in DECK_VERDICTS[name] if verdict not in said] == []


@pytest.mark.parametrize("seed", range(20))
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


#: So small that the ferry's error is missed, and that each list is cut to one item.
LEAST = {
    STORY: {"CONFIDENCE": 0.5}
    | dict.fromkeys(["WALKS", "QUICK_WALKS", "ROWS", "NODES", "FERRY_WALKS", "TRIAL_WALKS"], 1),
    DECK: {"LIMIT": 0, "STEP": -1, "LEAST_GAIN": 0, "CEILING": 100}
    | dict.fromkeys(["RUNS", "QUICK_RUNS", "ROWS", "ENCOUNTERS", "STRIDES", "KINDS"], 1),
}


@pytest.mark.parametrize("page", LEAST, ids=["19", "20"])
def test_a_page_runs_to_its_end_with_every_setting_changed(page, tmp_path, monkeypatch):
    pytest.importorskip("bink")
    monkeypatch.setattr(nb, "claim", lambda _: suppress(Exception))  # which may lapse
    assert sorted(sheets.settings(page)[1:]) == sorted(LEAST[page])
    game = games.faulty() if page == STORY else games.deck()
    sheet = sheets.run(page, game, tmp_path, ink=True, **LEAST[page])
    assert "Boats hired" in sheet.text or sheet.rows("Version", "Density (‰)")


@pytest.mark.parametrize(
    ("page", "kind", "verdicts"),
    [
        (
            STORY,
            "story",
            ["The Toll Bridge: no findings", "is ever trapped", " is met by the exact"],
        ),
        (DECK, "deck", ["The Cellar: a hand of 4", "The frustration budget"]),
        (DECK, "run", ["Down to the Cellar: a hand of 5", "Other effects"]),
    ],
    ids=["19", "20", "20 on a run"],
)
def test_a_starter_in_a_real_kernel(page, kind, verdicts, tmp_path):
    pytest.importorskip("bink")
    starter, notebook = games.STARTERS / f"{kind}.yaml", pages.with_sentences(pages.read(page))
    (tmp_path / "mine.yaml").write_bytes(starter.read_bytes())
    (folder := tmp_path / "book").mkdir()
    kind = "story" if page == STORY else "deck"
    values = {kind.upper(): "../mine.yaml", "WALKS": 2000, "RUNS": 500, "QUICK_RUNS": 100}
    for cell in notebook.cells:
        cell.source = sheets.with_settings(cell.source, values)
    assert refresh.trouble(page, notebook, folder) == ""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = "\n".join(output.get("data", {}).get("text/html", "") for output in outputs)
    prose = "\n".join(cell.source for cell in notebook.cells)
    assert [verdict for verdict in verdicts if verdict not in shown] == []
    assert not [name for name in SAMPLES if name in shown + prose]
    title = lm.load_spec(starter).meta.title
    assert f"<h1>{title}</h1>" in (folder / "out" / f"your_{kind}.html").read_text("utf-8")
