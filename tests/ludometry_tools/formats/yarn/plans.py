"""Plays one of Yarn Spinner's own test plans: what a script must print, and what to answer."""

import re

import ludometry as lm
from ludometry_tools.formats.given import literal


def _assert(holds):
    assert holds
    return True


#: What the suite's own runner gives its scripts.
FUNCTIONS = {
    "assert": _assert,
    "add_three_operands": lambda a, b, c: a + b + c,
    "dummy_number": lambda: 1,
    "dummy_bool": lambda: True,
    "dummy_string": lambda: "string",
    "get_quest_status": lambda name: "InProgress",
}
SALIENCIES = {"first": "first", "best": "best", "best_least_recently_seen": "least-seen"}


def steps(plan):
    for line in plan.splitlines():
        if (line := line.strip()) and not line.startswith("#"):
            word, _, rest = line.partition(":")
            yield word, rest.strip()


def follow(script, plan):
    """Gives how many lines, commands and options were as the plan said."""
    text, plan = script.read_text("utf-8-sig"), list(steps(plan))
    externals = {name: f for name, f in FUNCTIONS.items() if re.search(rf"\b{name}\(", text)}
    saliency = next((SALIENCIES[rest] for word, rest in plan if word == "saliency"), "least-seen")
    story = lm.load_yarn(script, externals=externals, saliency=saliency)
    run, checked = None, 0
    ends = [n for n, (word, _) in enumerate(plan) if word == "---"]
    for start, end in zip([-1, *ends], [*ends, len(plan)], strict=True):
        part = plan[start + 1 : end]
        given = dict(re.split(r"\s*=\s*", rest[1:], maxsplit=1) for w, rest in part if w == "set")
        given = {name: literal(value.strip('"')) for name, value in given.items()}
        node = next((rest for word, rest in part if word == "node"), "Start")
        if run is None:
            story.program.store.update(given)
            run = story.begin(1)
        else:
            run.m.store.update(given)
            run.enter(node)
        checked += _one_run(run, part)
    return checked


def _one_run(run, part):
    wanted, offered, checked = [], [], 0
    for word, rest in [*part, ("stop", "")]:
        words = rest[1 : rest.rfind("`")]
        if word in ("line", "command"):
            wanted.append(("say" if word == "line" else "cue", words))
        elif word == "option" and not rest.endswith("[disabled]"):
            offered.append(words)
        elif word == "select" and rest != "0" or word == "stop":
            assert not run.trouble, run.finish(()).error
            assert [(each.kind, words) for each, words in run.m.said] == wanted
            assert list(run.scene().options) == offered
            checked += len(wanted) + len(offered)
            if word == "stop":
                return checked
            menu = run.player.program.code[run.m.pc]
            run.take(run.options.index(menu.options[int(rest) - 1].step))
            wanted, offered = [], []
    return checked
