"""Generated ink whose every playthrough ends, and a plain way to play them all.

A story goes backwards only by a choice that can be taken once, and it is small enough to try every
path and every throw with nothing forgotten or merged.
"""

import random
from collections import defaultdict
from fractions import Fraction

from ludometry.kernel.playable import Loaded

KNOTS = ["hall", "yard", "well", "loft"]
HEAD = """\
LIST kit = (rope), map, key
LIST rank = page = 1, squire = 2
VAR n = 0
VAR m = 1
VAR on = false
VAR name = "Ash"
VAR bag = ()
VAR next = -> won
-> hall
=== function bump(ref x, by)
~ x += by
=== function fact(k)
{k <= 1:
  ~ return 1
}
~ return k * fact(k - 1)
=== function mood()
{on: glad|sour}
=== function lately(-> place)
~ return TURNS_SINCE(place) >= 0 && TURNS_SINCE(place) <= 1
=== function sure()
{on:
  ~ return true
}
=== aside(k)
Aside.
{k > 1: ->-> }
+ [Nod] Nodded.
* {on} [Frown]
  ~ m++
- {k < 0: ->-> lost}
->->
=== pay(ref purse)
~ purse--
->->
=== chat(-> back)
* {n > 0} [Chat] Chatted.
  ~ on = true
  -> back
=== ask(k, -> back)
* [Weather]
* [Harvest]
- ~ n += k
-> back
=== spin
{shuffle:
- ~ n++
- ~ on = not on
- Nothing.
}
->->
=== won
{on: Well done.} -> credits
=== lost
Lost. # ending: lost
-> END
=== credits
{m > 1: The end. # ending: more}
-> END
"""


class Writer:
    def __init__(self, seed):
        self.rng, self.dice, self.at = random.Random(seed), seed % 3, 0

    def one(self, *forms, depth=0):
        form = self.rng.choice(forms[:2] if depth > 1 else forms)
        fill = {"N": self.number, "C": self.condition}
        fill["I"] = lambda _: self.rng.choice(["rope", "map", "key", "page", "squire"])
        fill["K"] = lambda _: self.rng.choice(KNOTS)
        fill["F"] = lambda _: self.rng.choice([*KNOTS[self.at + 1 :][:2] * 2, "won", "lost"])
        head, *rest = form.split("@")
        return head + "".join(fill[part[0]](depth + 1) + part[1:] for part in rest)

    def number(self, depth):
        plain = str(self.rng.randint(0, 3)), self.rng.choice("nm")
        sums = "(@N + @N)", "(@N - @N)", "(@N * 2)", "MIN(@N, 2)", "MAX(@N, 1)", "(@N % 2)"
        counts = "@K", "TURNS_SINCE(-> @K)", "TURNS()", "LIST_COUNT(bag)", "fact(MIN(@N, 3))"
        return self.one(*plain, *plain, *sums, *counts, "CHOICE_COUNT()", depth=depth)

    def condition(self, depth):
        lists = "(bag ? @I)", "(kit !? @I)", "bag", "(LIST_MIN(bag) == @I)", '(name == "Ash")'
        signs = [f"(@N {sign} @N)" for sign in ("<", "<=", ">", ">=", "==", "!=")]
        others = "(@C and @C)", "(@C or @C)", "(not on)", "lately(-> @K)", "@K"
        return self.one("on", "(n > 0)", *lists, *signs, *others, depth=depth)

    def line(self):
        if self.dice and self.rng.random() < 0.15:
            self.dice -= 1
            return self.one(
                *("~ n = RANDOM(0, 2)", "{RANDOM(1, 5) > 3:\n  ~ m++\n}", "-> spin ->"),
                *("{~Sun|Hail}.", "~ bag += LIST_RANDOM(kit)", "~ n += RANDOM(0, 1)"),
            )
        return self.one(
            *("Rain.", "{@C: Yes|No}, then.", "Count {@N}.", "Feeling {mood()}.", "Glued <>"),
            *("{Once|Twice|Often}.", "~ n = @N", "~ m++", "~ n--", "~ on = @C", "~ bump(m, 1)"),
            *("~ bag += @I", "~ bag -= @I", "~ kit += map", '~ name = "Bo"', "~ next = -> lost"),
            *("-> aside(@N) ->", "-> pay(n) ->", "{@C:\n  Then.\n- else:\n  ~ m--\n}"),
            *("{n:\n- 0: None.\n- 1: ~ on = true\n}", "{@C: -> @F}", "Half {4 / (@N + 1)}."),
            *("{cycle:\n- ~ n++\n- ~ m--\n}", "~ t = @N", "{t > 1:\n  ~ n++\n}"),
            *("{@C: The forged will.}", "The forged {@C:will|coin}.", "Hush. # {on:x}sin"),
            *("{@C: Blood. # crime}", "{name: Hello.}", '~ name = ""', "{sure():\n  ~ m++\n}"),
        )

    def lines(self, most):
        return [self.line() for _ in range(self.rng.randint(0, most))]

    def hub(self):
        inner = "- - (in@X)\n* * [A] -> in@X\n* * [B]\n- -".replace("@X", "#")
        bodies = [[self.one("Said.", "~ m++", "Said.\n+ + [On]\n- -", inner)] for _ in range(2)]
        gate = self.one("", "", "{@C} ")
        topics = [
            [f"* {gate}[Topic {n}]", bodies[n // 2][0].replace("#", str(n)), "-> top"]
            for n in range(3)
        ]
        return [
            "- (top)",
            *(line for topic in topics for line in topic),
            self.one("+ {@C} [Leave]", "+ [Leave]"),
        ]

    def menu(self, name):
        out = [f"<- chat(-> {name})"] * (self.rng.random() < 0.25)
        out += [f"<- ask({k}, -> {name})" for k in range(2)] * (self.rng.random() < 0.05)
        for number in range(self.rng.randint(1, 3)):
            gate, words = self.one("", "", "{@C} "), self.one("[Go", "[Go", "[{@C:Forged will|Ask}")
            back = self.rng.random() < 0.12
            out += [f"{'*' if back else self.rng.choice('*++')} {gate}{words} {number}]"]
            out += [
                *self.lines(2),
                f"-> {name}" if back else self.one("", "", "", "-> @F", "-> next"),
            ]
        return [*out, *["+ -> lost"] * (self.rng.random() < 0.6)]

    def story(self):
        out, hub = [], self.rng.randrange(2 * len(KNOTS))
        for self.at, name in enumerate(KNOTS):
            out += [f"=== {name}", self.one("~ temp t = @N"), *self.lines(2)]
            out += self.hub() if self.at == hub else self.menu(name)
            out += ["-", *self.lines(1), self.one("-> @F", "-> next", "-> @F", "-> @F")]
        return HEAD + "\n".join(out) + "\n"


def story(seed):
    return Writer(seed).story()


def every_walk(game, most=1500):
    """Each walk with its exact chance; None if there are more than `most`."""
    found, waiting = [], [((), (), Fraction(1))]
    while waiting and len(found) <= most:
        path, faces, chance = waiting.pop()
        run = game.begin(dice := Loaded.of(faces))
        for step in path:
            run.take(run.options.index(step))
        throws = game.runtime(dice).thrower.oracle.throws if game.symbols.rolls_dice else ()
        if len(throws) > len(faces):
            sides = list(throws[len(faces)].chances)
            waiting += [(path, (*faces, side), chance / len(sides)) for side in sides]
        elif run.options:
            waiting += [((*path, step), faces, chance / len(run.options)) for step in run.options]
        else:
            found.append((run.finish(path), chance))
    return None if waiting else found


def meetings(game, walks):
    """The chance of meeting each node, option and ending, and the fewest steps to each end."""
    chances, fewest = defaultdict(Fraction), {}
    for walk, chance in walks:
        steps = {game.outline.option_of(step) for step in walk.path}
        nodes = {walk.node, *walk.passed, *(game.outline.options[s].node for s in steps if s)}
        met = [("option", step) for step in steps if step]
        for label in (*met, *(("node", node) for node in nodes), (walk.outcome, walk.ending)):
            chances[label] += chance
        fewest[walk.ending] = min(len(walk.path), fewest.get(walk.ending, 500))
    return chances, fewest
