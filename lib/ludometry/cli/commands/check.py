"""`ludometry check`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

import ludometry as lm

from ...base.words import some
from .. import flags, stops
from ..games import Opened, open_any
from ..layout import paragraph
from ..result import Result

USAGE = "[FILE]"
ABOUT = """\
Run every check on a story or a deck; print only what is wrong.

Made for CI. A warning leaves the exit status at 0 unless you give --strict.

  ludometry check mine.yaml --strict --tau 0
"""
_RUNS, _BATTLES = 1000, 200_000


def configure(parser: ArgumentParser) -> None:
    flags.file(parser, "FILE", "a story spec, an ink story or a deck spec")
    parser.add_argument("--verbose", action="store_true", help="list the checks that pass too")
    flags.output(parser)
    flags.any_game(parser)


def _routes(opened: Opened, sample: lm.Sample, tau: int | None) -> list[stops.Route]:
    story = opened.story
    routes = list(stops.routes(sample, lm.odds(lm.explore(story, opened.limits))))
    if isinstance(story, lm.Story):
        found = lm.dissonance(story, opened.limits)
        for d in found.broken if found.warns(tau) is not False else ():
            routes.append(stops.Route(d.kind, f"Broken: {d.kind} {d.id}", d.path or ()))
    return routes


def _deck_checks(deck: lm.Deck, args: Namespace) -> tuple[lm.Check, ...]:
    plan = {"encounters": args.encounters, "step": args.step}
    trip = lm.expedition(deck, **plan)
    runs = args.runs or min(_RUNS, _BATTLES // len(trip))
    seeds = lm.over_seeds(lm.expeditions(deck, runs, **plan), budget=args.budget)
    return lm.deck_checks(trip, seeds, budget=args.budget)


def run(args: Namespace) -> Result:
    game = open_any(args, args.file)
    routes: list[stops.Route] = []
    if isinstance(game, Opened):
        sample = game.sample()
        checks = lm.story_checks(game.story, sample, threshold=args.tau, limits=game.limits)
        # This searches again, so a story that passes is spared it.
        if not all(check.passed for check in checks):
            routes = _routes(game, sample, args.tau)
        checks += game.ink_checks(sample)
        notes, inputs, name = game.notes(sample), game.inputs, args.file or game.title
    else:
        checks, notes, inputs, name = _deck_checks(game, args), (), (args.file,), args.file
    tiers = [check.tier for check in checks if not check.passed]
    data = {
        "passed": "hard" not in tiers and not (args.strict and tiers),
        "failures": tiers.count("hard"),
        "warnings": tiers.count("soft"),
        "checks": [asdict(check) for check in checks],
        "routes": [route._asdict() for route in routes],
        "notes": notes,
    }
    lines = []
    for check in (check for check in checks if args.verbose and check.passed):
        text = f"{check.claim} ({check.evidence})" if check.evidence else check.claim
        lines += paragraph(text, "    ", "ok: ")
    if routes and isinstance(game, Opened):
        lines += [*stops.replays(game, routes), ""]
    found = [some(tiers.count("hard"), "failure"), some(tiers.count("soft"), "warning")]
    lines.append(f"{name}: {some(len(checks), 'check')}, {', '.join(found)}")
    return Result(data, lines, checks, notes if args.verbose else (), inputs, summary=True)
