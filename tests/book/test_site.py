"""The built book, as a reader meets it.

These tests share one build, so they share one file. LUDOMETRY_HTML names a build to use instead.
"""

import base64
import os
import re
import socket
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
import pytest
from playwright.sync_api import expect

import ludometry as lm
from ludometry import notebook as nb
from tests.tools.refresh import trouble

from . import browsing, pages, prose, replay
from .published import PUBLISHED
from .rerun import installed
from .toy import Toy

every_page = pytest.mark.parametrize("page", pages.PAGES, ids=lambda page: page.stem)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if built := os.environ.get("LUDOMETRY_HTML"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    arguments = ["build", pages.ROOT, "--path-output", folder, "--all", "-W", "--keep-going"]
    subprocess.run([sys.executable, "-c", replay.BUILD, *arguments], cwd=pages.ROOT, check=True)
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


SLIDING = [page for page in pages.NOTEBOOKS if "nb.slider(" in page.read_text("utf-8")]


@pytest.mark.parametrize("page", SLIDING, ids=lambda page: page.stem)
def test_a_slider_reaches_its_page(site, page):
    """There `test_reads_well_from_disk` moves it through every position."""
    assert int(browsing.parsed(html(site, page)).select_one(".lm-slider input")["max"]) >= 4


def test_a_slider_follows_keys_and_touch(site, chromium):
    """One stands for all, since every slider has the same handle and script."""
    tab, trouble = browsing.open_offline(chromium, html(site, "08").as_uri(), has_touch=True)
    # Each is found once, since a locator searches the page whenever it is used.
    form = tab.locator(".lm-slider").first.element_handle()
    handle = tab.get_by_role("slider").first.element_handle()
    published = form.inner_text()
    for viewport in (browsing.DESKTOP, browsing.PHONE):
        tab.set_viewport_size(viewport)
        handle.press("Home")
        texts = []
        for _ in range(int(handle.get_attribute("max")) + 1):
            texts.append(form.inner_text())
            tab.keyboard.press("ArrowRight")
        assert len(set(texts)) == len(texts) > 4
    handle.tap(position={"x": 3, "y": 20})
    assert form.inner_text() == texts[0]
    tab.set_viewport_size(browsing.DESKTOP)
    tab.emulate_media(media="print")
    assert form.inner_text().split() == published.split() and not trouble
    tab.close()


def test_prints_the_published_lint(site):
    fields = PUBLISHED["division"]["required_fields"]
    assert f"{fields} of {fields}" in browsing.parsed(html(site, "not-player-models")).article.text


def test_the_api_page_documents_every_public_name(site):
    page = {entry["id"]: entry for entry in browsing.parsed(html(site, "api")).select("dt[id]")}
    for module in (lm, nb):
        for name in module.__all__:
            heading = page.get(f"{module.__name__}.{name}")
            assert heading, f"Give the module of {name} a topic in book/reference/api.md."
            body = heading.find_next_sibling("dd")
            assert body.p, f"{name} needs a docstring, or a #: comment."
            if "function" in heading.parent["class"]:
                assert body.select(".highlight-pycon"), f"{name} needs an example."


def test_every_entry_links_to_its_definition_and_back(site):
    api = html(site, "api")
    for heading in browsing.parsed(api).select("dt.sig"):
        address, name = heading.find(class_="viewcode-link").find_parent("a")["href"].split("#")
        source = (api.parent / address).resolve()
        block = re.search(
            rf'(?s)"viewcode-block" id="{name}">(.*?)</div>', browsing.source(source)
        )[1]
        assert heading["id"].endswith(f".{name}")
        assert re.search(rf"(?m)^(def |class )?{name}\b", re.sub("<[^>]*>", "", block))
        back, anchor = re.search(r'<a [^>]*href="([^"]*)"', block)[1].split("#")
        assert ((source.parent / back).resolve(), anchor) == (api.resolve(), heading["id"])


@every_page
def test_library_names_link_to_their_entries(site, page):
    article = browsing.parsed(html(site, page)).article
    modules = {"lm": "ludometry", "nb": "ludometry.notebook"}
    for link in article.select("a.api-name"):
        alias, name = re.match(r"(\w+)\.(\w+)", link.text).groups()
        assert link["href"].endswith(f"#{modules[alias]}.{name}")
    for name in article.find_all("span", class_="n", string=list(modules)):
        dotted = name.next_sibling and name.next_sibling.text == "."
        assert name.parent.name == "a" or not dotted, name.parent.text
    for code in article.find_all("code"):
        assert code.find_parent("a") or not re.match(r"(lm|nb)\.\w", code.text), code.text


def test_a_misspelt_name_in_prose_fails_the_build(tmp_path):
    toy = Toy.create(tmp_path)
    text = "# A\n\n`lm.entropy([1])`\n\n`lm.entrpy`\n\n```{api}\nkernel.entropy\n```\n"
    (toy.root / "a.md").write_text(text, "utf-8")
    (toy.root / "_toc.yml").write_text("format: jb-book\nroot: a\n", "utf-8")
    done = toy.build("-W", "--keep-going")
    assert done.returncode != 0
    assert re.findall(r"a\.md:(\d+).*`(.*)` is not a name", done.stdout) == [("5", "lm.entrpy")]


def test_a_name_leads_to_its_source_on_a_phone_and_copies_as_plain_code(chromium, site):
    tab, trouble = on_a_phone(chromium, html(site, "08"))
    name = tab.locator(".cell_input a.api-name:visible", has_text="lm.sample").first
    cell = name.locator("xpath=ancestor::div[@class='highlight']")
    tab.evaluate("addEventListener('copy', () => window.copied = getSelection().toString())")
    cell.locator(".copybtn").dispatch_event("click")
    assert tab.evaluate("copied").strip() in pages.named("08")[0].read_text("utf-8")
    assert "lm.sample(" in tab.evaluate("copied")
    name.click()
    tab.locator("dt:target .viewcode-link").click()
    expect(tab.locator(".viewcode-block:target")).to_contain_text("def sample(")
    expect(tab.locator(":target .viewcode-back")).to_be_in_viewport()
    assert tab.evaluate("document.documentElement.scrollWidth") <= browsing.PHONE["width"]
    assert not trouble


def test_no_built_file_names_this_machine(site):
    places = [str(place) for place in (pages.ROOT, site, Path(sys.prefix))]
    for file in (*site.rglob("*.html"), *site.rglob("*.ipynb"), *site.glob("_static/search/*")):
        text = file.read_text("utf-8")
        assert not [place for place in places if place + os.sep in text], file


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


def test_a_faulty_slider_would_be_found(chromium, tmp_path):
    def slider(name, script):
        return (
            f'<form class="lm-slider" aria-label="{name}"><div class="lm-frames">'
            '<p class="lm-now">a</p><p>b</p></div><input type="range" max="1" value="0"'
            f' oninput="const [a, b] = form.firstChild.children; {script}"></form>'
        )

    swap = "a.className = value == 0 ? 'lm-now' : ''; b.className = value == 1 ? 'lm-now' : '';"
    (tmp_path / "a.html").write_text(
        "<!doctype html><style>@media screen { p:not(.lm-now) { display: none } }"
        "@media print { p + p { display: none } [aria-label=misprinted] p + p { display: block } }"
        f"</style><article>{slider('good', swap)}{slider('stuck', '')}{slider('misprinted', swap)}"
        + slider("jumping", f"{swap} b.style.height = '2000px'"),
        "utf-8",
    )
    assert browsing.faults(chromium, tmp_path / "a.html") == {
        "sliders that repeat a frame": ["stuck"],
        "sliders that move the page": ["jumping"],
        "sliders not printed as published": ["misprinted"],
    }


def test_a_request_to_a_server_would_be_found(chromium, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.js"
        (tmp_path / "a.html").write_text(f'<article><script src="{url}"></script>', "utf-8")
        assert [*browsing.faults(chromium, tmp_path / "a.html").values()] == [[url]]


def on_a_phone(chromium, path):
    tab, trouble = browsing.open_offline(chromium, "about:blank")
    tab.set_viewport_size(browsing.PHONE)
    tab.goto(path.as_uri())
    return tab, trouble


@pytest.fixture(scope="module")
def search(chromium, site):
    """Types a query into the search page, on disk, and gives the list of results."""
    tab, trouble = browsing.open_offline(chromium, (site / "search.html").as_uri())

    def results(query):
        tab.locator(".bd-search-container input").fill(query)
        expect(tab.locator("#search-status")).to_contain_text(f"“{query}”", timeout=30_000)
        assert not trouble
        return tab.locator("#search-found li")

    return results


def addresses(results):
    """Where each result leads, as `page#section`."""
    links = results.locator("a").evaluate_all("links => links.map(a => a.pathname + a.hash)")
    return [unquote(link).rpartition("/")[2].replace(".html", "") for link in links]


ENTROPY = PUBLISHED["ending_entropy"]["sampled"]
RATE = PUBLISHED["warning_threshold"]["rate_permille"]


@pytest.mark.parametrize(
    ("query", "within", "place", "marked"),
    [
        (f"{ENTROPY}", 3, "08-ending-entropy#", f"{ENTROPY}"),
        (f"{RATE}", 3, "13-warning-threshold#", f"{RATE}‰?"),
        (f"{RATE}‰", 3, "13-warning-threshold#", f"{RATE}‰?"),
        ("熵", 3, "08-ending-entropy#", "熵"),
        ("雾港", 3, "06-story#", "雾港"),
        ("结局分布的熵", 3, "glossary#", "结局分布的熵"),
        ("lm.study_endings", 1, "api#ludometry.study_endings", "lm.study_endings"),
        ("study_endings", 1, "api#ludometry.study_endings", "study_endings"),
        ("lm.Sample", 1, "api#ludometry.Sample", "lm.Sample"),
        ("self_check", 1, "api#ludometry.notebook.self_check", "self_check"),
        ("--tau", 1, "command-line#flags", "--tau"),
        ("how do I add a section", 1, "editing#add-a-section", "Add a section"),
        ("visual novel", 1, "renpy#", "(?i)visual novels?"),
        ("dead end", 4, "07-coverage-gaps#", "dead end"),
        ("warning thresholds", 1, "13-warning-threshold#", "warning threshold"),
        ("entro", 3, "08-ending-entropy#", "(?i)entropy"),
    ],
)
def test_search_leads_to_the_place_that_answers(search, query, within, place, marked):
    results = search(query)
    found = [address.startswith(place) for address in addresses(results)]
    assert any(found[:within]), addresses(results)
    assert re.fullmatch(marked, results.nth(found.index(True)).locator("mark").first.text_content())
    assert len(results.first.locator("p").text_content()) > len(query)


def test_search_takes_a_number_whole_however_it_is_written(search):
    assert addresses(search("20000")) == addresses(search("20,000"))
    assert "20,000" in search("20000").locator("mark").all_text_contents()
    for part in (str(ENTROPY)[1:], str(ENTROPY)[:-1], "20"):
        marks = search(part).locator("mark").all_text_contents()
        assert {mark.rstrip("‰%") for mark in marks} <= {part}


def test_search_puts_a_phrase_above_its_scattered_words(search):
    texts = search("dead end").all_text_contents()
    whole = [bool(re.search(r"(?i)dead[ _-]end", text)) for text in texts]
    assert whole[0] and whole == sorted(whole, reverse=True)


def test_search_keeps_text_as_text_and_admits_to_finding_nothing(search):
    results = search("<img src=xyzzy>")
    status = results.page.locator("#search-status")
    assert results.count() == 0 and status.inner_html().startswith("Nothing found for “&lt;img")
    assert "<data>" in " ".join(search("<data>").all_text_contents())  # as editing.md shows it
    assert results.locator("data").count() == 0


def test_a_match_in_a_solution_is_unfolded_marked_and_in_view(chromium, site, search):
    solution = browsing.parsed(html(site, "08")).select("details.solution > p")[-1]
    words = re.search(r"([a-z]+ ){4}[a-z]+", solution.text)[0]
    link = search(words).locator("a[href*='08-ending-entropy']").first
    tab, trouble = browsing.open_offline(chromium, link.evaluate("a => a.href"))
    mark = tab.locator("details.solution[open] mark").first
    expect(mark).to_be_in_viewport(timeout=30_000)
    assert words in " ".join(tab.locator("article mark").all_text_contents())
    tab.keyboard.press("Escape")
    assert tab.locator("article mark").count() == 0 and not trouble


def test_the_front_page_opens_and_search_finds_a_section(chromium, site):
    tab, trouble = on_a_phone(chromium, site / "index.html")
    tab.wait_for_url("**/intro.html")
    tab.locator(".search-button:visible").click()
    tab.locator("dialog input[type=search]").fill("inversions")
    tab.keyboard.press("Enter")
    tab.locator("#search-found a[href*='reward-rhythm']").first.click()
    tab.wait_for_url(re.compile("reward-rhythm.html"))
    tab.wait_for_function(MARK_IN_VIEW)
    assert not trouble


MARK_IN_VIEW = """() => [...document.querySelectorAll("article mark")].some((mark) => {
  const { x, y, width, height } = mark.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2) === mark;
})"""


def test_search_works_from_the_keyboard_over_http(chromium, site):
    files = partial(SimpleHTTPRequestHandler, directory=site.parent)  # not at the server's root
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            tab = chromium.new_page(viewport=browsing.DESKTOP)
            root = f"http://127.0.0.1:{server.server_port}/{quote(site.name)}"
            tab.goto(f"{root}/book/reference/files.html")
            tab.keyboard.press("ControlOrMeta+k")
            tab.keyboard.insert_text("雾港")
            tab.keyboard.press("Enter")
            tab.locator("#search-found a").first.click()
            tab.wait_for_function(MARK_IN_VIEW)
            assert tab.locator("article mark").first.text_content() == "雾港"
            tab.close()
        finally:
            server.shutdown()


@pytest.mark.parametrize("side", ["primary", "secondary"])
def test_a_drawer_closes_when_a_reader_expects(chromium, site, side):
    tab, trouble = on_a_phone(chromium, html(site, "story-format"))
    drawer = tab.locator(f"#pst-{side}-sidebar-modal")
    outside = browsing.PHONE["width"] - 5 if side == "primary" else 5
    for close in (
        drawer.locator("a[href^='#']").last.click,  # a link within the page loads nothing
        drawer.get_by_label("Close the contents").click,
        lambda: tab.mouse.click(outside, 400),
        lambda: tab.keyboard.press("Escape"),
        lambda: tab.set_viewport_size(browsing.DESKTOP),
    ):
        tab.locator(f".{side}-toggle").dispatch_event("click")
        expect(drawer).to_be_in_viewport(ratio=0.99, timeout=30_000)
        close()
        tab.locator(f"#pst-{side}-sidebar nav").first.wait_for(state="attached")
        assert not drawer.evaluate("drawer => drawer.open")
    assert not trouble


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


def downloaded(path):
    link = browsing.parsed(path).select_one("a.btn-download-notebook-button")
    return nbformat.read(path.parent / link["href"], as_version=4)


def test_the_download_button_saves_a_notebook(chromium, site):
    page = pages.NOTEBOOKS[0]
    tab, _ = browsing.open_offline(chromium, html(site, page).as_uri())
    tab.locator(".dropdown-download-buttons > button").click()
    with tab.expect_download() as download:
        tab.locator(".btn-download-notebook-button").click()
    assert download.value.suggested_filename == f"{page.stem}.ipynb"
    nbformat.validate(nbformat.read(download.value.path(), as_version=4))


def test_the_download_menu_leads_to_what_a_notebook_needs(chromium, site):
    tab, _ = on_a_phone(chromium, html(site, "02"))
    tab.locator(".dropdown-download-buttons > button").click()
    note = tab.locator(".btn-notebook-needs", has_text="jupyterlab-myst")
    expect(note).to_be_in_viewport(ratio=1)
    tab.goto(note.evaluate("a => a.href"))
    expect(tab.locator("section:target")).to_contain_text("pip install")


@pytest.mark.parametrize("page", pages.NOTEBOOKS, ids=lambda page: page.stem)
def test_a_download_says_what_it_needs_and_is_otherwise_the_page(site, page):
    """So it runs outside the checkout if the page does under nbval: see rerun.py."""
    path = html(site, page)
    preface, *cells = downloaded(path).cells
    needs_ink = page.stem in (
        "21-proofs-for-a-script",
        "24-choices-and-length",
        "ink",
    )
    assert "jupyterlab-myst" in preface.source and ("[ink]" in preface.source) == needs_ink
    assert (
        "ink extra" in browsing.parsed(path).find(class_="btn-notebook-needs").text
    ) == needs_ink
    assert not prose.evaluated(preface.source)
    for cell, written in zip(cells, pages.read(page).cells, strict=True):
        if cell.cell_type == "code":
            assert cell.source.strip() == written.source.strip()
        else:
            assert prose.evaluated(cell.source) == prose.evaluated(written.source)
            assert all(to.startswith(("#", "http")) for _, to in prose.links(cell.source))


def test_a_download_runs_outside_the_checkout(site, tmp_path):
    page, packages = pages.named("intro")[0], installed(tmp_path)
    notebook = pages.with_sentences(downloaded(html(site, page)))
    notebook.cells.append(nbformat.v4.new_code_cell("import ludometry; print(ludometry.CONFIG)"))
    assert not trouble(page, notebook, tmp_path, PYTHONPATH=str(packages))
    assert Path(notebook.cells[-1].outputs[0].text.strip()).is_relative_to(packages.resolve())
