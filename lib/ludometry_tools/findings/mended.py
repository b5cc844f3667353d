"""Whether a finding that a story no longer has was mended, or has only gone out of sight."""

from collections.abc import Iterable

from ludometry.base.errors import InputError
from ludometry.base.graphs import reached, successors_of
from ludometry.base.words import quoted
from ludometry.kernel.playable import Walk
from ludometry.measures.coverage import Item

from .facts import StoryFacts
from .keys import AFTER, BROKEN, FindingKey
from .model import Finding

OUT_OF_REACH = "it can no longer be reached"
UNDECIDED = "it is no longer decided"
BEHIND = "play may now stop before it"
#: The kinds of finding that are settled by playing their path again.
REPLAYED = ("error", "dead end", "runtime warning")
_ON_ENDINGS = ("entropy", "rare ending", "dominant ending")
#: The kinds that only play shows, and so that an earlier stop can hide.
_PLAYED = (*REPLAYED, *_ON_ENDINGS, BROKEN, "loop", "not understood", "step limit")
#: The topics that cut play short.
_STOPS = ("error", "dead end", "loop", "not understood", "dead option", "unreachable nodes")


def unmended(finding: Finding, now: StoryFacts, new: Iterable[Finding], outgrown: bool) -> str:
    """Why a finding that is gone may not have been mended; empty if it was.

    `new` are the findings that only the story as it is `now` has. It is `outgrown` if it used to be
    searched whole, and no longer is.
    """
    key = finding._key
    site = _site(key, now)
    statuses = {item.status for item in site or ()}
    if "never" in statuses:
        return OUT_OF_REACH
    if "unseen" in statuses:
        return UNDECIDED
    if site == [] or key.kind not in _PLAYED:
        return ""
    if walk := replayed(finding, now):
        stopped = walk.outcome not in ("ending", "step_limit")
    else:
        stops = (stop for stop in new if stop.topic in _STOPS)
        stopped = any(site is None or _may_come_first(stop, site, now) for stop in stops)
    if stopped:
        return BEHIND
    return UNDECIDED if outgrown and key.kind != BROKEN else ""


def replayed(finding: Finding, facts: StoryFacts) -> Walk | None:
    """The very playthrough that shows a finding in one version, if another can play it."""
    # One more throw of the dice shifts all that follow it.
    if finding.topic not in REPLAYED or finding.path is None or facts.sample.walks[0].dice:
        return None
    try:
        return facts.replay(finding.path).walk
    except InputError:
        return None


def _site(key: FindingKey, facts: StoryFacts) -> list[Item] | None:
    """The nodes, options or endings at which a finding would arise in this version.

    The list is empty if they have been deleted. It is None if the finding could arise anywhere.
    """
    coverage, outline = facts.coverage, facts.outline
    if key.unreached:
        return [i for i in coverage.items if facts.key_of(i.kind, i.id) == key._replace(number=1)]
    if key.subject and key.kind in _ON_ENDINGS:
        # A script lists no endings, so one that it has lost leaves no item behind.
        lost = Item("ending", key.subject, "unseen" if facts.exact.reason else "never", 0)
        return [facts.items.get(("ending", key.subject), lost)]
    where = key.spot if key.kind == BROKEN else "/".join(key.nodes) or key.subject
    if not where or where.startswith("function "):
        return None
    if key.kind == BROKEN:
        # The name of a line, or of an option with no id, begins with that of its node.
        options = [i for i in coverage.of("option") if outline.keys.get(i.id, i.id) == where]
        return options or [i for i in coverage.of("node") if f"{where} ".startswith(f"{i.id} ")]
    if key.spot.startswith(AFTER):
        return [
            facts.items["option", step]
            for step, (node, text) in outline.options.items()
            if node == where and key.spot == f"after {quoted(text)}"
        ]
    return [item for item in coverage.of("node") if key.is_at(item.id)]


def _may_come_first(stop: Finding, site: list[Item], facts: StoryFacts) -> bool:
    """Whether the story's text leads to a site from the last choice before a stop."""
    outline = facts.outline
    taken = [step for step in map(outline.option_of, stop.path or ()) if step]
    if stop.topic == "dead option":
        taken.append(stop.subject)
    if stop.topic == "unreachable nodes":
        here, passed_by = stop.subject, set[str]()
    elif taken and outline.links:
        here, menu = outline.options[taken[-1]].node, outline.menu_of(taken[-1])
        passed_by = {step for step in outline.options if outline.menu_of(step) == menu}
        passed_by.remove(taken[-1])
    else:
        return True
    first = (to for node, to, step in outline.links if node == here and step not in passed_by)
    ahead = reached(first, successors_of(link[:2] for link in outline.links))
    # A script may go back to a node that called this one, which no link shows.
    callers = () if stop.path is None else facts.replay(stop.path).walk.passed
    for item in site:
        if item.kind == "option":
            node = outline.options[item.id].node
            if node in ahead or node == here and item.id not in {*passed_by, *taken[:-1]}:
                return True
        elif item.kind == "ending" or item.id in {here, *ahead, *callers}:
            return True
    return False
