"""Edits that work round bink's differences from inkle's runtime, and put in the given values."""

from collections import defaultdict

from ..setup import Setup
from .foreign import ForeignCalls
from .lists import VOID, Lists
from .program import JUMPS, Site, item_at
from .rewrite import Patch, Patches, failing, guarded
from .symbols import SymbolTable
from .terms import RENAMED

#: The global that holds the answer of an external, by the external's name.
ANSWER = "$answer {}".format


def repaired(symbols: SymbolTable, lists: Lists, setup: Setup, loaded: bool) -> Patches:
    """The edits, under which variables and externals start with the first of their values."""
    patches: Patches = defaultdict(Patch)
    externals = setup.externals
    silent = frozenset(name for name in externals if externals[name][0].instruction == "void")
    foreign = ForeignCalls(symbols, lists, silent, loaded)
    for site, item in symbols.root.items():
        if item in ("/", "%"):
            divisor = site[0].content[site[1] - 1]
            if not (isinstance(divisor, int | float) and divisor):
                patches[site].instead = guarded(item)
        elif not isinstance(item, dict):
            continue
        elif "#" in item:  # a tag from before version 21, which bink would drop
            patches[site].instead = ["#", f"^{item['#']}", "/#"]
        elif (name := item.get("x()", "")) in externals:
            first, *others = externals[name]
            answer = {"VAR?": ANSWER(name)} if others else first.instruction
            answer = f"^{VOID}" if answer == "void" and name in foreign.voiding else answer
            patches[site].instead = [*["pop"] * item.get("exArgs", 0), answer]
    for name, values in setup.variables.items():
        patches[symbols.declared[name]].before = ["pop", values[0].instruction]
    for name, values in externals.items():
        if values[1:]:
            patches[symbols.preamble].after += [values[0].instruction, {"VAR=": ANSWER(name)}]
    foreign.edit(patches)
    for site, name in symbols.self_references.items():
        words = f"the temporary {name} is passed by ref to a parameter of the same name,"
        patches[site].before = [failing(f"{words} which crashes ink. Rename either")]
    return patches


def rename_ref_parameters(symbols: SymbolTable) -> None:
    """Rename the parameters that a `ref` could make point to themselves.

    A divert stays in the same frame, so a temporary passed by `ref` meets the parameters of the
    knot that it goes to. One that points to itself overflows the stack of any ink runtime. Where
    that is certain the walk gets an error, and elsewhere it does what the author meant.
    """
    instructions = list(symbols.root.instructions())
    passed = {item["^var"] for _, item in instructions if "^var" in item} - symbols.variables.keys()
    if not passed:
        return
    symbols.self_references |= _certain(symbols)
    for container, item in instructions:
        node = symbols.nodes.get(symbols.scope(container))
        # With `var`, the target of a jump is the name of a variable too.
        for key in item.keys() & (JUMPS if item.get("var") else ("VAR?", "temp=", "VAR=", "^var")):
            if node and item[key] in passed and _is_parameter(node.parameters, item[key]):
                item[key] += RENAMED + node.path
    del symbols.terms


def _is_parameter(parameters: list[str], name: str) -> bool:
    return any(parameter.partition(RENAMED)[0] == name for parameter in parameters)


def _certain(symbols: SymbolTable) -> dict[Site, str]:
    """The diverts that are sure to make a parameter point to itself, each with its name."""
    passes = symbols.references()

    def stands_for(variable: tuple[str, str], seen: set[tuple[str, str]]) -> set[str]:
        """The names that a variable may be a `ref` to. One from another frame is no danger."""
        seen.add(variable)
        given = [(site, source) for site, to, source in passes if to == variable]
        home = symbols.nodes.get(variable[0])
        if home and home in symbols.pointed_at and variable[1] in home.parameters:
            return {""}  # what comes through a variable or `->->` cannot be seen
        if not given:
            return {"" if variable[1] in symbols.variables else variable[1]}
        found = [
            stands_for(source, seen) if "->" in item_at(site) else {""}
            for site, source in given
            if source not in seen
        ]
        return set[str]().union(*found)

    return {
        site: name
        for site, (_, name), source in passes
        if "->" in item_at(site) and stands_for(source, set()) == {name}
    }
