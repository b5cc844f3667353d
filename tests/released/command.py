"""What a script can use of the command, found by running it on the files in `files/`."""

import contextlib
import csv
import io
import json
import re
import shutil
from collections import defaultdict
from pathlib import Path

from ludometry_tools.cli import main

#: What each capitalised word in the lines below stands for. {a,b} is expanded as by a shell.
GAMES = {
    "STORY": "story.yaml --walks 100",
    "FAULTY": "faulty.yaml --walks 100 --step-limit 20",
    "RULE": "broken_rule.yaml --walks 100",
    "INK": "last_ferry.ink.json --walks 100",
    "FEW": "last_ferry.ink.json --walks 2",
    "DECK": "deck.yaml --runs 20",
}

#: Run with --json, and with --out where the command has it.
OUTPUTS = """
{check,report,endings,coverage} {STORY,FAULTY,INK}
{check,report} DECK {--step 4,--step 30}
report FAULTY --against story.yaml
{endings,coverage} STORY --state-budget 1
coverage story.yaml --walks 1
dissonance {story.yaml,faulty.yaml,faulty.yaml --state-budget 1}
dissonance story.yaml --revisions revisions.json
replay {story.yaml bridge.pay gate.cross,faulty.yaml yard.climb}
replay last_ferry.ink.json quay.sit-on-a-bollard-and-wait
rhythm deck.yaml {--step 0,--step 30}
"""

#: No verdict here rests on one unlucky seed, on a rare thing that a sample missed, or on how
#: entropy is held to its floor: those are not promised.
STATUSES = """
{--help,-h,--version,help,help check,,nonsense,--nonsense}
{check,report,endings,coverage} {STORY,FAULTY,INK}
{check,endings,coverage} {STORY,FAULTY,INK} --strict
check {story.json --walks 100,deck.json --runs 20,STORY --verbose}
check DECK {--step 0,--step 30} {,--strict}
rhythm deck.yaml {--step 0,--step 30} {,--strict}
{check RULE,dissonance broken_rule.yaml} {,--tau 0,--tau 1} {,--strict}
dissonance {story.yaml,faulty.yaml,story.yaml --revisions revisions.json} {,--strict}
{check,endings} STORY --state-budget 1 {,--strict}
report {DECK,RULE --tau 0,STORY --against faulty.yaml,STORY --against deck.yaml}
report STORY {-o page.html,--output page.html,-o story.yaml,--strict}
replay story.yaml {,bridge.pay gate.cross,bridge.nonsense,-- bridge.pay}
replay {faulty.yaml yard.climb,last_ferry.ink.json,deck.yaml}
export {story.yaml,faulty.yaml,deck.yaml,last_ferry.ink.json} --ink
export story.yaml {,--ink -o story.ink}

# With no file, the samples.
{rhythm,replay grave.spade,export --ink}

# Every choice, and one that is none.
new {story,deck} {new.yaml,new.json,story.yaml}
new nonsense new.yaml
schema {story,deck,revisions,expedition,nonsense}
{check,report,endings,coverage} STORY --strategy {random,greedy,cover,deterministic,nonsense}
{check DECK,rhythm deck.yaml} --policy {first-affordable,highest-damage,block-when-threatened}
{check DECK,rhythm deck.yaml} --policy {random,nonsense}

# The other flags, with values that can be used and that cannot.
check STORY {--seed 5,--seconds 30,--seconds inf,--megabytes 50,--step-limit 9}
check STORY {--seed 0,--seconds 0,--walks 0,--walks many,--tau -1,--tau,--nonsense}
check DECK {--seed 5,--encounters 3,--step -1,--budget 9,--encounters 0,--runs 0}
endings externals.ink.json --walks 2 --external sun=1 --external rain=2 --ending-tag ending
endings FEW {--ending-variable coins,--ending-line,--start dice}
endings FEW {--patience 5,--start nonsense,--set coins}

# A repeated flag keeps every value: a bad first one is noticed, and both externals are needed.
{check FEW,report FEW,endings FEW,coverage FEW,replay last_ferry.ink.json} REPEATED
{check,report,endings,coverage} externals.ink.json --walks 2 {--external sun=1,} --external rain=2

# Files that cannot be used, and flags for another kind of file.
{check,report,endings,coverage,dissonance,replay,rhythm} {missing.yaml,invalid.yaml}
{endings,coverage,dissonance} deck.yaml
{rhythm story.yaml,dissonance last_ferry.ink.json,check revisions.json}
{check,report} {STORY --runs 5,STORY --start gate,FEW --tau 0,FEW --policy random,DECK --walks 5}
""".replace(
    "REPEATED",
    "{--set nonsense=1 --set coins=3,--set minutes=5 --set coins=3,"
    "--ending-knot nonsense --ending-knot wedding,--ending-knot near_bank --ending-knot wedding,"
    "--affinity nonsense --affinity coins,--affinity minutes --affinity coins}",
)

TYPES = {
    **{dict: "object", list: "list", str: "text", bool: "boolean"},
    **{int: "integer", float: "number", type(None): "none"},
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
    """The exit status and the standard output. What it writes is left in the working folder."""
    out = io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
        try:
            return main(line.split()), out.getvalue()
        except SystemExit as stop:
            return stop.code, out.getvalue()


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


def note_keys(keys, place, pooled, value):
    """Note the type of everything inside `value`.

    Any one list may rightly be empty, so the items of lists are noted under `pooled`, together
    with those from the command's other lines.
    """
    if isinstance(value, list):
        for item in value:
            keys[pooled]["items"].add(TYPES[type(item)])
            note_keys(keys, f"{pooled}[]", f"{pooled}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            keys[place][key].add(TYPES[type(item)])
            note_keys(keys, f"{place}.{key}", f"{pooled}.{key}", item)


def describe_outputs(found, helps):
    keys = defaultdict(lambda: defaultdict(set))
    for line in lines(OUTPUTS):
        name = line.split()[0]
        saves = "--out VALUE" in flags(helps.get(name, ""))
        status, printed = run(f"{line} --json" + " --out out" * saves)
        if status != 0:
            found["errors"][f"{line} --json"] = f"exit status {status}"
            continue
        data = json.loads(printed)
        note_keys(keys, f"{line} $", f"{name} $", data)
        if saves:
            paths = sorted(Path("out").glob("*"))
            found["files"][line] = [path.name for path in paths]
            for path in paths:
                describe_file(found, keys, line, path)
            shutil.rmtree("out", ignore_errors=True)
    found["keys"] = {
        place: {key: " or ".join(sorted(types)) for key, types in inside.items()}
        for place, inside in sorted(keys.items())
    }


def describe_file(found, keys, line, path):
    text = path.read_text("utf-8-sig")
    if path.suffix == ".csv":
        found["columns"][f"{line} > {path.name}"] = next(csv.reader(io.StringIO(text)))
    elif path.suffix == ".json":
        note_keys(keys, f"{path.name} $", f"{path.name} $", json.loads(text))


def describe():
    found, helps = defaultdict(dict), commands()
    found["flags"] = {name: flags(text) for name, text in helps.items()}
    describe_outputs(found, helps)
    for line in lines(STATUSES):
        for written in Path().glob("new.*"):
            written.unlink()
        found["statuses"][f"ludometry {line}".strip()] = run(line)[0]
    return found
