"""A page's claims: that each quotes the page, and asserts something of it."""

import ast

from book._ext.ludometry_book.quotations import line_of

from .prose import parsed

_FEWEST_WORDS = 3


def quotation(node):
    """The words that a `with nb.claim(...)` quotes; None for any other piece of code."""
    call = node.items[0].context_expr if isinstance(node, ast.With) else None
    if isinstance(call, ast.Call) and ast.unparse(call.func) == "nb.claim":
        return str(getattr(call.args[0], "value", ""))
    return None


def _faults(node, text):
    if isinstance(node, ast.Assert):
        yield f"Put this under `with nb.claim(...)`, quoting its sentence: {ast.unparse(node)}"
    elif (words := quotation(node)) is None:
        for child in ast.iter_child_nodes(node):
            yield from _faults(child, text)
    elif len(words.replace("…", " ").split()) < _FEWEST_WORDS:
        yield f"Quote {_FEWEST_WORDS} words or more, in a plain string: “{words}”"
    elif line_of(words, text) is None:
        yield f"The page does not say “{words}”. Quote it as it now stands."
    elif not any(isinstance(part, ast.Assert) for part in ast.walk(node)):
        yield f"Nothing is asserted of “{words}”."


def faults(cells, text):
    """Assertions that belong to no sentence, and claims that quote none or assert nothing."""
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    return [fault for source in code for fault in _faults(parsed(source), text)]
