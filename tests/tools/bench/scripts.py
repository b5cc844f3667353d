"""The jobs that time Yarn and Ren'Py."""

import math
import tempfile
import time
from pathlib import Path

import ludometry as lm
from tests.games.scripts import generated
from tests.ludometry_tools.formats.renpy import engine

WALKS = 3000
#: Twenty lines each, so 500 of them are 10,000 lines.
CHAPTERS = {
    "rpy": """\
default f{n} = False
label c{n}:
    "It is chapter {n}, and trust stands at [trust]."
    e "A line."
    e "Another line."
    menu:
        "Help":
            $ trust = min(trust + 1, 3)
            $ f{n} = True
            call aside
        "Refuse":
            $ trust = max(trust - 1, 0)
    e "A line."
    if f{n} and trust > 2:
        e "A warm line."
        $ trust -= 1
    else:
        e "A cold line."
    e "A last line."
    jump c{next}
""",
    "yarn": """\
title: c{n}
---
It is chapter {n}, and trust stands at {{$trust}}.
E: A line.
-> Help
    <<set $trust to min($trust + 1, 3)>>
    <<set $f{n} to true>>
    <<detour aside>>
-> Refuse
    <<set $trust to max($trust - 1, 0)>>
E: A line.
<<if $f{n} and $trust > 2>>
    E: A warm line.
    <<set $trust -= 1>>
<<else>>
    E: A cold line.
<<endif>>
E: A last line.
<<jump c{next}>>
===
""",
}
AROUND = {
    "rpy": 'define e = Character("E")\ndefault trust = 0\nlabel aside:\n    "So."\n    return\n'
    "label start:\n    jump c0\nlabel c{last}:\n    if trust > 1:\n        jump good\n    return\n"
    "label good:\n    return\n",
    "yarn": "title: aside\n---\nSo.\n===\ntitle: Start\n---\n<<jump c0>>\n===\n"
    "title: c{last}\n---\n<<if $trust > 1>>\n<<jump good>>\n<<endif>>\n===\n"
    "title: good\n---\nGood.\n===\n",
}


def long_text(kind, lines):
    count = int(lines) // 20
    chapters = (CHAPTERS[kind].format(n=n, next=n + 1) for n in range(count))
    return AROUND[kind].format(last=count) + "".join(chapters)


def long_script(kind, lines):
    """Load it, walk it ten times, and find its exact odds."""
    (path := Path(tempfile.mkdtemp(), f"long.{kind}")).write_text(long_text(kind, lines))
    load = lm.load_renpy if kind == "rpy" else lm.load_yarn

    def work():
        story = load(path)
        lm.sample(story, 10, step_limit=10**6)
        return lm.odds(lm.explore(story, lm.Limits(states=10**6, seconds=math.inf))).endings["good"]

    return work


def _games():
    question = (engine.QUESTION / "game" / "script.rpy").read_text("utf-8")
    python = generated.renpy(3).replace("g3_start", "start")
    return {"The Question": question, "a script full of Python": python}


def against_the_engine():
    """For each game, the CPU seconds of our walks and of the engine's."""
    for name, text in _games().items() if engine.ENGINE else ():
        with tempfile.TemporaryDirectory() as folder:
            theirs = engine.played(Path(folder), {"script.rpy": text}, ["start"], WALKS)["start"]
            story = lm.load_renpy(Path(folder, "game", "script.rpy"))
        began = time.process_time()
        ours = lm.sample(story, WALKS)
        yield name, time.process_time() - began, theirs["seconds"], ours, theirs["plays"]
