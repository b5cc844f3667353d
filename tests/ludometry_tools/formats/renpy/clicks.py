"""Ren'Py itself, with its screens on, playing scripts of our own by real clicks."""

import json
import os
import shutil
import subprocess
from collections import Counter

import pytest

from .engine import ENGINE, need_engine

#: Its screens for lines and menus, in places where no script's own buttons are.
SCREENS = """
screen say(who, what):
    text what id "what" ypos 560
screen choice(items):
    vbox:
        xpos 650
        for i in items:
            textbutton i.caption action i.action
"""
#: A line that says "END name" ends a playthrough. One with too many decisions is `long`.
DRIVER = """
python early hide:
    # Debian's 8.0.3 on Python 3.11 trips over its own line numbers when it compiles screens.
    import ast
    def compiled(source, *args, **keywords):
        for node in ast.walk(source) if isinstance(source, ast.AST) else ():
            if hasattr(node, "lineno"):
                node.end_lineno, node.col_offset, node.end_col_offset = node.lineno, 0, 0
        return compile(source, *args, **keywords)
    renpy.sl2.slast.compile = renpy.python.compile = compiled
    renpy.sl2.slast.load_cache = renpy.sl2.slast.save_cache = lambda: None

define config.screen_width = 800
define config.screen_height = 600
define config.developer = False
define config.has_autosave = False
define config.rollback_enabled = False
define config.performance_test = False

init 999 python hide:
    import json, os, sys
    # A module outlasts the restart that ends each playthrough.
    now = sys.modules.setdefault("driven", type(sys)("driven"))
    if not hasattr(now, "job"):
        now.job, now.plays, now.start = json.loads(os.environ["LUDOMETRY_JOB"]), [], None
        now.waiting = [(start, []) for start in now.job["starts"]]

    def finish(outcome):
        if now.start:
            now.plays.append([now.start, outcome, now.odds])
        now.start = None

    def begin():
        finish("returned")
        if not now.waiting:
            with open(now.job["out"], "w") as file:
                json.dump(now.plays, file)
            os._exit(0)
        now.start, now.script = now.waiting.pop(0)
        now.made, now.odds, now.ticks = [], 1.0, 0
        for name in list(vars(persistent)):
            if not name.startswith("_"):
                setattr(persistent, name, None)
        return now.start

    def stop(outcome):
        finish(outcome)
        renpy.full_restart(transition=None)

    def tick():
        if not now.start:
            return
        now.ticks += 1
        if now.ticks < 3 or renpy.display.interface.restart_interaction:
            return
        if (store._last_say_what or "").startswith("END "):
            stop(store._last_say_what[4:])
        behavior, foci = renpy.display.behavior, renpy.display.focus.focus_list
        buttons = [f for f in foci if isinstance(f.widget, behavior.Button) and f.x is not None]
        ways = sorted((int(f.x + f.w / 2), int(f.y + f.h / 2)) for f in buttons)
        if any(isinstance(f.widget, behavior.SayBehavior) for f in foci):
            ways.append((790, 590))
        if not ways:
            return stop("stuck") if now.ticks > 40 else None
        way = 0
        if ways[1:]:
            if len(now.made) >= now.job["depth"]:
                stop("long")
            if len(now.made) < len(now.script):
                way = now.script[len(now.made)]
            else:
                now.waiting[:0] = [(now.start, now.made + [n]) for n in range(1, len(ways))]
            now.made, now.odds = now.made + [way], now.odds / len(ways)
        now.ticks = 0
        renpy.test.testmouse.click_mouse(1, *ways[way])

    def crashed(short, full, file):
        renpy.ui.reset()
        stop("error")

    store.begin_a_playthrough = begin
    config.exception_handler = crashed
    config.periodic_callbacks.append(tick)
    renpy.display.core.PERIODIC_INTERVAL = 10
    renpy.test.testmouse.get_mouse_pos = lambda x, y: renpy.test.testmouse.mouse_pos or (x, y)

label main_menu:
    return
label start:
    jump expression begin_a_playthrough()
"""


def need_display():
    need_engine()
    if not shutil.which("xvfb-run") and not os.environ.get("CI"):
        pytest.skip("There is no display for Ren'Py (on Debian: xvfb and xauth)")


def clicked(folder, scripts, starts, depth=4):
    """For each start, the odds of each outcome when every button is as likely as any other."""
    (game := folder / "game").mkdir(parents=True)
    for name, text in {**scripts, "screens.rpy": SCREENS, "zz_driver.rpy": DRIVER}.items():
        (game / name).write_text(text, "utf-8")
    (editor := folder / "none.edit.py").write_text("import renpy\nEditor = renpy.editor.Editor\n")
    job = {"starts": starts, "depth": depth, "out": str(folder / "out.json")}
    env = {"SDL_AUDIODRIVER": "dummy", "RENPY_RENDERER": "sw", "RENPY_SIMPLE_EXCEPTIONS": "1"}
    env |= {"HOME": str(folder), "PATH": "/usr/bin:/bin", "RENPY_EDIT_PY": str(editor)}
    env["LUDOMETRY_JOB"] = json.dumps(job)
    command = ["xvfb-run", "-a", "-s", "-screen 0 1024x768x24 -nolisten tcp"]
    command += ["timeout", str(120 + 30 * len(starts)), ENGINE, folder]
    done = subprocess.run(command, env=env, capture_output=True)
    assert (folder / "out.json").exists(), (done.stdout + done.stderr).decode()[-3000:]
    found = {start: Counter() for start in starts}
    for start, outcome, odds in json.loads((folder / "out.json").read_text()):
        found[start][outcome] += odds
    return found
