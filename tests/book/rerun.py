"""How nbval reruns a page: where, against which copy of the library, and what a failure says.

A page runs in its own folder, as in JupyterLab and the build. With LUDOMETRY_INSTALL_TEST=1 it
runs as a download would, in an empty folder against the library's wheel. The build has covered
the checkout, so one run then guards both the numbers and the download.

Either way, sections 1 to 18 run with the tools taken away, which proves that the library is enough.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import nbval.plugin
import pytest

from . import fast_clock, pages

SANITISE = Path(__file__).with_name("nbval.cfg")
#: Deleting the tools would not do, since an editable install would still find the checkout's.
WITHOUT_TOOLS = Path(__file__).with_name("without_tools")
LIBRARY_ONLY = [f"{section:02}" for section in range(1, 19)]


def installed(folder):
    """A folder that holds the library as its wheel installs it."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=pages.ROOT, check=True, stdout=subprocess.PIPE)
    shutil.unpack_archive(next(folder.glob("*.whl")), folder / "packages", "zip")
    return folder / "packages"


@cache
def _outside(config):
    """A scratch folder for this run, and the wheel's packages in it."""
    folder = Path(tempfile.mkdtemp())
    config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
    return folder, installed(folder)


def _page(item):
    return next((page for page in pages.NOTEBOOKS if pages.expected(page) == item.path), None)


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(SANITISE)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """nbval has no setting for this: it starts its kernel beside the expected outputs."""
    if not (page := _page(item)):
        return (yield)
    start, folder = nbval.plugin.RunningKernel, page.parent
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONSTARTUP", fast_clock.__file__)
        if os.environ.get("LUDOMETRY_INSTALL_TEST") == "1":
            scratch, packages = _outside(item.config)
            (folder := scratch / page.stem).mkdir(exist_ok=True)
            patch.setenv("PYTHONPATH", str(packages))
        if page.stem.partition("-")[0] in LIBRARY_ONLY:
            patch.setenv("PYTHONPATH", str(WITHOUT_TOOLS), prepend=os.pathsep)
        patch.setattr(
            nbval.plugin,
            "RunningKernel",
            lambda name, cwd, **more: start(name, cwd=str(folder), **more),
        )
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed and (page := _page(item)):
        from . import claims  # which brings in pandas

        report.longrepr = claims.failed(page, item.test_outputs or ()) or (
            f"{report.longrepr}\n"
            f"{page.stem} no longer gives the outputs recorded for it. If you meant the"
            f" change, run {pages.how_to_refresh(page.stem)} and read the diff. If not, look"
            " for the cause in config/ and lib/."
        )
    return report
