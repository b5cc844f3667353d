"""Ren'Py itself, with no display, playing scripts of our own and Debian's The Question."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ENGINE = shutil.which("renpy", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"]))
QUESTION = Path("/usr/share/games/renpy/the_question")

#: It plays every way that choices and dice can go, or else so many walks at random.
DRIVER = """
init 999 python hide:
    import json, os, random, time, fractions, collections
    job = json.loads(os.environ["LUDOMETRY_JOB"])
    renpy.display.screen.prepare_screens = lambda: None
    renpy.sl2.slast.load_cache = lambda: None
    now = type("Now", (), {})()

    def fork(count):
        place = len(now.forks)
        now.forks.append(count)
        if job["walks"]:
            return random.randrange(count)
        return now.script[place] if place < len(now.script) else 0

    class Dice(object):
        def randint(self, low, high):
            return low + fork(high - low + 1)

        def choice(self, values):
            return values[fork(len(values))]

    def display(items, **more):
        able = [(words, value) for words, value in items if value is not None]
        words, value = able[fork(len(able))]
        now.said.append("> " + renpy.substitute(words))
        return getattr(value, "value", value)

    def say(who, what, *args, **more):
        now.said.append(renpy.substitute(what))

    def entered(name, abnormal):
        now.label = now.label if name.startswith("_") else name

    def play(start, script):
        now.script, now.forks, now.said = script, [], []
        renpy.python.clean_stores()
        renpy.store.menu = display
        renpy.game.log = renpy.python.RollbackLog()
        renpy.game.contexts = [renpy.execution.Context(True)]
        renpy.game.log.begin(force=True)
        renpy.execute_default_statement(True)
        context = renpy.game.context()
        context.goto_label(start)
        try:
            context.run()
        except Exception as error:
            return "error " + type(error).__name__
        return now.label

    def command():
        renpy.exports.random, renpy.exports.say = Dice(), say
        renpy.config.label_callback, renpy.config.raise_image_exceptions = entered, False
        renpy.display.error.report_exception = lambda *args, **more: True
        renpy.error.report_exception = lambda *args, **more: ("", "", "")
        for name in ("Show", "Scene", "Hide", "With", "UserStatement"):
            getattr(renpy.ast, name).execute = lambda node: renpy.ast.next_node(node.next)
        found = {"names": sorted(vars(renpy.store))}
        for start in job["starts"]:
            began, plays, scripts = time.process_time(), [], [[]] * (job["walks"] or 1)
            for script in scripts:
                ending = play(start, script)
                odds = fractions.Fraction(1)
                for place, count in enumerate(now.forks if not job["walks"] else []):
                    odds /= count
                    if place >= len(script):
                        before = script + [0] * (place - len(script))
                        scripts += [before + [way] for way in range(1, count)]
                plays.append([ending, str(odds), now.said])
            found[start] = {"plays": plays, "seconds": time.process_time() - began}
        with open(job["out"], "w") as file:
            json.dump(found, file)
        return False

    renpy.arguments.register_command("ludometry", command)
"""


def need_engine():
    if not ENGINE and not os.environ.get("CI"):
        pytest.skip("Ren'Py is not installed (on Debian: renpy and renpy-thequestion)")


def played(folder, scripts, starts, walks=0):
    """`scripts` has the text of each file. Gives, for each start, its plays and their seconds."""
    (game := folder / "game").mkdir(parents=True, exist_ok=True)
    for name, text in {**scripts, "zz_driver.rpy": DRIVER}.items():
        (game / name).write_text(text, "utf-8")
    job = {"starts": starts, "walks": walks, "out": str(folder / "out.json")}
    env = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HOME": str(folder)}
    env |= {"PATH": "/usr/bin:/bin", "LUDOMETRY_JOB": json.dumps(job)}
    done = subprocess.run([ENGINE, folder, "ludometry"], env=env, capture_output=True, timeout=300)
    assert (folder / "out.json").exists(), (done.stdout + done.stderr).decode()[-3000:]
    return json.loads((folder / "out.json").read_text())
