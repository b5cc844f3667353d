"""Whether a finding that a story no longer has was mended, or has only gone out of sight.

A baseline keeps little more than ids, so a finding's place is read from its id.
"""

from collections.abc import Iterable

from ludometry.base.errors import InputError
from ludometry.base.words import quoted
from ludometry.kernel.playable import Walk
from ludometry.measures.coverage import Item

from .bible import AT, BROKEN
from .facts import StoryFacts
from .model import TWIN, Finding
from .reach import UNREACHED

OUT_OF_REACH, UNDECIDED = "it can no longer be reached", "it is no longer decided"
BEHIND = "play may now stop before it"
#: The topics whose finding is settled by playing its path again.
REPLAYED = ("error", "dead end", "runtime warning")
#: How the id begins of a finding that only play shows, and the topics that cut play short.
_ON_ENDINGS = ("entropy", "rare ending", "dominant ending")
_PLAYED = (*REPLAYED, *_ON_ENDINGS, BROKEN, "loop", "not understood", "step limit")
_STOPS = ("error", "dead end", "loop", "not understood", "dead option", "unreachable nodes")


def unmended(finding: Finding, now: StoryFacts, new: Iterable[Finding], outgrown: bool) -> str:
    """Why an old finding may still be there, if it may. `outgrown` is no longer searched whole."""
    site = _site(finding, now)
    statuses = {item.status for item in site or ()}
    if "never" in statuses:
        return OUT_OF_REACH
    if "unseen" in statuses:
        return UNDECIDED
    if site == [] or not finding.id.startswith(_PLAYED):
        return ""
    if walk := replayed(finding, now):
        return BEHIND if walk.outcome not in ("ending", "step_limit") else UNDECIDED * outgrown
    stops = [stop for stop in new if stop.topic in _STOPS]
    if any(site is None or _may_come_first(stop, site, now) for stop in stops):
        return BEHIND
    return UNDECIDED * (outgrown and not finding.id.startswith(BROKEN))


def replayed(finding: Finding, facts: StoryFacts) -> Walk | None:
    """The very playthrough that shows a finding in one version, if another can play it."""
    # One more throw of the dice shifts all that follow it.
    if finding.topic not in REPLAYED or finding.path is None or facts.sample.walks[0].dice:
        return None
    try:
        return facts.replay(finding.path).walk
    except InputError:
        return None


def lasting(facts: StoryFacts, item: Item) -> str:
    """The name by which an id knows a node, an option or an ending."""
    return facts.outline.keys.get(item.id, item.id) if item.kind == "option" else item.id


def _site(finding: Finding, facts: StoryFacts) -> list[Item] | None:
    """What its id names that the story still has. None if it could arise anywhere."""
    topic, _, rest = finding.id.partition(TWIN)[0].partition(": ")
    items = facts.coverage.items
    if f"{topic}: " in UNREACHED.values():
        return [i for i in items if UNREACHED[i.kind] + lasting(facts, i) == f"{topic}: {rest}"]
    if rest and topic in _ON_ENDINGS:
        # A script lists no endings, so one that it has lost leaves no item behind.
        lost = [Item("ending", rest, "unseen" if facts.exact.reason else "never", 0)]
        return [i for i in facts.coverage.of("ending") if i.id == rest] or lost
    where = rest.partition(AT)[2] if finding.id.startswith(BROKEN) else rest.partition(": ")[0]
    if not where or where.startswith("function "):
        return None
    names = {where, where.partition(" ")[0], *where.split("/")}
    site = [item for item in facts.coverage.of("node") if item.id in names]
    options = [
        item
        for item in facts.coverage.of("option")
        for node, text in [facts.outline.options[item.id]]
        if lasting(facts, item) == where or node == where and rest.endswith(f"after {quoted(text)}")
    ]
    return options or ([] if ": after “" in rest else site)


def _may_come_first(stop: Finding, site: list[Item], facts: StoryFacts) -> bool:
    """Whether the story's text leads to a site from the last choice before a stop."""
    outline = facts.outline
    taken = [step for step in map(outline.option_of, stop.path or ()) if step]
    taken += [stop.subject] if stop.topic == "dead option" else []
    if stop.topic == "unreachable nodes":
        here, passed_by = stop.subject, set[str]()
    elif taken and outline.links:
        here, menu = outline.options[taken[-1]].node, outline.menu_of(taken[-1])
        passed_by = {step for step in outline.options if outline.menu_of(step) == menu}
        passed_by.remove(taken[-1])
    else:
        return True
    ahead = {to for node, to, step in outline.links if node == here and step not in passed_by}
    while more := {to for node, to, _ in outline.links if node in ahead} - ahead:
        ahead |= more
    # A script may go back to a node that called this one, which no link shows.
    callers = () if facts.spec or stop.path is None else facts.replay(stop.path).walk.passed
    for item in site:
        if item.kind == "option":
            node = outline.options[item.id].node
            if node in ahead or node == here and item.id not in {*passed_by, *taken[:-1]}:
                return True
        elif item.kind == "ending" or item.id in {here, *ahead, *callers}:
            return True
    return False
