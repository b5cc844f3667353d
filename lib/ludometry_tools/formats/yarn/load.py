"""The loader of Yarn stories."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ludometry.base.checks import Check
from ludometry.base.errors import InputError, Place, Problem
from ludometry.base.samples import CONFIG
from ludometry.base.words import code, listed, names, spelt
from ludometry.kernel.playable import Playable

from ...findings.facts import StoryFacts
from ...findings.model import Finding, claim_unless
from ..given import repeated, unknown
from ..naming import Naming
from ..script.program import Program
from ..script.sources import read_all, refuse
from ..script.story import Script
from ..script.values import Unknown
from ..setup import Given, Setup, several
from . import SALIENCIES, checks
from .compute import Compiler
from .game_set import leave_to_the_game
from .knobs import logic_in
from .library import LARGEST, number
from .lower import Lowering, by_title
from .parser import every, nodes, versions_of
from .project import project_of
from .types import TYPE_OF, Types
from .visits import counted

_NOUNS = {"story": "Yarn story", "node": "node", "link": "jump", "part": "node", "whole": "node"}
_ALONE = "Proofs and exact odds assume that the game sets no variable which the script also sets."
_VERSION_2 = "It is read as Yarn Spinner 2. For 3, give it a project whose projectFileVersion is 3."


class YarnScript(Script):
    """A `Script` that also reports what the static checks of its Yarn found."""

    #: What is amiss in its text, whichever way it is played.
    doubts: list[Finding]

    def format_results(self, facts: StoryFacts) -> Iterator[Check | Finding]:
        if self.doubts:
            evidence = listed(doubt.title for doubt in self.doubts)
            yield from claim_unless("Yarn reads the script as it is meant", self.doubts, evidence)
        yield from super().format_results(facts)


def load_yarn(
    path: str | Path = CONFIG / "night_train.yarn",
    *,
    ending_nodes: Iterable[str] = (),
    ending_tag: str | None = None,
    ending_variable: str | None = None,
    ending_line: bool = False,
    start: str | Iterable[str] | None = None,
    variables: Mapping[str, object] | None = None,
    externals: Mapping[str, object] | None = None,
    affinity: Iterable[str] = (),
    saliency: str = SALIENCIES[0],
) -> Playable:
    """Load a Yarn Spinner file, folder or project, for `sample`, `replay` and the measures.

    The arguments are those of `load_ink`, with nodes for knots. A value in `externals` may also be
    a function of your own, which must always give the same result for the same values. `saliency`
    is how a group picks: `random-least-seen`, `least-seen`, `best` or `first`.

    >>> lm.sample(lm.load_yarn(), 1, "deterministic").walks[0].path[0]
    'platform.buy-a-ticket'
    """
    path = Path(path)
    project = project_of(path)
    texts = dict(read_all(path, project.scripts))
    stated = bool(project.version)
    version, oldest = [max(2, project.version)] * 2 if stated else versions_of(texts.values())
    found = [node for file, text in texts.items() for node in nodes(file, text, version)]
    if not found:
        refuse(Place(str(path)), "it has no node", "Begin one with `title: Start` and ---.")
    statements = list(every([each for node in found for each in (*node.whens, *node.body)]))
    doubts = list(checks.links(statements, stated))
    types, answers = Types(statements), several(externals)
    problems = [
        unknown("externals", "function", name, types.functions)
        for name in answers
        if name not in types.functions
    ]
    if saliency not in SALIENCIES:
        problems.append(unknown("saliency", "way", saliency, SALIENCIES))
    given = dict(_typed(types, several(variables), problems))
    answers = dict(_typed(types, answers, problems, "()"))
    ending_variable = ending_variable and ending_variable.removeprefix("$")
    if ending_variable in types.smart:
        cause = f"${ending_variable} is a smart variable"
        problems.append(Problem("endings", cause, "Name one that is set."))
    if problems:
        raise InputError(str(path), problems)
    program = Program(largest=LARGEST, nouns=_NOUNS, heading=r"^[^:]{1,40}:\s")
    elsewhere = set(re.findall(r"(?m)^[ \t]*title\s*:\s*(\S+)", project.beside))
    program.elsewhere = elsewhere.__contains__
    for name in types.variables:
        lacking = Unknown(f"nothing says what {code('$' + name)} holds", ("--set", f"{name}=VALUE"))
        program.store[name] = lacking if (value := types.start(name)) is None else value
    titles = by_title(found)
    tracked = dict.fromkeys(counted(titles, statements))
    compiler = Compiler(program, types, answers, titles, tracked, whole=oldest > 2)
    Lowering(program, compiler, saliency, version).run()
    leave_to_the_game(program, given)
    doubts += [
        *checks.line_ids(statements, version, project.beside),
        *checks.typing(statements, types, given, project.beside),
        *checks.wording(statements, types, version, stated),
        *checks.titles(found, statements, program.labels, {*tracked, *elsewhere}),
    ]
    remarks = [_ALONE, _VERSION_2] if version == 2 else [_ALONE]
    starts = names(start)
    flags = repeated("--start", starts)
    if project.file and path in project.file.parent.parents:
        remarks.append(f"Only the scripts of {project.file.relative_to(path)} are read.")
    if not starts and "Start" not in program.labels:
        targets = {each.text for each in program.code if each.exit}
        starts = (min(titles, key=targets.__contains__),)  # the first that nothing leads to
    if starts:
        remarks.append(f"Walks start at {listed(starts, 5, 'or')} (--start).")
    if saliency != SALIENCIES[0]:
        flags += ("--saliency", saliency)
    naming = Naming(names(ending_nodes), ending_tag, ending_variable, ending_line)
    starts = starts or ("Start",)
    scored = tuple(name.removeprefix("$") for name in names(affinity))
    setup = Setup(str(path), starts, naming, given, answers, scored, flags)
    title = path.stem or path.resolve().name
    files = dict.fromkeys([path, project.file or path, *project.scripts])
    story = YarnScript(title, files, program, setup, remarks, driven=True)
    story.doubts = list({doubt.id: doubt for doubt in reversed(doubts)}.values())[::-1]
    story.again = partial(
        load_yarn,
        ending_nodes=naming.nodes,
        ending_tag=ending_tag,
        ending_variable=ending_variable,
        ending_line=ending_line,
        start=starts,
        variables=variables,
        externals=externals,
        saliency=saliency,
    )
    story.logic_in = logic_in
    return story


def _typed(
    types: Types, given: Given, problems: list[Problem], mark: str = "$"
) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """Each value as its variable or its function has it. A case of an enum goes by its name."""
    for name, values in given.items():
        kind = types.of(name, mark)
        made = []
        spelling = mark.strip("()") + name
        cases = types.enums.get(kind, {})
        for value in values:
            if callable(value):
                pass
            elif (case := str(value).rpartition(".")[2]) in cases:
                value = cases[case]
            elif kind == "string":
                value = spelt(value)
            elif kind in ("number", "bool") and TYPE_OF.get(type(value)) != kind:
                problems.append(Problem(spelling, f"it is a {kind}, and cannot be {value!r}"))
            elif cases and value not in cases.values():
                problems.append(unknown(spelling, "case", str(value), cases))
            made.append(number(value) if type(value) in (int, float) else value)
        yield name, tuple(made)
