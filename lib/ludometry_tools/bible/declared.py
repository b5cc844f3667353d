"""The declarations of a bible, as claims about the moves of a spec."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ludometry.kernel.declarations import Claim, after
from ludometry.kernel.rules import (
    Assignment,
    Move,
    Rules,
    Variable,
    evaluate,
    rules_of,
    variables_of,
    with_moves,
)
from ludometry.spec.bible import Ask
from ludometry.spec.expressions import Apply, Expression
from ludometry.spec.laid_out import Site, Step, laid_out
from ludometry.spec.story import Story

from .assertions import Assertion, Missing, Violation


class Declared(NamedTuple):
    """A claim, and for each of its moves what is wrong there, before the move or after it."""

    claim: Claim
    offences: Mapping[str, Sequence[tuple[Violation, bool]]]


def variable_of(ask: Ask) -> str:
    """No name in a spec has a bracket, so none is mistaken for a flag of ours."""
    return str(ask)


def rules_for(story: Story, watched: Sequence[Assertion]) -> Rules:
    """A spec's rules, with a flag for each place of which a bible asks whether it was visited."""
    rules = rules_of(story)
    asks = (ask for each in watched for ask in each.asks.values() if ask.kind == "visited")
    if not (flags := {ask.name: variable_of(ask) for ask in asks}):
        return rules

    def marking(move: Move) -> Move:
        met = [flags[name] for name in (move.step, rules.nodes[move.target]) if name in flags]
        return replace(move, effects=(*move.effects, *(Assignment(f, 1, frozenset()) for f in met)))

    added = {flag: Variable(0, 1, int(name == story.start)) for name, flag in flags.items()}
    return with_moves(
        replace(rules, variables={**rules.variables, **added}), map(marking, rules.moves)
    )


def missing(story: Story, each: Assertion) -> Iterator[Missing]:
    rules, sites = rules_of(story), laid_out(story)
    parts: list[Site | Step] = [*sites, *(step for site in sites for step in site.steps)]
    variables = variables_of(story)
    places = [*rules.nodes, *(move.step for move in rules.moves)]
    if each.enters and each.enters not in rules.nodes:
        yield Missing("node", each.enters, rules.nodes)
    for kind, name, _ in each.asks.values():
        if name not in {"visited": places, "value": variables, "has": ()}[kind]:
            known = places if kind == "visited" else variables
            yield Missing({"visited": "place", "has": "list"}.get(kind, "variable"), name, known)
    tags = {tag for part in parts for tag in part.tags}
    yield from [Missing("tag", each.forbids or "", tags)] * (each.forbids not in (None, *tags))
    texts = [part.text for part in parts]
    yield from (Missing("phrase", p.written) for p in each.says if not any(map(p.is_in, texts)))


def declared(story: Story, rules: Rules, each: Assertion) -> Declared:
    """An option's words are judged before its effects, and a node's words after them."""

    def says(text: str) -> bool:
        return any(phrase.is_in(text) for phrase in each.says)

    def on_coming_to(number: int, source: int | None) -> Iterator[tuple[Violation, bool]]:
        node = sites[number]
        if (
            number in telling
            or each.forbids in node.tags
            or node.id == each.enters
            and number != source
        ):
            yield Violation(each, node.id, node.text * (number in telling)), True

    sites = laid_out(story)
    telling = {number for number, site in enumerate(sites) if says(site.text)}
    options = (step for site in sites for step in site.steps)
    offences, tests = {"": list(on_coming_to(rules.start, None))}, dict[Move, Expression]()
    before, later = (Apply("not", (_renamed(each.test, each, mark),)) for mark in (False, True))
    if each.kind == "domain":
        offences[""].append((Violation(each, story.start), True))
    for move, option in zip(rules.moves, options, strict=True):
        own = Violation(each, rules.nodes[move.source], option.text, move.step)
        found = [(own, False)] * (each.forbids in option.tags or says(option.text))
        found += on_coming_to(move.target, move.source)
        if each.kind == "domain" and any(effect.target == each.id for effect in move.effects):
            found.append((own, True))
        if found:
            offences[move.step] = found
            tests[move] = Apply("or", tuple(later if late else before for _, late in found))
    at_start = bool(offences[""] and evaluate(before, rules.opening()))
    return Declared(Claim(each.kind, each.id, each.text, tests, at_start), offences)


def _renamed(test: Expression, each: Assertion, later: bool) -> Expression:
    if isinstance(test, str):
        return after(variable_of(each.asks[test])) if later else variable_of(each.asks[test])
    if isinstance(test, int):
        return test
    return replace(test, operands=tuple(_renamed(part, each, later) for part in test.operands))
