"""The flags that several commands share. Each is None unless it was given."""

from argparse import ArgumentParser

from ..base.arguments import assignment, duration, path, whole
from ..kernel.stream import MODULUS
from ..spec import limits

STRATEGIES = ("random", "greedy", "cover", "deterministic")
WALKS, INK_WALKS, SECONDS = 20_000, 2_000, 60

FOR_INK = (
    *("ending_tag", "ending_knot", "ending_variable", "ending_line"),
    *("start", "set", "external", "affinity", "patience"),
)
FOR_SPECS = ("state_budget", "megabytes", "tau")
FOR_STORIES = ("walks", "strategy", "step_limit", "seconds")
FOR_DECKS = ("encounters", "step", "policy", "runs", "budget")


def spelt(name: str) -> str:
    return "--" + name.replace("_", "-")


def file(parser: ArgumentParser, name: str, what: str, sample: str = "Fog Harbour") -> None:
    about = f"{what} (default: the book's {sample})"
    parser.add_argument("file", nargs="?", type=path, metavar=name, help=about)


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


def sampling(parser: ArgumentParser, strategy: bool = True) -> None:
    add = parser.add_argument_group("sampling a story").add_argument
    about = f"how many walks (default: {WALKS}; for ink, {INK_WALKS})"
    add("--walks", type=whole(1, 10**6), metavar="N", help=about)
    if strategy:
        about = f"how a walk chooses: {', '.join(STRATEGIES)} (default: random)"
        add("--strategy", choices=STRATEGIES, metavar="NAME", help=about)
    about = "cut a walk off after this many steps (default: 1000 or more; for ink, 500)"
    add("--step-limit", type=whole(1, 10**7), metavar="N", help=about)
    about = f"stop sampling after this long, and warn (default: {SECONDS}; inf for no limit)"
    add("--seconds", type=duration, metavar="S", help=about)


def search(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("searching a story spec").add_argument
    about = "give up after this many states, and warn (default: the spec's state_budget)"
    add("--state-budget", type=whole(1, 10**15), metavar="N", help=about)
    about = "give up when the states take this much memory, and warn (default: 1000)"
    add("--megabytes", type=whole(1, 10**7), metavar="N", help=about)


def expedition(parser: ArgumentParser, seeds: bool = False) -> None:
    add = parser.add_argument_group("playing a deck").add_argument
    about = "how many battles (default: as in the book)"
    add("--encounters", type=whole(1, limits.ENCOUNTERS), metavar="N", help=about)
    about = "health that each enemy adds to the last (default: as in the book)"
    add("--step", type=whole(-limits.AMOUNT, limits.AMOUNT), metavar="N", help=about)
    add("--policy", metavar="NAME", help="how cards are chosen (default: the deck's policy)")
    if seeds:
        about = "how many expeditions to play, each from its own seed"
        add("--runs", type=whole(1, 10**6), metavar="N", help=about)
        about = "the frustration budget (default: a quarter of playerHp)"
        add("--budget", type=whole(1, limits.AMOUNT), metavar="N", help=about)


def ink(parser: ArgumentParser) -> None:
    about = "By default, an ending is the knot or stitch in which a walk stopped."
    add = parser.add_argument_group("ink stories", about).add_argument
    add("--ending-tag", metavar="NAME", help="name endings by the last '# NAME: value' tag")
    about = "name endings by the last of these knots entered (repeatable)"
    add("--ending-knot", action="append", metavar="KNOT", help=about)
    add("--ending-variable", metavar="NAME", help="name endings by this variable's last value")
    add("--ending-line", action="store_const", const=True, help="name endings by the closing line")
    add("--start", metavar="KNOT", help="begin at this knot or stitch")
    about = "begin with this value in a variable (repeatable)"
    add("--set", action="append", type=assignment, metavar="NAME=VALUE", help=about)
    about = "what an external function returns (repeatable)"
    add("--external", action="append", type=assignment, metavar="NAME=VALUE", help=about)
    about = "a variable that the greedy strategy tries to raise (repeatable)"
    add("--affinity", action="append", metavar="NAME", help=about)
    about = "seconds that the story may run with no choice and no end (default: 2)"
    add("--patience", type=duration, metavar="S", help=about)


def any_game(parser: ArgumentParser) -> None:
    for add in (seed, tau, sampling, search):
        add(parser)
    expedition(parser, seeds=True)
    ink(parser)
