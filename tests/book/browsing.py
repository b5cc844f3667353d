"""Finding what is wrong with a built page, on disk and in a browser."""

import io
import re
from base64 import b64decode
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import numpy as np
from bs4 import BeautifulSoup
from matplotlib.image import imread

INSPECT = Path(__file__).with_name("inspect.js").read_text("utf-8")
DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 375, "height": 800}
#: A laptop, about the least width that gets a chart's wide layout, and a small phone.
WIDTHS = (1280, 580, 375)
#: A4, which is narrower than Letter, inside margins of 2 cm.
PAPER = {"width": 642, "height": 970}
_TILE = 40


@cache
def source(path):
    return path.read_text("utf-8")


@cache
def parsed(path):
    """A page without its drawings, which are most of it and slow to parse."""
    return BeautifulSoup(re.sub(r"(?s)<svg\b.*?</svg>", "", source(path)), "html.parser")


def _values(path, tag, attribute):
    """Each value of an attribute in a page, drawings and all. Parsing takes many times as long."""
    before = r"""(?:[^>"']|"[^"]*"|'[^']*')*?"""
    pattern = rf"""<{tag}(?=\s){before}\s{attribute}=(?:"([^"]*)"|'([^']*)'|([^\s>]+))"""
    return [unescape("".join(groups)) for groups in re.findall(pattern, source(path))]


@cache
def anchors(path):
    """The ids in a page."""
    return set(_values(path, r"[\w-]+", "id"))


def broken_links(path):
    """Links within the book whose file or anchor does not exist."""
    broken = []
    for address in dict.fromkeys(_values(path, "a", "href")):
        url = urlsplit(address)
        if url.scheme in ("http", "https", "mailto"):
            continue
        target = (path.parent / unquote(url.path)).resolve() if url.path else path
        if not target.is_file() or url.fragment and unquote(url.fragment) not in anchors(target):
            broken.append(address)
    return broken


def open_offline(browser, url, **options):
    """A tab on `url`, and a growing list of its failed or remote requests and script errors."""
    tab, trouble = browser.new_page(viewport=DESKTOP, offline=True, **options), []
    tab.on("requestfailed", lambda request: trouble.append(request.url))
    tab.on("pageerror", lambda error: trouble.append(error.message))
    tab.goto(url)
    return tab, trouble


def _smallest_label(url):
    """The size of the smallest label in an SVG image, as a share of its width; None if none."""
    path = Path(url2pathname(urlsplit(url).path))
    if url.startswith("data:image/svg+xml;base64,"):
        source = b64decode(url.partition(",")[2]).decode()
    elif url.startswith("file:") and path.suffix == ".svg" and path.is_file():
        source = path.read_text("utf-8")
    else:
        return None
    sizes = [
        *map(float, re.findall(r'(?:font-size[=:][" ]*|font:[^;"]*? )([\d.]+)(?:px|")', source))
    ]
    # matplotlib's outlined letters are 100 units high until they are scaled.
    sizes += [100 * float(scale) for scale in re.findall(r"scale\(([\d.]+) -\1\)", source)]
    width = re.search(r'viewBox="\S+ \S+ ([\d.]+)', source) or re.search(r'width="([\d.]+)', source)
    return min(sizes) / float(width[1]) if sizes else None


def _white_panels(tab, inspect):
    """The figures that are mostly white, judged by their pixels."""
    if not (tiles := inspect.evaluate("(page, size) => page.tiles(size)", _TILE)):
        return []
    shot = imread(io.BytesIO(tab.screenshot()))[..., :3].min(axis=2)
    return [name for name, x, y in tiles if np.median(shot[y : y + _TILE, x : x + _TILE]) > 0.75]


def faults_of(tab):
    """What is wrong with an open page in the dark theme, on paper or at any of `WIDTHS`, as
    {kind: [instances]}. The page is of no further use."""
    tab.evaluate("window.MathJax?.startup?.promise?.then(() => null)")
    tab.evaluate("document.fonts.ready.then(() => null)")
    inspect = tab.evaluate_handle(INSPECT)
    labels = [_smallest_label(url) for url in inspect.evaluate("page => page.images()")]
    # Paper comes first, while what the reader would find folded is still folded.
    tab.set_viewport_size(PAPER)
    tab.emulate_media(media="print", color_scheme="dark")
    found = inspect.evaluate("page => page.paper()")
    tab.emulate_media(media="screen")
    for width in WIDTHS:
        tab.set_viewport_size({"width": width, "height": 800})
        for kind, instances in inspect.evaluate("(page, l) => page.screen(l)", labels).items():
            found.setdefault(kind, []).extend(instances)
        if width in (WIDTHS[0], WIDTHS[-1]):
            for kind, instances in inspect.evaluate("page => page.sliders()").items():
                found.setdefault(kind, []).extend(instances)
    found["white panels on a dark page"] = _white_panels(tab, inspect)
    return {kind: sorted(set(instances)) for kind, instances in found.items() if instances}


@cache
def _dark_tab(browser):
    """One tab for every page, since a new one must compile the theme's scripts again."""
    tab, trouble = open_offline(browser, "about:blank", color_scheme="dark")
    # Each frame of a transition would be painted, and only the last is inspected.
    tab.context.new_cdp_session(tab).send("Animation.setPlaybackRate", {"playbackRate": 1000})
    return tab, trouble


def faults(browser, path):
    """`faults_of` a page on disk, with any requests or scripts that failed."""
    tab, trouble = _dark_tab(browser)
    tab.goto("about:blank")  # so that the last page is not laid out once more
    tab.set_viewport_size(PAPER)  # the size that is inspected first
    trouble.clear()
    tab.goto(path.as_uri())
    found = faults_of(tab)
    return found | ({"requests or scripts that failed": sorted(set(trouble))} if trouble else {})
