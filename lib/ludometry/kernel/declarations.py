"""What a story's bible declares, each as the steps that would break it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from ..spec.expressions import Apply, Compare, Expression, parse_condition
from ..spec.normal_form import FlatNode, Step, flattened
from ..spec.story import Story
from .rules import Move, Rules, evaluate

DeclarationKind: TypeAlias = Literal["domain", "rule", "lore", "stance"]
#: The tests of a claim, and whether it is false at the start.
Tests: TypeAlias = tuple[dict[Move, Expression], bool]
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
    parts = parts_of(story)
    for character in story.characters:
        low, high = character.affinity.declared
        text = f"The affinity of {character.label} stays between {low} and {high}."
        inside = Compare(("<=", "<="), (low, character.id, high))
        yield Claim("domain", character.id, text, *leaving(rules, character.id, inside))
    for rule in story.world.rules:
        tagged = [part for part in parts if rule.forbids in part.tags]
        tests = unexcused(rules, tagged, parse_condition(rule.unless))
        yield Claim("rule", rule.id, rule.text, *tests)
    for lore in story.world.lore:
        telling = [part for part in parts if lore.id in part.mentions]
        tests = unexcused(rules, telling, parse_condition(lore.known_when))
        yield Claim("lore", lore.id, lore.text, *tests)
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


def parts_of(story: Story) -> list[FlatNode | Step]:
    """The nodes and the steps of a story."""
    sites = flattened(story)
    return [*sites, *(step for site in sites for step in site.steps)]


def leaving(rules: Rules, name: str, inside: Expression) -> Tests:
    """A range is broken by a move that takes its variable from inside it to outside."""
    leaves = Apply("and", (inside, _not(renamed(inside, after))))
    moves = [move for move in rules.moves if _changed(move, [name])]
    return dict.fromkeys(moves, leaves), not evaluate(inside, rules.opening())


def unexcused(rules: Rules, marked: list[FlatNode | Step], excuse: Expression) -> Tests:
    """A marked option needs its excuse before its effects, and a marked node after them."""
    steps = {part.name for part in marked if isinstance(part, Step)}
    nodes = {part.id for part in marked if isinstance(part, FlatNode)}
    wrong = _not(excuse)
    tests: dict[Move, Expression] = {}
    for move in rules.moves:
        ways = [wrong] if move.step in steps else []
        if rules.nodes[move.target] in nodes:
            ways.append(renamed(wrong, after))
        if ways:
            tests[move] = Apply("or", tuple(ways))
    return tests, rules.nodes[rules.start] in nodes and not evaluate(excuse, rules.opening())


def renamed(test: Expression, rename: Callable[[str], str]) -> Expression:
    """A test with another name for each of its variables."""
    if isinstance(test, int | str):
        return rename(test) if isinstance(test, str) else test
    return replace(test, operands=tuple(renamed(part, rename) for part in test.operands))


def _not(condition: Expression) -> Expression:
    return Apply("not", (condition,))


def _changed(move: Move, names: list[str]) -> list[str]:
    return [effect.target for effect in move.effects if effect.target in names]


def _any_rises(names: list[str]) -> Expression:
    return Apply("or", tuple(Compare((">",), (after(name), name)) for name in names))
