"""A copy of the project with a tiny book, for tests that edit, break or rebuild it."""

import atexit
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .pages import ROOT

HEADER = """\
---
jupytext:
  text_representation:
    extension: .md
    format_name: myst
    format_version: 0.13
kernelspec:
  display_name: Python 3 (ipykernel)
  language: python
  name: python3
---
"""

CHART = """\
```{code-cell} ipython3
:tags: [hide-input]

nb.show(lm.bar_chart("Stock", {"Oil": toy["oil"], "Rope": 5}, caption="Oil is short."))
```

"""
SECTION = f"""{HEADER}
# 1. Walks

```{{code-cell}} ipython3
import json

import ludometry as lm
from ludometry import notebook as nb

nb.setup()
toy = json.loads((lm.CONFIG / "toy.json").read_text("utf-8"))
```

```{{code-cell}} ipython3
:tags: [remove-cell]

price = toy["price"]
with nb.claim("which is more than oil"):
    assert price > toy["oil"]
```

A lantern costs {{eval}}`price` coins, which is more
than oil, and $2^3$ is a formula.

```{{code-cell}} ipython3
change = None
steps = sum(len(walk.path) for walk in lm.sample(lm.load_story(), 50).walks)
nb.say(f"The walks take {{steps}} steps.")
```

```{{code-cell}} ipython3
nb.table([(row, toy["middle"] if row == 100 else 0) for row in range(200)], ["Row", "Value"])
```

{CHART}## Exercises

### Count again

How many?

#### Solution

Count them one by one.

```{{code-cell}} ipython3
nb.say("There are " + "plenty.")
```
"""

OTHER = f"""{HEADER}
# 2. Another

```{{code-cell}} ipython3
from pathlib import Path

Path("../another-ran").touch()
```
"""

#: In its place, where one kernel is enough.
NO_OTHER = "# 2. Another\n"

#: Sphinx reads more than five pages in several processes, as it does the real book.
SPARE = [f"book/spare-{letter}" for letter in "abc"]
FILES = {
    **{f"{name}.md": "# Spare\n" for name in SPARE},
    "book/plain.md": "# Plain\n\nA page that is no notebook.\n\n```python\nprint(x)\n```\n",
    # jsonschema does without it. With it, every process spends a second on a grammar of addresses.
    "lib/rfc3987_syntax.py": "raise ImportError\n",
    # A kernel does without its debugger, and starts sooner if it seldom collects garbage.
    "lib/debugpy.py": "raise ImportError\n",
    "lib/sitecustomize.py": "import gc\n\ngc.set_threshold(100_000)\n",
    "config/toy.json": '{"price": 731, "middle": 842, "oil": 3}\n',
    "_toc.yml": "format: jb-book\nroot: book/plain\nparts:\n  - caption: Toy\n    chapters:\n"
    "      - file: book/01-walks\n      - file: book/02-another\n"
    + "".join(f"      - file: {name}\n" for name in SPARE),
}
COPIED = (
    *(".jupyter", "Makefile", "pyproject.toml", "requirements.txt", "_config.yml", "config"),
    *("README.md", "tests/tools", "tests/games"),
    *("lib", "book/_ext", "book/_static", "tests/__init__.py", "tests/conftest.py", "tests/book"),
)


@cache
def _warm():
    """The process that warm.py describes."""
    server = subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("warm.py")],
        env=os.environ | {"PYTHONPATH": "", "PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    atexit.register(server.terminate)
    return server


def _forked(arguments, folder, environment):
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as log:
        command = json.dumps([arguments, str(folder), environment, log.name])
        print(command, file=_warm().stdin, flush=True)
        return subprocess.CompletedProcess(arguments, int(_warm().stdout.readline()), log.read())


@dataclass(frozen=True)
class Toy:
    root: Path
    #: Whether commands skip their slow imports by forking, which is safe only on Linux.
    warm: bool = sys.platform == "linux"

    @classmethod
    def create(cls, root, section=SECTION, other=OTHER):
        for name in COPIED:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, root / name)
        sections = {"book/01-walks.md": section, "book/02-another.md": other}
        for name, text in (FILES | sections).items():
            (root / name).write_text(text, "utf-8", newline="\n")
        return cls(root)

    def copy(self, root):
        return Toy(shutil.copytree(self.root, root, symlinks=True))

    @property
    def environment(self):
        """That of a terminal in which the copy's `lib/` is the installed library."""
        ours = ("PYTEST_", "LUDOMETRY_", "MAKE", "MFLAGS")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        return inherited | {"PYTHONPATH": str(self.root / "lib"), "PYTHONIOENCODING": "utf-8"}

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        (self.root / name).write_text(self.read(name).replace(old, new), "utf-8", newline="\n")

    def python(self, *arguments, **environment):
        if self.warm:
            return _forked(arguments, self.root, self.environment | environment)
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=self.root,
            env=self.environment | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def refresh(self, *names):
        return self.python("-m", "tests.tools.refresh", *names)

    def test(self, *paths, **environment):
        paths = paths or ("tests/book/test_pages.py", "tests/expected")
        return self.python("-m", "pytest", *paths, "--page", "01", "--color=no", **environment)

    def build(self, *flags):
        return self.python("-c", JUPYTER_BOOK, "build", ".", *flags)


JUPYTER_BOOK = "from jupyter_book.cli.main import main; main()"
