"""Where a notebook writes, and how its kernel is prepared."""

import os
from pathlib import Path

from .display import kernel

_CHECKOUT = Path(__file__).resolve().parents[3]


def _out() -> Path:
    here = Path.cwd().resolve()
    inside = (_CHECKOUT / "_toc.yml").is_file() and here.is_relative_to(_CHECKOUT)
    return (_CHECKOUT if inside else here) / "out"


#: The folder for artifacts: `out/` at the top of the checkout when the notebook runs inside it,
#: otherwise `out/` under the working directory. The variable `LUDOMETRY_OUT` names another.
OUT = Path(os.environ.get("LUDOMETRY_OUT") or _out())


def setup() -> None:
    """Create `OUT`, and make pandas and matplotlib show their results whole and as text or SVG.

    >>> nb.setup()
    >>> nb.OUT.is_dir()
    True
    """
    import pandas as pd

    OUT.mkdir(exist_ok=True)
    # A number hidden behind an ellipsis is a number that no test compares.
    pd.set_option("display.max_rows", None)
    pd.set_option("display.max_columns", None)
    pd.set_option("display.max_colwidth", None)
    if shell := kernel():
        shell.run_line_magic("config", "InlineBackend.figure_formats = ['svg']")
