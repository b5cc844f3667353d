"""`ludometry choices`."""

from __future__ import annotations

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

import ludometry as lm
from ludometry.base.words import clipped, listed, per_thousand, some
from ludometry.engine.abilities import provisos_of

from .. import flags
from ..findings import with_flag
from ..games import Opened, given, open_story
from ..layout import heading, paragraph, rest, table
from ..result import Result

if TYPE_CHECKING:
    from ...measures.choices import Choices, Menu
    from ...measures.menus import After

USAGE = "[STORY]"
ABOUT = """\
Which choices can change the ending, which only the text, and which nothing.

Gives the odds of each ending after each option, the variables that nothing reads,
and the steps that put an ending out of reach.

  ludometry choices mine.yaml
  ludometry choices my_novel/game --json
"""
_MOST_ENDINGS, _MOST_CLOSINGS = 6, 5


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "STORY", flags.stories())
    flags.walks(parser, "2000, and only if the story is too large to search")
    flags.output(parser, strict=False)
    for add in (flags.seed, flags.seconds, flags.search, flags.formats, flags.settings):
        add(parser)


def run(args: Namespace) -> Result:
    from ...output.deciding import choices_json

    opened = open_story(args)
    found = lm.choices(opened.game, opened.limits, **given(args, "walks", "seed"))
    method = f"from {some(found.walks, 'random walk')}" if found.walks else "exact"
    if found.guesses:
        even = f"if each of {some(len(found.guesses), 'guess', 'guesses')} is even"
        method = f"{method}, {even}" if found.walks else f"as shown {even}"
    about = f"{some(len(found.menus), 'menu')}; odds are {method}, with later choices at random"
    lines = [*heading(f"{opened.title}: choices", about), *_lines(opened, found)]
    notes = provisos_of(opened.game)
    return Result(choices_json(found, opened.locate), lines[:-1], (), notes, opened.inputs)


def _lines(opened: Opened, found: Choices) -> Iterator[str]:
    from ...measures.choices import VERDICTS

    for verdict, words in VERDICTS.items():
        if menus := found.of(verdict):
            yield from (f"{words}: {some(len(menus), 'menu')}", "")
        for menu in sorted(menus, key=lambda menu: -round(menu.sway or 0, 9)):
            yield from (*_menu(opened, menu), "")
    if found.unread:
        yield from (*paragraph(f"Set and never read: {listed(found.unread, 100)}."), "")
    yield from _closings(opened, found)
    if found.reason:
        yield from (*paragraph(f"Not all is exact, since {with_flag(found.reason)}"), "")


def _menu(opened: Opened, menu: Menu) -> Iterator[str]:
    place, names = opened.locate(menu.options[0].step), opened.game.outline.endings
    said = f"{place}: " * bool(place and place.line) + clipped(menu.node)
    if menu.changes == "text" and menu.remembered:
        said += f", remembered in {listed(menu.remembered, 4)}"
    yield said + (f", sway {per_thousand(menu.sway)}" if menu.sway else "")
    odds = {e: [option.odds[e] for option in menu.options] for e in menu.options[0].odds}
    endings = [e for e, own in odds.items() if any(own) and menu.changes in ("ending", "undecided")]
    widest = sorted(endings, key=lambda e: min(odds[e]) - max(odds[e]))[:_MOST_ENDINGS]
    endings = [ending for ending in endings if ending in widest]
    rows = [
        [clipped(option.text.strip() or option.step, 36 if endings else 80)]
        + [_odds(option, ending) for ending in endings]
        for option in menu.options
    ]
    head = [["", *(clipped(names.get(e, e), 14) for e in endings)]] if endings else []
    yield from table("<" + ">" * len(endings), [*head, *rows])


def _odds(option: After, ending: str) -> str:
    odds = option.odds[ending]
    if option.intervals is None:
        return per_thousand(odds) if odds else "-"
    low, high = option.intervals[ending]
    return f"{math.floor(1000 * low)}–{math.ceil(1000 * high)}‰"


def _closings(opened: Opened, found: Choices) -> Iterator[str]:
    outline = opened.game.outline
    for ending, own in (each for each in (found.closings or {}).items() if each[1]):
        yield f"Where {clipped(outline.endings.get(ending, ending))} goes out of reach"
        rows = [
            (
                clipped(each.step, 36),
                clipped(outline.options[each.step].text, 36),
                f"{per_thousand(each.odds)} of walks",
                "whatever came before" * each.always,
            )
            for each in own[:_MOST_CLOSINGS]
        ]
        yield from (*table("<<><", rows), *rest(len(own), _MOST_CLOSINGS), "")
