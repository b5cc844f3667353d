"""One output of a cell, as HTML for a browser and as plain text for anything else."""

import sys
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ..output.html.markup import stylesheet


@dataclass(frozen=True, repr=False)
class _Output:
    """A display object for IPython, with an HTML form and a plain one."""

    html: str
    plain: str

    def __repr__(self) -> str:
        return self.plain

    def _repr_html_(self) -> str:
        # Some front ends isolate outputs, so each carries the rules. The two long class names
        # stop MathJax from reading a price list as a formula.
        return (
            f"<style data-ludometry>{stylesheet()}</style>\n"
            f'<div class="lm-output tex2jax_ignore mathjax_ignore">\n{self.html}\n</div>'
        )


def kernel() -> Any:
    """The IPython shell that is running this code, if any."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def emit(html: str, plain: str, metadata: dict[str, Any] | None = None) -> None:
    """Display an output now."""
    if "IPython" in sys.modules:
        import_module("IPython.display").display(_Output(html, plain), metadata=metadata)
    else:
        print(plain)
