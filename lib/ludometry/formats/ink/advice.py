"""What the author of an ink story should know about a sample of it."""

from collections import Counter
from collections.abc import Iterable

from ...base.checks import Check, soft
from ...kernel.playable import Walk
from ...kernel.walks import Sample
from .endings import UNNAMED, Naming
from .story import InkStory

_SHOWN = 5


def ink_checks(story: InkStory, sample: Sample) -> tuple[Check, ...]:
    """The soft checks that are special to ink: endings told apart and named, and no warnings.

    A failed check says what to try. Those on endings are left out if no walk reached one.

    >>> story = lm.load_ink()
    >>> all(check.passed for check in lm.ink_checks(story, lm.sample(story, 50)))
    True
    """
    ended = [walk for walk in sample.walks if walk.ending is not None]
    naming, checks = story.setup.naming, []
    if ended and not any(walk.path or walk.closing for walk in sample.walks):
        advice = "Begin it with a divert to its first knot (-> KNOT), or give --start KNOT"
        checks.append(soft("the story begins", False, f"it ends with no text or choice. {advice}"))
    # Tags and knots list the endings, so that one never reached has a warning of its own.
    elif len(ended) > 1 and naming.tag is None and not naming.knots:
        checks.append(_told_apart(story, ended))
    if ended and naming != Naming() and not naming.line:
        places = Counter(walk.node for walk in ended if walk.ending == UNNAMED)
        evidence = f"{places.total()} walks count as {UNNAMED}; they ended in {_some(places)}"
        checks.append(soft("every ending has a name", not places, evidence if places else ""))
    heard = Counter(warning for walk in sample.walks for warning in walk.warnings)
    warnings = "; ".join(
        f"{n} of {len(sample)} walks: {text}" for text, n in heard.most_common(_SHOWN)
    )
    checks.append(soft("ink gives no warning in play", not heard, warnings))
    if story.warnings:
        checks.append(soft("the compiler gives no warning", False, _some(story.warnings, " ")))
    return tuple(checks)


def _told_apart(story: InkStory, ended: list[Walk]) -> Check:
    claim, first = "the endings can be told apart", ended[0]
    if any(walk.ending != first.ending for walk in ended):
        return soft(claim, True)
    lines = {walk.closing for walk in ended}
    found = f"all {len(ended)} walks that ended count as {first.ending}"
    if len(lines) > 1:
        found += f", though they have {len(lines)} different closing lines"
    elif first.closing:
        found += f" and share one closing line, “{first.closing}”"
    ways = ["by that line (--ending-line)"] if len(lines) > 1 else []
    knots = _forks(story, ended)
    ways += [
        "by the knots that lead there "
        f"({' '.join(f'--ending-knot {knot}' for knot in knots or ['KNOT'])})",
        "by a variable (--ending-variable NAME)",
        "or by a tag such as `# ending: rescued` in each (--ending-tag ending)",
    ]
    return soft(
        claim, False, f"{found}. If the story has more endings, split them {', '.join(ways)}"
    )


def _forks(story: InkStory, ended: list[Walk]) -> list[str]:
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


def ink_notes(story: InkStory, sample: Sample) -> tuple[str, ...]:
    """Caveats to print beside the results of a sample of ink. They are not warnings.

    >>> story = lm.load_ink()
    >>> "may be missing" in lm.ink_notes(story, lm.sample(story, 50))[0]
    True
    """
    bound = "An ending that no walk reached may be missing from the count and from the upper bound."
    entered = {node for walk in sample.walks for node in walk.passed}
    if unseen := [node for node in story.survey.final_nodes() if node not in entered]:
        bound += f" No walk entered {_some(unseen)}, where the story can END."
    notes, setup = [bound], story.setup
    if capped := sum(
        len(w.path) >= sample.step_limit for w in sample.walks if w.outcome == "step_limit"
    ):
        notes.append(
            f"{capped} of {len(sample)} walks were still going at the limit of {sample.step_limit} "
            "choices (--step-limit), so endings that take longer are under-counted."
        )
    cut = any(w.outcome == "step_limit" and len(w.path) < sample.step_limit for w in sample.walks)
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
            f"These external functions have no fallback, and did nothing: {_some(setup.idle)}."
        )
    return tuple(notes)


def _some(names: Iterable[str], separator: str = ", ") -> str:
    names = list(names)
    more = f" and {len(names) - _SHOWN} more" if len(names) > _SHOWN else ""
    return separator.join(names[:_SHOWN]) + more
