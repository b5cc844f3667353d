"""What the manual shows of the command: flags, JSON keys, saved files and exit statuses.

All is found by running it on the files in `files/`.
"""

import contextlib
import csv
import io
import json
import re
import runpy
import shutil
from collections import defaultdict
from pathlib import Path
from unittest import mock

#: What each capitalised word in the lines below stands for. {a,b} is expanded as by a shell.
GAMES = {
    "STORY": "story.yaml --walks 100",
    "FAULTY": "faulty.yaml --walks 100 --step-limit 20",
    "RULE": "broken_rule.yaml --walks 100",
    "INK": "last_ferry.ink.json --walks 20",
    "DECK": "deck.yaml --runs 20 --encounters 3",
    "RUN": "run.yaml --runs 5 --encounters 1",
}

#: Run with --json, and with --out where the command has it.
OUTPUTS = """
{check,endings,coverage} {FAULTY,INK}
{check,report} FAULTY --against story.yaml
{check DECK,report DECK,report log.csv}
{endings,coverage} STORY --state-budget 1
coverage story.yaml --walks 1
dissonance {faulty.yaml,faulty.yaml --state-budget 1,story.yaml --revisions revisions.json}
reach faulty.yaml {loft,vault}
replay {story.yaml bridge.pay gate.cross,faulty.yaml yard.climb,mill.yarn}
choices story.yaml {,--state-budget 1 --walks 100}
length FAULTY
tune story.yaml --target wet=250
rhythm {deck.yaml,run.yaml,log.csv}
skill {deck.yaml --runs 20 --encounters 1,RUN --state-budget 1}
cards DECK
"""

#: No verdict here rests on one unlucky seed, or on a rare thing that a sample missed.
STATUSES = """
{--help,--version,nonsense,check STORY --nonsense,check STORY --walks 0}
{check,endings,coverage} {STORY,FAULTY} {,--strict}
{check RULE,dissonance broken_rule.yaml} --strict {,--tau 0,--tau 1}
check {FAULTY --against story.yaml,STORY --against faulty.yaml,FAULTY --against faulty.yaml}
report {FAULTY,STORY --against deck.yaml,STORY -o story.yaml}
reach faulty.yaml {loft,vault,nonsense} {,--strict}
replay story.yaml {bridge.pay,bridge.nonsense}
rhythm deck.yaml {--step 0,--step 30} --strict
tune story.yaml --target {wet=1000 --vary coins,wet=0.7}
export {story.yaml --ink,story.yaml,deck.yaml --ink}

# With no file, the samples.
{rhythm,replay grave.spade}

# Every choice, and one that is none.
{new story a.yaml,new deck b.json,new run c.yaml,new bible d.yaml,new story story.yaml}
schema {story,deck,bible,revisions,expedition,nonsense}
endings STORY --strategy {random,greedy,cover,seek,deterministic,nonsense}
rhythm deck.yaml --policy {first-affordable,highest-damage,block-when-threatened,random,nonsense}

# A repeated flag keeps every value, so a bad first one is noticed.
replay last_ferry.ink.json {--set nonsense=1,--set minutes=5} --set coins=3
replay last_ferry.ink.json {--ending-knot nonsense,--ending-knot near_bank} --ending-knot wedding

# Files that cannot be used, and flags for another kind of file.
{check missing.yaml,check invalid.yaml,endings deck.yaml,rhythm story.yaml}
check {STORY --runs 5,STORY --start gate,INK --tau 0,DECK --walks 5}
"""

TYPES = {
    dict: "object",
    list: "list",
    str: "text",
    bool: "boolean",
    int: "integer",
    float: "number",
}


def expanded(line):
    if not (braces := re.search(r"\{(.*?)\}", line)):
        return [" ".join(GAMES.get(word, word) for word in line.split())]
    before, after = line[: braces.start()], line[braces.end() :]
    return [whole for part in braces[1].split(",") for whole in expanded(before + part + after)]


def lines(table):
    rows = [row for row in table.splitlines() if row and not row.startswith("#")]
    return [line for row in rows for line in expanded(row)]


def run(line):
    """The exit status and the standard output of `python -m ludometry LINE`, in this process."""
    out = io.StringIO()
    with (
        mock.patch("sys.argv", ["ludometry", *line.split()]),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        try:
            runpy.run_module("ludometry", run_name="__main__")
        except SystemExit as stop:
            return stop.code, out.getvalue()
    return 0, out.getvalue()


def commands():
    """The text of each command's help."""
    listed = re.findall(r"(?m)^ {2,4}([a-z][a-z-]*)  ", run("--help")[1])
    return {name: helped[1] for name in listed if (helped := run(f"{name} --help"))[0] == 0}


def flags(text):
    """Each flag in a help text, with a VALUE for each value that it takes."""
    found = []
    for entry in re.findall(r"(?m)^  (-\S+(?: \S+)*)", text):
        spellings = [spelling.split() for spelling in entry.split(", ")]
        # Newer Pythons show the values after the last spelling only.
        values = [re.sub(r"[^\[\].]+", "VALUE", word) for word in spellings[-1][1:]]
        found += [" ".join([spelling[0], *values]) for spelling in spellings]
    return sorted(found)


def keys(value, path="$"):
    """The path and the type of all that is in some JSON, as in `$.steps[].node: text`."""
    if value is None:  # which may yet become a figure
        return {path}
    found = {path, f"{path}: {TYPES[type(value)]}"}
    if isinstance(value, list):  # a list of names, such as a verdict, may rightly become empty
        inner = (item for item in value if isinstance(item, dict | list))
        return found.union(*(keys(item, f"{path}[]") for item in inner))
    # `unknown` has the reason for each null, and so loses a key when a null becomes a figure.
    if isinstance(value, dict) and path != "$.unknown":
        return found.union(*(keys(item, f"{path}.{key}") for key, item in value.items()))
    return found


def describe(brief=False):
    """The sections `flags`, `keys`, `files`, `columns` and `statuses` of a record."""
    offered = {name: flags(text) for name, text in commands().items()}
    pooled, files, columns = defaultdict(set), {}, {}
    for line in lines(OUTPUTS):
        name = line.split()[0]
        saves = "--out VALUE" in offered.get(name, ())
        printed = run(f"{line} --json --out out" if saves else f"{line} --json")[1]
        assert printed, f"`ludometry {line} --json` printed nothing"
        # Any one list may rightly be empty, so the keys of a command's lines are taken together.
        pooled[name] |= keys(json.loads(printed))
        for path in sorted(Path("out").glob("[!.]*")):
            files.setdefault(line, []).append(path.name)
            text = path.read_text("utf-8")
            if path.suffix == ".csv":
                columns[f"{line} > {path.name}"] = next(csv.reader(io.StringIO(text)))
            elif path.suffix == ".json" and json.loads(text) != json.loads(printed):
                pooled[path.name] |= keys(json.loads(text))
        shutil.rmtree("out", ignore_errors=True)
    if brief:  # A path with a type need not be recorded a second time without it.
        for paths in pooled.values():
            paths -= {path.rpartition(": ")[0] for path in paths}
    return {
        "flags": offered,
        "keys": {name: sorted(paths) for name, paths in pooled.items()},
        "files": files,
        "columns": columns,
        "statuses": {f"ludometry {line}": run(line)[0] for line in lines(STATUSES)},
    }
