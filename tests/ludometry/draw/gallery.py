"""Charts of ordinary, odd and hostile data, which every renderer must cope with."""

from functools import cache

import ludometry as lm

HOSTILE = '<script>alert("&")</script> $x$ $\\frac{ \x00\x1b \ud800 ]]> _u'
LONG = "The ending in which the keeper finally tells the harbour guild everything she knows " * 2
CHINESE = "雾港夜航里灯塔守护人终于把她所知道的一切告诉了港口行会" * 2
SHARES = {"Keeper": 512, "Departure": 260, "Truth": 8, "Silence": 130, "Sinking": 90}
COLOURS = lm.ending_colours(list(SHARES))
STRATEGIES = ("random", "greedy", "cover")
BY_STRATEGY = {
    name: dict(zip(SHARES, [*SHARES.values()][n:] + [*SHARES.values()][:n], strict=True))
    for n, name in enumerate(STRATEGIES)
}
BY_ENDING = {e: {name: BY_STRATEGY[name][e] for name in STRATEGIES} for e in SHARES}
RUN = [(7 + n * 5 % 4 + n // 3, n < 8, 12 if n < 8 else 0) for n in range(16)]


def every_kind(title, values):
    """One chart of each kind from the same {label: value}, with `title` as every piece of text."""
    words = {"caption": title, "x": title}
    numbered = dict(enumerate(values.values()))
    first = next(iter(values.values()), 0)
    rules = {title: first, title + "!": first}
    pair = {title: values, "other": values}
    bars = lm.bar_chart(title, values, rules=rules, notes=dict.fromkeys(values, title), **words)
    lines = lm.line_chart(
        title,
        dict.fromkeys(list(values)[:9], numbered),
        y=title,
        rules=rules,
        x_rules={title: 0, "again": 0},
        spans={title: (0, 1)},
        points={title: (0, first), "again": (0, first)},
        **words,
    )
    columns = lm.column_chart(title, values, y=title, rules=rules, **words)
    run = [(abs(v), n % 3 < 2, v) for n, v in enumerate(values.values())]
    return {
        "bars": bars,
        "grouped": lm.bar_chart(title, pair, markers=values, marker=title, **words),
        "stacked": lm.bar_chart(title, pair, stacked=True, **words),
        "lines": lines,
        "columns": columns,
        "histogram": lm.histogram(title, values.values(), y=title, **words),
        "heat": lm.heat_grid(title, pair, y=title, **words),
        "timeline": lm.timeline(
            title, run, y=title, loss=title, x_rules=rules, line=numbered, line_label=title, **words
        ),
        "row": lm.side_by_side(title, [bars, lines, columns], caption=title),
    }


def ordinary():
    curve = {10: 880, 100: 1560, 1000: 1690, 5000: 1705, 20000: 1712}
    return {
        "bars": lm.bar_chart(
            "Share of walks by ending",
            {**SHARES, "unfinished": 0},
            x="Share of walks (‰)",
            unit="‰",
            colours=COLOURS,
            intervals={name: (share * 0.9, share * 1.1) for name, share in SHARES.items()},
            interval="within a tenth",
            markers={name: share * 1.03 for name, share in SHARES.items()},
            rules={"even split": 200},
            notes={"Truth": "160 walks"},
            caption="One ending takes half of the walks, and another hardly any.",
        ),
        "grouped": lm.bar_chart("By strategy", BY_STRATEGY, x="Share (‰)", colours=COLOURS),
        "stacked": lm.bar_chart("Mixes", BY_ENDING, x="Share (‰)", stacked=True, colours=COLOURS),
        "signed": lm.bar_chart("Change", {"a": -40, "b": 25.5, "c": None}, x="Change (‰)"),
        "log": lm.line_chart(
            "Entropy by sample size",
            curve,
            x="Walks",
            y="Entropy (milli-bits)",
            log_x=True,
            bands={n: (bits - 2000 / n**0.5, bits + 2000 / n**0.5) for n, bits in curve.items()},
            rules={"floor": 1500, "upper bound": 2300},
            points={"Truth unseen": (100, 1560)},
        ),
        "steps": lm.line_chart(
            "Warnings by threshold",
            {0: 6, 2: 6, 4: 6, 6: 5, 8: 1, 10: 0, 12: 0, 16: 0},
            x="Threshold τ",
            y="Revisions that warn",
            style="step",
            x_rules={"default": 4},
            spans={"the alarm is blind": (8, 16)},
        ),
        "lines": lm.line_chart(
            "Coverage",
            {s: {n: 90 * n / (n + k * 4 + 1) for n in range(80)} for k, s in enumerate(STRATEGIES)},
            x="Walks",
            y="Options seen",
        ),
        "tiny": lm.line_chart("Odds", {1: 0.5, 2: 0.003, 3: 1e-7}, log_y=True),
        "columns": lm.column_chart("Gaps", dict(enumerate([8, 9, 11, 9], 1)), rules={"mean": 9.25}),
        "histogram": lm.histogram(
            "Dead actions",
            [n * n % 61 + n * 7 % 53 + 20 for n in range(3000)],
            x="Dead actions",
            y="Expeditions",
            x_rules={"our seed": 90},
        ),
        "heat": lm.heat_grid(
            "Shares", BY_STRATEGY, x="Ending", y="Strategy", outline=[("cover", "Truth")]
        ),
        "timeline": lm.timeline("Reward rhythm", RUN),
        "budget": lm.timeline(
            "Both on one axis",
            [(actions, won, gold or 5) for actions, won, gold in RUN],
            x_rules={"budget runs out": 112},
            line={0: 20, 85: 15, 98: 10, 105: 5, 112: 0, 168: 0},
            line_label="Budget left (HP)",
        ),
        "thousands": lm.timeline("Long", [(5 + n % 7, n % 9 < 6, n % 4) for n in range(3000)]),
        "row": lm.side_by_side(
            "Three strategies",
            [lm.bar_chart(s, v, x="Share (‰)", colours=COLOURS) for s, v in BY_STRATEGY.items()],
        ),
    }


@cache
def gallery():
    cases = {
        "hostile": (HOSTILE, {HOSTILE: 3, "$a$": 1, "_b": 2}),
        "long": (LONG, {LONG: 1234567, "W" * 90: 5, "short": -300000}),
        "chinese": (CHINESE, {CHINESE: 5, "灯守": 2, "Ущелье Ωμέγα": 4}),
        "one": ("One", {"only": 7}),
        "zeros": ("Zeros", {"a": 0, "b": 0}),
        "empty": ("Nothing", {}),
        "sixty": ("Sixty", {f"category number {n}": n * 37 % 101 for n in range(60)}),
    }
    charts = ordinary()
    for case, (title, values) in cases.items():
        charts |= {f"{case}-{kind}": chart for kind, chart in every_kind(title, values).items()}
    return charts
