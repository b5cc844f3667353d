"""A finding: one thing that a designer should know, and the play that shows it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from ..base.words import listed, some
from ..kernel.battle import Battle
from ..kernel.playable import Path

Severity: TypeAlias = Literal["fault", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)


@dataclass(frozen=True)
class Finding:
    """One thing that a report found, in a `title` and a few sentences of `detail`.

    A `fault` is something that the game cannot be meant to do, a `warning` something that it
    probably is not, and a `note` something that may be deliberate. `topic` and `subject` say what
    it is about, and are the same in two versions of a game that share the finding. A story's
    finding may have a `path` for `replay`, and a deck's a `battle`.

    >>> lost = lm.load_story({
    ...     "start": "fork", "endings": [{"id": "home"}],
    ...     "dialogue": [{"id": "fork", "options": [{"to": "inn"}, {"to": "bog"}]},
    ...                  {"id": "inn", "ending": "home"}, {"id": "bog"}]})
    >>> worst = lm.report(lost, walks=10).findings[0]
    >>> worst.severity, worst.topic, worst.subject, worst.path
    ('fault', 'dead end', 'bog', ('fork.2',))
    """

    severity: Severity
    topic: str
    subject: str
    title: str
    detail: str
    path: Path | None = field(default=None, repr=False)
    #: A few words for the last step of the path, if that step is the trouble, or for the battle.
    mark: str = field(default="", repr=False)
    battle: Battle | None = field(default=None, repr=False)
    #: How many walks or expeditions showed it, if it rests on a sample; None if it is exact.
    seen: int | None = field(default=None, repr=False)


def worst_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """By severity, and otherwise in the order given."""
    return tuple(sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity)))


def summary(findings: Iterable[Finding]) -> str:
    """`2 faults and 1 note`."""
    counts = Counter(finding.severity for finding in findings)
    found = [some(counts[severity], severity) for severity in SEVERITIES if counts[severity]]
    return listed(found) if found else "no findings"
