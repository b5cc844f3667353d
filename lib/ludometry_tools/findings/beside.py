"""Each place at which a story breaks the bible beside it, and what that bible names in vain."""

from collections.abc import Iterator

from ludometry.base.words import clipped, code, listed, quoted, settings
from ludometry.measures.dissonance import Declaration, Dissonance
from ludometry.spec.hints import closest

from ..played.audit import Break
from .bible import AT, BROKEN, LACKING, says
from .facts import StoryFacts
from .guesses import resting_on
from .model import Finding, distinct


def broken(result: Dissonance, facts: StoryFacts) -> list[Finding]:
    """The soonest broken come first."""
    soonest = sorted(result.broken, key=lambda d: len(d.path or ()))
    audits = [(d, d._audit[1]) for d in soonest if d._audit]
    return distinct(
        resting_on(_broken(facts, d, one), audit.guesses.get(one.offence, ()), facts)
        for d, audit in audits
        for one in audit.breaks
    )


def _broken(facts: StoryFacts, d: Declaration, found: Break) -> Finding:
    (watched, node, words, step, place), path, answers = found
    last = step or facts.outline.option_of(path[-1] if path else "")
    said = quoted(words) if d.kind == "lore" else facts.option(step) if step else ""
    state = f", with `{settings(dict(answers))}`" if answers else ""
    if d.kind == "lore":
        title = f"A fact comes out before it is known: {said}"
        detail = (
            f"The fact is known only when `{watched.condition}`. This playthrough comes to those"
            f" words in {code(node)}{state}. Guard them with that condition, or reword them."
        )
        mark = f"Gives away {d.id}, which is not yet known"
    elif d.kind == "rule":
        how = (
            f"enters {code(watched.enters)}"
            if watched.enters
            else f"meets the tag {code(watched.forbids or '')}"
        )
        title = f"The {d.id} rule is broken " + (f"by {said}" if step else f"in {node}")
        detail = f"This playthrough {how}{state}. " + (
            "The rule allows no exception, so close that way or change the rule."
            if watched.condition == "false"
            else f"Guard the way there with `{watched.condition}`, or change the rule."
        )
        mark = f"Breaks the {d.id} rule"
    else:
        known = last in facts.outline.options
        title = f"The variable {d.id} leaves its range " + (
            f"at {facts.option(last)}" if known else "from the start"
        )
        mark = settings(dict(answers))
        detail = (
            f"This playthrough ends with `{mark}`. Soften a change on the way, or widen the range."
        )
    by_step = step or (d.kind == "domain" or facts.spec and watched.enters) and last
    places = (
        (place,) if place else facts.places(*(("option", by_step) if by_step else ("node", node)))
    )
    # A range is one thing to mend, wherever it is left.
    where = (
        facts.outline.keys.get(by_step, by_step)
        if by_step
        else f"{node} {clipped(words, 60)}".strip()
    )
    subject = f"{d.kind} {d.id}"
    id = BROKEN + subject + ("" if d.kind == "domain" else AT + where)
    return Finding(
        "fault",
        "declaration",
        subject,
        title,
        says(d) + detail,
        path,
        # A line is read after the last step, and so must not be hidden by a mark on that step.
        mark if by_step else "",
        id=id,
        places=places,
    )


def missing(result: Dissonance) -> Iterator[Finding]:
    for d in result.declarations:
        if d._audit is None or not d.missing:
            continue
        watched, lacking = d._audit[0], d._audit[1].missing
        guesses = [code(near) for m in lacking if (near := closest(m.name, m.known))]
        kind = "range for" if d.kind == "domain" else d.kind
        blind = any(m.blinds for m in lacking)
        outcome = (
            "It cannot be judged without that."
            if blind
            else "What cannot occur cannot break it, and so proves nothing."
        )
        fix = f"Did you mean {listed(guesses, 3, 'or')}?" if guesses else "Check the spelling."
        yield Finding(
            "warning",
            LACKING,
            f"{d.kind} {d.id}",
            f"The story does not have {listed(d.missing, 3)}",
            f"The bible's {kind} {code(d.id)} names it. {outcome} {fix}",
            places=tuple(filter(None, [watched.place])),
        )
