"""A preview as an image for a web page, light or dark."""

import base64
import io
import warnings
from typing import Any

import matplotlib
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from ..colours import colours_after, darkened


def data_uri(figure: Figure) -> str:
    """The figure as an SVG that follows the `color-scheme` of the `<img>` that shows it."""
    file = io.StringIO()
    # Text stays text, so the reader's fonts draw it and the glyphs that matplotlib lacks are moot.
    settings: Any = {"svg.fonttype": "none", "svg.hashsalt": "ludometry"}
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from")
        # `savefig` would draw it twice.
        FigureCanvasSVG(figure).print_svg(  # type: ignore[no-untyped-call]
            file, metadata={"Date": None, "Creator": None}
        )
    drawing = file.getvalue()
    themed = drawing.replace("</svg>", f"<style>{_palette(drawing)}</style></svg>")
    return f"data:image/svg+xml;base64,{base64.b64encode(themed.encode()).decode()}"


def _palette(drawing: str) -> str:
    rules = [
        f'[style*="{paint}: {colour}"]{{{paint}:{darkened(colour)}!important}}'
        for paint in ("fill", "stroke")
        for colour in colours_after(f"{paint}: ", drawing)
    ]
    return f"@media (prefers-color-scheme:dark){{{''.join(rules)}}}"
