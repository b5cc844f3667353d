"""Small ink stories that use much of the language, and no dice: each runtime has its own."""

import random

KNOTS = ["hall", "yard", "well", "loft"]
ITEMS = ["rope", "map", "key", "page", "squire", "knight", "calm", "cross"]
HEAD = """\
LIST kit = (rope), map, key
LIST rank = page = 1, squire = 2, (knight = 2)
LIST mood = cross = -1, (calm = 0)
VAR n = 1
VAR m = 0
VAR on = false
VAR name = "Ash"
VAR bag = ()
VAR next = -> yard
-> hall
=== function twice(x)
~ return x + x
=== function bump(ref x, by)
~ x += by
=== function greet(who)
Hello, {who}.
=== function least(of)
{of:
  ~ return LIST_MIN(of)
}
~ return ()
=== function all(of)
{of: {LIST_MIN(of)} {all(of - LIST_MIN(of))}}
=== function add(ref to, what)
~ to += what
=== aside(k)
Aside {k}.
{k > 1: ->-> }
+ [Nod] Nodded.
* [Frown] Frowned.
- ->->
=== chat
* {n > 0} [Chat {name}] Chatted. -> hall
+ {bag} [Show {bag}] -> well
=== won
Won. # ending: won
-> END
=== lost
Lost <>
-> credits
=== credits
for good. # ending: lost
-> END
"""


class Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def one(self, *forms, depth=0):
        """One of the forms, with N, L and C filled in. The first two have none."""
        form = self.rng.choice(forms[:2] if depth > 2 else forms)
        fill = {"N": self.number, "L": self.items, "C": self.condition}
        fill |= {"I": lambda _: self.rng.choice(ITEMS), "K": lambda _: self.rng.choice(KNOTS)}
        head, *rest = form.split("@")
        return head + "".join(fill[part[0]](depth + 1) + part[1:] for part in rest)

    def number(self, depth):
        plain = str(self.rng.randint(0, 3)), self.rng.choice("nm")
        sums = "(@N + @N)", "(@N - @N)", "twice(@N)", "MIN(@N, 5)", "@K", "TURNS_SINCE(-> @K)"
        return self.one(*plain, *sums, "LIST_COUNT(@L)", "LIST_VALUE(@L)", "TURNS()", depth=depth)

    def items(self, depth):
        plain = "@I", self.rng.choice(["kit", "rank", "bag", "bag", "mood", "(key, page)"])
        both = "(@L + @L)", "(@L + @L)", "(@L - @L)", "(@L ^ @L)", "(@L + 1)", "rank(2)"
        picks = "LIST_MIN(@L)", "LIST_MAX(@L)", "LIST_ALL(@L)", "LIST_INVERT(@L)", "least(@L)"
        return self.one(*plain, *both, *picks, depth=depth)

    def condition(self, depth):
        lists = "(@L ? @L)", "(@L !? @I)", "(@L == @L)", "(@L > @L)", "(@L <= @L)", "@L"
        others = "(@N < @N)", "(@N == @N)", "(@C and @C)", "(@C or @C)", "(!@C)"
        return self.one("on", "(n > 0)", *lists, *others, '(name == "Ash")', depth=depth)

    def line(self):
        return self.one(
            *("Rain.", "Count {@N}.", "Have {@L}.", "{@C: Yes|No}, then.", "Glued <>", "<> on."),
            *("{Once|Twice|Often}.", "{&Tick|Tock} {!first}", "Tagged. # holding: {bag}"),
            *("~ n = @N % 7", "~ m++", "~ on = @C", '~ name = "Bo{m}"', "~ bump(n, 1)"),
            *("~ bag = @L", "~ bag += @L", "~ bag -= @L", "~ kit = ()", "~ add(bag, @I)"),
            *("Least {least(@I + page + rope)}.", "Most {LIST_MAX(knight + @I + map)}."),
            *(
                "~ mood--",
                "~ greet(name)",
                "All: {all(@L)}.",
                "So: {greet(@L)} Well.",
                "~ next = -> @K",
            ),
            *("-> aside(@N) ->", "{@C:\n  Then.\n- else:\n  ~ m--\n}"),
        )

    def lines(self, most):
        return [self.line() for _ in range(self.rng.randint(0, most))]

    def knot(self, name):
        out = [f"=== {name}", *self.lines(4), *["<- chat"] * (self.rng.random() < 0.3)]
        for number in range(self.rng.randint(1, 3)):
            gate = self.one("", "", "{@C} ")
            words = self.one(
                "[Go]", "Say[.] more.", "[Take {@L}]", "[Ask {@N}]", "Use {all(@L)}[.]!"
            )
            out += [f"{self.rng.choice('*+')} {gate}{words[:1]}{number}{words[1:]}", *self.lines(2)]
            out += [self.one("", "", "-> @K", "-> next", "-> won", "-> lost")]
        out += ["+ -> lost"] * (self.rng.random() < 0.4)
        return [*out, "-", *self.lines(2), self.one("-> @K", "-> @K", "-> won")]


def story(seed):
    writer = Writer(seed)
    return HEAD + "\n".join(line for name in KNOTS for line in writer.knot(name)) + "\n"
