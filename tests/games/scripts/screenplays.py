"""Small Ren'Py games made at random, of screens, characters, callbacks, pauses and `persistent`.

In the pieces below, @ stands for what keeps one game's names apart from another's.
"""

import random
from textwrap import indent

ENDINGS = ("good", "bad", "odd")
HEAD = """
default @n = 0
default @key = False
default @bag = []
init python:
    import functools, time
    def @bump(*args, **keywords):
        store.@n += 1
    def @unlock(*args, **keywords):
        store.@key = True
    def @delay():
        store.@key = True
        return 0.01
    def @go(label):
        renpy.jump(label)
    def @caption():
        store.@key = True
        return "words"
    class @Purse(object):
        def __init__(self):
            self.coins = 0
        def earn(self, *args, **keywords):
            self.coins = 1
default @purse = @Purse()
"""
TESTS = ["@n > 0", "@n == 1", "@n >= 2", "@key", "not @key", "'a' in @bag", "@purse.coins"]
HIDDEN_TESTS = [
    "persistent.@seen",
    "not persistent.@seen",
    "time.time() > 0",
    "renpy.get_screen('say')",
]
CHANGES = [
    "SetVariable('@n', @n + 1)",
    "SetVariable('@key', True)",
    "ToggleVariable('@key')",
    "AddToSet(@bag, 'a')",
    "SetField(@purse, 'coins', 1)",
    "Function(@bump)",
    "Function(@purse.earn)",
    "@unlock",
]
STATEMENTS = ["$ @n += 1", "$ @key = True", "$ @bag.append('a')", "$ @purse.earn()", "pass"]
CALLBACKS = [
    "@unlock",
    "functools.partial(@unlock, 1)",
    "lambda *a, **k: @purse.earn()",
    "lambda *a, **k: None",
]


class Writer:
    def __init__(self, seed):
        self.rng, self.tops = random.Random(seed), []
        self.pick = self.rng.choice

    def test(self):
        return self.pick(TESTS * 2 + HIDDEN_TESTS)

    def leaving(self):
        label = f"'@{self.pick(ENDINGS)}'"
        ways = ["Jump({})"] * 4 + ["Function(@go, {})", "renpy.partial(@go, {})"]
        return self.pick(ways).format(label)

    def action(self, called):
        change = self.pick(CHANGES)
        ways = [self.leaving(), f"[{change}, {self.leaving()}]"]
        if called:
            ways += [f"[{change}, Return()]"] * 3 + [f"If({self.test()}, Return())"]
        else:
            ways += [f"{change} sensitive @n < 1 and not @key", "Call('@aside') sensitive @n < 1"]
        return self.pick(ways)

    def button(self, called):
        button = f"textbutton 'b' action {self.action(called)}"
        if "sensitive" not in button and self.rng.random() < 0.2:
            button += f" sensitive {self.pick([self.test(), 'None', 'True'])}"
        around = [None] * 4 + [f"if {self.test()}:", "for each in @bag:", f"showif {self.test()}:"]
        head = self.pick(around)
        return f"{head}\n    {button}" if head else button

    def screen(self, called):
        """A called one always has a way on."""
        name = f"@screen{len(self.tops)}"
        lines = [self.button(called) for _ in range(self.pick([1, 1, 2]))]
        if called:
            lines.append("textbutton 'on' action Return()")
        box = f"vbox:\n    xpos {50 * len(self.tops)}\n" + indent("\n".join(lines), "    ")
        more = [""] * 5 + ["zorder 50", "text @caption() ypos 300", f"tag {name}x"]
        more += ["modal True", f"on 'show' action {self.pick(CHANGES[:2])}"] if called else []
        self.tops.append(f"screen {name}():\n" + indent(f"{self.pick(more)}\n{box}", "    "))
        return name

    def scene(self):
        kind = self.pick(["menu", "call", "call", "call", "show", "stack", "speak", "pause"])
        if kind == "menu":
            gated = f"'b' if {self.test()}:\n        jump @{self.pick(ENDINGS)}"
            return f"menu:\n    'a':\n        {self.pick(STATEMENTS)}\n    {gated}"
        if kind == "call":
            return f"call screen {self.screen(True)}"
        if kind == "speak":
            self.tops.append(
                f"define @who{len(self.tops)} = Character('A', callback={self.pick(CALLBACKS)})"
            )
            return f"@who{len(self.tops) - 1} 'Well.'"
        if kind == "pause":
            return self.pick(["pause", "pause @delay()", "$ renpy.pause(0.01)"])
        shown = self.screen(False)
        during = f"call screen {self.screen(True)}" if kind == "stack" else "'Well.'"
        return f"show screen {shown}\n{during}\nhide screen {shown}"

    def game(self):
        scenes = [self.scene() for _ in range(self.pick([1, 2, 2]))]
        scenes += [f"if {self.test()}:\n    jump @{ending}" for ending in ENDINGS[::2]]
        labels = ["label @start:\n" + indent("\n".join([*scenes, "jump @bad"]), "    ")]
        labels.append("label @aside:\n    $ @n += 1\n    return")
        for ending in ENDINGS:
            last = f"    $ persistent.@seen = True\n    'END {ending}'\n    $ renpy.full_restart()"
            labels.append(f"label @{ending}:\n{last}")
        return "\n".join([HEAD, *self.tops, *labels, ""])


def screenplay(seed):
    return Writer(seed).game().replace("@", f"g{seed}_")


def second_playthrough(seed):
    """A label that begins the game as if it had been finished before."""
    return f"label g{seed}_again:\n    $ persistent.g{seed}_seen = True\n    jump g{seed}_start\n"
