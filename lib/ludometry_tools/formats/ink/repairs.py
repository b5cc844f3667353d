"""Edits that work round bink's differences from inkle's runtime, and put in the given values."""

from collections import defaultdict

from ..setup import Setup
from .foreign import Foreign
from .lists import VOID, Lists
from .program import JUMPS, Site, item_at
from .rewrite import Edit, Edits, failing, guarded
from .survey import Survey
from .terms import RENAMED

#: The global that holds the answer of an external, by the external's name.
ANSWER = "$answer {}".format


def repaired(survey: Survey, lists: Lists, setup: Setup, loaded: bool) -> Edits:
    """The edits, under which variables and externals start with the first of their values."""
    edits: Edits = defaultdict(Edit)
    externals = setup.externals
    silent = frozenset(name for name in externals if externals[name][0].instruction == "void")
    foreign = Foreign(survey, lists, silent, loaded)
    for site, item in survey.root.items():
        if item in ("/", "%"):
            divisor = site[0].content[site[1] - 1]
            if not (isinstance(divisor, int | float) and divisor):
                edits[site].instead = guarded(item)
        elif not isinstance(item, dict):
            continue
        elif "#" in item:  # a tag from before version 21, which bink would drop
            edits[site].instead = ["#", f"^{item['#']}", "/#"]
        elif (name := item.get("x()", "")) in externals:
            first, *others = externals[name]
            answer = {"VAR?": ANSWER(name)} if others else first.instruction
            answer = f"^{VOID}" if answer == "void" and name in foreign.voiding else answer
            edits[site].instead = [*["pop"] * item.get("exArgs", 0), answer]
    for name, values in setup.variables.items():
        edits[survey.declared[name]].before = ["pop", values[0].instruction]
    for name, values in externals.items():
        if values[1:]:
            edits[survey.preamble].after += [values[0].instruction, {"VAR=": ANSWER(name)}]
    foreign.edit(edits)
    for site, name in survey.self_references.items():
        words = f"the temporary {name} is passed by ref to a parameter of the same name,"
        edits[site].before = [failing(f"{words} which crashes ink. Rename either")]
    return edits


def untangle(survey: Survey) -> None:
    """Rename the parameters that a `ref` could make point to themselves.

    A divert stays in the same frame, so a temporary passed by `ref` meets the parameters of the
    knot that it goes to. One that points to itself overflows the stack of any ink runtime. Where
    that is certain the walk gets an error, and elsewhere it does what the author meant.
    """
    instructions = list(survey.root.instructions())
    passed = {item["^var"] for _, item in instructions if "^var" in item} - survey.variables.keys()
    if not passed:
        return
    survey.self_references |= _certain(survey)
    for container, item in instructions:
        node = survey.nodes.get(survey.scope(container))
        # With `var`, the target of a jump is the name of a variable too.
        for key in item.keys() & (JUMPS if item.get("var") else ("VAR?", "temp=", "VAR=", "^var")):
            if node and item[key] in passed and _is_parameter(node.parameters, item[key]):
                item[key] += RENAMED + node.path
    del survey.terms


def _is_parameter(parameters: list[str], name: str) -> bool:
    return any(parameter.partition(RENAMED)[0] == name for parameter in parameters)


def _certain(survey: Survey) -> dict[Site, str]:
    """The diverts that are sure to make a parameter point to itself, each with its name."""
    passes = survey.references()

    def stands_for(variable: tuple[str, str], seen: set[tuple[str, str]]) -> set[str]:
        """The names that a variable may be a `ref` to. One from another frame is no danger."""
        seen.add(variable)
        given = [(site, source) for site, to, source in passes if to == variable]
        home = survey.nodes.get(variable[0])
        if home and home in survey.pointed_at and variable[1] in home.parameters:
            return {""}  # what comes through a variable or `->->` cannot be seen
        if not given:
            return {"" if variable[1] in survey.variables else variable[1]}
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
