"""The table of commands, with the help and the flags of each.

Help needs only this. A command's own module, with all that it imports, is loaded when it is run.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..arguments import path, product
from .flags import (
    BIBLE,
    BUDGET,
    DECK,
    GATES,
    LOG,
    OUTPUT,
    PACE,
    PLAYING,
    POLICY,
    RUNS,
    SAMPLING,
    SEARCH,
    SECONDS,
    SEED,
    SOLVER,
    STORY,
    STORY_OR_DECK,
    STRICT_OUTPUT,
    TAU,
    TUNING,
    Flag,
    expedition,
    flag,
    game,
    switch,
    walks,
)


@dataclass(frozen=True)
class Command:
    """What is known of a command before its module in `commands` is imported."""

    usage: str
    #: The help. Its first line also goes into the list of commands.
    about: str
    flags: Sequence[Flag]
    #: The names under which `--out` may save its results, if not the command's own.
    results: Sequence[str] = ()
    #: For each argument that names a file to write, the kind of file that it may replace.
    products: Mapping[str, str] = field(default_factory=dict)
    #: A factor on its work budget. One that takes no sample can give that work to its search.
    effort: float = 1


_SCHEMAS = ("story", "deck", "bible", "revisions", "expedition")
_SAMPLED_STORY = (STORY, SEED, STRICT_OUTPUT, SAMPLING, SEARCH, *PLAYING)
_ANY_GAME = (
    STORY_OR_DECK,
    SEED,
    BIBLE,
    TAU,
    SAMPLING,
    SEARCH,
    expedition(POLICY, RUNS, BUDGET),
    *PLAYING,
)

COMMANDS = {
    "new": Command(
        "story|deck|run|bible PATH",
        """\
Write a small spec or bible to start from.

A deck is one plain battle. A run is a deck-builder, with statuses and rewards.

It never replaces a file. End the name in .yaml for a starter with comments that
explain each field; JSON cannot hold them.

  ludometry new story mine.yaml
""",
        [
            flag("kind", None, "what to start", choices=("story", "deck", "run", "bible")),
            flag("file", "PATH", "where to write it", path),
        ],
    ),
    "check": Command(
        "[FILE]",
        """\
List the faults, warnings and notes of a story or a deck, each at its line.

Made for CI. The exit status is 0 unless you ask for a gate: --baseline fails on
a fault or warning that is new, and --strict on any.

  ludometry check mine.yaml --write-baseline known.json
  ludometry check mine.yaml --baseline known.json
""",
        [
            switch(
                "--verbose", "also list the checks that pass, the caveats and what is already known"
            ),
            GATES,
            STRICT_OUTPUT,
            *_ANY_GAME,
        ],
        products={"write_baseline": "baseline"},
    ),
    "report": Command(
        "[FILE] -o FILE.html",
        """\
Write one HTML page about a story, a deck or a log, to send to your team.

The page needs no other file and no network. Findings come first, worst first.

  ludometry report mine.yaml -o mine.html
  ludometry report mine.yaml --against old.yaml -o changes.html
  ludometry report log.csv --by player,run -o log.html
""",
        [
            flag(
                "-o --output",
                "FILE",
                "where to write the page (default: report.html)",
                product,
                default="report.html",
            ),
            flag("--against", "OLD", "an earlier version, to show what has changed since", path),
            switch("--json", "print the findings as one JSON object"),
            *_ANY_GAME,
            LOG,
        ],
        products={"output": "report"},
    ),
    "endings": Command(
        "[STORY]",
        """\
How often each ending is reached, and the entropy of them all.

Samples the story and finds its exact odds, or bounds on them. A spec's states are
also counted.

  ludometry endings mine.yaml --walks 5000
  ludometry endings mine.ink --ending-tag ending
""",
        _SAMPLED_STORY,
        results=["nm_03_1_ending_entropy"],
    ),
    "coverage": Command(
        "[STORY]",
        """\
What a sample missed, and what nothing can reach.

  ludometry coverage mine.yaml --walks 100
  ludometry coverage mine.ink --strategy cover
""",
        _SAMPLED_STORY,
    ),
    "dissonance": Command(
        "[STORY]",
        """\
Where a story contradicts its bible, with a path to each place.

A spec can hold its own bible. Any story can have one in a file beside it.

  ludometry dissonance mine.yaml --tau 0
  ludometry dissonance mine.yaml --revisions fixes.yaml
  ludometry dissonance mine.ink --bible bible.yaml
""",
        [
            game("STORY", "{story}", "Fog Harbour, with its revisions"),
            flag("--revisions", "FILE", "also judge each revision of a spec in this file", path),
            BIBLE,
            TAU,
            SECONDS,
            STRICT_OUTPUT,
            SEARCH,
            *PLAYING,
        ],
        results=["nm_09_3_threshold", "nm_09_3_perturb"],
        effort=2,
    ),
    "reach": Command(
        "[STORY] PLACE",
        """\
A path to one place in a story, or a proof that there is none.

A place is a node, a step id or an ending. If neither a path nor a proof is found
within the limits, the answer is "undecided".

  ludometry reach hearing.case
  ludometry reach mine.ink cellar.trapdoor
  ludometry reach mine.yaml ending:secret --strict
""",
        [
            STORY,
            flag(
                "place",
                "PLACE",
                "a node, a step id or an ending; write ending:NAME if a node has that name too",
            ),
            SECONDS,
            STRICT_OUTPUT,
            SEARCH,
            *PLAYING,
        ],
        effort=2,
    ),
    "replay": Command(
        "[STORY] STEP...",
        """\
Play a path again, in the story's own words.

A step is NODE_ID.OPTION_ID, as the other commands print them. If the story goes on
after the last step, the options on offer are listed, so you can also explore.

  ludometry replay grave.spade bequest.keep
  ludometry replay mine.yaml bridge.pay gate.cross
""",
        [
            flag(
                "words",
                "[STORY] STEP",
                "{story} (default: the book's Fog Harbour), then the steps",
                nargs="*",
            ),
            OUTPUT,
            *PLAYING,
        ],
    ),
    "choices": Command(
        "[STORY]",
        """\
Which choices can change the ending, which only the text, and which nothing.

Gives the odds of each ending after each option, the variables that nothing reads,
and the steps that put an ending out of reach.

  ludometry choices mine.yaml
  ludometry choices my_novel/game --json
""",
        [
            STORY,
            walks("2000, and only if the story is too large to search"),
            OUTPUT,
            SEED,
            SECONDS,
            SEARCH,
            *PLAYING,
        ],
    ),
    "length": Command(
        "[STORY]",
        """\
How long a playthrough is, how much of the script it shows, and a test plan.

Chinese and Japanese are counted in characters, and the rest in words. The plan is a
few playthroughs that between them take every option, and see every ending, that can
be reached.

  ludometry length mine.ink
  ludometry length mine.yaml --pace 150 --out results
""",
        [STORY, PACE, OUTPUT, SEED, SAMPLING, SEARCH, *PLAYING],
    ),
    "tune": Command(
        "[FILE] --target NAME=N",
        """\
Find the smallest edits that meet a target, and add no fault or warning.

A target is in permille: an ending of a story, or the win rate or dead share of a deck.
The file is never changed. Read an edit before you take it: a number can be met by
making the game worse.

  ludometry tune mine.yaml --target truth=150 -o tuned.yaml
  ludometry tune mine.ink --target "truth>=100" --target "jail<=50" --keep evidence
  ludometry tune deck.yaml --target win=700 --policy random
""",
        [
            STORY_OR_DECK,
            TUNING,
            SECONDS,
            OUTPUT,
            expedition(POLICY, RUNS),
            SEED,
            BIBLE,
            SEARCH,
            *PLAYING,
        ],
    ),
    "rhythm": Command(
        "[DECK|LOG.csv]",
        """\
How the rewards of a deck or a log are spaced, and where they dry up.

  ludometry rhythm mine.yaml --encounters 20 --step 3
  ludometry rhythm log.csv --by player,run --column won=result
""",
        [
            game("DECK", "a deck spec, or a log of play in CSV", "Ash Deck"),
            SEED,
            STRICT_OUTPUT,
            expedition(POLICY),
            LOG,
        ],
        results=["mech08_rhythm", "log_rhythm"],
    ),
    "skill": Command(
        "[DECK]",
        """\
How often best play wins, beside the policies.

Best play is exact where a fight can be solved, and otherwise a lower bound. It never
sees the order of the draw pile.

  ludometry skill mine.yaml
  ludometry skill mine.yaml --encounters 1 --json
""",
        [DECK, SEED, OUTPUT, expedition(RUNS), SOLVER],
    ),
    "cards": Command(
        "[DECK]",
        """\
What each card is worth, under good play and under naive play.

Each version of the starting deck plays the same expeditions: with one more of a card,
with one removed or replaced, and with the card forbidden.

  ludometry cards mine.yaml
  ludometry cards mine.yaml --runs 2000 --no-pairs
""",
        [
            DECK,
            switch(
                "--no-pairs", "do not look for the strongest pairs, which takes about half the time"
            ),
            SEED,
            STRICT_OUTPUT,
            expedition(POLICY, RUNS),
            SOLVER,
        ],
    ),
    "export": Command(
        "[STORY] --ink",
        """\
Turn a story spec into ink that can be read, edited and played.

  ludometry export mine.yaml --ink -o mine.ink
""",
        [
            game("STORY", "a story spec"),
            switch("--ink", "write ink source", required=True),
            flag(
                "-o --output", "FILE", "write it to this file (default: standard output)", product
            ),
        ],
    ),
    "schema": Command(
        "|".join(_SCHEMAS),
        """\
Print a JSON Schema, for completion in an editor.

  ludometry schema story -o story.schema.json
""",
        [
            flag("kind", "KIND", "the kind of file", choices=_SCHEMAS),
            flag("-o --output", "FILE", "write it to this file instead", path),
        ],
    ),
}
