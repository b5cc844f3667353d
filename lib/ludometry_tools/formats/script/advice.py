"""What the author of a script should know about a sample of it."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from ludometry.base.words import code, listed, spelt
from ludometry.engine.analysis.control_flow import Const, Op, Term, parts, reads
from ludometry.engine.analysis.interpretation import COMPARISONS
from ludometry.kernel.playable import Walk

from ...findings.entries import unlinked
from ...findings.facts import StoryFacts
from ...findings.model import Finding, Verdict
from ...played.entries import STOPPED
from .naming import UNNAMED, Naming
from .program import OURS, Program
from .setup import Setup

_SHOWN = 5
_FINAL = re.compile(r"(?i:ending|finale|(?<![a-z])end(?![a-z]))|End(?![a-z])|结局")


def verdicts(program: Program, setup: Setup, facts: StoryFacts) -> Iterator[Verdict]:
    ended = [walk for walk in facts.sample.walks if walk.ending is not None]
    if setup.naming == Naming() and len(facts.endings.counts) == 1 and any(w.path for w in ended):
        flags, last = _ways_to_name(program, facts, ended[0]), ended[0]
        if flags or last.ending != STOPPED and not unlinked(facts):
            found = Finding(
                "note",
                "naming",
                "the endings can be told apart",
                "Every walk that ended counts as one ending",
                f"It is {code(last.ending or '')}. If the story has more, name them with"
                f" `--ending-{program.nouns['node']}`, `--ending-variable` or `--ending-line`.",
                places=facts.places("node", last.node),
                flags=flags,
                marginal=True,
            )
            yield Verdict(found.subject, [found], f"every walk ends in {last.ending}", True)
    elif nodes := Counter(walk.node for walk in ended if walk.ending == UNNAMED):
        evidence = (
            f"{nodes.total()} walks count as {UNNAMED}; they ended in {listed(nodes, _SHOWN)}"
        )
        title, places = "Some walks end with no named ending", facts.places("node", *nodes)
        claim = "every ending has a name"
        found = Finding(
            "warning", "naming", claim, title, f"{evidence}.", seen=nodes.total(), places=places
        )
        yield Verdict(claim, [found], evidence, True)


def _ways_to_name(program: Program, facts: StoryFacts, last: Walk) -> tuple[str, ...]:
    """A guess: nodes that sound like endings, what the last node tests, or the ways into it."""
    flag, nodes = f"--ending-{program.nouns['node']}", facts.outline.nodes
    if unlinked(facts):
        return ()
    if last.ending == STOPPED:
        return tuple(word for node in nodes if _FINAL.search(node) for word in (flag, node))
    tests = (e.code for e in program.code if e.kind == "test" and e.node == last.node and e.code)
    tested = [name for test in tests for name in reads(test.term) if name[0] != OURS]
    forks = _forks(facts, last.node)
    if tested and not any(map(_FINAL.search, forks)):
        return "--ending-variable", tested[0]
    return tuple(word for node in forks for word in (flag, node))


def _forks(facts: StoryFacts, last: str) -> list[str]:
    """The nearest nodes before the last one that some walks enter and some do not."""
    before, seen = {last}, set[str]()
    while before:
        seen |= before
        before = {source for node in before for source in facts.ways_in.get(node, ())} - seen
        if forks := sorted(node for node in before if 0 < facts.entered(node) < len(facts.sample)):
            return forks if 1 < len(forks) <= 2 * _SHOWN else []
    return []


def settling(name: str, start: object, tests: Iterable[Term]) -> tuple[str, ...]:
    """The flags that give a variable its `start`, if it has one, and values to turn some tests."""
    values = dict.fromkeys(value for test in tests for value in _telling(name, start, test))
    told = [value for value in values if value is not None][:_SHOWN]
    return tuple(word for value in told for word in ("--set", f"{name}={spelt(value)}"))


def _telling(name: str, start: object, term: Term) -> Iterator[object]:
    yield start
    truths = (p.args for p in parts(term) if isinstance(p, Op) and p.name in ("and", "or", "not"))
    if isinstance(start, bool) or start is None and name in (term, *chain(*truths)):
        yield from (True, False)
        return
    for part in parts(term):
        if isinstance(part, Op) and part.name in COMPARISONS and name in part.args:
            other = part.args[part.args[0] == name]
            if isinstance(other, int):
                yield from (other, other + (part.name in (">", "<=")) - (part.name in ("<", ">=")))
            elif isinstance(other, Op) and other.name == "number" and len(other.args) == 1:
                with suppress(AttributeError, OverflowError, ValueError):
                    value = float(other.args[0].value)  # type: ignore[union-attr]
                    yield from (math.floor(value), value, math.floor(value) + 1)
            elif isinstance(other, Const):
                yield other.value
