"""What a story's bible declares, each as the steps that would break it."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from ..spec.expressions import Apply, Compare, Expression, parse_condition
from ..spec.story import Story
from .rules import Move, Rules

DeclarationKind: TypeAlias = Literal["domain", "rule", "lore", "stance"]
#: A move that breaks a declaration if it is taken where the expression is true.
Test: TypeAlias = tuple[Move, Expression]
MARK = "'"


def after(name: str) -> str:
    """What a test calls a variable's value once the move has been taken."""
    return name + MARK


class Claim(NamedTuple):
    kind: DeclarationKind
    id: str
    text: str
    tests: tuple[Test, ...]
    false_at_start: bool = False


def claims(story: Story, rules: Rules) -> Iterator[Claim]:
    """The declarations of a story: domains, rules, lore and stances, in that order."""
    options = list(zip(rules.moves, (o for n in story.dialogue for o in n.options), strict=True))

    def tests(moves: Iterable[Move], test: Expression) -> tuple[Test, ...]:
        return tuple((move, test) for move in moves)

    for character in story.characters:
        name, (low, high) = character.id, character.affinity.declared
        before, later = (Compare(("<=", "<="), (low, n, high)) for n in (name, after(name)))
        moves = [move for move in rules.moves if _changed(move, [name])]
        text = f"The affinity of {character.label} stays between {low} and {high}."
        leaves = tests(moves, Apply("and", (before, _not(later))))
        yield Claim("domain", name, text, leaves, not low <= character.affinity.start <= high)
    for rule in story.world.rules:
        moves = [move for move, option in options if rule.forbids in option.tags]
        yield Claim("rule", rule.id, rule.text, tests(moves, _not(parse_condition(rule.unless))))
    for lore in story.world.lore:
        moves = [move for move, option in options if lore.id in option.mentions]
        yield Claim(
            "lore", lore.id, lore.text, tests(moves, _not(parse_condition(lore.known_when)))
        )
    labels = {faction.id: faction.label for faction in story.world.factions}
    for pair in story.world.enemies:
        sides = [[c.id for c in story.characters if c.faction == faction] for faction in pair]
        pleasing = tuple(
            (move, Apply("and", tuple(map(_any_rises, changed))))
            for move in rules.moves
            if all(changed := [_changed(move, side) for side in sides])
        )
        text = " and ".join(labels.get(faction, faction) for faction in pair)
        yield Claim(
            "stance", "/".join(pair), f"{text} are enemies: no option pleases both.", pleasing
        )


def _not(condition: Expression) -> Expression:
    return Apply("not", (condition,))


def _changed(move: Move, names: list[str]) -> list[str]:
    return [effect.target for effect in move.effects if effect.target in names]


def _any_rises(names: list[str]) -> Expression:
    return Apply("or", tuple(Compare((">",), (after(name), name)) for name in names))
