"""The loader of ink stories, from source or from compiled JSON."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ludometry.base.errors import InputError, Problem, bad_input
from ludometry.base.samples import CONFIG
from ludometry.base.words import names
from ludometry.spec.decoding import read_text

from ..given import repeated
from ..naming import Naming
from ..setup import Setup
from . import values
from .compiler import Compiled, compile_ink
from .knobs import logic_in
from .program import Malformed, parse
from .repairs import rename_ref_parameters
from .story import InkStory
from .symbols import SymbolTable

_EXPORT = "Export the story again from Inky (File > Export to JSON...), or give its .ink source."


def load_ink(
    path: str | Path = CONFIG / "last_ferry.ink.json",
    *,
    ending_tag: str | None = None,
    ending_knots: Iterable[str] = (),
    ending_variable: str | None = None,
    ending_line: bool = False,
    start: str | Iterable[str] | None = None,
    variables: Mapping[str, object] | None = None,
    externals: Mapping[str, object] | None = None,
    affinity: Iterable[str] = (),
    patience: float = 2.0,
) -> InkStory:
    """Load `.ink` source or compiled ink JSON, for `sample`, `replay` and the measures.

    An ending is the knot or stitch of a walk's closing line, unless it is named by the last tag
    called `ending_tag`, the last of `ending_knots` entered, the final value of `ending_variable`
    or, with `ending_line`, the closing line itself.

    Walks begin at the knot `start`, with `variables` in place of the declared values. An external
    function returns its value in `externals`, or else runs its ink fallback. Any of these may be a
    list, from which each walk takes one as a step. `greedy` maximises the sum of the `affinity`
    variables. A walk that does `patience` seconds' worth of work with no choice and no end is
    stopped, with a warning. What cannot be used raises `InputError`.

    >>> story = lm.load_ink(start="gangway", variables={"coins": 3})
    >>> lm.sample(story, 1, "deterministic").walks[0].ending
    'wedding'
    """
    path, source = Path(path), str(path)
    _need_runtime(source)
    compiled = compile_ink(path) if path.suffix.lower() == ".ink" else Compiled(read_text(path))
    try:
        symbols = SymbolTable(*parse(_decode(compiled.json)), compiled.functions)
    except Malformed as error:
        raise bad_input(source, error.args[1], _EXPORT, place=error.args[0]) from None
    symbols.labels = compiled.labels
    starts, problems = names(start), list[Problem]()
    naming = Naming(names(ending_knots), ending_tag, ending_variable, ending_line)
    pushed = values.starting(symbols, variables or {}, problems)
    given = (value for each in pushed.values() for _, value in each if isinstance(value, dict))
    symbols.pointed_at |= {symbols.nodes[value["^->"]]: None for value in given}
    rename_ref_parameters(symbols)
    answers, idle = values.answers(symbols, externals or {}, problems)
    setup = Setup(
        source,
        starts,
        naming,
        pushed,
        answers,
        names(affinity),
        repeated("--start", starts),
        idle=idle,
        patience=patience,
    )
    problems += _problems(symbols, setup)
    if not patience > 0:
        problems.append(Problem("patience", f"it must be more than 0 seconds, not {patience}"))
    if problems:
        raise InputError(source, problems)
    try:
        story = InkStory(symbols, setup, compiled)
    except RuntimeError as error:
        cause = f"the ink runtime cannot load it ({str(error)[:200]})"
        raise bad_input(source, cause, _EXPORT) from None
    story.again = partial(
        load_ink,
        ending_tag=ending_tag,
        ending_knots=naming.nodes,
        ending_variable=ending_variable,
        ending_line=ending_line,
        start=starts,
        variables=variables,
        externals=externals,
        patience=patience,
    )
    story.logic_in = logic_in
    return story


def _need_runtime(source: str) -> None:
    try:
        import bink.story  # noqa: F401
        import psutil  # noqa: F401
    except (ImportError, RuntimeError, AttributeError) as error:
        cause = f"ink needs the bink and psutil packages, and one cannot be imported ({error})"
        fix = 'Run `python -m pip install "bink>=0.7.1,<0.8" psutil` (Ludometry\'s extra `ink`).'
        raise bad_input(source, cause, fix) from None


def _decode(text: str) -> Any:
    try:
        # Inky's export for the web wraps the story in a script, and old versions left tabs raw.
        script = re.fullmatch(r"\s*(?:var|let|const)\s+\w+\s*=(.*\})[\s;]*", text, re.DOTALL)
        return json.loads(script[1] if script else text, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Malformed(place, f"this is not JSON ({error.msg.removesuffix(' at')})") from None
    except (RecursionError, ValueError):
        raise Malformed("", "its JSON is nested too deeply, or holds too long a number") from None


def _problems(symbols: SymbolTable, setup: Setup) -> Iterator[Problem]:
    kinds, nodes, name = symbols.variables, symbols.nodes, setup.naming.variable
    numeric = [name for name, kind in kinds.items() if kind in ("number", "truth")]
    yield from setup.problems("knot or stitch", nodes, nodes, kinds, numeric, symbols.tags)
    if name and kinds.get(name) == "divert":
        cause = f"{name} holds a divert, which cannot name an ending"
        yield Problem("endings", cause, "Name the endings by their knots instead.")
    for start in setup.starts:
        if start in nodes and nodes[start].parameters:
            fix = "Start at a knot that diverts to it."
            yield Problem("start", f"{start} takes parameters", fix)
