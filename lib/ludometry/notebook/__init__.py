"""What the book's sections display: tables, charts, playthroughs and self-checks.

Use it as ``from ludometry import notebook as nb``. Outside Jupyter the helpers print plain text.
"""

from .charts import show
from .claims import claim
from .session import OUT, setup
from .sliders import slider
from .stories import scene, transcript
from .tables import self_check, table
from .text import listed, say, words

__all__ = [
    "OUT",
    "claim",
    "listed",
    "say",
    "scene",
    "self_check",
    "setup",
    "show",
    "slider",
    "table",
    "transcript",
    "words",
]
