"""What no walk reached, in a story where there is no telling whether any could."""

from collections.abc import Iterator

from ..base.words import code, listed, some
from ..kernel.playable import Path
from .facts import StoryFacts
from .model import Finding

#: If so many walks came to a place and all passed something by, chance is a poor explanation.
_MANY = 100


def unseen(facts: StoryFacts) -> Iterator[Finding]:
    """Unseen endings, each busy place with something never taken, and then the rest together."""
    walks = some(len(facts.sample), "walk")
    for item in facts.coverage.of("ending", "unseen"):
        title = f"No walk reached the ending {facts.endings.names[item.id]}"
        detail = f"It may be rare or it may be out of reach: {walks} cannot tell which."
        yield Finding("warning", "unseen ending", item.id, title, detail, seen=0)
    places = sorted(facts.passed_by, key=lambda node: -facts.entered(node))
    busy = [node for node in places if facts.entered(node) >= _MANY]
    arrivals = _arrivals(facts) if busy else {}
    for node in busy:
        yield _passed_by(facts, node, arrivals.get(node))
    told = {key for node in busy for key in facts.passed_by[node]}
    items = [item for item in facts.coverage.of(status="unseen") if item.kind != "ending"]
    if any((item.kind, item.id) not in told for item in items):
        yield _the_rest(facts, [node for node in places if node not in busy])


def _arrivals(facts: StoryFacts) -> dict[str, Path]:
    """For each node, the shortest route found to a menu in it."""
    outline, found = facts.sample.outline, dict[str, tuple[int, Path]]()
    for walk in facts.sample.walks[:2000]:
        for length, step in enumerate(walk.path):
            choice = outline.options.get(outline.option_of(step))
            if choice and (choice.node not in found or length < found[choice.node][0]):
                found[choice.node] = length, walk._replace(path=walk.path[:length]).route
    return {node: route for node, (_, route) in found.items()}


def _passed_by(facts: StoryFacts, node: str, route: Path | None) -> Finding:
    steps = [name for kind, name in facts.passed_by[node] if kind == "option"]
    onward = [name for kind, name in facts.passed_by[node] if kind == "node"]
    noun, missed = "choice" if facts.ink else "option", []
    title = f"No walk goes from {node} to {listed(onward, 2, 'or')}"
    if steps:
        missed.append(f"took {listed(map(facts.told_apart, steps), 6, 'or')}")
        if not onward:
            which = some(len(steps), noun) if steps[1:] else facts.option(steps[0])
            title = f"No walk takes {which} in {node}"
    if onward:
        missed.append(f"entered {listed(map(code, onward), 4, 'or')}")
    detail = (
        f"Of the {some(facts.entered(node), 'walk')} that came to {code(node)}, none"
        f" {', and none '.join(missed)}. Look for a condition that is hard or impossible to meet,"
        " or a way out that is always taken first."
    )
    return Finding("warning", "passed by", node, title, detail, route, seen=0)


def _the_rest(facts: StoryFacts, quiet: list[str]) -> Finding:
    nodes = [item.id for item in facts.coverage.of("node", "unseen")]
    counts = {
        ("knot or stitch", "knots and stitches") if facts.ink else ("node", "nodes"): len(nodes),
        ("choice" if facts.ink else "option", ""): len(facts.coverage.of("option", "unseen")),
    }
    title = f"In all, no walk saw {listed(some(n, *noun) for noun, n in counts.items() if n)}"
    detail = "They are listed under Coverage, and may be rare or out of reach."
    if quiet:
        where = listed((f"{code(n)} ({some(facts.entered(n), 'walk')})" for n in quiet), 3)
        start = " or `--start KNOT`" if facts.ink else ""
        detail += (
            f" Some lie beyond places that few walks came to: {where}. To look harder there, try"
            f" `--strategy cover`{start}."
        )
    first = facts.spec.start if facts.spec else None
    if orphans := [node for node in nodes if node not in facts.ways_in and node != first]:
        way = "plain divert" if facts.ink else "option"
        detail += f" No {way} leads to {listed(map(code, orphans), 6, 'or')}."
    return Finding("warning" if orphans else "note", "unseen", "", title, detail, seen=0)
