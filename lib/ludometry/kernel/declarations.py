"""What a story's bible declares, each as the steps that would break it."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from ..spec.expressions import Apply, Compare, Expression, parse_condition
from ..spec.story import Story
from .rules import Move, Rules, evaluate

DeclarationKind: TypeAlias = Literal["domain", "rule", "lore", "stance"]
MARK = "'"


def after(name: str) -> str:
    """What a test calls a variable's value once the move has been taken."""
    return name + MARK


class Claim(NamedTuple):
    """A declaration. A move among its `tests` breaks it if taken where that test is true."""

    kind: DeclarationKind
    id: str
    text: str
    tests: Mapping[Move, Expression]
    false_at_start: bool = False


def passes(test: Expression, before: Mapping[str, int], later: Mapping[str, int]) -> bool:
    """Whether a test is true of a step, given the variables on both sides of it."""
    return bool(evaluate(test, {**before, **{after(name): later[name] for name in later}}))


def claims(story: Story, rules: Rules) -> Iterator[Claim]:
    """The declarations of a story: domains, rules, lore and stances, in that order."""
    options = list(zip(rules.moves, (o for n in story.dialogue for o in n.options), strict=True))
    for character in story.characters:
        name, (low, high) = character.id, character.affinity.declared
        before, later = (Compare(("<=", "<="), (low, n, high)) for n in (name, after(name)))
        moves = [move for move in rules.moves if _changed(move, [name])]
        text = f"The affinity of {character.label} stays between {low} and {high}."
        leaves = dict.fromkeys(moves, Apply("and", (before, _not(later))))
        yield Claim("domain", name, text, leaves, not low <= character.affinity.start <= high)
    for rule in story.world.rules:
        moves = [move for move, option in options if rule.forbids in option.tags]
        unexcused = _not(parse_condition(rule.unless))
        yield Claim("rule", rule.id, rule.text, dict.fromkeys(moves, unexcused))
    for lore in story.world.lore:
        moves = [move for move, option in options if lore.id in option.mentions]
        unknown = _not(parse_condition(lore.known_when))
        yield Claim("lore", lore.id, lore.text, dict.fromkeys(moves, unknown))
    labels = {faction.id: faction.label for faction in story.world.factions}
    for pair in story.world.enemies:
        sides = [[c.id for c in story.characters if c.faction == faction] for faction in pair]
        pleasing: dict[Move, Expression] = {
            move: Apply("and", tuple(map(_any_rises, changed)))
            for move in rules.moves
            if all(changed := [_changed(move, side) for side in sides])
        }
        both = " and ".join(labels.get(faction, faction) for faction in pair)
        text = f"{both} are enemies: no option pleases both."
        yield Claim("stance", "/".join(pair), text, pleasing)


def _not(condition: Expression) -> Expression:
    return Apply("not", (condition,))


def _changed(move: Move, names: list[str]) -> list[str]:
    return [effect.target for effect in move.effects if effect.target in names]


def _any_rises(names: list[str]) -> Expression:
    return Apply("or", tuple(Compare((">",), (after(name), name)) for name in names))
