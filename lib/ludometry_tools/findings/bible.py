"""Each option that breaks a declaration, explained from the last step of its witness."""

from collections.abc import Iterator
from typing import Any

from ludometry.base.errors import Place
from ludometry.base.words import code, listed, quoted
from ludometry.kernel.rules import evaluate
from ludometry.kernel.walks import Transcript
from ludometry.measures.dissonance import Declaration, Dissonance
from ludometry.spec.expressions import parse_condition
from ludometry.spec.laid_out import laid_out
from ludometry.spec.story import Story

from ..bible.offences import offences
from .facts import StoryFacts
from .model import Finding
from .stops import state_of

#: A broken declaration's id is BROKEN, its kind and id, and then AT and the option.
BROKEN, AT = "broken: ", " at "
#: The topic of a declaration that names what the story does not have.
LACKING = "not in the story"


def broken(story: Story, result: Dissonance, facts: StoryFacts) -> Iterator[Finding]:
    """The soonest broken come first. A range is one thing to mend, wherever it is left."""
    soonest = sorted((d for d in result.broken if not d._audit), key=lambda d: len(d.path or ()))
    order = {step: number for number, step in enumerate(facts.outline.options)}
    for d, paths in offences(story, soonest, facts.limits).items():
        explain = {"rule": _rule, "lore": _lore, "domain": _domain, "stance": _stance}[d.kind]
        subject, first = f"{d.kind} {d.id}", ""
        keys = facts.keys(sorted(paths, key=order.__getitem__))
        for step, path in (paths if d.path else {"": (), **paths}).items():
            at = subject + (AT + keys[step] if step else "")
            places = facts.places("option", step) if step else _declared(story, d)
            if path is None:
                yield _undecided(
                    at, "the search for this one option passed its limit", places, first
                )
                continue
            played = facts.replay(path)
            if by_node := _by_a_node(story, facts, d, played):
                places = (*facts.places("node", played.last.node), *places[: bool(step)])
            title, detail, mark = by_node or explain(story, facts, d, played)
            cause = first if d.kind == "domain" else ""
            yield Finding(
                "fault",
                "declaration",
                subject,
                title,
                detail,
                path,
                mark,
                id=BROKEN + at,
                places=places or facts.home,
                cause=cause,
            )
            first = first or BROKEN + at


def undecided(story: Story | None, result: Dissonance) -> Iterator[Finding]:
    """They have one cause, which is the limit on the search."""
    first = ""
    for d in result.undecided:
        subject, places = f"{d.kind} {d.id}", _declared(story, d)
        if d._audit and any(missing.blinds for missing in d._audit[1].missing):
            yield _undecided(subject, d.reason, places, f"{LACKING}: {subject}")
        else:
            yield (found := _undecided(subject, d.reason, places, first))
            first = first or found.id


def _undecided(subject: str, reason: str | None, places: tuple[Place, ...], cause: str) -> Finding:
    title = f"The {subject} could not be decided"
    detail = f"Nothing is known either way: {reason}. What is undecided does not count as kept."
    return Finding("warning", "undecided", subject, title, detail, places=places, cause=cause)


def idle(story: Story, result: Dissonance) -> Iterator[Finding]:
    """Rules that are kept only because nothing can break them."""
    sites = laid_out(story)
    tags = {tag for site in sites for tag in site.tags}
    tags |= {tag for site in sites for step in site.steps for tag in step.tags}
    replaced = {(d.kind, d.id) for d in result.declarations if d._audit}
    for number, rule in enumerate(story.world.rules):
        if rule.forbids not in tags and ("rule", rule.id) not in replaced:
            yield Finding(
                "warning",
                "idle rule",
                rule.id,
                f"The {rule.id} rule applies to no option",
                f"It forbids the tag `{rule.forbids}`, which no option has, so it counts as kept"
                " whatever the story does. Check the spelling, or tag the options it is about.",
                places=tuple(filter(None, [story._origin.place("world", "rules", number)])),
            )


def _declared(story: Story | None, d: Declaration) -> tuple[Place, ...]:
    if d._audit or story is None:
        return tuple(filter(None, [d._audit and d._audit[0].place]))
    route, ids = {
        "domain": (["characters"], [c.id for c in story.characters]),
        "rule": (["world", "rules"], [rule.id for rule in story.world.rules]),
        "lore": (["world", "lore"], [lore.id for lore in story.world.lore]),
        "stance": (["world", "enemies"], ["/".join(pair) for pair in story.world.enemies]),
    }[d.kind]
    return tuple(filter(None, [story._origin.place(*route, ids.index(d.id))]))


def says(declaration: Declaration) -> str:
    return f"The bible says: {quoted(declaration.text)} " if declaration.text.strip() else ""


def _offered(played: Transcript, condition: str) -> str:
    state = state_of(condition, played.beats[-1].scene.values)
    return "is on offer" + (f" with `{state}`" if state else "")


def _by_a_node(
    story: Story, facts: StoryFacts, broken: Declaration, played: Transcript
) -> tuple[str, str, str] | None:
    """None if the last option is to blame, and not the node that it leads to."""
    excuses = {("rule", r.id): ("tags", r.forbids, r.unless) for r in story.world.rules}
    excuses |= {("lore", k.id): ("mentions", k.id, k.known_when) for k in story.world.lore}
    if story.format == 1 or (broken.kind, broken.id) not in excuses:
        return None
    (field, mark, excuse), node, way = excuses[broken.kind, broken.id], played.last.node, ""
    for beat in played.beats[-1:]:
        step = next(s for site in laid_out(story) for s in site.steps if s.name == beat.step)
        values: Any = beat.scene.values
        if mark in getattr(step, field) and not evaluate(parse_condition(excuse), values):
            return None
        way = f", by way of {facts.option(beat.step)}"
    state = state_of(excuse, played.last.values)
    entered = "is entered" + f" with `{state}`" * bool(state)
    fix = f"Keep playthroughs from it unless `{excuse}`, or change the bible."
    if broken.kind == "rule":
        detail = f"{says(broken)}The node `{node}` is tagged `{mark}`, and {entered}. {fix}"
        return (
            f"The {broken.id} rule is broken at {node}{way}",
            detail,
            f"Breaks the {broken.id} rule",
        )
    detail = f"{says(broken)}The node `{node}` mentions it, and {entered}. {fix}"
    title = f"A fact comes out before it is known: at {node}{way}"
    return title, detail, f"Leads to a mention of {mark}, which is not yet known"


def _rule(
    story: Story, facts: StoryFacts, broken: Declaration, played: Transcript
) -> tuple[str, str, str]:
    rule = next(rule for rule in story.world.rules if rule.id == broken.id)
    step = played.beats[-1].step
    fix = f"Add `{rule.unless}` to its `if`, or change the rule."
    if rule.unless == "false":
        fix = "The rule allows no exception, so remove the option or change the rule."
    detail = (
        f"{says(broken)}The option `{step}` is tagged `{rule.forbids}`, and"
        f" {_offered(played, rule.unless)}. {fix}"
    )
    title = f"The {rule.id} rule is broken by {facts.option(step)}"
    return title, detail, f"Breaks the {rule.id} rule"


def _lore(
    story: Story, facts: StoryFacts, broken: Declaration, played: Transcript
) -> tuple[str, str, str]:
    lore = next(lore for lore in story.world.lore if lore.id == broken.id)
    step = played.beats[-1].step
    detail = (
        f"{says(broken)}The fact is known only when `{lore.known_when}`. The option `{step}`"
        f" mentions it, and {_offered(played, lore.known_when)}. Add the condition to its `if`."
    )
    title = f"A fact comes out before it is known: {facts.option(step)}"
    return title, detail, f"Mentions {lore.id}, which is not yet known"


def _domain(
    story: Story, facts: StoryFacts, broken: Declaration, played: Transcript
) -> tuple[str, str, str]:
    character = next(character for character in story.characters if character.id == broken.id)
    (low, high), value = character.affinity.declared, played.last.values[character.id]
    steps = list(dict.fromkeys(code(b.step) for b in played.beats if character.id in b.changes))
    how = f"It starts at {value}. Move the start, or widen the range."
    if steps:
        how = (
            f"Here {listed(steps)} {'take' if len(steps) > 1 else 'takes'} it to {value}."
            " Soften an effect on the way, or widen the range."
        )
    when = f"at {facts.option(played.beats[-1].step)}" if played.beats else "from the start"
    title = f"The affinity of {character.label} leaves its range {when}"
    return title, f"The bible keeps it from {low} to {high}. {how}", f"{character.id} is {value}"


def _stance(
    story: Story, facts: StoryFacts, broken: Declaration, played: Transcript
) -> tuple[str, str, str]:
    last = played.beats[-1]
    pair = next(pair for pair in story.world.enemies if "/".join(pair) == broken.id)
    pleased = [
        c.label
        for c in story.characters
        if c.faction in pair
        and _number(played.last.values[c.id]) > _number(last.scene.values[c.id])
    ]
    detail = (
        f"{broken.text} Yet `{last.step}` raises the affinity of {listed(pleased)}."
        " Drop one of the gains, or stop calling the factions enemies."
    )
    return (
        f"One option pleases two enemies: {facts.option(last.step)}",
        detail,
        "Pleases both sides",
    )


def _number(value: object) -> int:
    return value if isinstance(value, int) else 0
