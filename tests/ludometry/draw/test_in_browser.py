"""In a real browser, every label lies inside its canvas and clear of the others."""

import pytest

import ludometry as lm
from tests.ludometry.draw.gallery import gallery
from tests.ludometry.draw.maps import maps

FAULTS = """() => [...document.querySelectorAll("svg")].flatMap(svg => {
  const canvas = svg.getBoundingClientRect(), faults = [];
  const labels = [...svg.querySelectorAll("text")].map(text => {
    const {x, y, width, height} = text.getBBox(), {e, f} = text.getScreenCTM();
    return {text: text.textContent, left: e + x, top: f + y,
            right: e + x + width, bottom: f + y + height};
  });
  labels.forEach((a, n) => {
    if (a.left < canvas.left || a.right > canvas.right
        || a.top < canvas.top || a.bottom > canvas.bottom) faults.push(`outside: ${a.text}`);
    for (const b of labels.slice(n + 1))
      if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
          && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1)
        faults.push(`${a.text} covers ${b.text}`);
  });
  return faults.map(fault => `${svg.parentNode.id}: ${fault}`);
})"""


@pytest.fixture(scope="module")
def charts():
    return gallery() | maps()


@pytest.fixture(scope="module")
def figures(charts):
    return "".join(chart.html() for chart in charts.values())


@pytest.mark.parametrize("width", [680, 400, 340, 240])
def test_no_label_is_clipped_or_covered(chromium, charts, width):
    page = chromium.new_page()
    page.set_content("".join(f'<p id="{n}">{lm.svg(c, width)}</p>' for n, c in charts.items()))
    assert page.locator("svg").count() == len(charts) and page.locator("script").count() == 0
    assert page.evaluate(FAULTS) == []


def test_the_check_sees_faults(chromium):
    page = chromium.new_page()
    labels = '<text y="20">one</text><text y="22">two</text><text x="95" y="60">far</text>'
    page.set_content(f'<p id="bad"><svg width="100" height="100">{labels}</svg></p>')
    assert page.evaluate(FAULTS) == ["bad: one covers two", "bad: outside: far"]


@pytest.mark.parametrize("width", [800, 360])
def test_a_figure_shows_one_drawing_and_never_widens_the_page(chromium, charts, figures, width):
    page = chromium.new_page(viewport={"width": width, "height": 600})
    page.set_content(f"<!doctype html>{figures}")
    keys = page.locator(".lm-map ~ .lm-wide").count()
    assert page.locator("svg:visible").count() == len(charts) + keys
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.locator("svg:visible").first.get_attribute("width") == str(min(680, width - 20))


def test_a_tall_map_is_printed_as_high_as_the_page(chromium):
    page = chromium.new_page(viewport={"width": 718, "height": 1046})  # A4 inside 1 cm margins
    page.set_content("<!doctype html>" + lm.story_map(lm.load_story()).html())
    page.emulate_media(media="print")
    assert 1020 < page.locator(".lm-sheet svg").bounding_box()["height"] <= 1046
