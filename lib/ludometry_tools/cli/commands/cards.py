"""`ludometry cards`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import ludometry as lm
from ludometry.base.files import artifact, write_all
from ludometry.base.words import clipped, listed, some

from .. import flags
from ..findings import with_flag
from ..games import given, limits_from_flags, open_deck, title_of
from ..layout import MOST, heading, paragraph, rest, table
from ..result import Result

if TYPE_CHECKING:
    from ...measures.worth import CardWorth, Change

USAGE = "[DECK]"
ABOUT = """\
What each card is worth, under good play and under naive play.

Each version of the starting deck plays the same expeditions: with one more of a card,
with one removed or replaced, and with the card forbidden.

  ludometry cards mine.yaml
  ludometry cards mine.yaml --runs 2000 --no-pairs
"""


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "DECK", "a deck spec", "Ash Deck")
    about = "do not look for the strongest pairs, which takes about half the time"
    parser.add_argument("--no-pairs", action="store_true", help=about)
    flags.seed(parser)
    flags.output(parser)
    flags.expedition(parser, runs=True)
    flags.solver(parser)


def run(args: Namespace) -> Result:
    from ...output.cards import WORTH_COLUMNS, worth_json, worth_rows

    deck, plan = open_deck(args), given(args, "runs", "encounters", "step")
    found = lm.card_worth(deck, pairs=not args.no_pairs, limits=limits_from_flags(args), **plan)
    data, inputs = worth_json(found), [args.file] if args.file else []
    names = {id: clipped(card.called(id), 28) for id, card in deck.cards.items()}

    def save(folder: Path) -> tuple[Path, ...]:
        return write_all(
            artifact(folder / "cards", data, (WORTH_COLUMNS, worth_rows(found))), inputs
        )

    method = (
        f"The change in the wins of an expedition of {some(found.encounters, 'encounter')}, with"
        f" 95% intervals, from seed {found.seed}"
    )
    idle, taken = ([names[card] for card in cards] for cards in (found.idle, found.always_taken))
    checks = [
        lm.soft("every card is worth playing", not idle, f"not worth playing: {listed(idle, 12)}"),
        lm.soft("no card is always taken", not taken, f"always taken: {listed(taken)}"),
    ]
    lines = [
        *heading(f"{title_of(deck, args.file)}: what each card is worth", method),
        *_tables(found, names),
        *_verdicts(found, names),
    ]
    return Result(data, lines, checks * args.strict, save=save)


def _shown(change: Change | None) -> str:
    if change is None:
        return "-"
    reach = f" ±{change.high - change.value:.2f}" if change.high > change.value else ""
    return f"{round(change.value, 2) + 0:+.2f}{reach}"


def _tables(found: CardWorth, names: Mapping[str, str]) -> Iterator[str]:
    titles = [
        f"{name} play ({play}; {some(runs, 'expedition') if runs else 'exact'})"
        for name, play, runs in zip(
            ("Good", "Naive"), (found.good_play, found.naive_play), found.runs, strict=True
        )
    ]
    ranked = sorted(found.good, key=lambda card: -found.good[card].more.value)
    for title, wins, worths in zip(titles, found.wins, (found.good, found.naive), strict=True):
        rows = [(names[card], *map(_shown, worths[card])) for card in ranked[:MOST]]
        header = "card", "one more", "one removed", "one replaced", "forbidden"
        yield f"{title}: {wins:.2f} wins with the deck as it is"
        yield from (*table("<>>>>", [header, *rows]), *rest(len(ranked)), "")
    if found.pairs:
        pairs = [(" + ".join(names[c] for c in p.cards), *map(_shown, p[1:])) for p in found.pairs]
        yield "The strongest pairs, under good play"
        yield from (*table("<>>", [("one more of each", "gain", "beyond their sum"), *pairs]), "")


def _verdicts(found: CardWorth, names: Mapping[str, str]) -> Iterator[str]:
    gains = {card: (worth.more, found.naive[card].more) for card, worth in found.good.items()}
    if handicapped := found.health[0] < found.health[1]:
        gains = {}  # The two played different games, so no difference is put down to skill.
    skilled = [card for card, (good, naive) in gains.items() if good.low > 0 >= naive.low]
    crutches = [card for card, (good, naive) in gains.items() if naive.low > 0 >= good.low]
    verdicts = {
        "Always taken if offered, being worth far more than any other": found.always_taken,
        "The starting deck leans on a single copy of": found.leaned_on,
        "Not worth playing, since forbidding it costs next to nothing": found.idle,
        "Another copy helps good play, and is not shown to help naive play": skilled,
        "Another copy helps naive play, and is not shown to help good play": crutches,
    }
    if found.saturated and not handicapped and 0.01 < found.wins[0] / found.encounters < 0.99:
        yield from paragraph(
            f"Good play nearly always wins {round(found.wins[0])} of the {found.encounters}"
            " encounters, so its figures say little. Ease the one that stops it, which"
            " `ludometry skill` shows."
        )
    elif found.saturated:
        fate = "wins" if handicapped or 2 * found.wins[0] > found.encounters else "loses"
        yield from paragraph(
            f"Good play {fate} nearly every battle, whatever the cards, so its figures say little."
            f" Try a {'larger' if fate == 'wins' else 'negative'} --step."
        )
    for words, cards in verdicts.items():
        if cards and not found.saturated:
            yield from paragraph(f"{words}: {listed((names[card] for card in cards), 12)}.")
    if not (found.saturated or found.always_taken or found.idle or found.leaned_on):
        yield "No card is shown to be always taken, or not worth playing."
    if handicapped:
        yield from paragraph(
            f"Good play was given {found.health[0]:,} health in place of {found.health[1]:,}, since"
            " it would otherwise win too often for any card to matter. That flatters cards that"
            " block, and is part of any difference between the two tables."
        )
    if found.reason:
        yield from paragraph(
            f"Good play is not best play, since {with_flag(found.reason)} Each version of the deck"
            " was played by the look-ahead or a plain policy, whichever won it more on other seeds."
        )
    if found.favoured:
        favoured = listed(names[card] for card in found.favoured)
        yield from paragraph(f"The look-ahead played {favoured} whenever it could, which won more.")
