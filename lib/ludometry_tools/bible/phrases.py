"""Finding a phrase in a story's text, which may be printed a piece at a time."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

#: What stands for markup of unknown effect. It may fall inside a word, or stand for a space.
SEAM = "\ufdda"
#: A letter or digit of a script that puts spaces between its words.
_LETTER = r"[^\W_\u0e00-\u0eff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff]"
#: Markup that a game would not show: `<i>`, `[wave a=2]`, `{/b}` and the marks of emphasis.
_MARKUP = re.compile(r"</?[a-z#][^<>]*>|[\[{]/?[a-z]\w*(?:[=/ ][^\[\]{}]*)?[\]}]|[*_]+")
_STYLES = "[bius]|em|strong|color|size|font|wave|shake"
#: Markup that only restyles letters, and so never parts two words. `[B]` is a button, not bold.
_STYLE = re.compile(rf"(?:</?(?i:{_STYLES})|[\[{{]/?(?:{_STYLES}))(?:=[^<>\[\]{{}}]*)?[>\]}}]")
_OPEN_MARKUP = re.compile(r"[<\[{][^<>\[\]{}]*$")
_HALF_MARKUP = re.compile(_OPEN_MARKUP.pattern + r"|^[^<>\[\]{}]*[>\]}]")
_QUOTES = str.maketrans("‘’“”", "''\"\"")


def folded(text: str) -> str:
    """Text as it is compared: in one case, with single spaces and plain quotation marks."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_QUOTES).split())


def _unstyled(text: str) -> str:
    return folded(_STYLE.sub("", text))


def _unmarked(text: str) -> str:
    return _MARKUP.sub(SEAM, _unstyled(text))


def is_blank(piece: str) -> bool:
    """Whether it shows nothing but white space."""
    return not _unstyled(piece)


def opens_markup(piece: str) -> bool:
    """Whether it may stop inside some markup, as the first piece of `<color={tint}>` does."""
    return bool(_OPEN_MARKUP.search(piece))


def _is_letter(text: str) -> bool:
    return bool(re.fullmatch(_LETTER, text))


class Phrase:
    """A pattern for some words, in any case and through markup. `key` is not in `monkey`."""

    def __init__(self, written: str) -> None:
        self.written, self._text = written, _unstyled(written) or folded(written)
        words = (f"{SEAM}*".join(map(re.escape, word)) for word in self._text.split())
        before = f"(?<!{_LETTER})" if _is_letter(self._text[0]) else ""
        after = f"(?!{_LETTER})" if _is_letter(self._text[-1]) else ""
        spaced = f"[ {SEAM}]+".join(words)
        # As a look-ahead, it also finds matches that overlap.
        self._pattern = re.compile(f"{before}(?=({spaced}){after})")

    @lru_cache(4096)  # noqa: B019 (a search asks about the same few choices again and again)
    def is_in(self, text: str) -> bool:
        """Whether one line holds it. A break that no capital follows is only wrapped prose."""
        lines = [""]
        for line in text.splitlines():
            first = re.search(r"\w+", line)
            if not first or (first[0].istitle() and first[0] not in self.written):
                lines.append("")
            lines[-1] += f" {line}"
        views = (view(line) for line in lines for view in (_unstyled, _unmarked))
        return any(map(self._pattern.search, views))

    def ends_in(self, line: str, start: int, end: int) -> bool:
        """Whether a line holds it, with its last letter in `line[start:end]`."""
        return any(
            len(view(line[:start])) < found.end(1) <= len(view(line[:end]))
            for view in (_unstyled, _unmarked)
            for found in self._pattern.finditer(view(line))
        )

    def can_be_pieced(self, pieces: Iterable[str]) -> bool:
        """Whether two or more of some pieces, in any order, could make it."""
        text, known = self._text, {folded(piece) for piece in pieces}
        known |= {folded(_MARKUP.sub(gap, piece)) for piece in known for gap in ("", " ")}
        # Markup that is worked out in play begins in one piece and ends in another.
        known |= {_HALF_MARKUP.sub("", piece).strip() for piece in known}
        known.discard("")
        cuts: list[int] = []
        for cut in range(1, len(text)):
            head, tail = text[:cut].strip(), text[cut:].strip()
            opens = (p.endswith(head) and not self._joins(p[: -len(head)][-1:], 0) for p in known)
            if any(text[earlier:cut].strip() in known for earlier in cuts) or any(opens):
                cuts.append(cut)
                if any(
                    p.startswith(tail) and not self._joins(p[len(tail) :][:1], -1) for p in known
                ):
                    return True
        return False

    def _joins(self, neighbour: str, edge: int) -> bool:
        """Whether a character beside the phrase's first or last would make one word with it."""
        return _is_letter(neighbour) and _is_letter(self._text[edge])

    def may_be_in(self, pieces: Iterable[str]) -> bool:
        """Whether one of some pieces holds it, or several could make it."""
        pieces = list(pieces)
        return any(map(self.is_in, pieces)) or self.can_be_pieced(pieces)
