"""`ludometry check`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

import ludometry as lm
from ludometry.base.words import some

from ... import arguments
from .. import console, flags
from ..findings import headline, in_full, unsettled
from ..games import Opened, inputs_of, judged, open_any
from ..layout import paragraph
from ..result import Result

if TYPE_CHECKING:
    from ...findings.assess import Assessment
    from ...findings.compare import Changes

USAGE = "[FILE]"
ABOUT = """\
List the faults, warnings and notes of a story or a deck, each at its line.

Made for CI. The exit status is 0 unless you ask for a gate: --baseline fails on
a fault or warning that is new, and --strict on any.

  ludometry check mine.yaml --write-baseline known.json
  ludometry check mine.yaml --baseline known.json
"""
_ROUTES = {"dead end": "dead_end", "loop": "endless_loop", "error": "error"}


def configure(parser: ArgumentParser) -> None:
    about = "also list the checks that pass, the caveats and what is already known"
    parser.add_argument("--verbose", action="store_true", help=about)
    gates = parser.add_argument_group("failing only on what is new").add_mutually_exclusive_group()
    for flag, name, about in [
        ("--write-baseline", "FILE", "save today's faults and warnings as known"),
        ("--baseline", "FILE", "exit with status 1 on a fault or warning that is not in this file"),
        ("--against", "OLD", "the same, against an earlier version of the game"),
    ]:
        gates.add_argument(flag, type=arguments.path, metavar=name, help=about)
    flags.output(parser)
    flags.any_game(parser)


def run(args: Namespace) -> Result:
    from ludometry.output.endings import guesses_json

    from ...findings.assess import refuse_unlike
    from ...findings.compare import compare, record
    from ...findings.guesses import guesses
    from ...findings.model import summary
    from ...findings.runs import lead
    from ...findings.stops import not_whole
    from ...output.baseline import baseline_json, load_baseline
    from ...output.findings import changes_json, findings_json

    game, old, earlier = open_any(args, args.file), None, None
    inputs = [*inputs_of(game), *filter(None, [args.baseline, args.against])]
    if args.baseline:
        old = load_baseline(args.baseline, "story" if isinstance(game, Opened) else "deck")
    now = judged(args, game)
    if args.against:
        earlier = judged(args, open_any(args, args.against))
        refuse_unlike(now.game, earlier.game, str(args.against))
        old = record(earlier)
    changes, checks = compare(old, record(now)) if old else None, now.checks
    tiers = [check.tier for check in checks if not check.passed]
    strict = args.strict and not (changes or args.write_baseline)
    forgiven = now.findings if args.tau is None else _forgiven(now)
    findings = forgiven if strict else now.findings
    gated = changes.new if changes else findings if strict else ()
    stopped = args.clock.timed_out or any(finding.serious for finding in gated)
    partly = isinstance(game, Opened) and bool(now.facts.exact.reason)
    notes = now.facts.notes if isinstance(game, Opened) else ()
    data = {
        "passed": not (stopped or "hard" in tiers),
        "failures": tiers.count("hard"),
        "warnings": tiers.count("soft"),
        "findings": findings_json(findings),
        "guesses": guesses_json(guesses(now.facts) if isinstance(game, Opened) else ()),
        "searched": not partly,
        "changes": changes_json(changes),
        "checks": [asdict(check) for check in checks],
        "routes": list(_routes(forgiven)),
        "notes": notes,
    }
    name, words = args.file, []
    if isinstance(game, Opened):
        name, words = args.file or game.title, game.words
    first = lead(now.facts, earlier and earlier.facts)
    lines = [f"{name}: {first}", ""] if first else []
    lines += [line for check in checks if args.verbose and check.passed for line in _passed(check)]
    if changes:
        lines += _changes(changes, words, args)
        if partly and old and not old.searched:
            lines += in_full([replace(not_whole(now.facts), severity="note")], words)
        lines.append(f"{name}: {_tally(changes, partly)}")
    else:
        lines += in_full(findings, words)
        lines += unsettled(now.facts, words) if isinstance(game, Opened) else ()
        lines.append(f"{name}: {summary(findings)}, from {some(len(checks), 'check')}")
    if args.clock.timed_out:
        lines[-1] += "; cut short by --seconds, so the check fails"
        lines[-1] += " and no baseline is written" if args.write_baseline else ""
    if args.write_baseline and data["passed"]:
        lm.write_json(args.write_baseline, baseline_json(record(now)), inputs=inputs)
        lines.append(f"Wrote {args.write_baseline}. Commit it, and check with --baseline.")
    for finding in (changes.new if changes else findings) if args.json else ():
        if finding.serious:
            console.tell(headline(finding))
    hard = [check for check in checks if check.tier == "hard"]
    return Result(data, lines, hard, notes if args.verbose else (), inputs, failed=stopped)


def _passed(check: lm.Check) -> list[str]:
    text = f"{check.claim} ({check.evidence})" if check.evidence else check.claim
    return paragraph(text, "    ", "ok: ")


def _forgiven(now: Assessment[Any]) -> tuple[lm.Finding, ...]:
    """The findings, with broken declarations as notes if `--tau` allows that many."""
    from ...findings.model import by_cause

    bible = now.facts.dissonance
    if not bible or bible.warns(now.facts.threshold) is not False:
        return now.findings
    return by_cause(
        replace(f, severity="note", title=f"{f.title} (allowed by --tau)")
        if f.topic == "declaration"
        else f
        for f in now.singly
    )


def _routes(findings: Sequence[lm.Finding]) -> Iterator[dict[str, Any]]:
    for finding in (part for each in findings for part in each.parts or [each]):
        kind = _ROUTES.get(finding.topic)
        if finding.topic == "declaration" and finding.serious and not finding.cause:
            kind = finding.subject.partition(" ")[0]
        if kind:
            yield {"kind": kind, "what": finding.title, "path": finding.path}


def _changes(changes: Changes, words: Sequence[str], args: Namespace) -> Iterator[str]:
    yield from in_full((f for f in changes.new if f.serious), words, "new")
    yield from (headline(f, f"known {f.severity}") for f in changes.known if args.verbose)
    for finding in changes.unsure_new:
        yield headline(
            finding, f"{finding.severity}, not counted, as it may have been missed before"
        )
    for label, findings in {
        "gone": changes.gone,
        "no longer declared, and so not mended": changes.dropped,
        "not counted as mended": changes.hidden,
        "not seen this time, which may be luck": changes.unsure_gone,
    }.items():
        for finding in (finding for finding in findings if finding.serious):
            yield headline(finding, label, args.baseline or args.against)
    if args.baseline and (changes.gone or changes.dropped):
        yield "Write the baseline again, so that what is gone cannot come back unnoticed."


def _tally(changes: Changes, partly: bool) -> str:
    counts = {name: sum(f.serious for f in part) for name, part in changes._asdict().items()}
    new = f"{counts['new'] or 'nothing'} new"
    if partly:
        new = f"not searched whole; {counts['new']} new found"
    said = f"{new}, {counts['gone']} gone, {counts['known']} known"
    unsure = counts["unsure_new"] + counts["unsure_gone"]
    extra = {
        "no longer declared": counts["dropped"],
        "not counted as mended": counts["hidden"],
        "not counted": unsure,
    }
    return said + "".join(f", {count} {words}" for words, count in extra.items() if count)
