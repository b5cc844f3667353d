"""The variables that only the game could change, which are unknown to us.

A test that nothing in the script could turn would be pointless, unless the game sets what it reads.
"""

from collections.abc import Collection

from ludometry.base.graphs import reached
from ludometry.base.words import code
from ludometry.engine.analysis.control_flow import Op, Term, logical_operands, parts, reads

from ..script.advice import settling
from ..script.program import OURS, Code, Program
from ..script.values import SCALARS, Unknown
from .compute import constant


def leave_to_the_game(program: Program, given: Collection[str]) -> None:
    """Such a variable starts unknown, and stays so where the script sets it back."""
    store = program.store
    steady = {
        name
        for name in store
        if name[0] != OURS and name not in given and type(store[name]) in SCALARS
    }
    effects = (effect for each in program.codes() for effect in each.effects)
    steady -= {name for name, term in effects if name in steady and term != constant(store[name])}
    tests: dict[str, list[Term]] = {}
    for test in _tests(program):
        asks_the_game = any(
            isinstance(n, Op) and n.name in ("unknown", "opaque") for n in parts(test)
        )
        if steady.issuperset(reads(test)) and not asks_the_game:
            for name in reads(test):
                tests.setdefault(name, []).append(test)
    for name, terms in tests.items():
        why = f"nothing in the script changes {code('$' + name)}, so only the game could"
        store[name] = Unknown(why, settling(name, store[name], terms))
    for each in program.code:
        if each.kind == "do" and each.code and any(name in tests for name, _ in each.code.effects):
            each.code = Code(lambda m: None)


def _tests(program: Program) -> list[Term]:
    """Each condition, taken apart at every `and`, `or` and `not`."""
    codes = [each.code for each in program.code if each.kind == "test"]
    codes += [option.gate for each in program.code for option in each.options]
    terms = reached((each.term for each in codes if each), logical_operands)
    return [term for term in terms if not logical_operands(term)]
