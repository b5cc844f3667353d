"""Ink's rules for joining the pieces that it prints into lines."""

from collections.abc import Sequence

#: These stand among the pieces for glue, and for the start and the end of a function.
GLUE, CALL, RETURN = "\ufddb", "\ufddc", "\ufddd"


def in_lines(pieces: Sequence[str]) -> list[tuple[str, int, int] | None]:
    """For each piece that has words: its whole line, and its start and end in that line.

    Glue drops the line breaks on both sides of it. A function drops those before its first
    words, and all white space after its last.
    """
    text = ""
    spans = list[tuple[int, int] | None]()
    calls = list[int]()
    glued = False
    words_end = 0
    for piece in pieces:
        spans.append(None)
        if piece == GLUE:
            text = text[:words_end] + text[words_end:].partition("\n")[0]
            glued = True
        elif piece == CALL:
            calls.append(len(text))
        elif piece == RETURN:
            text = text[: max(words_end, calls.pop() if calls else 0)]
        elif piece.strip():
            spans[-1] = len(text), len(text + piece)
            text, words_end, glued = text + piece, len(text + piece), False
        elif piece != "\n" or not (glued or calls and calls[-1] >= words_end):
            text += piece
    return [span and _in_line(text, *span) for span in spans]


def _in_line(text: str, start: int, end: int) -> tuple[str, int, int]:
    first = text.rfind("\n", 0, start) + 1
    return text[first:end] + text[end:].partition("\n")[0], start - first, end - first
