"""An ink source file and those that it INCLUDEs, read whatever their encoding."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ludometry.base.errors import InputError, Problem, bad_input
from ludometry.spec.decoding import read_text

MAX_FILES = 2000
COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_FUNCTION = re.compile(r"(?m)^[ \t]*={2,}[ \t]*function[ \t]+([^\s(=]+)")
_INCLUDE = re.compile(r"[ \t]*INCLUDE[ \t]+(\S.*?)[ \t]*")


class SourceFile(NamedTuple):
    """A file's name as its author wrote it, and its text with INCLUDEs renamed."""

    name: str
    text: str


def gather(path: Path) -> dict[str, SourceFile]:
    """Every file of a story, main file first, under plain names that any compiler can open."""
    aliases = {path.resolve(): _alias(0)}
    waiting = [(path, path.name)]
    sources = {}
    problems = []
    for file, name in waiting:
        text = read_text(file)
        code = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        lines = text.split("\n")
        for number, line in enumerate(code.split("\n")):
            if not (include := _INCLUDE.fullmatch(line)):
                continue
            # ink resolves every INCLUDE from the main file's folder.
            wanted = path.parent / include[1].replace("\\", "/")
            place = f"{name}, line {number + 1}"
            if not os.path.isfile(wanted):  # noqa: PTH113 (Path.is_file raises on a long name)
                fix = "The name is looked up from the main file's folder."
                if similar := _in_other_case(path.parent, include[1]):
                    fix = f"There is {similar!r}, which differs only in case. That matters here."
                problems.append(Problem(place, f"there is no file {include[1]!r} to INCLUDE", fix))
                continue
            if wanted.resolve() not in aliases:
                if len(aliases) >= MAX_FILES:
                    cause = f"the story has more than the limit of {MAX_FILES} files"
                    raise bad_input(path, cause, place=place)
                aliases[wanted.resolve()] = _alias(len(aliases))
                waiting.append((wanted, include[1]))
            head, keyword, tail = lines[number].partition("INCLUDE")
            lines[number] = head + keyword + tail.replace(include[1], aliases[wanted.resolve()], 1)
        sources[aliases[file.resolve()]] = SourceFile(name, "\n".join(lines))
    if problems:
        raise InputError(str(path), problems)
    return sources


def _in_other_case(folder: Path, name: str) -> str | None:
    found = []
    for part in name.replace("\\", "/").split("/"):
        try:
            names = [".", "..", *sorted(child.name for child in folder.iterdir())]
        except OSError:
            return None
        if not (same := [other for other in names if other.casefold() == part.casefold()]):
            return None
        found.append(part if part in same else same[0])
        folder /= found[-1]
    return "/".join(found) if folder.is_file() else None


def functions(sources: Iterable[SourceFile]) -> frozenset[str]:
    """The names of the functions that some files define."""
    return frozenset(name for s in sources for name in _FUNCTION.findall(COMMENT.sub("", s.text)))


def _alias(number: int) -> str:
    return f"part-{number}.ink"
