"""Compiling ink source to JSON, by running whichever compiler is installed."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ludometry.base.errors import InputError, Place, Problem, bad_input
from ludometry.base.work import SECOND, spend
from ludometry.kernel.playable import Located

from .sources import SourceFile, functions, gather

VARIABLE = "LUDOMETRY_INK_COMPILER"
_ADVICE = (
    "Either export it from Inky (File > Export to JSON...) and give that file instead; or install "
    "Node.js and run `npm install --global inkjs`; or put inklecate, from "
    f"https://github.com/inkle/ink/releases, on your PATH or in {VARIABLE}."
)
_MESSAGE = re.compile(r"(ERROR|WARNING): (?:'(.+?)' )?(?:line (\d+): )?(.*)")


class Compiled(NamedTuple):
    """A compiled story, and what its compiler knew that the JSON does not hold."""

    json: str
    warnings: tuple[str, ...] = ()
    #: By path in the compiled story. Only inkjs gives these.
    lines: Mapping[str, Place] = {}
    #: The files that it INCLUDEs, as it names them.
    included: tuple[str, ...] = ()
    #: The knots that are functions, which the JSON does not say.
    functions: frozenset[str] | None = None
    #: The labels of choices, by path. Only inkjs gives these.
    labels: Mapping[str, str] = {}


def find_inkjs() -> Path | None:
    """The folder of an inkjs package that Node.js can run."""
    folders = [Path(sys.prefix), Path.cwd(), *Path.cwd().parents]
    packages = [folder / "node_modules" / "inkjs" for folder in folders]
    if command := shutil.which("inkjs-compiler"):
        # npm links the command into the package, or on Windows sets a script beside it.
        packages += [
            Path(command).resolve().parent.parent,
            Path(command).parent / "node_modules/inkjs",
        ]
    return next(filter(_is_inkjs, packages), None)


def _is_inkjs(folder: Path) -> bool:
    parts = ("dist/ink-full.js", "engine/SimpleJson.js")
    return all((folder / part).is_file() for part in parts) and bool(shutil.which("node"))


def find_compiler() -> list[str] | None:
    """The start of a command, to be followed by an output file and a source file."""
    if chosen := os.environ.get(VARIABLE):
        folder = Path(chosen).resolve()
        program = shutil.which(chosen)
        if not (program or _is_inkjs(folder)):
            cause = f"{chosen!r} is neither a program nor an inkjs folder that Node.js can run"
            raise bad_input(VARIABLE, cause, "Correct it, or unset it.")
        return [str(Path(program).absolute()), "-o"] if program else _inkjs(folder)
    if program := shutil.which("inklecate"):
        return [str(Path(program).absolute()), "-o"]
    if package := find_inkjs():
        return _inkjs(package)
    program = shutil.which("inkjs-compiler")
    return [program, "-o"] if program else None


def _inkjs(folder: Path) -> list[str]:
    return [
        shutil.which("node") or "node",
        str(Path(__file__).with_name("compile.js")),
        str(folder),
    ]


def compile_ink(path: Path) -> Compiled:
    """Compile a copy of the story in a temporary folder, so that nothing is written beside it."""
    sources, command = gather(path), find_compiler()
    if not any(source.text.strip() for source in sources.values()):
        raise bad_input(path, "it is empty, where an ink story was expected")
    if command is None:
        beside = [p for p in (Path(f"{path}.json"), path.with_suffix(".json")) if p.is_file()]
        hint = f" If {beside[0].name} is up to date, you can give that." if beside else ""
        cause = "this is ink source, and no ink compiler is installed"
        raise bad_input(path, cause, _ADVICE + hint)
    spend(SECOND // 8)  # to start the compiler, which tuning does for every version
    with tempfile.TemporaryDirectory() as folder:
        for alias, source in sources.items():
            Path(folder, alias).write_text(source.text, encoding="utf-8", newline="\n")
        output = Path(folder, "story.json")
        try:
            done = subprocess.run(
                [*command, output.name, next(iter(sources))],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
        except OSError as error:
            cause = f"{command[0]} could not be run ({error.strerror})"
            raise bad_input(path, cause, _ADVICE) from None
        said = done.stdout.decode("utf-8-sig", "replace")
        errors, warnings = _messages(said, sources)
        if errors or done.returncode or not output.is_file():
            cause = f"the compiler failed, saying {' '.join(said.split())[:500] or 'nothing'}"
            raise InputError(str(path), errors or [Problem("", cause)])
        lines = _lines(Path(f"{output}.lines"), sources)
        included = tuple(source.name for source in sources.values())[1:]
        text = output.read_text("utf-8-sig", "replace")
        labels = _beside(Path(f"{output}.labels"))
        return Compiled(text, warnings, lines, included, functions(sources.values()), labels)


def _beside(path: Path) -> Any:
    return json.loads(path.read_text("utf-8")) if path.is_file() else {}


def _lines(path: Path, sources: Mapping[str, SourceFile]) -> dict[str, Place]:
    return {at: Place(sources[file].name, line) for at, (file, line) in _beside(path).items()}


def _messages(
    said: str, sources: Mapping[str, SourceFile]
) -> tuple[list[Problem], tuple[str, ...]]:
    def real(text: str) -> str:
        return re.sub(
            r"part-\d+\.ink", lambda m: sources.get(m[0], SourceFile(m[0], "")).name, text
        )

    errors, warnings = [], []
    for match in filter(None, map(_MESSAGE.match, said.splitlines())):
        kind, file, line, cause = match.groups()
        where = ", ".join(filter(None, [file and real(file), line and f"line {line}"]))
        problem = Problem(where, real(cause).strip().rstrip("."))
        if kind == "ERROR":
            errors.append(problem)
        else:
            place = Place(real(file), int(line) if line else None) if file else None
            warnings.append(Located.of(str(problem), problem.cause, "", place))
    return list(dict.fromkeys(errors)), tuple(dict.fromkeys(warnings))
