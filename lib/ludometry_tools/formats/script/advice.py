"""Advice on a script's flags: which values to give its variables."""

from collections.abc import Iterable, Iterator

from ludometry.base.words import code, listed, some
from ludometry.engine.analysis.control_flow import Const, Op, Term, logical_operands, parts
from ludometry.engine.analysis.interpretation import COMPARISONS

from ...findings.facts import StoryFacts
from ...findings.model import Finding
from ..advice import SHOWN
from ..given import assignments
from .program import Program
from .values import SCALARS

#: What to add to the bound of a comparison, for a value on its other side.
_OTHER_SIDE = {">": 1, "<=": 1, "<": -1, ">=": -1}
#: How the reason for a doubt begins, if it is about a variable that outlasts a playthrough.
FIRST_PLAYTHROUGH = "walks are first playthroughs"


def later_playthroughs(facts: StoryFacts) -> Iterator[Finding]:
    """A note on what no walk saw beyond a test of a variable that outlasts a playthrough."""
    doubts = [doubt for doubt in facts.explored.doubts if doubt.why.startswith(FIRST_PLAYTHROUGH)]
    unseen = (item.id for item in facts.coverage.of("node", "unseen"))
    if nodes := [node for node in unseen if any(d.ahead(("node", node)) for d in doubts)]:
        doubts = [doubt for doubt in doubts if "=VALUE" not in doubt.flags[1]] or doubts
        names = listed((code(doubt.flags[1].partition("=")[0]) for doubt in doubts), SHOWN, "or")
        endings = [node for node in nodes if node in facts.endings.unsampled]
        yield Finding(
            "note",
            "later playthrough",
            "",
            f"{some(len(endings or nodes), 'ending' if endings else 'label')} may need a later"
            " playthrough",
            f"These figures are for a first playthrough, and {listed(endings or nodes)} may need"
            f" another value of {names}. Add `--set` to measure that.",
            places=doubts[0].places,
            flags=tuple(flag for doubt in doubts for flag in doubt.flags),
        )


def later_values(name: str, program: Program) -> tuple[str, ...]:
    """The flags for a later playthrough. If the tests tell several apart, all are asked for."""
    start, values = program.store.get(name), []
    if type(start) in SCALARS:
        tests = (each.term for each in program.codes())
        found = {value for test in tests for value in _boundary_values(name, None, test)}
        values = sorted(found - {None, start or False}, key=str)
    every = [False if start is None else start, *values]
    return assignments("--set", {name: every if values[1:] else values or ["VALUE"]})


def settling(name: str, start: object, tests: Iterable[Term]) -> tuple[str, ...]:
    """The flags that give a variable its `start`, if it has one, and values to turn some tests."""
    values = dict.fromkeys(value for test in tests for value in _boundary_values(name, start, test))
    told = [value for value in values if value is not None][:SHOWN]
    return assignments("--set", {name: told})


def _boundary_values(name: str, start: object, term: Term) -> Iterator[object]:
    """Values of a variable on both sides of each comparison with it in a test."""
    yield start
    is_truth = name == term or any(name in logical_operands(part) for part in parts(term))
    if isinstance(start, bool) or start is None and is_truth:
        yield from (True, False)
        return
    for part in parts(term):
        if isinstance(part, Op) and part.name in COMPARISONS and name in part.args:
            other, side = (part.args[1], 1) if part.args[0] == name else (part.args[0], -1)
            if isinstance(other, int):
                yield from (other, other + side * _OTHER_SIDE.get(part.name, 0))
            elif isinstance(other, Const):
                yield other.value
