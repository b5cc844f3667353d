"""A story spec written out as ink."""

from collections.abc import Iterator, Mapping

from ...base.errors import InputError, Problem
from ...base.kinds import need
from ...kernel.rules import Move, rules_of
from ...spec.story import Option, Story
from .logic import Logic, TooLarge, fit
from .spelling import Names, paragraphs, phrase


def to_ink(story: Story) -> str:
    """The source of an ink story that plays exactly as this spec does.

    Each node and each ending becomes a knot, renamed only where ink would refuse its id. A dead end
    becomes ink's own error of running out of content. Declarations have no place in ink and are
    left out. A number that could pass ink's 32-bit integers raises `InputError`.

    >>> "=== grave ===" in lm.to_ink(lm.load_story())
    True
    """
    need("spec", story)
    rules, names = rules_of(story), Names()
    # Endings are named first, since results call them by their knots.
    endings = {ending.id: names.new(ending.id) for ending in story.endings}
    variables = {name: names.new(name) for name in rules.variables}
    knots = {node.id: names.new(node.id) for node in story.dialogue}
    logic = Logic(rules.variables, variables, frozenset(story.flags + story.items))
    speakers = {character.id: character.label for character in story.characters}
    problems: list[Problem] = []
    lines = [
        f"# title: {phrase(story.meta.title)}",
        "// Exported from a Ludometry story spec. To sample the same walks as the spec does,",
        f"// give the seed {story.seed}.",
        "",
        *_declarations(logic, problems),
        f"-> {knots[story.start]}",
    ]
    for node, moves in zip(story.dialogue, rules.exits, strict=True):
        lines += ["", f"=== {knots[node.id]} ==="]
        if node.speaker:
            lines.append(f"# speaker: {phrase(speakers.get(node.speaker, node.speaker))}")
        lines += paragraphs(node.text)
        if node.ending is not None:
            lines.append(f"-> {endings[node.ending]}")
        elif not moves:
            lines.append(f"+ {{false}} [A dead end.] -> {knots[node.id]}")
        for option, move in zip(node.options, moves, strict=True):
            try:
                lines += _choice(option, move, logic, knots)
            except TooLarge as error:
                problems.append(Problem(f"option {move.step}", str(error), "Use smaller numbers."))
    for ending in story.endings:
        closing = f"The end: {phrase(ending.label)} # ending: {phrase(ending.id)}"
        lines += ["", f"=== {endings[ending.id]} ===", closing, "-> END"]
    if problems:
        raise InputError(story.meta.title, problems)
    return "\n".join(lines) + "\n"


def _declarations(logic: Logic, problems: list[Problem]) -> Iterator[str]:
    for name, (low, high, start) in logic.variables.items():
        try:
            fit(low, high)
        except TooLarge as error:
            problems.append(Problem(f"variable {name}", str(error), "Narrow its range."))
        value = "false" if name in logic.flags else f"{start} // {low} to {high}"
        yield f"VAR {logic.names[name]} = {value}"
    if logic.variables:
        yield ""


def _choice(option: Option, move: Move, logic: Logic, knots: Mapping[str, str]) -> list[str]:
    condition = "" if option.condition is None else f"{{{logic.condition(move.condition)}}} "
    # Every choice is sticky: a spec offers an option each time its node is entered.
    head = f"+ {condition}[{phrase(option.text) or phrase(option.id) or '…'}]"
    body = [*map(logic.assignment, move.effects), f"-> {knots[option.to]}"]
    return [head, *(f"    {line}" for line in body)] if move.effects else [f"{head} {body[0]}"]
