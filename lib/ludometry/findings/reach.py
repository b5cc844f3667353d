"""What the exact search of a story spec found."""

from collections.abc import Iterator

from ..base.words import code, listed, one_in, settings, some
from ..kernel.playable import Path
from ..measures.odds import Trap
from ..spec.expressions import names, parse_condition
from ..spec.story import Story
from .facts import StoryFacts
from .model import Finding

#: Past this many of a kind, a finding is only listed, and so its path is not looked for.
MOST_TRACED = 200


def exact_findings(story: Story, facts: StoryFacts) -> Iterator[Finding]:
    """Traps, and what can never be reached."""
    for trap in sorted(facts.exact.dead_ends or (), key=lambda trap: -trap.odds):
        yield _dead_end(story, facts, trap)
    for trap in sorted(facts.exact.loops or (), key=lambda trap: -trap.odds):
        detail = (
            f"From here on, every choice stays within {listed(map(code, trap.nodes), 12)}, and no"
            f" ending can be reached. That is the fate of {one_in(trap.odds)}. Add an option that"
            " leaves the loop, or loosen the condition on one that does."
        )
        title = f"A loop with no way out: {listed(trap.nodes, 3)}"
        subject, path = "/".join(sorted(trap.nodes)), _lap(facts, trap)
        yield Finding("fault", "loop", subject, title, detail, path, "…and so on, for ever")
    for item in facts.coverage.of("ending", "never"):
        yield _lost_ending(story, facts, item.id)
    yield from _dead_options(story, facts)
    if lost := [item.id for item in facts.coverage.of("node", "never")]:
        title = f"{some(len(lost), 'node')} can never be reached"
        nodes = listed(map(code, lost), 12, "or")
        detail = f"No playthrough comes to {nodes}. {_ways_in(story, facts, lost)}"
        yield Finding("warning", "unreachable nodes", "", title, detail)


def state_of(condition: str, values: dict[str, object]) -> str:
    """The variables that a condition reads, with their values."""
    return settings({name: values[name] for name in sorted(names(parse_condition(condition)))})


def _dead_end(story: Story, facts: StoryFacts, trap: Trap) -> Finding:
    node = story.node(trap.nodes[0])
    why = "The node has no options and names no ending. Give it one or the other."
    if node.options:
        values = dict(facts.replay(trap.path).last.values)
        gates = list(dict.fromkeys(option.condition or "true" for option in node.options))
        state = state_of(" or ".join(f"({gate})" for gate in gates[:6]), values)
        why = (
            f"Going on needs {listed(map(code, gates), 5, 'or')}"
            + (f", and this playthrough arrives with `{state}`" if state else "")
            + ". Add an option with no condition, or keep such playthroughs away."
        )
    detail = f"The story stops here with no ending in {one_in(trap.odds)}. {why}"
    return Finding("fault", "dead end", node.id, f"A dead end at {node.id}", detail, trap.path)


def _lap(facts: StoryFacts, trap: Trap) -> Path:
    """The way into a loop, and on until a node comes round again."""
    run, path, passed = facts.game.begin(0), list(trap.path), set[str]()
    for step in path:
        run.take(run.options.index(step))
    while (node := run.scene().node) not in passed:
        passed.add(node)
        path.append(run.options[0])
        run.take(0)
    return tuple(path)


def _ways_in(story: Story, facts: StoryFacts, lost: list[str]) -> str:
    inside = set(lost)
    doors = [
        f"{node.id}.{option.id}"
        for node in story.dialogue
        for option in node.options
        if option.to in inside and facts.items["node", node.id].status != "never"
    ]
    if doors:
        return f"The way in is through {listed(map(code, doors), 3, 'or')}, never on offer."
    return "No option leads there from a node that can be reached."


def _lost_ending(story: Story, facts: StoryFacts, ending: str) -> Finding:
    title = f"The ending {facts.endings.names[ending]} cannot be reached"
    nodes = [node.id for node in story.dialogue if node.ending == ending]
    detail = f"No node has `ending: {ending}`. Write one, or take the ending off the list."
    if nodes:
        detail = f"It is written at {listed(map(code, nodes))}. {_ways_in(story, facts, nodes)}"
    doors = (n.id for n in story.dialogue if any(option.to in nodes for option in n.options))
    near = next((node for node in doors if facts.items["node", node].status != "never"), None)
    path = None if near is None else facts.way_to(near)
    return Finding("fault", "unreachable ending", ending, title, detail, path)


def _dead_options(story: Story, facts: StoryFacts) -> Iterator[Finding]:
    """Those of nodes that can be reached: the rest go with their nodes."""
    dead = [
        (node.id, option, step)
        for node in story.dialogue
        if facts.items["node", node.id].status != "never"
        for option in node.options
        if facts.items["option", step := f"{node.id}.{option.id}"].status == "never"
    ]
    for number, (node, option, step) in enumerate(dead):
        detail = (
            f"The option `{step}` needs `{option.condition}`, which is false in every playthrough"
            f" that comes to `{node}`."
        )
        path = facts.way_to(node) if number < MOST_TRACED else None
        if path is not None:
            values = dict(facts.replay(path).last.values)
            if state := state_of(option.condition or "true", values):
                detail += f" The shortest arrives with `{state}`."
        title = f"An option is never on offer: {facts.option(step)}"
        yield Finding("warning", "dead option", step, title, detail, path)


def missed_options(facts: StoryFacts) -> Iterator[Finding]:
    """Options that can be reached and that the sample did not take."""
    if not (missed := facts.coverage.of("option", "missed")):
        return
    rarest = min(missed, key=lambda item: 1 if item.odds is None else item.odds)
    which = "The rarest of them, " if missed[1:] else "The option "
    detail = f"{which}{code(rarest.id)}{',' if missed[1:] else ''} can be reached"
    detail += "." if rarest.odds is None else f", and is taken in {one_in(rarest.odds)}."
    if facts.endings.unfinished["step_limit"]:
        detail += " The sample cut some walks off at the step limit, which may be why it missed it."
    else:
        detail += " Content this rare needs a playthrough of its own to be tested."
    title = f"The sample missed {some(len(missed), 'option')}"
    path = facts.way_through(rarest.id)
    yield Finding("note", "missed", "", title, detail, path, seen=0)
