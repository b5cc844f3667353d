"""The build is never stale, and a failing cell or expression fails it."""

import os
import re
import sys

import pytest
from bs4 import BeautifulSoup

from .toy import CHART, HEADER, NO_OTHER, OTHER, SECTION, Toy

HTML = "_build/html/book/01-walks.html"
NOTEBOOK = "from ludometry import notebook as nb"
#: A page that is quick to run, since it loads nothing.
BARE = f"""{HEADER}
# 1. Walks

```{{code-cell}} ipython3
price = 731
```

A lantern costs {{eval}}`price` coins, which is more than oil.

```{{code-cell}} ipython3
:tags: [remove-cell]

spare = 0
```
"""
#: A cell that says which process started the page's kernel.
WORKER = """
```{code-cell} ipython3
import os

print("Read by", os.getppid())
```
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    section, other = SECTION.replace(CHART, "") + WORKER, OTHER + WORKER
    toy = Toy.create(tmp_path_factory.mktemp("built"), section, other)
    done = toy.build("-W")
    assert done.returncode == 0, done.stdout
    return toy


def article(toy):
    return BeautifulSoup(toy.read(HTML), "html.parser").article


def test_a_solution_is_executed_and_folded_with_its_explanation(built):
    solution = article(built).select_one(".exercises details.solution")
    assert "Count them one by one." in solution.text and "There are plenty." in solution.text
    assert "How many?" not in solution.text and not solution.has_attr("open")


def test_only_a_page_with_a_formula_loads_mathjax(built):
    assert "tex-chtml.js" in built.read(HTML)
    assert "tex-chtml.js" not in built.read("_build/html/book/plain.html")


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="serial")
def test_pages_run_side_by_side(built):
    both = built.read(HTML) + built.read(HTML.replace("01-walks", "02-another"))
    assert len(set(re.findall(r"Read by (\d+)", both))) == 2


def test_a_change_outside_the_page_reaches_it(built):
    assert "costs 731 coins" in article(built).text
    built.edit("config/toy.json", "731", "732")
    assert built.build().returncode == 0  # even without --all
    assert "costs 732 coins" in article(built).text


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("price = 731", 'raise OSError("No " + "oil")', "No oil"),
        ("spare = 0", "1 / 0", "ZeroDivision"),
        ("`price`", "`prize`", "prize"),
    ],
    ids=["cell", "hidden last cell", "sentence"],
)
def test_a_failure_fails_the_build(tmp_path, old, new, said):
    toy = Toy.create(tmp_path, BARE.replace(old, new), NO_OTHER)
    done = toy.build("-W")
    assert done.returncode != 0 and said in done.stdout, done.stdout


def test_a_claim_that_no_longer_holds_fails_the_build_in_words(tmp_path):
    claim = 'with nb.claim("which is more than oil"):\n    assert price < 3'
    toy = Toy.create(tmp_path, BARE.replace("spare = 0", f"{NOTEBOOK}\n{claim}"), NO_OTHER)
    done = toy.build()  # even without -W
    assert done.returncode != 0, done.stdout
    assert re.search(r"01-walks.md:\d+: .*no longer holds: “which is more than oil”", done.stdout)
