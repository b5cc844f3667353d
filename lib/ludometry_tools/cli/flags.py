"""The flags that several commands share. Each is None unless it was given."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from ludometry.base.errors import InputError, Problem
from ludometry.base.words import listed
from ludometry.kernel.stream import MODULUS
from ludometry.spec import limits

from ..arguments import duration, path, whole
from ..formats.registry import FORMATS, Format

STRATEGIES = ("random", "greedy", "cover", "seek", "deterministic")

FOR_STORIES = (
    *("walks", "strategy", "step_limit", "seconds", "avoid"),
    *("state_budget", "megabytes", "tau", "bible"),
)
FOR_DRIVEN = ("entry",)
FOR_DECKS = ("encounters", "step", "policy", "runs", "budget")
FOR_LOGS = ("by", "column")


def spelt(name: str) -> str:
    return "--" + name.replace("_", "-")


def dest(flag: str) -> str:
    return flag.removeprefix("--").replace("-", "_")


def file(parser: ArgumentParser, name: str, what: str, sample: str = "Fog Harbour") -> None:
    about = f"{what} (default: the book's {sample})"
    parser.add_argument("file", nargs="?", type=path, metavar=name, help=about)


def settings(parser: ArgumentParser) -> None:
    about = "read flags from this file, or from none (default: NAME.ludometry.yaml beside the game)"
    parser.add_argument("--settings", type=path, metavar="FILE", help=about)


def output(parser: ArgumentParser, strict: bool = True) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object instead of text")
    add("--out", type=path, metavar="DIR", help="also save the results as files in this folder")
    if strict:
        add("--strict", action="store_true", help="exit with status 1 on a warning")


def seed(parser: ArgumentParser) -> None:
    about = "start the random stream here (default: the file's seed)"
    parser.add_argument("--seed", type=whole(1, MODULUS - 1), metavar="S", help=about)


def tau(parser: ArgumentParser) -> None:
    about = "warn above this many broken declarations (default: a quarter of all)"
    parser.add_argument("--tau", type=whole(0, 10**9), metavar="N", help=about)


def bible(parser: ArgumentParser) -> None:
    about = "also hold the story to the lore, rules and ranges in this file"
    parser.add_argument("--bible", type=path, metavar="FILE", help=about)


def seconds(parser: Any) -> None:
    about = "stop by the clock; over 60, or inf, also allows more work (default: no time limit)"
    parser.add_argument("--seconds", type=duration, metavar="S", help=about)


def walks(parser: Any, default: str = "20000 for a spec, and otherwise 2000") -> None:
    about = f"how many walks (default: {default})"
    parser.add_argument("--walks", type=whole(1, 10**6), metavar="N", help=about)


def sampling(parser: ArgumentParser) -> None:
    walks(group := parser.add_argument_group("sampling a story"))
    add = group.add_argument
    about = f"how a walk chooses: {', '.join(STRATEGIES)} (default: random)"
    add("--strategy", choices=STRATEGIES, metavar="NAME", help=about)
    about = "cut a walk off after this many steps (default: 1000 or more for a spec)"
    add("--step-limit", type=whole(1, 10**7), metavar="N", help=about)
    seconds(group)
    about = "take an option with these words or this step id only if there is no other (repeatable)"
    add("--avoid", action="append", metavar="PATTERN", help=about)


def search(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("searching a story").add_argument
    about = "give up after this many states (default: a spec's state_budget, or else 30000)"
    add("--state-budget", type=whole(1, 10**15), metavar="N", help=about)
    about = "give up when the states take this much memory (default: 1000)"
    add("--megabytes", type=whole(1, 10**7), metavar="N", help=about)


def expedition(
    parser: ArgumentParser, runs: bool = False, budget: bool = False, policy: bool = True
) -> None:
    add = parser.add_argument_group("playing a deck").add_argument
    about = "how many battles (default: the whole run, or as in the book)"
    add("--encounters", type=whole(1, limits.ENCOUNTERS), metavar="N", help=about)
    about = "health that each enemy adds to the last (default: 0 in a run, or as in the book)"
    add("--step", type=whole(-limits.AMOUNT, limits.AMOUNT), metavar="N", help=about)
    if policy:
        add("--policy", metavar="NAME", help="how cards are chosen (default: the deck's policy)")
    if runs:
        about = "how many expeditions to play, each from its own seed"
        add("--runs", type=whole(1, 10**6), metavar="N", help=about)
    if budget:
        about = "the frustration budget (default: a quarter of playerHp; for a log, 3 defeats)"
        add("--budget", type=whole(1, limits.AMOUNT), metavar="N", help=about)


def solver(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("solving a fight").add_argument
    about = "fall back on the look-ahead after this much work (default: 300000)"
    add("--state-budget", type=whole(1, 10**15), metavar="N", help=about)
    about = "or when the tables take this much memory (default: 1000)"
    add("--megabytes", type=whole(1, 10**7), metavar="N", help=about)


def log(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading a log").add_argument
    about = "the columns that tell one run from another (default: player, run and session, if any)"
    add("--by", metavar="COLUMN,...", help=about)
    about = "your column for won, actions or gold, as in won=result (repeatable)"
    add("--column", action="append", type=_column, metavar="FIELD=NAME", help=about)


def _column(text: str) -> list[tuple[str, str]]:
    pairs = [pair.partition("=") for pair in re.split(r",(?=[^,=]*=)", text)]
    if not all(field.strip() and name.strip() for field, _, name in pairs):
        raise ArgumentTypeError(f"expected FIELD=NAME, as in won=result, not {text!r}")
    return [(field.strip(), name) for field, _, name in pairs]


def formats(parser: ArgumentParser) -> None:
    """Each format's own flags. Two formats may share one, but none may take a command's."""
    about = "whenever a conversation is done, a walk may enter this node; * matches (repeatable)"
    driven = parser.add_argument_group("a story that a game drives")
    driven.add_argument("--entry", action="append", metavar="NODE", help=about)
    ours = {flag for action in parser._actions for flag in action.option_strings}
    takers: dict[str, list[Format]] = {}
    for each in sorted(FORMATS.values(), key=lambda each: each.folders):
        if clash := ours.intersection(each.flags):
            cause = f"the command has a flag {min(clash)} of its own"
            raise InputError(f"the format {each.name}", [Problem("", cause, "Rename the flag.")])
        for flag in each.flags:
            takers.setdefault(flag, []).append(each)
    groups: dict[str, Any] = {}
    for flag, some in takers.items():
        title = f"{listed(each.name for each in some)} stories"
        group = groups[title] = groups.get(title) or parser.add_argument_group(title)
        group.add_argument(flag, **some[0].flags[flag]).default = None


def stories() -> str:
    """What a command that takes any story calls its file."""
    return f"a story spec, or a story in {listed(FORMATS, 9, 'or')}"


def any_story(parser: ArgumentParser) -> None:
    file(parser, "STORY", stories())
    for add in (seed, output, sampling, search, formats, settings):
        add(parser)


def any_game(parser: ArgumentParser) -> None:
    file(parser, "FILE", f"a deck spec, {stories()}")
    for add in (seed, bible, tau, sampling, search):
        add(parser)
    expedition(parser, runs=True, budget=True)
    formats(parser)
    settings(parser)
