"""Assertions tied to a sentence of a page, which report the values that made them fail."""

import ast
import linecache
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from ..base.words import clipped, listed
from ..output.html.markup import el
from .display import emit, kernel

#: The key, in an output's metadata, under which a build or a test finds a claim that failed.
LAPSED = "ludometry_lapsed"

#: Long enough that two values which differ do not look the same.
_SHORT = reprlib.Repr()
_SHORT.maxdict = _SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxfrozenset = 30
_SHORT.maxstring = _SHORT.maxother = 200
_REWRITE = "Reword the sentence and its claim to fit the new result, or undo your change."
_PINNED = (
    "It compares a result with a published figure, which is pinned: it holds only for the book's"
    " own games and settings. Experiment freely, and put them back before you record the page."
)


@contextmanager
def claim(sentence: str, *, pinned: bool = False) -> Iterator[None]:
    """Tie the assertions in a `with` block to the words of the page that they keep true.

    While they hold, it shows nothing. When one fails or cannot be worked out, a notebook shows a
    notice that quotes `sentence`, and goes on to the next cell; the book's build, refresh and
    tests fail on that notice. Outside a notebook it raises `AssertionError` in the same words.
    `pinned` marks a comparison with a published figure.

    >>> with nb.claim("The shop has more than two cards"):
    ...     assert len(["Strike", "Guard", "Bash"]) > 2
    """
    try:
        yield
    except Exception as error:
        heading, why = f"This no longer holds: “{sentence}”", clipped(_why(error), 1500)
        advice = _PINNED if pinned else _REWRITE
        plain = "\n".join([heading, why, advice])
        if not kernel():
            raise AssertionError(plain) from error
        parts = el("p", el("b", heading)), el("p.lm-detail", why), el("p", advice)
        emit(
            el("div.lm-lapsed", *parts).source,
            plain,
            {LAPSED: {"sentence": sentence, "pinned": pinned}},
        )


def _why(error: Exception) -> str:
    # The first entry is `claim` itself, and the next is the block.
    block = error.__traceback__ and error.__traceback__.tb_next
    if type(error) is not AssertionError or block is None or block.tb_next:
        return f"It could not be checked: {type(error).__name__}: {error}"
    try:
        return _unmet(block.tb_frame, block.tb_lineno)
    except Exception:  # no source to read, or a test that cannot be worked out twice
        return f"An assertion failed. {error}"


def _unmet(frame: FrameType, line: int) -> str:
    """The part of an assertion that is false, with the values that it compares."""
    source = "".join(linecache.getlines(frame.f_code.co_filename))
    (test,) = (
        node.test
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or line)
    )

    def value(node: ast.expr) -> object:
        found = eval(ast.unparse(node), {**frame.f_globals, **frame.f_locals})
        return found.item() if getattr(found, "shape", None) == () else found

    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        test = next(part for part in test.values if not value(part))
    sides = [test.left, *test.comparators] if isinstance(test, ast.Compare) else [test]
    found = [
        f"{clipped(ast.unparse(side), 200)} is {_SHORT.repr(value(side))}"
        for side in sides
        if ast.unparse(side) != repr(value(side))  # a literal speaks for itself
    ]
    return f"It needs {clipped(ast.unparse(test), 200)}, but {listed(found)}."
