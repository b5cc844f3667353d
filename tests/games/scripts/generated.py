"""Random scripts that always end, and a way to play all of one with nothing merged."""

import random
from collections import Counter, defaultdict

from ludometry.engine.analysis.abstraction import EXACT
from ludometry_tools.formats.script.machine import Throws
from ludometry_tools.formats.script.player import Player
from ludometry_tools.played.dice import DiceOracle, chance_outcomes


def renpy(seed):
    """Every name begins with `gN_`, so that many can be one game. It starts at `gN_start`."""
    rng, forks = random.Random(seed), [7]
    pick, between = rng.choice, rng.randint

    def number():
        plain = ["@a", "@b", "@c", str(between(0, 3)), str(between(0, 3))]
        rare = ["len(@bag)", "@d['x']", "@o.n", "@twice(@a)", "min(@a, @b)", "@a % 2", "@b // 2"]
        rare += ["sum(@row)", "(@a if @f else @b)", "-@c", "@d.get('y', 0)", "@a * @b", "@o.more()"]
        return pick(plain if rng.random() < 0.7 else rare)

    def test(depth=0):
        if depth < 2 and rng.random() < 0.25:
            return f"({test(depth + 1)} {pick(['and', 'or'])} {test(depth + 1)})"
        plain = [
            "@f",
            "not @f",
            "not @g",
            f"{number()} {pick(['<', '<=', '>', '>=', '==', '!='])} {number()}",
        ]
        rare = ["'k' in @bag", "'j' not in @bag", "@s == 'red'", "@s in ['red', 'blue']", "@bag"]
        rare += ["@row == [1]", "0 < @a <= 2", "@s", "@same is @row", "_return == 1", "@g == False"]
        return pick([*plain, plain[-1]] if rng.random() < 0.65 else rare)

    def python():
        plain = [f"@{v} {pick(['+=', '-=', '='])} {number()}" for v in "abc"]
        plain += [f"@f = {test()}", "@g = True", "@f = not @f"]
        rare = ["@bag.append('k')", "@bag.append('j')", "@d['x'] += 1", "@d['y'] = @a", "@o.add(2)"]
        rare += ["@bump(1)", "@s = 'red'", "@s = @s or 'blue'", "@same.append(1)", "@same = [1]"]
        rare += ["@a, @b = @b, @a", "@row = [n + 1 for n in @row]", "@late = 1", "@c = @c + @late"]
        rare += ["@bag.remove('k')"] * (rng.random() < 0.2)
        return pick(plain if rng.random() < 0.6 else rare)

    def block(label, depth):
        lines = []
        for _ in range(between(1, 4 - depth)):
            lines += statement(label, depth)
        return ["    " + line for line in lines]

    def statement(label, depth):
        kind, later = rng.random(), [n for n in range(5) if label is not None and n > label]
        forking = forks[0] > 0 and label is not None
        if kind < 0.2 and depth < 2 and forking:
            forks[0] -= 1
            lines, kept = [], rng.random() < 0.15
            for n in range(between(2, 3)):
                gate = f" if {test()}" * (rng.random() < 0.4)
                lines += [f'"choice {n}"{gate}:', *block(label, depth + 1)]
            return ["menu:", *("    " + line for line in ["set @tried"] * kept + lines)]
        if kind < 0.4 and depth < 2:
            lines = [f"if {test()}:", *block(label, depth + 1)]
            lines += [f"elif {test()}:", *block(label, depth + 1)] if rng.random() < 0.3 else []
            return lines + (["else:", *block(label, depth + 1)] if rng.random() < 0.4 else [])
        if kind < 0.47 and forking:
            forks[0] -= 1
            rolls = ["@a = renpy.random.randint(0, 2)", "@s = renpy.random.choice(['red', ''])"]
            rolls += ["@f = @g or renpy.random.randint(1, 4) > 1", "@b = @roll()"]
            return [f"$ {pick(rolls)}"]
        if kind < 0.55 and later and depth:
            to = pick(later)
            ways = [f"jump @l{to}", f"jump expression '@l' + str({to})", f"$ renpy.jump('@l{to}')"]
            return [pick([*ways, ways[0], "return"])]
        if kind < 0.62 and label is not None:
            return [pick(["call @sub", f"call @with({number()})", "$ renpy.call('@with', 2)"])]
        if kind < 0.75:
            return [pick(['"a is [@a], s is [@s]."', '"plain"'])]
        return [f"$ {python()}"]

    text = HEAD + "label @sub:\n" + "\n".join(block(None, 1)) + "\n    return @a\n"
    text += (
        "label @with(@c, @p=1):\n"
        + "\n".join(block(None, 1))
        + "\n    $ @a += @c + @p\n    return\n"
    )
    text += "label @start:\n    $ @same = @row\n    $ _return = None\n"
    for label in range(5):
        text += f"label @l{label}:\n" + "\n".join(block(label, 0)) + "\n"
    text += f"    if {test()}:\n        jump @good\n    jump @bad\n"
    text += "label @good:\n    return\nlabel @bad:\n    return\n"
    return text.replace("@", f"g{seed}_")


HEAD = """
init python:
    def @twice(n):
        return 2 * n
    def @bump(n):
        global @b
        if @b < 2:
            @b += n
        store.@g = not store.@g
    def @roll():
        return renpy.random.randint(1, 2)
    class @Thing(object):
        def __init__(self, n=0):
            self.n = n
        def add(self, n):
            self.n += n
        def more(self):
            return self.n + 1
default @a = 0
default @b = 1
default @c = 0
default @f = False
default @g = False
default @s = ""
default @bag = []
default @row = []
default @tried = set()
default @d = {"x": 0}
default @o = @Thing()
"""


def yarn(seed):
    rng, forks = random.Random(seed), [6]
    pick, between = rng.choice, rng.randint

    def number():
        plain = ["$a", "$b", str(between(0, 3))]
        rare = [
            'visited_count("sub")',
            "$a % 2",
            "$b / 2",
            "max($a, $b)",
            "floor($a / 2)",
            "$smart",
        ]
        return pick(plain if rng.random() < 0.7 else rare)

    def test(depth=0):
        if depth < 1 and rng.random() < 0.25:
            return f"({test(1)} {pick(['and', 'or', 'xor'])} {test(1)})"
        rare = ['visited("n1")', '$s == "red"', 'has_any_content("group")', 'visited("group")']
        plain = [
            "$f",
            "not $f",
            *[f"{number()} {pick(['<', '<=', '>', '>=', '==', '!='])} {number()}"] * 2,
        ]
        return pick(plain if rng.random() < 0.75 else rare)

    def gate():
        return pick(["", "", f" <<if {test()}>>", " <<once>>", f" <<once if {test()}>>"])

    def block(node, depth):
        return [line for _ in range(between(1, 3)) for line in statement(node, depth)]

    def statement(node, depth):
        kind, later = rng.random(), [n for n in range(4) if node is not None and n > node]
        if kind < 0.3 and depth < 2 and forks[0] > 0 and node is not None:
            forks[0] -= 1
            arrow, lines = pick(["->", "->", "=>"]), []
            for n in range(between(2, 3)):
                lines += [
                    f"{arrow} item {n}{gate()}",
                    *("    " + x for x in block(node, depth + 1)),
                ]
            return [*lines, "after"]
        if kind < 0.45 and depth < 2:
            word = pick(["if", "if", "once"])
            first = f"<<{word}{' if' * (word == 'once')} {test()}>>"
            return [first, *block(node, depth + 1), "<<else>>", *block(node, 2), f"<<end{word}>>"]
        if kind < 0.52 and forks[0] > 0 and node is not None:
            forks[0] -= 1
            return [
                pick(["<<set $a to dice(3)>>", "<<set $f to random() < 0.3>>", "<<detour group>>"])
            ]
        if kind < 0.6 and later and depth:
            return [
                pick(
                    [f"<<jump n{pick(later)}>>", f'<<jump {{"n" + "{pick(later)}"}}>>', "<<stop>>"]
                )
            ]
        if kind < 0.68 and node is not None:
            return ["<<detour sub>>"]
        if kind < 0.75:
            return [f"a is {{$a}}{gate()}"]
        sets = [f"${v} {pick(['+=', '-=', 'to'])} {number()}" for v in "ab"]
        sets += [*sets, f"$f to {test()}", '$s to "red"']
        return [f"<<set {pick(sets)}>>"]

    def node(title, lines, *headers):
        return "\n".join([f"title: {title}", *headers, "---", *lines, "===", ""])

    start = ["<<declare $a = 0>>", "<<declare $b = 1>>", "<<declare $smart = $a + $b>>"]
    text = node("Start", [*start, '<<declare $s = "">>', "<<declare $f = false>>", "<<jump hub>>"])
    topics = [
        x
        for n in range(3)
        for x in (f"-> topic {n} <<once>>", f"    <<set $a += {between(0, 1)}>>")
    ]
    text += node("hub", [*topics, "-> leave", "    <<jump n0>>", "<<jump hub>>"])
    text += node(
        "sub", [*block(None, 1), *["<<if $a > 2>>", "<<jump bad>>", "<<endif>>"] * between(0, 1)]
    )
    for when in "once", "$a > 0", pick(["always", "$f and $b > 0"]):
        text += node("group", block(None, 2), f"when: {when}")
    last = [f"<<if {test()}>>", "<<jump good>>", "<<endif>>", "<<jump bad>>"]
    for n in range(4):
        text += node(f"n{n}", block(n, 0) + (last if n == 3 else [f"<<jump n{n + 1}>>"]))
    return text + node("good", ["good"]) + node("bad", ["bad"])


def every_play(story):
    """Each finished run with its odds and all that it said. No two runs are ever taken for one."""
    oracle = DiceOracle()
    throws = Throws(oracle, _Always())
    player = Player(story.program, story.player.hooks, lambda pc: True, throws)
    waiting = [(lambda: story.begun(player, 0), 1.0, ())]
    for play, chance, said in waiting:
        for run, odds, _ in chance_outcomes(oracle, play, lambda: True):
            lines = (*said, *(words for each, words in run.m.said if each.kind == "say"))
            if not run.options:
                yield run, chance * odds, lines
            for index, (_, words) in enumerate(run.m.offers):

                def taken(run=run, index=index):
                    (later := run.copy()).take(index)
                    return later

                waiting.append((taken, chance * odds / len(run.options), (*lines, f"> {words}")))


class _Always(dict):
    def get(self, name):
        return EXACT


def plain_odds(story):
    """The odds of each ending or error, and of meeting each node."""
    stops, nodes = defaultdict(float), Counter()
    for run, odds, _ in every_play(story):
        walk = run.finish(())
        stops[walk.ending or walk.outcome] += odds
        nodes.update(dict.fromkeys(walk.passed, odds))
    return dict(stops), nodes
