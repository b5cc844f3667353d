"""Settings for the whole suite: --page, the corpus mark, the ink compiler and the browser."""

import gc
import os
import shutil
from contextlib import closing

import pytest

from tests.book import pages
from tests.games.scripts.compiler import KeptRunning

os.environ["LUDOMETRY_PROGRESS"] = "0"
if "PYTEST_XDIST_WORKER" in os.environ:  # Every core is busy, so more processes would gain nothing.
    os.environ.setdefault("LOKY_MAX_CPU_COUNT", "1")
# As the command does. The collector would search the whole suite's objects again and again.
gc.set_threshold(100_000)

BROWSERS = (
    "chromium-headless-shell",  # the same engine, and quicker for having no windows
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
FEATURES_OFF = (
    # Each new window would load its address bar's menus, which takes longer than most pages.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # With these, each page that is opened would get a frame of its own, and the last be kept.
    *("BackForwardCache", "RenderDocument"),
    # Playwright turns these off too, but a second list replaces its own.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "PreconnectToSearch", "SuppressFullscreenFromUnfocusedView"),
    *("TcpPortRandomizationWin", "ThirdPartyStoragePartitioning"),
    *("msEdgeUpdateLaunchServicesPreferredVersion", "msForceBrowserSignIn"),
)


def pytest_addoption(parser):
    parser.addoption("--page", help="test only this page of the book, such as 08")


def pytest_configure(config):
    config.pluginmanager.import_plugin("tests.book.rerun")


def pytest_itemcollected(item):
    if "corpus" in getattr(item, "fixturenames", ()):
        item.add_marker("corpus")


def pytest_collection_modifyitems(config, items):
    # The pages come first, since the book is built from their outputs. See tests/book/replay.py.
    # The library's own files come last, since they are short and so keep every worker busy.
    library = pages.ROOT / "tests" / "ludometry"
    items.sort(key=lambda item: (item.path.parent != pages.EXPECTED, library in item.path.parents))
    if not (name := config.getoption("page", None)):
        return
    if not (wanted := pages.named(name)):
        raise pytest.UsageError(f"no page is called {name!r}")

    def belongs(item):
        page = item.callspec.params.get("page") if hasattr(item, "callspec") else None
        if page in wanted:
            return "site" not in item.fixturenames  # which would build every page
        return item.path in map(pages.expected, wanted)

    items[:] = filter(belongs, items)


@pytest.fixture(scope="session", autouse=True)
def _one_ink_compiler():
    with closing(KeptRunning()) as node, pytest.MonkeyPatch.context() as patch:
        patch.setattr("ludometry_tools.formats.ink.compiler.subprocess", node)
        yield


@pytest.fixture(scope="module")
def chromium():
    """A headless Playwright browser. Without one the test is skipped, or in CI fails."""
    from playwright.sync_api import sync_playwright

    named = os.environ.get("LUDOMETRY_CHROMIUM")
    path = next(filter(None, map(shutil.which, [named] if named else BROWSERS)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium found: install it, or set LUDOMETRY_CHROMIUM to a Chrome-like browser.")
    flags = ["--disable-gpu", f"--disable-features={','.join(FEATURES_OFF)}"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()
