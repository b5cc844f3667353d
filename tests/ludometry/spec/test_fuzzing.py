"""Seeded fuzzing: the parser against Python's grammar, and the loaders against damage."""

import ast
import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

import ludometry as lm
from ludometry.kernel.rules import evaluate
from ludometry.spec.expressions import ExpressionError, parse_condition, parse_effect

ATOMS = ["a", "b", "钥匙", "0", "1", "7", "true", "false"]
BINARY = ["+", "-", "*", "==", "!=", "<", "<=", ">", ">=", "and", "or"]
STARTERS = Path(lm.__file__).parent / "spec/starters"


class _TruthValues(ast.NodeTransformer):
    """Our one departure from Python: `and` and `or` give true or false, not an operand."""

    def visit_BoolOp(self, node):
        return ast.UnaryOp(ast.Not(), ast.UnaryOp(ast.Not(), self.generic_visit(node)))


def in_python(text):
    """Python's reading of our own generated text, or None where it is not in our language."""
    try:
        tree = ast.parse(text, mode="eval")
    except SyntaxError:
        return None
    if any(isinstance(node, ast.Call | ast.Tuple | ast.Starred) for node in ast.walk(tree)):
        return None
    return compile(ast.fix_missing_locations(_TruthValues().visit(tree)), "<test>", "eval")


def tokens(dice, depth):
    roll = dice.random()
    if depth == 0 or roll < 0.15:
        return [dice.choice(ATOMS)]
    if roll < 0.3:
        return [dice.choice(["not", "-", "+"]), *tokens(dice, depth - 1)]
    if roll < 0.45:
        return ["(", *tokens(dice, depth - 1), ")"]
    return [*tokens(dice, depth - 1), dice.choice(BINARY), *tokens(dice, depth - 1)]


def test_the_parser_agrees_with_python_on_what_parses_and_what_it_means():
    dice, verdicts = random.Random(1), []
    for _ in range(4000):
        words = tokens(dice, 4)
        if dice.random() < 0.3:
            words[dice.randrange(len(words))] = dice.choice([*ATOMS, *BINARY, "(", ")", "not"])
        text = " ".join(words)
        code = in_python(text)
        verdicts.append(code is not None)
        if code is None:
            with pytest.raises(ExpressionError):
                parse_condition(text)
            continue
        values = {name: dice.randint(-3, 3) for name in ATOMS[:3]}
        expected = eval(code, {"true": True, "false": False}, dict(values))
        assert evaluate(parse_condition(text), values) == expected, text
    assert min(verdicts.count(True), verdicts.count(False)) > 1000


def test_any_text_parses_or_is_refused():
    dice = random.Random(2)
    pieces = [*ATOMS, *BINARY, *"()=!.,'\"\\\0\n ²٣½_", "not", "+=", "9" * 30, "\ud800"]
    parsed = 0
    for _ in range(5000):
        text = "".join(dice.choices(pieces, k=dice.randint(0, 6)))
        for parse in (parse_condition, parse_effect):
            with suppress(ExpressionError):
                parse(text)
                parsed += 1
    assert parsed > 100


JUNK = [None, True, 0, -1, 10**40, 1.5, float("nan"), "", "x", "a.b", "\0", [], [[]], [None]]
JUNK += [{}, {"id": 1}, {"": {}}, ["x", "y"], [{"to": []}], {"[key]": 1}, {"\ud800": {}}]


def damage(value, dice):
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    key, roll = dice.choice(keys), dice.random()
    if isinstance(value[key], dict | list) and value[key] and roll < 0.8:
        damage(value[key], dice)
    elif (roll := dice.random()) < 0.2:
        del value[key]
    elif roll < 0.4 and isinstance(value, dict):
        value[key[:-1]] = value.pop(key)
    else:
        value[key] = json.loads(json.dumps(dice.choice([*JUNK, value[dice.choice(keys)]])))


def outcome(load, source):
    try:
        spec = load(source)
    except lm.InputError as error:
        assert error.problems
        return "refused"
    if isinstance(spec, lm.Story):
        assert len(lm.sample(spec, 3, "greedy", step_limit=20)) == 3
    return "loaded"


@pytest.mark.parametrize("kind", ["story", "deck", "revisions"])
def test_damaged_data_loads_and_plays_or_is_refused(tiny, kind):
    edits = [{"option": "door.pay", "set": {"do": ["key = 1"]}}, {"character": "ada", "set": {}}]
    story = lm.load_story(tiny)
    original, load = {
        "story": (tiny, lm.load_story),
        "deck": (lm.load_deck().model_dump(), lm.load_deck),
        "revisions": (
            {"format": 1, "$schema": "", "revisions": [{"id": "r", "edits": edits}]},
            lambda data: lm.load_revisions(data, story),
        ),
    }[kind]
    dice, seen = random.Random(3), set()
    for _ in range(700):
        data = json.loads(json.dumps(original))
        for _ in range(dice.randint(1, 3)):
            damage(data, dice)
        seen.add(outcome(load, data))
    assert seen == {"loaded", "refused"}


@pytest.mark.parametrize("name", ["s.yaml", "s.json"])
def test_damaged_files_load_and_play_or_are_refused(tiny, saved, name):
    original = json.dumps(tiny, indent=1).encode()
    if name == "s.yaml":
        original = (STARTERS / "story.yaml").read_bytes()
    dice, seen = random.Random(4), set()
    for _ in range(500):
        content = bytearray(original)
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(content))
            noise = dice.choices(b"[]{}:,-&*!|>'\"#%?\\\n\t \0\xff\xc3a1", k=dice.randint(0, 2))
            content[at : at + dice.randint(0, 3)] = bytes(noise)
        seen.add(outcome(lm.load_spec, saved(bytes(content), name)))
    assert seen == {"loaded", "refused"}
