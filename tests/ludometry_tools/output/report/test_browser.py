"""Reports in a real browser."""

import re

import pytest

import ludometry as lm
from tests.book.browsing import DESKTOP, PHONE, broken_links, faults_of
from tests.ludometry_tools.output.report import games

UNFOLD = "document.querySelectorAll('details').forEach(d => d.open = true)"
COLOURS = """[
    getComputedStyle(document.documentElement).backgroundColor,
    getComputedStyle(document.querySelector("h1")).color,
]"""


@pytest.fixture(params=["harbour", "mended", "ferry", "deck", "hostile", "long words"])
def page(request):
    if request.param == "deck":
        deck = lm.load_deck()
        return lm.report(lm.changed(deck, policy="highest-damage"), deck, runs=100)
    if request.param == "hostile":
        return lm.report(lm.load_story(games.hostile()), walks=50)
    if request.param == "long words":
        story = lm.load_story(games.faulty() | {"meta": {"title": "W" * 200}})
        return lm.report(lm.edited(story, {"hall.5": {"text": "长W" * 300}}), story, walks=50)
    return request.getfixturevalue(request.param)


def opened(chromium, page, folder, **options):
    path = lm.write_text(folder / "report.html", page.html)
    tab, events = chromium.new_page(viewport=DESKTOP, offline=True, **options), []
    tab.on("request", lambda request: events.append(request.url))
    for kind in ("console", "pageerror", "dialog"):
        tab.on(kind, lambda event: events.append(event))
    tab.goto(path.as_uri())
    return tab, events, path


def test_a_page_stands_alone_and_fits_a_phone(chromium, page, tmp_path):
    tab, events, path = opened(chromium, page, tmp_path)
    assert events == [path.as_uri()] and not broken_links(path)
    assert tab.locator("script, link, img, iframe").count() == 0
    assert tab.locator("svg").count() == tab.locator("svg[aria-label]").count() > 0
    tab.evaluate(UNFOLD)
    for size in (DESKTOP, PHONE):
        tab.set_viewport_size(size)
        drawings = tab.locator("figure, .lm-map ~ .lm-wide").count()  # a map's key is one more
        assert tab.locator("svg:visible").count() == drawings
    tab.reload()
    assert not faults_of(tab)
    tab.close()


def test_it_works_with_scripts_off(chromium, harbour, tmp_path):
    tab, *_ = opened(chromium, harbour, tmp_path, java_script_enabled=False)
    earlier = tab.locator("#finding-1 .lm-brief").first
    assert not earlier.is_visible()
    tab.locator("#finding-1 summary").first.click()
    assert earlier.is_visible()
    tab.close()


def test_light_dark_and_print(chromium, harbour, tmp_path):
    tab, *_ = opened(chromium, harbour, tmp_path)

    def brightness(**media):
        tab.emulate_media(**media)
        return [int(re.search(r"\d+", colour)[0]) for colour in tab.evaluate(COLOURS)]

    paper, ink = brightness(color_scheme="dark")
    assert paper < 50 and ink > 200
    folded = tab.locator("#finding-1 details").first
    height = folded.bounding_box()["height"]
    for media in ({"color_scheme": "light"}, {"color_scheme": "dark", "media": "print"}):
        paper, ink = brightness(**media)
        assert paper > 200 and ink < 50
    assert folded.bounding_box()["height"] > 3 * height
    tab.close()
