"""Settings that a page types twice, so that changing one would leave the other behind."""

import ast
import re
from collections import Counter

from . import prose
from .claims import quotation

#: Smaller numbers meet by chance too often to be told from a setting.
_LEAST = 100
_SCALES = {100, 1000}
_LAYOUT = {"y_range", "x_ticks", "width"}


def _whole(node):
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _literals(node):
    """Whole numbers, but for a claim's bounds, a chart's layout, and percent and permille."""
    if quotation(node) is not None or isinstance(node, ast.keyword) and node.arg in _LAYOUT:
        return
    if (_whole(node) or 0) >= _LEAST:
        yield node.value
    for child in ast.iter_child_nodes(node):
        scaling = isinstance(getattr(node, "op", None), ast.Mult | ast.Div | ast.FloorDiv)
        if not (scaling and _whole(child) in _SCALES):
            yield from _literals(child)


def repeated(cells):
    """Numbers that stand twice in the code, or that have a name there and are typed in prose."""
    code = [prose.parsed(cell.source) for cell in cells if cell.cell_type == "code"]
    counts = Counter(number for tree in code for number in _literals(tree))
    named = {
        _whole(node.value)
        for tree in code
        for node in tree.body
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).isupper()
    }
    text = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    typed = {int(n.replace(",", "")) for n in re.findall(r"<data>(\d[\d,]*)</data>", text)}
    return sorted({n for n, count in counts.items() if count > 1} | named & typed)
