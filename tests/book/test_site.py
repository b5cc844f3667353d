"""The built book, as a reader meets it.

These tests share one build, so they share one file. LUDOMETRY_HTML names a build to use instead.
"""

import base64
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import ludometry as lm
from ludometry import notebook as nb

from . import browsing, pages, prose
from .published import PUBLISHED
from .refresh import execute
from .toy import JUPYTER_BOOK

every_page = pytest.mark.parametrize("page", pages.PAGES, ids=lambda page: page.stem)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if built := os.environ.get("LUDOMETRY_HTML"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    arguments = ["build", pages.ROOT, "--path-output", folder, "--all", "-W", "--keep-going"]
    subprocess.run([sys.executable, "-c", JUPYTER_BOOK, *arguments], check=True)
    return folder / "_build" / "html"


def html(site, page):
    page = page if isinstance(page, Path) else pages.named(page)[0]
    return site / page.relative_to(pages.ROOT).with_suffix(".html")


def rows(site, name):
    """The cells of every table row on a page."""
    found = browsing.parsed(html(site, name)).select("article tr")
    return [[cell.text.strip() for cell in row.select("td")] for row in found]


def has_row(table, *values):
    """Whether some row holds all these values, each in a cell of its own or as a number in one."""
    wanted = {str(value).lower() for value in values}
    return any(wanted <= {*map(str.lower, row), *prose.numbers(" ".join(row))} for row in table)


def printed(site, name):
    """The numbers that a page shows in its sentences and tables."""
    parts = browsing.parsed(html(site, name)).select("article :is(p, td)")
    return {int(n) for part in parts for n in prose.numbers(part.text) if n.isdigit()}


def test_prints_the_published_reward_rhythm(site):
    published, table = PUBLISHED["reward_rhythm"], rows(site, "reward-rhythm")
    for encounter, _seed, hp, _won, turn, actions, total, _gold, _gap in published["rows"]:
        assert has_row(table, encounter, hp, turn, actions, total)
    figures = {published[key] for key in ("densityPermille", "deadActions", "actionsTotal")}
    assert figures <= printed(site, "reward-rhythm")


def test_prints_the_published_entropies(site):
    published = PUBLISHED["ending_entropy"]
    keys = ("upper", "single", "sampled", "enumerated", "normalized_permille")
    figures = {*(published[key] for key in keys), *published["shares_permille"]}
    assert figures <= printed(site, "ending-entropy")
    for walks, entropy, *_ in published["scale"]:
        assert has_row(rows(site, "ending-entropy"), walks, entropy)


def test_prints_the_published_threshold_and_sweep(site):
    published, table = PUBLISHED["warning_threshold"], rows(site, "warning-threshold")
    figures = {published[key] for key in ("residual", "rate_permille", "tau")}
    assert figures | {published["base"]["total"]} <= printed(site, "warning-threshold")
    for revision, residual in published["residuals"].items():
        assert has_row(table, revision, residual)
    for tau, warned, passed, _ in published["sweep"]:
        assert has_row(table, tau, warned, passed)


def test_prints_the_published_lint(site):
    fields = PUBLISHED["division"]["required_fields"]
    assert f"{fields} of {fields}" in browsing.parsed(html(site, "not-player-models")).article.text


def test_the_api_page_documents_every_public_name(site):
    page = browsing.parsed(html(site, "api"))
    for module in (lm, nb):
        for name in module.__all__:
            heading = page.find(id=f"{module.__name__}.{name}")
            assert heading, f"Give the module of {name} a topic in book/reference/api.md."
            body = heading.find_next_sibling("dd")
            assert body.p, f"{name} needs a docstring, or a #: comment."
            if "function" in heading.parent["class"]:
                assert body.select(".highlight-pycon"), f"{name} needs an example."


@every_page
def test_links_lead_somewhere(site, page):
    assert not browsing.broken_links(html(site, page))


@every_page
def test_reads_well_from_disk(chromium, site, page):
    faults = browsing.faults(chromium, html(site, page))
    assert not faults


def test_each_kind_of_fault_would_be_found(chromium, tmp_path):
    page = tmp_path / "bad.html"
    page.write_text(
        '<article><img src="gone.png"><span class="math">x</span><p style="width: 600px">a</p>'
        '<svg width="40" height="40"><text x="30" y="20">far too long</text></svg>'
        '<a href="gone.html">b</a><a href="#nowhere">c</a></article>',
        "utf-8",
    )
    assert set(browsing.faults(chromium, page)) == {
        "broken images",
        "figures without alt text",
        "formulas that did not render",
        "labels outside their chart",
        "requests or scripts that failed",
        "sideways scrolling",
        "white panels on a dark page",
    }
    assert browsing.broken_links(page) == ["gone.html", "#nowhere"]


def test_what_is_small_cut_off_or_the_wrong_shade_would_be_found(chromium, tmp_path):
    def drawing(name, size, fill):
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 400" aria-label="{name}">'
            f'<rect width="680" height="400" fill="{fill}"/>'
            f'<text y="40" font-size="{size}">a</text></svg>'
        )

    def image(name, size, fill):
        encoded = base64.b64encode(drawing(name, size, fill).encode()).decode()
        return f'<img alt="{name}" src="data:image/svg+xml;base64,{encoded}">'

    (tmp_path / "file.svg").write_text(drawing("", 12, "black"), "utf-8")
    (tmp_path / "bad.html").write_text(
        "<!doctype html><style>img { width: 100% } pre { overflow: auto }"
        " :checked ~ img { display: none } .cued::before { content: 'Scroll' }</style><article>"
        f"{drawing('good', 20, 'black')}{drawing('small', 12, 'black')}"
        f"{drawing('white', 20, 'white')}{image('good image', 20, 'black')}"
        '<img alt="small file" src="file.svg">'
        '<form><input type="radio" name="v"><input type="radio" name="v" checked>'
        f"{image('behind a tab', 12, 'white')}</form>"
        f'<pre>cut{" " * 60}.</pre><pre class="cued">cued{" " * 99}.</pre>'
        '<details><summary>a</summary><p>folded</p></details><p style="color: #ddd">pale</p>'
        "<style>form :first-child:checked ~ img { display: block }</style>",
        "utf-8",
    )
    found = browsing.faults(chromium, tmp_path / "bad.html")
    small = {fault.partition(" px in ")[2] for fault in found.pop("labels too small")}
    assert small == {"small", "small file", "behind a tab"}
    assert found == {
        "hidden with no cue": ["cut ."],
        "lost in print": ["cued .", "folded"],
        "pale in print": ["pale"],
        "white panels on a dark page": ["behind a tab", "white"],
    }


def test_a_request_to_a_server_would_be_found(chromium, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.js"
        (tmp_path / "a.html").write_text(f'<article><script src="{url}"></script>', "utf-8")
        assert [*browsing.faults(chromium, tmp_path / "a.html").values()] == [[url]]


def test_the_front_page_opens_and_search_finds_a_section(chromium, site):
    tab, _ = browsing.open_offline(chromium, (site / "index.html").as_uri())
    tab.wait_for_url("**/intro.html")
    tab.locator(".search-button-field:visible").first.click()
    tab.locator("dialog input[type=search]").fill("inversions")
    tab.keyboard.press("Enter")
    tab.locator("#search-results a[href*='reward-rhythm']").first.click()
    tab.wait_for_url(re.compile("reward-rhythm.html"))


def test_the_preview_tab_shows_matplotlib(chromium, site):
    page = next(p for p in pages.NOTEBOOKS if browsing.parsed(html(site, p)).select(".lm-tabs"))
    tab, _ = browsing.open_offline(chromium, html(site, page).as_uri())
    chart = tab.locator(".lm-tabs:visible").first
    drawings, previews = chart.locator("svg:visible"), chart.locator("img:visible")
    assert (drawings.count(), previews.count()) == (1, 0)
    chart.get_by_text("matplotlib preview").click()
    for size in (browsing.DESKTOP, browsing.PHONE):
        tab.set_viewport_size(size)
        assert (drawings.count(), previews.count()) == (0, 1)


def test_the_download_button_saves_a_notebook(chromium, site):
    page = pages.NOTEBOOKS[0]
    tab, _ = browsing.open_offline(chromium, html(site, page).as_uri())
    tab.locator(".dropdown-download-buttons > button").click()
    with tab.expect_download() as download:
        tab.locator(".btn-download-notebook-button").click()
    assert download.value.suggested_filename == f"{page.stem}.ipynb"
    nbformat.validate(nbformat.read(download.value.path(), as_version=4))


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder that holds the library as its wheel installs it."""
    folder = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=pages.ROOT, check=True)
    shutil.unpack_archive(next(folder.glob("*.whl")), folder / "packages", "zip")
    return folder / "packages"


#: nbval and the build have each run every page already, so only CI runs them all again.
DOWNLOADED = pages.NOTEBOOKS if os.environ.get("CI") else pages.named("02") + pages.named("19")


@pytest.mark.parametrize("page", DOWNLOADED, ids=lambda page: page.stem)
def test_a_downloaded_section_runs_outside_the_checkout(site, installed, page, tmp_path):
    path = html(site, page)
    link = browsing.parsed(path).select_one("a.btn-download-notebook-button")
    notebook = pages.with_sentences(nbformat.read(path.parent / link["href"], as_version=4))
    notebook.cells.append(nbformat.v4.new_code_cell("import ludometry; print(ludometry.CONFIG)"))
    execute(notebook, tmp_path, PYTHONPATH=str(installed))
    assert Path(notebook.cells[-1].outputs[0].text.strip()).is_relative_to(installed.resolve())
