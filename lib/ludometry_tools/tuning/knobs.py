"""Knobs: the numbers, truth values and clauses that can be edited in a condition or an effect."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from ludometry.base.errors import Place
from ludometry.spec.flaws import Route

_TOKEN = re.compile(
    r"""\"[^\"]*\"|'[^']*'|\$?[^\W\d][\w.]*|\d+(?:\.\d+)?(?![\w.])|\w+|&&|\|\||\+\+|--|[-+<>=!]=|\S"""
)
_JOINS = (("or", "||"), ("and", "&&"))
_TRUTHS = {"true": "false", "false": "true", "True": "False", "False": "True"}
_WORDS = {"and", "or", "not", "to", "is", "in", "if", "else", "mod", "has", "hasnt", *_TRUTHS}
_SIGNED_AFTER = {"", "(", ",", "[", "to", "=", "==", "!=", "<", "<=", ">", ">=", "+=", "-="}
#: What it counts for to drop a clause or turn a truth, where doubling a number counts 1.
_TOGGLE_SIZE = 1.5
_Tokens: TypeAlias = Sequence[re.Match[str]]


@dataclass(frozen=True, eq=False)
class SourceSnippet:
    """A `condition`, `effect`, `start`, `weight` or a deck's `number`, as it stands in a file.

    `names` are those by which it can be picked out, beside the variables in its `text`.
    """

    place: Place
    start: int
    end: int
    text: str
    role: str
    names: frozenset[str] = field(default=frozenset(), repr=False)
    #: The variable that it starts, if its text does not say.
    target: str = ""
    truth: str = "true"
    #: In a spec, the keys that lead to it.
    route: Route = ()


@dataclass(frozen=True, eq=False)
class Knob:
    """An editable part of a snippet. A number can be turned so many steps `down` and `up`."""

    snippet: SourceSnippet
    kind: Literal["number", "truth", "clause"]
    start: int
    end: int
    variables: frozenset[str]
    value: Decimal = Decimal(0)
    down: int = 0
    up: int = 1


class KnobEdit(NamedTuple):
    """One edit: a number turned by so many `steps`, a truth value flipped or a clause dropped."""

    knob: Knob
    steps: int

    @property
    def value(self) -> Decimal:
        exponent = int(self.knob.value.as_tuple().exponent)
        return self.knob.value + Decimal(self.steps).scaleb(exponent)

    @property
    def size(self) -> float:
        """For a number, the change as a share of what it was."""
        was = self.knob.value
        if self.knob.kind != "number":
            return _TOGGLE_SIZE
        return float(abs(self.value - was) / max(abs(was), abs(self.value - was) / abs(self.steps)))


def variables_in(text: str) -> list[str]:
    names = (token.removeprefix("$") for token in _TOKEN.findall(text))
    return [n for n in names if n.replace(".", "").isidentifier() and n not in _WORDS]


def _split(tokens: _Tokens) -> tuple[list[_Tokens], bool]:
    """The clauses of its loosest `and` or `or`, and whether all of them are in brackets."""
    depths, depth = [], 0
    for token in tokens:
        depth += (token[0] in "([") - (token[0] in ")]")
        depths.append(depth)
    for joins in _JOINS:
        if cuts := [n for n, token in enumerate(tokens) if token[0] in joins and not depths[n]]:
            edges = zip([-1, *cuts], [*cuts, len(tokens)], strict=True)
            if all(parts := [tokens[a + 1 : b] for a, b in edges]):
                return parts, False
    if len(tokens) > 2 and tokens[0][0] == "(" and all(depths[:-1]):
        return [tokens[1:-1]], True
    return [], False


def knobs_of(snippet: SourceSnippet, ranges: Mapping[str, tuple[int, int]]) -> Iterator[Knob]:
    """The knobs of a snippet. `ranges` has the bounds of those variables that have any."""
    tokens = list(_TOKEN.finditer(snippet.text))
    if snippet.role != "condition":
        yield from _values(snippet, tokens, ranges)
        return
    waiting: list[tuple[_Tokens, bool]] = [(tokens, not _split(tokens)[0])] if tokens else []
    for clause, droppable in waiting:
        parts, bracketed = _split(clause)
        span = clause[0].start(), clause[-1].end()
        if droppable and (read := frozenset(variables_in(snippet.text[slice(*span)]))):
            yield Knob(snippet, "clause", *span, read)
        for part in parts:
            # What is in brackets is dropped with them, unless it is the condition's only clause.
            waiting.append((part, not bracketed or (clause is tokens and not _split(part)[0])))
        if not parts:
            yield from _values(snippet, clause, ranges)


def _values(
    snippet: SourceSnippet, tokens: _Tokens, ranges: Mapping[str, tuple[int, int]]
) -> Iterator[Knob]:
    words = ["", "", *(token[0] for token in tokens)]
    read = frozenset(filter(None, [snippet.target, *variables_in(" ".join(words))]))
    for token, before, earlier in zip(tokens, words[1:], words, strict=False):
        start, end = token.span()
        word = token[0]
        if word in _TRUTHS and snippet.role != "condition":
            yield Knob(snippet, "truth", start, end, read)
        elif word in ("++", "--") or re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,6})?", word):
            value = Decimal(word if word[0].isdigit() else 1)
            if before == "-" and earlier in _SIGNED_AFTER:
                value, start, before = -value, snippet.text.rindex("-", 0, start), earlier
            amount = before in ("+=", "-=", "+", "-", "*") or not word[0].isdigit()
            yield Knob(
                snippet,
                "number",
                start,
                end,
                read,
                value,
                *_steps_allowed(snippet, value, amount, read, ranges),
            )


def _steps_allowed(
    snippet: SourceSnippet,
    value: Decimal,
    amount: bool,
    read: frozenset[str],
    ranges: Mapping[str, tuple[int, int]],
) -> tuple[int, int]:
    """How many steps a number may go down, and up. An `amount` is added or multiplied."""
    steps = int(value.scaleb(-int(value.as_tuple().exponent)))
    if snippet.role in ("number", "weight"):
        return steps - (snippet.role == "weight"), max(20, 20 * steps)
    if not read or not read <= ranges.keys():
        reach = max(6, 4 * abs(steps))
        return min(reach, steps) if amount and steps >= 0 else reach, reach
    low, high = (sum(side) for side in zip(*map(ranges.__getitem__, read), strict=True))
    if amount or len(read) > 1:
        width = high - low
        low, high = min(0, steps) if amount else -width, width
    if snippet.role == "condition":  # One step past a range makes a comparison constant.
        low, high = low if amount else low - 1, high + 1
    return max(0, steps - low), max(0, high - steps)


def rewritten(snippet: SourceSnippet, edits: Sequence[KnobEdit]) -> str:
    """A snippet's text with some edits made. A condition that loses every clause is always true."""
    text = snippet.text
    dropped = {(e.knob.start, e.knob.end) for e in edits if e.knob.kind == "clause"}
    changes = sorted(
        (e.knob.start, e.knob.end, _replacement(e)) for e in edits if e.knob.kind != "clause"
    )

    def kept(clause: _Tokens) -> str:
        span = clause[0].start(), clause[-1].end()
        parts, bracketed = _split(clause)
        if span in dropped:
            return ""
        if not parts:
            return spliced(text, *span, changes)
        if bracketed:
            inner, first, last = kept(parts[0]), clause[1], clause[-2]
            return inner and text[span[0] : first.start()] + inner + text[last.end() : span[1]]
        made, after = "", 0
        for part in parts:
            if own := kept(part):
                made += (text[after : part[0].start()] if made else "") + own
            after = part[-1].end()
        return made

    if not dropped:
        return spliced(text, 0, len(text), changes)
    return kept(list(_TOKEN.finditer(text))) or snippet.truth


def spliced(text: str, start: int, end: int, replacements: Iterable[tuple[int, int, str]]) -> str:
    """`text[start:end]`, with those of some sorted replacements that begin inside it."""
    made = ""
    for first, last, new in replacements:
        if start <= first < end:
            made, start = made + text[start:first] + new, last
    return made + text[start:end]


def _replacement(edit: KnobEdit) -> str:
    knob = edit.knob
    old = knob.snippet.text[knob.start : knob.end]
    if knob.kind == "truth":
        return _TRUTHS[old]
    return f" {old[0]}= {edit.value}" if old in ("++", "--") else f"{edit.value:f}"
