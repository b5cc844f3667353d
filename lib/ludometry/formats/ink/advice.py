"""What the author of an ink story should know about a sample of it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...base.words import clipped, listed, quoted
from ...findings import stops
from ...findings.facts import StoryFacts
from ...findings.model import Finding, Severity, Verdict, distinct
from ...kernel.playable import Walk
from ...kernel.walks import Sample
from .complaints import RAN_OUT
from .endings import UNNAMED, Naming
from .prepared import Prepared

_SHOWN = 5
#: What ink's compiler and its runtime say of one and the same fault.
_LOOSE_END = "loose end"


def verdicts(story: Prepared, facts: StoryFacts) -> Iterator[Verdict]:
    """Those on endings are left out if no walk reached one."""
    sample, naming = facts.sample, story.setup.naming
    ended = [walk for walk in sample.walks if walk.ending is not None]

    def verdict(claim: str, evidence: str, severity: Severity, title: str, **more: Any) -> Verdict:
        detail = f"{evidence[:1].upper()}{evidence[1:]}."
        more.setdefault("places", facts.home)
        found = Finding(severity, "naming", claim, title, detail, **more)
        return Verdict(claim, [found] if evidence else [], evidence, bool(evidence))

    if ended and not any(walk.path or walk.closing for walk in sample.walks):
        advice = "Begin it with a divert to its first knot (-> KNOT), or give --start KNOT"
        evidence = f"it ends with no text or choice. {advice}"
        yield verdict("the story begins", evidence, "warning", "The story ends before it begins")
    # Tags and knots list the endings, so that one never reached has a warning of its own.
    elif len(ended) > 1 and naming.tag is None and not naming.knots:
        claim, title = "the endings can be told apart", "Every walk that ended counts as one ending"
        yield verdict(claim, _alike(story, ended), "note", title, marginal=True)
    if ended and naming != Naming() and not naming.line:
        nodes = Counter(walk.node for walk in ended if walk.ending == UNNAMED)
        evidence = (
            f"{nodes.total()} walks count as {UNNAMED}; they ended in {listed(nodes, _SHOWN)}"
        )
        yield verdict(
            "every ending has a name",
            evidence if nodes else "",
            "warning",
            "Some walks end with no named ending",
            seen=nodes.total(),
            places=facts.places("node", *nodes),
        )
    heard = stops.warnings(facts)
    counts = (f"{f.seen} of {len(sample)} walks: {f.subject}" for f in heard[:_SHOWN])
    yield Verdict("ink gives no warning in play", heard, "; ".join(counts))
    if story.warnings:
        found = distinct(_compiler(story, facts, warning) for warning in story.warnings)
        yield Verdict("the compiler gives no warning", found, " ".join(story.warnings[:_SHOWN]))


def _compiler(story: Prepared, facts: StoryFacts, warning: str) -> Finding:
    words, place = (
        getattr(warning, "words", warning),
        story.places.beside(getattr(warning, "place", None)),
    )
    above = [
        (start.line, node)
        for node in facts.outline.nodes
        if place and (start := facts.locate("node", node)) and start.file == place.file
        if (start.line or 0) <= (place.line or 0)
    ]
    node = max(above)[1] if above else ""
    # The compiler's own words may name a line, which an edit above it would change.
    subject = ": ".join(filter(None, [node, re.sub(r"(?i)\bline \d+( of \S+)?", "line …", words)]))
    met = (e.id for e in stops.errors(facts) if e.id.startswith(f"error: {node}: {RAN_OUT}"))
    return Finding(
        "warning",
        "compiler",
        subject,
        f"The compiler warns: {words}",
        "The story was compiled all the same.",
        places=(place,) if place else facts.home,
        cause=next(met, "") if _LOOSE_END in words else "",
    )


def _alike(story: Prepared, ended: list[Walk]) -> str:
    """How to tell the endings apart, if every walk has the same one."""
    first = ended[0]
    if any(walk.ending != first.ending for walk in ended):
        return ""
    lines = {walk.closing for walk in ended}
    found = f"all {len(ended)} walks that ended count as {first.ending}"
    if len(lines) > 1:
        found += f", though they have {len(lines)} different closing lines"
    elif first.closing:
        found += f" and share one closing line, {quoted(clipped(first.closing))}"
    ways = ["by that line (--ending-line)"] if len(lines) > 1 else []
    knots = _forks(story, ended)
    ways += [
        "by the knots that lead there "
        f"({' '.join(f'--ending-knot {knot}' for knot in knots or ['KNOT'])})",
        "by a variable (--ending-variable NAME)",
        "or by a tag such as `# ending: rescued` in each (--ending-tag ending)",
    ]
    return f"{found}. If the story has more endings, split them {', '.join(ways)}"


def _forks(story: Prepared, ended: list[Walk]) -> list[str]:
    """Knots that lead to the closing one and that some walks enter and some do not."""
    entered = Counter(node for walk in ended for node in walk.passed)
    before, seen = {ended[0].node}, set[str]()
    while before:
        seen |= before
        before = {a for a, b in story.links if b in before and a in story.survey.nodes} - seen
        forks = [
            node for node in story.outline.nodes if node in before and entered[node] < len(ended)
        ]
        if forks:
            return forks if 1 < len(forks) <= 2 * _SHOWN else []
    return []


def notes(story: Prepared, sample: Sample) -> tuple[str, ...]:
    bound = "An ending that no walk reached may be missing from the count and from the upper bound."
    entered = {node for walk in sample.walks for node in walk.passed}
    if unseen := [node for node in story.survey.final_nodes() if node not in entered]:
        bound += f" No walk entered {listed(unseen, _SHOWN)}, where the story can END."
    notes, setup = [bound], story.setup
    full, cut = stops.cut_off(sample)
    if capped := len(full):
        notes.append(
            f"{capped} of {len(sample)} walks were still going at the limit of {sample.step_limit} "
            "choices (--step-limit), so endings that take longer are under-counted."
        )
    if cut or len(sample) < sample.requested:
        done = "part of the first" if cut else len(sample)
        notes.append(
            f"Time ran out (--seconds) after {done} of {sample.requested} walks. "
            "A faster machine would make the same walks, and then more."
        )
    if setup.start is not None:
        notes.append(
            f"Walks start at {setup.start}, so what comes before it counts as never reached."
        )
    if setup.idle:
        notes.append(
            "These external functions have no fallback, and did nothing:"
            f" {listed(setup.idle, _SHOWN)}."
        )
    return tuple(notes)
