"""Which of a story's declarations its own rules can break, and which walks do break them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ludometry_tools.bible.assertions import Assertion, assertions_in
from ludometry_tools.bible.claims import Claims
from ludometry_tools.played.audit import Audit, audited, breaks_in
from ludometry_tools.played.space import space_of

from ..base.kinds import need
from ..base.shares import permille
from ..base.words import listed
from ..engine.abilities import spec_of
from ..engine.limits import Limits
from ..engine.search.goals import Goal
from ..engine.search.witness import each_witness, witnesses
from ..engine.walks.fast_player import FastPlayer
from ..engine.walks.sampling import playable
from ..kernel.declarations import DeclarationKind
from ..kernel.playable import Path, Playable, Walk
from ..kernel.threshold import default_threshold, warns
from ..kernel.walks import Sample
from ..spec.bible import Bible
from ..spec.story import Story
from .states import DEFAULT_LIMITS, budgeted

#: The size of a sample that is taken for what the search of a spec left undecided.
_STEPS = 20_000


@dataclass(frozen=True)
class Declaration:
    """Something the bible says, and whether it is `kept`, `broken` or `undecided`.

    A broken one has a shortest `path` that ends with the offending step. `reason` says why the
    search stopped early: the declaration is then undecided, or its path may not be the shortest.
    `missing` has whatever it names that is nowhere in the story.
    """

    kind: DeclarationKind
    id: str
    text: str
    status: Literal["kept", "broken", "undecided"]
    path: Path | None = None
    reason: str | None = None
    missing: tuple[str, ...] = field(default=(), repr=False)
    #: For one from a bible of its own, all that is known of it.
    _audit: tuple[Assertion, Audit] | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Dissonance:
    """The verdict on each declaration of a story, and the figures that follow from them."""

    declarations: tuple[Declaration, ...]

    @property
    def broken(self) -> tuple[Declaration, ...]:
        """The declarations shown to be broken."""
        return tuple(d for d in self.declarations if d.status == "broken")

    @property
    def undecided(self) -> tuple[Declaration, ...]:
        """The declarations that the search could not settle within its limits."""
        return tuple(d for d in self.declarations if d.status == "undecided")

    @property
    def base(self) -> int:
        """The number of declarations."""
        return len(self.declarations)

    def count(self, kind: DeclarationKind) -> int:
        """The number of declarations of one kind: `domain`, `rule`, `lore` or `stance`."""
        return sum(d.kind == kind for d in self.declarations)

    @property
    def residual(self) -> int | None:
        """The number broken; None while any is undecided."""
        return None if self.undecided else len(self.broken)

    @property
    def rate(self) -> int | None:
        """The residual in permille of the base; 0 where nothing is declared."""
        return None if self.residual is None else permille(self.residual, self.base)

    @property
    def threshold(self) -> int:
        """The default threshold for this base."""
        return default_threshold(self.base)

    def warns(self, threshold: int | None = None) -> bool | None:
        """Whether the residual is above a threshold; None if that hangs on what is undecided."""
        threshold = self.threshold if threshold is None else threshold
        at_least = warns(len(self.broken), threshold)
        at_most = warns(len(self.broken) + len(self.undecided), threshold)
        return at_least if at_least == at_most else None


def dissonance(
    story: Story | Playable,
    limits: Limits = DEFAULT_LIMITS,
    *,
    bible: Bible | None = None,
    sample: Sample | None = None,
) -> Dissonance:
    """Check every declaration of a story, and of a `bible` beside it, against every playthrough.

    What the search leaves undecided is looked for in a `sample`, or in one taken for the purpose.

    >>> result = lm.dissonance(lm.load_story())
    >>> {d.id: d.path[-1] for d in result.broken}["curfew"]
    'curfew.ropewalk'
    >>> purse = lm.load_bible({"ranges": {"coins": [0, 5]}})
    >>> lm.dissonance(lm.load_ink(), bible=purse).residual
    1
    """
    watched, spec = _watched(story, bible), spec_of(story)
    if spec is not None:
        return Dissonance(tuple(_of_spec(spec, watched, budgeted(spec, limits), sample)))
    need("limits", limits)
    audits = audited(playable(story), watched, limits, sample.walks if sample else None)
    return Dissonance(tuple(_verdict(each, audit) for each, audit in audits.items()))


def _watched(story: Story | Playable, bible: Bible | None) -> list[Assertion]:
    if bible is None:
        need("spec", spec_of(story) or story, "Any other story needs a bible, from lm.load_bible")
        return []
    need("bible", bible)
    return list(assertions_in(bible))


def _of_spec(
    story: Story, watched: Sequence[Assertion], limits: Limits, sample: Sample | None
) -> Iterator[Declaration]:
    claims = Claims(story, watched)
    rules = claims.rules
    goals = [[Goal(*test, rules.variables) for test in c.tests.items()] for c in claims.all]
    asked = [[] if c.false_at_start else some for c, some in zip(claims.all, goals, strict=True)]
    answers = witnesses(rules, asked, limits)
    paths = {n: tuple(m.step for m in a.path) for n, a in enumerate(answers) if a.path is not None}
    paths |= {n: () for n, claim in enumerate(claims.all) if claim.false_at_start}
    if undecided := {n for n, a in enumerate(answers) if a.cut_short and n not in paths}:
        paths |= claims.shortest_in(sample.walks if sample else _some_walks(story), undecided)
    for n, (kind, id, text, *_) in enumerate(claims.own):
        reason = answers[n].cut_short
        status = "broken" if n in paths else "undecided" if reason else "kept"
        yield Declaration(kind, id, text, status, paths.get(n), reason)  # type: ignore[arg-type]
    numbers = {each: n for n, each in enumerate(claims.beside, len(claims.own))}
    for each in watched:
        audit = Audit(missing=claims.missing[each])
        if (number := numbers.get(each)) is not None:
            audit.reason, found = (
                answers[number].cut_short,
                [paths[number]] if number in paths else [],
            )
            if found and each.kind != "domain":
                others = [goal for goal in goals[number] if (goal.move.step,) != found[0][-1:]]
                found += filter(None, each_witness(rules, others, limits).values())
            audit.breaks = [one for path in found for one in claims.breaks(each, path)]
        yield _verdict(each, audit)


def _some_walks(story: Story) -> Iterator[Walk]:
    game, steps = FastPlayer(story), 0
    for walk in game.random_walks(game.seed, game.step_limit):
        yield walk
        if (steps := steps + len(walk.path) + 1) > _STEPS:
            break


def _verdict(each: Assertion, audit: Audit) -> Declaration:
    found = Declaration(each.kind, each.id, each.text, "kept", None, audit.reason)
    found = replace(found, missing=tuple(map(str, audit.missing)), _audit=(each, audit))
    if unknown := [str(missing) for missing in audit.missing if missing.blinds]:
        return replace(found, status="undecided", reason=f"the story lacks {listed(unknown)}")
    if audit.breaks:
        return replace(found, status="broken", path=audit.breaks[0].path)
    return replace(found, status="undecided") if audit.reason else found


class Breach(NamedTuple):
    """How many `walks` broke a declaration, and the number, from 1, of the first that did."""

    kind: DeclarationKind
    id: str
    walks: int
    first_walk: int | None


def breaches(
    story: Story | Playable, sample: Sample, *, bible: Bible | None = None
) -> tuple[Breach, ...]:
    """For each declaration of a story or of its `bible`, count the walks of a sample that break it.

    A walk counts once however often it offends, and not at all if it was only offered the step.
    A count of 0 does not show that a declaration is kept; `dissonance` can.

    >>> story = lm.load_story()
    >>> found = lm.breaches(story, lm.sample(story, 3, "deterministic"))
    >>> {breach.id: breach.walks for breach in found if breach.kind == "rule"}
    {'curfew': 3, 'crypt': 0, 'flame': 0, 'helm': 0}
    """
    watched, spec = _watched(story, bible), spec_of(story)
    need("sample", sample)
    offenders: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    claims = spec and Claims(spec, watched)
    if claims:
        for number, walk in enumerate(sample.walks, 1):
            for index, _ in claims.broken_along(walk.path):
                offenders[claims.all[index][:2]].add(number)
    else:
        space = space_of(playable(story), watched)
        for number, walk in enumerate(sample.walks, 1):
            for each in (found.offence.watched for found in breaks_in(space, walk)):
                offenders[each.kind, each.id].add(number)
    named = [(each.kind, each.id) for each in (*(claims.own if claims else ()), *watched)]
    return tuple(
        Breach(*key, len(offenders[key]), min(offenders[key], default=None)) for key in named
    )
