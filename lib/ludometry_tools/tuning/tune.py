"""`tune`: its arguments, the knobs that they allow, and the proposals that a search gives."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from ludometry.base.errors import InputError, Problem
from ludometry.base.words import names
from ludometry.base.work import SECOND, Budget, out_of_time
from ludometry.engine.abilities import main_file
from ludometry.engine.limits import DEFAULT_LIMITS, Limits
from ludometry.kernel.playable import Playable
from ludometry.spec.bible import Bible
from ludometry.spec.deck import Deck
from ludometry.spec.hints import did_you_mean
from ludometry.spec.story import Story
from ludometry.spec.values import FrozenDict

from .decks import TunableDeck
from .knobs import Knob
from .patches import changes, patched
from .proposals import Proposal, Tuning
from .search import LOOKING, MOST_EDITS, WORK, BeamSearch, Candidate, CutShort, size_of
from .stories import TunableStory
from .targets import parsed
from .tunable import Tunable

_ROLES = {"condition": "conditions", "effect": "effects", "start": "starts", "weight": "weights"}
#: How many of the nearest are looked into, for one that does no harm.
_NEAREST = 4


def tune(
    game: Story | Deck | Playable,
    targets: str | Iterable[str] | Mapping[str, float],
    *,
    within: float = 10,
    vary: str | Iterable[str] = (),
    keep: str | Iterable[str] = (),
    seconds: float | None = None,
    offers: int = 3,
    seed: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
    bible: Bible | None = None,
    encounters: int | None = None,
    step: int | None = None,
    runs: int | None = None,
) -> Tuning:
    """Look for the smallest edits that bring a game to some targets, and add no fault or warning.

    A target is in permille, as in `"truth=150"`, which is met `within` so much either way, or
    `"truth>=150"`. It names a story's ending, or a deck's `win` rate or `dead` share under its
    policy. `vary` and `keep` pick out what may be touched: variables, nodes, steps or fields.
    A story also takes `limits` and a `bible`, and a deck the arguments of `expeditions`. A game
    that meets its targets already gets one proposal, with no changes. The search stops
    after about a minute's counted work. `seconds` stops it by the clock, or allows it more.

    >>> found = lm.tune(lm.load_renpy(), "family>=150", vary="guard")
    >>> found.proposals[0].changes[0].after.strip()
    'if trust >= 1:'
    """
    if not (0 <= within <= 1000 and (seconds is None or seconds > 0) and offers >= 1):
        raise ValueError("within must be from 0 to 1000, and seconds and offers more than 0")
    clock = Budget(math.inf, seconds, effort=(seconds or 0) * SECOND / WORK)
    with TemporaryDirectory() as folder, clock:
        tunable = (
            TunableDeck(game, seed, runs, encounters=encounters, step=step)
            if isinstance(game, Deck)
            else TunableStory(game, seed, limits, bible, folder)
        )
        budgets = Budget(WORK * LOOKING, seconds and seconds * LOOKING), Budget(WORK)
        main = Path(main_file(game, next(iter(tunable.texts))))
        written = (
            [f"{n}={v}" for n, v in targets.items()] if isinstance(targets, Mapping) else targets
        )
        allowed = _allowed(tunable, names(vary), names(keep), str(main))
        wanted = parsed(names(written), within, tunable.names, tunable.noun, str(main))
        knobs = [knob for knob in tunable.ranked([t.name for t in wanted]) if knob in allowed]
        search = BeamSearch(tunable, knobs, wanted, *budgets)
        return _result(tunable, search, main, offers)


def _names(knob: Knob) -> Iterator[str]:
    """The names by which `vary` and `keep` can pick out a knob."""
    snippet = knob.snippet
    yield from knob.variables | snippet.names
    if snippet.role in _ROLES:
        yield _ROLES[snippet.role]
    yield f"{Path(snippet.place.file).name}:{snippet.place.line}"


def _allowed(tunable: Tunable, vary: Sequence[str], keep: Sequence[str], source: str) -> set[Knob]:
    knobs = tunable.knobs
    called = {knob: set(_names(knob)) for knob in knobs}
    every, problems = sorted(set[str]().union(*called.values())), []

    def picked(flag: str, patterns: Sequence[str]) -> set[Knob]:
        found = set[str]()
        for pattern in patterns:
            own = [n for n in every if n == pattern or fnmatchcase(n, pattern.removeprefix("$"))]
            found.update(own)
            if not (own or (flag == "keep" and pattern in tunable.places)):
                fix = did_you_mean(pattern, [name for name in every if ":" not in name])
                problems.append(Problem(flag, f"{pattern!r} fits nothing that can be edited", fix))
        return {knob for knob in knobs if called[knob] & found}

    allowed = (picked("vary", vary) if vary else set(knobs)) - picked("keep", keep)
    if problems:
        raise InputError(source, problems)
    return allowed


def _result(tunable: Tunable, search: BeamSearch, main: Path, offers: int) -> Tuning:
    def proposal(each: Candidate) -> Proposal:
        figures, trials, intervals, _ = each.measured
        return Proposal(
            tuple(changes(tunable.texts, each.edits)),
            len(each.edits),
            FrozenDict({**figures, **{t.name: figures.get(t.name, 0.0) for t in search.targets}}),
            intervals and FrozenDict(intervals),
            trials,
            tuple(replace(finding, places=()) for finding in each.harm or ()),
            each.game if isinstance(each.game, Story | Deck) else None,
            {**tunable.texts, **patched(tunable.texts, each.edits)},
            main,
        )

    first = Candidate(frozenset(), tunable.original, tunable.measured(tunable.original), ())
    before, targets = proposal(first), tuple(search.targets)
    if not search.miss(first.measured):
        return Tuning(targets, before, (before,), (), None, 0, not out_of_time())
    found, nearest, reason = search.run(offers), None, None
    if not found and (near := _nearest(search, search.miss(first.measured))):
        if near.harm or search.miss(near.measured):
            nearest = proposal(near)
        else:
            found = [near]
    if not found:
        if not search.knobs:
            reason = "nothing that may be edited bears on it"
        elif search.cut_short:
            reason = f"the search {search.cut_short} before a harmless edit met it"
        else:
            reason = f"no set of up to {MOST_EDITS} edits that was tried meets it without harm"
    harmful = [e for e in search.confirmed.values() if e.harm and not search.miss(e.measured)]
    refused = sorted(harmful, key=lambda each: size_of(each.edits))[:offers]
    outcome = tuple(map(proposal, found)), tuple(map(proposal, refused)), nearest
    return Tuning(
        targets, before, *outcome, len(search.estimates) - 1, not search.cut_short, reason
    )


def _nearest(search: BeamSearch, miss: float) -> Candidate | None:
    """The nearest candidate that misses by less than `miss`: a harmless one, if there is any."""
    harmful = [each for each in search.confirmed.values() if each.harm]
    with suppress(CutShort):
        for number, edits in enumerate(islice(search.nearest(), _NEAREST)):
            if number and search.passed(search.budget):
                break
            if (each := search.tried(edits, True)).harm:
                harmful.append(each)
            elif search.miss(each.measured) < miss:
                return each
    nearer = (each for each in harmful if search.miss(each.measured) < miss)
    return min(nearer, key=lambda e: (search.miss(e.measured), size_of(e.edits)), default=None)
