"""What the walks of a sample found, in a story of any kind."""

from collections import Counter
from collections.abc import Iterator

from ..base.words import code, listed, often, share, some
from ..kernel.playable import Walk
from .facts import StoryFacts
from .model import Finding

#: A capped walk is shown until it takes one option this often, or for this many steps.
_ROUNDS, _LONGEST = 3, 100


def failures(facts: StoryFacts) -> Iterator[Finding]:
    """Runtime errors and warnings, and dead ends that no exact search has accounted for."""
    total = len(facts.sample)
    for stop in facts.stops:
        if stop.outcome == "error":
            title, detail = f"Runtime error: {stop.what}", "It stopped {}."
        elif stop.outcome == "dead_end" and facts.exact.reason:
            title, detail = f"A dead end at {stop.what}", "No option was available here in {}."
        else:
            continue
        topic, detail = stop.outcome.replace("_", " "), detail.format(often(stop.walks, total))
        walks = [w for w in facts.sample.walks if w.error == stop.what and w.path]
        if last := Counter(facts.sample.outline.option_of(w.path[-1]) for w in walks):
            choices = [f"{facts.told_apart(step)} in {n:,}" for step, n in last.most_common()]
            detail += f" The last choice before it was {listed(choices, 4, 'or')}."
        yield Finding("fault", topic, stop.what, title, detail, stop.path, seen=stop.walks)
    heard: dict[str, list[Walk]] = {}
    for walk in facts.sample.walks:
        for warning in walk.warnings:
            heard.setdefault(warning, []).append(walk)
    for text, walks in sorted(heard.items(), key=lambda item: -len(item[1])):
        title, count = f"Runtime warning: {text}", len(walks)
        detail = f"It came up, without stopping the story, in {often(count, total)}."
        route = min((walk.route for walk in walks), key=len)
        yield Finding("warning", "runtime warning", text, title, detail, route, seen=count)


def limits_hit(facts: StoryFacts) -> Iterator[Finding]:
    """Capped walks, a sample cut short, and a search that could not finish."""
    sample, total = facts.sample, len(facts.sample)
    capped = [w for w in sample.walks if w.outcome == "step_limit"]
    full = [walk for walk in capped if len(walk.path) >= sample.step_limit]
    # Where the exact search has found a loop with no way out, that is the better account.
    trapped = {node for loop in facts.exact.loops or () for node in loop.nodes}
    if full := [walk for walk in full if walk.node not in trapped]:
        yield _capped(facts, full)
    if total < sample.requested or any(len(walk.path) < sample.step_limit for walk in capped):
        detail = (
            f"{sample.requested:,} were asked for. Every sampled figure here rests on the walks"
            " that were made. Allow more time (`--seconds`) or shorter walks (`--step-limit`)."
        )
        yield Finding("warning", "time", "", f"Time ran out after {some(total, 'walk')}", detail)
    if facts.spec and facts.exact.reason:
        detail = (
            f"There are no exact odds, because {facts.exact.reason}. Dead ends, loops and dead"
            " options that the sample did not meet may remain. The budget is"
            " `metrics.state_budget` in the spec."
        )
        yield Finding("warning", "budget", "", "The story was too large to search whole", detail)


def _capped(facts: StoryFacts, walks: list[Walk]) -> Finding:
    sample, outline = facts.sample, facts.sample.outline
    spent: Counter[str] = Counter()
    for step, times in Counter(step for walk in walks for step in walk.path).items():
        choice = outline.options.get(outline.option_of(step))
        spent[choice.node if choice else step] += times
    where = [
        f"{code(node)} ({share(times, spent.total())})" for node, times in spent.most_common(3)
    ]
    detail = (
        f"The story had not ended after {some(sample.step_limit, 'step')} in"
        f" {often(len(walks), len(sample))}. The steps were most often taken at {listed(where)}."
        " A walk has no aim, so it can circle a hub that does have a way out. Endings that"
        " take longer than the limit (`--step-limit`) are under-counted."
    )
    taken, length = Counter[str](), 0
    for step in walks[0].path[:_LONGEST]:
        taken[step], length = taken[step] + 1, length + 1
        if taken[step] == _ROUNDS:
            break
    route = walks[0]._replace(path=walks[0].path[:length]).route
    mark = f"…and so on for {some(sample.step_limit - length, 'more step')}"
    mark = mark if length < sample.step_limit else "Cut off here"
    title = f"{some(len(walks), 'walk')} hit the step limit"
    return Finding("warning", "step limit", "", title, detail, route, mark, seen=len(walks))
