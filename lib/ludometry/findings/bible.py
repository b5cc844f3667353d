"""Each broken declaration, explained from the last step of its witness."""

from collections.abc import Iterator

from ..base.words import code, listed, quoted, some
from ..kernel.walks import Transcript
from ..measures.dissonance import Declaration
from ..spec.story import Story
from .facts import StoryFacts
from .model import Finding
from .reach import state_of


def bible_findings(story: Story, facts: StoryFacts) -> Iterator[Finding]:
    """The broken declarations, soonest broken first, and then those that say nothing."""
    if facts.dissonance is None:
        return
    for broken in sorted(facts.dissonance.broken, key=lambda d: len(d.path or ())):
        explain = {"rule": _rule, "lore": _lore, "domain": _domain, "stance": _stance}[broken.kind]
        title, detail, mark = explain(story, facts, broken, facts.replay(broken.path or ()))
        subject = f"{broken.kind} {broken.id}"
        yield Finding("fault", "declaration", subject, title, detail, broken.path, mark)
    tags = {tag for node in story.dialogue for option in node.options for tag in option.tags}
    for rule in story.world.rules:
        if rule.forbids not in tags:
            detail = (
                f"It forbids the tag `{rule.forbids}`, which no option has, so it counts as kept"
                " whatever the story does. Check the spelling, or tag the options that it is about."
            )
            title = f"The {rule.id} rule applies to no option"
            yield Finding("warning", "idle rule", rule.id, title, detail)
    if undecided := facts.dissonance.undecided:
        detail = (
            f"Nothing is known either way of {listed(f'{d.kind} {d.id}' for d in undecided)}:"
            f" {undecided[0].reason}. An undecided declaration does not count as kept."
        )
        title = f"{some(len(undecided), 'declaration')} could not be decided"
        yield Finding("warning", "undecided", "", title, detail)


def _says(declaration: Declaration) -> str:
    return f"The bible says: {quoted(declaration.text)} " if declaration.text.strip() else ""


def _offered(played: Transcript, condition: str) -> str:
    state = state_of(condition, dict(played.beats[-1].scene.values))
    return "is on offer" + (f" with `{state}`" if state else "")


def _rule(
    story: Story, facts: StoryFacts, broken: Declaration, played: Transcript
) -> tuple[str, str, str]:
    rule = next(rule for rule in story.world.rules if rule.id == broken.id)
    step = played.beats[-1].step
    fix = f"Add `{rule.unless}` to its `if`, or change the rule."
    if rule.unless == "false":
        fix = "The rule allows no exception, so remove the option or change the rule."
    detail = (
        f"{_says(broken)}The option `{step}` is tagged `{rule.forbids}`, and"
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
        f"{_says(broken)}The fact is known only when `{lore.known_when}`. The option `{step}`"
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
    title = f"The affinity of {character.label} leaves its range"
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
