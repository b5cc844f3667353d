"""Findings on what keeps a playthrough from an ending: errors, dead ends, loops and limits."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ludometry.base.words import code, listed, often, one_in, settings, some
from ludometry.checks.endings import (
    MessageGroup,
    by_message,
    cut_off,
    likeliest_first,
    located,
    too_short,
)
from ludometry.kernel.playable import Located, Outline, Path, Walk
from ludometry.kernel.walks import run_along
from ludometry.measures.odds import Trap, caption_of
from ludometry.spec.story import Option

from .facts import StoryFacts
from .guesses import resting_on
from .keys import FindingKey
from .model import Finding, Severity, distinct
from .reasons import limit_flag

#: A walk that was cut off is shown until it takes one option this often, or for this many steps.
_ROUNDS, _LONGEST = 3, 100
#: Where fewer walks than this met something, another sample might have none.
_FEW = 20
_WORD = re.compile(r"[^-+*/%()<>=!?^,$&|\[\]\s]+")


def state_of(condition: str, values: Mapping[str, object]) -> str:
    """The variables that a condition reads, with their values."""
    return settings(
        {name: values[name] for name in sorted(values.keys() & _WORD.findall(condition))}
    )


def trap_key(topic: str, trap: Trap) -> FindingKey:
    return FindingKey(topic, nodes=tuple(sorted(trap.nodes)))


def dead_ends(facts: StoryFacts) -> Iterator[Finding]:
    """From the exact search if there was one, and otherwise from the sample."""
    for trap in likeliest_first(facts.exact.dead_ends):
        detail = f"The story stops here with no ending in {one_in(trap.odds)}."
        yield replace(_dead_end(facts, trap.nodes[0], detail, trap.path), odds=trap.odds)
    for stop in facts.stops if facts.exact.reason else ():
        if stop.outcome == "dead_end":
            detail = f"Nothing was on offer here in {often(stop.walks, len(facts.sample))}."
            yield replace(_dead_end(facts, stop.what, detail, stop.path), seen=stop.walks)


def _dead_end(facts: StoryFacts, node: str, detail: str, path: Path) -> Finding:
    if facts.spec:
        detail += _way_on(facts, facts.spec.node(node).options, path)
    title, key = f"A dead end at {node}", FindingKey("dead end", nodes=(node,))
    places = facts.places("node", node)
    return Finding("fault", "dead end", node, title, detail, path, places=places, _key=key)


def _way_on(facts: StoryFacts, options: Sequence[Option], path: Path) -> str:
    """What a playthrough would need to get past a node of a spec."""
    if not options:
        return " The node has no options and names no ending. Give it one or the other."
    gates = list(dict.fromkeys(option.condition for option in options if option.condition))
    needs, fix = list(map(code, gates)), "Add an option with no condition"
    if any(option.once for option in options):
        needs.append("a once-only option that is not used up")
        fix += " that is not once-only"
    said = f" Going on needs {listed(needs, 5, 'or')}"
    if state := state_of(" or ".join(gates[:6]), facts.replay(path).last.values):
        said += f", and this playthrough arrives with `{state}`"
    return f"{said}. {fix}, or keep such playthroughs away."


def loops(facts: StoryFacts) -> Iterator[Finding]:
    """Loops with no way out. They are only warnings if people can do what walks cannot."""
    for trap in likeliest_first(facts.exact.loops):
        found = Finding(
            "warning" if facts.explored.doubts else "fault",
            "loop",
            "/".join(sorted(trap.nodes)),
            f"A loop with no way out: {listed(trap.nodes, 3)}",
            f"From here on, every choice stays within {listed(map(code, trap.nodes), 12)}, and no"
            f" ending can be reached. This traps {one_in(trap.odds)}. Add an option that"
            " leaves the loop, or loosen the condition on one that does.",
            _lap(facts, trap) if facts.spec else trap.path,
            "…and so on, for ever",
            places=facts.places("node", *trap.nodes),
            odds=trap.odds,
            _key=trap_key("loop", trap),
        )
        yield resting_on(found, trap.guesses, facts)


def _lap(facts: StoryFacts, trap: Trap) -> Path:
    """The way into a loop, and on until a node comes round again."""
    run, path, passed = run_along(facts.game, 0, trap.path), list(trap.path), set[str]()
    while (node := run.scene().node) not in passed:
        passed.add(node)
        path.append(run.options[0])
        run.take(0)
    return tuple(path)


def errors(facts: StoryFacts) -> list[Finding]:
    """One for each of the story's `failures`, and in their order."""
    return distinct(_error(facts, failure) for failure in facts.failures)


def _error(facts: StoryFacts, failure: MessageGroup) -> Finding:
    text, walks, searched, odds = failure
    detail = "No sampled walk met it."
    if walks:
        detail = f"It stopped {often(len(walks), len(facts.sample))}."
    if odds is not None:
        detail += f" By the {caption_of(facts.exact)} it stops {one_in(odds)}."
    known = [*walks, searched] if searched else walks
    found = replace(
        _runtime(facts, "error", "Runtime error", text, known, detail),
        severity="fault",
        seen=len(walks) or None,
        odds=odds,
        # Another search that is cut short may not get so far.
        marginal=len(walks) < _FEW and searched is not None,
    )
    surest = min(known, key=lambda walk: sum(not guess.assumed for guess in walk.guesses))
    return resting_on(found, surest.guesses, facts)


def warnings(facts: StoryFacts) -> list[Finding]:
    """What the runtime complained of without stopping, commonest first."""
    found, sample = [], facts.sample
    # A warning in plain text does not say where on its way a walk met it.
    met = ((located(text, ""), walk) for walk in sample.walks for text in walk.warnings)
    for text, walks, *_ in by_message(met):
        detail = f"It came up, without stopping the story, in {often(len(walks), len(sample))}."
        found.append(_runtime(facts, "runtime warning", "Runtime warning", text, walks, detail))
    return distinct(found)


def not_understood(facts: StoryFacts) -> list[Finding]:
    """Where walks stopped because we cannot even guess what a script does, commonest first."""
    found, sample = [], facts.sample
    met = ((located(w.error, w.node), w) for w in sample.walks if w.outcome == "not_understood")
    for text, walks, *_ in by_message(met):
        detail = ""
        if not text.detail:
            detail = "This is a limit of ours, and no sign of a mistake in the story. "
        detail += f"It stopped {often(len(walks), len(sample))},"
        detail += " and what lies beyond it is undecided."
        found.append(_runtime(facts, "not understood", "Not understood", text, walks, detail))
    return distinct(found)


def _runtime(
    facts: StoryFacts, topic: str, heading: str, text: Located, walks: list[Walk], detail: str
) -> Finding:
    """A warning about a runtime message, shown by the shortest of the walks that met it."""
    shown = min(walks, key=lambda walk: len(walk.path))
    # One message can come with different advice each time, so take that of the walk shown.
    said = text if topic == "runtime warning" else located(shown.error, shown.node)
    places = tuple(dict.fromkeys(filter(None, [said.place, *said.others])))
    return Finding(
        "warning",
        topic,
        text,
        f"{heading} in {said.node}: {said.words}" if said.node else f"{heading}: {said.words}",
        f"{said.detail} {detail}".strip(),
        shown.route,
        seen=len(walks),
        _key=FindingKey(topic, said.words, (said.node,) if said.node else (), said.spot),
        places=places or facts.places("node", said.node),
        flags=said.flags,
    )


def step_limit_hits(facts: StoryFacts) -> Iterator[Finding]:
    """Walks cut off at the step limit, unless a loop with no way out is the better account.

    That is only a note if the story was searched whole, since nothing beyond them went unchecked.
    """
    sample = facts.sample
    trapped = {node for loop in facts.exact.loops or () for node in loop.nodes}
    if not (walks := [walk for walk in cut_off(sample)[0] if walk.node not in trapped]):
        return
    circled = Counter(node for walk in walks for node in _circling(walk, facts.outline))
    busiest = [node for node, _ in circled.most_common(3)]
    cause = "The story may just be long."
    if busiest:
        cause = f"They were going round {listed(map(code, busiest))}."
    taken = Counter[str]()
    for step in walks[0].path[:_LONGEST]:
        taken[step] += 1
        if taken[step] == _ROUNDS:
            break
    rest = sample.step_limit - taken.total()
    yield Finding(
        "warning" if facts.exact.reason else "note",
        "step limit",
        "",
        "Walks hit the step limit",
        f"The story had not ended after {some(sample.step_limit, 'step')} in"
        f" {often(len(walks), len(sample))}. {cause}"
        f"{_missed_deadline(sample.walks, walks)} The sample under-counts endings that take longer"
        " than the limit (`--step-limit`).",
        walks[0]._replace(path=walks[0].path[: taken.total()]).route,
        f"…and so on for {some(rest, 'more step')}" if rest else "Cut off here",
        seen=len(walks),
        places=facts.places("node", *(busiest or [walks[0].node])),
    )
    # One for each place that they go round, so that a known hub does not hide a new trap.
    for node, count in circled.most_common() if facts.exact.reason else ():
        yield Finding(
            "warning",
            "step limit",
            node,
            f"Walks are still circling at {node} when they reach the step limit",
            f"It was so in {often(count, len(sample))}. Look for a way out.",
            seen=count,
            places=facts.places("node", node),
            marginal=count < _FEW,
            cause="step limit",
            _key=FindingKey("step limit", nodes=(node,)),
        )


def _circling(walk: Walk, outline: Outline) -> list[str]:
    """The nodes at which the second half of a walk takes an option that it takes more than once."""
    repeated = {step for step, times in Counter(walk.path).items() if times > 1}
    late = repeated.intersection(walk.path[len(walk.path) // 2 :])
    return sorted(set(map(outline.node_of, late)) - {""})


def _missed_deadline(every: Sequence[Walk], unfinished: Sequence[Walk]) -> str:
    """Words on a counter at one value of which all walks end, and which the unfinished passed."""
    ended = [walk for walk in every if walk.ending is not None]
    if len(ended) < 3:  # fewer could agree by chance
        return ""
    highest = [{name: high for name, _, high in walk.ranges} for walk in ended]
    overrun = [{name: high for name, _, high in walk.ranges} for walk in unfinished]
    for name, last in highest[0].items():
        always = last > 1 and all(walk.get(name) == last for walk in highest)
        if always and all(walk.get(name, 0) > 2 * last for walk in overrun):
            return (
                f" Every walk that ended did so with {code(name)} at {last:g}, and all of these"
                " went far higher. If the ending needs that exact value, a player who misses it"
                " can never finish."
            )
    return ""


def short_sample(facts: StoryFacts) -> Iterator[Finding]:
    """A story that was searched whole needs no full sample, unless the clock is what cut it."""
    sample = facts.sample
    if sample.cut_short:
        yield Finding(
            "warning" if too_short(sample, facts.exact) else "note",
            "time",
            "",
            "The sample was cut short",
            f"It has {len(sample):,} of the {some(sample.requested, 'walk')} asked for, because"
            f" {sample.cut_short}. Every sampled figure rests on those. Lift the limits with"
            " `--seconds inf`, or ask for fewer `--walks`. A sample is cut much sooner if every"
            " walk reaches the step limit.",
            places=facts.home,
            marginal=True,
        )


def not_whole(facts: StoryFacts) -> Finding:
    """Why a story was not searched whole, and what may have been missed for that.

    A spec sets its own budget. Any other story may well outgrow ours, which is only a note.
    """
    reason, own_budget = facts.exact.reason or "", facts.spec is not None
    flag = limit_flag(reason)
    title = "The story could not be searched whole"
    if (flag or own_budget) and flag != "`--seconds`":
        title = "The story was too large to search whole"
    if own_budget and flag == "`--state-budget`":
        flag += ", or `metrics.state_budget` in the spec"
    detail = (
        f"There are no exact odds, because {reason}. What is called unreachable has still been"
        " proved so, but errors, dead ends, loops and dead options that the sample did not meet"
        " may remain."
    )
    if flag:
        detail += f" That limit is set by {flag}."
    places = facts.field("metrics", "state_budget") if "budget" in flag else facts.home
    severity: Severity = "warning" if own_budget else "note"
    return Finding(severity, "budget", "", title, detail, places=places, marginal=not own_budget)
